//! The DM's screen for the live table: going live, inviting, and ending it.

use super::desk;
use super::hosting::{self, Hosting, State};
use crate::app::kit::{Page, ReportKind, Sheet, Subject, leaving, open, sheets, store};
use crate::app::widgets::{
    Handler, Keyboard, act, announced, block, button, button_for, card, disclosure, entry,
    entry_list, headline, labeled, paragraph, primary, provided, qr_code, quiet, row, scrolling,
    styled, switch, title, unless,
};
use crate::browser::device::{self, millis_since_1970 as now};
use crate::browser::{self, address_bar};
use houserules::engine::World;
use houserules::live::host::{Holder, Host};
use houserules::live::invitation::{self, LONGEST, Relay};
use houserules::live::sealing::PROTOCOL;
use leptos::prelude::AnyView;

sheets! {
    login() = "relay-login" => draw_login;
    invite(holder: Holder) = "invite" => draw_invite;
}

impl Subject for Holder {
    fn write(&self) -> String {
        match self {
            Self::Player(who) => who.write(),
            Self::Display => "display".into(),
            Self::Device => "device".into(),
        }
    }

    fn read(text: &str) -> Option<Self> {
        match text {
            "display" => Some(Self::Display),
            "device" => Some(Self::Device),
            id => Subject::read(id).map(Self::Player),
        }
    }
}

const WHAT_IT_SEES: &str =
    "A relay sees who connects, and when and how much they send. It cannot read or change a word.";

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let body = hosting::read(|it| {
        if it.host.is_live { running(&page.world, it) } else { setting_up(page, it) }
    });
    [title("Live table", vec![])].into_iter().chain(body).collect()
}

fn login_of(hosting: &Hosting) -> (String, String) {
    let relay = &hosting.host.relay;
    hosting.login.clone().unwrap_or((relay.name.clone(), relay.password.clone()))
}

fn setting_up(page: &mut Page, hosting: &Hosting) -> Vec<AnyView> {
    let (host, is_secure) = (&hosting.host, address_bar::site().starts_with("https:"));
    let label = "The relay's address";
    let check =
        |text: &str| Relay::address(text, is_secure).err().filter(|_| !text.trim().is_empty());
    let typed = page.checked_text("relay", label, &host.relay.address, Keyboard::Dice, &check);
    page.widen();
    let (address, (name, password)) = (Relay::address(&typed, is_secure), login_of(hosting));
    let login_label =
        if name.is_empty() { "Name and password".into() } else { format!("Signed in as {name}") };
    let is_another = address.as_ref().is_ok_and(|it| *it != host.relay.address)
        || (&name, &password) != (&host.relay.name, &host.relay.password);
    let go_live = match address {
        Ok(address) => {
            let relay = Relay { address, name, password };
            hosting::changing(move |host| host.go_live(relay.clone()))
        }
        Err(cause) => {
            act(move || store().tell(ReportKind::Refused, format!("{label} {cause}."), vec![]))
        }
    };
    let uncleared = vec![
        paragraph(
            "The table has ended, but the relay has yet to answer, so it may still hold each seat's last view, encrypted.",
        ),
        button("Stop trying to clear it", hosting::changing(Host::stop_clearing)),
    ];
    vec![
        provided(matches!(hosting.state, State::Connecting(Some(_))), || {
            block("banner", uncleared)
        }),
        paragraph(
            "Each player's phone shows their sheet and the order of turns, and they roll and act from it. This device stays in charge.",
        ),
        page.fields("fields"),
        quiet(WHAT_IT_SEES),
        unless(host.seats.is_empty(), || match is_another {
            true => styled(
                "warning",
                "With another relay, name or password, everyone has to be invited again.",
            ),
            false => quiet("Phones that have joined before come back by themselves."),
        }),
        block(
            "row lesser main",
            vec![primary("Go live", go_live), button(&login_label, open(login()))],
        ),
        disclosure(
            "Where do I get a relay?",
            vec![
                paragraph(
                    "It is any MQTT broker that takes WebSockets, with an address such as wss://broker.example:8884/mqtt.",
                ),
                paragraph(
                    "With no internet, run ./dev table from Houserules' source on a laptop, and put the phones on its hotspot.",
                ),
            ],
        ),
    ]
}

fn name_of(world: &World, holder: Holder) -> String {
    match holder {
        Holder::Player(who) => {
            world.character(who).map_or("A removed character", |it| it.name()).into()
        }
        Holder::Display => "A display".into(),
        Holder::Device => "Another device of yours".into(),
    }
}

