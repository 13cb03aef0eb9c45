//! Enums whose variants have a stable text key, for saves and links, and a label, for people.

use serde::{Deserialize, Deserializer, de::Error};

#[derive(Debug)]
pub struct Name {
    pub key: &'static str,
    pub label: &'static str,
}

pub trait Keyed: Copy + 'static {
    const ALL: &'static [Self];
    const NAMES: &'static [Name];

    fn index(self) -> usize;

    fn key(self) -> &'static str {
        Self::NAMES[self.index()].key
    }

    fn label(self) -> &'static str {
        Self::NAMES[self.index()].label
    }

    /// Takes the key or the label, in any case and with any punctuation.
    fn read(text: &str) -> Option<Self> {
        position(Self::NAMES, text).map(|index| Self::ALL[index])
    }
}

/// By its very key.
pub fn exactly<K: Keyed>(key: &str) -> Option<K> {
    K::NAMES.iter().position(|name| name.key == key).map(|index| K::ALL[index])
}

pub fn position(names: &[Name], text: &str) -> Option<usize> {
    let loosely =
        || names.iter().position(|name| same_word(name.key, text) || same_word(name.label, text));
    names.iter().position(|name| name.key == text).or_else(loosely)
}

/// Whether two texts differ only in case, spaces and punctuation.
pub fn same_word(left: &str, right: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        // The spaces, quotes and dashes that phones and word processors put in.
        let is_typographic = |letter| {
            matches!(letter, '\u{a0}' | '\u{ad}' | '´' | 'ʼ' | '«' | '»' | '\u{feff}')
                || ('\u{2000}'..='\u{206f}').contains(&letter)
        };
        text.chars()
            .filter(move |&it| it.is_ascii_alphanumeric() || !(it.is_ascii() || is_typographic(it)))
            .map(|letter| letter.to_ascii_lowercase())
    }
    letters(left).eq(letters(right))
}

/// Shared by every keyed enum, because a derived `Deserialize` adds a kilobyte to the download each.
pub fn deserialize_index<'de, D: Deserializer<'de>>(
    deserializer: D,
    names: &[Name],
) -> Result<usize, D::Error> {
    deserialize_found(deserializer, |text| position(names, text))
}

pub fn deserialize_found<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    find: impl Fn(&str) -> Option<T>,
) -> Result<T, D::Error> {
    let text = String::deserialize(deserializer)?;
    find(&text).ok_or_else(|| D::Error::custom(format!("unknown word “{text}”")))
}

/// Declares [`Keyed`] enums. The first variant of each is its default.
#[macro_export]
macro_rules! keyed {
    ($($(#[$meta:meta])* $visibility:vis enum $name:ident {
        $($variant:ident = $key:literal $label:literal,)+
        })+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        $visibility enum $name { $($variant),+ }

        impl $crate::text::keyed::Keyed for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const NAMES: &'static [$crate::text::keyed::Name] =
                &[$($crate::text::keyed::Name { key: $key, label: $label }),+];

            fn index(self) -> usize {
                self as usize
            }
        }

        impl Default for $name {
            fn default() -> Self {
                <Self as $crate::text::keyed::Keyed>::ALL[0]
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str($crate::text::keyed::Keyed::key(*self))
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                use $crate::text::keyed::Keyed;
                $crate::text::keyed::deserialize_index(input, Self::NAMES).map(|index| Self::ALL[index])
            }
        }
    )+};
}

/// Stores a `&'static` thing as its key, and finds it again by that.
#[macro_export]
macro_rules! stored_by_key {
    ($name:ty, $($key:ident).+, $find:expr) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&self.$($key).+)
            }
        }

        impl<'de> serde::Deserialize<'de> for &'static $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                $crate::text::keyed::deserialize_found(input, $find)
            }
        }
    };
}
