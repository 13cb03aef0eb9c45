//! A d20 test with every modifier and its source. The roll and its odds both come from this.

use crate::campaign::{Character, Profile};
use crate::dice::Dice;
use crate::engine::{World, stats};
use crate::game::language::{Modifier, ModifierKind};
use crate::game::{Ability, Change, Effect, Scope, Skill, Test};
use crate::keyed;
use crate::text::keyed::{Keyed, same_word};
use crate::text::words::signed;
use serde::{Deserialize, Serialize};

keyed! {
    pub enum Edge {
        Straight = "straight" "Neither",
        Advantage = "advantage" "Advantage",
        Disadvantage = "disadvantage" "Disadvantage",
    }
}

impl Edge {
    pub fn effect(self, source: &str) -> Option<Effect> {
        match self {
            Self::Straight => None,
            Self::Advantage => Some(Effect::new(source, Change::Advantage(Scope::Everything))),
            Self::Disadvantage => {
                Some(Effect::new(source, Change::Disadvantage(Scope::Everything)))
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct D20 {
    pub terms: Vec<Effect>,
    /// A natural 20 passes and a natural 1 fails, whatever the total.
    pub naturals_decide: bool,
    /// It is rolled against an AC, and not a DC.
    pub to_hit: bool,
    pub is_save: bool,
    pub is_initiative: bool,
    /// Unless it is a bare roll.
    pub test: Option<Test>,
    /// What a save is against, where that is known.
    pub causes: Vec<Scope>,
    /// A player who keeps their own sheet rolls it. Its terms leave out whatever is on that sheet.
    pub is_called: bool,
}

const PROFICIENCY: &str = "proficiency";
const EXPERTISE: &str = "expertise";
pub const HALF_PROFICIENCY: &str = "half proficiency";

pub fn bonus(source: &str, amount: i32) -> Effect {
    Effect::new(source, Change::Bonus(Scope::Everything, amount))
}

impl D20 {
    pub fn flat(amount: i32) -> Self {
        Self {
            terms: vec![bonus("bonus", amount)],
            naturals_decide: false,
            to_hit: false,
            is_save: false,
            is_initiative: false,
            test: None,
            causes: Vec::new(),
            is_called: false,
        }
    }

    pub fn of(world: &World, character: &Character, test: &Test) -> Self {
        Self::by(&stats::effects(world, character), character, test)
    }

    fn by(effects: &[Effect], creature: &Character, test: &Test) -> Self {
        match creature.is_tracked() {
            true => Self::under(effects, creature.mind(), test),
            false => Self { is_called: true, ..Self::gather(Vec::new(), effects, test) },
        }
    }

    /// Whether only its player knows what is added to it, so that the app can give no odds.
    pub fn lacks_its_bonus(&self) -> bool {
        self.is_called && self.test != Some(Test::DeathSave)
    }

    /// A save against something that would give these conditions, or deal these types of damage.
    pub fn save(
        world: &World,
        creature: &Character,
        ability: Ability,
        causes: &[Scope],
        is_magical: bool,
    ) -> Self {
        let effects = stats::effects(world, creature);
        let mut roll = Self::by(&effects, creature, &Test::Save(ability));
        roll.causes = causes.into();
        let is_a_ward = |it: &Effect| it.change.scope().is_some_and(|it| causes.contains(&it));
        roll.terms.extend(effects.into_iter().filter(is_a_ward));
        let resists = |it: &Modifier| {
            it.kind == ModifierKind::MagicResistance && it.scope().covers(&Test::Save(ability))
        };
        let all = if is_magical { world.active_effects(creature) } else { Vec::new() };
        let resistance = all.iter().find(|it| it.ongoing.modifiers.iter().any(resists));
        roll.terms.extend(resistance.and_then(|it| Edge::Advantage.effect(&it.ongoing.name)));
        roll
    }

    /// For many tests of one character, whose effects need gathering only once.
    pub fn under(effects: &[Effect], profile: &Profile, test: &Test) -> Self {
        let mut roll = Self::gather(sheet_terms(profile, test), effects, test);
        let untrained = |it: &Effect| match it.change {
            Change::Untrained(scope, amount) if scope.covers(test) => {
                Some((amount, it.source.clone()))
            }
            _ => None,
        };
        // An imported sheet has this among its bonuses, and a passive Perception that was called has it in it.
        let is_counted = |it: &Effect| it.source == HALF_PROFICIENCY || it.source == "Perception";
        if let Some((amount, source)) = effects.iter().filter_map(untrained).max()
            && !roll.is_proficient()
            && !roll.terms.iter().any(is_counted)
        {
            roll.terms.push(bonus(&source, amount));
        }
        roll
    }

    /// With a bonus that is given whole, as an attack's is.
    pub fn stated(effects: &[Effect], test: &Test, source: &str, amount: i32) -> Self {
        Self::gather(vec![bonus(source, amount)], effects, test)
    }

    fn gather(mut terms: Vec<Effect>, effects: &[Effect], test: &Test) -> Self {
        let reaches =
            |effect: &&Effect| effect.change.scope().is_some_and(|scope| scope.covers(test));
        terms.extend(effects.iter().filter(reaches).cloned());
        let is_attack = Scope::Attacks.covers(test);
        Self {
            terms,
            naturals_decide: is_attack,
            to_hit: is_attack,
            is_save: Scope::Saves.covers(test),
            is_initiative: *test == Test::Initiative,
            test: Some(test.clone()),
            causes: Vec::new(),
            is_called: false,
        }
    }

    pub fn is_proficient(&self) -> bool {
        self.terms.iter().any(|it| it.source == PROFICIENCY || it.source == EXPERTISE)
    }

    pub fn against(&self) -> &'static str {
        if self.to_hit { "AC" } else { "DC" }
    }

    pub fn bonus(&self) -> i32 {
        let amount =
            |term: &Effect| if let Change::Bonus(_, amount) = term.change { amount } else { 0 };
        self.terms.iter().map(amount).sum()
    }

    /// The dice that are added to it, such as "+1d4 −1d6".
    fn added(&self) -> String {
        let written = |term: &Effect| match term.change {
            Change::Dice(_, count, sides) => format!(" {}d{sides}", signed(count)),
            _ => String::new(),
        };
        self.terms.iter().map(written).collect()
    }

    pub fn edge(&self) -> Edge {
        let advantage = self.terms.iter().any(|term| matches!(term.change, Change::Advantage(_)));
        let disadvantage =
            self.terms.iter().any(|term| matches!(term.change, Change::Disadvantage(_)));
        match (advantage, disadvantage) {
            (true, false) => Edge::Advantage,
            (false, true) => Edge::Disadvantage,
            _ => Edge::Straight,
        }
    }

    pub fn fails_because(&self) -> Option<&str> {
        let failure = self.terms.iter().find(|term| matches!(term.change, Change::Fails(_)));
        failure.map(|term| term.source.as_str())
    }

    /// The dice alone, without the bonus.
    pub fn dice(&self) -> Dice {
        match self.edge() {
            Edge::Straight => Dice::pool(1, 20),
            edge => Dice::d20_twice(edge == Edge::Advantage),
        }
    }

    /// Whether this face settles the test, whatever the total.
    pub fn is_decided_by(&self, natural: i32) -> bool {
        self.naturals_decide && matches!(natural, 1 | 20)
    }

    pub fn passes(&self, natural: i32, dc: i32) -> bool {
        match natural {
            _ if self.fails_because().is_some() => false,
            _ if self.is_decided_by(natural) => natural == 20,
            _ => natural + self.bonus() >= dc,
        }
    }

    pub fn chance(&self, dc: i32) -> f64 {
        let (Some(d20), added) = (self.dice().odds(), Dice::read(&self.added()).ok()) else {
            return 0.0;
        };
        let plain =
            |dc| d20.at_least((1..=20).find(|&face| self.passes(face, dc)).unwrap_or(21).into());
        match added.and_then(|dice| dice.odds()) {
            Some(odds) => {
                odds.outcomes().map(|(sum, it)| it * plain(dc.saturating_sub(sum as i32))).sum()
            }
            None => plain(dc),
        }
    }

    pub fn known_chance(&self, dc: i32) -> Option<f64> {
        (!self.lacks_its_bonus()).then(|| self.chance(dc))
    }

    /// "d20 +5, disadvantage", or "their own roll −1".
    pub fn summary(&self) -> String {
        let edge = match self.edge() {
            Edge::Straight => String::new(),
            edge => format!(", {}", edge.key()),
        };
        let lead = match (self.lacks_its_bonus(), self.bonus()) {
            (true, 0) => "their own roll".into(),
            (true, bonus) => format!("their own roll {}", signed(bonus)),
            (false, bonus) => format!("d20 {}", signed(bonus)),
        };
        format!("{lead}{}{edge}", self.added())
    }

    pub fn public_terms(&self) -> Vec<String> {
        stats::public(&self.terms).map(term).collect()
    }
}

/// "+3 Strength", "disadvantage: Heavily encumbered".
pub fn term(effect: &Effect) -> String {
    let source = &effect.source;
    match effect.change {
        Change::Bonus(_, amount) | Change::PassivePerception(amount) => {
            format!("{} {source}", signed(amount))
        }
        Change::Dice(_, count, sides) => format!("{}d{sides} {source}", signed(count)),
        Change::Advantage(_) => format!("advantage: {source}"),
        Change::Disadvantage(_) => format!("disadvantage: {source}"),
        _ => format!("fails: {source}"),
    }
}

fn sheet_terms(profile: &Profile, test: &Test) -> Vec<Effect> {
    if let (Test::Skill(Skill::Perception), Some(passive)) = (test, profile.passive_perception) {
        return vec![bonus("Perception", passive - 10)];
    }
    let (proficient, expert) = match test {
        Test::Check(_) | Test::Initiative | Test::DeathSave => (false, false),
        Test::Skill(skill) => (profile.skills.contains(skill), profile.expertise.contains(skill)),
        Test::Tool(_, tool) => {
            let is_among = |tools: &[String]| tools.iter().any(|known| same_word(known, tool));
            (is_among(&profile.tools), is_among(&profile.tool_expertise))
        }
        Test::Save(ability) => (profile.saves.contains(ability), false),
        Test::Attack { proficient, .. } => (*proficient, false),
    };
    let mut terms = Vec::from_iter(
        test.ability().map(|ability| bonus(ability.label(), profile.modifier(ability))),
    );
    if expert {
        terms.push(bonus(EXPERTISE, 2 * profile.proficiency()));
    } else if proficient {
        terms.push(bonus(PROFICIENCY, profile.proficiency()));
    }
    terms
}

/// Passive Perception as the sheet has it, before any effect.
pub fn sheet_passive_perception(profile: &Profile) -> i32 {
    10 + D20::under(&[], profile, &Test::Skill(Skill::Perception)).bonus()
}
