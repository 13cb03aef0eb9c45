//! The editor of a monster's stat block.

use crate::app::homebrew::activity_editor;
use crate::app::homebrew::part::{Part, position};
use crate::app::kit::{
    Choice, Page, Sheet, Then, condition_choices, keyed_subject, open, run, run_and_stay, run_then,
    sheets,
};
use crate::app::party::profile;
use crate::app::widgets::{Handler, button, disclosure, group, quiet, row};
use houserules::campaign::character::Bonus;
use houserules::campaign::fight::Foes;
use houserules::campaign::health::Counter;
use houserules::campaign::monster::{EXHAUSTION, Feature, Monster, xp_for};
use houserules::campaign::{Character, Profile};
use houserules::content::bestiary;
use houserules::game::effect::BonusTarget;
use houserules::game::{Ability, Condition, CreatureId, Movement, Scope, Skill, find, limits};
use houserules::rules::combat::features;
use houserules::rules::combat::monsters::{self, AddMonsters, EditMonster, pattern};
use houserules::rules::combat::own_monsters::{ForgetMonster, KeepMonster};
use houserules::text::keyed::Keyed;
use houserules::text::words::slug;
use leptos::prelude::AnyView;

sheets! {
    pub editor(kept: Kept, who: Option<CreatureId>) = "monster" => draw_editor;
    activity(kept: Kept, who: Option<CreatureId>, id: Option<String>) = "monster-action" => draw_activity;
}

keyed_subject!(Kept);

houserules::keyed! {
    /// Where the monster that is being edited is.
    pub enum Kept {
        InTheFight = "fight" "In the fight",
        AmongOwn = "own" "Among the DM's own",
    }
}

/// A monster with what has been typed, and how to save it.
struct Edit {
    monster: Character,
    is_for_the_whole_kind: bool,
    body: Vec<AnyView>,
}

impl Edit {
    /// Without an id, it is a new one of the DM's own.
    fn read(page: &mut Page, kept: Kept, who: Option<CreatureId>) -> Option<Self> {
        let world = page.world.clone();
        let old = match (kept, who) {
            (Kept::InTheFight, who) => world.character(who?)?,
            (Kept::AmongOwn, Some(id)) => find(&world.own_monsters, id)?,
            (Kept::AmongOwn, None) => &bestiary::improvised("", 10),
        };
        let kind = &old.monster.as_ref()?.kind;
        let kin = world.creatures().filter(|other| monsters::is_alike(other, old)).count();
        let is_for_the_whole_kind = kept == Kept::InTheFight
            && kin > 1
            && page.switch("all", &format!("Change all {kin} like this {kind}"), true);
        let mut body = vec![page.fields("fields")];
        let mut monster = fields(page, old, &mut body)?;
        if kept == Kept::AmongOwn {
            monster.monster.as_mut()?.kind = monster.profile.name.clone();
        }
        let listed = monster.profile.activities.iter().map(|it| (it.name.as_str(), Some(it.id())));
        let edit = |(name, id)| button(name, page.guard(open(activity(kept, who, id))));
        let buttons = row(listed.chain([("Add one", None)]).map(edit).collect());
        body.push(disclosure("Multiattack, traits and other actions", vec![buttons]));
        Some(Self { monster, is_for_the_whole_kind, body })
    }

    fn save(&self, kept: Kept, monster: Character, afterward: Vec<Then>) -> Handler {
        let whole_kind = self.is_for_the_whole_kind;
        match kept {
            Kept::InTheFight => run_then(EditMonster { edited: monster, whole_kind }, afterward),
            Kept::AmongOwn => run_then(KeepMonster { monster }, afterward),
        }
    }
}

fn draw_editor(page: &mut Page, kept: Kept, who: Option<CreatureId>) -> Option<Sheet> {
    let edit = Edit::read(page, kept, who)?;
    let then = match kept {
        Kept::InTheFight => Then::CloseSheet,
        Kept::AmongOwn => Then::Open(super::bestiary::sheet()),
    };
    let save = edit.save(kept, edit.monster.clone(), vec![then]);
    let Edit { monster, body, .. } = edit;
    if kept == Kept::InTheFight {
        let sheet = Sheet::new(&format!("Edit {}", page.world.character(who?)?.name()), body);
        let copy = run_and_stay(KeepMonster { monster });
        return Some(sheet.action("Save", save).action("Keep a copy", copy));
    }
    let add = AddMonsters { foes: Foes::new(pattern(&monster), 1, true), rolls_hp: false };
    let sheet =
        Sheet::new("Your own monster", body).inside(super::bestiary::sheet()).action("Keep", save);
    Some(match who {
        Some(id) => sheet.other("Delete", run(ForgetMonster { id })),
        None => sheet.action("Add without keeping", run(add)),
    })
}

