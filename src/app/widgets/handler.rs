//! What a tap does.

use std::rc::Rc;

pub type Handler = Rc<dyn Fn()>;

pub fn act(action: impl Fn() + 'static) -> Handler {
    Rc::new(action)
}
