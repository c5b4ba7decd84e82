//! Each warning fires on a run that has that trouble, confirmed by other means, and none fires on healthy runs.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use crate::common::{as_floats, mnist, random_model, seeded, settings};
use rbm_lab::data::{Dataset, pattern_set};
use rbm_lab::inspect::{HealthReport, Trouble, UpdateWindow};
use rbm_lab::kernels::BitMatrix;
use rbm_lab::learn::State;
use rbm_lab::measure::exact::{Distribution, SmallModel};
use rbm_lab::measure::mean;
use rbm_lab::model::plain::softplus;
use rbm_lab::model::{PlainRbm, Rbm};
use rbm_lab::run::Run;
use rbm_lab::settings::Settings;

const BARS: &str = "data=bars-and-stripes-4 hidden=16 batch=all";

pub static DIGITS: LazyLock<[Dataset; 2]> =
    LazyLock::new(|| ["train", "t10k"].map(|part| Dataset { grey: None, ..mnist(part) }));

pub struct Patient {
    pub run: Run,
    fantasy: Option<BitMatrix>,
}

impl Patient {
    pub fn after(updates: u64, text: &str) -> Self {
        Self::with(updates, settings(text))
    }

    pub fn with(updates: u64, settings: Settings) -> Self {
        let data = pattern_set(&settings.data).unwrap_or_else(|| DIGITS[0].clone()).for_training(&settings).unwrap();
        let mut patient = Self { run: Run::begin(Rc::new(data), settings, None).unwrap(), fantasy: None };
        patient.train_to(updates);
        patient
    }

    /// Many tests want the same run, so the first to ask for an update trains to it, and the others take its state.
    pub fn train_to(&mut self, updates: u64) {
        type Reached = Arc<OnceLock<(State, Option<BitMatrix>)>>;
        static REACHED: Mutex<BTreeMap<String, Reached>> = Mutex::new(BTreeMap::new());
        assert!(!self.run.began_from_model(), "only the settings tell shared runs apart");
        let key = format!("{updates} {:?}", self.run.trainer().settings());
        let reached = REACHED.lock().unwrap().entry(key).or_default().clone();
        let (state, fantasy) = reached.get_or_init(|| {
            while self.run.updates() < updates {
                self.fantasy = Some(self.run.update(0).unwrap().fantasy.visible);
            }
            (self.run.trainer().state().clone(), self.fantasy.clone())
        });
        self.run.restore(state.clone()).unwrap();
        self.fantasy.clone_from(fantasy);
    }

    pub fn report(&self) -> HealthReport {
        let (state, data) = (self.run.trainer().state(), &self.run.trainer().data().bits);
        let held_out = (self.run.trainer().settings().data == "mnist").then(|| &DIGITS[1].bits);
        let step = state.step.weights.transposed().to_row_major();
        HealthReport::of(
            &state.rbm,
            &step,
            self.run.trainer().settings(),
            UpdateWindow::after(&self.run),
            self.fantasy.as_ref(),
            data,
            held_out,
        )
    }

    /// Each unit's mean P(h|v) over some of the data, from the plain model.
    fn activity(&self) -> Vec<f64> {
        let (plain, rows) =
            (PlainRbm::from(self.run.trainer().rbm()), as_floats(&self.run.trainer().data().bits.slice(0..30)));
        let responses: Vec<_> = rows.iter().map(|row| plain.p_hidden_given(row)).collect();
        (0..plain.hidden_bias.len()).map(|unit| mean(&responses.iter().map(|p| p[unit]).collect::<Vec<_>>())).collect()
    }

    /// The cross-entropy of unseen digits after one pass up and down. Unlike squared error, it counts overconfidence.
    fn surprise(&self) -> f64 {
        let plain = PlainRbm::from(self.run.trainer().rbm());
        let miss = |row: &Vec<f64>| {
            let inputs = plain.visible_inputs(&plain.p_hidden_given(row));
            inputs.iter().zip(row).map(|(&input, v)| softplus(input) - v * input).sum()
        };
        mean(&as_floats(&DIGITS[1].bits.slice(0..100)).iter().map(miss).collect::<Vec<_>>())
    }
}

#[test]
fn healthy_runs_get_no_warning() {
    let bars = format!("{BARS} centring=false initialSpread=0.5");
    for (text, last) in [("", 300), ("seed=2", 300), ("seed=3", 300), ("method=pcd rate=0.05", 3000), (&bars, 3000)] {
        let mut patient = Patient::after(0, text);
        // Update 938 is the first epoch's short last batch.
        for updates in [0, 1, 10, 100, 200, 300, 938, 1000, 3000].into_iter().filter(|&updates| updates <= last) {
            patient.train_to(updates);
            assert_eq!(patient.report().troubles, [], "\"{text}\" after {updates} updates");
        }
    }
}

#[test]
fn steps_that_are_too_large_or_too_small_are_named() {
    let usual = Patient::after(300, "").surprise();
    for (text, troubles) in [
        ("rate=30", &[Trouble::Worse, Trouble::LargeSteps, Trouble::Astray][..]),
        ("rate=0.00001", &[Trouble::SmallSteps]),
    ] {
        let patient = Patient::after(300, text);
        assert_eq!(patient.report().troubles, troubles);
        assert!(patient.surprise() > 1.2 * usual, "{} against {usual}", patient.surprise());
    }
}

