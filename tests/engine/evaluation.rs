//! Evaluation and its estimators, each against an exact value.

use crate::common::{
    Case, SMALL_CASES, as_floats, assert_holds, mnist, random_model, read, seeded, settings, trainer_on,
};
use rbm_lab::Error;
use rbm_lab::data::bars_and_stripes;
use rbm_lab::kernels::BitMatrix;
use rbm_lab::measure::exact::{Distribution, SmallModel, log_likelihood};
use rbm_lab::measure::log_z::{AnnealingBudget, Steps, Tasks};
use rbm_lab::measure::{Doubt, Effort, Evaluation, Figure, Job, Meter, ProbeChains, QuantityKind};
use rbm_lab::measure::{Request, after_steps, finish, mean, pseudo_log_likelihood};
use rbm_lab::model::plain::softplus;
use rbm_lab::model::{PlainRbm, Rbm};
use rbm_lab::store::read_model;

const DIGITS_LOG_Z: f64 = 189.533_433_422_556;

fn digit_model() -> Rbm {
    read_model(&read("tests/fixtures/reference/digits-16.safetensors")).unwrap()
}

fn evaluated(rbm: &Rbm, rows: &BitMatrix, request: Request) -> Evaluation {
    try_evaluating(rbm, rows, request).unwrap()
}

fn try_evaluating(rbm: &Rbm, rows: &BitMatrix, request: Request) -> rbm_lab::Result<Evaluation> {
    finish(async |progress| Meter::new(rows, None).evaluate(rbm, request, &Tasks::default(), drop, progress).await)
}

fn with_k(k: u32) -> Request {
    Request::new(&settings(&format!("k={k}")))
}

#[track_caller]
fn assert_exactly(figure: Figure, truth: f64, what: &str) {
    assert_eq!((figure.kind, figure.low, figure.high), (QuantityKind::Exact, None, None), "{what}");
    assert!((figure.value - truth).abs() <= 1e-6 * truth.abs().max(1.0), "{what}: {figure:?} is not {truth}");
}

#[test]
fn small_models_evaluate_to_the_reference_values() {
    for name in SMALL_CASES {
        let case = Case::load(name);
        for step in &case.steps {
            let found = evaluated(&case.rbm(), &case.rows(), with_k(step.k));
            assert_exactly(found.log_z, case.log_z, name);
            assert_exactly(found.log_likelihood, case.log_likelihood, name);
            assert_exactly(found.kl_data_model, case.kl_data_model, name);
            assert_exactly(found.kl_data_k, step.kl_data_k, name);
            assert_exactly(found.kl_k_model, step.kl_k_model, name);
            assert_exactly(found.contrastive_divergence, step.contrastive_divergence, name);
            assert_exactly(found.free_energy_gap, step.free_energy_gap, name);
            assert_eq!(found.warnings, []);
        }
    }
}

#[test]
fn a_layer_that_passes_in_blocks_gives_what_whole_distributions_give() {
    for (visible, hidden) in [(18, 3), (3, 18)] {
        let random = &mut seeded(3);
        let (plain, rows) = (random_model(visible, hidden, 2.0, random), random.noise(200, visible));
        let (model, data) = (SmallModel::new(&plain).unwrap(), Distribution::of_rows(&rows).unwrap());
        let answers = finish(async |progress| {
            after_steps(&(&plain).into(), &rows, &[1, 3], Effort::FULL, random, progress).await
        });
        assert_eq!(
            answers.iter().map(|answer| (answer.k, answer.probe_rows)).collect::<Vec<_>>(),
            [(1, 200), (3, 200)]
        );
        for answer in answers {
            let truth = model.divergences(&data, &model.after_steps(&data, answer.k));
            assert_exactly(answer.kl_data_k.quantity.into(), truth.kl_data_k, "KL(P0‖Pk)");
            assert_exactly(answer.contrastive_divergence, truth.contrastive_divergence, "contrastive divergence");
            assert_exactly(answer.free_energy_gap.into(), truth.free_energy_gap, "gap");
        }
    }
}

#[test]
fn a_digit_model_is_exact_where_that_is_affordable() {
    let found = evaluated(&digit_model(), &mnist("train").bits.slice(0..32), with_k(1));
    assert_exactly(found.log_z, DIGITS_LOG_Z, "log Z");
    assert_exactly(found.kl_data_k, 141.136_761_132_532, "KL(P0‖P1)");
    assert!(found.kl_data_model.kind == QuantityKind::Exact && (found.kl_data_model.value - 166.4).abs() < 0.05);
    // As measured by the independent implementation.
    assert_holds(found.contrastive_divergence, 143.75, 3.0);
    assert_holds(found.kl_k_model, 166.4 - 143.75, 3.0);

    let further = evaluated(&digit_model(), &mnist("t10k").bits, with_k(2));
    assert_exactly(further.log_likelihood, -170.317_812_379_333, "log-likelihood");
    assert_eq!((further.rows, further.probe_rows), (10_000, 64));
    assert_eq!((further.kl_data_k.kind, further.kl_data_k.low), (QuantityKind::UpperBound, None));
}

