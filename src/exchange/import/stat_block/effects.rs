//! The one reader of what an attack, an action or a spell does, sentence by sentence.
//!
//! It runs only what it has understood. A clause that hangs on something else is left to the DM,
//! and so is whatever follows that, since it may hang on the same.

use super::outcomes::{self, at, effect_of, ending};
use super::sentence::Sentence;
use crate::game::effect::BonusTarget;
use crate::game::language::{
    Action, Does, Formula, Imposed, Ongoing, Outcome, Save, Trigger, When,
};
use crate::game::{Ability, Condition, Scope, Size};
use crate::text::keyed::Keyed;
use crate::text::words::slug;

const SAVES: [&str; 2] = ["%ability save : dc #", "dc # %ability save"];
const HALVES: [&str; 4] = [
    "half as much ?damage",
    "half ?of ?the|that|this ?initial damage ?only",
    "halves the damage",
    "half ?that on a success|successful ?one|save",
];
/// What the table keeps to by itself, with no number for the app to change.
const NO_NUMBERS: [&str; 15] = [
    "self can't * another target|creature",
    "self can't * against other targets",
    "self has * each of which can grapple ?only one target",
    "if self isn't already grappling|constricting a creature",
    "and self doesn't have two other creatures grappled",
    "from one of * tentacles|claws|pincers|arms",
    "if the target is a creature ,",
    "if it is a creature",
    "in addition",
    "on a failed save|one",
    "on a successful save|one",
    "on a failure|success",
    "if they pass",
    "begins to turn to stone",
    "against being ?magically petrified",
];
/// Each makes what follows hang on something.
const GATES: &str = "if|when|whenever|unless|instead|while|otherwise|each|every|after|once|may|can|no|not|isn't|doesn't|immune";

#[derive(Clone, Copy, Default, PartialEq)]
enum Branch {
    #[default]
    Failure,
    Success,
    Either,
    /// Of the save that is made again, as their next turn ends.
    SecondFailure,
}

const LABELS: [(&str, Branch); 9] = [
    ("^failure or success :", Branch::Either),
    ("^second failure :", Branch::SecondFailure),
    ("^?first failure :", Branch::Failure),
    ("^on a failure|hit ,", Branch::Failure),
    ("^on a failed save|one ,", Branch::Failure),
    ("^if the save fails ,", Branch::Failure),
    ("^success :", Branch::Success),
    ("^on a success ,", Branch::Success),
    ("^on a successful save|one ,", Branch::Success),
];

#[derive(Default)]
pub struct Effects {
    /// The first is what needs no save and no question.
    steps: Vec<Trigger>,
    /// Some of its text is left to the DM.
    pub partly: bool,
    /// The DC of a save that is printed without one.
    usual_dc: Option<Formula>,
    follows_a_hit: bool,
    names_a_long_rest: bool,
    branch: Branch,
    /// The last sentence was not understood.
    is_lost: bool,
    repeats: bool,
    /// What a second failed save does, once it is known that there is one.
    second_stage: Option<Vec<Action>>,
}

/// The clause as a formula, if all of it is one.
fn formula(clause: &Sentence) -> Option<String> {
    let (mut words, mut parts) = (clause.clone(), Vec::new());
    if let Some(by) = words.take_any(&[
        "save fails by # or more",
        "fails ?the ?save by # or more",
        "failure by # or more",
    ]) {
        parts.push(format!("{{failed-by}} >= {}", by[0]));
    }
    if let Some(size) = words.take("%size or smaller").and_then(|it| Size::read(&it[0])) {
        parts.push(format!("{{target.size}} < {}", size.index() + 1));
    }
    if let Some(most) = words.take("has # hp or fewer") {
        parts.push(format!("{{target.hp}} <= {}", most[0]));
    }
    let not = if words.take_any(&["other than", "isn't"]).is_some() { "not " } else { "" };
    while let Some(kind) =
        words.take("?an %type").filter(|_| !not.is_empty() || !clause.has("or ?a|an %type"))
    {
        parts.push(format!("{not}{{target.type.{}}}", kind[0]));
    }
    // Some books have their own word for the target.
    if !parts.is_empty() && !words.has("self") {
        words.take("^if the * is");
    }
    words.take("^if");
    (words.is_spent() && !(not.is_empty() && clause.has("or ?a|an %type")))
        .then(|| parts.join(" and "))
}

