//! A rest for the whole party, with what each will regain and why.

use crate::app::health::peril;
use crate::app::kit::{Choice, Page, Sheet, forewarning, open, run, run_quietly, sheets};
use crate::app::widgets::{
    block, bullets, button, chip, emblem, group, link_button, paragraph, primary, quiet,
    rich_heading, row, section, span, switch, text, title,
};
use houserules::campaign::Character;
use houserules::campaign::health::Ration;
use houserules::content::catalog;
use houserules::engine::{Fact, Preview, Severity, World, stats};
use houserules::game::{RestLength, Seconds};
use houserules::rules::gear::handling::AddWare;
use houserules::rules::gear::healers_kit;
use houserules::rules::health::stress;
use houserules::rules::rest::care::{self, Care, Resting};
use houserules::rules::rest::havens::{self, SetHaven};
use houserules::rules::rest::provisions::{self, SetDiet};
use houserules::rules::rest::recovery;
use houserules::rules::rest::sleep::{self, SleepInArmor};
use houserules::rules::rest::taking::{InterruptRest, TakeRest};
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::AnyView;

sheets! {
    interruption() = "interrupt" => draw_interruption;
}

/// The rest as it is set up on the screen, with the fields for all and for each sleeper.
struct Plan<'a> {
    rest: TakeRest,
    fields: AnyView,
    sleepers: Vec<&'a Character>,
    controls: Vec<Vec<AnyView>>,
}

fn plan<'a>(page: &mut Page, world: &'a World) -> Plan<'a> {
    let (book, everyone) = (&world.rulebook, world.party_ids());
    let length = page.choice("length", "Length", RestLength::Long);
    if book.is_on(&havens::ON) {
        let is_safe = havens::is_safe(world);
        page.place(block(
            "field wide",
            vec![switch(
                "The party is in a safe haven",
                is_safe,
                run_quietly(SetHaven { is_in_one: !is_safe }),
            )],
        ));
    }
    let counted = havens::counts_as(world, length);
    let chosen = page.who("Who rests", &everyone);
    let calm_day = length == RestLength::Long
        && book.is_on(&stress::ON)
        && page.switch("calm", "After a calm day", false);
    let fields = page.fields("fields");

    let sleepers: Vec<&Character> = world.party().filter(|it| chosen.contains(&it.id)).collect();
    let (party, controls): (Vec<_>, Vec<_>) =
        sleepers.iter().map(|it| choices(page, it, counted, calm_day)).unzip();
    Plan { rest: TakeRest { length, party }, fields, sleepers, controls }
}

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let world = page.world.clone();
    let book = &world.rulebook;
    if world.party().next().is_none() {
        return vec![
            title("Rest", vec![]),
            paragraph("A rest needs a party."),
            row(vec![link_button("Party", "#/party")]),
        ];
    }
    let Plan { rest, fields, sleepers, controls } = plan(page, &world);
    let (length, counted) = (rest.length, havens::counts_as(&world, rest.length));
    let preview = Preview::of(&world, &rest);
    let warnings = preview.warnings();
    let card = |(character, controls): (&Character, Vec<AnyView>)| {
        let mut parts = outlook(&world, character, &preview);
        parts.extend(controls);
        section("card", parts)
    };
    let cards = sleepers.into_iter().zip(controls).map(card).collect();

    let is_deadly = warnings.iter().any(|it| it.severity == Severity::Death);
    let mut facts = format!(
        "It takes {}, and ends on {}{}.",
        rest.duration(&world),
        world.now + rest.duration(&world),
        if is_deadly { " unless a death cuts it short" } else { "" }
    );
    facts.extend((counted != length).then_some(" Here it counts only as a short rest."));
    if rest.resumes(&world).is_some() {
        facts += " It takes up the rest that was interrupted.";
    }
    if care::useful_care(book, counted).contains(&Care::Kit) {
        let uses = words::count(healers_kit::party_uses(&world), "use");
        facts += &format!(" Healer's kits: {uses} left.");
    }
    let anyway =
        if warnings.iter().any(|it| it.severity < Severity::Harm) { " anyway" } else { "" };
    let take = primary(&format!("Take the {} rest{anyway}", length.key()), run(rest));
    let interrupt = button("It is interrupted", open(interruption()));
    vec![
        title("Rest", vec![]),
        forewarning::panel(&world, &warnings),
        fields,
        quiet(&facts),
        block("party", cards),
        page.changing("row", vec![interrupt]),
        page.rule_link(&recovery::RULE),
        page.changing("actions pinned", vec![take]),
    ]
}

