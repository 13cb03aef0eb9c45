//! A rest for the whole party, with what each will regain and why.

use crate::app::fields::Choice;
use crate::app::kit::*;
use crate::app::panels::peril;
use houserules::campaign::health::Ration;
use houserules::rules::gear::handling::AddWare;
use houserules::rules::gear::healers_kit;
use houserules::rules::health::{broken, stress};
use houserules::rules::rest::outlook::{self, Care, Outlook, Resting};
use houserules::rules::rest::provisions::{self, SetDiet};
use houserules::rules::rest::sleep::{self, SleepInArmor};
use houserules::rules::rest::taking::TakeRest;
use houserules::rules::rest::{Length, recovery};
use houserules::rules::stats;

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let campaign = page.campaign.clone();
    let book = &campaign.rulebook;
    let everyone = campaign.party_ids();
    if everyone.is_empty() {
        return vec![
            title("Rest", vec![]),
            paragraph("A rest needs a party."),
            row(vec![link_button("Party", "#/party")]),
        ];
    }
    let length = page.choice("length", "Length", Length::Long);
    let chosen = page.who("Who rests", &everyone);
    let calm_day = length == Length::Long
        && book.is_on(&stress::ON)
        && page.switch("calm", "After a calm day", false);
    let fields = page.fields("fields");

    let (mut party, mut cards) = (Vec::new(), Vec::new());
    for character in campaign.party().filter(|character| chosen.contains(&character.id)) {
        let (resting, card) = sleeper(page, character, length, calm_day);
        party.push(resting);
        cards.push(card);
    }
    let ends = campaign.now + recovery::duration(book, length);
    let mut facts = format!("Ends on {ends}.");
    if outlook::useful_care(book, length).contains(&Care::Kit) {
        facts += &format!(
            " Healer's kits: {} left.",
            words::count(healers_kit::party_uses(&campaign), "use")
        );
    }
    let anyway =
        if campaign.party().any(|it| broken::is_in_danger(&campaign, it)) { " anyway" } else { "" };
    let take = primary(
        &format!("Take the {} rest{anyway}", length.key()),
        run(TakeRest { length, party }),
    );
    vec![
        title("Rest", vec![]),
        peril::summary(&campaign),
        fields,
        quiet(&facts),
        block("party", cards),
        page.rule_link(&recovery::RULE),
        page.changing("actions pinned", vec![take]),
    ]
}

fn sleeper(
    page: &mut Page,
    character: &Character,
    length: Length,
    calm_day: bool,
) -> (Resting, AnyView) {
    let campaign = page.campaign.clone();
    let (book, who) = (&campaign.rulebook, character.id);
    let most = stats::max_hp(&campaign, character).value;
    let is_hurt = (1..most).contains(&character.hp);
    let in_armor = character.health.sleeps_in_armor;
    let mut resting = Resting { in_armor, calm_day, ..Resting::plainly(who) };

    let cares = outlook::useful_care(book, length);
    if is_hurt && !cares.is_empty() {
        let options: Vec<Choice> =
            cares.iter().map(|care| (care.key().into(), care.label().into())).collect();
        // What costs nothing comes first. Where only a kit will do, it is the kit.
        let usual = cares
            .iter()
            .position(|&care| care == Care::Medicine)
            .unwrap_or((length == Length::Short).into());
        resting.care =
            cares[page.pick(&format!("care-{}-{who}", length.key()), "Care", &options, usual)];
    }
    let dice_left = character.profile.classes.iter().map(|class| class.dice_left()).sum();
    if is_hurt && dice_left > 0 && outlook::allows_hit_dice(book, length) {
        resting.dice = page.whole(&format!("dice-{who}"), "Hit Dice to spend", (0, 999), dice_left);
    }
    let lacks_a_kit = resting.care == Care::Kit && healers_kit::party_uses(&campaign) == 0;
    let kit = lacks_a_kit.then_some(healers_kit::NAME).and_then(catalog::find).map(|ware| {
        let add = AddWare { who, ware, quantity: 1, inside: None, paying: false };
        button("Give them a healer's kit", run(add))
    });
    let mut parts =
        vec![peril::panel(&campaign, character), page.fields("fields"), row(Vec::from_iter(kit))];
    if length == Length::Long && sleep::armor_disturbs(book, character) {
        parts.push(switch("Sleeps in armor", in_armor, run_quietly(SleepInArmor(who, !in_armor))));
    }
    if book.is_on(&provisions::ON) {
        parts.extend(diet(character));
    }
    let notes = Outlook::of(&campaign, character, length, resting).notes;
    let preview =
        if notes.is_empty() { quiet("Nothing to regain.") } else { bullets("facts", &notes) };
    let heading = vec![
        span("name", character.name()),
        text(" "),
        span("", &format!("{}/{most} HP", character.hp)),
    ];
    parts.splice(..0, [element("h2", "who", heading), preview]);
    (resting, element("section", "card", parts))
}

fn diet(character: &Character) -> [AnyView; 2] {
    let (who, food, water) = (character.id, character.health.food, character.health.water);
    let choices = |label, current, diet: &dyn Fn(Ration) -> SetDiet| {
        let option =
            |&ration: &Ration| chip(ration.label(), ration == current, run_quietly(diet(ration)));
        group("segments", label, Ration::ALL.iter().map(option).collect())
    };
    [
        choices("Food each day", food, &|food| SetDiet { who, food, water }),
        choices("Water each day", water, &|water| SetDiet { who, food, water }),
    ]
}
