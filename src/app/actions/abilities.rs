//! The six abilities, and buttons that roll a creature's checks and saves.

use crate::app::widgets::{Handler, block, labeled, rich_button, span, text};
use houserules::campaign::Character;
use houserules::engine::d20::{D20, Edge};
use houserules::game::{Ability, Effect, Test};
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::AnyView;

pub struct Rolls<'a> {
    pub creature: &'a Character,
    pub effects: &'a [Effect],
    /// What a tap on a test does, given its bonus.
    pub roll: &'a dyn Fn(Test, i32) -> Handler,
}

impl Rolls<'_> {
    pub fn button(&self, class: &'static str, label: &str, test: Test) -> AnyView {
        let d20 = D20::under(self.effects, self.creature.mind(), &test);
        let edge = match (d20.fails_because(), d20.edge()) {
            (Some(_), _) => "fails",
            (_, Edge::Advantage) => "adv",
            (_, Edge::Disadvantage) => "dis",
            (_, Edge::Straight) => "",
        };
        let bonus = words::signed(d20.bonus());
        let parts = vec![
            span("label", label),
            text(" "),
            span("edge", edge),
            text(" "),
            span("bonus", &bonus),
        ];
        rich_button(class, parts, (self.roll)(test, d20.bonus()))
    }

    /// A column for each, with its score, its check and its save.
    pub fn abilities(&self) -> AnyView {
        let profile = self.creature.mind();
        let column = |&ability: &Ability| {
            let save_class =
                if profile.saves.contains(&ability) { "roll proficient" } else { "roll" };
            let parts = vec![
                span("score", &format!("{} {}", ability.short(), profile.score(ability))),
                self.button("roll", "Check", Test::Check(ability)),
                self.button(save_class, "Save", Test::Save(ability)),
            ];
            labeled("ability", ability.label(), parts)
        };
        block("abilities", Ability::ALL.iter().map(column).collect())
    }
}
