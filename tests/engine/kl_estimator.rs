//! The mixture estimator of KL(P₀‖Pₖ) against exact values.

use crate::common::*;
use rbm_lab::kernels::BitMatrix;
use rbm_lab::measure::{Meter, MixtureEstimate, ProbeChains, Quantity, QuantityKind, reconstruction_error};
use rbm_lab::model::{PlainRbm, Rbm};
use rbm_lab::store::read_model;

fn estimate(rbm: &Rbm, probe: &BitMatrix, k: u32, chains_per_row: usize, seed: u32) -> MixtureEstimate {
    ProbeChains::run(rbm, probe, k, chains_per_row, &mut seeded(seed)).kl_data_k()
}

fn digits_16() -> (Rbm, BitMatrix, f64) {
    let exact: serde_json::Value = serde_json::from_slice(&read("tests/fixtures/reference/digits-16.json")).unwrap();
    let rbm = read_model(&read("tests/fixtures/reference/digits-16.safetensors")).unwrap();
    (rbm, mnist("train").bits.slice(0..32), exact["kl_data_1_on_first_32_training_digits"].as_f64().unwrap())
}

#[test]
fn it_converges_on_the_small_references() {
    for name in SMALL_CASES.into_iter().filter(|&name| name != "huge-weights") {
        let case = Case::load(name);
        for step in &case.steps {
            let (rbm, probe) = (case.rbm(), case.rows());
            let chains = ProbeChains::run(&rbm, &probe, step.k, 8192, &mut seeded(1));
            let kl = chains.kl_data_k().quantity;
            assert!(kl.standard_error.unwrap() < 0.02, "{name}: {kl:?}");
            assert_agrees(kl, step.kl_data_k, 1e-5, name);
            assert_agrees(chains.free_energy_gap(), step.free_energy_gap, 1e-5, name);
        }
    }
}

#[test]
fn chains_that_meet_half_way_converge_too() {
    for name in SMALL_CASES.into_iter().filter(|&name| name != "huge-weights") {
        let case = Case::load(name);
        for step in case.steps.iter().filter(|step| step.k > 1) {
            let (rbm, probe, random) = (case.rbm(), case.rows(), &mut seeded(1));
            let there = ProbeChains::run(&rbm, &probe, step.k.div_ceil(2), 64, random);
            let back = ProbeChains::run(&rbm, &probe, step.k / 2, 64, random);
            let met = there.kl_data_k_meeting(&there.chains().hidden, &back.chains().visible);
            assert_agrees(met.quantity, step.kl_data_k, 1e-3, name);
        }
    }
}

#[test]
fn it_stays_finite_and_errs_upward_where_chains_hardly_move() {
    let case = Case::load("huge-weights");
    for step in &case.steps {
        let Quantity { value, standard_error, kind } = estimate(&case.rbm(), &case.rows(), step.k, 512, 1).quantity;
        assert!(value.is_finite() && value > step.kl_data_k - 5.0 * standard_error.unwrap() - 1e-3, "{value}");
        assert_eq!(kind, QuantityKind::UpperBound);
    }
}

#[test]
fn it_converges_on_digits_and_moves_less_as_it_does() {
    let (rbm, probe, truth) = digits_16();
    let [few, many] = [8, 40_000].map(|chains| estimate(&rbm, &probe, 1, chains, 1));
    assert!(many.quantity.standard_error.unwrap() < 0.02, "{many:?}");
    assert_agrees(many.quantity, truth, 1e-3, "digits-16");
    assert!(few.still_moving > 0.5 && (0.0..0.05).contains(&many.still_moving), "{few:?} {many:?}");
}

#[test]
fn its_standard_error_is_its_spread_over_seeds() {
    const SEEDS: u32 = 100;
    let (rbm, probe, truth) = digits_16();
    let estimates: Vec<_> = (0..SEEDS).map(|seed| estimate(&rbm, &probe, 1, 64, seed).quantity).collect();
    let mean = Quantity::mean_of(&estimates.iter().map(|estimate| estimate.value).collect::<Vec<_>>());
    let spread = mean.standard_error.unwrap() * f64::from(SEEDS).sqrt();
    let stated =
        estimates.iter().map(|estimate| estimate.standard_error.unwrap().powi(2)).sum::<f64>() / f64::from(SEEDS);
    // A spread from n samples has a relative standard error of 1 / √(2n).
    let tolerance = 5.0 / f64::from(2 * SEEDS).sqrt();
    assert!((stated.sqrt() / spread - 1.0).abs() < tolerance, "stated {}, seen {spread}", stated.sqrt());
    assert!(mean.value > truth, "an upper bound in expectation");
}

#[test]
fn a_reading_keeps_its_quantities_apart() {
    // With no weights, P(v|h) is ½ for every pixel, so each value can be worked out by hand.
    let model = PlainRbm { weights: vec![vec![0.0; 40]; 3], visible_bias: vec![0.0; 40], hidden_bias: vec![0.0; 3] };
    let rows = seeded(2).noise(2000, 40);
    let reading = Meter::new(&rows, Some(&rows.slice(0..9))).read(&Rbm::from(&model), 2, None, &mut seeded(3)).unwrap();
    let actual = [
        reading.kl_data_k.quantity.value,
        reading.reconstruction_error.value,
        reading.free_energy_gap.value,
        reading.data_free_energy.value,
    ];
    assert_all_close(&actual, &[40.0 * 2f64.ln() - 64f64.ln(), 40.0 / 4.0, 0.0, -3.0 * 2f64.ln()], 1e-5, "reading");
    assert_eq!(reading.data_free_energy.kind, QuantityKind::Estimate);
    assert_eq!(reading.held_out_free_energy.unwrap().kind, QuantityKind::Exact);
}

#[test]
fn a_reconstruction_error_that_rests_on_rare_draws_is_still_estimated_well() {
    // The pixel copies the hidden unit, which a blank pixel turns on once in a hundred draws.
    let model = PlainRbm { weights: vec![vec![40.0]], visible_bias: vec![-20.0], hidden_bias: vec![-(99f64.ln())] };
    let error = reconstruction_error(&Rbm::from(&model), &BitMatrix::zeros(16, 1), &mut seeded(1));
    assert_agrees(error, 0.01, 0.0, "reconstruction error");
    assert!(error.standard_error.unwrap() < 0.002, "{error:?}");
}
