//! A monster's stat block, on which each number rolls, and the entry of a spell or the like.

use super::abilities::Rolls;
use super::{attack, roll, using};
use crate::app::kit::{ReportKind, content, go, open, report, store};
use crate::app::widgets::{
    self, Handler, act, block, labeled, nothing, paragraph, provided, quiet, rich_button,
    rich_paragraph, row, span, stat, styled, styled_button, subheading, text, unless,
};
use crate::browser::{self, address_bar};
use houserules::campaign::Character;
use houserules::campaign::health::Counter;
use houserules::campaign::weapon::Attack;
use houserules::dice::{self, Dice};
use houserules::engine::d20::D20;
use houserules::engine::{World, stats};
use houserules::game::damage::read_damage;
use houserules::game::language::{self, Activity, Does, Given, Numbers, Takes, Trigger};
use houserules::game::{Ability, CounterId, DamageType, Movement, Skill, Test, find};
use houserules::rules::combat::lore::{self, NOTHING};
use houserules::rules::combat::multiattack;
use houserules::rules::language::describing::Describer;
use houserules::rules::language::usable::{Usable, usables};
use houserules::rules::language::using::Use;
use houserules::text::keyed::Keyed;
use houserules::text::words::{self, sentence};
use leptos::prelude::AnyView;

pub const REMINDS: &str = "The app reminds you of this, and leaves some of it to you.";

/// A roll that belongs to nobody in the campaign.
pub fn loose_roll(title: String, rolls: Vec<(String, Dice)>) -> Handler {
    act(move || {
        let mut random = dice::seeded(browser::random_seed());
        let mut report = report::Report::new(ReportKind::Note, title.clone(), Vec::new());
        for (label, dice) in &rolls {
            let roll = dice.roll(&mut random);
            report.rolls.push(format!("{} {label} ({})", words::whole(roll.total), roll.working));
            report.lines.extend(
                (!label.is_empty()).then(|| format!("{} {label}", words::whole(roll.total))),
            );
            report
                .throws
                .extend(report.throws.is_empty().then(|| houserules::engine::Throw::of(&roll)));
        }
        report.lines = Vec::from_iter((!report.lines.is_empty()).then(|| report.lines.join(", ")));
        store().show(report);
    })
}

fn d20(bonus: i32) -> Dice {
    Dice::read(&format!("1d20{bonus:+}")).unwrap_or(Dice::pool(1, 20))
}

/// The dice of a step that have no condition.
pub fn dice_of(step: &Trigger, numbers: Numbers) -> Vec<(String, Dice)> {
    let to_hit = step
        .attack
        .iter()
        .filter_map(|it| Some(("to hit".into(), d20(it.formula().least(numbers)?))));
    let amount = |it: &language::Action| {
        let is_usual = it.only_if.is_empty() && it.on != language::Outcome::Success;
        let amount = it.does.formula().filter(|it| is_usual && !it.reads(Given::Dealt))?;
        let label = match it.does {
            Does::Damage { kind: DamageType::Untyped, .. } => "damage".into(),
            Does::Damage { kind, .. } => format!("{} damage", kind.key()),
            Does::Heal { .. } | Does::TemporaryHp { .. } => "HP".into(),
            _ => return None,
        };
        Some((label, amount.dice(numbers).ok()?))
    };
    to_hit.chain(step.actions.iter().filter_map(amount)).collect()
}

/// "Level 3 evocation · Action · 150 ft · 20-ft sphere", and then its text.
pub fn about(it: &Activity, price: Option<String>) -> AnyView {
    let mut facts = Vec::new();
    let (spell, school) =
        (it.spell.clone().unwrap_or_default(), |it: &language::Spell| it.school.key());
    facts.extend(it.spell.iter().map(|spell| match it.level {
        0 => format!("{} cantrip", words::capitalized(school(spell))),
        level => format!("Level {level} {}", school(spell)),
    }));
    facts.push(if spell.time.is_empty() { it.takes.label().into() } else { spell.time });
    facts.extend(spell.ritual.then(|| "ritual".into()));
    facts.extend([it.range.clone(), it.area.clone(), spell.components]);
    facts.extend(Some(spell.duration).filter(|it| it != "instantaneous"));
    facts.extend(it.lasts.iter().any(|it| it.concentration).then(|| "concentration".into()));
    facts.extend(price);
    facts.retain(|it| !it.is_empty());
    let rest = provided(it.partly, || quiet(REMINDS));
    block(
        "about",
        vec![
            quiet(&facts.join(" · ")),
            unless(it.text.is_empty(), || styled("prose", &it.text)),
            rest,
        ],
    )
}

