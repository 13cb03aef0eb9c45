//! The live table. The DM's device is the `Host`, and each phone a `Guest` that sends requests and
//! gets its seat's view. Nothing here touches a socket or a clock: the app hands in bytes and times.

pub mod guest;
pub mod host;
pub mod invitation;
pub mod link;
pub mod messages;
pub mod prompts;
pub mod sealing;
pub mod wishes;

/// Since 1970, by this device's clock.
pub type Millis = i64;

/// Fills its argument with bytes that nobody can guess.
pub type Entropy = fn(&mut [u8]);

/// How often a phone says that it is there.
pub const HEARTBEAT: Millis = 3000;
/// With no word for so long, the other end is away.
pub const SILENCE: Millis = 10_000;

/// For the relay to pass on.
#[derive(Clone, Debug, PartialEq)]
pub struct Post {
    pub topic: String,
    pub bytes: Vec<u8>,
    /// The relay keeps the last of these for whoever comes later. An empty one clears that.
    pub is_retained: bool,
}
