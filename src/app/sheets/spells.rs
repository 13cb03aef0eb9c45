//! Casting spells, and the armor that each class may cast in.

use crate::app::kit::*;
use houserules::rules::language::running::Use;
use houserules::rules::magic::casting::{ARMORS, Casting, SetTraining};
use houserules::rules::magic::spells::{self, CastAt};

/// Anyone living: `default`, or else a foe if there is one.
pub fn target_field<'a>(
    page: &mut Page,
    world: &'a World,
    default: Option<Id>,
) -> Option<&'a Character> {
    let living: Vec<&Character> =
        world.creatures().filter(|it| !it.dead && !it.sitting_out).collect();
    let options: Vec<Choice> =
        living.iter().map(|it| (it.id.to_string(), it.name().into())).collect();
    let first =
        living.iter().position(|it| default.map_or(it.is_foe(), |who| it.id == who)).unwrap_or(0);
    living.get(page.pick("target", "Target", &options, first)).copied()
}

pub fn casting_fields(page: &mut Page, character: &Character, lowest_slot: i32) -> Casting {
    let mut sources: Vec<&str> =
        character.profile.classes.iter().map(|class| class.name.as_str()).collect();

    sources.push("Another source");
    let source = if casting::RULE.is_on(&page.world.rulebook) {
        page.among("class", "The spell comes from", &sources, 0)
    } else {
        0
    };
    let slot = page.whole(
        "slot",
        if lowest_slot == 0 { "Slot (0 for none)" } else { "Slot level" },
        (lowest_slot, 9),
        lowest_slot,
    );
    Casting {
        who: character.id,
        class: character.profile.classes.get(source).map(|class| class.id),
        slot,
    }
}

pub fn cast(page: &mut Page, who: Id) -> Option<Sheet> {
    let world = page.world.clone();
    let character = world.character(who)?;
    let casting = casting_fields(page, character, 0);
    let body = vec![page.fields("fields"), terms_box(&casting.terms(&world, character), character)];
    let sheet = Sheet::new(&format!("{} casts a spell", character.name()), body);
    Some(sheet.action("Cast", run(casting)))
}

pub fn cast_at(page: &mut Page, who: Id, key: &str) -> Option<Sheet> {
    let world = page.world.clone();
    let is_fight = world.creatures().any(|it| it.is_foe() && !it.dead);
    let another = world.party().map(|it| it.id).find(|&id| id != who && !is_fight);
    let (caster, target) = (world.character(who)?, target_field(page, &world, another)?);
    let mut spell = Use::of(key);
    let casting = casting_fields(page, caster, spell.activity.level);
    let dc = page.whole("dc", "Spell save DC", (1, limits::MODIFIER), spells::save_dc(caster));
    let (name, options) = (spell.activity.name.clone(), &spell.activity.options);
    if options.len() > 1 {
        spell.option = page.among(
            "option",
            "Its effect",
            &Vec::from_iter(options.iter().map(|it| &*it.subject)),
            0,
        );
        page.widen();
    } else if world.rulebook.is_on(&spells::MIRTHLESS) {
        let key = format!("mirthless-{}", target.id);
        let is_mirthless =
            page.switch(&key, "It cannot laugh", spells::seems_unable_to_laugh(target));
        spell.figures.insert("mirthless".into(), is_mirthless.into());
    }
    let cast = CastAt::new(casting, target.id, spell, dc);
    let body = vec![
        terms_box(&cast.terms(&world, caster, target), caster),
        page.fields("fields"),
        page.rule_link(&spells::RULE),
    ];
    Some(Sheet::new(&name, body).action("Cast", run(cast)))
}

pub fn training(page: &mut Page, who: Id, id: Id) -> Option<Sheet> {
    let world = page.world.clone();
    let class = find(&world.character(who)?.profile.classes, id)?;
    let (trained, options) = (
        casting::training(&world.rulebook, class),
        ARMORS.map(|it| (it.key().into(), it.label().into())),
    );
    let chosen = page.several("armor", "What the class or its subclass trains", &options, &|at| {
        trained.contains(&ARMORS[at])
    });
    let save = SetTraining(who, id, chosen.into_iter().map(|at| ARMORS[at]).collect());
    let sheet = Sheet::new(
        &format!("{} training", class.name),
        vec![page.fields("fields"), page.rule_link(&casting::RULE)],
    );
    Some(sheet.action("Save", run(save)))
}
