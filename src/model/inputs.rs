//! A Gibbs step flips few units. So a layer's next inputs are its last, corrected for the units that flipped.

use super::Conditional;
use crate::kernels::{BitMatrix, Matrix};

/// Each correction rounds, so after this many the sums start afresh.
const MOST_CORRECTIONS: u32 = 16;

/// The inputs of one layer, for whatever states of the other layer it was last given.
pub struct Inputs<'a> {
    layer: &'a Conditional,
    given: BitMatrix,
    sums: Matrix,
    corrections: u32,
}

impl<'a> Inputs<'a> {
    pub fn of(layer: &'a Conditional) -> Self {
        Self { layer, given: BitMatrix::zeros(0, layer.weights.rows()), sums: Matrix::zeros(0, 0), corrections: 0 }
    }

    /// As [`Conditional::inputs`], up to rounding.
    pub fn given(&mut self, states: &BitMatrix) -> &Matrix {
        if *states != self.given || states.rows() == 0 {
            match self.flips_worth_following(states) {
                Some([came_on, went_off]) => {
                    self.sums.correct_for_flips(&self.layer.weights, &came_on, &went_off);
                    self.corrections += 1;
                }
                None => (self.sums, self.corrections) = (self.layer.inputs(states), 0),
            }
            self.given.clone_from(states);
        }
        &self.sums
    }

    /// The units that came on and those that went off, if correcting for them is cheaper than summing afresh.
    fn flips_worth_following(&self, states: &BitMatrix) -> Option<[BitMatrix; 2]> {
        if states.rows() != self.given.rows() || self.corrections == MOST_CORRECTIONS {
            return None;
        }
        let flips = [states.without(&self.given), self.given.without(states)];
        let [came_on, went_off, on] = [&flips[0], &flips[1], states].map(|bits| bits.count(|word| word));
        // Fresh sums have shortcuts of their own, which save about a fifth.
        (came_on + went_off + self.sums.correction_overhead(states) < on - on / 5).then_some(flips)
    }
}
