//! Opening an invitation.

use super::sitting;
use crate::app::kit::{Page, store};
use crate::app::widgets::{
    act, alert, block, link, link_button, paragraph, primary, provided, quiet, row, span, styled,
    text, title,
};
use crate::browser::address_bar;
use houserules::live::invitation::{Invitation, Relay};
use leptos::prelude::AnyView;

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let heading = title("Join a table", vec![]);
    let scan = row(vec![link_button("Scan or paste a code", "#/share")]);
    let invitation = match page.raw("code").map(Invitation::read) {
        Some(Ok(invitation)) => invitation,
        Some(Err(cause)) => return vec![heading, alert(cause), scan],
        None => {
            return vec![
                heading,
                paragraph("Your DM has an invitation for you, under Live table."),
                scan,
            ];
        }
    };
    let address = invitation.relay.address.clone();
    if let Err(cause) = Relay::address(&address, address_bar::site().starts_with("https:")) {
        return vec![
            heading,
            alert(&format!(
                "The relay's address {cause}. Open the DM's link as it is, with your camera."
            )),
        ];
    }
    let has_another =
        sitting::read(|it| it.guest.as_ref().is_some_and(|it| it.invitation != invitation));
    let join = act(move || {
        sitting::join(invitation.clone());
        // In place of this address, so that the secret is not left in the history.
        address_bar::amend("#/seat");
        store::follow_address();
    });
    vec![
        heading,
        paragraph(
            "Your DM has invited this device to their live table. It stays joined until you leave.",
        ),
        provided(has_another, || {
            styled("warning", "This takes the place of the seat that this device has now.")
        }),
        block("row lesser main", vec![primary("Join", join)]),
        quiet(&format!(
            "It will connect to {address}, which passes messages on and cannot read them."
        )),
    ]
}

/// On the other screens of a device that has a seat.
pub fn way_back() -> Option<AnyView> {
    let parts =
        vec![span("name", "Back to your seat"), text(" "), span("quiet", "at the live table")];
    sitting::read(|it| it.guest.is_some()).then(|| link("link-state", "#/seat", parts))
}
