//! An attack: pick what with, and a tap on the target rolls it.

use super::roll;
use crate::app::kit::{Choice, Page, Sheet, go, run, run_and_stay, sheets};
use crate::app::widgets::{
    Handler, block, button, disclosure, group, headline, provided, quiet, rich_button, rich_span,
    row, span, styled, text, unless,
};
use houserules::campaign::Character;
use houserules::campaign::weapon::Attack;
use houserules::engine::d20::{Edge, term};
use houserules::engine::economy::{self, Economy};
use houserules::engine::{World, conditions};
use houserules::game::damage::write_damage;
use houserules::game::{CreatureId, ItemId, include};
use houserules::rules::combat::attack::Bearing;
use houserules::rules::combat::attack::{self, Cover, Strike};
use houserules::rules::combat::calling::CallOut;
use houserules::rules::combat::peace_bonds::{self, Draw};
use houserules::rules::combat::{criticals, flanking, setup};
use houserules::rules::gear::weapons;
use houserules::rules::magic::rites;
use houserules::text::words;
use leptos::prelude::AnyView;

sheets! {
    pub sheet(who: CreatureId, attack: Option<String>) = "attack" => draw;
}

/// The others in the fight: opponents, and then their own side.
pub fn sides<'a>(
    world: &'a World,
    creature: &Character,
) -> (Vec<&'a Character>, Vec<&'a Character>) {
    let others = setup::combatants(world).into_iter().filter(|other| other.id != creature.id);
    others.partition(|other| other.is_foe() != creature.is_foe())
}

/// A row that gives the odds against someone, and on a tap goes ahead.
pub fn target_button(name: &str, note: &str, odds: &str, action: Handler) -> AnyView {
    let label = rich_span("label", vec![span("name", name), text(" "), span("quiet", note)]);
    rich_button("roll proficient", vec![label, text(" "), span("bonus", odds)], action)
}

/// "AC 15" and "7 HP", where each is known. `of_most` follows the number of HP.
pub fn standing(target: &Character, armor_class: i32, of_most: &str) -> Vec<String> {
    let armor = target.has_a_known_ac().then(|| format!("AC {armor_class}"));
    armor
        .into_iter()
        .chain(target.is_tracked().then(|| format!("{}{of_most} HP", target.hp)))
        .collect()
}

pub fn targets(
    world: &World,
    creature: &Character,
    caption: &str,
    rows: &dyn Fn(&Character) -> Vec<AnyView>,
) -> AnyView {
    let (opponents, friends) = sides(world, creature);
    let [opponents, friends] =
        [opponents, friends].map(|side| side.into_iter().flat_map(rows).collect::<Vec<_>>());
    let parts = vec![
        if opponents.is_empty() {
            quiet("There is no opponent to try it on.")
        } else {
            group("helpers", caption, opponents)
        },
        unless(friends.is_empty(), || {
            disclosure("Their own side", vec![block("helpers", friends)])
        }),
    ];
    block("stack", parts)
}

/// What the DM has to say about an attack of any kind, since there is no map to tell it.
pub fn situation_fields(page: &mut Page, attacker: &Character, strike: &mut Strike) {
    let world = page.world.clone();
    strike
        .added
        .extend(page.choice("edge", "The situation gives", Edge::Straight).effect("the DM's call"));
    if !strike.attack.kind.is_ranged() && flanking::is_on(&world.rulebook) {
        strike.flanking = page.switch("flanking", "Flanking", false);
    }
    let mut asked = Vec::new();
    let details = strike.details(attacker);
    let defenses = sides(&world, attacker)
        .0
        .into_iter()
        .flat_map(|it| strike.bearings(&world, it, Some(attacker), &details));
    let defenses = defenses.filter(Bearing::is_a_defense);
    let own = strike
        .bearings(&world, attacker, None, &details)
        .into_iter()
        .filter(|it| !it.is_a_defense());
    for it in Vec::from_iter(own.chain(defenses)) {
        let situation = &it.modifier.situation;
        if !situation.is_empty() && include(&mut asked, situation, true) {
            let holds = page.switch(&words::slug(situation), situation, it.usually);
            strike.situations.extend((holds != it.usually).then(|| (situation.clone(), holds)));
        }
    }
    strike.against_evil =
        rites::is_blessed(&world, attacker) && page.switch("evil", "The target is evil", false);
    roll::inspiration_switch(page, attacker);
}