/// Saving it saves what has been typed into the monster's editor as well, and returns there.
fn draw_activity(
    page: &mut Page,
    kept: Kept,
    who: Option<CreatureId>,
    id: Option<String>,
) -> Option<Sheet> {
    let outer = editor(kept, who);
    let edit = Edit::read(&mut Page::of_draft(&outer), kept, who)?;
    let index = position(&edit.monster.profile.activities, id.as_deref())?;
    let back = if who.is_some() { Then::Open } else { Then::OpenForNewestMonster };
    let afterward = vec![Then::ForgetDraft(outer.clone()), back(outer.clone())];
    let save = |monster| edit.save(kept, monster, afterward.clone());
    Some(activity_editor::of_monster(page, &edit.monster, index, &save)?.inside(outer))
}

fn fields(page: &mut Page, old: &Character, body: &mut Vec<AnyView>) -> Option<Character> {
    let mut edited = old.clone();
    let (sheet, monster) = (&mut edited.profile, edited.monster.as_mut()?);
    sheet.name = page.name("name", "Name", &sheet.name);
    sheet.armor_class = page.whole("ac", "AC", (0, limits::ARMOR_CLASS), sheet.armor_class);
    sheet.max_hp = page.whole("hp", "Maximum HP", (1, limits::HIT_POINTS), sheet.max_hp);
    sheet.classes[0].level =
        page.whole("dice", "Hit Dice", (1, limits::LEVEL), sheet.classes[0].level);
    monster.notes = page.text("notes", "Your notes", &monster.notes, limits::TEXT_LENGTH);
    body.push(page.fields("fields three"));
    body.push(disclosure("Attacks", profile::attacks(page, sheet, true)));
    body.push(disclosure("Scores, saves and initiative", scores(page, sheet)));
    body.push(disclosure("Recharges and legendary uses", counters(page, &mut edited.counters)));
    let book = &page.world.rulebook;
    if features::BLOODIED_TRAITS.is_on(book) || features::DEATH_THROES.is_on(book) {
        body.push(disclosure("Bloodied traits and death throes", feature_list(page, monster)));
    }
    let mut defenses = profile::damage_types(page, sheet);

    let mut options = condition_choices(&page.world.rulebook);
    options.push((EXHAUSTION.into(), "Exhausted".into()));
    let is_immune = |at: usize| {
        monster.own_immunities.contains(&options[at].0)
            || monster.immunity_keys().contains(&options[at].0.as_str())
    };
    let chosen = page.several("unaffected", "Immune to being", &options, &is_immune);
    let keys = chosen.into_iter().map(|at| options[at].0.clone());
    monster.condition_immunities = keys.clone().filter_map(|it| Condition::read(&it)).collect();
    monster.immune_to_exhaustion = keys.clone().any(|it| it == EXHAUSTION);
    monster.own_immunities =
        keys.filter(|it| Condition::read(it).is_none() && it != EXHAUSTION).collect();
    defenses.push(page.fields("fields"));
    body.push(disclosure("Resistances and immunities", defenses));
    body.push(disclosure("Type, size, speed and traits", nature(page, sheet, monster)));
    // A Multiattack knows an attack by its key, which then outlasts a rename.
    for attack in edited.profile.attacks.iter_mut().filter(|it| it.key.is_empty()) {
        attack.key = slug(&attack.name);
    }
    bestiary::tie_counters(&mut edited);
    Some(edited)
}

fn nature(page: &mut Page, sheet: &mut Profile, monster: &mut Monster) -> Vec<AnyView> {
    monster.ally = page.switch("ally", "Fights for the party", monster.ally);
    monster.creature_type = page.choice("type", "Type", monster.creature_type);
    sheet.size = page.choice("size", "Size", sheet.size);
    let challenge = page.text("cr", "Challenge rating", &monster.challenge, 4);
    let worth = xp_for(&challenge).filter(|_| challenge != monster.challenge);
    monster.xp = page.whole("xp", "XP", (0, limits::XP), worth.unwrap_or(monster.xp));
    monster.challenge = challenge;
    for (movement, speed) in Movement::ALL.iter().zip(&mut sheet.speeds) {
        *speed = page.length(movement.key(), movement.label(), limits::SPEED, *speed);
    }
    monster.hovers = page.switch("hovers", "It hovers", monster.hovers);
    for (label, words) in [
        ("Senses", &mut monster.senses),
        ("Other actions", &mut monster.actions),
        ("Traits", &mut monster.traits),
    ] {
        *words = page.text(label, label, words, limits::TEXT_LENGTH);
    }
    vec![page.fields("fields")]
}

