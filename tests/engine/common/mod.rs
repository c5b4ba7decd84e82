//! Fixtures and statistics shared by the integration tests.
#![allow(dead_code, reason = "each test binary uses its own part")]

pub mod judge;

use std::io::Read;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::OnceLock;

use rbm_lab::data::{Dataset, idx};
use rbm_lab::kernels::{BitMatrix, Matrix, Random, Stream};
use rbm_lab::learn::{Gradient, State, Trainer, UpdateStep};
use rbm_lab::measure::exact::PlainGradient;
use rbm_lab::measure::{Figure, Quantity, QuantityKind};
use rbm_lab::model::{PlainRbm, Rbm};
use rbm_lab::settings::{Method, Range, Settings};
use serde::Deserialize;

pub const SMALL_CASES: [&str; 6] =
    ["two-pixels", "zero-weights", "repeated-rows", "more-hidden-than-visible", "bars-and-stripes-3x3", "huge-weights"];

/// Exact values from an independent float64 implementation.
#[derive(Deserialize)]
pub struct Case {
    pub model: Parameters,
    pub data: Vec<String>,
    pub log_z: f64,
    pub log_likelihood: f64,
    pub kl_data_model: f64,
    pub gradient: Slopes,
    pub steps: Vec<AfterSteps>,
}

#[derive(Deserialize)]
pub struct AfterSteps {
    pub k: u32,
    pub kl_data_k: f64,
    pub kl_k_model: f64,
    pub contrastive_divergence: f64,
    pub free_energy_gap: f64,
    pub expected_cd_gradient: Slopes,
}

#[derive(Deserialize)]
#[serde(remote = "PlainRbm")]
struct PlainFields {
    weights: Vec<Vec<f64>>,
    visible_bias: Vec<f64>,
    hidden_bias: Vec<f64>,
}