fn draw_interruption(page: &mut Page) -> Option<Sheet> {
    let rest = plan(&mut Page::of_the_screen(), &page.world).rest;
    let minutes = (rest.duration(&page.world).0 / Seconds::MINUTE.0) as i32;
    let after = Seconds::HOUR * page.whole("hours", "After hours", (0, 999), minutes / 120)
        + Seconds::MINUTE * page.whole("minutes", "And minutes", (0, 59), minutes / 2 % 60);
    let interrupt = InterruptRest { rest, after };
    let body = vec![
        page.fields("fields"),
        forewarning::before(&page.world, &interrupt),
        page.rule_link(&recovery::RULE),
    ];
    Some(Sheet::new("The rest is interrupted", body).action("Interrupt it", run(interrupt)))
}

/// What the dry runs of the rest did for one character.
fn outlook(world: &World, character: &Character, preview: &Preview) -> Vec<AnyView> {
    let who = character.id;
    let note = |(fact, is_certain): (Fact, bool)| {
        format!("{}{}", if is_certain { "" } else { "Perhaps: " }, fact.without_name())
    };
    let mut notes: Vec<String> = preview.outlook(who).into_iter().map(note).collect();
    let dice_left: fn(&Character) -> i32 = |it| it.profile.hit_dice_left();
    let hp: fn(&Character) -> i32 = |it| it.hp;
    for (name, number) in [(["HP"; 2], hp), (["Hit Die", "Hit Dice"], dice_left)] {
        if let Some((least, most)) = preview.range(who, &number)
            && character.is_tracked()
            && [least, most] != [number(character); 2]
        {
            let name = name[usize::from(most != 1)];
            notes.push(format!("Ends with {} {name}.", words::range(least, most)));
        }
    }
    let hp = match character.is_tracked() {
        true => format!("{}/{} HP", character.hp, stats::max_hp(world, character).value),
        false => {
            notes.push("Sees to their own HP, Hit Dice and slots.".into());
            String::new()
        }
    };
    vec![
        rich_heading(
            "who",
            vec![
                emblem(world, character),
                span("name", character.name()),
                text(" "),
                span("", &hp),
            ],
        ),
        if notes.is_empty() { quiet("Regains nothing.") } else { bullets("facts", &notes) },
    ]
}

fn choices(
    page: &mut Page,
    character: &Character,
    length: RestLength,
    calm_day: bool,
) -> (Resting, Vec<AnyView>) {
    let world = page.world.clone();
    let (book, who) = (&world.rulebook, character.id);
    let most = stats::max_hp(&world, character).value;
    let is_hurt = character.is_tracked() && (1..most).contains(&character.hp);
    let in_armor = character.health.sleeps_in_armor;
    let mut resting = Resting { in_armor, calm_day, ..Resting::plainly(who) };

    let cares = care::useful_care(book, length);
    if is_hurt && !cares.is_empty() {
        let options: Vec<Choice> =
            cares.iter().map(|care| (care.key().into(), care.label().into())).collect();
        // What costs nothing comes first. Where only a kit will do, it is the kit.
        let usual = cares
            .iter()
            .position(|&care| care == Care::Medicine)
            .unwrap_or((length == RestLength::Short).into());
        resting.care =
            cares[page.pick(&format!("care-{}-{who}", length.key()), "Care", &options, usual)];
    }
    if resting.care == Care::Spell {
        let spells = care::healing_spells(&world);
        let choice = |it: &care::HealingSpell| {
            (it.id().to_string(), format!("{}: {}", it.caster.name(), it.usable.activity.name))
        };
        let mut options: Vec<Choice> = spells.iter().map(choice).collect();
        options.push(("outsider".into(), "Someone outside the party".into()));
        resting.spell = spells
            .get(page.pick(&format!("spell-{who}"), "Cast by", &options, 0))
            .map(care::HealingSpell::id);
        page.widen();
    }
    let dice_left = character.profile.hit_dice_left();
    if is_hurt && dice_left > 0 && care::allows_hit_dice(book, length) {
        resting.dice = page.whole(&format!("dice-{who}"), "Hit Dice to spend", (0, 999), dice_left);
    }
    let lacks_a_kit = resting.care == Care::Kit && healers_kit::party_uses(&world) == 0;
    let kit = lacks_a_kit.then_some(healers_kit::NAME).and_then(catalog::find).map(|ware| {
        let add = AddWare { who, ware, quantity: 1, inside: None, paying: false };
        button("Give them a healer's kit", run(add))
    });
    let mut parts =
        vec![peril::panel(&world, character), page.fields("fields"), row(Vec::from_iter(kit))];
    if length == RestLength::Long && sleep::armor_disturbs(book, character) {
        parts.push(switch(
            "Sleeps in armor",
            in_armor,
            run_quietly(SleepInArmor { who, wears_it: !in_armor }),
        ));
    }
    if book.is_on(&provisions::ON) {
        parts.extend(diet(character));
    }
    (resting, parts)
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
