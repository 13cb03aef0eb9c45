//! What a screen or a sheet is drawn from: the campaign, and what has been typed so far.

use super::address::Inputs;
use super::afterward::Then;
use super::areas;
use super::drafts::Draft;
use super::sheet::Sheet;
use super::sheet_address::{SheetAddress, Subject};
use super::store::{store, write_address};
use crate::app::widgets::{
    Handler, Icon, act, alert, block, button, icon, link, paragraph, provided, quiet, result, row,
    span, styled, styled_button, unless,
};
use crate::browser::{address_bar, focus};
use houserules::campaign::Campaign;
use houserules::engine::{Rule, World};
use houserules::game::CampaignId;
use houserules::rulebook::{Preset, Rulebook};
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::*;
use std::cell::RefCell;

/// Set among a sheet's inputs once its button has been tried, after which empty fields are faults.
pub const TRIED: &str = "tried";

/// Inputs to set, or with `None` to clear.
pub type Changes = Vec<(String, Option<String>)>;

/// A field of a sheet, and what it holds while nothing has been typed into it.
pub struct Field {
    pub key: String,
    pub label: String,
    pub default: String,
}

/// All that a link needs of a rule. As a `const`, it keeps the rule's code out of a download.
#[derive(Clone, Copy)]
pub struct RuleLink {
    id: &'static str,
    name: &'static str,
}

impl RuleLink {
    pub const fn to(rule: &Rule) -> Self {
        Self { id: rule.id, name: rule.name }
    }
}

pub struct Page {
    /// Under the previewed rulebook, if the address names one.
    pub world: World,
    pub is_preview: bool,
    source: RwSignal<Inputs>,
    inputs: Inputs,
    /// Fields that have been read and wait to be placed.
    pub(super) drawn: Vec<AnyView>,
    /// The labels of fields that could not be read.
    pub(super) faults: Vec<String>,
    /// What a draft is checked against.
    pub(super) noted: RefCell<Vec<Field>>,
    assumed: Vec<String>,
    /// What else changes when the next field is typed in.
    side_effects: Changes,
}

impl Page {
    pub fn new(source: RwSignal<Inputs>) -> Self {
        Self {
            world: store().world(),
            is_preview: false,
            source,
            inputs: source.get(),
            drawn: Vec::new(),
            faults: Vec::new(),
            noted: RefCell::default(),
            assumed: Vec::new(),
            side_effects: Vec::new(),
        }
    }

    /// For a sheet that starts from what is typed on the screen under it.
    pub fn of_the_screen() -> Self {
        Self::new(store().query)
    }

    /// For a sheet that starts from what was typed into the one that led to it.
    pub fn of_draft(address: &SheetAddress) -> Self {
        Self { inputs: Draft::find(address).inputs(), ..Self::new(store().answer_inputs) }
    }

