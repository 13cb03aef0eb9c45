//! The two spells that a table has changed, and spells that stay on their target.

use super::casting::Casting;
use crate::campaign::magic::{Enchantment, Spell};
use crate::campaign::monster::CreatureType;
use crate::campaign::{Character, Timer};
use crate::engine::d20::{D20, Edge};
use crate::engine::{
    Chapter, Command, Event, Play, Rule, Step, TimerKind, World, conditions, ruling, text,
};
use crate::game::{Ability, Change, Condition, Effect, Id, Scope, Seconds, Test};
use crate::rulebook::{Preset, Rulebook, Setting};
use crate::rules::health::concentration;
use crate::rules::terms::Terms;
use crate::text::keyed::Keyed;

const TABLES: &[Preset] = &[Preset::HardRoads, Preset::Everything];
pub static MIRTHLESS: Setting =
    Setting::switch("spells.laughter", "What cannot laugh resists Hideous Laughter", TABLES);
static LONG_CURSES: Setting = Setting::switch("spells.curse", "Bestow Curse lasts longer", TABLES);

pub static RULE: Rule = Rule {
    id: "changed-spells",
    name: "Hideous Laughter and Bestow Curse",
    chapter: Chapter::Magic,
    tool: Some("magic"),
    settings: &[&MIRTHLESS, &LONG_CURSES],
    passages: &[
        text(
            "Hideous Laughter leaves its target prone and incapacitated for up to a minute. It \
             saves again as each turn ends, and with advantage when hurt.",
        ),
        text(
            "A creature with no way to laugh, such as an ooze or a construct, saves against \
             Hideous Laughter with advantage.",
        )
        .when(|book| book.is_on(&MIRTHLESS)),
        ruling(
            "That goes for its later saves too, and low Intelligence gives no immunity[, or the \
             change would do nothing].",
        )
        .when(|book| book.is_on(&MIRTHLESS)),
        text(
            "Bestow Curse takes concentration for 1 minute, or 10 at level 4. Without it, it \
             lasts 8 hours from level 5, a day from level 7, and until dispelled at level 9.",
        )
        .when(|book| !book.is_on(&LONG_CURSES)),
        text(
            "Bestow Curse takes concentration for 10 minutes. From a higher slot it needs none: it \
             lasts a day at level 4, and until dispelled from level 5.",
        )
        .when(|book| book.is_on(&LONG_CURSES)),
    ],
    binds_monsters: true,
    effects,
    react,
    timers: &[&ENDS],
    implies: |_, it| Vec::from_iter(is_laughing(it).then_some(Condition::Incapacitated)),
    ..Rule::BASE
};

static ENDS: TimerKind = TimerKind {
    key: "spell-ends",
    label: |_, _, timer| Some(format!("{} ends", spell_of(timer)?.label())),
    fire: |play, timer| spell_of(timer).map_or(Ok(()), |spell| lift(play, timer.who, spell)),
};

fn spell_of(timer: &Timer) -> Option<Spell> {
    Spell::ALL.get(timer.detail as usize).copied()
}

fn under(creature: &Character, spell: Spell) -> Option<&Enchantment> {
    creature.magic.enchantments.iter().find(|enchantment| enchantment.spell == spell)
}

pub fn save_dc(caster: &Character) -> i32 {
    8 + caster.proficiency() + caster.profile.modifier(caster.profile.casting_ability())
}

pub fn lowest_slot(spell: Spell) -> i32 {
    if spell == Spell::BestowCurse { 3 } else { 1 }
}

pub fn is_laughing(creature: &Character) -> bool {
    under(creature, Spell::HideousLaughter).is_some()
}

fn effects(_: &World, creature: &Character) -> Vec<Effect> {
    let cursed = under(creature, Spell::BestowCurse).and_then(|curse| curse.ability);
    let changes = cursed
        .map(|ability| [Scope::Check(ability), Scope::Save(ability)].map(Change::Disadvantage));
    changes.map_or(Vec::new(), |changes| Effect::each(Spell::BestowCurse.label(), &changes))
}

fn forget(play: &mut Play, who: Id, spell: Spell) -> Step<Option<Enchantment>> {
    let before = under(play.character(who)?, spell).cloned();
    play.character_mut(who)?.magic.enchantments.retain(|it| it.spell != spell);
    play.world.timers.retain(|timer| {
        timer.who != who || timer.kind != ENDS.key || spell_of(timer) != Some(spell)
    });
    Ok(before)
}

pub fn lay(play: &mut Play, who: Id, enchantment: Enchantment, lasts: Option<Seconds>) -> Step {
    let spell = enchantment.spell;
    lift(play, who, spell)?;
    play.character_mut(who)?.magic.enchantments.push(enchantment);
    lasts.into_iter().for_each(|span| play.schedule(&ENDS, who, span, spell.index() as i32));
    let span = lasts.map_or("until it is dispelled".into(), |span| format!("for {span}"));
    play.tell(who, &format!("is under {} {span}", spell.label()));
    Ok(())
}

fn lift(play: &mut Play, who: Id, spell: Spell) -> Step {
    let Some(ended) = forget(play, who, spell)? else { return Ok(()) };
    play.say(format!("{} ends on {}.", spell.label(), play.name(who)));
    if let Some(Ok(caster)) = ended.held_by.map(|caster| play.health(caster)) {
        caster.concentrating = false;
    }
    Ok(())
}

