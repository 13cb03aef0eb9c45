//! Sets off the triggers of the table's own rules, and those of the effects that are on a creature.

pub mod doing;
pub mod running;
pub mod usable;
pub mod using;
pub mod wording;

use super::own::{self, state};
use crate::campaign::fight::Spent;
use crate::rules::kit::*;
use doing::Cause;

pub static RULE: Rule = Rule {
    id: "own",
    name: "Your own rules",
    binds_monsters: true,
    effects: |world, it| [state::effects(world, it), statuses::effects(world, it)].concat(),
    react,
    after_roll: offer_spare_die,
    implies: |world, it| {
        let lingers = it.hp == 0
            && !it.dead
            && it.monster.is_some()
            && world.source_of(it, ModifierKind::Lingers).is_some();
        Vec::from_iter(lingers.then_some(Condition::Unconscious))
    },
    timers: &[MIDNIGHT],
    tallies: state::tallies,
    validate: own::validate,
    ..Rule::BASE
};

static MIDNIGHT: TimerKind = TimerKind {
    key: "midnight",
    label: |world, creature, _| counts_days(world, creature).then(|| "a new day begins".into()),
    fire: |play, timer| {
        await_midnight(play, timer.who);
        state::reset(play, timer.who, &[Reset::Day])?;
        fire_all(play, timer.who, &|trigger| trigger.when == When::Day)
    },
};

fn counts_days(world: &World, creature: &Character) -> bool {
    let is_daily = |rule: &&OwnRule| {
        rule.triggers.iter().any(|it| it.when == When::Day)
            || rule.trackers.iter().any(|it| it.reset == Reset::Day)
    };
    own::binding(world, creature).iter().any(is_daily)
}

fn await_midnight(play: &mut Play, who: Id) {
    let now = play.world.now;
    play.restart(&MIDNIGHT, who, Time::at(now.day() + 1, 0, 0).since(now));
}

fn offer_spare_die(play: &mut Play, pending: &mut PendingRoll) -> Step {
    let (who, world) = (pending.who, &play.world);
    let mut dice = world.modifiers(play.character(who)?, ModifierKind::SpareDie);
    dice.retain(|(_, it)| it.rolls.is_none() || pending.roll.is_save);
    let Some((lasting, modifier)) = dice.first() else { return Ok(()) };
    let cause = Cause::of(world, who, lasting);
    let die = play.dice(who, &cause.figures, &modifier.amount, &cause.name)?;
    let question = format!("{}. Add {die} from {}?", pending.standing(), cause.name);
    if pending.could_gain_from(die.range().1 as i32)
        && play.choose(&question, &["Keep it", "Add it"])? == 1
    {
        let rolled = play.roll_dice(play.roller(who), &cause.name, &die)?;
        pending.add(play, rolled)?;
        cause.status.into_iter().try_for_each(|id| statuses::end(play, who, id))?;
    }
    Ok(())
}

/// Ends the grapples that they can no longer keep up or be kept in.
fn let_go(play: &mut Play, who: Id, event: Event) -> Step {
    if event != Event::LeftFight && conditions::can_act(&play.world, play.character(who)?) {
        return Ok(());
    }
    let is_grapple = |it: &Status| matches!(&it.kind, StatusKind::Written(it) if it.conditions.contains(&Condition::Grappled));
    let held = statuses::all_where(&play.world, &|it| it.source == Some(who) && is_grapple(it));
    held.into_iter().try_for_each(|(bearer, id)| statuses::end(play, bearer, id))
}

/// Gives back what lasts a turn or a round, and sets off the auras of everyone else.
fn cross_edge(play: &mut Play, who: Id, starts: bool) -> Step {
    let is_over = |&(spender, spent): &(Id, Spent)| match spent {
        Spent::Reaction => starts && spender == who,
        Spent::Attack | Spent::Once(_) => true,
        Spent::LastAct => false,
    };
    if play.world.fight.as_ref().is_some_and(|fight| fight.spent.iter().any(is_over)) {
        play.fight()?.spent.retain(|it| !is_over(it));
    }
    let cue = if starts { When::OtherTurnStarts } else { When::OtherTurnEnds };
    let others = play.world.fight.as_ref().map(Fight::members).unwrap_or_default();
    for other in others.into_iter().filter(|&other| other != who) {
        if !play.character(who)?.dead {
            fire(play, other, cue, who, &Figures::new())?;
        }
    }
    Ok(())
}

