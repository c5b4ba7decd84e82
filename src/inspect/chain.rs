//! The trainer keeps only the end of its chains. This observer keeps every state of the first few.

use super::FOLLOWED;
use crate::kernels::{BitMatrix, Uniforms};
use crate::sample::Observer;

/// One layer of the followed particles, as it was drawn.
pub struct Drawn {
    pub states: BitMatrix,
    pub uniforms: Uniforms,
}

/// Entry s of `hidden` and of `visible` belongs to Gibbs step s + 1.
pub struct Chain {
    /// The data for CD; for PCD, where the last update left off.
    start: BitMatrix,
    pub hidden: Vec<Drawn>,
    pub visible: Vec<Drawn>,
}

impl Chain {
    pub fn new(pixels: usize) -> Self {
        Self { start: BitMatrix::zeros(0, pixels), hidden: Vec::new(), visible: Vec::new() }
    }

    /// The followed particles after so many Gibbs steps.
    pub fn visible_after(&self, steps: usize) -> &BitMatrix {
        steps.checked_sub(1).map_or(&self.start, |last| &self.visible[last].states)
    }
}

impl Observer for Chain {
    fn chains_started(&mut self, visible: &BitMatrix) {
        self.start = visible.slice(0..FOLLOWED);
    }

    fn hidden_drawn(&mut self, states: &BitMatrix, uniforms: Uniforms) {
        self.hidden.push(Drawn { states: states.slice(0..FOLLOWED), uniforms });
    }

    fn visible_drawn(&mut self, states: &BitMatrix, uniforms: Uniforms) {
        self.visible.push(Drawn { states: states.slice(0..FOLLOWED), uniforms });
    }
}
