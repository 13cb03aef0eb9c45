//! An hour of dice, chess or cards, with or without cheating.

use super::{gambling, ledger};
use crate::campaign::{Character, Roller};
use crate::dice::Dice;
use crate::engine::d20::{D20, Edge};
use crate::engine::{Chapter, Command, Play, Rule, Step, World, overrule, refuse};
use crate::game::{Ability, CreatureId, Money, Seconds, Skill, Test};
use crate::rulebook::Preset::{Everything, Rites};
use crate::rulebook::{Setting, number, switch};
use crate::rules::terms::Terms;
use crate::text::keyed::Keyed;
use crate::{keyed, passages};
use serde::{Deserialize, Serialize};

static ON: Setting = switch("games", "Gambling by the hour", &[Rites, Everything]);
static STEP: Setting = number("games.step", "% of the wager for each point", 10);

pub static RULE: Rule = Rule {
    id: "games",
    name: "Gambling by the hour",
    chapter: Chapter::Downtime,
    tool: Some("downtime"),
    switch: Some(&ON),
    settings: &[&STEP],
    passages: passages! {
        text "One roll settles an hour's play, for as much as the others will wager. Chess opposes \
            Intelligence and cards Wisdom, and each point of the margin moves {games.step}% of the \
            wager. At dice, 1d10 gives the points.",
        text "A cheat who beats the opponent's Perception with Sleight of Hand has advantage.",
        ruling "Bare d20s say who wins at dice. Nobody loses more than the wager, a tie moves \
            nothing, and a gaming set's proficiency counts in games of skill. A cheat who ties \
            gains nothing; one who loses is caught, and the game stops.",
    },
    ..Rule::BASE
};

keyed! {
    pub enum Game {
        Dice = "dice" "Dice",
        Chess = "chess" "Chess",
        Cards = "cards" "Cards",
    }
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct PlayGame {
    pub who: CreatureId,
    pub game: Game,
    pub wager: Money,
    /// The most that the others will put down.
    pub limit: Money,
    pub opponent: i32,
    /// The opponent's Perception bonus, if they cheat.
    pub cheats_against: Option<i32>,
}

/// The chances that `roll` beats a d20 with this bonus, and that it falls short.
fn opposed(roll: &D20, bonus: i32) -> (f64, f64) {
    let reaching =
        |over: i32| (1..=20).map(|face| roll.chance(face + bonus + over)).sum::<f64>() / 20.0;
    (reaching(1), 1.0 - reaching(0))
}

const SLEIGHT: Test = Test::Skill(Skill::SleightOfHand);

impl PlayGame {
    /// Their roll, and the opponent's bonus.
    fn rolls(&self, world: &World, character: &Character, has_edge: bool) -> (D20, i32) {
        let ability =
            if self.game == Game::Chess { Ability::Intelligence } else { Ability::Wisdom };
        let test = gambling::gaming_set(character)
            .map_or(Test::Check(ability), |set| Test::Tool(ability, set.clone()));
        let (mut roll, bonus) = match self.game {
            Game::Dice => (D20 { terms: Vec::new(), ..D20::flat(0) }, 0),
            _ => (D20::of(world, character, &test), self.opponent),
        };
        roll.terms.extend(Edge::Advantage.effect("cheating").filter(|_| has_edge));
        (roll, bonus)
    }

    pub fn terms(&self, world: &World, character: &Character) -> Terms {
        let (unseen, caught) = self
            .cheats_against
            .map_or((0.0, 0.0), |bonus| opposed(&D20::of(world, character, &SLEIGHT), bonus));
        let [fair, crooked] = [false, true].map(|has_edge| {
            let (roll, bonus) = self.rolls(world, character, has_edge);
            opposed(&roll, bonus)
        });
        let straight = 1.0 - unseen - caught;
        let mut odds = vec![
            ("Wins".into(), straight * fair.0 + unseen * crooked.0),
            ("Loses".into(), straight * fair.1 + unseen * crooked.1),
        ];
        odds.extend(self.cheats_against.map(|_| ("Is caught".into(), caught)));
        let mut terms = Terms { cost: self.wager, time: Seconds::HOUR, odds, ..Terms::default() };
        terms.bar(
            self.wager > self.limit,
            &format!("Nobody here will wager more than {}.", self.limit),
        );
        terms.bar(character.downtime.is_jailed(), "They are in prison.");
        terms
    }

    /// By how much their roll beats the opponent's.
    fn margin(
        &self,
        play: &mut Play,
        [what, against]: [&str; 2],
        roll: D20,
        bonus: i32,
        is_bare: bool,
    ) -> Step<i32> {
        let theirs = play.roll_d20(
            Roller::Monsters,
            &format!("The opponent: {against}"),
            &D20::flat(bonus),
            None,
        )?;
        let title = format!("{}: {what}", play.name(self.who));
        let ours = if is_bare {
            play.roll_d20(Roller::Players, &title, &roll, None)?
        } else {
            play.roll_for(self.who, &title, roll, None)?
        };
        Ok(ours.total.unwrap_or(0) - theirs.total.unwrap_or(0))
    }
}

impl Command for PlayGame {
    fn passes_time(&self) -> bool {
        true
    }

    fn run(&self, play: &mut Play) -> Step<String> {
        play.acts(self.who)?;
        let (who, character) = (self.who, play.living(self.who)?);
        if self.wager <= Money::ZERO {
            return refuse("There has to be a wager.");
        }
        let (name, game) = (character.name().to_string(), self.game.key());
        overrule(play, self.terms(&play.world, character).shortfall(character))?;
        if !play.spend_time(who, Seconds::HOUR)? {
            return Ok(format!("{name}'s game is cut short"));
        }
        let mut sleight = 0;
        if let Some(perception) = self.cheats_against {
            let roll = D20::of(&play.world, play.character(who)?, &SLEIGHT);
            sleight =
                self.margin(play, ["Sleight of Hand", "Perception"], roll, perception, false)?;
        }
        if sleight < 0 {
            ledger::post(play, who, &format!("caught cheating at {game}"), Money::ZERO)?;
            return Ok(format!("{name} is caught cheating"));
        }
        let (roll, bonus) = self.rolls(&play.world, play.character(who)?, sleight > 0);
        let mut points = self.margin(play, [game; 2], roll, bonus, self.game == Game::Dice)?;
        if self.game == Game::Dice && points != 0 {
            points = points.signum()
                * play.roll_dice(Roller::Tables, "Points won or lost", &Dice::pool(1, 10))?;
        }
        let mut amount = self.wager * (points.abs() * play.number(&STEP)).min(100) / 100;
        if points < 0 {
            amount = amount.min(ledger::purse(play, who)?);
        }
        match points {
            0 => return Ok(format!("{name} breaks even at {game}")),
            1.. => ledger::earn(play, who, amount, game)?,
            _ => ledger::spend(play, who, amount, &format!("losing at {game}"))?,
        }
        Ok(format!("{name} {} {amount} at {game}", if points > 0 { "wins" } else { "loses" }))
    }
}