/// The choice of attack, and the section that changes it for this once. The target is yet to be set.
pub fn strike_fields(
    page: &mut Page,
    attacker: &Character,
    weapons_only: bool,
    usual: Option<&str>,
) -> Option<(Strike, [AnyView; 2])> {
    let world = page.world.clone();
    let book = &world.rulebook;
    let mut attacks = weapons::ready(&world, attacker);
    attacks.retain(|attack| !(weapons_only && attack.kind.is_spell()));
    attacks.push(Attack {
        name: "Other".into(),
        to_hit: attacker.proficiency(),
        damage: "1d6".into(),
        ..Attack::default()
    });
    let options: Vec<Choice> = (0..)
        .zip(&attacks)
        .map(|(index, it): (i32, _)| (index.to_string(), it.name.clone()))
        .collect();
    let usual = attacks.iter().position(|it| Some(&*it.name) == usual);
    let chosen = page.pick("with", "With", &options, usual.unwrap_or(0));
    let is_improvised = chosen + 1 == attacks.len();
    let mut attack = attacks.into_iter().nth(chosen)?;
    let describe = |page: &mut Page, attack: &mut Attack| {
        attack.kind = page.choice(&format!("kind-{chosen}"), "Kind", attack.kind);
        attack.to_hit = page.modifier(&format!("hit-{chosen}"), "To hit", attack.to_hit);
        attack.damage = page.damage(&format!("damage-{chosen}"), "Damage", &attack.damage).0;
    };
    if is_improvised {
        describe(page, &mut attack);
    }
    let mut strike = Strike { attacker: attacker.id, attack: attack.clone(), ..Strike::default() };
    if let Some(weapon) =
        weapons::held_for(attacker, &attack).filter(|_| attacker.monster.is_none())
    {
        let two_handed =
            weapons::two_handed_die(weapon).map(|sides| format!("In two hands, for a d{sides}"));
        strike.in_two_hands =
            two_handed.is_some_and(|label| page.switch("two-hands", &label, false));
        strike.off_hand =
            weapons::has_trait(weapon, "light") && page.switch("off-hand", "Off hand", false);
    }
    situation_fields(page, attacker, &mut strike);
    let main = page.fields("fields");
    if !is_improvised {
        describe(page, &mut attack);
    }
    let spares_riders = book.is_on(&criticals::SPARES_RIDERS);
    strike.extra = page
        .damage(
            "extra",
            if spares_riders { "Extra damage, such as Sneak Attack" } else { "Extra damage" },
            "",
        )
        .1;
    if spares_riders {
        strike.rider =
            page.damage("rider", "From a bonus action or reaction, such as a smite", "").1;
    }
    strike.cover = page.choice("cover", "Cover", Cover::None);
    strike.always_critical = page.switch("critical", "A hit is critical", false);
    strike.magical = page.switch("magical", "Counts as magical", false);
    strike.long_range = attack.kind.is_ranged() && page.switch("far", "Long range", false);
    strike.attack = attack;
    let grid = provided(flanking::is_on(book), || {
        row(vec![button("Is it flanked?", go("#/flanking".into()))])
    });
    Some((
        strike,
        [main, disclosure("Bonus, damage, cover and range", vec![page.fields("fields"), grid])],
    ))
}