    /// Returns its name, unless the campaign is already under just that.
    fn swap_preset(&mut self, named: &str) -> Result<Option<&'static str>, String> {
        let known: Vec<&str> = Preset::ALL.iter().map(|preset| preset.key()).collect();
        let preset = Preset::read(named)
            .ok_or_else(|| format!("Rules must be one of {}.", known.join(", ")))?;
        match areas::campaign_hooks() {
            _ if self.world.rulebook.is_just(preset) => return Ok(None),
            Some(hooks) => (hooks.swap_rulebook)(&mut self.world, Rulebook::of(preset)),
            // Copying a campaign takes much code, and until then no tool shows one.
            None => {
                let mut blank = Campaign::new(CampaignId::NONE);
                blank.rulebook.preset = preset;
                self.world = self.world.with(blank);
            }
        }
        Ok(Some(preset.label()))
    }

    /// Swaps in the preset that `rules=` names, adds what `with=` does, and returns a note that says so.
    pub fn preview(&mut self) -> AnyView {
        let [named, with] =
            ["rules", "with"].map(|key| self.raw(key).unwrap_or_default().to_string());
        let leave = button("Use my rules", self.setter(&[("rules", None), ("with", None)]));
        let preset = if named.is_empty() { Ok(None) } else { self.swap_preset(&named) };
        let add = (!with.is_empty()).then(|| areas::Area::Rules.contents()?.preview_with).flatten();
        let (preset, cards) =
            match (preset, add.map_or(Ok(Vec::new()), |add| add(&mut self.world, &with))) {
                (Ok(preset), Ok(cards)) => (preset, cards),
                (Err(problem), _) | (_, Err(problem)) => {
                    self.faults.push("Rules".into());
                    return block("banner danger", vec![alert(&problem), leave]);
                }
            };
        let names: Vec<String> = preset
            .map(String::from)
            .into_iter()
            .chain(cards.iter().map(|it| it.0.clone()))
            .collect();
        self.is_preview = !names.is_empty();
        let mut content = vec![
            paragraph(&format!("Previewing {}. Your campaign is unchanged.", words::list(&names))),
            leave,
        ];
        content.extend(cards.iter().map(|(_, line)| styled("quiet whole", line)));
        provided(self.is_preview, || block("banner", content))
    }

    /// What a link needs in its query to keep the preview going, such as "&rules=broken".
    pub fn previewing(&self) -> String {
        let given = |key: &&str| {
            Some(format!(
                "&{key}={}",
                address_bar::encode(self.raw(key).filter(|_| self.is_preview)?)
            ))
        };
        ["rules", "with"].iter().filter_map(given).collect()
    }

    pub fn raw(&self, key: &str) -> Option<&str> {
        self.inputs.get(key).map(String::as_str)
    }

    /// Every field of a sheet says what it began as, so that a draft can tell when it is stale.
    pub(super) fn note_field(&self, key: &str, label: &str, default: &str) {
        if self.source == store().sheet_inputs {
            let (key, label, default) = (key.into(), label.into(), default.into());
            self.noted.borrow_mut().push(Field { key, label, default });
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.raw(key).is_some()
    }

    pub fn id<T: Subject>(&self, key: &str) -> Option<T> {
        self.raw(key).and_then(T::read)
    }

    pub(super) fn was_tried(&self) -> bool {
        self.has(TRIED)
    }

    /// Tells a screen's fields from a sheet's, which are in the document at the same time.
    pub(super) fn element_id(&self, key: &str) -> String {
        format!("{}-{key}", if self.source == store().query { "screen" } else { "sheet" })
    }

    /// An action that sets inputs, or with `None` clears them.
    pub fn setter(&self, changes: &[(&str, Option<&str>)]) -> Handler {
        let (source, changes) = (self.source, owned(changes));
        act(move || change(source, &changes))
    }

    /// As `setter`, for after a command.
    pub fn then_set(&self, changes: &[(&str, Option<&str>)]) -> Then {
        match self.source == store().query {
            true => Then::SetOnScreen(owned(changes)),
            false => Then::SetInSheet(owned(changes)),
        }
    }

    /// Has typing in the next field also set this input, or with `None` clear it.
    pub fn when_typed(&mut self, key: &str, value: Option<&str>) {
        self.side_effects.push((key.into(), value.map(String::from)));
    }

    /// Takes what is typed for `key`.
    pub(super) fn writer(&mut self, key: &str) -> Box<dyn Fn(String)> {
        let (source, key) = (self.source, key.to_string());
        let side_effects = std::mem::take(&mut self.side_effects);
        Box::new(move |text| {
            change(source, &side_effects);
            change(source, &vec![(key.clone(), Some(text))]);
        })
    }

    /// Reads fields that are not shown just now, and so cannot be corrected.
    pub fn unseen<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let (drawn, faults, value) = (self.drawn.len(), self.faults.len(), read(self));
        self.drawn.truncate(drawn);
        self.faults.truncate(faults);
        value
    }

    /// Clears every input but these, after a command.
    pub fn then_keep_only(&self, kept: &[&str]) -> Then {
        let others = self.inputs.keys().filter(|key| !kept.contains(&key.as_str()));
        self.then_set(&others.map(|key| (key.as_str(), None)).collect::<Vec<_>>())
    }

    /// The fields read since the last call, laid out by a class from `style/forms.css`.
    pub fn fields(&mut self, layout: &'static str) -> AnyView {
        block(layout, std::mem::take(&mut self.drawn))
    }

    /// A sheet of nothing but those fields.
    pub fn sheet(&mut self, title: &str, layout: &'static str) -> Sheet {
        Sheet::new(title, vec![self.fields(layout)])
    }

    /// Puts something among the fields.
    pub fn place(&mut self, view: AnyView) {
        self.drawn.push(view);
    }

    /// How many rows a list has: those it came with, and one for each tap on its "add" button.
    pub fn rows(&self, key: &str, label: &str, saved: usize, most: usize) -> (usize, AnyView) {
        self.note_field(key, label, &saved.to_string());
        let count = self.raw(key).map_or(0, str::len) + saved;
        let one_more = self.setter(&[(key, Some(&"+".repeat(count - saved + 1)))]);
        (
            count,
            provided(count < most, || row(vec![styled_button("button plain", label, one_more)])),
        )
    }

    pub fn is_faulty(&self) -> bool {
        !self.faults.is_empty()
    }

    /// `action` if every field so far could be read. Otherwise it points out those that could not.
    pub fn guard(&self, action: Handler) -> Handler {
        if !self.is_faulty() {
            return action;
        }
        let source = self.source;
        act(move || {
            if source != store().query {
                change(source, &vec![(TRIED.into(), Some(String::new()))]);
            }
            focus::show_first_fault();
        })
    }

    /// Notes that the result rests on a default, unless one of `keys` was given.
    pub fn assume(&mut self, keys: &[&str], what: &str) {
        if !keys.iter().any(|key| self.raw(key).is_some_and(|text| !text.trim().is_empty())) {
            self.assumed.push(what.into());
        }
    }

    /// A tool's one answer, with the rule behind it and what it assumed.
    pub fn result(&self, rule: Option<RuleLink>, mut answer: Vec<AnyView>) -> AnyView {
        if self.is_faulty() {
            let faults = words::list(&self.faults);
            return result(vec![quiet(&format!("Correct {faults} to see the answer."))]);
        }
        if !self.assumed.is_empty() {
            answer.push(quiet(&format!("Assumed: {}.", self.assumed.join(", "))));
        }
        answer.extend(rule.map(|rule| self.link_to(rule)));
        result(answer)
    }

    pub fn rule_link(&self, rule: &Rule) -> AnyView {
        self.link_to(RuleLink::to(rule))
    }

    pub fn link_to(&self, RuleLink { id, name }: RuleLink) -> AnyView {
        let (book, preview) = (&self.world.rulebook, self.previewing());
        let label = vec![icon(Icon::Rules), span("", &format!("{name} · {}", book.name()))];
        link("rule-link", &format!("#/rules?rule={id}{preview}"), label)
    }

    /// Buttons that change the campaign, which a preview and an unreadable field both withhold.
    pub fn changing(&self, layout: &'static str, buttons: Vec<AnyView>) -> AnyView {
        unless(self.is_preview || self.is_faulty(), || block(layout, buttons))
    }
}

/// Whether an input is only a count of taps on the "add" button of `Page::rows`.
pub fn is_added_rows(input: &str) -> bool {
    !input.is_empty() && input.bytes().all(|it| it == b'+')
}

fn owned(changes: &[(&str, Option<&str>)]) -> Changes {
    changes.iter().map(|(key, value)| (key.to_string(), value.map(String::from))).collect()
}

pub fn change(source: RwSignal<Inputs>, changes: &Changes) {
    let mut inputs = source.get_untracked();
    for (key, value) in changes.clone() {
        match value {
            Some(value) => inputs.insert(key, value),
            None => inputs.remove(&key),
        };
    }
    if inputs != *source.read_untracked() {
        source.set(inputs);
        if source == store().query {
            write_address();
        }
    }
}