const IN_PART: &str = "Runs in part";

/// A name that runs into its text, with its numbers on a button. A mark says what is left to the DM.
fn paragraph_of(name: &str, mark: Option<&str>, words: &str, numbers: AnyView) -> AnyView {
    let mut parts = vec![span("name", &format!("{name}. "))];
    parts.extend(mark.into_iter().flat_map(|it| [span("badge fair", it), text(" ")]));
    parts.push(text(words));
    block("trait", vec![rich_paragraph("", parts), numbers])
}

fn numbers_button(name: &str, words: &str, action: Handler) -> AnyView {
    rich_button(
        "number-button",
        vec![span("unseen", &format!("{name}: ")), text(&words::capitalized(words))],
        action,
    )
}

struct Block<'a> {
    world: &'a World,
    creature: &'a Character,
    /// It is in the campaign, so its numbers open the sheets that apply them.
    is_live: bool,
    usables: Vec<Usable>,
}

impl Block<'_> {
    /// Its abilities, and then its initiative and skills.
    fn rolls(&self) -> [AnyView; 2] {
        let Self { creature, is_live, .. } = *self;
        let roll = |test: Test, bonus| match is_live {
            true => open(roll::test(creature.id, test)),
            false => loose_roll(
                format!("{}: {}", creature.name(), test.name()),
                vec![(String::new(), d20(bonus))],
            ),
        };
        let (profile, effects) = (&creature.profile, &stats::effects(self.world, creature));
        let rolls = Rolls { creature, effects, roll: &roll };
        let is_trained = |&&it: &&Skill| {
            D20::under(effects, profile, &Test::Skill(it)).bonus() > profile.modifier(it.ability())
        };
        let skills = Skill::ALL
            .iter()
            .filter(is_trained)
            .map(|&it| rolls.button("roll", it.label(), Test::Skill(it)));
        let others =
            [rolls.button("roll", "Initiative", Test::Initiative)].into_iter().chain(skills);
        [rolls.abilities(), block("rolls", others.collect())]
    }

    fn attack(&self, it: &Attack) -> AnyView {
        let who = self.creature.id;
        let mut numbers = vec![format!("{} to hit", words::signed(it.to_hit)), it.damage.clone()];
        let describer = Describer::new(self.world).used_by(self.creature);
        numbers.extend(
            it.riders
                .iter()
                .map(|step| format!("{} {}", step.asks, describer.step(step)).trim().into()),
        );
        numbers.retain(|it| !it.is_empty());
        let damage = read_damage(&it.damage)
            .unwrap_or_default()
            .into_iter()
            .map(|(dice, kind)| (format!("{} damage", kind.key()), dice));
        let action = match self.is_live {
            true => open(attack::sheet(who, Some(it.name.clone()))),
            false => loose_roll(
                it.name.clone(),
                [("to hit".into(), d20(it.to_hit))].into_iter().chain(damage).collect(),
            ),
        };
        let reach = if it.reach.is_empty() {
            it.kind.label().into()
        } else {
            format!("{}, {}", it.kind.label(), it.reach)
        };
        paragraph_of(
            &it.name,
            it.partly.then_some(IN_PART),
            &format!("{reach}. {}", it.text),
            numbers_button(&it.name, &numbers.join("; "), action),
        )
    }

    fn spell(&self, it: &Usable) -> AnyView {
        let uses = it.uses(self.creature).map(|(left, most)| format!(" {left}/{most}"));
        let level = (it.level > it.activity.level).then(|| format!(" (level {})", it.level));
        let label = format!(
            "{}{}{}",
            it.activity.name,
            level.unwrap_or_default(),
            uses.unwrap_or_default()
        );
        let address = spell_address(&it.activity.name, it.level, self.world);
        rich_button(
            "number-button",
            vec![text(&label)],
            if self.is_live { using::opener(self.creature.id, it) } else { go(address) },
        )
    }

    fn activity(&self, it: &Activity) -> AnyView {
        let (world, creature) = (self.world, self.creature);
        let granted = format!("{}/", it.key);
        let mut buttons: Vec<AnyView> = self
            .usables
            .iter()
            .filter(|spell| spell.key.starts_with(&granted))
            .map(|it| self.spell(it))
            .collect();
        let own = self.usables.iter().find(|other| other.key == it.key);
        if let Some(usable) = own.filter(|own| own.takes != Takes::Trait) {
            let used = Use::new(creature, usable.clone(), Vec::new());
            let (numbers, step) = (used.details(), used.step());
            let value = world.numbers(creature, &numbers);
            let gist = if it.makes.is_empty() {
                Describer::new(world).used_by(creature).with(&numbers).step(&step)
            } else {
                multiattack::describe(world, creature, it)
            };
            let dice = dice_of(&step, &value);
            buttons.push(match () {
                _ if self.is_live && !it.takes.is_part_of_another() => numbers_button(
                    &it.name,
                    if gist.is_empty() { "Do it" } else { &gist },
                    using::opener(creature.id, usable),
                ),
                _ if !dice.is_empty() => {
                    numbers_button(&it.name, &gist, loose_roll(it.name.clone(), dice))
                }
                _ => unless(gist.is_empty(), || paragraph(&sentence(&gist))),
            });
        }
        let counter = it.counter().and_then(|name| find(&creature.counters, CounterId::of(name)));
        let limit = own
            .and_then(|it| using::price(creature, it))
            .or(counter.map(|it| format!("{} of {} left", it.left(), it.most)));
        let mut words = vec![it.text.clone()];
        words.extend(
            [&it.range, &it.area].into_iter().filter(|it| !it.is_empty()).map(|it| sentence(it)),
        );
        words.extend(it.dc.map(|dc| format!("DC {dc}.")));
        let slots = creature
            .counters
            .iter()
            .filter_map(|slots| Some(format!("{} of level {}", slots.left(), slots.slot_level()?)));
        words.extend(
            it.casts
                .iter()
                .any(|it| it.slots)
                .then(|| format!("Slots: {}.", slots.collect::<Vec<_>>().join(", "))),
        );
        let name = limit.map_or(it.name.clone(), |limit| format!("{} ({limit})", it.name));
        let mark = it.partly.then_some(if it.is_only_text() { "Text only" } else { IN_PART });
        paragraph_of(&name, mark, &words.join(" "), row(buttons))
    }

    fn section(&self, heading: &str, kinds: &[Takes]) -> AnyView {
        let profile = &self.creature.profile;
        let (first, rest): (Vec<_>, Vec<_>) = profile
            .activities
            .iter()
            .filter(|it| kinds.contains(&it.takes))
            .partition(|it| !it.makes.is_empty());
        let mut parts: Vec<AnyView> = first.iter().map(|it| self.activity(it)).collect();
        parts.extend(
            profile.attacks.iter().filter(|_| kinds[0] == Takes::Action).map(|it| self.attack(it)),
        );
        parts.extend(rest.iter().map(|it| self.activity(it)));
        unless(parts.is_empty(), || {
            block(
                "stack",
                [if self.is_live { subheading(heading) } else { widgets::heading(heading) }]
                    .into_iter()
                    .chain(parts)
                    .collect(),
            )
        })
    }
}