/// Stat blocks print whole bonuses, so those are typed, and what exceeds the modifier is kept.
fn scores(page: &mut Page, sheet: &mut Profile) -> Vec<AnyView> {
    for (ability, score) in Ability::ALL.iter().zip(&mut sheet.scores) {
        *score = page.whole(ability.key(), ability.label(), (1, limits::SCORE), *score);
    }
    let mut rolls: Vec<_> = Ability::ALL
        .iter()
        .map(|&it| (Scope::Save(it), it, format!("{} save", it.short())))
        .collect();
    rolls.push((Scope::Initiative, Ability::Dexterity, "Initiative".into()));
    let saved = std::mem::take(&mut sheet.bonuses);
    let is_listed = |it: &&Skill| {
        matches!(it, Skill::Athletics | Skill::Acrobatics)
            || saved.iter().any(|bonus| bonus.to == BonusTarget::Rolls(Scope::Skill(**it)))
    };
    rolls.extend(
        Skill::ALL
            .iter()
            .filter(is_listed)
            .map(|&it| (Scope::Skill(it), it.ability(), it.label().into())),
    );
    for (scope, ability, label) in rolls {
        let (to, modifier) = (BonusTarget::Rolls(scope), sheet.modifier(ability));
        let extra = saved.iter().find(|bonus| bonus.to == to).map_or(0, |bonus| bonus.amount);
        let amount = page.whole(&to.key(), &label, (-50, 50), modifier + extra) - modifier;
        sheet.bonuses.extend((amount != 0).then(|| Bonus {
            to,
            amount,
            source: "stat block".into(),
        }));
    }
    vec![page.fields("fields three")]
}

fn counters(page: &mut Page, counters: &mut Vec<Counter>) -> Vec<AnyView> {
    let saved = std::mem::take(counters);
    let (count, add) = page.rows("counters", "Add a counter", saved.len(), limits::LIST);
    let refills =
        ["On a long rest", "Every turn", "On 2–6", "On 3–6", "On 4–6", "On 5–6", "On a 6"];
    let refills: Vec<Choice> = (0..)
        .zip(refills)
        .map(|(face, label): (i32, _)| (face.to_string(), label.into()))
        .collect();
    let mut parts = vec![quiet("Setting the uses to 0 removes one.")];
    for index in 0..count {
        let key = |field| format!("counter-{index}-{field}");
        let old = saved
            .get(index)
            .cloned()
            .unwrap_or(Counter { recharge: 5, ..Counter::new("Breath", 1) });
        let name = page.name(&key("name"), "Counter", &old.name);
        let most = page.whole(&key("most"), "Uses", (0, limits::MODIFIER), old.most);
        let recharge =
            page.pick(&key("recharge"), "Refills", &refills, old.recharge as usize) as i32;
        counters.extend((most > 0).then(|| Counter {
            recharge,
            most,
            used: 0,
            ..old.renamed(&name)
        }));
        parts.push(page.fields("fields divided"));
    }
    parts.push(add);
    parts
}

fn feature_list(page: &mut Page, monster: &mut Monster) -> Vec<AnyView> {
    let mut samples = features::samples();
    samples.retain(|sample| features::is_in_play(&page.world.rulebook, sample.cue));
    samples.push(Feature { name: "Your own".into(), cue: samples[0].cue, ..Feature::default() });
    let attached = page.raw("attached").unwrap_or_default().to_string();
    let mut listed = std::mem::take(&mut monster.features);
    listed.extend(
        attached.split(' ').filter_map(|index| samples.get(index.parse::<usize>().ok()?).cloned()),
    );
    let mut parts = Vec::new();
    for (index, old) in listed.iter().enumerate() {
        let feature = feature_fields(page, &|field| format!("feature-{index}-{field}"), old);
        monster.features.extend(Some(feature).filter(|feature| !feature.name.is_empty()));
        parts.push(page.fields("fields divided"));
    }
    let attach = |(index, sample): (usize, &Feature)| {
        button(&sample.name, page.setter(&[("attached", Some(&format!("{attached} {index}")))]))
    };
    parts.push(group("row", "Attach", samples.iter().enumerate().map(attach).collect()));
    parts
}

fn feature_fields(page: &mut Page, key: &dyn Fn(&str) -> String, old: &Feature) -> Feature {
    let mut feature = old.clone();
    feature.name =
        page.text(&key("name"), "Trait (empty removes it)", &old.name, limits::NAME_LENGTH);
    feature.text = page.text(&key("text"), "What happens", &old.text, limits::TEXT_LENGTH);
    feature.cue = page.choice(&key("cue"), "When", old.cue);
    page.widen();
    if feature.cue.is_sudden() {
        feature.damage = page.damage(&key("damage"), "Damage around it", &old.damage).0;
        feature.save = page.choice(&key("save"), "Save", old.save);
        feature.dc = page.optional_dc(&key("dc"), "DC to halve", old.dc);
    } else {
        feature.damage = page.damage(&key("damage"), "Extra damage on a hit", &old.damage).0;
        feature.advantage = page.switch(&key("advantage"), "Advantage on attacks", old.advantage);
    }
    feature.suppressed = page.switch(&key("off"), "Suppressed", old.suppressed);
    feature
}