#[test]
fn the_band_holds_the_exact_contrastive_divergence() {
    for name in ["two-pixels", "repeated-rows", "more-hidden-than-visible", "bars-and-stripes-3x3"] {
        let case = Case::load(name);
        let (rbm, rows) = (case.rbm(), case.rows());
        for step in &case.steps {
            let band = ProbeChains::run(&rbm, &rows, step.k, 256, &mut seeded(step.k)).contrastive_divergence(256);
            assert_holds(band, step.contrastive_divergence, 0.4);
        }
    }
}

/// With many chains the two bounds meet, so only few chains show that each is the right one.
#[test]
fn the_band_lies_between_the_mixtures_with_and_without_the_own_chain() {
    let plain = random_model(12, 12, 1.5, &mut seeded(1));
    let (rbm, rows) = (Rbm::from(&plain), BitMatrix::from_fn(3, 12, |row, unit| unit % 3 == row));
    let probe = ProbeChains::run(&rbm, &rows, 2, 8, &mut seeded(2));
    let (hidden, visible) = (as_floats(&probe.chains().hidden), as_floats(&probe.chains().visible));
    let p = |state: usize, chain: usize| -> f64 {
        let pixels = plain.p_visible_given(&hidden[chain]).into_iter().zip(&visible[state]);
        pixels.map(|(p, on)| on * p + (1.0 - on) * (1.0 - p)).product()
    };
    let entropy = |weight: &dyn Fn(usize, usize) -> f64| {
        let q = |state| (0..24).map(|chain| weight(state, chain) * p(state, chain) / 24.0).sum::<f64>();
        -mean(&(0..24).map(|state| q(state).ln()).collect::<Vec<_>>())
    };
    let lower = entropy(&|_, _| 1.0);
    let upper =
        entropy(&|state, chain| f64::from(state != chain) * if state % 3 == chain % 3 { 8.0 / 7.0 } else { 1.0 });
    assert!(upper - lower > 0.1, "{lower} to {upper}");
    let expected = probe.free_energy_gap().value + f64::midpoint(lower, upper) - 3f64.ln();
    let found = probe.contrastive_divergence(8).value;
    assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
}

#[test]
fn a_likelihood_says_what_the_choice_of_rows_is_worth() {
    let (plain, rows) = (random_model(6, 4, 1.0, &mut seeded(1)), seeded(2).noise(50, 6));
    let each: Vec<f64> = as_floats(&rows).iter().map(|v| -plain.free_energy(v)).collect();
    let deviation = (each.iter().map(|one| (one - mean(&each)).powi(2)).sum::<f64>() / 49.0).sqrt();
    let margin = |rows: &BitMatrix| evaluated(&(&plain).into(), rows, with_k(1)).row_margin;
    assert!((margin(&rows).unwrap() - 3.0 * deviation / 50f64.sqrt()).abs() < 1e-9);
    assert_eq!(margin(&rows.slice(0..1)), None);
}

#[test]
fn a_bound_that_is_far_above_the_exact_divergence_is_called_loose() {
    let mut far_above = 0;
    for seed in 0..12 {
        let random = &mut seeded(seed);
        let (rbm, rows) = (Rbm::from(&random_model(12, 10, 6.0 + f64::from(seed), random)), random.noise(20, 12));
        let [exact, bound] = [Effort::FULL, Effort::LIVE].map(|effort| {
            finish(async |progress| after_steps(&rbm, &rows, &[10], effort, random, progress).await).remove(0)
        });
        let [truth, found] = [&exact, &bound].map(|answer| answer.kl_data_k.quantity);
        assert_eq!([truth.kind, found.kind], [QuantityKind::Exact, QuantityKind::UpperBound]);
        assert!(found.value > truth.value - 5.0 * found.standard_error.unwrap() - 0.01, "{found:?} against {truth:?}");
        if found.value > truth.value + 2.0 {
            far_above += 1;
            assert!(matches!(bound.doubts[..], [Doubt::LooseBound { .. }]), "{found:?} against {truth:?}");
        }
    }
    assert!(far_above > 0, "no model here is hard enough");
}

#[test]
fn a_schedule_that_is_too_short_is_reported() {
    let rows = mnist("t10k").bits.slice(0..640);
    let mut trainer = trainer_on(rows.clone(), "hidden=64 method=pcd rate=0.05");
    (0..600).for_each(|_| drop(trainer.update(0).unwrap()));
    let budget = AnnealingBudget { steps: Steps::Exactly(12), runs: 64, reverse: true };
    let request = Request { budget, ..with_k(20) };
    let found = evaluated(trainer.rbm(), &rows, request);
    let doubts: Vec<_> = found.warnings.iter().map(|warning| warning.doubt).collect();
    use Doubt::*;
    assert!(
        matches!(doubts[..], [ScheduleTooShort { .. }, DirectionsDisagree { .. }, .., LooseBound { .. }]),
        "{doubts:?}"
    );
    assert!(found.reverse_log_likelihood.unwrap().value < found.log_likelihood.value);
    assert_eq!(
        evaluated(trainer.rbm(), &rows, Request { budget: AnnealingBudget { reverse: false, ..budget }, ..request })
            .log_z,
        found.log_z
    );
}

