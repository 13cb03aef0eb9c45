//! The fields for a character's species, subclass, feats and other choices.

use crate::app::kit::{Page, content};
use crate::app::widgets::{provided, quiet, styled};
use houserules::campaign::Profile;
use houserules::campaign::character::Pick;
use houserules::content::choices::{self, Choice, FEAT};
use houserules::content::{Feature, File, shared};
use houserules::game::limits;
use leptos::prelude::AnyView;

const OTHER: &str = "other";

/// What each list of picks is asked with.
pub struct Asking<'a> {
    /// How many picks to ask for.
    pub count: &'a dyn Fn(&Choice) -> usize,
    /// The key that a pick starts as, by its list and its position among those that are asked for.
    pub usual: &'a dyn Fn(&Profile, &str, usize) -> Option<String>,
    /// A pick may be left for later.
    pub is_optional: bool,
}

fn field(
    page: &mut Page,
    profile: &Profile,
    choice: &Choice,
    index: usize,
    asking: &Asking,
) -> Option<Pick> {
    let (edition, among) = (page.world.rulebook.edition(), choice.among.as_str());
    // An address names these plainly.
    let key = match index {
        0 if choice.among
            == profile.classes[0].kind.map(choices::subclass_list).unwrap_or_default() =>
        {
            "subclass".into()
        }
        0 => among.to_string(),
        _ => format!("{among}-{}", index + 1),
    };
    let usual = (asking.usual)(profile, among, index).unwrap_or_default();
    let is_open = |it: &&Feature| {
        it.repeatable || profile.picks.iter().all(|pick| pick.key != it.activity.key)
    };
    let listed = choices::options(profile, edition, among).into_iter().filter(is_open);
    let mut options =
        Vec::from_iter(asking.is_optional.then(|| (String::new(), "Not chosen".to_string())));
    options.extend(listed.map(|it| (it.activity.key.clone(), it.activity.name.clone())));
    if !usual.is_empty() && options.iter().all(|it| it.0 != usual) {
        options.push((usual.clone(), choices::name(edition, &usual)));
    }
    options.push((OTHER.into(), "From another book…".into()));

    let label = if (asking.count)(choice) > 1 {
        format!("{} {}", choice.label, index + 1)
    } else {
        choice.label.clone()
    };
    let chosen =
        page.menu(&key, &label, &options, options.iter().position(|it| it.0 == usual).unwrap_or(0));
    page.widen();
    let picked = match options[chosen].0.as_str() {
        OTHER => page.name(&format!("{key}-name"), &format!("{label}: its name"), ""),
        key => key.into(),
    };
    let about = shared().option(edition, &picked).map(|it| it.activity.text.as_str());
    page.place(provided(!picked.is_empty(), || {
        styled(
            "quiet wide",
            about.unwrap_or("Kept by name. Add what it does under Their own features."),
        )
    }));
    (!picked.is_empty()).then(|| Pick::new(among, &picked))
}

/// Adds the picks to the sheet one by one, since one may bring a further choice.
pub fn fields(page: &mut Page, profile: &mut Profile, asking: &Asking) {
    let (edition, mut asked) = (page.world.rulebook.edition(), Vec::<String>::new());
    loop {
        let so_far = |choice: &Choice| asked.iter().filter(|it| **it == choice.among).count();
        let mut open = choices::open(profile, edition).into_iter();
        let Some(choice) = open.find(|it| so_far(it) < (asking.count)(it)) else { return };
        let pick = field(page, profile, &choice, so_far(&choice), asking);
        profile.picks.extend(pick);
        asked.push(choice.among);
    }
}

/// All of them, to change at will. `saved` is the sheet as it stands in the campaign.
pub fn editor(page: &mut Page, profile: &mut Profile, saved: &Profile) -> Vec<AnyView> {
    let edition = page.world.rulebook.edition();
    if let Some(awaited) = content::awaited(File::Options(edition)) {
        return vec![awaited];
    }
    // Those that only the other edition asks for wait for it.
    let open = choices::open(saved, edition);
    profile.picks.retain(|pick| open.iter().all(|it| it.among != pick.among));
    let (extra, add) = page.rows("feats", "Add a feat", 0, limits::LIST / 2);
    let count = |it: &Choice| {
        choices::picked(saved, &it.among).len().max(it.count as usize)
            + if it.among == FEAT { extra } else { 0 }
    };
    let usual = |_: &Profile, among: &str, index: usize| {
        choices::picked(saved, among).get(index).map(|it| it.to_string())
    };
    fields(page, profile, &Asking { count: &count, usual: &usual, is_optional: true });
    vec![
        page.fields("fields"),
        add,
        quiet("Scores stay as they are typed above, with every increase in them."),
    ]
}
