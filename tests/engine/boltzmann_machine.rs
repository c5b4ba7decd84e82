//! The general Boltzmann machine: its gradient, its samplers, and its agreement with the RBM.

use crate::common::{Case, SMALL_CASES, assert_agrees, assert_all_close, seeded};
use rbm_lab::measure::Quantity;
use rbm_lab::small_models::line::draw_bin;
use rbm_lab::small_models::network::{Network, even_rows, gauge_rows};
use rbm_lab::small_models::{BoltzmannMachine, SmallModelError};

/// (visible, hidden, inner edges): a full machine, a Markov random field, an RBM.
const KINDS: [(usize, usize, bool); 3] = [(3, 2, true), (4, 0, true), (3, 2, false)];
const ROWS: [u32; 4] = [0b001, 0b110, 0b110, 0b111];

fn random_machine((visible, hidden, inner_edges): (usize, usize, bool), seed: u32) -> BoltzmannMachine {
    let mut random = seeded(seed);
    BoltzmannMachine::new(visible, hidden, inner_edges, |_| 3.0 * random.uniform() - 1.5).unwrap()
}

/// The entry that belongs to a factor over `units`, among an RBM's parameters or their slopes.
fn entry(weights: &[Vec<f64>], visible_bias: &[f64], hidden_bias: &[f64], units: u32) -> f64 {
    let (first, last) = (units.trailing_zeros() as usize, units.ilog2() as usize);
    match last.checked_sub(visible_bias.len()) {
        None => visible_bias[first],
        Some(hidden) if first == last => hidden_bias[hidden],
        Some(hidden) => weights[hidden][first],
    }
}

#[test]
fn the_gradient_equals_finite_differences() {
    const NUDGE: f64 = 1e-5;
    for (kind, seed) in KINDS.into_iter().cycle().zip(0..12) {
        let machine = random_machine(kind, seed);
        let nudged = |factor: usize, by: f64| {
            let mut machine = machine.clone();
            machine.factors[factor].weight += by;
            machine.log_likelihood(&ROWS)
        };
        let slope = |factor| (nudged(factor, NUDGE) - nudged(factor, -NUDGE)) / (2.0 * NUDGE);
        let slopes: Vec<_> = (0..machine.factors.len()).map(slope).collect();
        assert_all_close(&machine.exact_gradient(&ROWS), &slopes, 1e-8, "gradient");
        assert!((machine.marginals().iter().sum::<f64>() - 1.0).abs() < 1e-12);
    }
}

#[test]
fn without_inner_edges_it_is_the_rbm() {
    for case in SMALL_CASES.map(Case::load) {
        let (rbm, rows) = (&case.model.0, case.rows());
        let weight = |units| entry(&rbm.weights, &rbm.visible_bias, &rbm.hidden_bias, units);
        let machine = BoltzmannMachine::new(rbm.visible_bias.len(), rbm.hidden_bias.len(), false, weight).unwrap();
        let data: Vec<_> = (0..rows.rows()).map(|row| rows.row(row)[0]).collect();
        let found = [machine.log_z(), machine.log_likelihood(&data)];
        assert_all_close(&found, &[case.log_z, case.log_likelihood], 1e-8, "log Z and likelihood");
        let slopes = &case.gradient.0;
        let slope = |units| entry(&slopes.weights, &slopes.visible_bias, &slopes.hidden_bias, units);
        let gradient: Vec<_> = machine.factors.iter().map(|factor| slope(factor.units)).collect();
        assert_all_close(&machine.exact_gradient(&data), &gradient, 1e-8, "gradient");
    }
}

/// Draws states from the exact joint distribution, moves each once, and counts again.
fn assert_invariant(machine: &BoltzmannMachine, what: &str, mut step: impl FnMut(u32) -> u32) {
    const DRAWS: usize = 40_000;
    let log_z = machine.log_z();
    let joint: Vec<_> = (0..1 << machine.units()).map(|state| (-machine.energy(state) - log_z).exp()).collect();
    let random = &mut seeded(99);
    let starts: Vec<_> = (0..DRAWS).map(|_| draw_bin(&joint, random) as u32).collect();
    let ends: Vec<_> = starts.iter().map(|&state| step(state)).collect();
    assert!(starts.iter().zip(&ends).filter(|(start, end)| start != end).count() > DRAWS / 20, "{what} never moves");
    for (state, &p) in (0..).zip(&joint) {
        let hits: Vec<_> = ends.iter().map(|&end| f64::from(end == state)).collect();
        assert_agrees(Quantity::mean_of(&hits), p, 5.0 / DRAWS as f64, what);
    }
}

