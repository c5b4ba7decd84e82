//! Named recipes. Other settings can be given beside one, and win. One whose rate fades ends at `fadeTo`.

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
    (
        "quick",
        &[
            ("binarize", "sample"),
            ("hidden", "500"),
            ("initialBias", "-2"),
            ("method", "pcd"),
            ("k", "4"),
            ("rate", "0.45"),
            ("fadeTo", "7000"),
        ],
    ),
    (
        "best",
        &[
            ("binarize", "sample"),
            ("hidden", "500"),
            ("method", "pcd"),
            ("k", "10"),
            ("rate", "0.15"),
            ("fadeTo", "70000"),
        ],
    ),
];

pub fn preset(name: &str) -> Result<Settings> {
    match PRESETS.iter().find(|(known, _)| *known == name) {
        Some((_, recipe)) => Settings::default().with(recipe.iter().copied()),
        None => Err(Range::choice(PRESETS.iter().map(|(name, _)| *name)).refuse("preset", name)),
    }
}
