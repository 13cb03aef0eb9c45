//! What a rest will do for one character. The preview and the rest itself both come from this.

use super::recovery::{self, Recovery};
use super::{Length, provisions, sleep};
use crate::campaign::{Ability, Campaign, Character, Id, Seconds};
use crate::keyed;
use crate::rulebook::Rulebook;
use crate::rules::gear::healers_kit;
use crate::rules::health::{broken, stress};
use crate::rules::stats;

keyed! {
    pub enum Care {
        None = "none" "None",
        Kit = "kit" "Kit",
        Medicine = "medicine" "Medicine",
        Spell = "spell" "Spell",
        Physician = "physician" "Physician",
    }
}

/// The care that makes a difference to this rest.
pub fn useful_care(book: &Rulebook, length: Length) -> &'static [Care] {
    match (recovery::variant(book), length) {
        (Recovery::Kit, Length::Short) => &[Care::None, Care::Kit],
        (Recovery::Treatment, _) => &[Care::None, Care::Kit, Care::Medicine, Care::Spell],
        (Recovery::Natural, Length::Long) => &[Care::None, Care::Kit, Care::Physician],
        _ => &[],
    }
}

pub fn allows_hit_dice(book: &Rulebook, length: Length) -> bool {
    recovery::needs_treatment(book) || (length == Length::Short && !recovery::is_natural(book))
}

/// How one character spends a rest.
#[derive(Clone, Copy)]
pub struct Resting {
    pub who: Id,
    /// The most Hit Dice to spend. They stop at full HP.
    pub dice: i32,
    pub care: Care,
    pub in_armor: bool,
    pub calm_day: bool,
}

impl Resting {
    /// With nothing used up but Hit Dice.
    pub fn plainly(who: Id) -> Self {
        Self { who, dice: i32::MAX, care: Care::Medicine, in_armor: false, calm_day: false }
    }
}

#[derive(Default)]
pub struct Outlook {
    /// The care that is given, if it is of any use.
    pub care: Care,
    pub dice: i32,
    pub hp: i32,
    pub in_armor: bool,
    pub eases_exhaustion: bool,
    pub eases_stress: bool,
    /// It all in words, with the reasons.
    pub notes: Vec<String>,
}

pub fn dice_returned(book: &Rulebook, level: i32, spent: i32, in_armor: bool) -> i32 {
    let usual = if book.is_2024() && !recovery::needs_treatment(book) {
        level
    } else {
        book.divide(&recovery::DICE_ROUNDING, level.into(), 2) as i32
    };
    let most = if in_armor { usual.min(spent / book.figure(&sleep::DICE_DIVISOR)) } else { usual };
    most.max(book.figure(&recovery::LEAST_DICE)).min(spent)
}

impl Outlook {
    pub fn of(
        campaign: &Campaign,
        character: &Character,
        length: Length,
        resting: Resting,
    ) -> Self {
        let book = &campaign.rulebook;
        let mut outlook = Self::default();
        if broken::is_in_danger(campaign, character) {
            outlook.notes.push("In danger: death saves will come during this rest.".into());
        }
        if character.hp == 0 {
            outlook.notes.push("A rest begun at 0 HP does them no good.".into());
            return outlook;
        }
        let missing = stats::max_hp(campaign, character).value - character.hp;
        let has_care = useful_care(book, length).contains(&resting.care) && missing > 0;
        let has_kit = resting.care != Care::Kit || healers_kit::party_uses(campaign) > 0;
        if has_care && has_kit {
            outlook.care = resting.care;
        } else if has_care {
            outlook.notes.push("Nobody has a healer's kit.".into());
        }
        if missing > 0 {
            outlook.foresee_healing(book, character, length, resting.dice, missing);
        }
        if length == Length::Long {
            outlook.foresee_night(campaign, character, resting);
        }
        let refilled = character
            .counters
            .iter()
            .filter(|counter| counter.used > 0 && (counter.short_rest || length == Length::Long));
        outlook
            .notes
            .extend(refilled.map(|counter| format!("{}: {} back.", counter.name, counter.used)));
        outlook
    }