#[test]
fn chains_that_no_longer_leave_the_data_are_named_at_every_update_and_no_rate_is_advised() {
    let mut patient = Patient::after(20_000, &format!("{BARS} centring=false initialSpread=0.5"));
    for updates in 20_001..20_020 {
        patient.train_to(updates);
        assert_eq!(patient.report().troubles, [Trouble::Stuck], "update {updates}");
    }
    let model = SmallModel::new(&patient.run.trainer().rbm().into()).unwrap();
    let data = Distribution::of_rows(&patient.run.trainer().data().bits).unwrap();
    assert!(data.kl(&model.after_steps(&data, 1)) < 0.05 && data.kl(model.equilibrium()) > 1.0);
}

#[test]
fn free_chains_that_turn_to_scraps_are_named() {
    let [cd, pcd] = ["", "method=pcd rate=0.05"].map(|text| Patient::after(3000, text).report());
    assert_eq!((&cd.troubles[..], &pcd.troubles[..]), (&[Trouble::Astray][..], &[][..]));
    // The mean share of a picture's ink that the nearest digit does not explain.
    let strangeness = |report: &HealthReport| {
        let digits = DIGITS[1].bits.slice(0..3000).to_bytes();
        let to_nearest = |picture: &[f32]| {
            let apart = |digit: &[u8]| digit.iter().zip(picture).filter(|&(&a, &b)| f32::from(a) != b).count();
            digits.chunks(784).map(apart).min().unwrap() as f64 / f64::from(picture.iter().sum::<f32>())
        };
        mean(&report.free_chains.pictures.0.chunks(784).map(to_nearest).collect::<Vec<_>>())
    };
    assert!(strangeness(&cd) > 1.1 * strangeness(&pcd), "{} against {}", strangeness(&cd), strangeness(&pcd));
}

#[test]
fn a_rate_that_has_faded_is_named() {
    let mut patient = Patient::after(299, &format!("{BARS} initialSpread=0.5 fadeTo=300"));
    assert_eq!(patient.report().troubles, []);
    patient.train_to(300);
    let before = patient.run.trainer().rbm().clone();
    patient.train_to(310);
    assert_eq!((patient.report().troubles, patient.run.trainer().rbm()), (vec![Trouble::Faded], &before));
}

#[test]
fn huge_weights_are_named_however_young_the_run() {
    let (data, rbm) = (Rc::new(pattern_set("bars-and-stripes-4").unwrap()), random_model(16, 16, 1e30, &mut seeded(1)));
    let run = Run::begin(data, settings(BARS), Some(Rbm::from(&rbm))).unwrap();
    let troubles = Patient { run, fantasy: None }.report().troubles;
    assert!(troubles.contains(&Trouble::HugeWeights) && !troubles.contains(&Trouble::SmallSteps), "{troubles:?}");
}

#[test]
fn dead_units_are_named_and_a_higher_rate_is_not_advised() {
    let patient = Patient::after(50, "centring=false rate=2");
    assert_eq!(patient.report().troubles, [Trouble::Worse, Trouble::Dead]);
    assert!(patient.activity().iter().all(|&activity| activity < 1e-3));
}

#[test]
fn saturated_units_are_named() {
    let patient = Patient::after(100, &format!("{BARS} rate=100"));
    let (report, activity) = (patient.report(), patient.activity());
    assert!(report.troubles.contains(&Trouble::Saturated));
    assert_eq!(report.saturated, (0..16).filter(|&unit| activity[unit] > 0.999).collect::<Vec<_>>());
}

#[test]
fn collapsed_particles_are_named() {
    let patient = Patient::after(10, "method=pcd rate=20");
    assert!(patient.report().troubles.contains(&Trouble::Collapsed));
    let undecided = |rows: &BitMatrix| rows.column_means().iter().filter(|&&mean| mean > 0.1 && mean < 0.9).count();
    assert!(5 * undecided(patient.fantasy.as_ref().unwrap()) < undecided(&DIGITS[0].bits));
}

#[test]
fn overfitting_is_named() {
    let patient = Patient::after(300, "rows=100");
    assert_eq!(patient.report().troubles, [Trouble::Overfitting]);
    let plain = PlainRbm::from(patient.run.trainer().rbm());
    let energy =
        |rows| mean(&as_floats(&DIGITS[0].bits.slice(rows)).iter().map(|v| plain.free_energy(v)).collect::<Vec<_>>());
    assert!(energy(100..200) - energy(0..100) > 30.0, "the next rows of the same set are far less probable");
}

#[test]
fn the_histograms_count_every_weight_in_its_place() {
    let patient = Patient::after(20, BARS);
    let (report, weights) = (patient.report(), patient.run.trainer().rbm().weights().to_row_major());
    for bins in [&report.weights, &report.steps] {
        assert_eq!(bins.counts.iter().sum::<u32>(), 256);
    }
    let edge = report.weights.low + (report.weights.high - report.weights.low) * 18.0 / 41.0;
    assert_eq!(report.weights.counts[..18].iter().sum::<u32>() as usize, weights.iter().filter(|&&w| w < edge).count());

    let steps = patient.run.trainer().state().step.weights.transposed().to_row_major();
    let edge = 10f32.powf(-7.0 + 8.0 * 26.0 / 41.0);
    let above = steps.iter().zip(&weights).filter(|&(step, weight)| (step / weight).abs() >= edge).count();
    assert!(above > 0 && above < 256);
    assert_eq!(report.ratios.counts[26..].iter().sum::<u32>() as usize, above);
}
