//! A Gibbs step flips few units. So a layer's next inputs are its last, corrected for the units that flipped.

use super::Conditional;
use crate::kernels::{BitMatrix, FloatSums, LayerSums};

/// In float32 each correction rounds, so after this many the sums start afresh.
const MAX_CORRECTIONS: u32 = 16;

/// The inputs of one layer, for whatever states of the other layer it was last given.
pub struct Inputs<'a> {
    sums: Box<dyn LayerSums + 'a>,
    given: BitMatrix,
    corrections: u32,
}

impl<'a> Inputs<'a> {
    pub fn of(layer: &'a Conditional) -> Self {
        Self::new(FloatSums::new(&layer.weights, &layer.bias))
    }

    pub fn new(sums: impl LayerSums + 'a) -> Self {
        Self { sums: Box::new(sums), given: BitMatrix::zeros(0, 1), corrections: 0 }
    }

    /// The sums, without bringing them up to date. `sample_once` and `next_uniforms` do not need that.
    pub fn sums(&self) -> &dyn LayerSums {
        &*self.sums
    }

    /// As [`Conditional::inputs`], up to rounding.
    pub fn given(&mut self, states: &BitMatrix) -> &dyn LayerSums {
        if *states != self.given || states.rows() == 0 {
            match self.flips_worth_following(states) {
                Some([came_on, went_off]) => {
                    self.sums.correct(&came_on, &went_off);
                    self.corrections += 1;
                }
                None => {
                    self.sums.set(states);
                    self.corrections = 0;
                }
            }
            self.given.clone_from(states);
        }
        self.sums()
    }

    /// The same without corrections, so that the rounding does not depend on what came before.
    pub fn given_afresh(&mut self, states: &BitMatrix) -> &dyn LayerSums {
        self.given = BitMatrix::zeros(0, 1);
        self.given(states)
    }

    /// The units that came on and those that went off, if correcting for them is cheaper than summing afresh.
    fn flips_worth_following(&self, states: &BitMatrix) -> Option<[BitMatrix; 2]> {
        if states.rows() == 0 || states.rows() != self.given.rows() || self.corrections == MAX_CORRECTIONS {
            return None;
        }
        let flips = [states.without(&self.given), self.given.without(states)];
        let [came_on, went_off, on] = [&flips[0], &flips[1], states].map(|bits| bits.count(|word| word));
        // Fresh sums have shortcuts of their own, which save about a fifth.
        (came_on + went_off + self.sums.correction_overhead(states) < on - on / 5).then_some(flips)
    }
}
