//! Coming back from the dead, and the toll that it takes.

use super::{exhaustion, harder_return};
use crate::campaign::Character;
use crate::engine::hit_points::{self, Healing};
use crate::engine::{Chapter, Command, Event, Play, Rule, Severity, Step, Tally, World, refuse};
use crate::game::language::Does;
use crate::game::{Change, CreatureId, Effect, Money, RestLength, Scope, Seconds};
use crate::rulebook::Preset::{Broken, Everything, HardRoads};
use crate::rulebook::{Rulebook, Setting, Takes as Written, alternative, choice, number};
use crate::rules::gear::money;
use crate::rules::language::usable::{Usable, usables};
use crate::text::keyed::Keyed;
use crate::{keyed, passages};
use serde::{Deserialize, Serialize};

keyed! {
    pub enum Resurrection {
        Standard = "standard" "Standard",
        Ordeal = "ordeal" "Revivify is an ordeal",
        Never = "never" "Death is final",
    }
}

pub static VARIANT: Setting = choice::<Resurrection>("resurrection", "Resurrection")
    .set(&[HardRoads, Everything], Resurrection::Ordeal as i32)
    .set(&[Broken], Resurrection::Never as i32);

pub fn is_possible(book: &Rulebook) -> bool {
    book.variant::<Resurrection>(&VARIANT) != Resurrection::Never
}

fn is_ordeal(book: &Rulebook) -> bool {
    book.variant::<Resurrection>(&VARIANT) == Resurrection::Ordeal
}

static ROUNDS: Setting = number("resurrection.rounds", "Rounds in which Revivify works", 10)
    .when(|book| is_possible(book) && !is_ordeal(book));
static ORDEAL_ROUNDS: Setting =
    number("resurrection.ordeal.rounds", "Rounds in which Revivify works", 1).when(is_ordeal);
static DAYS: Setting =
    number("resurrection.days", "Days in which Raise Dead works", 10).when(is_possible);
static PENALTY: Setting = number("resurrection.penalty", "Penalty on d20 tests", 4)
    .between(0, 20)
    .taking(Written::Dice)
    .when(is_possible);
static SPARES_REVIVIFY: Setting =
    alternative("resurrection.spares-revivify", "Revivify still works, within a minute")
        .when(|book| !is_possible(book));

const TOLL: Tally = Tally::new("revival", "Penalty for dying");

pub static RULE: Rule = Rule {
    id: "resurrection",
    name: "Resurrection",
    chapter: Chapter::Health,
    tool: Some("party"),
    variant: Some(&VARIANT),
    settings: &[&ROUNDS, &ORDEAL_ROUNDS, &DAYS, &PENALTY],
    passages: passages! {
        text "The dead stay dead, and the player makes a new character."
            .when(|book| !is_possible(book)),
        ruling "Revivify does not work either[, being resurrection by another name]."
            .when(|book| !is_possible(book)).unless(&SPARES_REVIVIFY),
        text "Raise Dead (a 500 gp diamond) works for {resurrection.days} days. The character \
            returns with 1 HP and −{resurrection.penalty} on d20 tests, which eases by 1 with each \
            long rest.".when(is_possible),
        text "Revivify (300 gp) works for {resurrection.rounds} rounds, with no penalty."
            .when(|book| is_possible(book) && !is_ordeal(book)),
        text "Revivify (300 gp) must come by round {resurrection.ordeal.rounds} after the death, \
            and leaves −{resurrection.penalty} on d20 tests, which eases by 1 with each long \
            rest.".when(is_ordeal),
        ruling "In a fight, the time runs out on the initiative count of the death."
            .when(is_possible),
        text "Returning removes a level of exhaustion."
            .when(|book| is_possible(book) && book.is_2024()),
    },
    effects: |_, character| {
        let penalty = TOLL.of(character);
        Vec::from_iter(
            (penalty > 0).then(|| {
                Effect::new("Back from the dead", Change::Bonus(Scope::Everything, -penalty))
            }),
        )
    },
    react: |play, who, event| {
        if event == Event::Rested(RestLength::Long) && TOLL.of(play.character(who)?) > 0 {
            let eased = TOLL.add(play, who, -1)?;
            play.note_level(who, Severity::Plain, TOLL.measure(), eased, "");
        }
        Ok(())
    },
    example,
    tallies: |_| vec![TOLL],
    ..Rule::BASE
};

fn example(world: &World) -> String {
    let book = &world.rulebook;
    let rounds = book.number(if is_ordeal(book) { &ORDEAL_ROUNDS } else { &ROUNDS });
    let verdict = match () {
        _ if !is_possible(book) => "nothing brings them back".into(),
        _ if rounds >= 5 => "Revivify still works".into(),
        _ => format!("it takes Raise Dead, and leaves them at −{}", book.number(&PENALTY)),
    };
    format!("Dead for 5 rounds: {verdict}.")
}

