//! A code coming in. It is shown first, and changes nothing until it is accepted.

mod merging;

use crate::app::kit::{
    Page, ReportKind, Sheet, Then, campaigns, go, open, run_quietly, run_then, sheets, store,
};
use crate::app::rules::reference;
use crate::app::widgets::{
    act, alert, block, button, file_button, heading, link_button, paragraph, primary, quiet, row,
    stat, styled, title,
};
use crate::browser::device;
use houserules::campaign::inventory::ItemKind;
use houserules::campaign::{Campaign, Character};
use houserules::engine::{World, stats};
use houserules::exchange::save::Save;
use houserules::exchange::share::handing::{self, Receive, Return, TakeBack};
use houserules::exchange::share::link::{self, Gathered};
use houserules::exchange::share::{Parcel, Purpose, Unreadable, keeping};
use houserules::game::{Ability, CampaignId, CreatureId, Units};
use houserules::rules::gear::encumbrance::Load;
use houserules::rules::own::copying::Adopt;
use houserules::rules::party::choices::Choose;
use houserules::rules::reference::Article;
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::{AnyView, Read};

sheets! {
    paste() = "paste-code" => draw_paste;
}

const REPLACES: &str =
    "This replaces your copy. Changes that the DM has not taken back are dropped.";
const LONGEST_PASTE: usize = 500_000;

pub fn open_code(text: String) {
    match link::extract(&text) {
        code if code.len() > LONGEST_PASTE => refuse(&Unreadable::TooLarge.to_string()),
        code if text.to_ascii_lowercase().contains("#/join") => go(format!("#/join?code={code}"))(),
        code => go(format!("#/share?code={code}"))(),
    }
}

fn refuse(cause: &str) {
    store().tell(ReportKind::Refused, format!("That code was not opened. {cause}"), vec![]);
}

fn draw_paste(page: &mut Page) -> Option<Sheet> {
    let pasted = page.text("pasted", "Link or code", "", LONGEST_PASTE);
    let sheet = page.sheet("Paste a link or a code", "fields type-first");
    Some(sheet.action("Open", act(move || open_code(pasted.clone()))).without_draft())
}

pub fn ways_in() -> AnyView {
    row(vec![
        primary("Scan a code", act(device::scan)),
        button("Paste", open(paste())),
        file_button("File", |file| file.map_or_else(|cause| refuse(&cause), open_code)),
    ])
}

pub fn screen(page: &mut Page, scanned: &str) -> Vec<AnyView> {
    let gathered = store().session.read().library.gather(scanned);
    let parcel = match gathered {
        Gathered::Complete(code) => Parcel::read(&code),
        Gathered::Missing(numbers) => {
            let numbers: Vec<String> = numbers.iter().map(|it| format!("code {it}")).collect();
            let next = format!("That was one of several. Now scan {}.", words::list(&numbers));
            return vec![title("More to scan", vec![]), paragraph(&next), ways_in()];
        }
    };
    match parcel {
        Ok(parcel) => match (&parcel.character, parcel.purpose) {
            (Some(character), Purpose::ToDm) if page.has("afresh") => {
                from_a_player(page, &handing::afresh(&parcel), character)
            }
            (Some(character), Purpose::ToDm) => from_a_player(page, &parcel, character),
            (Some(character), _) => from_the_dm(&page.world, &parcel, character),
            (None, Purpose::Rule) => one_rule(&page.world, &parcel),
            (None, _) => rules(&page.world, &parcel),
        },
        Err(cause) => vec![
            title("That code was not opened", vec![]),
            alert(&format!("{cause} Nothing has changed.")),
            ways_in(),
        ],
    }
}

/// With the maximum HP that it will have in `world`.
pub fn summary(world: &World, character: &Character, units: Units) -> Vec<AnyView> {
    let profile = &character.profile;
    let score = |&it: &Ability| stat(&profile.score(it).to_string(), it.short());
    // Whether coins weigh anything is up to the rulebook, so they are given apart.
    let mut penniless = character.clone();
    penniless.inventory_mut().items.retain(|item| item.kind != ItemKind::Coins);
    let gear = Load::of(&houserules::rules::blank(), &penniless).carried;
    let coins = character.inventory.items.iter().filter(|item| item.kind == ItemKind::Coins);
    let coins: i64 = coins.map(|item| i64::from(item.quantity)).sum();
    vec![
        paragraph(&format!(
            "{} · {}/{} HP · {} of gear · {}",
            profile.class_line(),
            character.hp,
            stats::max_hp(world, character).value,
            units.weight(gear),
            words::count(coins, "coin")
        )),
        block("scores", Ability::ALL.iter().map(score).collect()),
    ]
}

fn offer(heading: &str, mut body: Vec<AnyView>, mut buttons: Vec<AnyView>) -> Vec<AnyView> {
    buttons.push(link_button("Not now", "#/party"));
    body.push(row(buttons));
    vec![title(heading, vec![]), block("card", body)]
}

fn rules(world: &World, parcel: &Parcel) -> Vec<AnyView> {
    let take = run_then(Receive { parcel: parcel.clone() }, vec![Then::Visit("#/party".into())]);
    let is_seated = world.is_player && world.characters.is_empty();
    let is_blank = store().session.read().revision == 0 || is_seated;
    let steps = [run_quietly(Choose::Player(true)), take.clone()];
    let join = act(move || steps.iter().for_each(|step| step()));
    let (advice, buttons) = if is_blank {
        let mut buttons =
            vec![primary("Join as a player", if is_seated { take.clone() } else { join })];
        buttons.extend((!is_seated).then(|| button("Use them as the DM", take)));
        ("Joining puts these rules on this device.".into(), buttons)
    } else {
        let elsewhere = button("Join in a new campaign", campaigns::in_a_new_one(join));
        let (name, rules) = (&world.name, world.rulebook.name());
        let advice = format!("They would replace {rules} in “{name}”. Characters are kept.");
        (advice, vec![primary("Use these rules", take), elsewhere])
    };
    let body = vec![styled("verdict", &parcel.rulebook.name()), paragraph(&advice)];
    offer("A table's rules", body, buttons)
}

