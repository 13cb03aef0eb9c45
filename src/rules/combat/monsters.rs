//! Monsters: adding and changing them, their recharges, and their deaths.

use super::area::Area;
use super::{features, initiative, setup};
use crate::campaign::fight::Foes;
use crate::campaign::health::{Counter, Role};
use crate::campaign::inventory::{Item, ItemKind};
use crate::campaign::weapon::Attack;
use crate::campaign::{Character, Roller, valid_creature};
use crate::content::catalog;
use crate::dice::Dice;
use crate::engine::hit_points;
use crate::engine::{Chapter, Command, Event, Halt, PendingRoll, Play, Rule, Step, Tone, refuse};
use crate::game::damage::{read_damage, write_damage};
use crate::game::language::ModifierKind;
use crate::game::{Ability, Change, CreatureId, Effect, Scope, Weight, limits};
use crate::passages;
use crate::rules::party::advancement::UseCounter;
use crate::text::keyed::same_word;
use serde::{Deserialize, Serialize};

pub static RULE: Rule = Rule {
    id: "monsters",
    name: "Monsters",
    chapter: Chapter::Combat,
    tool: Some("encounter"),
    passages: passages! {
        text "A monster dies at 0 HP, and is spared death saves, exhaustion and injuries. As its \
            turn starts, it rolls a d6 for each spent recharge and regains its legendary actions. \
            Legendary Resistance is offered on a failed save, and Undead Fortitude is rolled.",
        ruling "A monster has the uses that it has outside its lair. There is no map, so the app \
            asks who is in an aura, and takes an ally to be beside the target of Pack Tactics \
            until that is switched off.",
        text "In their lair, its turn offers the monsters' lair actions. One is taken each round, \
            and none while its owner cannot act.",
        text "An imported action is marked where some of it is left to the DM: it runs in part, \
            or is text only.",
        text "A hidden monster is on no screen but the DM's and in no recap, until it attacks or \
            is revealed. The attack that gives it away has advantage.",
    },
    binds_monsters: true,
    effects: |_, creature| match creature.is_hidden() {
        true => Effect::each("Unseen", &[Change::Advantage(Scope::Attacks)]),
        false => Vec::new(),
    },
    react,
    after_roll: offer_resistance,
    badges: |_, creature| {
        let spent = creature.counters.iter().filter(|it| it.recharge > 1 && it.used > 0);
        spent.map(|counter| (Tone::Plain, format!("{} spent", counter.name))).collect()
    },
    ..Rule::BASE
};

fn react(play: &mut Play, who: CreatureId, event: Event) -> Step {
    let creature = play.character(who)?;
    match event {
        _ if creature.dead => Ok(()),
        Event::Hurt(_) if creature.monster.is_some() && creature.hp == 0 => fall(play, who),
        Event::TurnStarts => recharge(play, who),
        Event::Attacked if creature.is_hidden() => {
            super::secrecy::set_hidden(play, who, false)?;
            play.tell(who, "is no longer hidden");
            Ok(())
        }
        _ => Ok(()),
    }
}

fn fall(play: &mut Play, who: CreatureId) -> Step {
    match play.world.source_of(play.character(who)?, ModifierKind::Lingers) {
        Some(_) => Ok(()),
        None => hit_points::die(play, who, "its wounds"),
    }
}

fn offer_resistance(play: &mut Play, pending: &mut PendingRoll) -> Step {
    let is_ready = |counter: &Counter| {
        counter.role == Some(Role::LegendaryResistance) && counter.used < counter.most
    };
    let ready = play.character(pending.who)?.counters.iter().position(is_ready);
    let Some(index) =
        ready.filter(|_| pending.roll.is_save && pending.dc.is_some() && !pending.rolled.passed)
    else {
        return Ok(());
    };
    let question = format!("{}. Use Legendary Resistance?", pending.standing());
    if play.offer(pending.who, &question, ["Let it fail", "Succeed instead"])? {
        play.character_mut(pending.who)?.counters[index].used += 1;
        pending.rolled.passed = true;
        play.tell(pending.who, "succeeds by Legendary Resistance");
    }
    Ok(())
}

/// The save against a recharging action, as most stat blocks work it out.
pub fn usual_save(monster: &Character, action: &str) -> (Ability, i32) {
    let is_bodily =
        ["Poison", "Cold", "Frost", "Steam"].iter().any(|element| action.starts_with(element));
    let dc = 8 + monster.proficiency() + monster.profile.modifier(Ability::Constitution);
    (if is_bodily { Ability::Constitution } else { Ability::Dexterity }, dc)
}

/// Spends a use of a counter on an area's damage.
#[derive(Serialize, Deserialize)]
pub struct UseAreaAction {
    pub counter: UseCounter,
    pub area: Area,
}

