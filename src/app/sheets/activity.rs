//! Choosing what one character does with their downtime.

use crate::app::fields::{Choice, party_choices};
use crate::app::kit::*;
use houserules::campaign::downtime::{Activity, Project};
use houserules::campaign::inventory::{Item, ItemKind};
use houserules::campaign::magic::Rarity;
use houserules::dice::Dice;
use houserules::rules::combat::sundering;
use houserules::rules::downtime::stretch::{self, Assign};
use houserules::rules::downtime::{self, Pursuit, carousing, crafting, crime, learning, temple};
use houserules::search::matches;

pub fn sheet(page: &mut Page, who: Id) -> Option<Sheet> {
    let campaign = page.campaign.clone();
    let (character, book) = (campaign.character(who)?, &campaign.rulebook);
    let is_offered = |&&activity: &&Activity| match activity {
        Activity::Prison => false,
        Activity::Repair => (sundering::RULE.active)(book),
        _ => (Pursuit::of(activity).rule.active)(book),
    };
    let choose = |&activity: &Activity| {
        button(activity.label(), open(move |page| particulars(page, who, activity, leaving())))
    };
    let mut buttons =
        vec![button("Take it easy", run_and_close_quietly(Assign(who, stretch::Choice::Relax)))];
    buttons.extend(Activity::ALL.iter().filter(is_offered).map(choose));
    Some(Sheet::new(&format!("What does {} do?", character.name()), vec![block("grid", buttons)]))
}

pub fn scribe(page: &mut Page, who: Id) -> Option<Sheet> {
    particulars(page, who, Activity::Scribe, go("#/downtime".into()))
}

fn particulars(page: &mut Page, who: Id, activity: Activity, then: Handler) -> Option<Sheet> {
    let campaign = page.campaign.clone();
    let (character, pursuit) = (campaign.character(who)?, Pursuit::of(activity));
    let mut project = downtime::usual(&campaign.rulebook, activity);
    if let Err(lack) = fields(page, character, &mut project) {
        return Some(
            Sheet::new(activity.label(), vec![paragraph(lack)])
                .action("Choose something else", open(move |page| sheet(page, who))),
        );
    }
    let body = vec![
        page.fields("fields"),
        terms_box(&(pursuit.terms)(&campaign, character, &project), character),
        page.rule_link(pursuit.rule),
    ];
    Some(
        Sheet::new(activity.label(), body)
            .action("Plan it", run_then(Assign(who, stretch::Choice::Start(project)), then)),
    )
}

/// The error says why there is nothing to do it with.
fn fields(
    page: &mut Page,
    character: &Character,
    project: &mut Project,
) -> Result<(), &'static str> {
    let book = page.campaign.rulebook.clone();

    match project.activity {
        Activity::Craft | Activity::Enchant | Activity::Repair => {
            return workshop(page, character, project);
        }
        Activity::Scribe => {
            project.subject = page.name("spell", "Spell", "");
            project.grade = page.whole("level", "Level", (0, 9), 1);
            project.money = page.money("components", "Components", Money::ZERO);
        }
        Activity::Help => {
            let mut others = party_choices(&page.campaign);
            others.retain(|(id, _)| Id::read(id) != Some(character.id));
            let (id, name) = others
                .get(page.pick("helps", "Whom", &others, 0))
                .ok_or("There is nobody else to help.")?;
            (project.helps, project.subject) = (Id::read(id), name.clone());
        }
        Activity::Carouse => {
            project.grade = page.among("class", "Among the", &carousing::CLASSES, 0) as i32
        }
        Activity::Crime => {
            let hauls: Vec<Choice> = crime::hauls(&book)
                .iter()
                .map(|(dc, loot)| (dc.to_string(), format!("{loot}, at DC {dc}")))
                .collect();
            project.grade = page.pick("dc", "The job", &hauls, 1) as i32;
            page.widen();
            project.money = page.money("outlay", "Outlay", project.money);
            for (index, default) in [0, 2, 5].into_iter().enumerate().take(crime::CHECKS_MADE) {
                project.checks.push(
                    crime::CHECKS[page.among(
                        &format!("check-{index}"),
                        &format!("Check {}", index + 1),
                        &crime::CHECKS,
                        default,
                    )]
                    .into(),
                );
            }
        }
        Activity::Temple => {
            let skills = ["Religion", "Persuasion"];
            project.checks.push(skills[page.among("skill", "With", &skills, 0)].into());
            project.grade = page.among("reward", "Hoping for", &temple::REWARDS, 0) as i32;
        }
        Activity::Gamble => project.money = page.money("stake", "Stake each week", project.money),
        Activity::Work => {
            let known = character.profile.tools.first().map(String::as_str).or(character
                .profile
                .skills
                .first()
                .map(|skill| skill.label()));
            project.subject = check_field(page, character, known.unwrap_or("Athletics"));
            project.checks.push(project.subject.clone());
            project.dc = page.dc("dc", "DC to earn", (1, limits::MODIFIER), project.dc);
        }
        Activity::Research => {
            project.subject = page.name("subject", "Subject", "");
            project.days = page.whole("days", "Days", (1, limits::DAYS_PER_ADVANCE), project.days);
            project.money = page.money("cost", "Cost", Money::ZERO);
            project.checks.push(check_field(page, character, "Investigation"));
            project.dc = page.dc("dc", "DC", (1, limits::MODIFIER), 15);
        }
        Activity::Business => {
            project.subject = page.name("subject", "The business", "");
            project.money = page.money("upkeep", "Upkeep a week", Money::gold(10));
            project.takings = page.checked_text(
                "takings",
                "Takings a week, as dice in gp",
                "4d6",
                Keyboard::Dice,
                &|text| Dice::read(text).err().map(|misread| format!("must be dice: {misread}")),
            );
        }
        Activity::Sell => {
            let item = item_field(page, character, project, |item| item.magic.rarity.is_some())
                .ok_or("They have no magic item. Add one under Magic, or give an item a rarity.")?;
            project.money = page.money(
                &format!("value-{}", item.id),
                "Its value",
                crafting::value(item.magic.rarity.unwrap_or_default(), item.magic.consumable),
            );
        }
        Activity::Train => {
            project.grade = page.among("kind", "To learn", &learning::SUBJECTS, 0) as i32;
            project.subject = page.name("subject", "Which", "");
            project.days = book.figure(&stretch::WEEK)
                * page.whole(
                    "weeks",
                    "Weeks",
                    (1, 200),
                    project.days / book.figure(&stretch::WEEK),
                );
        }
        Activity::Prison => {}
    }
    Ok(())
}

