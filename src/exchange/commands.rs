//! Every command, so that one which waits for an answer can be stored and read back.

use super::{import, share};
use crate::campaign::journal;
use crate::engine::{Command, Storable, StoredCommand};
use crate::rules::{
    checks, combat, downtime, exploration, gallery, gear, health, language, magic, own, party,
    rest, story, tables, time,
};
use crate::text::tree;
use serde::de::{DeserializeOwned, Error as _};
use serde_json::{Error, Value};
use std::rc::Rc;

fn read_as<C: Command + DeserializeOwned + 'static>(
    json: &Value,
) -> Result<Rc<dyn Command>, Error> {
    Ok(Rc::new(tree::read::<C>(json)?))
}

/// A `Command` has to be `Storable`, so one that is not listed does not compile.
macro_rules! commands {
    ($($command:ty,)+) => {
        pub const NAMES: &[&str] = &[$(stringify!($command)),+];

        $(impl Storable for $command {
            fn stored(&self) -> StoredCommand {
                StoredCommand::new(stringify!($command), tree::write(self))
            }
        })+

        /// It leads to every command and all that they do, so it belongs in the last download.
        /// It fails for a command that another release stored in another shape.
        pub fn read(stored: &StoredCommand) -> Result<Rc<dyn Command>, Error> {
            let json = serde_json::from_str(&stored.json)?;
            match stored.name.as_str() {
                $(stringify!($command) => read_as::<$command>(&json),)+
                _ => Err(Error::custom("unknown command")),
            }
        }
    };
}

commands! {
    checks::challenge::Attempt,
    checks::challenge::Close,
    checks::challenge::Mark,
    checks::challenge::Prepare,
    checks::free_roll::RollTest,
    combat::area::Area,
    combat::area::HealSeveral,
    combat::attack::Strike,
    combat::calling::CallOut,
    combat::features::Resolve,
    combat::initiative::Begin,
    combat::initiative::Reorder,
    combat::lore::RecallLore,
    combat::maneuvers::Disarm,
    combat::maneuvers::ShoveAside,
    combat::maneuvers::Tumble,
    combat::milestones::CountEncounter,
    combat::monsters::AddMonsters,
    combat::monsters::EditMonster,
    combat::monsters::UseAreaAction,
    combat::own_monsters::ForgetMonster,
    combat::own_monsters::KeepMonster,
    combat::pacing::EndFight,
    combat::pacing::FightOn,
    combat::peace_bonds::Draw,
    combat::peace_bonds::TieWeapons,
    combat::prepared::DeletePrepared,
    combat::prepared::SetPreparedFoes,
    combat::prepared::DiscardFight,
    combat::prepared::QuickFight,
    combat::prepared::RunPrepared,
    combat::prepared::SaveForLater,
    combat::prepared::SetUpPrepared,
    combat::secrecy::Hide,
    combat::secrecy::Rename,
    combat::setup::JoinFight,
    combat::setup::LeaveFight,
    combat::setup::SetScene,
    combat::stunts::TryStunt,
    combat::sundering::Sunder,
    combat::turns::LastHit,
    combat::turns::NextTurn,
    downtime::animals::HandleAnimal,
    downtime::games::PlayGame,
    downtime::ledger::Post,
    downtime::ledger::SettleDebt,
    downtime::lifestyle::SetLifestyle,
    downtime::stretch::Assign,
    downtime::stretch::PassDays,
    downtime::temple::BuyAtTemple,
    downtime::temple::CallIn,
    exploration::falling::Fall,
    exploration::falling::RollFall,
    exploration::journey::BreakCamp,
    exploration::journey::EndJourney,
    exploration::journey::MakeCamp,
    exploration::journey::PlanJourney,
    exploration::journey::TravelDay,
    exploration::suffocation::SetBreathing,
    exploration::terrain::RollEncounterDistance,
    gallery::Pick,
    gear::handling::AddItem,
    gear::handling::AddWare,
    gear::handling::Handle,
    gear::handling::SetUnlisted,
    gear::light::Light,
    gear::money::ReceiveCoins,
    gear::money::SetCoins,
    gear::money::Transact,
    gear::stash::AddLoot,
    gear::stash::BuyFromStash,
    gear::stash::RemoveLoot,
    gear::stash::Stash,
    health::afflictions::Afflict,
    health::afflictions::EndStatus,
    health::afflictions::SetCondition,
    health::concentration::Concentrate,
    health::doctoring::Doctor,
    health::dying::AuraOfLife,
    health::dying::DeathSave,
    health::exhaustion::ChangeExhaustion,
    health::first_aid::FirstAid,
    health::resurrection::Revive,
    health::stress::Stress,
    health::wounds::ChangeHp,
    import::list::AddList,
    journal::Marker,
    language::using::Escape,
    language::using::Use,
    magic::attunement::Attunement,
    magic::boons::UseBoon,
    magic::casting::Casting,
    magic::casting::SetTraining,
    magic::overcharging::Overcharge,
    magic::rites::PerformRites,
    magic::scrolls::ReadScroll,
    own::Press,
    own::UseItem,
    own::copying::Adopt,
    own::copying::CopyOwnRule,
    own::editing::DeleteOwnRule,
    own::editing::SaveOwnRule,
    own::editing::SaveSpell,
    own::editing::SaveTable,
    own::state::ChangeTracker,
    own::state::Mark,
    own::state::Track,
    own::trying::Try,
    party::advancement::AwardXp,
    party::advancement::FillIn,
    party::advancement::Learn,
    party::advancement::LearnWritten,
    party::advancement::LevelUp,
    party::own_features::SaveFeature,
    party::ready::AddReady,
    party::advancement::SetCounters,
    party::advancement::UseCounter,
    party::choices::Choose,
    party::adventure::AddAdventure,
    party::adventure::ChangeRunningOrder,
    party::adventure::DeletePart,
    party::adventure::NameAdventure,
    party::adventure::PlayPart,
    party::adventure::SavePart,
    party::keepers::Announce,
    party::keepers::KeepHere,
    party::keepers::LeaveWithPlayer,
    party::keepers::SeatPlayers,
    party::prep::NextTable,
    party::prep::Note,
    party::presets::SwitchPreset,
    party::records::DeleteRecord,
    party::records::SaveRecord,
    party::restoring::BringBack,
    party::restoring::EraseRemoved,
    party::importing::Import,
    party::roster::RemoveCharacter,
    party::basics::SaveBasics,
    party::roster::SaveCharacter,
    party::roster::SetPortrait,
    party::roster::SetState,
    party::roster::SitOut,
    party::sample::AddSampleParty,
    rest::havens::SetHaven,
    rest::healing::UseHitDieFeature,
    rest::provisions::SetDiet,
    rest::sleep::SleepInArmor,
    rest::taking::InterruptRest,
    rest::taking::TakeRest,
    share::handing::HandOut,
    share::handing::Receive,
    share::handing::TakeBack,
    story::alignment::Declare,
    story::alignment::JudgeDeed,
    story::goals::EndGoal,
    story::goals::SetGoal,
    story::gods::TakePatron,
    story::inspiration::Inspire,
    story::regions::SetOrigin,
    story::renown::ChangeRenown,
    tables::RollOn,
    time::clock::Advance,
    time::clock::SetClock,
}
