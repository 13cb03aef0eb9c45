//! The features that a table writes for one character, and the patterns that most of them follow.

use crate::campaign::Character;
use crate::campaign::health::Counter;
use crate::content::bestiary;
use crate::engine::{Command, Play, Step, refuse};
use crate::game::effect::BonusTarget;
use crate::game::language::{
    Action, Activity, Counted, Does, Duration, Formula, Imposed, Modifier, ModifierKind, Ongoing,
    OnlyIf, Piece, Save, Takes, Targets, Trigger, TurnEdge, When,
};
use crate::game::{Ability, Condition, CounterId, CreatureId, DamageType, Scope, find};
use crate::keyed;
use crate::rules::language::checking;
use crate::text::words::slug;
use serde::{Deserialize, Serialize};

/// Adds one, changes the one with this key, or without a feature removes that.
#[derive(Serialize, Deserialize)]
pub struct SaveFeature {
    pub who: CreatureId,
    pub key: Option<String>,
    pub feature: Option<Activity>,
}

impl Command for SaveFeature {
    fn run(&self, play: &mut Play) -> Step<String> {
        let flaw =
            self.feature.as_ref().and_then(|it| checking::flaw(&play.world, Piece::Activity(it)));
        flaw.map_or(Ok(()), refuse)?;
        let character = play.character_mut(self.who)?;
        let own = &character.profile.activities;
        let index = self
            .key
            .as_ref()
            .map_or(Some(own.len()), |key| own.iter().position(|it| it.key == *key));
        let Some(index) = index else { return refuse("That feature is no longer there.") };
        let title = match (&self.feature, own.get(index)) {
            (Some(new), _) => format!("{} has {}", character.name(), new.name),
            (None, Some(old)) => format!("{} no longer has {}", character.name(), old.name),
            (None, None) => return refuse("There is no feature to save."),
        };
        let feature = self.feature.clone().map(|it| Activity { imported: false, ..it });
        let counters = character.counters.clone();
        bestiary::replace_activity(character, index, feature);
        if let Some(saved) =
            character.profile.activities.get(index).filter(|_| self.feature.is_some())
        {
            resize_pool(character, &saved.clone(), &counters);
        }
        Ok(title)
    }
}

/// The size that was saved last holds for all the features that share a pool.
fn resize_pool(character: &mut Character, saved: &Activity, before: &[Counter]) {
    let Activity { uses: uses @ 1.., short_rest, ref spends, .. } = *saved else { return };
    for sharer in character.profile.activities.iter_mut().filter(|it| it.spends == *spends) {
        let sharer = std::rc::Rc::make_mut(sharer);
        (sharer.uses, sharer.short_rest) = (uses, short_rest);
    }
    for pool in character.counters.iter_mut().filter(|it| it.id == CounterId::of(spends)) {
        let used = find(before, pool.id).map_or(0, |it| it.used);
        (pool.most, pool.used, pool.short_rest) = (uses, used.min(uses), short_rest);
    }
}

keyed! {
    pub enum Pattern {
        Pool = "pool" "Dice from a pool, added to a hit",
        Trade = "trade" "To-hit traded for damage",
        Mark = "mark" "A mark that adds damage",
        Healing = "healing" "A bonus to healing spells",
        Limited = "limited" "A limited use with a roll",
    }

    /// What the roll of a limited use is for.
    pub enum Purpose {
        Damage = "damage" "Damage",
        Healing = "healing" "Healing",
        TemporaryHp = "temporary-hp" "Temporary HP",
        Rescue = "rescue" "A bonus to a failed roll of theirs",
    }
}

/// All that any pattern asks for. Each reads only its own.
#[derive(Clone, Default)]
pub struct Blanks {
    pub name: String,
    pub amount: Formula,
    pub kind: DamageType,
    /// What a trade takes off the roll to hit.
    pub penalty: i32,
    /// The name of a counter that several features may share.
    pub pool: String,
    pub uses: i32,
    /// How long a mark lasts.
    pub minutes: i32,
    pub short_rest: bool,
    pub save: Option<(Ability, Formula)>,
    /// What a failed save brings.
    pub condition: Option<Condition>,
    pub takes: Takes,
    pub purpose: Purpose,
}

impl Blanks {
    fn damage(&self) -> Action {
        Does::Damage { amount: self.amount.clone(), kind: self.kind }.into()
    }

    fn modifier(&self, kind: ModifierKind, only_if: &str) -> Modifier {
        let subject = crate::game::language::Harm::Damage(self.kind);
        let subject =
            Some(subject).filter(|_| self.kind != DamageType::Untyped).unwrap_or_default();
        Modifier {
            kind,
            subject,
            amount: self.amount.clone(),
            only_if: OnlyIf::read(only_if),
            ..Modifier::default()
        }
    }

