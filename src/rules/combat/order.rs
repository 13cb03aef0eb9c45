//! Other ways to settle who goes when: by sides, by choice, or afresh each round.

use super::{initiative, turns};
use crate::campaign::fight::{Fight, Turn};
use crate::campaign::{Character, Roller};
use crate::engine::Decision;
use crate::engine::d20::D20;
use crate::engine::{Chapter, Play, Rule, Step, World};
use crate::rulebook::{Rulebook, Setting, choice, switch};
use crate::text::keyed::Keyed;
use crate::{keyed, passages};

keyed! {
    pub enum Ordering {
        Standard = "standard" "Each rolls",
        Side = "side" "By sides",
        Popcorn = "popcorn" "Popcorn",
    }
}

pub static VARIANT: Setting = choice::<Ordering>("initiative", "Turn order");
static REROLLS: Setting = switch("reroll-initiative", "Initiative is rolled each round", &[])
    .when(|book| variant(book) != Ordering::Popcorn);

fn variant(book: &Rulebook) -> Ordering {
    book.variant(&VARIANT)
}

pub fn is_by_sides(book: &Rulebook) -> bool {
    variant(book) == Ordering::Side
}

pub fn is_rerolled(book: &Rulebook) -> bool {
    book.is_on(&REROLLS) && (REROLLS.applies)(book)
}

pub static RULE: Rule = Rule {
    id: "turn-order",
    name: "Turn order",
    chapter: Chapter::Combat,
    tool: Some("encounter"),
    variant: Some(&VARIANT),
    settings: &[&REROLLS],
    passages: passages! {
        text "Each creature or group rolls for its place in the order."
            .when(|book| variant(book) == Ordering::Standard),
        text "The party rolls one bare d20 for initiative, and so do its foes. All of a side act \
            before the other does, in any order that they like. The party wins a tie.".when(is_by_sides),
        text "The highest initiative begins the fight. From then on, whoever has acted picks who is \
            next among those who have not, and the last of a round picks anyone to begin the next."
            .when(|book| variant(book) == Ordering::Popcorn),
        text "Initiative is rolled again as each round begins. What lasts a number of turns still \
            counts those turns, wherever they now fall.".when(is_rerolled),
    },
    example: |world| {
        let examples = [
            "Four characters and a band of goblins make five rolls.",
            "The party rolls 14 and the goblins 9: all four characters act, and then the goblins.",
            "The fighter acts and hands on to the wizard, who hands on to the goblins.",
        ];
        examples[variant(&world.rulebook).index()].into()
    },
    ..Rule::BASE
};

/// Whether it is that of the party's foes. The lair is on neither side.
pub fn side(world: &World, place: &Turn) -> Option<bool> {
    world.character(place.leader()).map(Character::is_foe)
}

pub fn side_name(is_foe: bool) -> &'static str {
    if is_foe { "The foes" } else { "The party" }
}

/// That of whoever on this side has one, or else a new roll.
pub fn count_of_side(play: &mut Play, is_foe: bool, places: &[Turn]) -> Step<i32> {
    let known = places
        .iter()
        .filter(|it| side(&play.world, it) == Some(is_foe))
        .find_map(|it| it.initiative);
    let (roller, bare) = (
        if is_foe { Roller::Monsters } else { Roller::Players },
        D20 { terms: Vec::new(), ..D20::flat(0) },
    );
    let title = format!("{}: initiative", side_name(is_foe));
    known.map_or_else(|| Ok(play.roll_d20(roller, &title, &bare, None)?.total.unwrap_or(0)), Ok)
}

/// The positions of the places that may take the next turn, of those that are `waiting`.
pub fn candidates(world: &World, fight: &Fight, waiting: &dyn Fn(usize) -> bool) -> Vec<usize> {
    let mut places = (0..fight.order.len())
        .filter(|&at| waiting(at) && turns::has_a_turn(world, &fight.order[at]));
    let Some(first) = places.next() else { return Vec::new() };
    let is_alike = |&at: &usize| match variant(&world.rulebook) {
        _ if fight.order[first].has_started && !fight.order[first].has_ended => false,
        Ordering::Standard => false,
        Ordering::Side => side(world, &fight.order[at]) == side(world, &fight.order[first]),
        Ordering::Popcorn => true,
    };
    [first].into_iter().chain(places.filter(is_alike)).collect()
}

/// Asks who is next, where there is a choice, and moves them up.
pub fn pick_next(play: &mut Play) -> Step {
    let (world, book) = (&play.world, play.book());
    let Some(fight) = world.fight.as_ref().filter(|_| variant(book) != Ordering::Standard) else {
        return Ok(());
    };
    let opens_the_fight = fight.round == 1 && fight.order.iter().all(|it| !it.has_started);
    let places = candidates(world, fight, &|at| !fight.order[at].has_ended);
    if places.len() < 2
        || (opens_the_fight && !is_by_sides(book))
        || !fight.order[..places[0]].iter().all(|it| it.has_ended)
    {
        return Ok(());
    }
    let names: Vec<String> =
        places.iter().map(|&at| initiative::name(world, &fight.order[at])).collect();
    let among = Vec::from_iter(places.iter().map(|&at| fight.order[at].leader()));
    let advice = play.advice(Decision::Next { among: &among });
    let ask = || play.choose("Who goes next?", &Vec::from_iter(names.iter().map(String::as_str)));
    let picked = places[advice.map_or_else(ask, Ok)?];
    play.fight()?.order[places[0]..=picked].rotate_right(1);
    Ok(())
}
