//! Torches and lanterns that burn down on the clock.

use crate::campaign::Character;
use crate::campaign::inventory::Item;
use crate::campaign::status::{Status, StatusKind};
use crate::engine::durations::{self, Until};
use crate::engine::{Chapter, Command, Play, Rule, Step, World, overrule, refuse, statuses};
use crate::game::language::Ongoing;
use crate::game::{CreatureId, ItemId, Seconds, StatusId};
use crate::passages;
use crate::rulebook::{Rulebook, Setting, number, switch};
use serde::{Deserialize, Serialize};

static ON: Setting = switch("burning-light", "Torches and lanterns burn down", &[]);
static TORCH: Setting =
    number("burning-light.torch", "Minutes that a torch burns", 60).between(1, 600);
static FLASK: Setting =
    number("burning-light.flask", "Hours that a flask of oil burns", 6).between(1, 48);

pub static RULE: Rule = Rule {
    id: "burning-light",
    name: "Burning light",
    chapter: Chapter::Gear,
    tool: Some("encumbrance"),
    switch: Some(&ON),
    settings: &[&TORCH, &FLASK],
    passages: passages! {
        text "A torch burns for {burning-light.torch} minutes. A lamp or a lantern burns for \
            {burning-light.flask} hours on a flask of oil. Tap one among a character's gear to light it.",
        ruling "A torch is used up by lighting it. A lantern that is put out keeps the rest of its oil.",
    },
    ..Rule::BASE
};

/// Among a lantern's tallies: the seconds of oil that are left in it.
const OIL_LEFT: &str = "oil";

fn takes_oil(item: &Item) -> bool {
    item.ware == "lamp" || item.ware.starts_with("lantern")
}

pub fn is_a_light(book: &Rulebook, item: &Item) -> bool {
    book.is_on(&ON) && (item.ware == "torch" || takes_oil(item))
}

fn flame(item: &Item) -> StatusKind {
    let (key, name) = (format!("light-{}", item.ware), format!("{} lit", item.name));
    let told = format!("has a {} burning", item.name);
    StatusKind::Written(
        Ongoing { key, name, told, rule: "burning-light".into(), ..Ongoing::default() }.into(),
    )
}

/// The status of this kind of light, and how long it has left.
pub fn burning(world: &World, bearer: &Character, item: &Item) -> Option<(StatusId, Seconds)> {
    let status = bearer.status(&flame(item)).filter(|_| is_a_light(&world.rulebook, item))?;
    Some((status.id, durations::time_left(world, bearer.id, status.id)?))
}

/// Lights it, or puts it out.
#[derive(Serialize, Deserialize)]
pub struct Light {
    pub who: CreatureId,
    pub id: ItemId,
    pub lights: bool,
}

impl Command for Light {
    fn run(&self, play: &mut Play) -> Step<String> {
        let Self { who, id, lights } = *self;
        let bearer = play.living(who)?;
        let Some(mut item) =
            bearer.inventory.item(id).filter(|it| is_a_light(play.book(), it)).cloned()
        else {
            return refuse("That light is no longer there.");
        };
        let oil = bearer
            .inventory
            .items
            .iter()
            .find(|it| it.ware == "oil" && bearer.inventory.is_at_hand(it))
            .map(|it| it.id);
        let (title, kind) = (
            format!(
                "{} {} the {}",
                bearer.name(),
                if lights { "lights" } else { "puts out" },
                item.name
            ),
            flame(&item),
        );
        let span = match (burning(&play.world, bearer, &item), item.tallies.remove(OIL_LEFT)) {
            (Some((status, left)), _) if !lights => {
                item.tallies.insert(OIL_LEFT.into(), left.0 as i32);
                if takes_oil(&item) {
                    play.character_mut(who)?.inventory_mut().replace_one(item);
                }
                return statuses::end(play, who, status).map(|()| title);
            }
            (None, _) if !lights => return refuse("It is not burning."),
            _ if !takes_oil(&item) => {
                play.character_mut(who)?.inventory_mut().take(id, 1);
                Seconds::MINUTE * play.number(&TORCH)
            }
            (_, Some(left)) => {
                play.character_mut(who)?.inventory_mut().replace_one(item);
                Seconds(left.max(1).into())
            }
            _ => {
                overrule(
                    play,
                    oil.is_none().then(|| format!("{} has no flask of oil.", play.name(who))),
                )?;
                let inventory = play.character_mut(who)?.inventory_mut();
                oil.into_iter().for_each(|flask| drop(inventory.take(flask, 1)));
                Seconds::HOUR * play.number(&FLASK)
            }
        };
        statuses::impose(play, who, Status::new(StatusId::NONE, kind), Until::Passed(span))?;
        Ok(title)
    }
}
