//! A sheet is an address: its kind, and the ids and keys of what it is about, as in `hp,1204`.

use super::areas::with_a_campaign;
use super::page::Page;
use super::sheet::Sheet;
use crate::app::widgets::{Handler, act};
use serde::{Deserialize, Serialize};

/// The parameter of a screen's address that holds that of its sheet. `assets/back.js` knows it too.
pub const PARAMETER: &str = "sheet";

/// A comma parts the subjects, and a period is taken off the end of a link.
const ESCAPES: [(&str, &str); 3] = [("~", "~0"), (",", "~1"), (".", "~2")];

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SheetAddress(pub String);

impl SheetAddress {
    pub fn new(kind: &str, subjects: &[String]) -> Self {
        let mut address = kind.to_string();
        for subject in subjects {
            address.push(',');
            address += &ESCAPES.iter().fold(subject.clone(), |it, (from, to)| it.replace(from, to));
        }
        Self(address)
    }

    pub fn kind(&self) -> &str {
        self.0.split(',').next().unwrap_or_default()
    }

    pub fn subjects(&self) -> Vec<String> {
        let read = |subject: &str| {
            ESCAPES.iter().rfold(subject.to_string(), |it, (to, from)| it.replace(from, to))
        };
        self.0.split(',').skip(1).map(read).collect()
    }
}

/// Gives `None` when what the sheet is about is not there.
pub type DrawSheet = fn(&mut Page, &[String]) -> Option<Sheet>;

pub struct SheetKind {
    pub key: &'static str,
    pub draw: DrawSheet,
}

/// Declares a file's sheets. Each line gives a function that makes the address, the key that it
/// begins with, and the function that draws it. `sheet_list.rs` lists the file's `SHEETS`.
macro_rules! sheets {
    ($($open:vis $name:ident($($subject:ident: $kind:ty),*) = $key:literal => $draw:path;)+) => {
        $($open fn $name($($subject: $kind),*) -> $crate::app::kit::SheetAddress {
            let subjects = [$($crate::app::kit::Subject::write(&$subject)),*];
            $crate::app::kit::SheetAddress::new($key, &subjects)
        })+

        pub const SHEETS: &[$crate::app::kit::SheetKind] = &[$($crate::app::kit::SheetKind {
            key: $key,
            draw: |page, subjects| {
                let [$($subject),*] = subjects else { return None };
                $draw(page, $(<$kind as $crate::app::kit::Subject>::read($subject)?),*)
            },
        }),+];
    };
}
pub(crate) use sheets;

/// It does not lead to the sheet's code, so a button may come in an earlier area than its sheet.
pub fn open(address: SheetAddress) -> Handler {
    act(move || {
        let address = address.clone();
        with_a_campaign(move |it| (it.open_sheet)(address.clone(), Vec::new()))()
    })
}

/// As `open`, with what was typed on the way there already in its fields.
pub fn open_with(address: SheetAddress, typed: &[(&str, String)]) -> Handler {
    let typed = typed.iter().filter(|it| !it.1.is_empty());
    let typed: Vec<_> = typed.map(|(key, text)| (key.to_string(), text.clone())).collect();
    with_a_campaign(move |it| (it.open_sheet)(address.clone(), typed.clone()))
}

/// What a sheet can be about.
pub trait Subject: Sized {
    fn write(&self) -> String;
    fn read(text: &str) -> Option<Self>;
}

macro_rules! parsed_subjects {
    ($($kind:ty),+) => {$(
        impl Subject for $kind {
            fn write(&self) -> String {
                self.to_string()
            }

            fn read(text: &str) -> Option<Self> {
                text.parse().ok()
            }
        }
    )+};
}
parsed_subjects!(String, bool, i32, usize);

/// For a `keyed!` enum.
macro_rules! keyed_subject {
    ($kind:ty) => {
        impl $crate::app::kit::Subject for $kind {
            fn write(&self) -> String {
                houserules::text::keyed::Keyed::key(*self).into()
            }

            fn read(text: &str) -> Option<Self> {
                houserules::text::keyed::Keyed::read(text)
            }
        }
    };
}
pub(crate) use keyed_subject;

macro_rules! id_subjects {
    ($($kind:ident),+) => {$(
        impl Subject for houserules::game::$kind {
            fn write(&self) -> String {
                self.to_string()
            }

            fn read(text: &str) -> Option<Self> {
                Self::read(text)
            }
        }
    )+};
}
id_subjects!(
    CampaignId,
    ChallengeId,
    ClassId,
    CounterId,
    CreatureId,
    InjuryId,
    ItemId,
    PlannedId,
    RecordId
);

impl<T: Subject> Subject for Option<T> {
    fn write(&self) -> String {
        self.as_ref().map(T::write).unwrap_or_default()
    }

    fn read(text: &str) -> Option<Self> {
        if text.is_empty() { Some(None) } else { T::read(text).map(Some) }
    }
}
