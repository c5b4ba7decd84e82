//! Z and the model's own statistics, from every state of the smaller layer with the larger summed out.
//!
//! A state's weight is exp(bias · s) Πⱼ (1 + exp(xⱼ)). The states come in blocks that share their high
//! bits, so exp(xⱼ) is one number for the block times an entry of a table made once, and the inner loop
//! has no exponential or logarithm in it.

use std::f64::consts::LN_2;

use super::layer::{ConditionalLayer, free_energies, subset_sums, transposed, units_on};
use super::scaled::Scaled;
use super::{MAX_LISTED_UNITS, PlainGradient, Statistics, check_reach};
use crate::kernels::{BitMatrix, Random};
use crate::measure::{JobProgress, finish, log_sum_exp, mean};
use crate::model::PlainRbm;
use crate::model::plain::{sigmoid, softplus};
use crate::{Error, Result};

const MAX_BLOCK_UNITS: usize = 8;
/// exp(a) · exp(b) is a finite float64 if a and b are both at most this. Larger inputs go the slow way, through
/// softplus.
const LARGEST_EXPONENT: f64 = 300.0;
/// The logarithm of a product that is safely below the largest float64.
const FULL_PRODUCT: f64 = 700.0;
/// All the blocks that are each less likely than this add less than rounding does.
const NEGLIGIBLE: f64 = 1e-20;

pub fn log_z(rbm: &PlainRbm) -> Result<f64> {
    Ok(Enumeration::of(rbm)?.log_z())
}

/// The mean of log P(v) over `rows`.
pub fn log_likelihood(rbm: &PlainRbm, rows: &BitMatrix) -> Result<f64> {
    Error::check_width(rbm.visible_bias.len(), rows.columns())?;
    Ok(-log_z(rbm)? - mean(&free_energies(rbm, rows)))
}

/// The gradient of [`log_likelihood`].
pub fn exact_gradient(rbm: &PlainRbm, rows: &BitMatrix) -> Result<PlainGradient> {
    Error::check_width(rbm.visible_bias.len(), rows.columns())?;
    let negative = Enumeration::of(rbm)?.statistics();
    Ok(Statistics::of_rows(rbm, rows).minus(&negative))
}

pub struct Enumeration {
    lists_hidden: bool,
    listed_bias: Vec<f64>,
    /// The larger layer, given the listed one.
    summed: ConditionalLayer,
    block_units: usize,
    /// For each unit of the larger layer.
    tables: Vec<BlockTable>,
    /// The unnormalized log-probability of each state listed so far.
    log_weights: Vec<f64>,
}

/// What one unit receives from each setting of a block's own units.
struct BlockTable {
    inputs: Vec<f64>,
    exponentials: Vec<f64>,
    largest: f64,
    is_moderate: bool,
}

impl BlockTable {
    fn of(weights: impl Iterator<Item = f64>) -> Self {
        let inputs = subset_sums(0.0, weights);
        Self {
            exponentials: inputs.iter().copied().map(libm::exp).collect(),
            largest: inputs.iter().copied().fold(0.0, f64::max),
            is_moderate: inputs.iter().all(|input| input.abs() <= LARGEST_EXPONENT),
            inputs,
        }
    }

    /// exp(`shared`), if multiplying the table by it is safe.
    fn scale(&self, shared: f64) -> Option<f64> {
        (self.is_moderate && shared <= LARGEST_EXPONENT).then(|| libm::exp(shared))
    }
}

impl Enumeration {
    pub fn of(rbm: &PlainRbm) -> Result<Self> {
        let begun = Self::begin(rbm)?;
        Ok(finish(async |progress| begun.list_all(progress).await))
    }

    /// Nothing is listed until [`Self::list_all`].
    pub(crate) fn begin(rbm: &PlainRbm) -> Result<Self> {
        let (visible, hidden) = (rbm.visible_bias.len(), rbm.hidden_bias.len());
        check_reach(visible.min(hidden), MAX_LISTED_UNITS)?;
        Ok(Self::begin_listing(rbm, hidden <= visible))
    }

    pub(super) fn begin_listing(rbm: &PlainRbm, lists_hidden: bool) -> Self {
        let listed_bias = if lists_hidden { &rbm.hidden_bias } else { &rbm.visible_bias }.clone();
        let summed = if lists_hidden { ConditionalLayer::visible(rbm) } else { ConditionalLayer::hidden(rbm) };
        // Half and half takes the fewest exponentials.
        let block_units = listed_bias.len().div_ceil(2).min(MAX_BLOCK_UNITS);
        let table = |unit: usize| BlockTable::of(summed.weights[..block_units].iter().map(|row| row[unit]));
        let tables = (0..summed.units()).map(table).collect();
        Self { lists_hidden, listed_bias, summed, block_units, tables, log_weights: Vec::new() }
    }

    pub(crate) async fn list_all(mut self, progress: &JobProgress) -> Self {
        let mut done = 0.0;
        while done < 1.0 {
            done = self.list_block();
            progress.reached(done).await;
        }
        self
    }