/// Any skill, or one of their tools.
fn check_field(page: &mut Page, character: &Character, default: &str) -> String {
    let tools = character.profile.tools.iter().map(String::as_str);
    let names: Vec<&str> = tools.chain(Skill::ALL.iter().map(|skill| skill.label())).collect();
    let chosen = page.among(
        "check",
        "Skill or tool",
        &names,
        names.iter().position(|name| *name == default).unwrap_or(0),
    );
    page.widen();
    names[chosen].into()
}

fn item_field<'a>(
    page: &mut Page,
    character: &'a Character,
    project: &mut Project,
    fits: fn(&Item) -> bool,
) -> Option<&'a Item> {
    let items: Vec<&Item> = character.inventory.items.iter().filter(|item| fits(item)).collect();
    let options: Vec<Choice> =
        items.iter().map(|item| (item.id.to_string(), item.name.clone())).collect();
    let item = *items.get(page.pick("item", "Item", &options, 0))?;
    (project.item, project.subject) = (Some(item.id), item.name.clone());
    Some(item)
}

fn workshop(
    page: &mut Page,
    character: &Character,
    project: &mut Project,
) -> Result<(), &'static str> {
    let book = page.campaign.rulebook.clone();
    if project.activity == Activity::Repair {
        item_field(page, character, project, |item| item.weapon.hp_lost > 0)
            .ok_or("None of their weapons is damaged.")?;
    } else {
        project.subject = page.name("subject", "Item", "");
    }
    if project.activity == Activity::Enchant {
        project.grade = page.choice("rarity", "Rarity", Rarity::Common).index() as i32;
        project.scarcity = crafting::SCARCITIES[page.among(
            "materials",
            "Materials are",
            &["At hand", "Sought in a city", "Sought elsewhere"],
            0,
        )];
        project.consumable = page.switch("consumable", "It is used up, like a potion", false);
    } else {
        let listed = catalog::find(&project.subject)
            .map(|ware| ware.price)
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
    let tool = tools[page.among("tool", "Tools", &tools, 0)];
    page.widen();
    project.checks.push(tool.into());
    if crafting::has_shortcuts(&book) {
        if project.activity == Activity::Craft {
            project.consumable = page.switch("alchemy", "It is alchemy", matches("alchem", tool));
        }
        project.rushed = page.switch("rush", "Rush it", false);
    }
    if project.rushed {
        let lowest = project.dc;
        project.dc = page.dc("dc", "DC to rush", (lowest, limits::MODIFIER), lowest);
    }
    Ok(())
}
