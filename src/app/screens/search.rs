//! One search over rules, tools, items, monsters and gods.

use super::{FIRST, OTHERS, reference};
use crate::app::kit::*;
use houserules::campaign::catalog::{WARES, Ware};
use houserules::campaign::fight::Foes;
use houserules::rules::combat::monsters::AddMonsters;
use houserules::rules::gear::handling::AddWare;
use houserules::rules::reference::{Article, articles};
use houserules::rules::story::gods::{self, GODS};
use houserules::search::{Match, Query, plain};
use leptos::prelude::{Get, set_timeout};
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

const MOST_OF_A_KIND: usize = 6;
const MOST_IN_FULL: usize = 2;

enum Thing {
    Tool(&'static super::Screen),
    Rule(Article),
    Item(&'static Ware),
    /// By its name and summary, and its row of the table.
    Monster(String, String, usize),
    God(&'static gods::God),
}

struct Indexed {
    name: String,
    text: String,
    thing: Thing,
}

/// What the index was made from: the campaign, and whether the monsters had arrived.
type Source = (Rc<Campaign>, bool);

thread_local! {
    /// Kept between keystrokes, since making it takes far longer than searching it.
    static INDEX: RefCell<(Option<Source>, Rc<Vec<Indexed>>)> = RefCell::default();
}

fn build(campaign: &Campaign, monsters: &str) -> Vec<Indexed> {
    let indexed =
        |name: &str, text: &str, thing| Indexed { name: plain(name), text: plain(text), thing };
    let mut index = Vec::new();
    index.extend(
        FIRST
            .iter()
            .chain(OTHERS)
            .filter(|it| !it.about.is_empty())
            .map(|it| indexed(it.title, it.about, Thing::Tool(it))),
    );
    index.extend(
        articles(campaign)
            .into_iter()
            .map(|it| indexed(&it.name.clone(), &it.text(), Thing::Rule(it))),
    );
    index.extend(WARES.iter().map(|it| indexed(it.name, it.kind.label(), Thing::Item(it))));
    let monster = |(row, it): (usize, bestiary::Listing)| {
        indexed(it.name(), &it.summary(), Thing::Monster(it.name().into(), it.summary(), row))
    };
    index.extend(bestiary::listings(monsters).enumerate().map(monster));
    let in_play = GODS.iter().filter(|_| (gods::RULE.active)(&campaign.rulebook));
    index.extend(in_play.map(|it| {
        indexed(
            it.name,
            &format!("god {} {} {}", it.alignment(), it.concerns, it.domains),
            Thing::God(it),
        )
    }));
    index
}

fn index(campaign: &Rc<Campaign>, monsters: &str) -> Rc<Vec<Indexed>> {
    INDEX.with_borrow_mut(|(source, index)| {
        let is_fresh = |(old, had_monsters): &Source| {
            old.rulebook == campaign.rulebook
                && old.units == campaign.units
                && *had_monsters != monsters.is_empty()
        };
        if !source.as_ref().is_some_and(is_fresh) {
            (*source, *index) = (
                Some((campaign.clone(), !monsters.is_empty())),
                Rc::new(build(campaign, monsters)),
            );
        }
        index.clone()
    })
}

/// Makes the index once the screen has been painted, so that the first keystroke need not.
pub fn get_ready(page: &Page) {
    let (campaign, monsters) = (page.campaign.clone(), store().bestiary.get().unwrap_or_default());
    set_timeout(move || _ = index(&campaign, &monsters), Duration::from_millis(50));
}

impl Thing {
    fn heading(&self) -> &'static str {
        match self {
            Self::Tool(_) => "Tools",
            Self::Rule(_) => "More rules",
            Self::Item(_) => "Items",
            Self::Monster(..) => "Monsters",
            Self::God(_) => "Gods",
        }
    }

    fn line(&self, page: &Page, monsters: &str) -> AnyView {
        let campaign = &page.campaign;
        match self {
            Self::Tool(screen) => entry(
                screen.title,
                screen.about,
                vec![button_for("Open", screen.title, go(format!("#/{}", screen.route)))],
            ),
            Self::Rule(article) => {
                let read = page.setter(&[
                    ("q", article.rule.is_none().then_some(article.name.as_str())),
                    ("rule", article.rule.map(|rule| rule.id)),
                ]);
                entry(
                    &article.name,
                    article.chapter().label(),
                    vec![button_for("Read", &article.name, read)],
                )
            }
            Self::Item(ware) => {
                let facts = [
                    ware.price.to_string(),
                    campaign.units.weight(ware.weight),
                    ware.damage.into(),
                ];
                let ware = *ware;
                let give = campaign
                    .party()
                    .next()
                    .filter(|_| !page.is_preview)
                    .map(|_| button_for("Give", ware.name, open(move |page| give(page, ware))));
                entry(
                    &ware.item(ware.bundle).counted(),
                    facts.join(", ").trim_end_matches([',', ' ']),
                    Vec::from_iter(give),
                )
            }
            Self::Monster(name, summary, row) => {
                let foes = bestiary::listings(monsters).nth(*row).map(|it| Foes {
                    monster: it.monster(),
                    count: 1,
                    grouped: true,
                });
                entry(
                    name,
                    summary,
                    Vec::from_iter(foes.filter(|_| !page.is_preview).map(|foes| {
                        button_for(
                            "Add to the fight",
                            name,
                            run(AddMonsters::standard(foes, false)),
                        )
                    })),
                )
            }
            Self::God(god) => entry(god.name, &god.summary(), Vec::new()),
        }
    }
}

fn give(page: &mut Page, ware: &'static Ware) -> Option<Sheet> {
    let paying = page.switch("paying", "Pay the list price", false);
    let to = |it: &Character| {
        button(
            it.name(),
            run(AddWare { who: it.id, ware, quantity: ware.bundle, inside: None, paying }),
        )
    };
    let takers = group("row", "To", page.campaign.party().map(to).collect());
    Some(Sheet::new(ware.name, vec![page.fields("fields"), takers]))
}

/// With only the rows that match, where a table has any.
fn narrowed(article: &Article, query: &Query) -> Article {
    let mut article = article.clone();
    for table in &mut article.tables {
        let matching: Vec<_> = table[1..]
            .iter()
            .filter(|row| query.find(&plain(&row[0]), &plain(&row.join(" "))).is_some())
            .cloned()
            .collect();
        if !matching.is_empty() && query.find(&plain(&article.name), "").is_none() {
            table.splice(1.., matching);
        }
    }
    article
}

pub fn results(page: &Page, query: &Query) -> Vec<AnyView> {
    let monsters = store().bestiary.get().unwrap_or_default();
    let index = index(&page.campaign, &monsters);
    let found: Vec<(Match, &Thing)> =
        index.iter().filter_map(|it| Some((query.find(&it.name, &it.text)?, &it.thing))).collect();
    // A typo is assumed only when nothing is spelled that way.
    let is_exact = found.iter().any(|(quality, _)| *quality <= Match::Text);
    let qualities = if is_exact {
        vec![Match::Name, Match::Phrase, Match::Text]
    } else {
        vec![Match::NearName, Match::NearText]
    };
    let mut groups: Vec<Vec<&Thing>> = Vec::new();
    for (_, thing) in
        qualities.iter().flat_map(|quality| found.iter().filter(move |(other, _)| other == quality))
    {
        match groups.iter_mut().find(|group| group[0].heading() == thing.heading()) {
            Some(group) => group.push(thing),
            None => groups.push(vec![thing]),
        }
    }
    let total: usize = groups.iter().map(Vec::len).sum();
    let mut parts = vec![announced(quiet(&if total == 0 {
        "Nothing matches that.".into()
    } else {
        words::count(total as i64, "result")
    }))];
    for group in &groups {
        let mut rest = &group[..];
        while let [Thing::Rule(article), later @ ..] = rest
            && group.len() - rest.len() < MOST_IN_FULL
            && !query.is_just_begun()
        {
            parts.push(reference::article(page, &narrowed(article, query)));
            rest = later;
        }
        if !rest.is_empty() {
            let more = if rest.len() > MOST_OF_A_KIND {
                quiet(&format!("And {} more. Type on to narrow it.", rest.len() - MOST_OF_A_KIND))
            } else {
                nothing()
            };
            parts.push(card(
                rest[0].heading(),
                vec![
                    shelf(
                        rest.iter()
                            .take(MOST_OF_A_KIND)
                            .map(|thing| thing.line(page, &monsters))
                            .collect(),
                    ),
                    more,
                ],
            ));
        }
    }
    parts
}
