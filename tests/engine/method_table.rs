//! What the table in `settings/method.rs` says of each method is what its updates really do.

use crate::common::{method_names, read, settings, trainer_on};
use rbm_lab::data::bars_and_stripes;
use rbm_lab::inspect::Trace;
use rbm_lab::learn::{FantasyWeights, Trainer};
use rbm_lab::settings::{FantasyOrigin, Method, MethodSpec};

/// Another value for each setting that only some methods have.
const CHANGES: [(&str, &str); 6] = [
    ("k", "2"),
    ("sampler", "single-unit"),
    ("chains", "5"),
    ("temperatures", "3"),
    ("burnIn", "7"),
    ("layout", "serial"),
];

fn each_method() -> impl Iterator<Item = (String, MethodSpec)> {
    method_names().into_iter().map(|name| format!("method={name}")).map(|text| {
        let spec = settings(&text).method.spec();
        (text, spec)
    })
}

fn trained(text: &str) -> Trainer {
    let mut trainer = trainer_on(bars_and_stripes(3).bits, &format!("hidden=4 initialSpread=1 {text}"));
    (0..3).for_each(|_| drop(trainer.update(0).unwrap()));
    trainer
}

#[test]
fn a_method_s_weights_depend_on_just_the_settings_that_it_is_said_to_use() {
    for (method, spec) in each_method() {
        assert!(spec.uses.iter().all(|used| CHANGES.iter().any(|(name, _)| name == used)), "{method}");
        for (name, value) in CHANGES {
            let matters = trained(&format!("{method} {name}={value}")).rbm() != trained(&method).rbm();
            assert_eq!(matters, spec.uses.contains(&name), "{method} and {name}");
        }
    }
}

#[test]
fn its_fantasies_come_from_where_they_are_said_to() {
    for (method, spec) in each_method() {
        let Trace { before, record, chain, .. } = Trace::of_next_update(&trained(&method)).unwrap();
        assert_eq!(before.persistent_chains.rows() > 0, spec.origin == FantasyOrigin::LastUpdate, "{method}");
        assert_eq!(record.exact.is_some(), spec.origin == FantasyOrigin::Model, "{method}");
        let weights = record.weighting.as_ref().map(|weighting| &weighting.fantasy);
        let are_flips = matches!(weights, Some(FantasyWeights::Flips(_)));
        let is_noise = matches!(weights, Some(FantasyWeights::Noise { .. }));
        assert_eq!(
            [are_flips, is_noise],
            [FantasyOrigin::Neighbours, FantasyOrigin::BaseRates].map(|origin| spec.origin == origin)
        );
        assert_eq!(chain.is_some(), spec.is_plain_chain, "{method}");
        if let Some(chain) = chain {
            assert_eq!(*chain.visible_after(0) == record.data.visible, spec.origin == FantasyOrigin::Data, "{method}");
            assert_eq!((chain.visible.len(), chain.visible_after(1)), (1, &record.fantasy.visible), "{method}");
        }
    }
}

#[test]
fn every_method_has_a_fingerprint_in_each_precision_that_it_allows() {
    let all: serde_json::Value = serde_json::from_slice(&read("tests/fingerprint/runs.json")).unwrap();
    for (name, method) in method_names().iter().zip(Method::ALL) {
        let has = |precision: &str| {
            all["runs"].as_array().unwrap().iter().map(|run| &run["settings"]).any(|given| {
                given["method"].as_str().unwrap_or("cd") == name
                    && given["precision"].as_str().unwrap_or("float32") == precision
            })
        };
        assert_eq!([has("float32"), has("int16")], [true, method.spec().allows_int16], "{name}");
    }
}