#[test]
fn pseudo_likelihood_is_the_sum_of_every_conditional() {
    let random = &mut seeded(2);
    let (plain, rows) = (random_model(37, 41, 1.0, random), random.noise(5, 37));
    let score = |v: Vec<f64>| {
        let flipped = |unit: usize| (0..37).map(|j| if j == unit { 1.0 - v[j] } else { v[j] }).collect::<Vec<_>>();
        -(0..37).map(|unit| softplus(plain.free_energy(&v) - plain.free_energy(&flipped(unit)))).sum::<f64>()
    };
    let truth = mean(&as_floats(&rows).into_iter().map(score).collect::<Vec<_>>());
    let found = finish(async |progress| pseudo_log_likelihood(&(&plain).into(), &rows, progress).await);
    assert!((found.value - truth).abs() < 1e-3, "{found:?} is not {truth}");
}

#[test]
fn a_job_moves_steadily_to_the_same_answer() {
    let random = &mut seeded(4);
    let (rbm, rows) = (Rbm::from(&random_model(30, 30, 0.3, random)), random.noise(10, 30));
    let request =
        Request { budget: AnnealingBudget { steps: Steps::Exactly(500), runs: 8, reverse: true }, ..with_k(3) };
    let (mut job, mut shares) = (
        Job::new(async |progress| {
            Meter::new(&rows, None).evaluate(&rbm, request, &Tasks::default(), drop, progress).await
        }),
        Vec::new(),
    );
    let found = loop {
        shares.push(job.share_done());
        if let Some(result) = job.advance() {
            break result.unwrap();
        }
    };
    assert!(shares.len() > 1000 && shares.is_sorted() && shares[shares.len() - 1] > 0.99);
    assert_eq!(found, evaluated(&rbm, &rows, request));
    let refusal = try_evaluating(&rbm, &BitMatrix::zeros(1, 31), request);
    assert_eq!(refusal, Err(Error::WidthMismatch { model: 30, data: 31 }));
}

#[test]
fn readings_of_a_small_model_are_exact_and_use_every_row() {
    let random = &mut seeded(8);
    let (plain, rows, held_out) = (random_model(9, 11, 1.0, random), random.noise(300, 9), random.noise(20, 9));
    let (model, data) = (SmallModel::new(&plain).unwrap(), Distribution::of_rows(&rows).unwrap());
    let (meter, rbm) = (Meter::new(&rows, Some(&held_out)), Rbm::from(&plain));
    let reading = meter.read(&rbm, 2, None, random).unwrap();
    assert_eq!(reading.probe_rows, 300);
    assert_exactly(reading.kl_data_k.quantity.into(), data.kl(&model.after_steps(&data, 2)), "KL(P0‖P2)");
    let point = reading.likelihoods.unwrap();
    assert_exactly(point.training.figure, model.log_likelihood(&data), "training");
    assert_exactly(point.held_out.unwrap().figure, log_likelihood(&plain, &held_out).unwrap(), "held out");
    let curve = finish(async |progress| meter.against_k(&rbm, random, progress).await).unwrap();
    assert_exactly(curve[curve.len() - 1].kl_data_k.quantity.into(), data.kl(model.equilibrium()), "KL(P0‖P100)");
}

#[test]
fn cd_1_loses_likelihood_while_its_own_measures_keep_improving() {
    let rows = bars_and_stripes(4).bits;
    let meter = Meter::new(&rows, None);
    let mut trainer = trainer_on(rows.clone(), "hidden=16 batch=all centring=false initialSpread=0.5");
    let [start, peak, late] = [0, 4000, 56_000].map(|more| {
        (0..more).for_each(|_| drop(trainer.update(0).unwrap()));
        let reading = meter.read(trainer.rbm(), 1, None, &mut seeded(1)).unwrap();
        assert_eq!(reading.kl_data_k.quantity.kind, QuantityKind::Exact);
        let likelihood = log_likelihood(&PlainRbm::from(trainer.rbm()), &rows).unwrap();
        [likelihood, reading.reconstruction_error.value, reading.kl_data_k.quantity.value]
    });
    assert!(peak[0] > start[0] + 4.0 && late[0] < peak[0] - 1.0, "log-likelihood: {start:?} {peak:?} {late:?}");
    assert!(late[1] < peak[1] / 2.0 && late[2] < peak[2] / 2.0, "{peak:?} {late:?}");
}
