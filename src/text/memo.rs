//! Answers that are asked for far more often than what they are about changes.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

/// What has been made of each text. A new one may push out an old one, so it never grows.
pub struct ByText<Answer>(RefCell<Vec<Option<(String, Answer)>>>);

impl<Answer> Default for ByText<Answer> {
    fn default() -> Self {
        Self(RefCell::new((0..509).map(|_| None).collect()))
    }
}

impl<Answer: Clone> ByText<Answer> {
    pub fn of(&self, text: &str, work: fn(&str) -> Answer) -> Answer {
        let mix = |sum: u32, byte: u8| sum.wrapping_mul(31).wrapping_add(byte.into());
        let place = text.bytes().fold(0, mix) as usize % self.0.borrow().len();
        if let Some((_, answer)) = self.0.borrow()[place].as_ref().filter(|it| it.0 == text) {
            return answer.clone();
        }
        let answer = work(text);
        self.0.borrow_mut()[place] = Some((text.into(), answer.clone()));
        answer
    }
}

/// What has been made of each shared thing that is still alive. None can go stale, since
/// `Rc::make_mut` moves a thing that has a `Weak` before changing it.
pub struct ByCopy<Thing, Answer>(RefCell<Vec<(Weak<Thing>, Answer)>>);

impl<Thing, Answer> Default for ByCopy<Thing, Answer> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<Thing, Answer: Clone> ByCopy<Thing, Answer> {
    pub fn known(&self, thing: &Rc<Thing>) -> Option<Answer> {
        self.0.borrow().iter().find(|it| it.0.as_ptr() == Rc::as_ptr(thing)).map(|it| it.1.clone())
    }

    pub fn keep(&self, thing: &Rc<Thing>, answer: Answer) -> Answer {
        let mut all = self.0.borrow_mut();
        all.retain(|it| it.0.strong_count() > 0 && it.0.as_ptr() != Rc::as_ptr(thing));
        all.push((Rc::downgrade(thing), answer.clone()));
        answer
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_in_place_is_not_taken_for_what_it_was() {
        let (memo, mut thing) = (ByCopy::default(), Rc::new(1));
        memo.keep(&thing, "one");
        assert_eq!(memo.known(&thing), Some("one"));
        *Rc::make_mut(&mut thing) = 2;
        assert_eq!(memo.known(&thing), None);
    }

    #[test]
    fn texts_that_share_a_place_keep_their_own_answers() {
        let memo = ByText::default();
        for text in (0..2000).chain(0..2000).map(|it| it.to_string()) {
            assert_eq!(memo.of(&text, str::to_owned), text);
        }
    }
}