#[test]
fn single_unit_sampling_leaves_the_model_invariant() {
    for (kind, seed) in KINDS.into_iter().zip(0..) {
        let (machine, random) = (random_machine(kind, seed), &mut seeded(seed + 10));
        for unit in 0..machine.units() {
            assert_invariant(&machine, "one unit", |state| machine.resample(unit, state, random));
        }
    }
}

#[test]
fn block_sampling_is_invariant_for_an_rbm_and_refused_otherwise() {
    let (rbm, random) = (random_machine(KINDS[2], 1), &mut seeded(2));
    assert_invariant(&rbm, "block step", |state| rbm.block_step(state, random).unwrap());
    assert_eq!(random_machine(KINDS[0], 1).block_step(0, random), Err(SmallModelError::NoBlockGibbs));
}

#[test]
fn the_sampled_gradient_averages_to_the_exact_one() {
    for (kind, seed) in KINDS.into_iter().zip(0..) {
        let (machine, random) = (random_machine(kind, seed), &mut seeded(seed + 20));
        let after_burn_in = |_| {
            let (mut clamped, mut free) = (ROWS, [0; 4]);
            (0..30).fold(Vec::new(), |_, _| machine.sampled_gradient(&mut clamped, &mut free, random))
        };
        let samples: Vec<_> = (0..1000).map(after_burn_in).collect();
        for (factor, &truth) in machine.exact_gradient(&ROWS).iter().enumerate() {
            let column: Vec<_> = samples.iter().map(|gradient| gradient[factor]).collect();
            assert_agrees(Quantity::mean_of(&column), truth, 1e-9, "sampled gradient");
        }
    }
}

fn shortfall(hidden: usize, inner_edges: bool, data: Vec<u32>, by_sampling: bool, seed: u32) -> f64 {
    let mut network = Network::new(3, hidden, inner_edges, data, seed).unwrap();
    (0..3000).for_each(|_| network.update(by_sampling));
    let picture = network.picture(0);
    picture.ceiling - picture.log_likelihood
}

#[test]
fn both_ways_of_training_learn_what_the_edges_can_express() {
    for seed in 1..=3 {
        for by_sampling in [false, true] {
            assert!(shortfall(0, true, gauge_rows(3), by_sampling, seed) < 0.05);
            assert!(shortfall(2, true, even_rows(3), by_sampling, seed) < 0.2);
        }
        // Every pair's statistics already match under the uniform distribution, so a field gets no further.
        assert!((shortfall(0, true, even_rows(3), false, seed) - 2f64.ln()).abs() < 1e-6);
    }
}

#[test]
fn a_machine_out_of_reach_is_refused_with_its_number_of_terms() {
    let refusal = BoltzmannMachine::new(30, 10, true, |_| 0.0).unwrap_err();
    assert!(refusal.to_string().contains("2^40 terms"), "{refusal}");
}

#[test]
fn the_arithmetic_of_a_state_adds_up() {
    let mut network = Network::new(2, 1, false, gauge_rows(2), 1).unwrap();
    network.set_weights("v1:-1,v2:-1,h1:-2,v1h1:2,v2h1:2,v1v2:7").unwrap();
    let picture = network.picture(0b111);
    assert_eq!((picture.energy, picture.units[2].input), (0.0, 2.0));
    assert_all_close(&picture.completions, &[(-2f64).exp(), 1.0], 1e-12, "completions");
    assert_all_close(&[picture.z.ln()], &[Case::load("two-pixels").log_z], 1e-12, "log Z");
    assert_all_close(&[picture.model[0b11]], &[picture.unnormalized / picture.z], 1e-12, "marginal");
    for entry in ["v1", "v1:x", "v1:11", "v1:NaN", "h1v1:1", "v2v1:1", "w:1"] {
        assert!(matches!(network.set_weights(entry), Err(SmallModelError::BadWeight { .. })), "{entry}");
    }
}
