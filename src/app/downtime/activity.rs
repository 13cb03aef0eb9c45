//! Choosing what one character does with their downtime.

use crate::app::kit::{
    Choice, Page, Sheet, Then, keyed_subject, open, party_choices, run_and_close_quietly, run_then,
    sheets,
};
use crate::app::widgets::{Keyboard, block, button, paragraph, terms_box};
use houserules::campaign::Character;
use houserules::campaign::downtime::{Activity, Project};
use houserules::campaign::inventory::{Item, ItemKind};
use houserules::campaign::magic::Rarity;
use houserules::content::catalog;
use houserules::dice::Dice;
use houserules::game::{CreatureId, Money, Skill, limits};
use houserules::rules::combat::sundering;
use houserules::rules::downtime::stretch::{self, Assign};
use houserules::rules::downtime::{self, Pursuit, carousing, crafting, crime, learning, temple};
use houserules::text::keyed::Keyed;
use houserules::text::search::matches;

sheets! {
    pub sheet(who: CreatureId) = "downtime" => draw;
    pub scribe(who: CreatureId) = "scribe" => draw_scribe;
    particulars(who: CreatureId, activity: Activity) = "activity" => draw_particulars;
}

fn draw(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let world = page.world.clone();
    let (character, book) = (world.character(who)?, &world.rulebook);
    let is_offered = |&&activity: &&Activity| match activity {
        Activity::Prison => false,
        Activity::Repair => sundering::RULE.is_on(book),
        _ => Pursuit::of(activity).rule.is_on(book),
    };
    let choose = |&activity: &Activity| button(activity.label(), open(particulars(who, activity)));
    let mut buttons = vec![button(
        "Take it easy",
        run_and_close_quietly(Assign { who, choice: stretch::Choice::Relax }),
    )];
    buttons.extend(Activity::ALL.iter().filter(is_offered).map(choose));
    Some(Sheet::new(&format!("What does {} do?", character.name()), vec![block("grid", buttons)]))
}

keyed_subject!(Activity);

fn draw_scribe(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    planning(page, who, Activity::Scribe, vec![Then::Visit("#/downtime".into())])
}

fn draw_particulars(page: &mut Page, who: CreatureId, activity: Activity) -> Option<Sheet> {
    planning(page, who, activity, vec![Then::CloseSheet, Then::HideReport])
}

fn planning(
    page: &mut Page,
    who: CreatureId,
    activity: Activity,
    then: Vec<Then>,
) -> Option<Sheet> {
    let world = page.world.clone();
    let (character, pursuit) = (world.character(who)?, Pursuit::of(activity));
    let mut project = downtime::usual(&world.rulebook, activity);
    let planned = stretch::in_hand(&world, character).filter(|it| it.days_needed == 0);
    let old = planned.filter(|it| it.activity == activity).cloned();
    let old = old.unwrap_or_else(|| suggested(character, project.clone()));
    if let Err(lack) = fields(page, character, &old, &mut project) {
        return Some(
            Sheet::new(activity.label(), vec![paragraph(lack)])
                .action("Choose something else", open(sheet(who))),
        );
    }
    let body = vec![
        page.fields("fields"),
        terms_box(&(pursuit.terms)(&world, character, &project), character),
        page.rule_link(pursuit.rule),
    ];
    let sheet = Sheet::new(activity.label(), body);
    Some(
        sheet.action(
            "Plan it",
            run_then(Assign { who, choice: stretch::Choice::Start(project) }, then),
        ),
    )
}

/// What the fields start from, for an activity that is not planned yet.
fn suggested(character: &Character, usual: Project) -> Project {
    let profile = &character.profile;
    let skill = profile.skills.first().map_or("Athletics", |skill| skill.label());
    let trade = profile.tools.first().map_or(skill, String::as_str);
    match usual.activity {
        Activity::Scribe => Project { grade: 1, ..usual },
        Activity::Crime => Project {
            grade: 1,
            checks: [0, 2, 5].map(|it| crime::CHECKS[it].into()).into(),
            ..usual
        },
        Activity::Work => Project { checks: vec![trade.into()], ..usual },
        Activity::Research => Project { dc: 15, checks: vec!["Investigation".into()], ..usual },
        Activity::Business => Project { money: Money::gold(10), takings: "4d6".into(), ..usual },
        _ => usual,
    }
}