impl Command for UseAreaAction {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.acts(self.counter.who)?;
        let name = self.counter.spend(play)?.name;
        Ok(format!("{name}: {}", self.area.strike(play, &name)?))
    }
}

fn recharge(play: &mut Play, who: CreatureId) -> Step {
    for index in 0..play.character(who)?.counters.len() {
        let Some(counter) = play
            .character(who)?
            .counters
            .get(index)
            .filter(|it| it.used > 0 && it.recharge > 0)
            .cloned()
        else {
            continue;
        };
        let title =
            format!("{}: {} recharges on {}+", play.name(who), counter.name, counter.recharge);
        let roll = |play: &mut Play| play.roll_dice(Roller::Monsters, &title, &Dice::pool(1, 6));
        if counter.recharge == 1 || play.in_secret(&roll)? >= counter.recharge {
            play.character_mut(who)?.counters[index].used = 0;
            play.whisper(format!("{} regains {}.", play.name(who), counter.name));
        }
    }
    Ok(())
}

/// The weapon behind a held attack. One that is not standard goes by the attack's first dice.
fn weapon(attack: &Attack) -> Item {
    if let Some(ware) = catalog::find(&attack.name) {
        return ware.item(1);
    }
    let mut item = Item::new(&attack.name, 1, Weight::ZERO);
    item.kind =
        if attack.kind.is_ranged() { ItemKind::RangedWeapon } else { ItemKind::MeleeWeapon };
    let first = read_damage(&attack.damage).unwrap_or_default().into_iter().take(1);
    item.weapon.damage =
        write_damage(&first.map(|(dice, kind)| (dice.first_pool(), kind)).collect());
    catalog::identify(&mut item);
    item
}

/// Hands over a weapon for each held attack that has had none, and takes those of lost attacks.
fn arm(monster: &mut Character) {
    let (attacks, inventory) =
        (&mut monster.profile.attacks, std::rc::Rc::make_mut(&mut monster.inventory));
    attacks.iter_mut().filter(|attack| !attack.held).for_each(|attack| attack.weapon = None);
    inventory.items.retain(|item| attacks.iter().any(|attack| attack.weapon == Some(item.lot())));
    for attack in attacks.iter_mut().filter(|attack| attack.held && attack.weapon.is_none()) {
        let item = weapon(attack);
        let same = inventory.items.iter().find(|it| same_word(&it.name, &item.name)).map(Item::lot);
        attack.weapon = Some(same.unwrap_or_else(|| inventory.add(item)));
    }
}

/// A fresh and unnumbered one of the same.
pub fn pattern(creature: &Character) -> Character {
    let mut fresh = Character::new(CreatureId::NONE, creature.profile.clone());
    fresh.profile.attacks.iter_mut().for_each(|attack| attack.weapon = None);
    fresh.counters = creature.counters.clone();
    fresh.counters.iter_mut().for_each(|counter| counter.used = 0);
    fresh.monster = creature.monster.clone();
    fresh.tallies = creature.tallies.clone();
    fresh.tallies.retain(|key, _| key.starts_with(Character::CHOSEN));
    if let Some(monster) = &mut fresh.monster {
        (monster.was_bloodied, monster.is_hidden, monster.bond) = (false, false, None);
        if number_of(creature.name(), &monster.kind).is_some() {
            fresh.profile.name = monster.kind.clone();
        }
    }
    fresh
}

/// What the players hear it called, without its number.
pub fn unnumbered(creature: &Character) -> &str {
    let numbered = creature.name().rsplit_once(' ').filter(|(_, it)| it.parse::<u16>().is_ok());
    numbered.map_or(creature.name(), |(name, _)| name)
}

/// "Goblin 3" is the third goblin, and plain "Goblin" the first.
fn number_of(name: &str, kind: &str) -> Option<i32> {
    match name.strip_prefix(kind)? {
        "" => Some(1),
        suffix => suffix.strip_prefix(' ')?.parse::<u16>().ok().map(i32::from),
    }
}

fn kind(creature: &Character) -> Option<&str> {
    creature.monster.as_ref().map(|monster| monster.key.as_str())
}

/// The same stat block, whatever its name, HP and state.
pub fn is_alike(one: &Character, other: &Character) -> bool {
    let [one, other] = [one, other].map(|creature| {
        let mut pattern = pattern(creature);
        (pattern.profile.name, pattern.profile.max_hp, pattern.hp) = Default::default();
        pattern
    });
    one == other
}

fn roll_hp(play: &mut Play, monster: &Character) -> Step<i32> {
    let class = &monster.profile.classes[0];
    let title = format!("{}: Hit Dice", monster.name());
    let dice = Dice::pool(class.level, class.hit_die);
    let rolled = play.in_secret(&|play| play.roll_dice(Roller::Monsters, &title, &dice))?;
    let hp = rolled + class.level * monster.profile.modifier(Ability::Constitution);
    Ok(hp.clamp(1, limits::HIT_POINTS))
}

