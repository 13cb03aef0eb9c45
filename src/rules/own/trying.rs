//! A trial of one trigger, for a copy of the campaign: its cue is taken to have come.

use super::editing::SaveOwnRule;
use super::state::{Mark, Track, Tracked};
use crate::engine::ITEM;
use crate::game::language::Holder;
use crate::rules::combat::monsters;
use crate::rules::kit::*;
use crate::rules::language::firing::Firing;
use crate::rules::party::sample::AddSampleParty;

/// What a trial supposes of the blow, the spell or the fall.
const SUPPOSED: [(&str, i32, &str); 3] = [
    ("dealt", 10, "10 damage"),
    ("spell-level", 2, "a level 2 spell"),
    ("feet", 30, "a fall of 30 feet"),
];

pub struct Try {
    pub rule: OwnRule,
    pub trigger: Trigger,
    /// Otherwise the first of the party, or for a rule of monsters a stand-in.
    pub who: Option<Id>,
}

fn stand_in(play: &mut Play) -> Step<Id> {
    let mut monster =
        Character::new(Id::NONE, Profile { max_hp: 20, ..Profile::named("Stand-in") });
    monster.monster =
        Some(Monster { kind: monster.name().into(), ..Monster::default() }.identified().into());
    play.in_silence(&|play| monsters::add(play, &Foes::new(monster.clone(), 1, false), false))?;
    Ok(play.fight()?.monsters.last().map_or(Id::NONE, |it| it.id))
}

impl Try {
    /// Sets the scene, and returns the trigger as it would be cued.
    fn cue(&self, play: &mut Play) -> Step<Firing> {
        SaveOwnRule(OwnRule { off: false, ..self.rule.clone() }).run(play)?;
        if play.world.party().next().is_none() {
            AddSampleParty.run(play)?;
            play.settle()?;
        }
        let character = self.who.unwrap_or(play.world.party_ids()[0]);
        let needs_two = self.trigger.when.is_about_another() || !self.rule.binds.reaches(false);
        let monster = if needs_two { stand_in(play)? } else { character };
        let (who, other) = if self.rule.binds.reaches(false) {
            (character, monster)
        } else {
            (monster, character)
        };
        if self.rule.binds.needs_choosing() {
            Mark(vec![who], self.rule.key.clone(), true).run(play)?;
        }
        let mut firing = Firing::new(&self.rule.name, who, other, self.trigger.clone());
        if self.trigger.when == When::UsesItem
            || self.rule.trackers.iter().any(|it| it.on == Holder::Item)
        {
            let item = play.character_mut(who)?.inventory_mut().add(Item::new(
                "Supplies",
                1,
                Weight::ZERO,
            ));
            firing.cause.figures.insert(ITEM.into(), item);
            for tracker in self.rule.trackers.iter().filter(|it| it.on == Holder::Item) {
                Track(Tracked { who, key: tracker.key.clone(), item: Some(item) }, true)
                    .run(play)?;
            }
        }
        Ok(firing)
    }
}

impl Command for Try {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_a_record = true;
        let mut firing = self.cue(play)?;
        let mut title = format!("Tried on {}", play.name(firing.cause.source));
        for (key, value, words) in SUPPOSED {
            firing.cause.figures.insert(key.into(), value);
            title.extend(
                self.trigger
                    .formulas()
                    .iter()
                    .any(|it| it.contains(key))
                    .then(|| format!(", with {words}")),
            );
        }
        if let Some(obstacle) = firing.obstacle(play)? {
            play.say(format!("{obstacle} Supposing that it went off:"));
        }
        let adjustment = firing.carry_out(play)?;
        match self.trigger.when {
            When::BeforeDamage => play.say(format!("The damage is {} less.", adjustment.amount)),
            _ if adjustment.amount != 0 => {
                play.say(format!("The roll gets {}.", signed(adjustment.amount)))
            }
            _ if adjustment.rerolls => play.say("The d20 is rolled again."),
            _ => {}
        }
        Ok(title)
    }
}