/// The position of one of `names`, starting from the project's grade.
fn grade_field(page: &mut Page, key: &str, label: &str, names: &[&str], old: &Project) -> i32 {
    page.among(key, label, names, (old.grade as usize).min(names.len() - 1)) as i32
}

fn name_field(
    page: &mut Page,
    key: &str,
    label: &str,
    names: &[&str],
    old: Option<&String>,
) -> String {
    let usual = names.iter().position(|name| old.is_some_and(|old| old == name)).unwrap_or(0);
    names[page.among(key, label, names, usual)].into()
}

/// The error says why there is nothing to do it with.
fn fields(
    page: &mut Page,
    character: &Character,
    old: &Project,
    project: &mut Project,
) -> Result<(), &'static str> {
    let book = page.world.rulebook.clone();

    match project.activity {
        Activity::Craft | Activity::Enchant | Activity::Repair => {
            return workshop(page, character, old, project);
        }
        Activity::Scribe => {
            project.subject = page.name("spell", "Spell", &old.subject);
            project.grade = page.whole("level", "Level", (0, 9), old.grade);
            project.money = page.money("components", "Components", old.money);
        }
        Activity::Help => {
            let mut others = party_choices(&page.world);
            others.retain(|(id, _)| CreatureId::read(id) != Some(character.id));
            let helped =
                others.iter().position(|(id, _)| CreatureId::read(id) == old.helps).unwrap_or(0);
            let (id, name) = others
                .get(page.pick("helps", "Whom", &others, helped))
                .ok_or("There is nobody else to help.")?;
            (project.helps, project.subject) = (CreatureId::read(id), name.clone());
        }
        Activity::Carouse => {
            project.grade = grade_field(page, "class", "Among the", &carousing::CLASSES, old)
        }
        Activity::Crime => {
            let hauls: Vec<String> = crime::hauls(&book)
                .iter()
                .map(|(dc, loot)| format!("{loot}, at DC {dc}"))
                .collect();
            let hauls: Vec<&str> = hauls.iter().map(String::as_str).collect();
            project.grade = grade_field(page, "dc", "The job", &hauls, old);
            page.widen();
            project.money = page.money("outlay", "Outlay", old.money);
            for index in 0..crime::CHECKS_MADE {
                let (key, label) = (format!("check-{index}"), format!("Check {}", index + 1));
                project.checks.push(name_field(
                    page,
                    &key,
                    &label,
                    &crime::CHECKS,
                    old.checks.get(index),
                ));
            }
        }
        Activity::Temple => {
            let skills = ["Religion", "Persuasion"];
            project.checks.push(name_field(page, "skill", "With", &skills, old.checks.first()));
            project.grade = grade_field(page, "reward", "Hoping for", &temple::REWARDS, old);
        }
        Activity::Gamble => project.money = page.money("stake", "Stake each week", old.money),
        Activity::Work => {
            project.subject = check_field(page, character, old);
            project.checks.push(project.subject.clone());
            project.dc = page.dc("dc", "DC to earn", (1, limits::MODIFIER), old.dc);
        }
        Activity::Research => {
            project.subject = page.name("subject", "Subject", &old.subject);
            project.days = page.whole("days", "Days", (1, limits::DAYS_PER_ADVANCE), old.days);
            project.money = page.money("cost", "Cost", old.money);
            project.checks.push(check_field(page, character, old));
            project.dc = page.dc("dc", "DC", (1, limits::MODIFIER), old.dc);
        }
        Activity::Business => {
            project.subject = page.name("subject", "The business", &old.subject);
            project.money = page.money("upkeep", "Upkeep a week", old.money);
            project.takings = page.checked_text(
                "takings",
                "Takings a week, as dice in gp",
                &old.takings,
                Keyboard::Dice,
                &|text| Dice::read(text).err().map(|misread| format!("must be dice: {misread}")),
            );
        }
        Activity::Sell => {
            let item =
                item_field(page, character, old, project, |item| item.magic.rarity.is_some())
                    .ok_or(
                        "They have no magic item. Add one under Magic, or give an item a rarity.",
                    )?;
            let usual =
                crafting::value(item.magic.rarity.unwrap_or_default(), item.magic.consumable);
            let value = if old.item == Some(item.id) { old.money } else { usual };
            project.money = page.money(&format!("value-{}", item.id), "Its value", value);
        }
        Activity::Train => {
            let week = book.number(&stretch::WEEK);
            project.grade = grade_field(page, "kind", "To learn", &learning::SUBJECTS, old);
            project.subject = page.name("subject", "Which", &old.subject);
            project.days = week * page.whole("weeks", "Weeks", (1, 200), old.days / week);
        }
        Activity::Prison => {}
    }
    Ok(())
}

