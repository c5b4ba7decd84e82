//! The values that a setting may take. A refusal carries its range, so that it can say what would do.

use std::fmt;

use serde::Serialize;
use tsify::Tsify;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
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
