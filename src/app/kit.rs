//! What screens and sheets are written with.

pub use super::attempts::{
    quietly, run, run_and_close_quietly, run_and_stay, run_quietly, run_then,
};
pub use super::overlay::{Sheet, open};
pub use super::page::{Page, RuleLink};
pub use super::store::{Handler, act, go, leaving, store};
pub use super::widgets::*;
pub(crate) use crate::app::campaigns;
pub use crate::app::fields::{Choice, choices, condition_choices, party_choices};
pub(crate) use crate::app::panels::{
    breathing, difficulty, forewarning, member, on_their_turn, own_state, peril, saves, stat_block,
    turn_order, wellbeing,
};
pub use crate::app::report::ReportKind;
pub(crate) use crate::app::sheets::{
    activity, coins, combatant, gear_list, growth, injury, item, loot, magic_items, maneuver,
    notes, plan, quick_entry, roll, shop, town, using,
};
pub(crate) use crate::browser::{self, address_bar, device, files, focus};
pub use houserules::campaign::challenge::{Outcome, Stakes};
pub use houserules::campaign::character::Bonus;
pub use houserules::campaign::downtime::Project;
pub use houserules::campaign::fight::{Fight, Foes};
pub use houserules::campaign::health::Counter;
pub use houserules::campaign::inventory::{Item, ItemId, ItemKind};
pub use houserules::campaign::journey::{Means, Pace, Plan, Terrain};
pub use houserules::campaign::magic::{Rarity, Scroll};
pub use houserules::campaign::monster::Feature;
pub use houserules::campaign::story::{Morality, Order};
pub use houserules::campaign::weapon::Attack;
pub use houserules::campaign::*;
pub use houserules::content::catalog::Ware;
pub use houserules::content::*;
pub use houserules::dice::Dice;
pub use houserules::engine::World;
pub use houserules::engine::d20::{D20, Edge};
pub use houserules::engine::{Days, Gravity, Preview, Rule, conditions, stats};
pub use houserules::game::effect::BonusTarget;
pub use houserules::game::language::{OwnRule, Row, Tracker};
pub use houserules::game::*;
pub use houserules::rulebook::{Preset, Rulebook};
pub use houserules::rules::checks::challenge::Prepare;
pub use houserules::rules::checks::free_roll::RollTest;
pub use houserules::rules::combat::attack::Strike;
pub use houserules::rules::combat::features::{self, Resolve, Verdict};
pub use houserules::rules::combat::initiative::{self, Begin};
pub use houserules::rules::combat::monsters::{self, AddMonsters};
pub use houserules::rules::combat::pacing::{self, Conclusion};
pub use houserules::rules::combat::prepared::SetUpPrepared;
pub use houserules::rules::combat::{flanking, lore, peace_bonds, setup, stunts, sundering, turns};
pub use houserules::rules::downtime::stretch::{self, Assign};
pub use houserules::rules::downtime::{Pursuit, animals, games, temple};
pub use houserules::rules::exploration::journey::next_morning;
pub use houserules::rules::exploration::pace::{self, Rate};
pub use houserules::rules::exploration::suffocation::{self, Breathing, Lungs, SetBreathing};
pub use houserules::rules::gear::encumbrance::Load;
pub use houserules::rules::gear::handling::{AddItem, AddWare, Handle, Handling};
pub use houserules::rules::gear::{healers_kit, money, weapons};
pub use houserules::rules::health::afflictions::{Afflict, EndStatus};
pub use houserules::rules::health::broken::is_in_danger;
pub use houserules::rules::health::doctoring::{Doctor, Doctoring};
pub use houserules::rules::health::first_aid::Aid;
pub use houserules::rules::health::injury_tables::TABLES;
pub use houserules::rules::health::{dying, injuries, stress};
pub use houserules::rules::language::usable::{Price, Usable, usables};
pub use houserules::rules::language::using::Use;
pub use houserules::rules::language::wording;
pub use houserules::rules::magic::attunement::{self, Attunement, Bond};
pub use houserules::rules::magic::{boons, casting, overcharging, rites, scrolls};
pub use houserules::rules::own::editing::{SaveOwnRule, SaveTable};
pub use houserules::rules::party::advancement::UseCounter;
pub use houserules::rules::party::choices::Choose;
pub use houserules::rules::party::profile::over_cap;
pub use houserules::rules::reference::Article;
pub use houserules::rules::rest::{recovery, sleep};
pub use houserules::rules::story::gods::{self, TakePatron};
pub use houserules::rules::story::inspiration::{self, Inspire, Inspiring};
pub use houserules::rules::story::{regions, renown};
pub use houserules::rules::time::clock::Advance;
pub use houserules::rules::{comparison, tables};
pub use houserules::text::keyed::Keyed;
pub use houserules::text::words::{self, sentence};
pub use leptos::prelude::AnyView;