/// Numbers them and brings them to the fight, where they have yet to be given a turn.
pub fn spawn(play: &mut Play, foes: &Foes, rolls_hp: bool) -> Step<Vec<CreatureId>> {
    valid_creature(&foes.monster).map_err(Halt::Refused)?;
    let present = &setup::ensure(play).monsters;
    if foes.count < 1 || present.len() + foes.count as usize > limits::MONSTERS {
        return refuse(format!("A fight takes from 1 to {} monsters.", limits::MONSTERS));
    }
    let name = foes.monster.name();
    let last = present.iter().filter_map(|other| number_of(other.name(), name)).max().unwrap_or(0);

    let mut members = Vec::new();
    for number in last + 1..=last + foes.count {
        let mut monster = Character { id: play.new_id(), ..foes.monster.clone() };
        if last + foes.count > 1 {
            monster.profile.name = format!("{name} {number}");
        }
        if rolls_hp {
            monster.profile.max_hp = roll_hp(play, &monster)?;
            monster.hp = monster.profile.max_hp;
        }
        arm(&mut monster);
        let now = play.world.now;
        play.world.timers.extend(foes.timers.iter().map(|timer| timer.started(monster.id, now)));
        members.push(monster.id);
        play.fight()?.monsters.push(monster);
    }
    let fight = play.fight()?;
    if let Some(first) = fight.monsters.iter_mut().find(|other| other.name() == name && last > 0) {
        first.profile.name = format!("{name} 1");
    }
    Ok(members)
}

pub fn add(play: &mut Play, foes: &Foes, rolls_hp: bool) -> Step {
    let is_kin = |other: &&Character| {
        kind(other) == kind(&foes.monster) && other.is_foe() == foes.monster.is_foe()
    };
    let kin = setup::ensure(play).monsters.iter().rfind(is_kin).map(|other| other.id);
    let members = spawn(play, foes, rolls_hp)?;
    let fight = play.fight()?;
    // Late arrivals roll for themselves.
    match kin.and_then(|kin| fight.place_of(kin)).filter(|_| !fight.is_running()) {
        _ if !foes.grouped => {
            members.into_iter().try_for_each(|who| initiative::enter(play, vec![who]))
        }
        Some(index) => {
            fight.order[index].members.extend(members);
            Ok(())
        }
        None => initiative::enter(play, members),
    }
}

#[derive(Serialize, Deserialize)]
pub struct AddMonsters {
    pub foes: Foes,
    pub rolls_hp: bool,
}

impl AddMonsters {
    /// From the standard list, with the features that its traits call for.
    pub fn standard(mut foes: Foes, rolls_hp: bool) -> Self {
        if let Some(monster) = &mut foes.monster.monster {
            monster.features = features::inborn(monster);
        }
        Self { foes, rolls_hp }
    }
}

impl Command for AddMonsters {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = true;
        let mut foes = self.foes.clone();
        foes.monster.monster = foes.monster.monster.map(|monster| monster.identified().into());
        foes.monster.hp = foes.monster.profile.max_hp;
        add(play, &foes, self.rolls_hp)?;
        Ok(format!(
            "Added {}",
            Item::new(self.foes.monster.name(), self.foes.count, Weight::ZERO).counted()
        ))
    }
}

/// Gives a monster in the fight the sheet, counters and traits of `edited`.
#[derive(Serialize, Deserialize)]
pub struct EditMonster {
    pub edited: Character,
    /// The others just like it change too, but keep their names and wounds.
    pub whole_kind: bool,
}

impl Command for EditMonster {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = true;
        let edited = &self.edited;
        let before = play.character(edited.id)?.clone();
        for monster in &mut play.fight()?.monsters {
            let is_itself = monster.id == edited.id;
            if !(is_itself || self.whole_kind && is_alike(monster, &before)) {
                continue;
            }
            let old = std::mem::replace(&mut monster.profile, edited.profile.clone());
            if !is_itself {
                monster.profile.name = old.name;
            }
            if edited.profile.max_hp == before.profile.max_hp {
                monster.profile.max_hp = old.max_hp;
            } else if !monster.dead {
                monster.hp = (monster.hp + edited.profile.max_hp - old.max_hp).max(1);
            }
            arm(monster);
            let spent = std::mem::replace(&mut monster.counters, edited.counters.clone());
            for counter in &mut monster.counters {
                let same = crate::game::find(&spent, counter.id);
                counter.used = same.map_or(0, |old| old.used.min(counter.most));
            }
            if let (Some(traits), Some(new)) = (&mut monster.monster, &edited.monster) {
                let state = (traits.was_bloodied, traits.is_hidden);
                **traits = new.clone().identified();
                (traits.was_bloodied, traits.is_hidden) = state;
            }
        }
        Ok(format!("Edited {}", edited.name()))
    }
}
