//! A roll, shown as an event: its total, how it came out, and the dice.

use super::pictures::{drawing, picture};
use super::{provided, rich_span, span};
use houserules::dice::Face;
use houserules::engine::Throw;
use houserules::text::words;
use leptos::prelude::AnyView;

const MOST_FACES: usize = 12;

fn face(it: &Face) -> AnyView {
    let class = match it.sides {
        _ if !it.counts => "face dropped",
        4 => "face d4",
        6 => "face",
        8 | 10 => "face d8",
        _ => "face d20",
    };
    span(class, &words::whole(it.value))
}

pub fn faces(throw: &Throw) -> AnyView {
    let more = throw.faces.len().saturating_sub(MOST_FACES);
    let mut all: Vec<AnyView> = throw.faces.iter().take(MOST_FACES).map(face).collect();
    all.extend((more > 0).then(|| span("quiet", &format!("+{more}"))));
    provided(!all.is_empty(), || picture("faces", "The dice", all))
}

/// A natural 20 gets a star, and a natural 1 a broken die.
pub fn medallion(throw: &Throw) -> AnyView {
    let (natural, outline) = match throw.natural {
        Some(20) => {
            ("Nat 20", "M24 0l6 8 10-2v10l8 8-8 8v10l-10-2-6 8-6-8-10 2V32l-8-8 8-8V6l10 2z")
        }
        Some(1) => ("Nat 1", "M22 2l-2 8 6 3 2-9 17 9v22L27 45l1-8-6-2-2 9L3 35V13z"),
        _ => ("", "M24 1l21 12v22L24 47 3 35V13z"),
    };
    let (class, verdict) = match (throw.passed, throw.to_hit) {
        (None, _) => ("medallion", ""),
        (Some(true), to_hit) => ("medallion good", if to_hit { "Hit" } else { "Pass" }),
        (Some(false), to_hit) => ("medallion bad", if to_hit { "Miss" } else { "Fail" }),
    };
    let (total, word) =
        (words::whole(throw.total), if natural.is_empty() { verdict } else { natural });
    let number = vec![
        drawing("", "0 0 48 48".into(), outline.into()),
        span(if total.len() > 3 { "long" } else { "" }, &total),
    ];
    picture(
        class,
        format!("{total} {verdict} {natural}").trim(),
        vec![rich_span("die", number), span("word", word)],
    )
}
