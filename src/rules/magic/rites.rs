//! An hour of prayer, for a blessing or a curse.

use super::boons;
use crate::campaign::Character;
use crate::campaign::inventory::ItemKind;
use crate::campaign::magic::Boon;
use crate::campaign::story::Morality;
use crate::engine::d20::{D20, Edge};
use crate::engine::{Chapter, Command, Event, Play, Rule, Step, World};
use crate::game::{ClassKind, CreatureId, CreatureType, Money, RestLength, Seconds, Skill, Test};
use crate::passages;
use crate::rulebook::Preset::{Everything, Rites};
use crate::rulebook::{Setting, alternative, number, switch};
use crate::rules::language::using::Use;
use crate::rules::story::inspiration;
use crate::rules::terms::{self, Terms};
use serde::{Deserialize, Serialize};

pub static ON: Setting = switch("rites", "Religious rites", &[Rites, Everything]);
static DC: Setting = number("rites.dc", "Religion DC", 15).between(1, 40);
static OFFENSE: Setting =
    number("rites.offense", "A total that offends, at most", 5).between(0, 20);
static RADIANT: Setting = number("rites.radiant", "A paladin's radiant damage", 1).between(1, 20);
static USES_WATER: Setting = alternative("rites.water", "Each rite uses up a flask of holy water");

pub static RULE: Rule = Rule {
    id: "rites",
    name: "Religious rites",
    chapter: Chapter::Magic,
    tool: Some("magic"),
    switch: Some(&ON),
    settings: &[&DC, &OFFENSE, &RADIANT],
    passages: passages! {
        text "Once between long rests, someone trained in Religion can pray for an hour with holy \
            water and a holy symbol. DC {rites.dc} Religion earns inspiration. {rites.offense} or \
            less offends their god, and puts their Wisdom saves at disadvantage.",
        text "Praying two days running brings disadvantage. A vivid description or an offering \
            brings advantage.",
        text "Success also gives a paladin +{rites.radiant} radiant damage against evil and undead \
            foes, and a cleric a boon.",
        ruling "It is the total that offends, not the die. A failure still counts as having \
            prayed. All but the inspiration ends with the next long rest.",
        ruling "The holy water is not used up[, as the rule asks only that they have it]."
            .unless(&USES_WATER),
    },

    react: |play, who, event| {
        if event == Event::Rested(RestLength::Long) {
            play.character_mut(who)?.magic.rites_spent = false;
        }
        Ok(())
    },
    ..Rule::BASE
};

pub fn is_blessed(world: &World, character: &Character) -> bool {
    character.is_under("radiance") && world.rulebook.is_on(&ON)
}

/// The monster list has no alignments, so beyond fiends and the undead it takes the DM's word.
pub fn radiant_damage(
    world: &World,
    attacker: &Character,
    target: Option<&Character>,
    is_evil: bool,
) -> Option<i32> {
    let is_known_evil = target.is_some_and(|target| match &target.monster {
        Some(monster) => {
            matches!(monster.creature_type, CreatureType::Undead | CreatureType::Fiend)
        }
        None => matches!(target.story.alignment, Some((_, Morality::Evil))),
    });
    (is_blessed(world, attacker) && (is_evil || is_known_evil))
        .then(|| world.rulebook.number(&RADIANT))
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PerformRites {
    pub who: CreatureId,
    /// Richly described, or with a gift that is not coin.
    pub lavish: bool,
    pub offering: Money,
    pub boon: Boon,
    /// The shield's material, the question, or the favored weapon.
    pub wish: String,
}

impl PerformRites {
    fn d20(&self, world: &World, character: &Character) -> D20 {
        let mut roll = D20::of(world, character, &Test::Skill(Skill::Religion));
        let last = character.magic.rites_at.map(|last| world.now.day() - last.day());
        let when =
            last.and_then(|days| ["prayed today", "prayed yesterday"].get(days.max(0) as usize));
        roll.terms.extend(when.and_then(|when| Edge::Disadvantage.effect(when)));
        roll.terms.extend(
            Edge::Advantage
                .effect("devotion")
                .filter(|_| self.lavish || self.offering > Money::ZERO),
        );
        roll
    }

    pub fn terms(&self, world: &World, character: &Character) -> Terms {
        let (roll, book, inventory) =
            (self.d20(world, character), &world.rulebook, &character.inventory);
        let dc = book.number(&DC);
        let odds = vec![
            (format!("Blessed, DC {dc}"), roll.chance(dc)),
            ("Cursed".into(), 1.0 - roll.chance(dc.min(book.number(&OFFENSE) + 1))),
        ];
        let note = format!("Religion {}", roll.summary());
        let mut terms =
            Terms { cost: self.offering, time: Seconds::HOUR, odds, note, ..Terms::default() };
        terms.need_skill(character, Skill::Religion);
        terms.need_item(character, "Holy Water");
        terms.need(
            inventory
                .items
                .iter()
                .any(|item| item.kind == ItemKind::HolySymbol && inventory.is_at_hand(item)),
            "a holy symbol",
        );
        terms.bar(
            character.magic.rites_spent,
            "They have not had a long rest since their last rites.",
        );
        terms
    }
}

impl Command for PerformRites {
    fn passes_time(&self) -> bool {
        true
    }

    fn run(&self, play: &mut Play) -> Step<String> {
        play.acts(self.who)?;
        let (who, character) = (self.who, play.living(self.who)?);
        let (roll, name) = (self.d20(&play.world, character), character.name().to_string());
        let began = play.world.now;
        terms::accept(play, who, &self.terms(&play.world, character), "an offering")?;
        if !play.spend_time(who, Seconds::HOUR)? {
            return Ok(format!("{name}'s rites are cut short"));
        }
        let gear = &play.character(who)?.inventory.items;
        let flask = gear.iter().find(|item| item.ware == "holy-water").map(|item| item.id);
        if let Some(flask) = flask.filter(|_| play.book().is_on(&USES_WATER)) {
            play.character_mut(who)?.inventory_mut().take(flask, 1);
        }
        let magic = &mut play.character_mut(who)?.magic;
        (magic.rites_at, magic.rites_spent) = (Some(began), true);
        let rolled =
            play.roll_for(who, &format!("{name}: Religion"), roll, Some(play.number(&DC)))?;
        if rolled.passed {
            inspiration::grant(play, who)?;
            if play.character(who)?.profile.level_in(ClassKind::Paladin) > 0 {
                Use::built_in(play, "radiance", who, &[who])?;
            }
            if play.character(who)?.profile.level_in(ClassKind::Cleric) > 0 {
                boons::bestow(play, who, self.boon, &self.wish)?;
            }
            return Ok(format!("{name} is blessed"));
        }
        let offense = play.number(&OFFENSE);
        let offends = match rolled.total {
            Some(total) => total <= offense,
            None => play.choose(&format!("Was the total {offense} or less?"), &["No", "Yes"])? == 1,
        };
        if offends {
            Use::built_in(play, "offended-god", who, &[who])?;
        }
        Ok(format!("{name}'s prayer {}", if offends { "offends" } else { "goes unanswered" }))
    }
}
