//! What to forecast: the fights, the rulebooks and the tactics.

use super::forecasting::{self, State};
use super::{findings, tuning};
use crate::app::kit::{Choice, Page, content, store};
use crate::app::widgets::{
    Keyboard, act, alert, block, bullets, button, card, disclosure, nothing, primary, title,
};
use crate::browser::focus;
use houserules::campaign::fight::{Prepared, Scene};
use houserules::content::budget::Budget;
use houserules::forecast::{self, LAST_ROUND, MOST_COMBATANTS, MOST_FIGHTS, MOST_RUNS, Tactics};
use houserules::game::language::Takes;
use houserules::game::{ClassKind, PreparedId, limits};
use houserules::rulebook::{Preset, Rulebook};
use houserules::rules::combat::{pacing, prepared};
use houserules::rules::gallery;
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::{AnyView, ReadUntracked};
use std::rc::Rc;

/// For a forecast that names none: a hard fight for this party, or an easier one to have several times.
fn usual_foes(page: &Page) -> String {
    let [low, _, high] = pacing::budget(&page.world).unwrap_or(Budget::of([3; 4])).0;
    let xp = if page.raw("times").is_some_and(|it| it.trim() != "1") { low * 3 / 2 } else { high };
    let kinds = [("Frost Giant", 3900), ("Troll", 1800), ("Ogre", 450)];
    let (name, each) = kinds.into_iter().find(|it| it.1 * 2 <= xp).unwrap_or(("Wolf", 50));
    format!("{} {name}", (xp / each).clamp(1, 8))
}

fn fights(page: &mut Page) -> Vec<Prepared> {
    let world = page.world.clone();
    let on_the_table =
        world.fight.iter().map(|it| ("table".into(), prepared::of(PreparedId::NONE, &world, it)));
    let ready: Vec<(String, Prepared)> = on_the_table
        .chain(world.prepared.iter().map(|it| (it.id.to_string(), it.clone())))
        .collect();
    let options: Vec<Choice> = ready
        .iter()
        .map(|(key, it)| {
            (
                key.clone(),
                if it.id == PreparedId::NONE {
                    "On the table".into()
                } else {
                    it.scene.name.clone()
                },
            )
        })
        .collect();
    let mut fights: Vec<Prepared> = page
        .several("fights", "Your fights", &options, &|_| false)
        .into_iter()
        .map(|at| ready[at].1.clone())
        .collect();
    let usual = if page.raw("fights").is_some_and(|it| !it.is_empty()) {
        String::new()
    } else {
        usual_foes(page)
    };
    let foes = page.foes("foes", "Foes, such as 2 Ogre, Troll", &usual);
    let mut actions = foes.iter().flat_map(|it| &it.monster.profile.activities);
    let is_their_lair =
        actions.any(|it| it.takes == Takes::Lair) && page.switch("lair", "In their lair", false);
    let scene = Scene { name: Scene::UNNAMED.into(), is_their_lair, ..Scene::default() };
    fights.extend((!foes.is_empty()).then_some(Prepared { id: PreparedId::NONE, scene, foes }));
    fights
}

/// The rulebook to compare with, and what to call it.
fn rival(page: &mut Page) -> Option<(String, Rulebook)> {
    type Change<'a> = Box<dyn Fn(&mut Rulebook) + 'a>;
    let (book, mut all) = (page.world.rulebook.clone(), Vec::<(String, String, Change)>::new());
    let flipped =
        |is_in: bool, name: &str| format!("{} {name}", if is_in { "Without" } else { "With" });
    for (at, rule) in book
        .own
        .iter()
        .enumerate()
        .filter(|it| gallery::card(&it.1.key).is_none_or(|it| !it.fights))
    {
        let flip = move |book: &mut Rulebook| Rc::make_mut(&mut book.own)[at].off ^= true;
        all.push((format!("own-{}", rule.key), flipped(!rule.off, &rule.name), Box::new(flip)));
    }
    for card in gallery::all().iter().filter(|it| it.fights) {
        let is_in = card.is_in_play(&book);
        let flip =
            move |book: &mut Rulebook| if is_in { card.take_from(book) } else { card.add_to(book) };
        all.push((card.id.clone(), flipped(is_in, &card.name), Box::new(flip)));
    }
    let saved = store().session.read_untracked().library.rulebooks().into_iter();
    let saved = saved.filter_map(|(name, it)| Some((format!("saved-{name}"), it.ok()?)));
    let preset = |&it: &Preset| match gallery::card(it.key()) {
        Some(_) => (format!("rules-{}", it.key()), Rulebook::of(it)),
        None => (it.key().into(), Rulebook::of(it)),
    };
    for (key, other) in saved.chain(Preset::ALL.iter().map(preset)) {
        all.push((
            key,
            format!("Under {}", other.name()),
            Box::new(move |book| *book = other.clone()),
        ));
    }
    let options = all.iter().map(|it| (it.0.clone(), it.1.clone()));
    let options: Vec<Choice> =
        [("none".into(), "Nothing".into())].into_iter().chain(options).collect();
    let picked = page.pick("compare", "Compare with", &options, 0);
    page.widen();
    let (_, label, change) = &all[picked.checked_sub(1)?];
    let mut rival = book.clone();
    change(&mut rival);
    Some((label.clone(), rival))
}