impl Effects {
    pub fn after_a_hit(sentences: Vec<Sentence>, usual_dc: Option<Formula>) -> Self {
        Self { follows_a_hit: true, usual_dc, ..Self::default() }.reading(sentences)
    }

    /// What comes before its save only describes it.
    pub fn of_an_action(sentences: Vec<Sentence>, usual_dc: Option<Formula>) -> Self {
        Self { usual_dc, ..Self::default() }.reading(sentences)
    }

    fn reading(mut self, sentences: Vec<Sentence>) -> Self {
        self.steps.push(Trigger::default());
        self.names_a_long_rest = sentences.iter().any(|it| it.has("finishes a long rest"));
        sentences.into_iter().for_each(|it| self.read(it));
        self.finish();
        self
    }

    fn saving(&mut self) -> Option<&mut Trigger> {
        self.steps.iter_mut().find(|it| it.save.is_some())
    }

    fn take_save(&self, words: &mut Sentence) -> Option<(Save, Sentence)> {
        let bare = self.usual_dc.as_ref().map(|_| "a|an ?successful %ability save");
        let phrase = SAVES.into_iter().chain(bare).find(|it| words.has(it))?;
        let mut rest = words.split_at(phrase)?;
        let given = rest.take(phrase)?;
        let ability = given.iter().find_map(|it| Ability::read(it))?;
        let dc = given.iter().find(|it| it.parse::<u32>().is_ok()).map(|it| it.as_str().into());
        // In the 2024 layout, the rest of this sentence names the targets.
        if phrase == SAVES[0] {
            rest = rest.split_at("?first failure :").unwrap_or_default();
            rest.take("^?first failure :");
        }
        Some((Save { ability, dc: dc.or(self.usual_dc.clone())?, ..Save::default() }, rest))
    }

    fn read(&mut self, mut words: Sentence) {
        if let Some(&(_, branch)) = LABELS.iter().find(|it| words.take(it.0).is_some()) {
            let is_second = branch == Branch::Failure && self.second_stage.is_some();
            (self.branch, self.is_lost) =
                (if is_second { Branch::SecondFailure } else { branch }, false);
        }
        if self.saving().is_none()
            && !self.is_lost
            && let Some((save, rest)) = self.take_save(&mut words)
        {
            return self.begin_a_save(words, save, rest);
        }
        if !self.follows_a_hit && self.saving().is_none() {
            self.partly |= words.has_dice() || words.has("%condition");
            return;
        }
        self.read_outcome(words, false);
    }

    /// Takes off a leading "if": as a formula, or else as a question about how things now stand.
    fn take_proviso(words: &mut Sentence) -> Option<Trigger> {
        let mut rest = words.clone();
        let clause = match rest.has_any(&["^if", "^failure by"]) {
            true => {
                rest.words.iter_mut().filter(|it| *it == ":").for_each(|it| *it = ",".into());
                rest.clause()
            }
            false => rest.split_at("if it|the ?target is|has").unwrap_or_default(),
        };
        let is_of_now = clause.has_any(&["^if the|it|a * is|has|isn't", "moved"])
            && !clause
                .has_any(&["killed|slain|reduced|destroyed|cured|successful|attached", "^if self"]);
        let step = match formula(&clause) {
            Some(formula) => Trigger { only_if: formula.as_str().into(), ..Trigger::default() },
            None => Trigger { asks: is_of_now.then(|| clause.question())?, ..Trigger::default() },
        };
        *words = rest;
        Some(step)
    }

