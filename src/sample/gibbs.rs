use super::{Base, Chains, Observer, Tempered};
use crate::kernels::{BitMatrix, Matrix, Random, Rounded};
use crate::model::{Inputs, Rbm};
use crate::settings::Sampler;

/// Block Gibbs sampling: one step draws every h from v, then every v from h.
pub struct Gibbs<'a> {
    pub rbm: &'a Rbm,
    pub random: &'a mut Random,
    to_hidden: Inputs<'a>,
    to_visible: Inputs<'a>,
    observer: Option<&'a mut dyn Observer>,
}

impl<'a> Gibbs<'a> {
    pub fn new(rbm: &'a Rbm, random: &'a mut Random) -> Self {
        Self { rbm, random, to_hidden: Inputs::of(rbm.hidden()), to_visible: Inputs::of(rbm.visible()), observer: None }
    }

    /// With `rounded`, which must be that of `rbm`, block steps sample the rounded model.
    pub fn with_precision(rbm: &'a Rbm, rounded: Option<&'a Rounded>, random: &'a mut Random) -> Self {
        let Some([to_hidden, to_visible]) = rounded.map(|rounded| rounded.sums().map(Inputs::new)) else {
            return Self::new(rbm, random);
        };
        Self { rbm, random, to_hidden, to_visible, observer: None }
    }

    pub fn observed_by(self, observer: Option<&'a mut dyn Observer>) -> Self {
        Self { observer, ..self }
    }

    /// A chain of just one step. A longer chain keeps the pixels' inputs to speed up its next step, and this does not.
    pub fn step(&mut self, visible: &BitMatrix) -> Chains {
        let hidden = self.draw_hidden(visible);
        let sums = self.to_visible.sums();
        let uniforms = self.observer.is_some().then(|| sums.next_uniforms(self.random, hidden.rows()));
        let visible = sums.sample_once(&hidden, self.random);
        if let (Some(observer), Some(uniforms)) = (&mut self.observer, uniforms) {
            observer.visible_drawn(&visible, uniforms);
        }
        Chains { hidden, visible }
    }

    pub fn draw_hidden(&mut self, visible: &BitMatrix) -> BitMatrix {
        let sums = self.to_hidden.given(visible);
        let uniforms = self.observer.is_some().then(|| sums.next_uniforms(self.random, visible.rows()));
        let hidden = sums.sample(self.random);
        if let (Some(observer), Some(uniforms)) = (&mut self.observer, uniforms) {
            observer.hidden_drawn(&hidden, uniforms);
        }
        hidden
    }

    pub fn draw_visible(&mut self, hidden: &BitMatrix) -> BitMatrix {
        let sums = self.to_visible.given(hidden);
        let uniforms = self.observer.is_some().then(|| sums.next_uniforms(self.random, hidden.rows()));
        let visible = sums.sample(self.random);
        if let (Some(observer), Some(uniforms)) = (&mut self.observer, uniforms) {
            observer.visible_drawn(&visible, uniforms);
        }
        visible
    }

    /// P(h|v). The hidden units' inputs are kept, so a step that then starts from `visible` does not sum them again.
    pub fn p_hidden(&mut self, visible: &BitMatrix) -> Matrix {
        self.to_hidden.given(visible).probabilities()
    }

    pub fn hidden_inputs(&mut self, visible: &BitMatrix) -> Matrix {
        self.to_hidden.given(visible).inputs()
    }

    pub fn visible_inputs(&mut self, hidden: &BitMatrix) -> Matrix {
        self.to_visible.given(hidden).inputs()
    }

    /// P(v|h), to show what the last step drew its pixels from.
    pub fn p_visible(&mut self, hidden: &BitMatrix) -> Matrix {
        self.to_visible.given_afresh(hidden).inputs().sigmoid()
    }

    /// Takes `steps` steps, at least one.
    pub fn run(&mut self, start: &BitMatrix, steps: u32) -> Chains {
        if let Some(observer) = &mut self.observer {
            observer.chains_started(start);
        }
        if steps <= 1 {
            return self.step(start);
        }
        let mut step = |visible: &BitMatrix| {
            let hidden = self.draw_hidden(visible);
            Chains { visible: self.draw_visible(&hidden), hidden }
        };
        let first = step(start);
        (1..steps).fold(first, |chains, _| step(&chains.visible))
    }

    /// As [`Self::run`], with a choice of sampler. Single units start from one draw of h given v, and each of
    /// their steps redraws as many units as the model has.
    pub fn run_with(&mut self, sampler: Sampler, start: &BitMatrix, steps: u32) -> Chains {
        match sampler {
            Sampler::Block => self.run(start, steps),
            Sampler::SingleUnit => {
                // At coldness 1 the base plays no part.
                let base = &Base { visible: self.rbm.visible().bias.clone(), hidden: self.rbm.hidden().bias.clone() };
                let model = Tempered { rbm: self.rbm, base };
                let first = Chains { hidden: self.draw_hidden(start), visible: start.clone() };
                (0..steps).fold(first, |chains, _| model.sweep(chains, 1.0, self.random))
            }
        }
    }
}
