//! Giving a character a portrait.

use crate::app::kit::{ReportKind, run_quietly, store};
use crate::app::widgets::{button, picture_button};
use crate::browser::pictures;
use houserules::campaign::Character;
use houserules::rules::party::roster::SetPortrait;
use leptos::prelude::AnyView;

const UNREADABLE: &str = "This browser cannot read that file as a picture. Try a JPEG or a PNG.";

pub fn buttons(character: &Character) -> Vec<AnyView> {
    let who = character.id;
    let label = if character.portrait.is_some() { "Change the portrait" } else { "Add a portrait" };
    let picker = picture_button(label, move |input| {
        let Some(file) = input.files().and_then(|it| it.get(0)) else { return };
        // So that picking the same file again is a change.
        input.set_value("");
        wasm_bindgen_futures::spawn_local(async move {
            match pictures::thumbnail(file).await {
                None => store().tell(ReportKind::Refused, UNREADABLE.into(), vec![]),
                portrait => run_quietly(SetPortrait { who, portrait })(),
            }
        });
    });
    let remove = || button("Remove the portrait", run_quietly(SetPortrait { who, portrait: None }));
    [picker].into_iter().chain(character.portrait.as_ref().map(|_| remove())).collect()
}
