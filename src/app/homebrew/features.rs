//! A feature from another book, for one character: filled in from a pattern, or written in full.

use super::activity_editor;
use super::provisos::formula;
use super::rule::reading;
use crate::app::kit::{Page, Sheet, keyed_subject, open, run, sheets};
use crate::app::widgets::{block, quiet, rich_button, span};
use houserules::campaign::Character;
use houserules::game::language::{Activity, Formula, Takes};
use houserules::game::{Ability, CreatureId, DamageType, limits};
use houserules::rules::language::checking::Context;
use houserules::rules::language::describing::Describer;
use houserules::rules::party::own_features::{Blanks, Pattern, Purpose, SaveFeature};
use houserules::text::keyed::Keyed;

sheets! {
    pub patterns(who: CreatureId) = "feature-patterns" => draw_patterns;
    fill_in(who: CreatureId, pattern: Pattern) = "feature-pattern" => draw_fill_in;
    pub edit(who: CreatureId, key: Option<String>) = "feature" => draw_edit;
}

keyed_subject!(Pattern);

fn draw_patterns(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let line = |label, sheet| rich_button("roll", vec![span("label", label)], open(sheet));
    let mut lines =
        Vec::from_iter(Pattern::ALL.iter().map(|&it| line(it.label(), fill_in(who, it))));
    lines.push(line("Something else, in the full editor", edit(who, None)));
    let body = vec![
        quiet("Pick what it is most like, and fill in the numbers from your book."),
        block("helpers", lines),
    ];
    Some(Sheet::new(&format!("A feature for {}", page.world.character(who)?.name()), body))
}

fn amount(page: &mut Page, label: &str, usual: &str) -> Formula {
    formula(page, ("amount", label), &usual.into(), Context::Activity)
}

fn damage(page: &mut Page, it: &mut Blanks, usual: &str) {
    it.amount = amount(page, "Damage", usual);
    page.halve();
    let mut types = crate::app::kit::choices(DamageType::NAMES);
    types[0].1 = "The weapon's".into();
    it.kind = DamageType::ALL[page.pick("type", "Its type", &types, 0)];
}

fn uses(page: &mut Page, it: &mut Blanks, usual: (i32, bool)) {
    it.uses = page.whole("uses", "Uses, or 0 for any", (0, limits::MODIFIER), usual.0);
    it.short_rest = it.uses > 0 && page.switch("short-rest", "A short rest refills them", usual.1);
}

fn takes(page: &mut Page, it: &mut Blanks, usual: Takes) {
    let offered = [Takes::Action, Takes::BonusAction, Takes::Reaction, Takes::Free];
    it.takes = offered[page.among("takes", "It takes", &offered.map(Keyed::label), usual.index())];
}

/// Its DC starts as 8, their proficiency bonus and their best modifier.
fn save(page: &mut Page, it: &mut Blanks, owner: &Character) {
    let ability = page.optional_choice::<Ability>("save", "The target saves with", "No save", None);
    page.widen();
    let Some(ability) = ability else { return };
    let best = Ability::ALL
        .iter()
        .rev()
        .max_by_key(|&&it| owner.profile.score(it))
        .map_or("", |it| it.key());
    it.save = Some((
        ability,
        formula(page, ("dc", "DC"), &Formula::read(&format!("8+prof+{best}")), Context::Activity),
    ));
    page.halve();
    it.condition =
        page.optional_choice("condition", "On a failure they are", "As your book says", None);
}

fn blanks(page: &mut Page, owner: &Character, pattern: Pattern) -> Blanks {
    let mut it = Blanks { name: page.name("name", "Name", ""), ..Blanks::default() };
    match pattern {
        Pattern::Pool => {
            // A second maneuver most likely shares the first one's dice.
            let mut own = owner.profile.activities.iter().rev();
            let last = own.find(|it| it.takes == Takes::OnHit && it.uses > 0);
            damage(page, &mut it, "1d8");
            it.pool = page.name("pool", "From the pool", last.map_or("Dice", |it| &it.spends));
            page.halve();
            uses(page, &mut it, last.map_or((4, true), |it| (it.uses, it.short_rest)));
            save(page, &mut it, owner);
        }
        Pattern::Trade => {
            it.penalty =
                page.whole("penalty", "Taken off the roll to hit", (1, limits::MODIFIER), 5);
            damage(page, &mut it, "10");
        }
        Pattern::Mark => {
            damage(page, &mut it, "prof");
            it.minutes = page.whole("minutes", "Lasts, in minutes", (1, limits::QUANTITY), 1);
            takes(page, &mut it, Takes::BonusAction);
            uses(page, &mut it, (1, true));
        }
        Pattern::Healing => it.amount = amount(page, "Extra healing, such as 2+slot or wis", "2"),
        Pattern::Limited => {
            it.purpose = page.choice("purpose", "The roll is", Purpose::Damage);
            page.widen();
            it.amount = amount(page, "Its dice, such as 2d6+level", "2d6");
            if it.purpose == Purpose::Damage {
                it.kind = page.choice("type", "Its type", DamageType::Untyped);
                save(page, &mut it, owner);
            }
            if it.purpose != Purpose::Rescue {
                takes(page, &mut it, Takes::Action);
            }
            uses(page, &mut it, (1, false));
        }
    }
    it
}

fn draw_fill_in(page: &mut Page, who: CreatureId, pattern: Pattern) -> Option<Sheet> {
    let world = page.world.clone();
    let owner = world.character(who)?;
    let feature = blanks(page, owner, pattern).feature(pattern);
    let body = vec![
        reading(&Describer::new(&world).used_by(owner).activity(&feature.clone().completed())),
        page.fields("fields"),
    ];
    let save = run(SaveFeature { who, key: None, feature: Some(feature) });
    Some(Sheet::new(pattern.label(), body).inside(patterns(who)).action("Save", save))
}

fn draw_edit(page: &mut Page, who: CreatureId, key: Option<String>) -> Option<Sheet> {
    let own = &page.world.character(who)?.profile.activities;
    let old = match &key {
        Some(key) => Activity::clone(own.iter().find(|it| it.key == *key)?),
        None => Activity::default(),
    };
    let (edited, body) = activity_editor::fields(page, &old, false);
    let saving = |feature| run(SaveFeature { who, key: key.clone(), feature });
    let sheet = Sheet::new(if key.is_some() { &old.name } else { "A feature" }, body)
        .action("Save", saving(Some(edited)));
    Some(if key.is_some() {
        sheet.other("Remove", saving(None))
    } else {
        sheet.inside(patterns(who))
    })
}
