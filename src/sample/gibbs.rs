use super::Tempered;
use crate::kernels::{BitMatrix, Matrix, Random};
use crate::model::Rbm;
use crate::settings::Sampler;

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

    /// As [`Self::run`], with a choice of sampler. Single units start from one draw of h given v, and each of
    /// their steps redraws as many units as the model has.
    pub fn run_with(&mut self, sampler: Sampler, start: &BitMatrix, steps: u32) -> Chains {
        if sampler == Sampler::Block {
            return self.run(start, steps);
        }
        // At coldness 1 the base plays no part.
        let model = Tempered { rbm: self.rbm, base: &self.rbm.visible().bias };
        let first = Chains { hidden: self.rbm.hidden().sample(start, self.random), visible: start.clone() };
        (0..steps).fold(first, |chains, _| model.sweep(chains, 1.0, self.random))
    }

    /// The second half of a step.
    pub fn finish_step(&mut self, hidden: BitMatrix) -> Chains {
        let visible = self.rbm.visible().sample(&hidden, self.random);
        Chains { hidden, visible }
    }
}
