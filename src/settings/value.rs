//! Reading one value from text, and saying what it should have been.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};
use tsify::Tsify;

use crate::{Error, Result};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Range {
    Whole { min: f64, max: f64 },
    WholeOrAll { min: f64, max: f64 },
    Number { min: f64, max: f64 },
    Choice { options: Vec<String> },
    Switch,
    Digits,
    Name,
}

impl Range {
    pub fn whole(min: usize, max: usize) -> Self {
        Self::Whole { min: min as f64, max: max as f64 }
    }

    pub fn whole_or_all(min: usize, max: usize) -> Self {
        Self::WholeOrAll { min: min as f64, max: max as f64 }
    }

    pub fn number(min: f64, max: f64) -> Self {
        Self::Number { min, max }
    }

    pub fn choice<'a>(options: impl IntoIterator<Item = &'a str>) -> Self {
        Self::Choice { options: options.into_iter().map(String::from).collect() }
    }

    pub fn read<T: Value>(&self, name: &str, text: &str) -> Result<T> {
        let text = text.trim();
        T::parse(text).filter(|_| self.admits(text)).ok_or_else(|| self.refuse(name, text))
    }

    pub fn refuse(&self, name: &str, text: &str) -> Error {
        const LONGEST_QUOTE: usize = 40;
        Error::BadValue { name: name.into(), value: text.chars().take(LONGEST_QUOTE).collect(), range: self.clone() }
    }

    pub fn admits(&self, text: &str) -> bool {
        let within = |min: &f64, max: &f64| text.parse().is_ok_and(|value: f64| (*min..=*max).contains(&value));
        let is_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        match self {
            Self::Whole { min, max } => is_digits && within(min, max),
            Self::WholeOrAll { min, max } => text == "all" || is_digits && within(min, max),
            Self::Number { min, max } => within(min, max),
            Self::Choice { options } => options.iter().any(|option| option == text),
            Self::Switch => text == "true" || text == "false",
            Self::Digits => text == "all" || is_digits,
            Self::Name => !text.is_empty(),
        }
    }
}

impl fmt::Display for Range {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Whole { min, max } => write!(out, "a whole number from {min} to {max}"),
            Self::WholeOrAll { min, max } => write!(out, "a whole number from {min} to {max}, or all"),
            Self::Number { min, max } => write!(out, "a number from {min} to {max}"),
            Self::Choice { options } => write!(out, "one of {}", options.join(", ")),
            Self::Switch => write!(out, "true or false"),
            Self::Digits => write!(out, "digits from 0 to 9 such as 038, or all"),
            Self::Name => write!(out, "a name"),
        }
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
            fn range() -> Range {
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
