//! Performing rites, and using what they bring.

use crate::app::actions::spells::target_field;
use crate::app::kit::{Choice, Page, Sheet, run, sheets};
use crate::app::widgets::{paragraph, styled, terms_box};
use houserules::campaign::Character;
use houserules::campaign::magic::Boon;
use houserules::game::{ClassKind, CreatureId, ItemId, Money};
use houserules::rules::magic::boons::{self, UseBoon};
use houserules::rules::magic::rites::{self, PerformRites};
use houserules::rules::story::gods;
use houserules::text::keyed::Keyed;

sheets! {
    pub perform(who: CreatureId) = "rites" => draw_perform;
    pub use_boon(who: CreatureId, gift: ItemId) = "boon" => draw_use_boon;
}

fn draw_perform(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let world = page.world.clone();
    let character = world.character(who)?;
    let lavish = page.switch("lavish", "Richly described, or with a gift", false);
    let mut rite = PerformRites {
        who,
        lavish,
        offering: page.money("offering", "Offering", Money::ZERO),
        ..PerformRites::default()
    };
    if character.profile.level_in(ClassKind::Cleric) > 0 {
        let suggested =
            gods::find(&character.story.patron).map(|god| god.boons()).unwrap_or_default();
        let option = |boon: &Boon| {
            (
                boon.key().into(),
                format!(
                    "{}{}",
                    boon.label(),
                    if suggested.contains(boon) { " (suggested)" } else { "" }
                ),
            )
        };
        let options: Vec<Choice> = Boon::ALL.iter().map(option).collect();
        rite.boon = Boon::ALL
            [page.pick("boon", "Boon", &options, suggested.first().unwrap_or(&Boon::Life).index())];
        page.place(styled("wide quiet", &boons::describe(&world.rulebook, rite.boon)));
        let wish = match rite.boon {
            Boon::Creation => Some("What it seems made of"),
            Boon::Knowledge => Some("The question"),
            Boon::War => Some("The god's weapon, such as Warhammer"),
            _ => None,
        };
        rite.wish = wish.map(|label| page.text(rite.boon.key(), label, "", 70)).unwrap_or_default();
    }
    let body = vec![
        terms_box(&rite.terms(&world, character), character),
        page.fields("fields"),
        page.rule_link(&rites::RULE),
    ];
    Some(Sheet::new(&format!("{}'s rites", character.name()), body).action("Pray", run(rite)))
}

fn draw_use_boon(page: &mut Page, who: CreatureId, gift: ItemId) -> Option<Sheet> {
    let world = page.world.clone();
    let item = world.character(who)?.inventory.item(gift)?;
    let (boon, book) = (item.magic.boon?, &world.rulebook);
    let targets = if boon == Boon::Light {
        let others: Vec<&Character> = world.creatures().filter(|it| !it.dead).collect();
        let options: Vec<Choice> =
            others.iter().map(|it| (it.id.to_string(), it.name().into())).collect();
        page.several("surprised", "Who is near, and surprised", &options, &|_| false)
            .into_iter()
            .map(|index| others[index].id)
            .collect()
    } else {
        Vec::from_iter(
            target_field(page, &world, (boon != Boon::Death).then_some(who))
                .map(|target| target.id),
        )
    };
    let body = vec![paragraph(&boons::describe(book, boon)), page.fields("fields")];
    let sheet = Sheet::new(&item.name, body);
    Some(sheet.action(boons::verb(book, item)?, run(UseBoon { who, gift, targets })))
}