    /// Lists the next block of states, and returns the share of all states that is done.
    pub(crate) fn list_block(&mut self) -> f64 {
        let first = self.log_weights.len();
        let shared_bias = units_on(first).map(|unit| self.listed_bias[unit]).sum();
        let mut logs = subset_sums(shared_bias, self.listed_bias[..self.block_units].iter().copied());
        let (mut products, mut room) = (vec![1.0; logs.len()], FULL_PRODUCT);
        let empty_into = |logs: &mut [f64], products: &mut [f64]| {
            logs.iter_mut().zip(products).for_each(|(log, product)| *log += libm::log(std::mem::replace(product, 1.0)));
        };
        for (table, shared) in self.tables.iter().zip(self.shared_inputs(first)) {
            let Some(scale) = table.scale(shared) else {
                logs.iter_mut().zip(&table.inputs).for_each(|(log, input)| *log += softplus(shared + input));
                continue;
            };
            let growth = (shared + table.largest).max(0.0) + LN_2;
            if growth > room {
                empty_into(&mut logs, &mut products);
                room = FULL_PRODUCT;
            }
            room -= growth;
            products.iter_mut().zip(&table.exponentials).for_each(|(product, entry)| *product *= 1.0 + scale * entry);
        }
        empty_into(&mut logs, &mut products);
        self.log_weights.append(&mut logs);
        self.log_weights.len() as f64 / (1u64 << self.listed_bias.len()) as f64
    }

    pub(super) fn log_weights(&self) -> &[f64] {
        &self.log_weights
    }

    pub fn log_z(&self) -> f64 {
        log_sum_exp(self.log_weights.iter().copied())
    }

    /// ⟨hvᵀ⟩, ⟨v⟩ and ⟨h⟩ under the model: the gradient of log Z, and the exact negative phase.
    pub fn statistics(&self) -> Statistics {
        let listed_units = self.listed_bias.len();
        let mut listed_means = vec![0.0; listed_units];
        let mut summed_means = vec![0.0; self.summed.units()];
        let mut products = vec![vec![0.0; listed_units]; self.summed.units()];
        let mut shares = vec![0.0; 1 << self.block_units];
        for (block, probabilities) in self.probabilities().chunks(shares.len()).enumerate() {
            let first = block << self.block_units;
            shares.copy_from_slice(probabilities);
            if add_by_unit(&mut listed_means, &mut shares, first) < NEGLIGIBLE {
                continue;
            }
            for (unit, (table, shared)) in self.tables.iter().zip(self.shared_inputs(first)).enumerate() {
                let slots = shares.iter_mut().zip(probabilities);
                match table.scale(shared) {
                    Some(scale) => slots.zip(&table.exponentials).for_each(|((share, p), entry)| {
                        let odds = scale * entry;
                        *share = p * odds / (1.0 + odds);
                    }),
                    None => slots.zip(&table.inputs).for_each(|((share, p), x)| *share = p * sigmoid(shared + x)),
                }
                summed_means[unit] += add_by_unit(&mut products[unit], &mut shares, first);
            }
        }
        if self.lists_hidden {
            Statistics { products: transposed(&products), visible: summed_means, hidden: listed_means }
        } else {
            Statistics { products, visible: listed_means, hidden: summed_means }
        }
    }

    /// Independent draws of the hidden layer from the model itself, with no chain.
    pub fn sample_hidden(&self, count: usize, random: &mut Random) -> BitMatrix {
        let mut cumulative = self.probabilities();
        (1..cumulative.len()).for_each(|state| cumulative[state] += cumulative[state - 1]);
        let mut draw = |_| {
            let uniform = random.uniform();
            cumulative.partition_point(|&sum| sum <= uniform).min(cumulative.len() - 1)
        };
        let states: Vec<usize> = (0..count).map(&mut draw).collect();
        if self.lists_hidden {
            return BitMatrix::from_fn(count, self.listed_bias.len(), |row, unit| states[row] >> unit & 1 == 1);
        }
        let inputs: Vec<_> = states.into_iter().map(|state| self.shared_inputs(state)).collect();
        BitMatrix::from_fn(count, self.summed.units(), |row, unit| random.uniform() < sigmoid(inputs[row][unit]))
    }

    /// Divided by their own sum, because log Z is too coarse to subtract once the weights are enormous.
    fn probabilities(&self) -> Vec<f64> {
        let mut weights = Scaled::of(&self.log_weights).exponentials;
        let total: f64 = weights.iter().sum();
        weights.iter_mut().for_each(|weight| *weight /= total);
        weights
    }

    fn shared_inputs(&self, state: usize) -> Vec<f64> {
        let mut inputs = vec![0.0; self.summed.units()];
        self.summed.inputs_at(state, &mut inputs);
        inputs
    }
}

/// Adds to each unit's sum the `values` of the block's states in which it is on, and returns their total.
/// Folding the block in half once for each unit does this in two additions per state, and uses `values` up.
fn add_by_unit(sums: &mut [f64], mut values: &mut [f64], first_state: usize) -> f64 {
    for unit in (0..values.len().ilog2() as usize).rev() {
        let (off, on) = values.split_at_mut(1 << unit);
        off.iter_mut().zip(&*on).for_each(|(off, on)| *off += on);
        sums[unit] += sum_by_fours(on);
        values = off;
    }
    units_on(first_state).for_each(|unit| sums[unit] += values[0]);
    values[0]
}

/// Four running sums, so that the additions need not wait for each other.
fn sum_by_fours(values: &[f64]) -> f64 {
    let (fours, rest) = values.as_chunks::<4>();
    let sums = fours.iter().fold([0.0; 4], |sums, four| std::array::from_fn(|lane| sums[lane] + four[lane]));
    sums.iter().chain(rest).sum()
}
