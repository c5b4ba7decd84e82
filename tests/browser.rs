//! The engine and its boundary inside a real browser's worker.
#![cfg(target_arch = "wasm32")]

mod fingerprint;

use js_sys::{Float32Array, JSON, Object, Reflect};
use rbm_lab::wasm::data::Data;
use rbm_lab::wasm::meter::Meter;
use rbm_lab::wasm::settings::{fresh_seed, resolve_settings};
use rbm_lab::wasm::trainer::Trainer;
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_dedicated_worker);

fn object(json: &str) -> Object {
    JSON::parse(json).unwrap().into()
}

fn field(value: &JsValue, path: &str) -> JsValue {
    path.split('.').fold(value.clone(), |value, name| Reflect::get(&value, &name.into()).unwrap())
}

fn trained(settings: &str, updates: u32) -> Trainer {
    let mut trainer = Trainer::new(&Data::pattern("bars-and-stripes-4").unwrap(), &object(settings)).unwrap();
    trainer.advance(object(&format!(r#"{{"untilUpdates": {updates}, "milliseconds": 1e9}}"#)).into()).unwrap();
    trainer
}

#[wasm_bindgen_test]
fn a_seed_gives_the_same_bits_as_natively() {
    fingerprint::check();
}

#[wasm_bindgen_test]
fn a_snapshot_shows_the_arithmetic_of_the_last_update() {
    let settings = r#"{"hidden": 5, "rate": 0.25, "initialSpread": 0.5}"#;
    let [before, after] = [19, 20].map(|updates| trained(settings, updates).snapshot(3).unwrap());
    let floats = |snapshot: &JsValue, path: &str| field(snapshot, path).dyn_into::<Float32Array>().unwrap().to_vec();
    let [positive, negative, gradient, step] =
        ["positive", "negative", "gradient", "step"].map(|name| floats(&after, &format!("last.unit.{name}")));
    assert!(gradient.iter().any(|g| g.abs() > 0.01));
    for pixel in 0..16 {
        assert!((positive[pixel] - negative[pixel] - gradient[pixel]).abs() < 1e-6);
        assert_eq!(step[pixel], 0.25 * gradient[pixel]);
        assert_eq!(floats(&after, "weights")[48 + pixel], floats(&before, "weights")[48 + pixel] + step[pixel]);
    }
    assert_eq!(floats(&after, "last.fantasyProbabilities").len(), 30 * 16);
}

#[wasm_bindgen_test]
fn a_slice_ends_when_its_time_is_up() {
    let mut trainer = trained(r#"{"hidden": 5}"#, 1);
    trainer.advance(object(r#"{"milliseconds": 0}"#).into()).unwrap();
    assert_eq!(field(&trainer.progress().unwrap(), "updates"), 2);
}

#[wasm_bindgen_test]
fn seconds_come_back_with_a_rewind_and_with_a_file() {
    let seconds = |trainer: &Trainer| field(&trainer.progress().unwrap(), "seconds").as_f64().unwrap();
    let seek = |trainer: &mut Trainer, updates: u32| {
        trainer.approach(updates.into()).unwrap();
        trainer.advance(object(&format!(r#"{{"untilUpdates": {updates}, "milliseconds": 1e9}}"#)).into()).unwrap();
        seconds(trainer)
    };
    // These updates are slow enough for the coarsest clock.
    let settings = r#"{"k": 500}"#;
    let mut trainer = trained(settings, 20);
    let (early, late) = (seconds(&trainer), seek(&mut trainer, 40));
    assert!(0.0 < early && early < late);
    assert_eq!([20, 40, 20].map(|updates| seek(&mut trainer, updates)), [early, late, early]);
    let (data, file) = (Data::pattern("bars-and-stripes-4").unwrap(), trainer.run_file(String::new(), false).unwrap());
    assert_eq!(seconds(&Trainer::open(&data, &object(settings), &file).unwrap()), early);
}

#[wasm_bindgen_test]
fn bad_input_becomes_an_error_and_not_a_trap() {
    let error = resolve_settings(&object(r#"{"k": 0}"#), None).unwrap_err();
    assert!(error.is_instance_of::<js_sys::Error>());
    assert_eq!(field(&error, "problem.name"), "k");
    assert_eq!(field(&error, "problem.range.max"), 1000);

    assert!(Data::unpack(b"RBMD").is_err());
    assert!(Data::from_idx(&[0, 0, 8, 3, 255, 255, 255, 255], &[]).is_err());
    let mut trainer = trained(r#"{"hidden": 5}"#, 1);
    assert!(trainer.advance("soon".into()).is_err());
    assert_eq!(field(&trainer.snapshot(999).unwrap(), "last.unit.index"), 4);

    let meter = Meter::new(&Data::pattern("bars-and-stripes-3").unwrap().pack_bits(), None, None).unwrap();
    let mismatch = meter.read(&trainer.model().unwrap(), None, &Object::new(), 0.0).unwrap_err();
    assert_eq!(field(&mismatch, "problem.code"), "width-mismatch");
    assert!(meter.read(b"not a model", None, &Object::new(), 0.0).is_err());
}

#[wasm_bindgen_test]
fn fresh_seeds_come_from_the_browser() {
    let seeds = [(); 8].map(|()| fresh_seed().unwrap());
    assert!(seeds.iter().any(|&seed| seed != seeds[0]));
}
