//! What a focus does as it melts down, and a scroll as it misfires.

use crate::game::language::ActionKind::*;
use crate::game::language::RollTable;
use crate::rules::tables::built;

#[rustfmt::skip]
pub fn meltdown() -> RollTable {
    built("Magic meltdown", &[
        (3, "The focus sags into warm slag, and that is all.", &[]),
        (5, "It sheds light until the caster's shadow is burned onto the nearest wall.", &[(Condition, "Blinded", "1")]),
        (7, "It cracks with a note that loosens teeth.", &[(Damage, "thunder", "1d6"), (Condition, "Deafened", "10")]),
        (9, "It runs over the caster's fingers like candle wax.", &[(Damage, "fire", "2d6")]),
        (11, "It swallows the heat of the arm that holds it.", &[(Damage, "cold", "2d6")]),
        (13, "It bursts, and the caster is thrown ten feet.", &[(Damage, "force", "2d8"), (Condition, "Prone", "")]),
        (15, "Every spell that it ever carried is spoken at once, inside the caster's head.", &[(Damage, "psychic", "2d6"), (Condition, "Stunned", "1")]),
        (17, "With nothing else to draw on, the spell feeds on the caster.", &[(Exhaustion, "", "+1")]),
        (18, "The shards hang in the air, and settle on the caster like scales.", &[(TemporaryHp, "", "2d6")]),
        (19, "The caster is rubbed out of sight along with it.", &[(Condition, "Invisible", "10")]),
        (20, "It tears a hole the size of a coin in the world. Everyone within 10 feet takes the same damage.", &[(Damage, "force", "4d10")]),
    ])
}

#[rustfmt::skip]
pub fn scroll_mishap() -> RollTable {
    built("Scroll mishap", &[
        (2, "The ink crawls off the page and up the reader's arm, where it stays legible for a week.", &[]),
        (4, "The parchment flares like pitch.", &[(Damage, "fire", "1d10")]),
        (6, "The last word lodges in the reader's throat, and they can say nothing else for a minute.", &[]),
        (7, "The fumes of old ink turn the reader's stomach.", &[(Condition, "Poisoned", "10")]),
        (8, "The script burns itself into the reader's sight.", &[(Condition, "Blinded", "1d4")]),
        (9, "The scroll winds itself around the reader before it crumbles.", &[(Condition, "Restrained", "1")]),
        (10, "The reader feels its scribe's last moments.", &[(Damage, "psychic", "1d6"), (Condition, "Frightened", "1d4")]),
        (11, "The spell is owed rather than lost. It arrives when the DM pleases, aimed at wherever the reader then stands.", &[]),
        (12, "The spell takes its price from the reader, and gives nothing.", &[(Exhaustion, "", "+1")]),
    ])
}
