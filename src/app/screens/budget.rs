//! How hard a list of monsters is for a party of these levels.

use super::entries::edition_field;
use crate::app::content;
use crate::app::kit::*;
use houserules::content::bestiary::Wanted;
use houserules::content::budget::Budget;
use houserules::text::keyed::same_word;
use houserules::text::typed;

fn levels(text: &str) -> Option<Vec<i32>> {
    let all = text
        .split([',', ' ', ';'])
        .filter(|it| !it.is_empty())
        .map(|it| typed::whole_between(it, 1, 20).ok());
    all.collect::<Option<Vec<i32>>>().filter(|it| (1..=limits::CHARACTERS).contains(&it.len()))
}

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let own: Vec<String> =
        page.world.party().map(|it| it.profile.level().min(20).to_string()).collect();
    let usual = if own.is_empty() { "1,1,1,1".into() } else { own.join(",") };
    let party =
        page.checked_text("levels", "The party's levels", &usual, Keyboard::Search, &|text| {
            levels(text)
                .is_none()
                .then(|| "must be 1 to 40 levels from 1 to 20, such as 5,5,4".into())
        });
    if own.is_empty() {
        page.assume(&["levels"], "four characters of level 1");
    }
    let (edition, _) = edition_field(page);
    let own_monsters = page.world.own_monsters.clone();
    // Each with how many there are, and the XP of one.
    let foe = |typed: &String| {
        let wanted = Wanted::read(typed);
        let own = own_monsters.iter().find(|it| same_word(it.name(), &wanted.name));
        let own = own.and_then(|it| Some((it.name().to_string(), it.monster.as_ref()?.xp)));
        let standard =
            || wanted.among(shared().monsters(edition)).first().map(|it| (it.name.clone(), it.xp));
        let (name, xp) = own
            .or_else(standard)
            .filter(|_| !wanted.name.is_empty())
            .ok_or(format!("has no monster like “{typed}”"))?;
        let count =
            Some(wanted.count.unwrap_or(1)).filter(|it| (1..=limits::MONSTERS as i32).contains(it));
        Ok::<_, String>((
            name,
            count.ok_or(format!("takes 1 to {} of a monster", limits::MONSTERS))?,
            xp,
        ))
    };
    let awaited = content::awaited(File::Monsters(edition));
    let read = |text: &str| match words::items(text) {
        all if all.len() > limits::LIST => Err(format!("takes {} kinds at most", limits::LIST)),
        all => all.iter().map(foe).collect::<Result<Vec<_>, _>>(),
    };
    let foes =
        page.checked_text("foes", "Foes, such as 2 Ogre, Troll", "", Keyboard::Search, &|text| {
            read(text).err().filter(|_| awaited.is_none())
        });
    page.widen();
    let foes = read(&foes).unwrap_or_default();
    let xp =
        foes.iter().fold(0i32, |sum, (_, count, xp)| sum.saturating_add(xp.saturating_mul(*count)));
    let budget = Budget::of(levels(&party).unwrap_or_default());
    let lines: Vec<String> = foes
        .iter()
        .map(|(name, count, xp)| format!("{count} × {name}, {} each", words::whole(*xp)))
        .collect();
    let answer = match foes.is_empty() {
        true => vec![paragraph("Name the foes to see how hard they are.")],
        false => vec![
            headline(&format!("{} XP", words::whole(xp)), budget.difficulty(xp).label()),
            bullets("facts", &lines),
        ],
    };
    vec![
        title("Encounter budget", vec![]),
        page.fields("fields"),
        awaited.unwrap_or_else(|| page.result(None, answer)),
        unless(page.is_faulty(), || {
            card(
                "This party's budget",
                vec![
                    difficulty::scale(&budget, xp),
                    quiet("The 2024 budget is used in both editions."),
                ],
            )
        }),
    ]
}
