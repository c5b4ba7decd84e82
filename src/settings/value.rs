//! Reading one value from text, and saying what it should have been.

use serde::{Serialize, Serializer};

use crate::range::Range;
use crate::{Error, Result};

impl Range {
    pub fn read<T: Value>(&self, name: &str, text: &str) -> Result<T> {
        let text = text.trim();
        T::parse(text).filter(|_| self.admits(text)).ok_or_else(|| self.refuse(name, text))
    }

    pub fn refuse(&self, name: &str, text: &str) -> Error {
        const LONGEST_QUOTE: usize = 40;
        Error::BadValue { name: name.into(), value: text.chars().take(LONGEST_QUOTE).collect(), range: self.clone() }
    }
}

pub trait Value: Sized {
    fn parse(text: &str) -> Option<Self>;
    fn text(&self) -> String;
}

macro_rules! standard_values {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn parse(text: &str) -> Option<Self> {
                text.parse().ok()
            }
            fn text(&self) -> String {
                self.to_string()
            }
        }
    )*};
}
standard_values!(u32, f64, bool, String);

/// A number of rows, or every row that there is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    Count(u32),
    All,
}

impl Limit {
    pub fn of(self, available: usize) -> usize {
        match self {
            Self::Count(count) => available.min(count as usize),
            Self::All => available,
        }
    }
}

impl Value for Limit {
    fn parse(text: &str) -> Option<Self> {
        if text == "all" { Some(Self::All) } else { text.parse().ok().map(Self::Count) }
    }

    fn text(&self) -> String {
        match self {
            Self::Count(count) => count.to_string(),
            Self::All => "all".into(),
        }
    }
}

impl Serialize for Limit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Count(count) => serializer.serialize_u32(*count),
            Self::All => serializer.serialize_str("all"),
        }
    }
}

/// Defines an enum whose variants are read from and written as fixed words.
macro_rules! choice {
    (#[doc = $about:literal] $name:ident { $($variant:ident = $word:literal),* }) => {
        #[doc = $about]
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
        pub enum $name {
            $(#[serde(rename = $word)] $variant,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn range() -> Range {
                Range::choice([$($word),*])
            }
        }

        impl Value for $name {
            fn parse(text: &str) -> Option<Self> {
                match text {
                    $($word => Some(Self::$variant),)*
                    _ => None,
                }
            }

            fn text(&self) -> String {
                match self {
                    $(Self::$variant => $word.into(),)*
                }
            }
        }
    };
}
pub(super) use choice;
