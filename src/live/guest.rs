//! A device in a seat. It keeps the newest view, and sends each request until it has a receipt.

use super::invitation::Invitation;
use super::messages::{Asks, Outcome, Request, ToTheDm, ToTheSeat, Update};
use super::sealing::{Direction, PROTOCOL, Unread};
use super::wishes::Wish;
use super::{Entropy, HEARTBEAT, Millis, Post, SILENCE};
use serde::{Deserialize, Serialize};

const RESEND: Millis = 1000;

/// How things stand with the DM's device.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    Live,
    /// Since then, or 0 if it has never been heard.
    Away(Millis),
    Ended,
    Revoked,
    /// Its app is the newer one, or the older.
    Unlike {
        is_newer: bool,
    },
}

/// What came of a request.
#[derive(Clone, Debug, PartialEq)]
pub struct News {
    pub label: String,
    /// What happened, or else why it was not done.
    pub outcome: Result<Vec<String>, String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Guest {
    pub invitation: Invitation,
    pub has_own_dice: bool,
    pub update: Option<Update>,
    pub heard_at: Millis,
    /// The counter of `update`.
    pub view: i64,
    pulse: i64,
    /// The counter of the last farewell.
    ended: i64,
    is_revoked: bool,
    /// Those that are not settled, each with what the player calls it.
    requests: Vec<(Request, String)>,
    #[serde(skip)]
    pub news: Vec<News>,
    #[serde(skip)]
    unlike: Option<u8>,
    #[serde(skip)]
    greeted_at: Millis,
    #[serde(skip)]
    asked_at: Millis,
    /// The copy, how many parts it has, and those that are here.
    #[serde(skip)]
    file: (i64, usize, Vec<String>),
}

impl Guest {
    pub fn new(invitation: Invitation) -> Self {
        let (has_own_dice, update, heard_at, view, pulse, ended, is_revoked, requests) =
            Default::default();
        let (news, unlike, greeted_at, asked_at, file) = Default::default();
        Self {
            invitation,
            has_own_dice,
            update,
            heard_at,
            view,
            pulse,
            ended,
            is_revoked,
            requests,
            news,
            unlike,
            greeted_at,
            asked_at,
            file,
        }
    }

    pub fn topic(&self) -> String {
        self.invitation.secret.topic(Direction::ToTheSeat)
    }

    pub fn standing(&self, now: Millis) -> Standing {
        match self.unlike {
            _ if self.is_revoked => Standing::Revoked,
            Some(theirs) => Standing::Unlike { is_newer: theirs > PROTOCOL },
            None if self.ended > self.view.max(self.pulse) => Standing::Ended,
            None if self.heard_at > 0 && now - self.heard_at < SILENCE => Standing::Live,
            None => Standing::Away(self.heard_at),
        }
    }

    /// The request that has no receipt yet, by its label.
    pub fn unheard(&self) -> Option<&str> {
        let last = self.last_receipt();
        self.requests.iter().find(|it| it.0.number > last).map(|it| &*it.1)
    }

    fn last_receipt(&self) -> i64 {
        self.update.as_ref().and_then(|it| it.receipts.last()).map_or(0, |it| it.number)
    }

    /// One at a time, so that none can overtake another. Says whether it was taken.
    pub fn request(&mut self, asks: Asks, label: &str, mark: i64) -> bool {
        let is_free = self.unheard().is_none();
        if is_free {
            self.requests.push((
                Request { number: self.last_receipt().saturating_add(1), mark, asks },
                label.into(),
            ));
            self.asked_at = 0;
        }
        is_free
    }

    pub fn wishing(&self, wish: Wish) -> Option<Asks> {
        Some(Asks::Wish {
            wish,
            moment: self.update.as_ref()?.view.table.moment(),
            has_own_dice: self.has_own_dice,
        })
    }

    fn read_receipts(&mut self) {
        let (last, receipts) =
            (self.last_receipt(), self.update.as_ref().map_or(&[][..], |it| &it.receipts));
        self.requests.retain(|(request, label)| {
            let outcome = match receipts.iter().find(|it| it.number == request.number) {
                None if request.number > last => return true,
                None => Err(
                    "Another device has used this seat since. The log shows whether it was done."
                        .into(),
                ),
                Some(it) if it.mark != request.mark => {
                    Err("Another device in this seat was first.".into())
                }
                Some(it) => match &it.outcome {
                    Outcome::Waiting => return true,
                    Outcome::Done(_) if !matches!(request.asks, Asks::Wish { .. }) => return false,
                    Outcome::Done(lines) => Ok(lines.clone()),
                    Outcome::NotDone(cause) => Err(cause.clone()),
                },
            };
            self.news.push(News { label: label.clone(), outcome });
            false
        });
    }

    pub fn hear(&mut self, bytes: &[u8], now: Millis) {
        match self.invitation.secret.open(Direction::ToTheSeat, bytes) {
            Ok(ToTheSeat::View(counter, update)) if counter > self.view => {
                (self.view, self.update, self.unlike) = (counter, Some(*update), None);
                self.read_receipts();
            }
            Ok(ToTheSeat::Pulse(counter)) if counter > self.pulse.max(self.ended) => {
                // The DM's device counts the seat as here once it has had this back.
                if self.standing(now) != Standing::Live {
                    self.greeted_at = 0;
                }
                (self.pulse, self.heard_at, self.unlike) = (counter, now, None);
            }
            Ok(ToTheSeat::Ended(counter)) => self.ended = self.ended.max(counter),
            Ok(ToTheSeat::Revoked) => {
                (self.is_revoked, self.update, self.requests) = (true, None, Vec::new())
            }
            Ok(ToTheSeat::Part { copy, index, count, text }) if copy >= self.file.0 => {
                if copy > self.file.0 {
                    self.file = (copy, count, Vec::new());
                }
                if index == self.file.2.len() {
                    self.file.2.push(text);
                    self.asked_at = 0;
                }
            }
            Err(Unread::Unlike(protocol)) if self.standing(now) != Standing::Live => {
                self.unlike = Some(protocol)
            }
            _ => {}
        }
    }

    /// How many parts of a campaign are here, and how many it has, if it is being sent one.
    pub fn progress(&self) -> Option<(usize, usize)> {
        Some((self.file.2.len(), self.file.1)).filter(|it| it.1 > 0)
    }

    pub fn whole_file(&self) -> Option<String> {
        self.progress().filter(|(here, count)| here == count).map(|_| self.file.2.concat())
    }

    /// For a new connection.
    pub fn greet_again(&mut self) {
        (self.greeted_at, self.asked_at) = (0, 0);
    }

    pub fn posts(&mut self, now: Millis, entropy: Entropy) -> Vec<Post> {
        let is_due = |at: &mut Millis, every| {
            !(0..every).contains(&(now - *at)) && {
                *at = now;
                true
            }
        };
        let mut messages = Vec::new();
        if is_due(&mut self.greeted_at, HEARTBEAT) {
            messages.push(ToTheDm::Hello { pulse: self.pulse, view: self.view });
        }
        if is_due(&mut self.asked_at, RESEND) {
            let last = self.last_receipt();
            let unheard = self.requests.iter().filter(|it| it.0.number > last);
            messages.extend(unheard.map(|it| ToTheDm::Request(it.0.clone())));
            // Only the seat of a device gets no view, and only that is answered.
            messages.extend(
                self.update.is_none().then_some(ToTheDm::Fetch { part: self.file.2.len() }),
            );
        }
        messages.retain(|_| !self.is_revoked);
        messages
            .iter()
            .map(|it| self.invitation.secret.seal(Direction::ToTheDm, it, entropy))
            .collect()
    }
}
