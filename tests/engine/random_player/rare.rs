//! The commands that `command` never picks: edits, imports, hand-outs and the less usual moves.

use super::{RandomPlayer, gear};
use crate::arena::*;
use crate::table::*;
use houserules::engine::Command;
use houserules::engine::d20::{D20, Edge};
use houserules::exchange::import::list;
use houserules::exchange::share::merge::{Choice, Side};
use houserules::exchange::share::{Parcel, Purpose, handing};
use houserules::rules::checks::{challenge, free_roll};
use houserules::rules::combat::{area, features, lore, maneuvers, milestones, monsters};
use houserules::rules::combat::{pacing, peace_bonds, setup};
use houserules::rules::downtime::{animals, ledger, lifestyle, temple};
use houserules::rules::exploration::{falling, journey, terrain};
use houserules::rules::gear::stash::Hoard;
use houserules::rules::gear::{handling, money, stash};
use houserules::rules::health::{afflictions, doctoring, dying, injury_tables};
use houserules::rules::language::using::Escape;
use houserules::rules::magic::{attunement, casting, scrolls};
use houserules::rules::own::{copying, editing, trying};
use houserules::rules::party::adventure;
use houserules::rules::party::{advancement, prep, roster};
use houserules::rules::party::{own_features, ready};
use houserules::rules::rest::{healing, sleep};
use houserules::rules::story::{gods, regions};
use houserules::rules::tables;
use houserules::text::keyed::Keyed;

type Commands = Vec<Box<dyn Command>>;

impl RandomPlayer {
    pub fn rare(&mut self, world: &World) -> Box<dyn Command> {
        let Some(hero) = self.among(world.party().map(Some)) else { return self.command(world) };
        let other = self.among(world.creatures().map(Some)).unwrap();
        let mut all = self.moves(world, hero.id, other);
        all.extend(self.errands(world, hero));
        all.extend(self.edits(world, hero));
        all.extend(self.at_the_table(world, hero, other));
        all.swap_remove(self.among(0..all.len()))
    }

    fn moves(&mut self, world: &World, who: CreatureId, other: &Character) -> Commands {
        let (target, item) = (other.id, self.among(gear(world, who).iter().map(|it| it.id)));
        let blast = || area::Area {
            affliction: None,
            damage: damage::read_damage("(2d6 - 1) x 2 fire + 4d4kh3 cold").unwrap(),
            save: Some((Ability::Dexterity, 13)),
            saved: area::Share::Half,
            is_magical: true,
            targets: vec![(who, Default::default())],
        };
        let counter = self.among(other.counters.iter().map(|it| it.id));
        let prompt = self.among(world.fight.iter().flat_map(|it| &it.prompts).map(|it| it.id));
        let impact = falling::Impact::of(&world.rulebook, Feet(40), self.any(), Default::default());
        vec![
            Box::new(free_roll::RollTest {
                who,
                test: Test::tool("Lute"),
                dc: Some(12),
                added: Vec::from_iter(self.any::<Edge>().effect("the DM")),
                waived: Vec::new(),
            }),
            Box::new(challenge::Mark {
                challenge: self.among(world.challenges.iter().map(|it| it.id)),
                success: self.flip(),
                natural: self.flip(),
            }),
            Box::new(monsters::UseAreaAction {
                counter: advancement::UseCounter { who: target, counter, by: 1 },
                area: blast(),
            }),
            Box::new(features::Resolve { prompt, verdict: features::Verdict::Strike(blast()) }),
            Box::new(lore::RecallLore { who, monster: target, adjustment: self.up_to(5) }),
            Box::new(maneuvers::ShoveAside { who, target }),
            Box::new(maneuvers::Tumble { who, target, is_bonus_action: self.flip() }),
            Box::new(milestones::CountEncounter),
            Box::new(pacing::FightOn),
            Box::new(peace_bonds::TieWeapons { party: vec![who], is_tied: self.flip() }),
            Box::new(peace_bonds::Draw {
                who,
                weapon: item,
                opportunity_attack: Some(strike(target, who, "1d8")),
            }),
            Box::new(falling::RollFall { impact: impact.over(Some((D20::flat(2), 15))), bonus: 1 }),
            Box::new(dying::AuraOfLife { who, is_in: self.flip() }),
            Box::new(afflictions::EndStatus {
                who: target,
                status: self.among(other.statuses.iter().map(|it| it.id)),
            }),
            Box::new(dying::DeathSave { who }),
            Box::new(Escape { who: target, id: self.among(other.statuses.iter().map(|it| it.id)) }),
            Box::new(scrolls::ReadScroll {
                who,
                scroll: item,
                reading: self.any(),
                ability: self.any(),
                targets: vec![target],
                option: 0,
            }),
        ]
    }