/// For a target that the app stops following, so that nobody goes on concentrating on it.
pub fn lift_all(play: &mut Play, who: Id) -> Step {
    Spell::ALL.iter().try_for_each(|&spell| lift(play, who, spell))
}

fn save(world: &World, target: &Character, cannot_laugh: bool) -> D20 {
    let mut roll = D20::of(world, target, &Test::Save(Ability::Wisdom));
    roll.terms.extend(
        Edge::Advantage
            .effect("cannot laugh")
            .filter(|_| cannot_laugh && world.rulebook.is_on(&MIRTHLESS)),
    );
    roll
}

fn react(play: &mut Play, who: Id, event: Event) -> Step {
    if event == Event::LostConcentration {
        let held = play
            .world
            .creatures()
            .flat_map(|it| it.magic.enchantments.iter().map(|spell| (it.id, spell)));
        let held: Vec<_> = held
            .filter(|(_, it)| it.held_by == Some(who))
            .map(|(target, it)| (target, it.spell))
            .collect();
        return held.into_iter().try_for_each(|(target, spell)| lift(play, target, spell));
    }
    let target = play.character(who)?;
    let Some(laughter) = under(target, Spell::HideousLaughter) else { return Ok(()) };
    let mut roll = save(&play.world, target, laughter.cannot_laugh);
    match event {
        Event::Died => return lift(play, who, Spell::HideousLaughter),
        Event::Hurt(_) if !target.dead => roll.terms.extend(Edge::Advantage.effect("hurt")),
        Event::TurnEnds => {}
        _ => return Ok(()),
    }
    let (title, dc) = (format!("{}: Wisdom save to stop laughing", target.name()), laughter.dc);
    if play.roll_for(who, &title, roll, Some(dc))?.passed {
        lift(play, who, Spell::HideousLaughter)
    } else {
        Ok(())
    }
}

pub fn seems_unable_to_laugh(creature: &Character) -> bool {
    use CreatureType::*;
    creature
        .monster
        .as_ref()
        .is_some_and(|monster| matches!(monster.creature_type, Ooze | Construct | Plant))
}

/// How long a curse of this level lasts, if it ends at all, and whether it takes concentration.
pub fn curse_duration(book: &Rulebook, level: i32) -> (Option<Seconds>, bool) {
    match (book.is_on(&LONG_CURSES), level) {
        (false, ..=3) => (Some(Seconds::MINUTE), true),
        (false, 4) | (true, ..=3) => (Some(Seconds::MINUTE * 10), true),
        (false, 5 | 6) => (Some(Seconds::HOUR * 8), false),
        (false, 7 | 8) | (true, 4) => (Some(Seconds::DAY), false),
        _ => (None, false),
    }
}

pub struct CastAt {
    pub casting: Casting,
    pub target: Id,
    /// Which spell, at what DC. Who holds it is filled in.
    pub enchantment: Enchantment,
}

impl CastAt {
    fn duration(&self, book: &Rulebook) -> (Option<Seconds>, bool) {
        match self.enchantment.spell {
            Spell::BestowCurse => curse_duration(book, self.casting.slot),
            _ => (Some(Seconds::MINUTE), true),
        }
    }

    pub fn terms(&self, world: &World, caster: &Character, target: &Character) -> Terms {
        let (roll, (lasts, is_held)) =
            (save(world, target, self.enchantment.cannot_laugh), self.duration(&world.rulebook));
        let lasts = lasts.map_or("until dispelled".into(), |span| span.to_string());
        Terms {
            odds: vec![("It takes hold".into(), 1.0 - roll.chance(self.enchantment.dc))],
            note: format!(
                "Wisdom save {}. It lasts {lasts}, {} concentration",
                roll.summary(),
                if is_held { "with" } else { "without" }
            ),
            ..self.casting.terms(world, caster)
        }
    }
}

impl Command for CastAt {
    fn actor(&self) -> Option<Id> {
        self.casting.actor()
    }
    fn run(&self, play: &mut Play) -> Step<String> {
        let (caster, spell) = (self.casting.who, self.enchantment.spell);
        self.casting.begin(play)?;
        let (lasts, is_held) = self.duration(play.book());
        if is_held {
            concentration::end(play, caster)?;
            play.settle()?;
        }
        let target = play.living(self.target)?;
        let (roll, name) =
            (save(&play.world, target, self.enchantment.cannot_laugh), target.name().to_string());
        if play
            .roll_for(
                self.target,
                &format!("{name}: Wisdom save"),
                roll,
                Some(self.enchantment.dc),
            )?
            .passed
        {
            return Ok(format!("{name} resists {}", spell.label()));
        }
        lay(
            play,
            self.target,
            Enchantment { held_by: is_held.then_some(caster), ..self.enchantment.clone() },
            lasts,
        )?;
        play.health(caster)?.concentrating |= is_held;
        if spell == Spell::HideousLaughter {
            conditions::set(play, self.target, Condition::Prone, true)?;
            play.emit(self.target, Event::Gained(Condition::Incapacitated));
        }
        Ok(format!("{} casts {} on {name}", play.name(caster), spell.label()))
    }
}

pub struct Dispel(pub Id, pub Spell);

impl Command for Dispel {
    fn run(&self, play: &mut Play) -> Step<String> {
        lift(play, self.0, self.1).map(|()| format!("Ended {}", self.1.label()))
    }
}
