//! Alignment that follows deeds, on a chart that only the DM sees.

use crate::campaign::Character;
use crate::campaign::story::{Morality, Order, alignment_name};
use crate::engine::{
    Chapter, Command, Event, PendingRoll, Play, Rule, Step, Table, Tally, World, refuse, row,
};
use crate::game::{Audience, CreatureId, RestLength};
use crate::passages;
use crate::rulebook::Preset::{Consequences, Everything};
use crate::rulebook::{Rulebook, Setting, alternative, number, switch};
use crate::text::keyed::Keyed;
use crate::text::words::{count, signed};
use serde::{Deserialize, Serialize};

static ON: Setting = switch("alignment", "Alignment follows deeds", &[Consequences, Everything]);
static REACH: Setting =
    number("alignment.reach", "From a band's middle to its edge", 4).between(1, 20);
static GRAY: Setting = number("alignment.gray", "Width of a gray zone", 4).between(1, 20);
pub static WEIGHTIEST: Setting =
    number("alignment.deed", "Most points for one deed", 3).between(1, 5);
static UNLUCKY: Setting = number("alignment.unlucky", "Unlucky points", 2).between(0, 10);
static RECENTERS: Setting =
    alternative("alignment.recenters", "Fitting deeds may lead back, and then recenter the marker");

const fn secret(key: &'static str, least: i32, outlasts_the_table: bool) -> Tally {
    let mut tally = Tally::new(key, "");
    (tally.least, tally.audience, tally.outlasts_the_table) =
        (least, Audience::Dm, outlasts_the_table);
    tally
}

/// From the middle of their band. Toward good is above 0.
const STRAYED: Tally = secret("alignment.strayed", -999, true);
const UNLUCKY_SPENT: Tally = secret("alignment.unlucky", 0, false);

pub static RULE: Rule = Rule {
    id: "alignment",
    name: "Alignment",
    chapter: Chapter::Story,
    tool: Some("party"),
    switch: Some(&ON),
    settings: &[&REACH, &GRAY, &WEIGHTIEST, &UNLUCKY],
    passages: passages! {
        text "A character begins in the middle of the good, neutral or evil band of a chart that \
            the DM keeps. A deed that does not fit moves them by 1 to {alignment.deed} points \
            toward where it belongs.",
        text "Between bands lie gray zones of doubt. There the DM has {alignment.unlucky} unlucky \
            points, refilled by a long rest. One forces a second d20 on an attack, check or save, \
            once rolled, and the DM picks which counts.",
        text "Crossing into another band puts them in its middle. The player learns that it \
            happened, but not why.",
        ruling "On the chart, a band reaches {alignment.reach} points to either side and a gray \
            zone is {alignment.gray} wide. Law and chaos are only a label.",
        ruling "Fitting deeds may lead back, without recentering.".unless(&RECENTERS),
    },
    table,
    react: |play, who, event| {
        if event == Event::Rested(RestLength::Long) {
            UNLUCKY_SPENT.set(play.character_mut(who)?, 0);
        }
        Ok(())
    },
    after_roll: offer_bad_luck,
    follow: follow_the_chart,
    tallies: |_| vec![STRAYED, UNLUCKY_SPENT],
    ..Rule::BASE
};

fn table(_: &World) -> Table {
    const SKETCHES: [(&str, &str); 9] = [
        ("Keeps faith with both the law and the weak", "gold dragons, paladins"),
        ("Helps where help is needed, rules or no rules", "celestials, gnomes"),
        ("Follows a kind heart over anyone's orders", "copper dragons, unicorns"),
        ("Lives by a code, wherever it leads", "monks"),
        ("Takes no side, and each day as it comes", "druids, lizardfolk"),
        ("Answers to nobody", "many rogues and barbarians"),
        ("Takes all that the rules can be made to allow", "devils, hobgoblins"),
        ("Does whatever pays, to whomever", "goblins"),
        ("Wrecks things out of spite or appetite", "demons, red dragons"),
    ];
    let names = Morality::ALL
        .iter()
        .flat_map(|&morality| Order::ALL.iter().map(move |&order| alignment_name(order, morality)));
    let rows =
        names.zip(SKETCHES).map(|(name, (sketch, examples))| row(&[&name, sketch, examples]));
    [row(&["Alignment", "In short", "Such as"])].into_iter().chain(rows).collect()
}

#[derive(PartialEq)]
pub struct Chart {
    pub reach: i32,
    pub gray: i32,
}

impl Chart {
    pub fn of(book: &Rulebook) -> Self {
        Self { reach: book.number(&REACH), gray: book.number(&GRAY) }
    }

    pub fn middle(&self, morality: Morality) -> i32 {
        (1 - morality.index() as i32) * (2 * self.reach + self.gray + 1)
    }

    pub fn end(&self) -> i32 {
        self.middle(Morality::Good) + self.reach
    }

