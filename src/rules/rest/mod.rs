//! Rests, and going without sleep, food or water.

pub mod care;
pub mod healing;
pub mod provisions;
pub mod recovery;
pub mod sleep;
pub mod taking;

crate::keyed! {
    pub enum Length {
        Short = "short" "Short rest",
        Long = "long" "Long rest",
    }
}
