//! The ledger, and what takes an hour or less: a game, an animal, a purchase at the temple.

use crate::app::kit::{
    Page, Sheet, Then, open, party_choices, run, run_and_stay, run_then, sheets,
};
use crate::app::widgets::{block, quiet, stat, table, terms_box};
use houserules::campaign::Character;
use houserules::campaign::downtime::Posting;
use houserules::campaign::magic::Scroll;
use houserules::engine::World;
use houserules::game::{CreatureId, Money, limits};
use houserules::rules::downtime::animals::{self, HandleAnimal};
use houserules::rules::downtime::games::{self, Game, PlayGame};
use houserules::rules::downtime::ledger::Post;
use houserules::rules::downtime::temple::{self, BuyAtTemple};
use houserules::rules::magic::scrolls;
use houserules::rules::terms::Terms;
use houserules::text::words::{self, sentence};

sheets! {
    pub game() = "game" => draw_game;
    pub animal() = "animal" => draw_animal;
    pub temple(who: CreatureId) = "temple" => draw_temple;
    pub ledger(who: CreatureId) = "ledger" => draw_ledger;
    post(who: CreatureId) = "ledger-line" => draw_post;
}

const BONUSES: (i32, i32) = (-20, 50);

fn someone<'a>(page: &mut Page, world: &'a World) -> Option<&'a Character> {
    world.party().nth(page.pick("who", "Who", &party_choices(world), 0))
}

fn draw_game(page: &mut Page) -> Option<Sheet> {
    let world = page.world.clone();
    let character = someone(page, &world)?;
    let (game, wager) =
        (page.choice("game", "Game", Game::Cards), page.money("wager", "Wager", Money::gold(5)));
    let mut play = PlayGame {
        who: character.id,
        game,
        wager,
        limit: page.money("limit", "The table's limit", Money::gold(100)),
        ..PlayGame::default()
    };
    play.cheats_against = page.switch("cheats", "Cheat", false).then_some(0);
    if game != Game::Dice {
        play.opponent = page.whole("opponent", "Opponent's bonus", BONUSES, 0);
    }
    play.cheats_against =
        play.cheats_against.map(|_| page.whole("perception", "Their Perception", BONUSES, 0));
    let body = vec![
        page.fields("fields"),
        terms_box(&play.terms(&world, character), character),
        page.rule_link(&games::RULE),
    ];
    Some(Sheet::new("An hour's gambling", body).action("Play", run_and_stay(play)))
}

fn draw_animal(page: &mut Page) -> Option<Sheet> {
    let world = page.world.clone();
    let character = someone(page, &world)?;
    let attempt = HandleAnimal {
        who: character.id,
        animal: page.name("animal", "The animal", "the animal"),
        hit_dice: page.whole("dice", "Hit Dice", (1, limits::LEVEL), 2),
        owner: page.optional_whole("owner", "Owner's Wis, if any", (1, limits::SCORE), None),
        allies: page.whole("allies", "Its allies nearby", (0, 99), 0),
        pack_tactics: page.switch("pack", "Pack Tactics", false),
        agitated: page.switch("agitated", "In a fight, or its allies are hostile", false),
        fed: page.switch("fed", "Offered food", false),
    };
    let body = vec![
        terms_box(&attempt.terms(&world, character), character),
        page.fields("fields"),
        page.rule_link(&animals::RULE),
    ];
    Some(Sheet::new("Handle an animal", body).action("Roll", run(attempt)))
}

fn draw_temple(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let world = page.world.clone();
    let kind = page.among("kind", "They buy", &["A spell", "A scroll", "A potion"], 0);
    let what = page.name(
        &format!("what-{kind}"),
        "Which",
        if kind == 2 { "Potion of Healing" } else { "" },
    );
    let level = if kind == 2 { 0 } else { page.whole("level", "Level", (0, 9), 1) };
    let item = match kind {
        0 => None,
        1 => Some(scrolls::item(Scroll {
            spell: what.clone(),
            level,
            deciphered: true,
            ..Scroll::default()
        })),
        _ => Some(houserules::rules::gear::naming::item(&what)),
    };
    let usual = if kind == 2 { temple::POTION_PRICE } else { temple::SPELL_PRICES[level as usize] };
    let price = page.money("price", "Usual price", Money::gold(usual));
    let terms = Terms { cost: temple::discounted(&world.rulebook, price), ..Terms::default() };
    let body = vec![
        page.fields("fields"),
        terms_box(&terms, world.character(who)?),
        page.rule_link(&temple::RULE),
    ];
    let sheet = Sheet::new("A discount at the temple", body);
    Some(sheet.action("Buy", run(BuyAtTemple { who, what, price, item })))
}

fn draw_ledger(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let character = page.world.character(who)?;
    let postings = &character.downtime.ledger;
    let line = |posting: &Posting| {
        let amount = match posting.amount {
            Money::ZERO => String::new(),
            amount => format!("{}{amount}", if amount > Money::ZERO { "+" } else { "" }),
        };
        vec![
            words::whole(posting.day),
            sentence(&posting.what.replace(['“', '”'], "")).trim_end_matches('.').into(),
            amount,
        ]
    };
    let mut rows = vec![["Day", "What", "Money"].map(String::from).to_vec()];
    rows.extend(postings.iter().rev().map(line));
    let balance: Money = postings.iter().map(|posting| posting.amount).sum();
    let body = if postings.is_empty() {
        vec![quiet("Nothing yet.")]
    } else {
        vec![
            block("stats", vec![stat(&balance.to_string(), "In, less out")]),
            block("ledger", vec![table("Ledger", &rows)]),
        ]
    };
    let sheet = Sheet::new(&format!("{}'s ledger", character.name()), body);
    Some(sheet.action("Add a line", open(post(who))))
}

fn draw_post(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let (what, amount) =
        (page.name("what", "What", ""), page.money("amount", "Amount", Money::ZERO));
    let post = |amount| {
        run_then(Post { who, note: what.clone(), sum: amount }, vec![Then::Open(ledger(who))])
    };
    let sheet = page.sheet("A line in the ledger", "fields type-first");
    Some(sheet.action("Earned", post(amount)).action("Spent", post(amount * -1)))
}