    fn errands(&mut self, world: &World, hero: &Character) -> Commands {
        let (who, item) = (hero.id, self.among(gear(world, hero.id).iter().map(|it| it.id)));
        let table = self.among(tables::BUILT_IN.into_iter().map(Some)).unwrap();
        let kinds = injury_tables::TABLES.iter().flat_map(|it| it.kinds());
        let injury = self.among(kinds.map(Some)).unwrap();
        let stone = || inventory::Item::new("Stone", 1, lb(2));
        vec![
            Box::new(animals::HandleAnimal {
                who,
                animal: "Wolf".into(),
                hit_dice: 2,
                ..Default::default()
            }),
            Box::new(ledger::Post { who, note: "A fine".into(), sum: Money::gold(-2) }),
            Box::new(lifestyle::SetLifestyle { who, lifestyle: self.any() }),
            Box::new(temple::BuyAtTemple {
                who,
                what: "A stone".into(),
                price: Money(5),
                item: Some(stone()),
            }),
            Box::new(temple::CallIn { who, tie: temple::Tie::Favor }),
            Box::new(journey::BreakCamp),
            Box::new(terrain::RollEncounterDistance { terrain: self.any() }),
            Box::new(handling::AddItem { who, item: stone() }),
            Box::new(handling::SetUnlisted { who, weight: lb(self.up_to(50)) }),
            Box::new(money::SetCoins {
                who,
                places: vec![(None, vec![0, self.up_to(90), 0, 3, 0])],
            }),
            Box::new(stash::RemoveLoot { hoard: Hoard::Fight, item }),
            Box::new(list::AddList {
                who,
                lines: list::read("2 torches\nIdol 3 lb", world.units).unwrap(),
            }),
            Box::new(attunement::Attunement { who, id: item, bond: attunement::Bond::Attune }),
            Box::new(casting::Casting { who, class: None, slot: self.up_to(2) }),
            Box::new(doctoring::Doctor { who, treatment: doctoring::Doctoring::Impose(injury) }),
            Box::new(healing::UseHitDieFeature { who }),
            Box::new(sleep::SleepInArmor { who, wears_it: self.flip() }),
            Box::new(tables::RollOn { who, table: (table.original)() }),
        ]
    }

    fn edits(&mut self, world: &World, hero: &Character) -> Commands {
        let (who, rule) = (hero.id, templates().swap_remove(self.among(0..3)));
        let monster = self.among(world.creatures().filter(|it| it.monster.is_some()).map(Some));
        let built_in = self.among(tables::BUILT_IN.into_iter().map(Some)).unwrap();
        let spell = self.among(world.spells().map(Some)).unwrap();
        let planned = self.among(adventure::running_order(world).iter().map(|it| it.0));
        let returned = handing::returning(world, hero, self.up_to(99).into());
        let class = self.among(ClassKind::ALL.iter().copied().filter(|&it| ready::has_one(it)));
        let wish = ready::Wish { class, level: self.among(1..21), ..Default::default() };
        let blanks = own_features::Blanks {
            name: "Knack".into(),
            amount: "1d6".into(),
            uses: 2,
            ..Default::default()
        };
        vec![
            Box::new(monsters::EditMonster {
                edited: monster.unwrap_or(hero).clone(),
                whole_kind: self.flip(),
            }),
            Box::new(setup::SetScene {
                scene: fight::Scene { underwater: self.flip(), ..Default::default() },
            }),
            Box::new(casting::SetTraining {
                who,
                class: self.among(hero.profile.classes.iter().map(|it| it.id)),
                armor: vec![inventory::ItemKind::Shield],
            }),
            Box::new(copying::Adopt { rules: vec![rule.clone()] }),
            Box::new(copying::CopyOwnRule { key: rule.key.clone() }),
            Box::new(trying::Try { trigger: rule.triggers[0].clone(), rule, who: Some(who) }),
            Box::new(editing::SaveSpell {
                spell: language::Activity { key: String::new(), ..(**spell).clone() },
            }),
            Box::new(editing::SaveTable { built_in, table: self.flip().then(built_in.original) }),
            Box::new(advancement::AwardXp { total: self.up_to(900) }),
            Box::new(advancement::SetCounters {
                who,
                counters: vec![health::Counter::new("Luck", 3)],
            }),
            Box::new(adventure::ChangeRunningOrder {
                id: planned,
                change: adventure::OrderChange::Tick,
            }),
            Box::new(prep::Note::Journal("It rains.".into(), self.any())),
            Box::new(houserules::rules::party::importing::Import {
                characters: vec![hero.clone()],
            }),
            Box::new(ready::AddReady {
                character: ready::build(world, &wish).unwrap(),
                edition: None,
            }),
            Box::new(own_features::SaveFeature {
                who,
                key: None,
                feature: Some(
                    blanks.feature(self.among(own_features::Pattern::ALL.iter().copied())),
                ),
            }),
            Box::new(houserules::rules::party::basics::SaveBasics {
                rows: vec![houserules::rules::party::basics::Basics {
                    name: "Ana".into(),
                    ..houserules::rules::party::basics::Basics::blank()
                }],
            }),
            Box::new(roster::SaveCharacter {
                who: Some(who),
                profile: Profile { max_hp: 40, ..hero.profile.clone() },
            }),
            Box::new(houserules::rules::party::advancement::LearnWritten {
                who,
                spell: houserules::game::language::Activity {
                    key: "hum".into(),
                    name: "Hum".into(),
                    ..Default::default()
                }
                .into(),
            }),
            Box::new(houserules::rules::combat::prepared::SetPreparedFoes {
                id: world.prepared.first().map_or(PreparedId::NONE, |it| it.id),
                foes: vec![houserules::campaign::fight::Foes::new(
                    houserules::content::bestiary::improvised("Moth", 3),
                    2,
                    true,
                )],
            }),
            Box::new(gods::TakePatron { who, god: "The Dawn".into() }),
            Box::new(regions::SetOrigin { who, origin: self.flip().then(Default::default) }),
            Box::new(handing::HandOut { who }),
            Box::new(handing::Receive { parcel: Parcel::of(world, hero, Purpose::ToPlayer) }),
            Box::new(handing::TakeBack {
                parcel: Parcel { is_old: self.flip(), ..returned },
                choices: vec![Choice::All(Side::Both)],
            }),
        ]
    }
}
