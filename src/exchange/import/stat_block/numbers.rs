//! The top of a stat block: everything down to the challenge rating.

use super::scan::{
    before, clipped, has_any, is_digit, listed, named, number, number_after, number_before, words,
};
use super::{Doubt, Field, Parts, Reading};
use crate::campaign::monster::xp_for;
use crate::content::bestiary::StatBlock;
use crate::game::CreatureType;
use crate::game::bounds::short;
use crate::game::language::{Activity, Harm, Modifier, ModifierKind, Ongoing, Takes};
use crate::game::{Ability, Condition, DamageType, Feet, Movement, Size, ability, limits};
use crate::text::keyed::Keyed;
use crate::text::words::capitalized;

pub fn read(parts: &Parts, reading: &mut Reading) -> Result<(), String> {
    let written = |field: Field| clipped(&parts[field], limits::TEXT_LENGTH);
    let field = |field: Field| written(field).to_ascii_lowercase();
    let Reading { block, doubts } = reading;
    block.ac = number(&field(Field::Armor)).ok_or("has no Armor Class")?;
    block.hp = hit_points(&field(Field::Hp).replace(',', "")).ok_or("has no Hit Points")?;
    block.name = name(&parts[Field::Name]);
    if block.name.is_empty() {
        block.name = "Monster".into();
        doubts.push(Doubt::of(Field::Name, "It has no name."));
    }
    for it in [Field::Armor, Field::Hp] {
        if field(it).trim_start_matches(is_digit).trim_start().starts_with(['+', '×', 'x']) {
            doubts.push(Doubt::of(
                it,
                &format!("Its {} is a sum, of which only the first number is read.", it.label()),
            ));
        }
    }
    kind(&field(Field::Kind), block, doubts);
    block.initiative = number(&field(Field::Initiative))
        .or_else(|| number_after(&field(Field::Armor), "initiative"));
    block.hit_dice = hit_dice(&field(Field::Hp)).unwrap_or_else(|| {
        // They matter only when HP are rolled, and the stat block shows them.
        ((block.hp * 2 / 11).clamp(1, limits::LEVEL), 8)
    });
    speeds(&field(Field::Speed), block, doubts);
    if scores(&field(Field::Scores), block).is_none() {
        block.scores = [10; 6];
        doubts.push(Doubt::of(Field::Scores, "Its six scores were not found, so each is 10."));
    }
    block.saves.extend(bonuses::<Ability>(Field::Saves, &field(Field::Saves), doubts));
    block.skills.extend(bonuses(Field::Skills, &field(Field::Skills), doubts));
    let senses = field(Field::Senses).replace("ft.", "ft");
    block.passive = number_after(&senses, "perception");
    let others: Vec<&str> =
        listed(&senses).into_iter().filter(|it| !it.contains("passive")).collect();
    block.senses = clipped(&others.join(", "), limits::TEXT_LENGTH);
    let languages = written(Field::Languages);
    let languages = listed(&languages).into_iter().filter(|it| !it.eq_ignore_ascii_case("none"));
    block.languages = languages.take(limits::LIST).map(short).collect();
    block.vulnerable = defenses(&field(Field::Vulnerable), None, block);
    block.resists = defenses(&field(Field::Resists), Some(ModifierKind::Resists), block);
    block.immune = defenses(&field(Field::Immune), Some(ModifierKind::Immune), block);
    let immunities = format!("{} {}", field(Field::Immune), field(Field::ConditionImmune));
    block.condition_immune = named(&immunities);
    block.exhaustion_immune = immunities.contains("exhaust");
    let rating = field(Field::Challenge);
    let xp = xp_for(before(before(&rating, "("), " ").trim_end_matches(".0")).unwrap_or(0);
    block.cr = match xp {
        0 => String::new(),
        10 => "0".into(),
        25 => "1/8".into(),
        50 => "1/4".into(),
        100 => "1/2".into(),
        _ => number(&rating).unwrap_or(0).to_string(),
    };
    block.xp = if has_any(&rating, &["(0 xp", "(xp 0"]) { 0 } else { xp };
    doubts.extend(
        (xp == 0)
            .then(|| Doubt::of(Field::Challenge, "It has no challenge rating, and gives no XP.")),
    );
    Ok(())
}

