//! Named recipes. Other settings can be given beside one, and win.

use super::{Range, Settings};
use crate::Result;

type Recipe = &'static [(&'static str, &'static str)];

pub const PRESETS: &[(&str, Recipe)] = &[
    ("dreams", &[("method", "pcd"), ("rate", "0.05")]),
    (
        "bars",
        &[
            ("data", "bars-and-stripes-4"),
            ("hidden", "16"),
            ("batch", "all"),
            ("centring", "false"),
            ("initialSpread", "0.5"),
        ],
    ),
];

pub fn preset(name: &str) -> Result<Settings> {
    match PRESETS.iter().find(|(known, _)| *known == name) {
        Some((_, recipe)) => Settings::default().with(recipe.iter().copied()),
        None => Err(Range::choice(PRESETS.iter().map(|(name, _)| *name)).refuse("preset", name)),
    }
}