keyed! {
    pub enum Revival {
        Revivify = "revivify" "Revivify",
        RaiseDead = "raise-dead" "Raise Dead",
    }
}

pub fn allows(book: &Rulebook, spell: Revival) -> bool {
    is_possible(book) || (spell == Revival::Revivify && book.is_on(&SPARES_REVIVIFY))
}

/// Each spell, scroll or item with which someone in the party could bring the dead back.
pub fn ways(world: &World) -> Vec<(&Character, Usable)> {
    let is_allowed = |it: &Usable| {
        allows(&world.rulebook, Revival::read(&it.activity.key).unwrap_or(Revival::RaiseDead))
    };
    let revives = |it: &Usable| {
        it.activity
            .options
            .first()
            .is_some_and(|step| step.actions.iter().any(|it| it.does == Does::Revive))
    };
    let of = |caster| usables(world, caster).into_iter().map(move |it| (caster, it));
    world.party().flat_map(of).filter(|(_, it)| revives(it) && is_allowed(it)).collect()
}

/// What the spell does, whoever casts it. On its own, it is cast by someone outside the party.
#[derive(Serialize, Deserialize)]
pub struct Revive {
    pub who: CreatureId,
    pub spell: Revival,
}

impl Command for Revive {
    fn run(&self, play: &mut Play) -> Step<String> {
        let Self { who, spell } = *self;
        let (book, character) = (play.book(), play.character(who)?);
        if !allows(book, spell) || !character.dead {
            return refuse(format!("{} cannot be brought back.", character.name()));
        }
        let window = match spell {
            Revival::RaiseDead => Seconds::DAY * book.number(&DAYS),
            Revival::Revivify => {
                Seconds::ROUND * book.number(if is_ordeal(book) { &ORDEAL_ROUNDS } else { &ROUNDS })
            }
        };
        let dead_for =
            character.health.died_at.map_or(Seconds::ZERO, |death| play.world.now.since(death));
        let counts = character.health.died_on_count.zip(play.world.initiative_count());
        if dead_for == window && counts.is_some_and(|(death, now)| now < death) {
            return refuse(format!(
                "{} had until the initiative count of the death, which has passed.",
                spell.label()
            ));
        }
        if dead_for > window {
            return refuse(format!(
                "{} works for {window}, and {} has been dead for {dead_for}.",
                spell.label(),
                character.name()
            ));
        }
        let is_draining = spell == Revival::RaiseDead || is_ordeal(book);
        let eases = book.is_2024() || character.exhaustion >= exhaustion::fatal(book);
        let price = Money::gold(if spell == Revival::RaiseDead { 500 } else { 300 });
        money::supply(play, crate::content::catalog::DIAMOND, price, spell.label())?;
        if !harder_return::succeeds(play, who)? {
            return Ok(format!("{} fails on {}", spell.label(), play.name(who)));
        }
        let penalty = if is_draining { play.roll_number(&PENALTY, who)? } else { 0 };
        hit_points::return_to_life(play, who)?;
        let revived = play.character_mut(who)?;
        TOLL.set(revived, TOLL.of(revived).max(penalty));
        exhaustion::change(play, who, -i32::from(eases), "returning to life")?;
        hit_points::heal(play, who, 1, Healing::Mundane)?;
        if penalty > 0 {
            play.tell(who, &format!("takes −{penalty} on d20 tests, easing with each long rest"));
        }
        Ok(format!("{} on {}", spell.label(), play.name(who)))
    }
}

/// Of the standard spells, only the two commonest have their limits held to.
pub fn by_spell(play: &mut Play, who: CreatureId, spell: &str) -> Step {
    let character = play.character(who)?;
    if let Some(revival) = Revival::read(spell).filter(|_| character.monster.is_none()) {
        return Revive { who, spell: revival }.run(play).map(drop);
    }
    if !character.dead || (character.monster.is_none() && !allows(play.book(), Revival::RaiseDead))
    {
        return refuse(format!("{} cannot be brought back.", character.name()));
    }
    if !harder_return::succeeds(play, who)? {
        return Ok(());
    }
    let penalty = if spell == "resurrection" { play.roll_number(&PENALTY, who)? } else { 0 };
    let fatal = exhaustion::fatal(play.book());
    hit_points::return_to_life(play, who)?;
    let revived = play.character_mut(who)?;
    TOLL.set(revived, TOLL.of(revived).max(penalty));
    revived.exhaustion = revived.exhaustion.min(fatal - 1);
    hit_points::heal(play, who, 1, Healing::Mundane).map(drop)
}