    /// Where they are on it, once they have declared an alignment.
    pub fn marker(&self, character: &Character) -> Option<i32> {
        Some(self.middle(character.story.alignment?.1) + STRAYED.of(character))
    }

    /// `None` in a gray zone.
    pub fn band(&self, marker: i32) -> Option<Morality> {
        let marker = marker.clamp(-self.end(), self.end());
        Morality::ALL.iter().copied().find(|&band| (marker - self.middle(band)).abs() <= self.reach)
    }
}

/// In a new band a marker starts at the middle. On a chart with new numbers it keeps its place in
/// its band or gray zone.
fn follow_the_chart(play: &mut Play, before: &World) -> Step {
    let (old, new) = (Chart::of(&before.rulebook), Chart::of(play.book()));
    let band = |it: &Character| it.story.alignment.map(|(_, morality)| morality);
    for character in &mut play.world.characters {
        let strayed = STRAYED.of(character);
        let distance = match strayed.abs() - old.reach {
            _ if before.character(character.id).is_some_and(|it| band(it) != band(character)) => 0,
            _ if old == new => continue,
            ..=0 => strayed.abs().min(new.reach),
            in_gray => new.reach + in_gray.min(new.gray),
        };
        STRAYED.set(character, strayed.signum() * distance);
    }
    Ok(())
}

/// They have them only in a gray zone.
pub fn unlucky_points(book: &Rulebook, character: &Character) -> Option<i32> {
    let chart = Chart::of(book);
    let is_gray = chart.band(chart.marker(character)?).is_none();
    is_gray.then(|| (book.number(&UNLUCKY) - UNLUCKY_SPENT.of(character)).max(0))
}

fn offer_bad_luck(play: &mut Play, pending: &mut PendingRoll) -> Step {
    let points = unlucky_points(play.book(), play.character(pending.who)?).unwrap_or(0);
    if points == 0 || !pending.has_dice() || (pending.dc.is_some() && !pending.rolled.passed) {
        return Ok(());
    }
    let spend = format!("Force a second d20 ({} left)", count(points, "point"));
    if play.choose(
        &format!("{}. Spend an unlucky point?", pending.standing()),
        &["Let it stand", &spend],
    )? == 0
    {
        return Ok(());
    }
    UNLUCKY_SPENT.add(play, pending.who, 1)?;
    play.whisper(format!("One of {}'s unlucky points is spent.", play.name(pending.who)));
    let second = pending.roll_another(play, "a second d20")?;
    let [worse, better] = if pending.is_bettered_by(second) {
        [pending.rolled, second]
    } else {
        [second, pending.rolled]
    };
    let options =
        [format!("The worse, {}", worse.result()), format!("The better, {}", better.result())];
    let keeps_better =
        worse != better && play.choose("Which roll counts?", &[&options[0], &options[1]])? == 1;
    pending.replace(play, if keeps_better { better } else { worse });
    Ok(())
}

#[derive(Serialize, Deserialize)]
pub struct Declare {
    pub who: CreatureId,
    pub order: Order,
    pub morality: Morality,
}

impl Command for Declare {
    fn run(&self, play: &mut Play) -> Step<String> {
        let Self { who, order, morality } = *self;
        play.character_mut(who)?.story.alignment = Some((order, morality));
        let name = play.name(who);
        Ok(format!("{name} is {}", alignment_name(order, morality).to_ascii_lowercase()))
    }
}

/// Moves the marker. Good deeds are above 0.
#[derive(Serialize, Deserialize)]
pub struct JudgeDeed {
    pub who: CreatureId,
    pub points: i32,
}

impl Command for JudgeDeed {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = true;
        let Self { who, points } = *self;
        let (chart, name) = (Chart::of(play.book()), play.name(who));
        let recenters = play.book().is_on(&RECENTERS);
        let weightiest = play.number(&WEIGHTIEST);
        let character = play.character_mut(who)?;
        let declared = character.story.alignment.zip(chart.marker(character));
        let Some(((order, mut morality), marker)) =
            declared.filter(|_| (1..=weightiest).contains(&points.abs()))
        else {
            return refuse(format!(
                "A deed takes a declared alignment, and 1 to {weightiest} points."
            ));
        };
        let was_gray = chart.band(marker).is_none();
        let mut marker = (marker + points).clamp(-chart.end(), chart.end());
        let band = chart.band(marker);
        let crossed = band.filter(|band| *band != morality);
        if let Some(band) = crossed.or(band.filter(|_| recenters && was_gray)) {
            (morality, marker) = (band, chart.middle(band));
        }
        character.story.alignment = Some((order, morality));
        STRAYED.set(character, marker - chart.middle(morality));
        let standing = band.map_or("in a gray zone", Keyed::key);
        let place = format!("{name}'s marker is at {}, {standing}.", signed(marker));
        play.whisper(place);
        if let Some(band) = crossed {
            play.say(format!(
                "Tell {name}'s player that they are now {}, and no more.",
                band.key()
            ));
        }
        Ok("The DM made a note".into())
    }
}
