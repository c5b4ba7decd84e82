use crate::kernels::{BitMatrix, Matrix, Random};
use crate::model::Rbm;

/// Many chains after a step, one to a row. `visible` was sampled from `hidden`.
#[derive(Debug, Clone, PartialEq)]
pub struct Chains {
    pub hidden: BitMatrix,
    pub visible: BitMatrix,
}

/// Block Gibbs sampling: one step draws every h from v, then every v from h.
pub struct Gibbs<'a> {
    pub rbm: &'a Rbm,
    pub random: &'a mut Random,
}

impl<'a> Gibbs<'a> {
    pub fn new(rbm: &'a Rbm, random: &'a mut Random) -> Self {
        Self { rbm, random }
    }

    pub fn step(&mut self, visible: &BitMatrix) -> Chains {
        let hidden = self.rbm.hidden().sample(visible, self.random);
        self.finish_step(hidden)
    }

    /// Takes `steps` steps, at least one.
    pub fn run(&mut self, start: &BitMatrix, steps: u32) -> Chains {
        let first = self.step(start);
        (1..steps).fold(first, |chains, _| self.step(&chains.visible))
    }

    /// As [`Self::run`], for starts whose P(h|v) is known already: this saves one pass.
    pub fn run_from_probabilities(&mut self, p_hidden: &Matrix, steps: u32) -> Chains {
        let hidden = self.random.sample(p_hidden);
        let first = self.finish_step(hidden);
        (1..steps).fold(first, |chains, _| self.step(&chains.visible))
    }

    fn finish_step(&mut self, hidden: BitMatrix) -> Chains {
        let visible = self.rbm.visible().sample(&hidden, self.random);
        Chains { hidden, visible }
    }
}
