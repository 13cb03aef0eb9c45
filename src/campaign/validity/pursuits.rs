//! The bounds of a character's story, magic and downtime.

use super::moment;
use crate::campaign::downtime::{Downtime, Project};
use crate::campaign::magic::{ItemMagic, Magic};
use crate::campaign::story::Story;
use crate::game::bounds::{Verdict, at_most, between, name, text};
use crate::game::{Money, limits};

fn counts(counts: &[i32]) -> Verdict {
    counts.iter().try_for_each(|&count| between("A count", count, 0, limits::QUANTITY))
}

fn amount(money: Money) -> Verdict {
    between("An amount of money", money.0, 0, limits::VALUE.0)
}

pub fn valid_story(story: &Story) -> Verdict {
    text(&story.patron, limits::NAME_LENGTH)?;
    at_most("goals", story.goals.len(), limits::LIST)?;

    for goal in &story.goals {
        text(&goal.text, limits::TEXT_LENGTH)?;
        counts(&[goal.session])?;
    }
    Ok(())
}

pub fn valid_magic(magic: &Magic) -> Verdict {
    magic.rites_at.into_iter().try_for_each(moment)?;
    text(&magic.question, limits::TEXT_LENGTH)?;
    at_most("copied spells", magic.copied_spells.len(), limits::ITEMS)
}

pub fn valid_item_magic(magic: &ItemMagic) -> Verdict {
    between("Charges spent", magic.charges_spent, 0, limits::MODIFIER)?;
    between("A focus's quality", magic.quality, 0, 3)?;
    magic.struggled_at.into_iter().try_for_each(moment)?;
    if let Some(scroll) = &magic.scroll {
        name(&scroll.spell)?;
        between("A spell's level", scroll.level, 0, 9)?;
    }
    counts(&[magic.overcharge])
}

fn valid_project(project: &Project) -> Verdict {
    text(&project.subject, limits::NAME_LENGTH)?;
    text(&project.takings, limits::NAME_LENGTH)?;
    at_most("checks", project.checks.len(), 3)?;
    project.checks.iter().try_for_each(|check| name(check))?;
    between("A grade", project.grade, 0, 9)?;
    between("A DC", project.dc, 0, limits::MODIFIER)?;
    [project.money, project.keep].into_iter().try_for_each(amount)?;
    counts(&[project.days, project.days_needed, project.days_done, project.scarcity.unwrap_or(0)])
}

pub fn valid_downtime(downtime: &Downtime) -> Verdict {
    at_most("unfinished projects", downtime.projects.len(), limits::LIST)?;
    downtime.projects.iter().try_for_each(valid_project)?;
    at_most("lines in a ledger", downtime.ledger.len(), limits::LEDGER)?;
    downtime.ledger.iter().try_for_each(|line| text(&line.what, limits::TEXT_LENGTH))?;
    amount(downtime.debt)?;
    at_most("animals in a day", downtime.animals.len(), limits::LIST)?;
    counts(&[downtime.contacts, downtime.enemies, downtime.favors, downtime.discounts])
}
