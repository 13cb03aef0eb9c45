//! One grid for a whole table's basic numbers.

use crate::app::kit::{Page, Sheet, run, sheets};
use crate::app::widgets::{labeled, quiet};
use houserules::content::classes;
use houserules::game::{include, limits};
use houserules::rules::party::basics::Basics;
use houserules::rules::party::basics::SaveBasics;
use houserules::rules::party::basics::suits;
use houserules::text::keyed::Keyed;

sheets! {
    pub sheet() = "quick-entry" => draw;
}

const ROWS_AT_FIRST: usize = 4;

fn armor_field(page: &mut Page, key: &str, worn: &str) -> String {
    let mut names: Vec<&str> = [""].into_iter().chain(suits().map(|suit| suit.name)).collect();
    include(&mut names, worn, true);
    let option =
        |name: &&str| (name.to_string(), if name.is_empty() { "None" } else { name }.into());
    let usual = names.iter().position(|name| *name == worn).unwrap_or(0);
    names[page.pick(key, "Armor", &names.iter().map(option).collect::<Vec<_>>(), usual)].into()
}

fn draw(page: &mut Page) -> Option<Sheet> {
    let world = page.world.clone();
    let mut changed = Vec::new();
    let kept = Vec::from_iter(world.characters.iter().filter(|it| it.is_tracked()));
    let mut rows = vec![quiet(
        "Go around the table. A row counts once it has a name, and everything else can be filled \
         in later.",
    )];
    let has_name = |page: &Page, index: usize| {
        page.raw(&format!("{index}-name")).is_some_and(|name| !name.trim().is_empty())
    };
    let last_named =
        (0..limits::CHARACTERS).rfind(|&index| has_name(page, index)).map_or(0, |index| index + 1);
    let count = (last_named.max(kept.len()) + 1).clamp(ROWS_AT_FIRST, limits::CHARACTERS);
    for index in 0..count {
        let old =
            kept.get(index).map_or_else(Basics::blank, |character| Basics::of(&world, character));
        // A character's own id keeps what was typed with them, should another tab change the list.
        let owner = old.who.map_or(index.to_string(), |who| who.to_string());
        let key = |field: &str| format!("{owner}-{field}");
        let in_use = old.who.is_some()
            || ["level", "ac", "hp", "str", "dex", "con"].iter().any(|field| page.has(&key(field)));
        let name = match in_use {
            true => page.name(&key("name"), "Name", &old.name),
            false => page.text(&key("name"), "Name", "", limits::NAME_LENGTH),
        };
        let class = page.optional_choice(&key("class"), "Class", "Other", old.class);
        let scores = kept.get(index).map_or([10; 6], |it| it.profile.scores);
        let new = Basics {
            who: old.who,
            name,
            class,
            level: page.whole(&key("level"), "Level", (1, limits::LEVEL), old.level),
            armor_class: page.whole(&key("ac"), "AC", (0, limits::ARMOR_CLASS), old.armor_class),
            max_hp: page.whole(&key("hp"), "HP", (1, limits::HIT_POINTS), old.max_hp),
            strength: page.whole(&key("str"), "Str", (1, limits::SCORE), old.strength),
            dexterity: page.whole(&key("dex"), "Dex", (1, limits::SCORE), old.dexterity),
            constitution: page.whole(&key("con"), "Con", (1, limits::SCORE), old.constitution),
            casting: classes::casts_with(class).and_then(|it| {
                let usual = scores[it.index()];
                Some(page.whole(&key(it.key()), it.short(), (1, limits::SCORE), usual))
                    .filter(|&it| it != usual)
            }),
            armor: armor_field(page, &key("armor"), &old.armor),
            speed: page.length(&key("speed"), "Speed", limits::SPEED, old.speed),
            passive_perception: page.whole(
                &key("passive"),
                "Passive",
                (0, limits::MODIFIER),
                old.passive_perception,
            ),
            load: page.weight(&key("load"), "Load", old.load),
        };
        rows.push(labeled(
            "stranger",
            &format!("Character {}", index + 1),
            vec![page.fields("fields basics")],
        ));
        if new != old && !new.name.is_empty() {
            changed.push(new);
        }
    }
    Some(Sheet::new("Quick entry", rows).action("Save", run(SaveBasics { rows: changed })))
}