    fn begin_a_save(&mut self, mut lead: Sentence, save: Save, rest: Sentence) {
        if self.follows_a_hit
            && !lead.has("^if")
            && let Some(subject) = lead.split_at("and * must")
        {
            self.read_outcome(std::mem::replace(&mut lead, subject), true);
            self.is_lost = false;
        }
        let step = Self::take_proviso(&mut lead);
        let is_anothers = lead.has("^self must")
            || self.follows_a_hit && lead.has("when|whenever|every|start|end");
        let Some(step) = step.filter(|_| !is_anothers) else {
            (self.partly, self.is_lost) = (true, true);
            return;
        };
        self.partly |=
            lead.has_dice() || lead.has("%condition") || lead.has("when|whenever|if|starts|ends");
        self.steps.push(Trigger { save: Some(save), ..step });
        self.branch = Branch::Failure;
        self.read_outcome(rest, true);
        self.is_lost = false;
    }

    /// The phrases that say more of the save, or of what it has brought. Says whether there was one.
    fn take_about_the_save(&mut self, words: &mut Sentence) -> bool {
        let mut is_known = false;
        if self.saving().is_some()
            && words.has("repeat|repeats|make|makes the|that|this|another ?%ability save|roll")
        {
            let is_once = words.has_any(&["end of its next turn", "at which point"]);
            let is_each = words.has("at the end of each ?of ?its|their|the ?target's turn|turns")
                && !words.has("^if|whenever|when");
            if is_once || is_each {
                (self.repeats, is_known) = (!is_once, true);
                self.second_stage = is_once.then(Vec::new);
                words.take("repeat|repeats|make|makes the|that|this|another ?%ability save|roll");
                words.drop_all(&[
                    "at the end of each ?of ?its|their|the ?target's turn|turns",
                    "at the end of its next turn",
                    "ending the * on a success",
                    "?also can|may",
                    "if it is still %condition",
                    "^the|a|an %condition target|creature",
                ]);
            }
        }
        let Some(step) = self.saving() else { return is_known };
        if words.has("immune to * for ?the ?next 24 hours") {
            let outcome = if words.has("effect ends") { Outcome::Always } else { Outcome::Success };
            (step.immunity, is_known) = (Some(outcome), true);
            words.words.clear();
        }
        if words.take_any(&HALVES).is_some() {
            step.save.iter_mut().for_each(|it| it.halves = true);
            words.take_any(&["and isn't|aren't|not ?knocked %condition", "but isn't %condition"]);
            is_known = true;
        }
        is_known || self.branch == Branch::Success && words.take("effect|spell ends").is_some()
    }

    /// The last thing that it has imposed, other than being prone.
    fn lasting(&mut self) -> Option<&mut Action> {
        let all = self.steps.iter_mut().flat_map(|it| &mut it.actions);
        all.filter(|it| it.imposes().is_some() && it.conditions() != [Condition::Prone]).last()
    }

    /// The sentences that say more of what has been imposed. Says whether it was one.
    fn take_about_the_effect(&mut self, words: &mut Sentence) -> Option<()> {
        let is_drained = self.lasting()?.effect().is_some_and(|it| it.stacks);
        if is_drained && words.take("dies if * hp maximum to 0").is_some() {
            let dies = Action { only_if: "{target.max-hp} < 1".into(), ..Does::Die.into() };
            self.steps.last_mut()?.actions.push(dies);
            return Some(());
        } else if is_drained {
            return words.take("reduction lasts until * finishes a long rest").map(drop);
        }
        let action = self.lasting()?;
        let first = action.conditions().first()?.key();
        if words.has("action")
            && let Some(check) = words.take("dc # %ability check")
        {
            let effect = effect_of(action)?;
            effect.escape = check[0].as_str().into();
            effect.escape_with = vec![BonusTarget::Rolls(Scope::Check(Ability::read(&check[1])?))];
            words.words.clear();
            return Some(());
        }
        if words.has("wakes|ends|awakens * if|when * takes ?any damage") {
            effect_of(action)?.triggers.push(at(When::Hurt, vec![ending()]));
            words.words.clear();
            return Some(());
        }
        let mut rest = words.clone();
        let noun = if first == "grappled" { "grapple" } else { "poison|effect" };
        let ties = [
            format!("until the|this {noun} ends"),
            format!("while ?it ?is {first} ?in ?this ?way"),
            format!("^the|a {first} target|creature"),
            "while that lasts".into(),
        ];
        ties.iter().find_map(|it| rest.take(it))?;
        rest.drop_all(&NO_NUMBERS);
        let mut tied = action.clone();
        if rest.has("if|when|whenever|unless|instead")
            || !rest.has("^?the|it ?target|creature is|has|can't|takes|also") && !rest.is_spent()
        {
            return None;
        } else if outcomes::tie(&mut rest, effect_of(&mut tied)?) {
            *action = tied;
        }
        *words = rest;
        Some(())
    }

