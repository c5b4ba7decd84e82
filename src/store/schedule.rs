//! A run's settings as metadata: `settings.0.rate` is the first rate, and `settings.120.rate` a change after update 120.

use std::collections::BTreeMap;

use super::tensors::Metadata;
use crate::settings::Settings;
use crate::{Damage, Error, Result};

pub type Schedule = BTreeMap<u64, Settings>;

pub fn write_schedule(schedule: &Schedule, metadata: &mut Metadata) {
    let mut before = Vec::new();
    for (updates, settings) in schedule {
        let texts = settings.to_texts();
        let changed = texts.iter().filter(|pair| !before.contains(*pair));
        metadata.extend(changed.map(|(name, text)| (format!("settings.{updates}.{name}"), text.clone())));
        before = texts;
    }
}

/// A setting that the file does not name has its default. One that this engine does not know, from a later release, is
/// left out, and then the second result is false.
pub fn read_schedule(metadata: &Metadata) -> Result<(Schedule, bool)> {
    let mut changes = BTreeMap::new();
    changes.insert(0, Vec::new());
    for (key, text) in metadata {
        if let Some((updates, name)) = key.strip_prefix("settings.").and_then(|rest| rest.split_once('.')) {
            let updates = read_count(updates).ok_or_else(|| Error::damaged_model(Damage::UnnumberedChange))?;
            changes.entry(updates).or_default().push((name, text));
        }
    }
    let (mut schedule, mut settings, mut all_known) = (Schedule::new(), Settings::default(), true);
    for (updates, pairs) in changes {
        for (name, text) in pairs {
            match settings.set(name, text) {
                Err(Error::UnknownSetting { .. }) => all_known = false,
                outcome => outcome?,
            }
        }
        schedule.insert(updates, settings.clone());
    }
    Ok((schedule, all_known))
}

/// A count that JavaScript holds exactly, and that counting on cannot overflow.
pub fn read_count(text: &str) -> Option<u64> {
    text.parse().ok().filter(|&count| count < 1 << f64::MANTISSA_DIGITS)
}
