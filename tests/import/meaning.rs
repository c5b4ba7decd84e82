//! Files whose meaning is easily guessed wrong. `expected.json` beside them has what each one holds.

use rbm_lab::import::{Cause, ModelHints, Scale, convert_model};
use rbm_lab::model::PlainRbm;
use rbm_lab::store::read_model;
use serde_json::{Value, json};

use crate::support::*;

fn path(name: &str) -> std::path::PathBuf {
    project_path("tests/fixtures/inputs/meaning").join(name)
}

fn cases(are_models: bool) -> Vec<(String, Value)> {
    let all: Value = serde_json::from_slice(&std::fs::read(path("expected.json")).unwrap()).unwrap();
    all.as_object().unwrap().clone().into_iter().filter(|(name, _)| name.starts_with("models/") == are_models).collect()
}

/// The question that a file gets, if any, and the answer.
fn question(name: &str) -> Option<(&'static str, Fixes<'static>)> {
    match name {
        "two-scales.npz" => Some(("Set test-scale to 0..1", &[("testScale", "0..1")])),
        "oblong-stack.mat" => Some(("or to true for 48", &[("columns", "true")])),
        "units-in-rows.dat" => Some(("or to true for 360", &[("columns", "true")])),
        "grids-between-blank-lines.txt" => Some(("set cut to 35 and shape to 5x7", &[("cut", "35"), ("shape", "5x7")])),
        "octave-text.mat" => Some(("save -v7", &[])),
        _ => None,
    }
}

#[test]
fn each_set_is_read_rightly_or_after_one_question() {
    assert_eq!(cases(false).len(), 18);
    for (name, expected) in cases(false) {
        let mut answer: Fixes = &[];
        if let Some((words, fixes)) = question(&name) {
            let message = refusal(files_at(&path(&name)), &[]).to_string();
            assert!(expected["may_ask"] == true && message.contains(words), "{message}");
            if fixes.is_empty() {
                continue;
            }
            answer = fixes;
        }
        let imported = import(files_at(&path(&name)), answer).unwrap_or_else(|refusal| panic!("{refusal}"));
        assert_eq!(json!(rows(&imported)), expected["rows"], "{name}");
        assert_eq!(json!(imported.held_out.as_ref().map(rows_of)), expected["held_out"], "{name}");
        if let Some(classes) = expected["classes"].as_array() {
            let found: Vec<_> = (0..classes.len()).map(|row| json!(imported.dataset.class_of(row))).collect();
            assert_eq!((&found, imported.classes.len()), (classes, classes.len()), "{name}");
        }
        // With its conversion, the same file needs no answer a second time.
        let again = import_as(Some(&imported.understanding.conversion), files_at(&path(&name)), &[]).unwrap();
        assert!(again.dataset == imported.dataset && again.held_out == imported.held_out, "{name}");
    }
}

/// By summing over every state of the visible units.
fn log_likelihood(rbm: &PlainRbm, rows: &[String]) -> f64 {
    let weight_of = |is_on: &dyn Fn(usize) -> bool| {
        let sum = |values: &[f64]| (0..values.len()).filter(|&j| is_on(j)).map(|j| values[j]).sum::<f64>();
        let hidden = rbm.weights.iter().zip(&rbm.hidden_bias).map(|(row, bias)| 1.0 + (bias + sum(row)).exp());
        sum(&rbm.visible_bias).exp() * hidden.product::<f64>()
    };
    let z: f64 = (0..1 << rbm.visible_bias.len()).map(|state| weight_of(&|j| state >> j & 1 == 1)).sum();
    rows.iter().map(|row| (weight_of(&|j| row.as_bytes()[j] == b'1') / z).ln()).sum::<f64>() / rows.len() as f64
}

#[test]
fn each_model_is_asked_about_and_its_true_reading_is_offered() {
    assert_eq!(cases(true).len(), 4);
    for (name, expected) in cases(true) {
        let data = import(files_at(&path(expected["data"].as_str().unwrap())), &[]).unwrap();
        let are_spins = data.understanding.conversion.scale == Scale::SPINS;
        let open = |reading| {
            let hints = ModelHints { reading, columns: Some(data.dataset.columns()), are_spins };
            convert_model(files_at(&path(&name)).remove(0), Some(hints)).map_err(|refusal| refusal.cause)
        };
        let Err(Cause::WhichReading { readings }) = open(None) else { panic!("{name} is not asked about") };
        let is_true = |number: &usize| {
            let rbm = PlainRbm::from(&read_model(&open(Some(*number)).unwrap()).unwrap());
            (log_likelihood(&rbm, &rows(&data)) - expected["log_likelihood"].as_f64().unwrap()).abs() < 1e-4
        };
        let fitting = readings.iter().filter(|reading| reading.visible == data.dataset.columns());
        assert_eq!(fitting.map(|reading| reading.number).filter(is_true).count(), 1, "{name}");
    }
}