    /// Venom that does not kill.
    fn take_sparing(&mut self, words: &mut Sentence) -> Option<()> {
        words.take("^if the ?poison damage reduces the target to 0 hp , the target is stable")?;
        words.drop_all(&["even after regaining hp", "while poisoned in this way"]);
        let mut actions = outcomes::take(words, false);
        actions
            .iter_mut()
            .filter_map(effect_of)
            .for_each(|it| it.lasts_while = Some(Condition::Poisoned));
        let spared = [Does::Stabilize.into()].into_iter().chain(actions);
        let spared =
            spared.map(|it| Action { only_if: "{dropped}".into(), on: Outcome::Always, ..it });
        self.steps.last_mut()?.actions.extend(spared);
        Some(())
    }

    /// `is_a_tail` if it goes on from a hit or a save in the same sentence.
    fn read_outcome(&mut self, mut words: Sentence, is_a_tail: bool) {
        let mut is_known = self.take_about_the_save(&mut words);
        let is_about_the_effect =
            self.take_sparing(&mut words).or_else(|| self.take_about_the_effect(&mut words));
        if is_about_the_effect.is_some() {
            self.partly |= words.has_a_rule();
            return;
        }
        is_known |= words.drop_all(&NO_NUMBERS);
        let mut tail = words
            .split_at("until the|this grapple ends")
            .or_else(|| words.split_at("while ?it ?is %condition in this way"));
        let proviso = Self::take_proviso(&mut words).filter(|_| !self.is_lost);
        let is_anothers = words.has_any(&[
            "^self|you is|are|takes|take|has",
            "^until",
            "at the start|end of",
            "dc # %ability save",
            "%ability save : dc",
        ]);
        let unread = words.split_at(GATES).unwrap_or_default();
        // What comes before an "unless" still mostly holds, but not what comes before an "instead".
        let is_safe = !is_anothers
            && self.branch != Branch::Success
            && (is_a_tail || unread.words.is_empty());
        let actions = match proviso.is_some() && is_safe {
            true => outcomes::take(&mut words, self.names_a_long_rest),
            false => Vec::new(),
        };
        is_known |= !actions.is_empty();
        proviso
            .into_iter()
            .zip([actions])
            .for_each(|(proviso, actions)| self.add(proviso, actions));
        tail.take_if(|_| is_known && self.lasting().is_some());
        words
            .words
            .extend(unread.words.into_iter().chain(tail.into_iter().flat_map(|it| it.words)));
        let is_flavor = is_a_tail && self.saving().is_some() || self.branch == Branch::Success;
        let is_strange = !is_known && !is_flavor && !words.is_spent();
        self.partly |= words.has_a_rule() || is_strange;
        self.is_lost |= is_strange;
    }

    fn add(&mut self, proviso: Trigger, mut actions: Vec<Action>) {
        if self.branch == Branch::SecondFailure {
            return self.second_stage.get_or_insert_default().extend(actions);
        }
        let is_asked = !proviso.asks.is_empty();
        let on = if self.branch == Branch::Either { Outcome::Always } else { Outcome::Failure };
        actions.iter_mut().for_each(|it| (it.only_if, it.on) = (proviso.only_if.clone(), on));
        match self.saving() {
            _ if actions.is_empty() => {}
            Some(step) if is_asked => step.then.push(Trigger { actions, ..proviso }),
            Some(step) => step.actions.extend(actions),
            None if is_asked => self.steps.push(Trigger { actions, ..proviso }),
            None => self.steps[0].actions.extend(actions),
        }
    }