    fn foresee_healing(
        &mut self,
        book: &Rulebook,
        character: &Character,
        length: Length,
        wanted: i32,
        missing: i32,
    ) {
        let constitution = character.profile.modifier(Ability::Constitution);
        let left: i32 = character.profile.classes.iter().map(|class| class.dice_left()).sum();
        let note = match (allows_hit_dice(book, length), length) {
            (false, Length::Short) => "No healing: Hit Dice are never spent.".into(),
            (false, Length::Long) if recovery::is_natural(book) => {
                let factor = match self.care {
                    Care::Kit => book.figure(&recovery::KIT_FACTOR),
                    Care::Physician => book.figure(&recovery::PHYSICIAN_FACTOR),
                    _ => 0,
                };
                self.hp = (1 + constitution)
                    .max(factor * constitution)
                    .max(book.figure(&recovery::LEAST_HP))
                    .min(missing);
                format!(
                    "+{} HP, from Constitution{}.",
                    self.hp,
                    if factor > 0 { " and care" } else { " alone" }
                )
            }
            (false, Length::Long) => {
                self.hp = missing;
                format!("+{missing} HP, to full.")
            }
            _ if left.min(wanted) == 0 => {
                self.care = Care::None;
                "No healing: no Hit Dice to spend.".into()
            }
            _ if self.care == Care::None && !useful_care(book, length).is_empty() => {
                "No healing: Hit Dice need care first.".into()
            }
            _ => {
                self.dice = left.min(wanted);
                let condition = match self.care {
                    Care::Medicine => {
                        format!(", if DC {} Medicine succeeds", book.figure(&recovery::MEDICINE_DC))
                    }
                    _ => String::new(),
                };
                format!(
                    "Spends up to {} of {left} Hit Dice, stopping at full HP{condition}.",
                    self.dice
                )
            }
        };
        self.notes.push(note);
    }

    fn foresee_night(&mut self, campaign: &Campaign, character: &Character, resting: Resting) {
        let (book, health, profile) = (&campaign.rulebook, &character.health, &character.profile);
        self.in_armor = resting.in_armor && sleep::armor_disturbs(book, character);
        let is_fed = provisions::allows_recovery(book, character);
        self.eases_exhaustion = character.exhaustion > 0 && !self.in_armor && is_fed;
        self.eases_stress = book.is_on(&stress::ON) && resting.calm_day && health.stress > 0;

        let spent = profile.classes.iter().map(|class| class.dice_spent).sum::<i32>() + self.dice;
        let returned = dice_returned(book, profile.level(), spent, self.in_armor);
        let ends = campaign.now + recovery::duration(book, Length::Long);
        let too_soon = health
            .rested_at
            .is_some_and(|last| (Seconds::ZERO..Seconds::DAY).contains(&ends.since(last)));
        let notes = [
            (
                returned > 0,
                format!("Hit Dice back: {}{returned}.", if self.dice > 0 { "up to " } else { "" }),
            ),
            (self.eases_exhaustion, "Exhaustion −1.".into()),
            (
                self.in_armor,
                format!("In armor, night {}: exhaustion stays.", health.nights_in_armor + 1),
            ),
            (
                self.in_armor && sleep::is_third_night(book, character),
                "Exhaustion +1, for so many nights in armor.".into(),
            ),
            (
                character.exhaustion > 0 && !is_fed,
                "Short of food or water: exhaustion stays.".into(),
            ),
            (self.eases_stress, "Stress −1, for a calm day.".into()),
            (health.revival_penalty > 0, "The penalty for dying eases by 1.".into()),
            (
                profile.drained != [0; 6] && (book.is_2024() || recovery::needs_treatment(book)),
                "Reduced scores recover.".into(),
            ),
            (too_soon, "A second long rest within 24 hours: your call.".into()),
        ];
        self.notes.extend(notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note));
    }
}