/// Any skill, or one of their tools.
fn check_field(page: &mut Page, character: &Character, old: &Project) -> String {
    let tools = character.profile.tools.iter().map(String::as_str);
    let names: Vec<&str> = tools.chain(Skill::ALL.iter().map(|skill| skill.label())).collect();
    let chosen = name_field(page, "check", "Skill or tool", &names, old.checks.first());
    page.widen();
    chosen
}

fn item_field<'a>(
    page: &mut Page,
    character: &'a Character,
    old: &Project,
    project: &mut Project,
    fits: fn(&Item) -> bool,
) -> Option<&'a Item> {
    let items: Vec<&Item> = character.inventory.items.iter().filter(|item| fits(item)).collect();
    let options: Vec<Choice> =
        items.iter().map(|item| (item.id.to_string(), item.name.clone())).collect();
    let planned = items.iter().position(|item| Some(item.id) == old.item).unwrap_or(0);
    let item = *items.get(page.pick("item", "Item", &options, planned))?;
    (project.item, project.subject) = (Some(item.id), item.name.clone());
    Some(item)
}

fn workshop(
    page: &mut Page,
    character: &Character,
    old: &Project,
    project: &mut Project,
) -> Result<(), &'static str> {
    let book = page.world.rulebook.clone();
    if project.activity == Activity::Repair {
        item_field(page, character, old, project, |item| item.weapon.hp_lost > 0)
            .ok_or("None of their weapons is damaged.")?;
    } else {
        project.subject = page.name("subject", "Item", &old.subject);
    }
    if project.activity == Activity::Enchant {
        let rarity = Rarity::ALL.get(old.grade as usize).copied().unwrap_or_default();
        project.grade = page.choice("rarity", "Rarity", rarity).index() as i32;
        project.scarcity = crafting::SCARCITIES[page.among(
            "materials",
            "Materials are",
            &["At hand", "Sought in a city", "Sought elsewhere"],
            crafting::SCARCITIES.iter().position(|&it| it == old.scarcity).unwrap_or(0),
        )];
        project.consumable =
            page.switch("consumable", "It is used up, like a potion", old.consumable);
    } else {
        let planned = Some(old.money).filter(|_| old.subject == project.subject);
        let listed = planned
            .or(catalog::find(&project.subject).map(|ware| ware.price))
            .filter(|&price| price > Money::ZERO);
        project.money = match listed {
            Some(price) => page.money("price", "List price", price),
            None => page.needed_money("price", "List price"),
        };
    }
    let mut tools: Vec<&str> = character.profile.tools.iter().map(String::as_str).collect();
    let standard = catalog::WARES.iter().filter(|ware| {
        ware.kind == ItemKind::Tool
            && ["Tools", "Supplies", "Kit", "Utensils"].iter().any(|word| ware.name.ends_with(word))
    });
    tools.extend(
        standard
            .map(|ware| ware.name)
            .filter(|name| !character.profile.tools.iter().any(|tool| tool == name)),
    );
    let tool = name_field(page, "tool", "Tools", &tools, old.checks.first());
    page.widen();
    let is_alchemy = old.consumable || matches("alchem", &tool);
    project.checks.push(tool);
    if crafting::has_shortcuts(&book) {
        if project.activity == Activity::Craft {
            project.consumable = page.switch("alchemy", "It is alchemy", is_alchemy);
        }
        project.rushed = page.switch("rush", "Rush it", old.rushed);
    }
    if project.rushed {
        let lowest = project.dc;
        project.dc = page.dc("dc", "DC to rush", (lowest, limits::MODIFIER), old.dc.max(lowest));
    }
    Ok(())
}