    fn saving(&self, halves: bool, mut actions: Vec<Action>) -> Trigger {
        // Anyone stands up when they like, and the rest wear off as the user's next turn ends.
        let impose = |it: Condition| Does::Impose {
            what: Imposed::Condition(crate::game::language::ConditionKey::Standard(it)),
            rounds: Formula::default(),
            until: (it != Condition::Prone).then_some(TurnEdge::UserEnd),
            repeats: false,
        };
        actions.extend(self.condition.map(|it| impose(it).into()));
        if actions.is_empty() && self.save.is_some() {
            actions.push(Does::Remind { text: format!("{} takes effect", self.name) }.into());
        }
        let save =
            self.save.clone().map(|(ability, dc)| Save { ability, dc, halves, ..Save::default() });
        Trigger { save, ..Trigger::of(actions) }
    }

    fn limited(&self, feature: Activity) -> Activity {
        let amount = self.amount.clone();
        let (targets, step) = match self.purpose {
            Purpose::Damage => (Targets::Any, self.saving(true, vec![self.damage()])),
            Purpose::Healing => (Targets::Any, Trigger::of(vec![Does::Heal { amount }.into()])),
            Purpose::TemporaryHp => {
                (Targets::Any, Trigger::of(vec![Does::TemporaryHp { amount }.into()]))
            }
            Purpose::Rescue => {
                let spends = (self.uses > 0).then(|| Counted::Uses(slug(&self.name)));
                let step = Trigger::of(vec![Does::AddToRoll { amount }.into()]);
                let triggers = vec![Trigger { when: When::WouldFail, spends, ..step }];
                let passive = Some(Ongoing { triggers, ..Ongoing::default() }.into());
                return Activity { takes: Takes::Trait, passive, ..feature };
            }
        };
        Activity { takes: self.takes, targets, options: vec![step], ..feature }
    }

    pub fn feature(&self, pattern: Pattern) -> Activity {
        let Self { uses, short_rest, .. } = *self;
        let feature = Activity { name: self.name.clone(), uses, short_rest, ..Activity::default() };
        let lasting = |modifiers| Some(Ongoing { modifiers, ..Ongoing::default() }.into());
        match pattern {
            Pattern::Pool => {
                let then = Some(self.saving(false, Vec::new())).filter(|it| !it.actions.is_empty());
                let step =
                    Trigger { then: Vec::from_iter(then), ..Trigger::of(vec![self.damage()]) };
                let (only_if, spends) = (OnlyIf::read("{weapon}"), self.pool.clone());
                Activity { takes: Takes::OnHit, only_if, spends, options: vec![step], ..feature }
            }
            Pattern::Trade => {
                let gain = Modifier {
                    situation: self.name.clone(),
                    ..self.modifier(ModifierKind::Damage, "")
                };
                let loss = Modifier {
                    kind: ModifierKind::Bonus,
                    rolls: Some(BonusTarget::Rolls(Scope::Attacks)),
                    amount: (-self.penalty).into(),
                    situation: self.name.clone(),
                    ..Modifier::default()
                };
                Activity { takes: Takes::Trait, passive: lasting(vec![loss, gain]), ..feature }
            }
            Pattern::Mark => {
                // The damage is its maker's effect, so that the names in it are their numbers.
                let key = slug(&self.name);
                let passive = lasting(vec![
                    self.modifier(ModifierKind::Damage, &format!("{{target.under.{key}}}")),
                ]);
                let mark = Ongoing {
                    key,
                    name: format!("Marked by {}", self.name)
                        .chars()
                        .take(crate::game::limits::NAME_LENGTH)
                        .collect(),
                    text: "Its maker's hits do more damage.".into(),
                    ..Ongoing::default()
                };
                let mark = Does::impose(Imposed::Effect(mark.into()));
                Activity {
                    takes: self.takes,
                    targets: Targets::AtMost(1.into()),
                    lasts: vec![Duration {
                        minutes: Some(self.minutes.max(1)),
                        ..Duration::default()
                    }],
                    options: vec![Trigger::of(vec![mark.into()])],
                    passive,
                    ..feature
                }
            }
            Pattern::Healing => {
                let passive = lasting(vec![self.modifier(ModifierKind::SpellHealing, "")]);
                Activity { takes: Takes::Trait, passive, ..feature }
            }
            Pattern::Limited => self.limited(feature),
        }
    }
}
