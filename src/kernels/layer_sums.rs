//! All that Gibbs sampling needs of the arithmetic, in float32 or in int16.

use super::rounded::RoundedLayer;
use super::row_sum::{Selection, prefetch};
use super::short_sampling::Odds;
use super::strip::{Lanes, SHORT_STRIP, ShortStrip, Strip};
use super::{BitMatrix, Matrix, Random, Rounded, Uniforms, Vector, WeightedSums};

/// One layer's inputs, with a row for each chain.
pub trait LayerSums {
    /// Works them out afresh from the other layer's states.
    fn set(&mut self, given: &BitMatrix);
    /// Adds the weights of the given units that came on, and takes away those of the units that went off.
    fn correct(&mut self, came_on: &BitMatrix, went_off: &BitMatrix);
    /// What a correction costs even if nothing flipped, in units of one flip.
    fn correction_overhead(&self, given: &BitMatrix) -> usize;
    fn inputs(&self) -> Matrix;
    /// σ of the inputs, as the gradient is to use it.
    fn probabilities(&self) -> Matrix;
    fn sample(&self, random: &mut Random) -> BitMatrix;
    /// Samples from the inputs that `given` leads to, without keeping them. That saves memory traffic when no later
    /// step needs them.
    fn sample_once(&self, given: &BitMatrix, random: &mut Random) -> BitMatrix;
    /// The numbers that the next draw of so many rows will use.
    fn next_uniforms(&self, random: &Random, rows: usize) -> Uniforms;
}

pub struct FloatSums<'a> {
    weights: &'a Matrix,
    bias: &'a Vector,
    sums: Matrix,
}

impl<'a> FloatSums<'a> {
    pub fn new(weights: &'a Matrix, bias: &'a Vector) -> Self {
        Self { weights, bias, sums: Matrix::zeros(0, 0) }
    }
}

impl LayerSums for FloatSums<'_> {
    fn set(&mut self, given: &BitMatrix) {
        self.sums = WeightedSums { given, weights: self.weights, bias: self.bias }.to_matrix();
    }

    fn correct(&mut self, came_on: &BitMatrix, went_off: &BitMatrix) {
        correct_for_flips(self.sums.strips_mut(), |panel| self.weights.panel(panel), came_on, went_off);
    }

    fn correction_overhead(&self, given: &BitMatrix) -> usize {
        <Selection>::overhead(given, self.weights.panel_count())
    }

    fn inputs(&self) -> Matrix {
        self.sums.clone()
    }

    fn probabilities(&self) -> Matrix {
        self.inputs().sigmoid()
    }

    fn sample(&self, random: &mut Random) -> BitMatrix {
        random.sample_from_inputs(&self.sums)
    }

    fn sample_once(&self, given: &BitMatrix, random: &mut Random) -> BitMatrix {
        WeightedSums { given, weights: self.weights, bias: self.bias }.sample(random)
    }

    fn next_uniforms(&self, random: &Random, rows: usize) -> Uniforms {
        random.next_uniforms(rows)
    }
}

/// Whole numbers add up exactly in any order. A partial sum may wrap round, since that cancels by the end.
pub struct ShortSums<'a> {
    layer: &'a RoundedLayer,
    odds: Odds,
    /// One panel after another.
    sums: Vec<ShortStrip>,
}

impl Rounded {
    /// Those of the hidden layer, and those of the visible layer.
    pub fn sums(&self) -> [ShortSums<'_>; 2] {
        let odds = Odds::at(self.scale());
        self.layers().each_ref().map(|layer| ShortSums { layer, odds, sums: Vec::new() })
    }
}

impl ShortSums<'_> {
    fn panels(&self) -> usize {
        self.layer.bias.len()
    }

    fn rows(&self) -> usize {
        self.sums.len() / self.panels()
    }

    fn sum_panel(&self, selection: &mut Selection<wide::i16x8>, panel: usize, sums: &mut [ShortStrip]) {
        prefetch(self.layer.panel(panel));
        selection.sum_rows(self.layer.panel(panel), Some(&self.layer.bias[panel]), sums);
    }
}

impl LayerSums for ShortSums<'_> {
    fn set(&mut self, given: &BitMatrix) {
        let (mut sums, mut selection) = (std::mem::take(&mut self.sums), Selection::of(given, self.panels()));
        sums.resize(given.rows() * self.panels(), Strip::ZERO);
        for (panel, sums) in sums.chunks_mut(given.rows().max(1)).enumerate() {
            self.sum_panel(&mut selection, panel, sums);
        }
        self.sums = sums;
    }

    fn correct(&mut self, came_on: &BitMatrix, went_off: &BitMatrix) {
        correct_for_flips(&mut self.sums, |panel| self.layer.panel(panel), came_on, went_off);
    }

    fn correction_overhead(&self, given: &BitMatrix) -> usize {
        <Selection>::overhead(given, self.panels())
    }

    fn inputs(&self) -> Matrix {
        let (rows, mut inputs) = (self.rows(), Matrix::zeros(self.rows(), self.layer.units));
        for panel in 0..inputs.panel_count() {
            let shorts = self.sums[panel / 2 * rows..].iter();
            inputs
                .panel_mut(panel)
                .iter_mut()
                .zip(shorts)
                .for_each(|(input, sums)| *input = sums.half(panel % 2) * self.odds.step());
        }
        inputs
    }

    fn probabilities(&self) -> Matrix {
        self.inputs().sigmoid().rounded_for_products()
    }

    fn sample(&self, random: &mut Random) -> BitMatrix {
        let (mut states, mut draw) = (BitMatrix::zeros(self.rows(), self.layer.units), self.odds.begin_draw(random));
        for (panel, sums) in self.sums.chunks(self.rows().max(1)).enumerate() {
            draw.decide_panel(sums, &mut states, panel * SHORT_STRIP);
        }
        states
    }

    fn sample_once(&self, given: &BitMatrix, random: &mut Random) -> BitMatrix {
        let (mut states, mut draw) = (BitMatrix::zeros(given.rows(), self.layer.units), self.odds.begin_draw(random));
        let (mut selection, mut sums) = (Selection::of(given, self.panels()), vec![Strip::ZERO; given.rows()]);
        for panel in 0..self.panels() {
            self.sum_panel(&mut selection, panel, &mut sums);
            draw.decide_panel(&sums, &mut states, panel * SHORT_STRIP);
        }
        states
    }

    fn next_uniforms(&self, random: &Random, rows: usize) -> Uniforms {
        Uniforms::of_short_draw(random, rows)
    }
}

/// `sums` holds one panel after another.
fn correct_for_flips<'a, V: Lanes>(
    sums: &mut [Strip<V>],
    weights_of: impl Fn(usize) -> &'a [Strip<V>],
    came_on: &BitMatrix,
    went_off: &BitMatrix,
) {
    let rows = came_on.rows();
    let [mut came_on, mut went_off] = [came_on, went_off].map(|flips| Selection::of(flips, sums.len() / rows));
    let mut lost = vec![Strip::ZERO; rows];
    for (panel, sums) in sums.chunks_mut(rows).enumerate() {
        let weights = weights_of(panel);
        prefetch(weights);
        went_off.sum_rows(weights, Some(&Strip::ZERO), &mut lost);
        sums.iter_mut().zip(&lost).for_each(|(sum, &lost)| *sum = *sum - lost);
        came_on.sum_rows(weights, None, sums);
    }
}
