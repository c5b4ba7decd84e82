//! Gibbs chains to watch: at any temperature, and with any pixels clamped.

use crate::kernels::{BitMatrix, Matrix, Random};
use crate::model::Rbm;

/// Temperature 0 would divide by zero, so this is used instead. Every unit then takes whichever state has the lower
/// energy.
const COLDEST: f32 = 1e-6;
const LED_STEPS: u32 = 100;

/// At temperature T they sample exp(−E(v,h) / T), given the clamped pixels.
pub struct Dreams {
    visible: BitMatrix,
    /// One row, shared by every chain.
    clamped: BitMatrix,
    /// P(v|h) at the last step.
    drawn_from: Option<Matrix>,
    /// One row that is added to the hidden units' inputs at first, and fades away.
    lead: Option<Matrix>,
    steps: u32,
    random: Random,
}

impl Dreams {
    /// One chain for each row of `start`. The pixels that are on in `clamped` keep the values that they start with.
    pub fn new(start: BitMatrix, clamped: BitMatrix, random: Random) -> Self {
        assert_eq!((clamped.rows(), clamped.columns()), (1, start.columns()));
        Self { visible: start, clamped, drawn_from: None, lead: None, steps: 0, random }
    }

    /// Adds `lead` to the hidden units' inputs, fading over the first `LED_STEPS` steps. After that they are plain
    /// Gibbs chains, so it only changes where they start.
    pub fn led_by(self, lead: Option<Matrix>) -> Self {
        Self { lead, ..self }
    }

    pub fn visible(&self) -> &BitMatrix {
        &self.visible
    }

    pub fn step(&mut self, rbm: &Rbm, temperature: f32) {
        let mut inputs = rbm.hidden().inputs(&self.visible);
        if let Some(lead) = self.lead.as_ref().filter(|_| self.steps < LED_STEPS) {
            let share = 1.0 - self.steps as f32 / LED_STEPS as f32;
            (0..inputs.rows()).for_each(|chain| inputs.add_scaled_row(chain, share, lead, 0));
            self.steps += 1;
        }
        let hidden = self.random.sample(&probabilities_at(temperature, inputs));
        let probabilities = probabilities_at(temperature, rbm.visible().inputs(&hidden));
        // Pixels are independent given h, so drawing them all and keeping the free ones is exact.
        let drawn = self.random.sample(&probabilities);
        for chain in 0..drawn.rows() {
            let words = self.visible.row_mut(chain).iter_mut().zip(drawn.row(chain)).zip(self.clamped.row(0));
            words.for_each(|((word, drawn), clamped)| *word = *word & clamped | drawn & !clamped);
        }
        self.drawn_from = Some(probabilities);
    }

    /// The probability with which each pixel was last turned on, chain after chain. One never drawn is 0 or 1.
    pub fn probabilities(&self) -> Vec<f32> {
        let columns = self.visible.columns();
        let of_pixel = |chain, pixel| match &self.drawn_from {
            Some(probabilities) if !self.clamped.get(0, pixel) => probabilities.get(chain, pixel),
            _ => f32::from(self.visible.get(chain, pixel)),
        };
        (0..self.visible.rows() * columns).map(|at| of_pixel(at / columns, at % columns)).collect()
    }
}

fn probabilities_at(temperature: f32, inputs: Matrix) -> Matrix {
    inputs.scaled(temperature.max(COLDEST).recip()).sigmoid()
}