fn ready_party(page: &mut Page) -> Vec<(ClassKind, i32)> {
    let problem = |typed: &str| forecast::read_party(typed).err();
    let label = "Ready characters, such as Fighter 5, Cleric 5";
    let typed = page.checked_text("party", label, "", Keyboard::Search, &problem);
    page.widen();
    forecast::read_party(&typed).unwrap_or_default()
}

fn tactics(page: &mut Page, plan: &mut forecast::Plan) {
    let Tactics { wits, foes_wits, party, foes, catches, spending, pause } = plan.tactics;
    plan.tactics = Tactics {
        wits: page.choice("play", "The party's play", wits),
        foes_wits: page.choice("foes-play", "The foes' play", foes_wits),
        party: page.choice("aim", "The party's attacks", party),
        foes: page.choice("foes-aim", "The foes' attacks", foes),
        spending: page.choice("spend", "Slots and limited uses are spent", spending),
        catches: page.whole(
            "catches",
            "An area catches",
            (1, MOST_COMBATANTS as i32),
            catches as i32,
        ) as usize,
        pause,
    };
    plan.runs = page.whole("runs", "Runs", (1, MOST_RUNS), plan.runs);

    plan.seed = page.whole("seed", "Seed", (0, limits::XP), plan.seed);
    if plan.campaign.tracked().next().is_some() {
        plan.party = ready_party(page);
    }
    plan.is_rested = page.switch("rested", "Start healed and rested", true);
    plan.side = page.foes("side", "Monsters in the party's place", "");
    // Monsters against monsters is a fair fight, unless the DM says otherwise.
    if !plan.side.is_empty() && !page.has("aim") {
        plan.tactics.party = plan.tactics.foes;
    }
}

fn assumptions(plan: &forecast::Plan) -> AnyView {
    let lines = [
        format!(
            "There is no map. Everyone can reach everyone, nobody takes cover, flanks or charges, and an area or an aura catches {} and no friend.",
            words::count(plan.tactics.catches as i64, "foe")
        ),
        "Sharp play weighs the damage that it deals against the damage that it prevents, over the rest of the fight, so it uses buffs, control, shapes and summons. Plain play goes for the most damage right now.".into(),
        "The fallen are healed first, if anyone can. A lasting area catches one foe on each later turn. A reaction whose cue is in words answers whoever has just hurt them.".into(),
        "Nobody attacks the fallen, grapples, breaks free, parleys or runs, unless a rule makes them. A side is beaten when all of it is down, even a troll that has yet to be burned.".into(),
        format!("After a fight, those who stand tend the others. A beaten party is left to its fate. A fight that passes {LAST_ROUND} rounds is not won."),
        "A margin covers chance alone, 19 times in 20. Real players are cleverer than this, and so are DMs.".into(),
    ];
    card("What it assumes", vec![bullets("facts", &lines)])
}

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let (world, once) = (page.world.clone(), fights(page));
    // Without characters of their own, a DM has this in plain sight.
    let party = if world.tracked().next().is_none() { ready_party(page) } else { Vec::new() };
    let rival = rival(page);
    let times = page.whole("times", "Times in a row", (1, MOST_FIGHTS as i32), 1);
    let mut plan = forecast::Plan::new(
        world.campaign.clone(),
        (0..times).flat_map(|_| once.clone()).collect(),
    );
    (plan.party, plan.rival) = (party, rival.as_ref().map(|it| it.1.clone()));
    if plan.fights.len() > 1 {
        let pause = plan.tactics.pause;
        plan.tactics.pause = page.choice("pause", "Time to rest between fights", pause);
        // A party that knows of more fights to come holds something back.
        plan.tactics.spending = forecast::Spending::Half;
    }
    let main_fields = page.fields("fields");
    let was_faulty = page.is_faulty();
    tactics(page, &mut plan);
    let is_amiss = page.is_faulty() && !was_faulty;
    let awaited = Vec::from_iter(content::all_awaited(&forecasting::files(&plan)));
    let tactics_fields = page.fields("fields");
    let wish = (once.len() == 1 && plan.side.is_empty()).then(|| tuning::Wish::read(page));

    let (answer, details, progress) = match plan.check() {
        Ok(()) if awaited.is_empty() && !page.is_faulty() => {
            let progress = forecasting::follow(plan.clone(), wish.as_ref().and_then(|it| it.goal));
            let names = [world.rulebook.name(), rival.map(|it| it.0).unwrap_or_default()];
            let buttons = match progress.state {
                State::Running | State::Tuning => button("Cancel", act(forecasting::cancel)),
                State::Finished => nothing(),
                _ => primary("Run again", act(forecasting::run_again)),
            };
            (
                findings::answer(&plan, &progress, &names[1], buttons),
                findings::details(&plan, &progress, &names),
                Some(progress),
            )
        }
        checked => {
            forecasting::forget();
            let refusal = checked.err().filter(|_| awaited.is_empty()).map(|it| alert(&it));
            (
                page.result(None, awaited.into_iter().take(1).chain(refusal).collect()),
                nothing(),
                None,
            )
        }
    };
    // Above the answer, so that it stays put as that comes and goes.
    let tactics = block("tactics", vec![disclosure("Tactics and runs", vec![tactics_fields])]);
    if is_amiss {
        focus::unfold(".tactics > details");
    }
    let tuning = wish.map_or_else(nothing, |it| it.draw(&once[0], progress.as_ref()));
    vec![
        title("Forecast", vec![]),
        main_fields,
        tactics,
        answer,
        tuning,
        details,
        assumptions(&plan),
    ]
}