fn react(play: &mut Play, who: Id, event: Event) -> Step {
    let mut facts = Figures::new();
    match event {
        Event::TurnStarts | Event::TurnEnds => cross_edge(play, who, event == Event::TurnStarts)?,
        Event::Died | Event::Gained(_) | Event::LeftFight => let_go(play, who, event)?,
        Event::Hurt(hit) => {
            let kinds = DamageType::ALL.iter().filter(|it| hit.kinds[it.index()]);
            facts.extend(kinds.map(|it| (format!("damage.{}", it.key()), hit.damage.amount)));
            facts.extend([
                ("dealt".into(), hit.damage.amount),
                ("critical".into(), hit.damage.critical.into()),
            ]);
            let_go(play, who, event)?
        }
        _ => {}
    }
    let cues: &[When] = match event {
        Event::Hurt(hit) => match (hit.damage.critical, hit.dropped) {
            (true, true) => &[When::Hurt, When::Critical, When::Drops],
            (true, false) => &[When::Hurt, When::Critical],
            (false, true) => &[When::Hurt, When::Drops],
            (false, false) => &[When::Hurt],
        },
        Event::Died => &[When::Dies],
        Event::Cast => &[When::Casts],
        Event::Saved => &[When::Saves],
        Event::Attacked => &[When::Attacks],
        Event::TurnStarts => &[When::TurnStarts],
        Event::TurnEnds => &[When::TurnEnds],
        Event::LeftFight => &[When::FightEnds],
        Event::Bloodied => &[When::Bloodied],
        Event::Natural { high: false, to_hit: true } => &[When::Fumbles, When::Natural1],
        Event::Natural { high: true, to_hit: true } => &[When::Crits, When::Natural20],
        Event::Natural { high: false, .. } => &[When::Natural1],
        Event::Natural { high: true, .. } => &[When::Natural20],
        Event::Rested(RestLength::Short) => {
            state::reset(play, who, &[Reset::ShortRest]).map(|()| &[When::ShortRest])?
        }
        Event::Rested(RestLength::Long) => {
            state::reset(play, who, &[Reset::ShortRest, Reset::LongRest])
                .map(|()| &[When::LongRest])?
        }
        // The clock may have been set, or the rule switched off, since the timer was.
        Event::ClockStarts if counts_days(&play.world, play.character(who)?) => {
            await_midnight(play, who);
            return Ok(());
        }
        _ => return Ok(()),
    };
    set_off(play, who, None, &facts, &|trigger| cues.contains(&trigger.when))
}

pub fn fire_all(play: &mut Play, who: Id, is_cued: &dyn Fn(&Trigger) -> bool) -> Step {
    set_off(play, who, None, &Figures::new(), is_cued)
}

/// For a cue that has another creature in it.
pub fn fire(play: &mut Play, who: Id, cue: When, other: Id, facts: &Figures) -> Step {
    set_off(play, who, Some(other), facts, &|trigger| trigger.when == cue)
}

fn set_off(
    play: &mut Play,
    who: Id,
    other: Option<Id>,
    facts: &Figures,
    is_cued: &dyn Fn(&Trigger) -> bool,
) -> Step {
    let (creature, mut cued) = (play.character(who)?, Vec::new());
    let weapon = facts.get("wielded").copied();
    for lasting in
        play.world.lasting(creature).iter().filter(|it| it.weapon.is_none() || it.weapon == weapon)
    {
        let is_by_user = other.is_some() && lasting.status.and_then(|it| it.source) == other;
        for trigger in
            lasting.ongoing.triggers.iter().filter(|it| it.when != When::Button && is_cued(it))
        {
            cued.push((
                Cause::of(&play.world, who, lasting).with("by-user", is_by_user.into()),
                trigger.clone(),
            ));
        }
    }
    for rule in own::binding(&play.world, creature) {
        let triggers = rule.triggers.iter().filter(|it| is_cued(it));
        cued.extend(triggers.map(|trigger| (Cause::new(&rule.name, who), trigger.clone())));
    }
    cued.into_iter().try_for_each(|(mut cause, trigger)| {
        let creature = play.character(who)?;
        let has_ended = cause.status.is_some_and(|id| find(&creature.statuses, id).is_none());
        if has_ended || (creature.dead && !matches!(trigger.when, When::Dies | When::IsHit)) {
            return Ok(());
        }
        cause.figures.extend(facts.clone());
        let target = other.filter(|_| trigger.when.is_about_another()).unwrap_or(who);
        if !cause.reaches(play, &trigger, other.unwrap_or(who))? {
            return Ok(());
        }
        play.set_off(&cause.name, &|play| running::run(play, &cause, &trigger, &[target]).map(drop))
    })
}