/// Small capitals come out of a PDF as capitals.
pub fn name(text: &str) -> String {
    let text = short(text.trim());
    if text.contains(char::is_lowercase) {
        return text;
    }
    text.to_ascii_lowercase().split(' ').map(capitalized).collect::<Vec<_>>().join(" ")
}

fn kind(text: &str, block: &mut StatBlock, doubts: &mut Vec<Doubt>) {
    let size = named::<Size>(text).first().copied();
    // A swarm is "of Tiny beasts".
    let kind = words(text)
        .find_map(|it| CreatureType::read(&it.trim_end_matches('s').replace("itie", "ity")));
    doubts
        .extend(size.is_none().then(|| Doubt::of(Field::Kind, "It has no size, so it is Medium.")));
    doubts.extend(
        kind.is_none()
            .then(|| Doubt::of(Field::Kind, "It has no known type, so it is a humanoid.")),
    );
    (block.size, block.creature_type) = (size.unwrap_or(Size::Medium), kind.unwrap_or_default());
    block.alignment = listed(text).get(1).map(|it| short(it)).unwrap_or_default();
}

fn hit_dice(text: &str) -> Option<(i32, i32)> {
    let dice = (number_before(text, "d")?, number_after(text, "d")?);
    ((1..=limits::LEVEL).contains(&dice.0) && (2..=20).contains(&dice.1)).then_some(dice)
}

fn speeds(text: &str, block: &mut StatBlock, doubts: &mut Vec<Doubt>) {
    doubts.extend(text.is_empty().then(|| Doubt::of(Field::Speed, "It has no speed.")));
    block.hovers = text.contains("hover");
    // The first of each kind counts, since later ones are for other forms.
    for part in listed(text).into_iter().rev() {
        let part = before(part, "(");
        let movement = named::<Movement>(part).first().copied().unwrap_or_default();
        if let Some(feet) = words(part).find_map(number) {
            block.speeds[movement.index()] = Feet(feet.into());
        }
    }
}

fn scores(text: &str, block: &mut StatBlock) -> Option<()> {
    let spaced = text
        .replace("--", "-")
        .replace(',', " ")
        .replace('(', " (")
        .replace('+', " +")
        .replace('-', " -");
    let spaced = spaced.replace("( ", "(").replace("+ ", "+").replace("- ", "-");
    let numbers = spaced.split(' ').map(|it| it.trim_start_matches(char::is_alphabetic));
    let numbers: Vec<&str> =
        numbers.filter(|it| !it.starts_with('(') && number(it).is_some()).collect();
    // The 2024 grid has a modifier and a save after each score.
    let is_grid = numbers.len() == 18;
    let scores: Vec<&str> = match is_grid {
        true => numbers.iter().copied().step_by(3).collect(),
        false => numbers.iter().copied().filter(|it| it.starts_with(is_digit)).collect(),
    };
    // A page number among them would shift the rest.
    (scores.len() == 6).then_some(())?;
    let order = named::<Ability>(text);
    let order = if order.len() == 6 { order.as_slice() } else { Ability::ALL };
    for (index, &it) in order.iter().enumerate() {
        let score = number(scores.get(index)?)?;
        block.scores[it.index()] = score;
        if is_grid {
            let save = number(numbers[index * 3 + 2]).filter(|&it| it != ability::modifier(score));
            block.saves.extend(save.map(|save| (it, save)));
        }
    }
    Some(())
}