    fn finish(&mut self) {
        let (repeats, second_stage) = (self.repeats, self.second_stage.take());
        let Some(Trigger { save, actions, .. }) = self.saving() else { return };
        let mut lasting = actions
            .iter_mut()
            .filter(|it| it.imposes().is_some() && it.conditions() != [Condition::Prone]);
        let mut is_whole = true;
        match second_stage {
            None => lasting.for_each(|it| set_repeats(it, repeats)),
            Some(mut later) => {
                later.iter_mut().for_each(|it| set_repeats(it, repeats));
                is_whole = !later.is_empty()
                    && lasting.next().and_then(|it| stage(it, save, later)).is_some();
            }
        }
        if actions.is_empty() {
            actions.push(Does::Remind { text: "Failed the save: see the text.".into() }.into());
            is_whole = false;
        }
        self.partly |= !is_whole;
    }

    /// Each effect gets a key of its own, or one would take the place of another.
    pub fn into_steps(mut self, name: &str) -> Vec<Trigger> {
        let effects =
            self.steps.iter_mut().flat_map(|it| &mut it.actions).filter_map(Action::effect_mut);
        for (effect, number) in effects.filter(|it| it.key.is_empty()).zip(1..).skip(1) {
            std::rc::Rc::make_mut(effect).key = format!("{}-{number}", slug(name));
        }
        self.steps.retain(|it| !it.actions.is_empty());
        self.steps
    }
}

fn set_repeats(action: &mut Action, is_repeated: bool) {
    if let Does::Impose { repeats, .. } = &mut action.does {
        *repeats = is_repeated;
    }
}

/// Has the first condition give way, as their next turn ends, to a second save.
fn stage(first: &mut Action, save: &Option<Save>, mut later: Vec<Action>) -> Option<()> {
    for action in later.iter_mut().filter(|it| it.imposes().is_some()) {
        let effect = effect_of(action)?;
        effect.name = effect.conditions.first()?.label().into();
        effect.key = format!("second-failure-{}", slug(&effect.name));
    }
    later.push(Action { on: Outcome::Always, ..ending() });
    let save = save.clone().map(|it| Save { halves: false, ..it });
    let mut effect: Ongoing = effect_of(first)?.clone();
    effect.triggers.push(Trigger { save, ..at(When::TurnEnds, later) });
    first.does = Does::impose(Imposed::Effect(effect.into()));
    Some(())
}

/// "30-ft cone" and "60 ft", from the words that come before any outcome.
pub fn area_and_range(sentences: &[Sentence]) -> (String, String) {
    let first = |phrase: &str| sentences.iter().take(3).find_map(|it| it.clone().take(phrase));
    let area = first("# ft * =cone|line|cube|sphere|cylinder|emanation")
        .or_else(|| first("# ft =radius"))
        .map(|it| format!("{}-ft {}", it[0], it[1]));
    let area = first("# ft long * line")
        .or_else(|| first("line * # ft long"))
        .map(|it| format!("{}-ft line", it[0]))
        .or(area);
    let width = first("# ft wide").filter(|_| area.as_ref().is_some_and(|it| it.ends_with("line")));
    let area =
        area.map(|it| it + &width.map(|it| format!(", {} ft wide", it[0])).unwrap_or_default());
    (
        area.unwrap_or_default(),
        first("within # ft").map(|it| format!("{} ft", it[0])).unwrap_or_default(),
    )
}

/// Whether it is aimed at just one.
pub fn is_for_one(sentences: &[Sentence]) -> bool {
    let opening = &sentences[..sentences.len().min(2)];
    let is_for_many = opening.iter().any(|it| {
        it.has_any(&[
            "each|every|any|all * creature|creatures|enemy|target",
            "creatures|targets must",
            "up to",
        ])
    });
    !is_for_many
        && opening.iter().any(|it| it.has("one|a|an|another * creature|target|humanoid|beast"))
}
