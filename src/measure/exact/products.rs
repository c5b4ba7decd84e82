//! Half a Gibbs step, exactly: a mixture of distributions in each of which the units are independent.

use super::layer::{ConditionalLayer, units_on};
use crate::measure::{largest, log_sum_exp};
use crate::model::plain::softplus;

/// A sum below this may have lost terms to underflow, and is made again from logarithms.
pub const SMALLEST_TRUSTED: f64 = 1e-280;

/// The log-probability of each state of `layer`, after drawing it from a given layer with these log-probabilities.
pub fn half_step(layer: &ConditionalLayer, given: &[f64]) -> Vec<f64> {
    log_mixture(layer.units(), given, |state, inputs| layer.inputs_at(state, inputs))
}

/// log Σ꜀ exp(`log_shares`[c]) P꜀(s) for every state s, where `inputs_of` gives the units' log-odds under P꜀.
pub fn log_mixture(units: usize, log_shares: &[f64], inputs_of: impl Fn(usize, &mut [f64])) -> Vec<f64> {
    let largest = largest(log_shares.iter().copied());
    let components = || log_shares.iter().enumerate().filter(|(_, log)| log.is_finite());
    let mut inputs = vec![0.0; units];

    // Each component is an outer product of its two halves: one multiplication and addition per state.
    let low_units = units.div_ceil(2);
    let (mut low, mut high) = (vec![0.0; 1 << low_units], vec![0.0; 1 << (units - low_units)]);
    let mut sums = vec![0.0; 1 << units];
    for (component, log_share) in components() {
        inputs_of(component, &mut inputs);
        fill_products(&mut low, 1.0, &inputs[..low_units]);
        fill_products(&mut high, libm::exp(log_share - largest), &inputs[low_units..]);
        for (line, high) in sums.chunks_exact_mut(low.len()).zip(&high) {
            line.iter_mut().zip(&low).for_each(|(sum, low)| *sum += high * low);
        }
    }

    let faint: Vec<usize> = (0..sums.len()).filter(|&state| sums[state] < SMALLEST_TRUSTED).collect();
    sums.iter_mut()
        .for_each(|sum| *sum = if *sum < SMALLEST_TRUSTED { f64::NEG_INFINITY } else { largest + libm::log(*sum) });
    for (component, log_share) in components().take_while(|_| !faint.is_empty()) {
        inputs_of(component, &mut inputs);
        let all_off = log_share - inputs.iter().copied().map(softplus).sum::<f64>();
        for &state in &faint {
            let term = all_off + units_on(state).map(|unit| inputs[unit]).sum::<f64>();
            sums[state] = log_sum_exp([sums[state], term].into_iter());
        }
    }
    sums
}

/// Entry s becomes `scale` times the probability of state s.
fn fill_products(products: &mut [f64], scale: f64, inputs: &[f64]) {
    products[0] = scale;
    for (unit, &input) in inputs.iter().enumerate() {
        // 1 − σ(x) would round a small probability to zero.
        let odds = libm::exp(-input.abs());
        let (likely, unlikely) = (1.0 / (1.0 + odds), odds / (1.0 + odds));
        let (p_on, p_off) = if input > 0.0 { (likely, unlikely) } else { (unlikely, likely) };
        let (off, on) = products.split_at_mut(1 << unit);
        off.iter_mut().zip(on).for_each(|(off, on)| (*off, *on) = (*off * p_off, *off * p_on));
    }
}