fn bonuses<T: Keyed>(field: Field, text: &str, doubts: &mut Vec<Doubt>) -> Vec<(T, i32)> {
    let read = |part: &str| {
        let (name, bonus) = part.split_at(part.find(|it| is_digit(it) || it == '+' || it == '-')?);
        Some((T::read(name)?, number(bonus)?))
    };
    let all = listed(text).into_iter().filter_map(|part| {
        let bonus = read(part);
        doubts.extend(
            bonus
                .is_none()
                .then(|| Doubt::of(field, &format!("The bonus “{}” is left out.", short(part)))),
        );
        bonus
    });
    all.collect()
}

/// Dice alone stand for their average.
fn hit_points(text: &str) -> Option<i32> {
    let after_the_count =
        text.trim_start_matches(|it: char| !is_digit(it)).trim_start_matches(is_digit);
    let Some(sides) = after_the_count.strip_prefix('d').filter(|it| it.starts_with(is_digit))
    else {
        return number(text);
    };
    let bonus = sides.trim_start_matches(is_digit).trim_start();
    let bonus =
        if bonus.starts_with(['+', '-']) { number(&bonus.replacen(' ', "", 1))? } else { 0 };
    Some((number(text)?.checked_mul(number(sides)?.checked_add(1)?)? / 2).saturating_add(bonus))
}

fn note(name: &str, text: &str, modifiers: Vec<Modifier>) -> Activity {
    let passive =
        (!modifiers.is_empty()).then(|| Ongoing { modifiers, ..Ongoing::default() }.into());
    let text = capitalized(&clipped(text, limits::TEXT_LENGTH));
    Activity { name: name.into(), text, takes: Takes::Trait, passive, ..Activity::default() }
}

/// Returns the types that always count. Those with a proviso become a trait.
fn defenses(text: &str, kind: Option<ModifierKind>, block: &mut StatBlock) -> Vec<DamageType> {
    let mut always = Vec::new();
    for part in text.split(';') {
        let is_plain = |word: &str| {
            DamageType::read(word).is_some()
                || Condition::read(word).is_some()
                || matches!(word, "and" | "damage" | "exhaustion" | "exhausted" | "none")
        };
        let types = named::<DamageType>(part);
        if words(part).all(is_plain) {
            always.extend(types);
            continue;
        }
        let Some(kind) = kind.filter(|_| has_any(part, &["nonmagic", "non-magic"])) else {
            // "Fire, cold, and slashing from axes": only the last has the proviso.
            let (plain, rest): (Vec<&str>, Vec<&str>) =
                listed(part).into_iter().partition(|it| words(it).all(is_plain));
            let is_listed_apart =
                rest.len() == 1 && !has_any(part, &["bludgeoning", "piercing", " while ", " and "]);
            always.extend(
                named::<DamageType>(&plain.join(" ")).into_iter().filter(|_| is_listed_apart),
            );
            block.activities.push(Activity {
                partly: true,
                ..note(&title(kind, "some damage"), part, Vec::new())
            });
            continue;
        };
        // A comma may stand where the semicolon should.
        let (weapons, others): (Vec<DamageType>, Vec<DamageType>) =
            types.into_iter().partition(|it| *it <= DamageType::Slashing);
        always.extend(others);
        let modifier = |it: &DamageType| Modifier {
            kind,
            subject: Harm::Damage(*it),
            nonmagical: true,
            ..Modifier::default()
        };
        let name = title(Some(kind), "nonmagical weapons");
        let partly = weapons.is_empty()
            || has_any(part, &["silver", "adamant", "that ", "while", "not made", "except"]);

        block
            .activities
            .push(Activity { partly, ..note(&name, part, weapons.iter().map(modifier).collect()) });
    }
    always
}

fn title(kind: Option<ModifierKind>, what: &str) -> String {
    match kind {
        Some(ModifierKind::Resists) => format!("Resists {what}"),
        Some(_) => format!("Immune to {what}"),
        None => format!("Vulnerable to {what}"),
    }
}
