//! One seed must give the same bits natively and in every browser.
//!
//! `runs.json` lists short runs, each with a hash of the model that it ends at. If a deliberate change moves a hash,
//! raise `ENGINE_VERSION` and the file's `engineVersion` with it. The shared settings have few chains and large
//! weights, so that sums are also shared between rows and corrected for flips.

use std::collections::BTreeMap;
use std::rc::Rc;

use rbm_lab::data::{Dataset, ising_sets, pattern_set};
use rbm_lab::learn::Trainer;
use rbm_lab::settings::Settings;
use rbm_lab::store::write_model;
use serde::Deserialize;
use serde_json::Value;

type Changes = BTreeMap<String, Value>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Fingerprints {
    engine_version: u32,
    updates_per_half: usize,
    /// What every run starts from.
    settings: Changes,
    runs: Vec<ShortRun>,
    /// The set called "grey": 7 × 7 pictures, with two hexadecimal digits for each pixel's level.
    grey_rows: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ShortRun {
    name: String,
    settings: Changes,
    /// Made between the two halves of the run.
    #[serde(default)]
    change: Changes,
    /// It is text because a JavaScript number cannot hold 64 bits.
    hash: String,
}

pub fn check() {
    let all: Fingerprints = serde_json::from_str(include_str!("runs.json")).unwrap();
    let actual: Vec<_> = all.runs.iter().map(|run| (&run.name, all.hash_of(run).to_string())).collect();
    let expected: Vec<_> = all.runs.iter().map(|run| (&run.name, run.hash.clone())).collect();
    assert_eq!((rbm_lab::ENGINE_VERSION, actual), (all.engine_version, expected));
}

impl Fingerprints {
    fn hash_of(&self, run: &ShortRun) -> u64 {
        let settings = changed(&changed(&Settings::default(), &self.settings), &run.settings);
        let data = match settings.data.split('-').collect::<Vec<_>>()[..] {
            ["grey"] => self.grey(),
            ["ising", side, temperature] => ising_sets(side, temperature).unwrap().into_iter().next().unwrap(),
            _ => pattern_set(&settings.data).unwrap(),
        };
        let mut trainer = Trainer::new(Rc::new(data.for_training(&settings).unwrap()), settings.clone()).unwrap();
        for settings in [settings.clone(), changed(&settings, &run.change)] {
            trainer.change(settings).unwrap();
            for _ in 0..self.updates_per_half {
                trainer.update(0).unwrap();
            }
        }
        let fnv_1a = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
        write_model(trainer.rbm()).unwrap().iter().fold(0xcbf2_9ce4_8422_2325, fnv_1a)
    }

    fn grey(&self) -> Dataset {
        let digits = self.grey_rows.concat();
        let levels = (0..digits.len()).step_by(2).map(|at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap());
        Dataset::from_grey(levels.collect(), 7 * 7, None)
    }
}

fn changed(settings: &Settings, changes: &Changes) -> Settings {
    let as_text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    settings.with(changes.iter().map(|(name, value)| (name, as_text(value)))).unwrap()
}