pub fn spell_address(name: &str, slot: i32, world: &World) -> String {
    format!(
        "#/spell?name={}&slot={slot}&edition={}",
        address_bar::encode(name),
        world.rulebook.edition().key()
    )
}

pub fn draw(world: &World, creature: &Character, is_live: bool) -> AnyView {
    let (profile, Some(monster)) = (&creature.profile, &creature.monster) else { return nothing() };
    let it = Block { world, creature, is_live, usables: usables(world, creature) };
    let kind =
        format!("{} {}, {}", profile.size.label(), monster.creature_type.key(), monster.alignment);
    let class = &profile.classes[0];
    let hit_dice = format!(
        "{}d{}{:+}",
        class.level,
        class.hit_die,
        class.level * profile.modifier(Ability::Constitution)
    );
    let mut numbers = vec![
        stat(&stats::armor_class(world, creature).to_string(), "AC"),
        stat(&words::whole(profile.max_hp), "HP"),
        stat(&world.units.length(profile.speed(Movement::Walk)), "Speed"),
    ];
    let xp = format!("{} XP", words::whole(monster.xp));
    numbers.push(match monster.challenge.as_str() {
        "" => stat(&words::whole(monster.xp), "XP"),
        challenge => stat(&format!("CR {challenge}"), &xp),
    });
    let hit_dice = Dice::read(hit_dice.trim_end_matches("+0")).map_or_else(
        |_| nothing(),
        |dice| {
            let label = format!("Hit Dice: {dice}");
            styled_button(
                "number-button",
                &label,
                loose_roll(format!("{}: HP", creature.name()), vec![("HP".into(), dice)]),
            )
        },
    );
    let speeds = Movement::ALL[1..].iter().filter(|&&it| profile.speed(it).0 > 0).map(|&it| {
        let hover = if it == Movement::Fly && monster.hovers { " (hover)" } else { "" };
        format!("{} {}{hover}", it.key(), world.units.length(profile.speed(it)))
    });
    let senses = [
        monster.senses.clone(),
        format!("passive Perception {}", stats::passive_perception(world, creature).value),
    ];
    let mut lines = vec![
        ("Other speeds", speeds.collect::<Vec<_>>().join(", ")),
        ("Senses", senses.join(", ").trim_start_matches(", ").into()),
        ("Languages", profile.languages.join(", ")),
        (
            "Vulnerable to",
            words::list(
                &profile.vulnerabilities.iter().map(|it| it.key().into()).collect::<Vec<_>>(),
            ),
        ),
        ("Defenses", lore::card(world, creature, monster, 4).remove(3).1),
        ("Traits", monster.traits.clone()),
        ("Other actions", monster.actions.clone()),
    ];
    lines.retain(|(_, words)| !words.is_empty() && words != NOTHING);
    let line = |(name, words): &(&str, String)| {
        rich_paragraph("", vec![span("name", &format!("{name} ")), text(words)])
    };
    let legendary = find(&creature.counters, CounterId::of(Counter::LEGENDARY_ACTIONS))
        .map_or(String::new(), |it| format!("Legendary actions, {} a round", it.most));
    let has_spells = profile.activities.iter().any(|it| !it.casts.is_empty());
    let [abilities, skills] = it.rolls();
    let parts = vec![
        styled("kind", kind.trim_end_matches(", ")),
        block("stats ruled", numbers),
        it.section("Actions", &[Takes::Action]),
        provided(has_spells, || content::awaited_spells(world)),
        it.section("Bonus actions", &[Takes::BonusAction]),
        it.section(
            "Reactions",
            &[Takes::Reaction, Takes::WhenHit, Takes::WhenDamaged, Takes::WhenCast],
        ),
        it.section(&legendary, &[Takes::Legendary]),
        it.section("Lair actions", &[Takes::Lair]),
        it.section(
            "Traits",
            &[Takes::Trait, Takes::OnHit, Takes::OnMiss, Takes::OnDeath, Takes::Free],
        ),
        block("stack tight ruled", vec![abilities, skills]),
        block("", lines.iter().map(line).collect()),
        hit_dice,
    ];
    labeled("stat-block", "Stat block", parts)
}