#[derive(Deserialize)]
pub struct Parameters(#[serde(with = "PlainFields")] pub PlainRbm);

#[derive(Deserialize)]
#[serde(remote = "PlainGradient")]
struct GradientFields {
    weights: Vec<Vec<f64>>,
    visible_bias: Vec<f64>,
    hidden_bias: Vec<f64>,
}

#[derive(Deserialize)]
pub struct Slopes(#[serde(with = "GradientFields")] pub PlainGradient);

impl Case {
    pub fn load(name: &str) -> Self {
        serde_json::from_slice(&read(&format!("tests/fixtures/reference/{name}.json"))).unwrap()
    }

    pub fn rbm(&self) -> Rbm {
        Rbm::from(&self.model.0)
    }

    pub fn rows(&self) -> BitMatrix {
        BitMatrix::from_fn(self.data.len(), self.data[0].len(), |row, unit| self.data[row].as_bytes()[unit] == b'1')
    }
}

pub fn read(path: &str) -> Vec<u8> {
    std::fs::read(PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// `part` is "train" or "t10k". Thresholded, with the grey levels still attached.
pub fn mnist(part: &str) -> Dataset {
    static PARTS: [OnceLock<Dataset>; 2] = [const { OnceLock::new() }; 2];
    PARTS[usize::from(part == "train")].get_or_init(|| read_mnist(part)).clone()
}

fn read_mnist(part: &str) -> Dataset {
    let unzip = |kind: &str| {
        let mut bytes = Vec::new();
        let zipped = read(&format!("data/mnist/{part}-{kind}-ubyte.gz"));
        flate2::read::GzDecoder::new(&zipped[..]).read_to_end(&mut bytes).unwrap();
        bytes
    };
    idx::read_labelled(&unzip("images-idx3"), &unzip("labels-idx1")).unwrap()
}

pub fn seeded(seed: u32) -> Random {
    Random::new(seed, Stream::Measure, 0)
}

/// From text such as "hidden=4 method=pcd".
pub fn settings(text: &str) -> Settings {
    Settings::default().with(text.split_whitespace().map(|pair| pair.split_once('=').unwrap())).unwrap()
}

/// A test that goes through these covers a new method by itself.
pub fn method_names() -> Vec<String> {
    let Range::Choice { options } = Method::range() else { panic!("a method is a choice") };
    options
}

pub fn trainer_on(rows: BitMatrix, text: &str) -> Trainer {
    Trainer::new(Rc::new(Dataset::from_bits(rows, None)), settings(text)).unwrap()
}

/// Full batch and uncentred, from this model.
pub fn trainer_at(rbm: &PlainRbm, rows: BitMatrix, text: &str) -> Trainer {
    let fresh = trainer_on(rows, &format!("hidden={} batch=all centring=false {text}", rbm.hidden_bias.len()));
    let state = State { rbm: rbm.into(), ..fresh.state().clone() };
    Trainer::resume(fresh.data().clone(), fresh.settings().clone(), state).unwrap()
}

/// Every parameter uniform in ±`spread`, and exact in float32.
pub fn random_model(visible: usize, hidden: usize, spread: f64, random: &mut Random) -> PlainRbm {
    let mut values = |count| (0..count).map(|_| f64::from((spread * (2.0 * random.uniform() - 1.0)) as f32)).collect();
    PlainRbm {
        weights: (0..hidden).map(|_| values(visible)).collect(),
        visible_bias: values(visible),
        hidden_bias: values(hidden),
    }
}

pub fn as_floats(bits: &BitMatrix) -> Vec<Vec<f64>> {
    bits.to_bytes().chunks(bits.columns()).map(|row| row.iter().copied().map(f64::from).collect()).collect()
}

/// W row by row, then α, then β.
pub fn flatten(model: &PlainRbm) -> Vec<f64> {
    [model.weights.concat(), model.visible_bias.clone(), model.hidden_bias.clone()].concat()
}

/// In the order of [`flatten`], as are the next two.
pub fn flatten_slopes(gradient: &PlainGradient) -> Vec<f64> {
    [&gradient.weights.concat()[..], &gradient.visible_bias, &gradient.hidden_bias].concat()
}

pub fn flatten_gradient(gradient: &Gradient) -> Vec<f64> {
    widen_all(&gradient.weights, &gradient.visible_bias, &gradient.hidden_bias)
}

pub fn flatten_step(step: &UpdateStep) -> Vec<f64> {
    widen_all(&step.weights, &step.visible_bias, &step.hidden_bias)
}

fn widen_all(weights_by_pixel: &Matrix, visible: &[f32], hidden: &[f32]) -> Vec<f64> {
    [&weights_by_pixel.transposed().to_row_major()[..], visible, hidden].concat().into_iter().map(f64::from).collect()
}

#[track_caller]
pub fn assert_all_close(actual: &[f64], expected: &[f64], tolerance: f64, what: &str) {
    assert_eq!(actual.len(), expected.len(), "{what}");
    for (index, (actual, expected)) in actual.iter().zip(expected).enumerate() {
        assert!((actual - expected).abs() <= tolerance, "{what}[{index}] is {actual}, not {expected}");
    }
}

/// Within five standard errors, plus a floor for rounding and for events too rare to have been seen.
#[track_caller]
pub fn assert_agrees(estimate: Quantity, truth: f64, floor: f64, what: &str) {
    let tolerance = 5.0 * estimate.standard_error.unwrap() + floor;
    assert!((estimate.value - truth).abs() <= tolerance, "{what}: {estimate:?} is not {truth} ± {tolerance}");
}

/// The truth is inside the estimate's range, which is narrower than `widest`.
#[track_caller]
pub fn assert_holds(figure: Figure, truth: f64, widest: f64) {
    let (low, high) = (figure.low.unwrap(), figure.high.unwrap());
    assert!(figure.kind == QuantityKind::Estimate && (low..=high).contains(&truth), "{figure:?} misses {truth}");
    assert!(high - low < widest, "{figure:?} is too wide");
}
