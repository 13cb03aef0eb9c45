//! What each seat is sent.

use super::{Holder, Host, Seat, clearing};
use crate::campaign::journal::Entry;
use crate::engine::World;
use crate::game::CreatureId;
use crate::live::messages::{Pending, ToTheSeat, Update};
use crate::live::prompts::{self, Prompt};
use crate::live::sealing::Direction::ToTheSeat as Down;
use crate::live::{Entropy, Millis, Post};
use crate::view;
use crate::view::live::{Common, LiveView};

impl Host {
    fn pending(&self, world: &World, who: CreatureId) -> Option<Pending> {
        let waiting = self.waiting.iter().find(|it| it.who == who)?;
        let asked = waiting
            .question
            .as_ref()
            .and_then(|it| world.character(prompts::addressee(world, it)?));
        Some(Pending {
            label: waiting.label.clone(),
            waits_for: asked
                .map_or("the DM", |it| if it.id == who { "you" } else { it.name() })
                .into(),
            can_be_withdrawn: waiting.can_be_withdrawn(),
        })
    }

    fn update(&self, world: &World, seat: &Seat, view: LiveView) -> Update {
        let who = if let Holder::Player(who) = seat.holder { Some(who) } else { None };
        let open = self.asked.iter().filter(|it| it.reply.is_none() && who.is_some());
        let mut theirs = open.filter(|it| prompts::addressee(world, &it.question) == who);
        Update {
            view,
            is_display: who.is_none(),
            prompt: theirs.next().map(|it| Prompt::of(world, it.id, &it.question)),
            pending: who.and_then(|who| self.pending(world, who)),
            receipts: seat.receipts.clone(),
        }
    }

    /// Sends each post as it is made, so that no phone waits for another's view. Views are made anew
    /// only if the campaign or its journal `has_changed`.
    pub fn tell(
        &mut self,
        world: &World,
        entries: &[Entry],
        has_changed: bool,
        now: Millis,
        entropy: Entropy,
        send: &mut dyn FnMut(Post),
    ) {
        for (secret, counter) in std::mem::take(&mut self.farewells) {
            let farewell = counter.map_or(ToTheSeat::Revoked, ToTheSeat::Ended);
            send(clearing(&secret));
            send(secret.seal(Down, &farewell, entropy));
        }
        let replies = std::mem::take(&mut self.replies).into_iter().filter(|_| self.is_live);
        replies.for_each(|(secret, reply)| send(secret.seal(Down, &reply, entropy)));
        let common = std::cell::LazyCell::new(|| Common::of(world, entries));
        for index in 0..if self.is_live { self.seats.len() } else { 0 } {
            let seat = &self.seats[index];
            let view = match (seat.holder, seat.sent.as_ref().filter(|_| !has_changed)) {
                (Holder::Device, _) => continue,
                (_, Some((_, sent))) => sent.view.clone(),
                (Holder::Player(who), None) => common.for_seat(view::Seat::Player(who)),
                (Holder::Display, None) => common.for_seat(view::Seat::Public),
            };
            let (update, seat) = (self.update(world, seat, view), &mut self.seats[index]);
            if seat.sent.as_ref().is_none_or(|(_, sent)| *sent != update) {
                let counter = seat.count(now);
                let post = seat.secret.seal(
                    Down,
                    &ToTheSeat::View(counter, update.clone().into()),
                    entropy,
                );
                send(Post { is_retained: true, ..post });
                seat.sent = Some((counter, update));
            }
        }
    }
}
