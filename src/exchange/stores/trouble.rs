//! What the user is told when a store is failing.

/// Why localStorage does not hold everything.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("This browser is blocking storage.")]
    Blocked,
    #[error("This browser's storage is full: erase a deleted campaign, or trim a journal.")]
    Full,
}

const ONE_COPY: &str = "Play is saved, but in one copy instead of two.";

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Trouble {
    #[error("{0} {ONE_COPY}")]
    OnlyMirrored(Refusal),
    #[error("This browser's second store is not answering. {ONE_COPY}")]
    NotMirrored,
    #[error("Not saved. {0} Play goes on, but export before you close this page.")]
    Unsaved(Refusal),
}

impl Trouble {
    pub(super) fn of(refusal: Option<Refusal>, mirror_works: bool) -> Option<Self> {
        match (refusal, mirror_works) {
            (None, true) => None,
            (None, false) => Some(Self::NotMirrored),
            (Some(refusal), true) => Some(Self::OnlyMirrored(refusal)),
            (Some(refusal), false) => Some(Self::Unsaved(refusal)),
        }
    }

    pub fn is_unsaved(self) -> bool {
        matches!(self, Self::Unsaved(_))
    }
}
