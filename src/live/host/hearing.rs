//! Taking in a message. Whatever is not from a seat, or has been heard before, changes nothing.

use super::{Holder, Host, Seat, Waiting};
use crate::engine::World;
use crate::game::CreatureId;
use crate::live::Millis;
use crate::live::messages::{Asks, Outcome, Receipt, Request, ToTheDm, ToTheSeat};
use crate::live::prompts;
use crate::live::sealing::{Direction, Unread};

/// From one seat in a second: hellos and parts, and then requests. The rest are sent again later.
const MOST_IN_A_SECOND: [i32; 2] = [10, 5];
const RECEIPTS_KEPT: usize = 12;
/// In characters, of which the longest take four bytes and then do not compress.
const PART_LENGTH: usize = 50_000;

/// What a message may need of the DM's device.
pub struct Surroundings<'a> {
    pub world: &'a World,
    pub now: Millis,
    /// For the dice of a wish.
    pub seed: u64,
    pub export: &'a dyn Fn() -> String,
}

impl Seat {
    fn has_room(&mut self, is_a_request: bool, now: Millis) -> bool {
        if !(0..1000).contains(&(now - self.pace.0)) {
            self.pace = (now, [0; 2]);
        }
        let kind = usize::from(is_a_request);
        self.pace.1[kind] += 1;
        self.pace.1[kind] <= MOST_IN_A_SECOND[kind]
    }
}

impl Host {
    /// Says whether it was a new request. The host must then be stored before it is acted on.
    pub fn hear(&mut self, topic: &str, bytes: &[u8], around: &Surroundings) -> bool {
        let (now, is_live) = (around.now, self.is_live);
        let is_its = |it: &&mut Seat| is_live && it.secret.topic(Direction::ToTheDm) == topic;
        let Some(seat) = self.seats.iter_mut().find(is_its) else { return false };
        let last = seat.receipts.last().map_or(0, |it| it.number);
        match seat.secret.open(Direction::ToTheDm, bytes) {
            Ok(ToTheDm::Request(request)) if request.number > last && seat.has_room(true, now) => {
                let (holder, Request { number, mark, asks }) = (seat.holder, request);
                (seat.heard_at, seat.unlike) = (now, None);
                let outcome = match holder {
                    Holder::Player(who) => self.take(who, number, asks, around),
                    _ => Err("This seat only watches.".into()),
                };
                let receipt =
                    Receipt { number, mark, outcome: outcome.unwrap_or_else(Outcome::NotDone) };
                self.seat_mut(holder)
                    .into_iter()
                    .for_each(|it| keep(&mut it.receipts, receipt.clone()));
                return true;
            }
            Ok(ToTheDm::Hello { pulse, view }) if seat.has_room(false, now) => {
                if (seat.pulse + 1..=seat.counter).contains(&pulse) {
                    (seat.pulse, seat.heard_at, seat.unlike) = (pulse, now, None);
                }
                seat.sent.take_if(|(counter, _)| *counter > view);
                let pulse = ToTheSeat::Pulse(seat.count(now));
                self.replies.push((seat.secret.clone(), pulse));
            }
            Ok(ToTheDm::Fetch { part })
                if seat.holder == Holder::Device && seat.has_room(false, now) =>
            {
                seat.heard_at = now;
                let secret = seat.secret.clone();
                let (copy, parts) =
                    self.copy.get_or_insert_with(|| (now, in_parts(&(around.export)())));
                match parts.get(part).cloned() {
                    Some(text) => self.replies.push((
                        secret,
                        ToTheSeat::Part { copy: *copy, index: part, count: parts.len(), text },
                    )),
                    None => self.revoke(Holder::Device),
                }
            }
            // While it is here, that could only be a recording from before an update.
            Err(Unread::Unlike(protocol)) if !seat.is_here(now) && seat.has_room(false, now) => {
                // It cannot read this, and learns our protocol by that.
                seat.unlike = Some(protocol.into());
                self.replies.push((seat.secret.clone(), ToTheSeat::Pulse(0)));
            }
            _ => {}
        }
        false
    }

    fn take(
        &mut self,
        who: CreatureId,
        number: i64,
        asks: Asks,
        around: &Surroundings,
    ) -> Result<Outcome, String> {
        let (world, earlier) = (around.world, self.waiting.iter().find(|it| it.who == who));
        match (asks, earlier) {
            (Asks::Wish { .. }, Some(it)) => {
                return Err(format!("“{}” is still waiting.", it.label));
            }
            (Asks::Wish { wish, moment, has_own_dice }, None) => {
                let mut waiting = Waiting::new(who, number, wish, moment, around.seed);
                waiting.admit(world, has_own_dice, !self.waits_for_a_tap)?;
                self.waiting.push(waiting);
                return Ok(Outcome::Waiting);
            }
            (Asks::Withdraw, Some(it)) if it.can_be_withdrawn() => {
                self.settle(who, Outcome::NotDone("You took it back.".into()))
            }
            (Asks::Withdraw, _) => return Err("It is too late to take that back.".into()),
            (Asks::Answer { prompt, reply }, _) => {
                let asked = self.asked.iter().find(|it| it.id == prompt && it.reply.is_none());
                let asked = asked.filter(|it| prompts::addressee(world, &it.question) == Some(who));
                let question =
                    asked.ok_or("The DM has answered that, or canceled it.")?.question.clone();
                if !reply.suits(&question) {
                    return Err("The dice cannot give that.".into());
                }
                // A player and the DM may both have ended the turn, and only one of them will go through.
                self.asked
                    .iter_mut()
                    .filter(|it| it.question == question)
                    .for_each(|it| it.reply = Some(reply));
            }
        }
        Ok(Outcome::Done(Vec::new()))
    }
}

/// The oldest that is settled makes way.
fn keep(receipts: &mut Vec<Receipt>, receipt: Receipt) {
    for receipt in receipts.iter_mut() {
        if let Outcome::Done(lines) = &mut receipt.outcome {
            lines.clear();
        }
    }
    let oldest = receipts.iter().position(|it| it.outcome != Outcome::Waiting);
    oldest.filter(|_| receipts.len() >= RECEIPTS_KEPT).map(|at| receipts.remove(at));
    receipts.push(receipt);
}

fn in_parts(file: &str) -> Vec<String> {
    Vec::from_iter(file.chars()).chunks(PART_LENGTH).map(String::from_iter).collect()
}