fn presence(host: &Host, holder: Holder) -> String {
    match (host.seat(holder), holder) {
        (None, Holder::Display) => "A TV or a tablet, which shows what everyone may see".into(),
        (None, Holder::Device) => "Send it a copy of the whole campaign".into(),
        (None, _) => "Not invited".into(),
        (Some(seat), _) => match seat.unlike {
            Some(theirs) if theirs > PROTOCOL.into() => {
                "Has a newer Houserules. Reload to update yours".into()
            }
            Some(_) => "Has an older Houserules, and needs to reload".into(),
            None if seat.is_here(now()) => "Here".into(),
            None if seat.heard_at == 0 => "Invited, and yet to join".into(),
            None => format!("Away since {}", device::time_of(seat.heard_at)),
        },
    }
}

fn inviting(holder: Holder) -> Handler {
    let (seat, show) = (
        hosting::changing(move |host| host.invite(holder, browser::fill_at_random)),
        open(invite(holder)),
    );
    act(move || {
        seat();
        show();
    })
}

fn running(world: &World, hosting: &Hosting) -> Vec<AnyView> {
    let (host, (word, rest)) = (&hosting.host, desk::state(hosting));
    let line = |holder| {
        let name = name_of(world, holder);
        entry(&name, &presence(host, holder), vec![button_for("Invite", &name, inviting(holder))])
    };
    let mut players = Vec::from_iter(world.characters.iter().map(|it| Holder::Player(it.id)));
    let gone = host.seats.iter().map(|it| it.holder).filter(|it| matches!(it, Holder::Player(_)));
    players.extend(Vec::from_iter(gone.filter(|it| !players.contains(it))));
    let is_local =
        [address_bar::site(), host.relay.address.clone()].iter().any(|it| invitation::is_local(it));
    let (waits, wishes) = (
        host.waits_for_a_tap,
        host.waiting.iter().map(|it| block("stack tight", desk::wish(world, host, it))),
    );
    vec![
        labeled(
            "result",
            "The link",
            vec![
                announced(headline(word, &rest)),
                quiet(&format!("Through {}. {WHAT_IT_SEES}", host.relay.address)),
            ],
        ),
        provided(is_local, || {
            styled(
                "warning",
                "Only this device can reach “localhost” or 127.0.0.1. For phones, use its address on the network.",
            )
        }),
        provided(hosting.is_unstored, || {
            styled(
                "warning",
                "This browser cannot store the seats, so after a reload everyone has to be invited again.",
            )
        }),
        unless(host.waiting.is_empty(), || card("Waiting", wishes.collect())),
        card(
            "Players",
            vec![
                provided(players.is_empty(), || {
                    quiet("Add the party first, by name or with their sheets.")
                }),
                entry_list(players.into_iter().map(line).collect()),
                switch(
                    "Their actions wait for my tap",
                    waits,
                    hosting::changing(move |host| host.waits_for_a_tap = !waits),
                ),
            ],
        ),
        card("Other screens", vec![entry_list(vec![line(Holder::Display), line(Holder::Device)])]),
        row(vec![button("End the table", hosting::changing(|host| host.end(now())))]),
    ]
}

/// In a sheet, since what is typed on a screen goes into its address.
fn draw_login(page: &mut Page) -> Option<Sheet> {
    let (name, password) = hosting::read(login_of);
    let login = (
        page.text("name", "Name", &name, LONGEST),
        page.text("password", "Password", &password, LONGEST),
    );
    let body = vec![
        page.fields("fields type-first"),
        quiet("The phones need these too, so each invitation carries them."),
    ];
    let keep = act(move || {
        hosting::change(|it| it.login = Some(login.clone()));
        leaving()();
    });
    Some(Sheet::new("For the relay", body).action("Save", keep).without_draft())
}

fn draw_invite(page: &mut Page, holder: Holder) -> Option<Sheet> {
    let (name, site) = (name_of(&page.world, holder), address_bar::site());
    let (invitation, presence) =
        hosting::read(|it| (it.host.invitation(holder), presence(&it.host, holder)));
    let Some(invitation) = invitation else {
        return (holder == Holder::Device).then(|| {
            Sheet::new("The campaign was sent", vec![paragraph("That invitation is used up.")])
                .action("Done", leaving())
        });
    };
    let advice = match holder {
        Holder::Player(_) => format!("Have {name}'s player scan this with their camera. Whoever has it can act for {name}."),
        Holder::Display => "Open this on the TV or tablet. It can only watch.".into(),
        Holder::Device => "Open this on your other device. It works once, and gives away the whole campaign, secrets and all.".into(),
    };
    let (address, picture) = (invitation.link(&site), invitation.qr_code(&site));
    let body = vec![
        paragraph(&advice),
        block(
            "invitation",
            picture.iter().map(|it| qr_code(it, &format!("QR code for {name}"))).collect(),
        ),
        announced(styled("name", &presence)),
        disclosure("The link", vec![scrolling("The link", styled("code", &address))]),
    ];
    let revoke = act(move || {
        leaving()();
        hosting::change(|it| it.host.revoke(holder));
    });
    let sheet = Sheet::new(&format!("Invitation: {name}"), body)
        .action("Copy link", act(move || device::copy(&address)));
    Some(sheet.other("Revoke", revoke).without_draft())
}