fn one_rule(world: &World, parcel: &Parcel) -> Vec<AnyView> {
    let (own, theirs) = (&world.rulebook.own, &parcel.rulebook.own);
    let lent = world
        .with(Campaign { rulebook: parcel.rulebook.clone(), ..Campaign::new(CampaignId::NONE) });
    let mut body = Vec::new();
    for article in theirs.iter().map(|rule| Article::of_own(&lent, rule)) {
        body.push(heading(&article.name));
        body.extend(article.paragraphs.iter().map(|it| paragraph(&it.text)));
        body.extend(reference::tables(&article));
    }
    let replaced = own.iter().filter(|it| theirs.iter().any(|new| new.key == it.key && new != *it));
    body.extend(
        replaced.map(|it| styled("warning", &format!("This replaces your “{}”.", it.name))),
    );
    let place = own.iter().position(|it| it.key == theirs[0].key).unwrap_or(own.len());
    let add = run_then(
        Adopt { rules: theirs.to_vec() },
        vec![Then::Visit(format!("#/own-rule?number={}", place + 1))],
    );
    offer("A house rule", body, vec![primary("Add it to my rules", add)])
}

fn from_the_dm(world: &World, parcel: &Parcel, character: &Character) -> Vec<AnyView> {
    let (who, name) = (character.id, character.name());
    let sheet = format!("#/character?id={who}");
    let take = run_then(Receive { parcel: parcel.clone() }, vec![Then::Visit(sheet.clone())]);
    let is_here = world.is_player && world.character(who).is_some();
    let is_known = keeping::find(world, parcel).is_some();
    let elsewhere = (!is_here).then(|| home_of(who, true)).flatten();
    let (advice, buttons) = match () {
        _ if is_here && is_known => (
            "You have taken this code before. Starting over drops what you have changed since.",
            vec![primary("Open the sheet", go(sheet)), button("Start over from it", take)],
        ),
        _ if is_here => (REPLACES, vec![primary("Replace my copy", take)]),
        _ if elsewhere.is_some() => (
            REPLACES,
            Vec::from_iter(
                elsewhere
                    .map(|(id, _)| primary("Replace my copy", campaigns::in_another(id, take))),
            ),
        ),
        _ if store().session.read().revision == 0
            || (world.is_player && world.characters.is_empty()) =>
        {
            (
                "It stays on this device, and works offline.",
                vec![primary(&format!("Play {name}"), take)],
            )
        }
        _ => (
            "It opens in a campaign of its own. Settings leads back to the one you have open.",
            vec![primary(&format!("Play {name}"), campaigns::in_a_new_one(take))],
        ),
    };
    let mut body = summary(
        &world.with(Campaign { rulebook: parcel.rulebook.clone(), ..Campaign::new(world.id) }),
        character,
        parcel.units,
    );
    body.extend([paragraph(&format!("Rules: {}.", parcel.rulebook.name())), quiet(advice)]);
    offer(name, body, buttons)
}

fn from_a_player(page: &mut Page, parcel: &Parcel, theirs: &Character) -> Vec<AnyView> {
    let name = theirs.name();
    let sheet = format!("#/character?id={}", theirs.id);
    let accept = |choices| {
        run_then(TakeBack { parcel: parcel.clone(), choices }, vec![Then::Visit(sheet.clone())])
    };
    if page.world.is_player {
        let advice = "This code is for a DM, and this device is set up as a player's. Settings \
                      changes that.";
        return offer(name, vec![paragraph(advice)], vec![link_button("Settings", "#/settings")]);
    }

    let choices = merging::choices(page);
    let merged = match Return::of(&page.world, parcel, &choices) {
        Return::Known(merged) => merged,
        Return::AlreadyAccepted => {
            let body = vec![paragraph("These changes, or later ones, are already in.")];
            let parts = vec![
                primary("Open the sheet", go(sheet)),
                button("Compare anyway", page.setter(&[("afresh", Some("1"))])),
            ];
            return offer(name, body, parts);
        }
        Return::Stranger => {
            let mut body = summary(&page.world, theirs, page.world.units);
            body.push(quiet(&format!("New to “{}”.", page.world.name)));
            let add = accept(Vec::new());
            let Some((id, home)) = home_of(theirs.id, false) else {
                return offer(name, body, vec![primary("Add to the party", add)]);
            };
            body.push(styled("warning", &format!("{name} belongs to “{home}”.")));
            let open = primary(&format!("Open {home}"), act(move || campaigns::open(id)));
            return offer(name, body, vec![open, button("Add here anyway", add)]);
        }
    };
    let mut parts =
        vec![title(&format!("{name} is back"), vec![link_button("Not now", "#/party")])];
    parts.extend(merging::sections(page, &merged));
    parts.push(block("actions pinned", vec![primary("Accept", accept(choices))]));
    parts
}

/// The stored campaign that has this character, with its name.
fn home_of(who: CreatureId, is_player: bool) -> Option<(CampaignId, String)> {
    let library = &store().session.read().library;
    library.ids().into_iter().find_map(|id| {
        let stored = Save::read(&library.text(id)?).ok()?.campaign;
        (stored.is_player == is_player && stored.character(who).is_some())
            .then(|| (id, stored.name.clone()))
    })
}