fn draw(page: &mut Page, who: CreatureId, attack: Option<String>) -> Option<Sheet> {
    let world = page.world.clone();
    let attacker = world.character(who)?;
    let (strike, [choice, changes]) = strike_fields(page, attacker, false, attack.as_deref())?;
    let heading = format!("{} attacks", attacker.name());
    if let Some(weapon) = weapons::held_for(attacker, &strike.attack)
        .filter(|it| peace_bonds::is_tied(&world.rulebook, it))
    {
        return Some(unsheathing(page, attacker, weapon.id, Sheet::new(&heading, vec![choice])));
    }
    let allowed = economy::attacks_per_action(&world, attacker);
    let left = match Economy::of(&world, attacker).attacks {
        0 => allowed,
        left => left,
    };
    let has_more = left > 1
        || attacker.profile.activities.iter().any(|it| !it.makes.is_empty())
        || attacker.monster.as_ref().is_some_and(|it| it.actions.contains("Multiattack"));
    let facts = strike.details(attacker);
    let row = |target: &Character| {
        let strike = Strike { target: target.id, ..strike.clone() };
        let (roll, armor_class) =
            (strike.d20(&world, attacker, Some(target)), strike.armor_class(&world, target));
        let odds = words::odds(strike.chance(&world, attacker, target));
        let mut note = standing(target, armor_class, "");
        note.extend(roll.terms.iter().skip(1).map(term));
        let additions = strike.additions(&world, attacker, Some(target), &facts).into_iter();
        note.extend(additions.map(|(source, dice)| format!("+{} {source}", write_damage(&dice))));
        let action = if has_more { run_and_stay(strike) } else { run(strike) };
        vec![target_button(target.name(), &note.join(", "), &odds, page.guard(action))]
    };
    let halved =
        if strike.hindrance(&world, attacker).half_damage { ", halved by the water" } else { "" };
    let unaimed =
        Strike { additions: strike.additions(&world, attacker, None, &facts), ..strike.clone() };
    let damage = write_damage(&unaimed.damage(&world, attacker, false));
    let mut notes = vec![strike.attack.text.clone()];
    notes.extend(
        weapons::mastery(&world, attacker, &strike.attack)
            .map(|it| format!("{}: {}", it.name, it.text)),
    );
    notes.extend((allowed > 1).then(|| format!("Attack {} of {allowed}.", allowed - left + 1)));
    notes.retain(|it| !it.is_empty());
    let summary =
        headline(&words::signed(strike.d20(&world, attacker, None).bonus()), &(damage + halved));
    let warning = unless(conditions::can_act(&world, attacker), || {
        styled("warning", "They are in no state to act.")
    });
    let body = vec![
        choice,
        warning,
        summary,
        unless(notes.is_empty(), || quiet(&notes.join(" "))),
        provided(world.fight.is_some(), || {
            targets(&world, attacker, "Tap the target to roll", &row)
        }),
        changes,
        page.rule_link(&attack::RULE),
    ];
    let sheet = Sheet::new(&heading, body);
    Some(match world.fight {
        None => sheet.action("Roll to hit", run(strike)),
        Some(_) if attacker.monster.is_some() => {
            sheet.action("Roll with no target", run(CallOut::Attack(strike.into())))
        }
        Some(_) => sheet,
    })
}

fn unsheathing(page: &Page, drawer: &Character, weapon: ItemId, mut sheet: Sheet) -> Sheet {
    let (world, who) = (&page.world, drawer.id);
    let row = |foe: &Character| {
        let melee =
            weapons::attacks(world, foe).into_iter().find(|attack| !attack.kind.is_ranged());
        Vec::from_iter(melee.map(|attack| {
            let strike = Strike { attacker: foe.id, target: who, attack, ..Strike::default() };
            let odds = words::odds(strike.chance(world, foe, drawer));
            let note = format!("its {} ({}) hits", strike.attack.name, strike.attack.damage);
            target_button(
                foe.name(),
                &note,
                &odds,
                run(Draw { who, weapon, opportunity_attack: Some(strike) }),
            )
        }))
    };
    sheet.body.extend([
        styled(
            "warning",
            "This weapon is peace-bonded. Drawing it takes the action, and provokes an \
             opportunity attack.",
        ),
        targets(world, drawer, "Draw it, with this foe in reach", &row),
        page.rule_link(&peace_bonds::RULE),
    ]);
    sheet.action(
        "Draw it, with no foe in reach",
        run(Draw { who, weapon, opportunity_attack: None }),
    )
}
