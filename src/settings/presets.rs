//! Named recipes. Other settings can be given beside one, and win. One whose rate fades ends at `fadeTo`.

use super::{Range, Settings};
use crate::Result;

/// Each has the settings of its layers, from the pixels upwards, as pairs of a name and a value.
pub const PRESETS: &[(&str, &[&str])] = &[
    ("dreams", &["method=pcd rate=0.05"]),
    ("bars", &["data=bars-and-stripes-4 hidden=16 batch=all centring=false initialSpread=0.5"]),
    ("pl", &["method=pl rate=0.3 fadeTo=4000"]),
    ("rm", &["method=rm rate=0.5 fadeTo=4000"]),
    ("mpf", &["method=mpf rate=0.05 fadeTo=4000"]),
    ("nce", &["method=nce rate=3 fadeTo=4000"]),
    (
        "quick",
        &[
            "precision=int16 binarize=sample hidden=500 initialBias=-2 method=pcd k=6 rate=0.45 weightDecay=0.0001 fadeTo=9000",
        ],
    ),
    ("best", &["precision=int16 binarize=sample hidden=1024 initialBias=-2 method=pcd k=8 rate=0.12 fadeTo=70000"]),
    (
        "labels",
        &[
            "precision=int16 labelUnits=true recognition=0.6 hidden=500 initialBias=-2 method=pcd k=3 rate=0.6 fadeTo=6000",
        ],
    ),
    (
        "deep",
        &[
            "precision=int16 hidden=500 initialBias=-2 rate=0.2 fadeTo=15000",
            "precision=int16 labelUnits=true recognition=0.93 hidden=2000 initialBias=-2 method=pcd k=2 rate=1.5 fadeTo=26000",
        ],
    ),
];

pub fn preset_layers(name: &str) -> Result<Vec<Settings>> {
    let unknown = || Range::choice(PRESETS.iter().map(|(name, _)| *name)).refuse("preset", name);
    let (_, layers) = PRESETS.iter().find(|(known, _)| *known == name).ok_or_else(unknown)?;
    layers
        .iter()
        .map(|pairs| Settings::default().with(pairs.split(' ').filter_map(|pair| pair.split_once('='))))
        .collect()
}

/// The settings of its top layer.
pub fn preset(name: &str) -> Result<Settings> {
    Ok(preset_layers(name)?.pop().unwrap_or_default())
}
