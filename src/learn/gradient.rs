//! Positive statistics minus negative statistics.

use super::Phase;
use crate::kernels::{BitMatrix, Matrix, STRIP, Selection, Strip, Vector, prefetch};
use crate::model::PlainRbm;
use crate::model::plain::sigmoid;

/// Rows of each phase summed at once. Both together fill half of a 32 KiB cache with one panel.
const BLOCK: usize = 64;

/// One number for each parameter: a gradient, or the step taken along one.
#[derive(Debug, Clone, PartialEq)]
pub struct Gradient {
    /// A row for each *visible* unit.
    pub weights: Matrix,
    pub visible_bias: Vector,
    pub hidden_bias: Vector,
}

/// The means about which centring takes the statistics.
#[derive(Debug, Clone, PartialEq)]
pub struct Offsets {
    /// μ, the data's pixel means.
    pub visible: Vector,
    /// λ, a running mean of P(h|v) over the data.
    pub hidden: Vector,
}

impl Offsets {
    /// λ starts at the activity that the first hidden bias alone gives.
    pub fn new(pixel_means: Vector, hidden_units: usize, hidden_bias: f64) -> Self {
        Self { visible: pixel_means, hidden: Vector::from_fn(hidden_units, |_| sigmoid(hidden_bias) as f32) }
    }

    pub fn follow(&mut self, data: &Phase) {
        const SLIDE: f32 = 0.01;
        for (offset, mean) in self.hidden.iter_mut().zip(data.p_hidden.column_means().iter()) {
            *offset += SLIDE * (mean - *offset);
        }
    }
}

impl From<&PlainRbm> for Gradient {
    fn from(entries: &PlainRbm) -> Self {
        let narrow = |values: &[f64]| Vector::from_fn(values.len(), |index| values[index] as f32);
        let (visible_bias, hidden_bias) = (narrow(&entries.visible_bias), narrow(&entries.hidden_bias));
        let weights = Matrix::from_fn(visible_bias.len(), hidden_bias.len(), |j, i| entries.weights[i][j] as f32);
        Self { weights, visible_bias, hidden_bias }
    }
}

impl Gradient {
    pub fn zeros(visible: usize, hidden: usize) -> Self {
        Self {
            weights: Matrix::zeros(visible, hidden),
            visible_bias: Vector::zeros(visible),
            hidden_bias: Vector::zeros(hidden),
        }
    }

    /// Sets this to ⟨·⟩ over `data` minus ⟨·⟩ over `fantasy`, each divided by its own number of rows.
    pub fn contrast(&mut self, data: &Phase, fantasy: &Phase) {
        let phases = [(data, 1.0 / data.visible.rows() as f32), (fantasy, -1.0 / fantasy.visible.rows() as f32)];
        self.visible_bias.fill(0.0);
        for first in (0..data.visible.rows().max(fantasy.visible.rows())).step_by(BLOCK) {
            self.add_block(phases, first);
        }
        let (data_means, fantasy_means) = (data.p_hidden.column_means(), fantasy.p_hidden.column_means());
        self.hidden_bias = Vector::from_fn(data_means.len(), |unit| data_means[unit] - fantasy_means[unit]);
    }

    /// A pixel's row of the gradient is the signed sum of P(h|v) over the particles in which it is on.
    fn add_block(&mut self, phases: [(&Phase, f32); 2], first: usize) {
        // Each phase takes exactly half of the block, with blank rows where it has run out.
        let mut particles = BitMatrix::zeros(0, self.weights.rows());
        for (phase, _) in phases {
            let rows = phase.visible.slice(first..first + BLOCK);
            particles.append(&rows);
            particles.append(&BitMatrix::zeros(BLOCK - rows.rows(), rows.columns()));
        }
        let by_pixel = particles.transposed();
        for (pixel, sum) in self.visible_bias.iter_mut().enumerate() {
            let count = |half: &[u32]| half.iter().map(|word| word.count_ones()).sum::<u32>() as f32;
            let (data, fantasy) = by_pixel.row(pixel).split_at(BLOCK / STRIP);
            *sum += count(data) * phases[0].1 + count(fantasy) * phases[1].1;
        }

        let mut selection = Selection::of(&by_pixel, self.weights.panel_count());
        let start = (first == 0).then_some(&Strip::ZERO);
        let mut shares = vec![Strip::ZERO; 2 * BLOCK];
        for panel in 0..self.weights.panel_count() {
            for (half, (phase, share)) in shares.chunks_mut(BLOCK).zip(phases) {
                half.iter_mut()
                    .zip(phase.p_hidden.panel(panel).iter().skip(first))
                    .for_each(|(slot, &p)| *slot = p * share);
            }
            prefetch(self.weights.panel(panel));
            selection.sum_rows(&shares, start, self.weights.panel_mut(panel));
        }
    }

    /// G' = G − λ gαᵀ − gβ μᵀ,  gα' = gα − G'ᵀλ,  gβ' = gβ − G'μ
    pub fn centre(&mut self, offsets: &Offsets) {
        let mut centred_visible_bias = self.visible_bias.clone();
        let hidden_strips = offsets.hidden.strips().iter().zip(self.hidden_bias.strips_mut());
        for (panel, (lambda, g_beta)) in hidden_strips.enumerate() {
            let mut g_mu = Strip::ZERO;
            let pixels = offsets.visible.iter().zip(self.visible_bias.iter()).zip(centred_visible_bias.iter_mut());
            for (g, ((&mu, &g_alpha), centred_g_alpha)) in self.weights.panel_mut(panel).iter_mut().zip(pixels) {
                *g = *g - *lambda * g_alpha - *g_beta * mu;
                *centred_g_alpha -= (*g * *lambda).sum();
                g_mu = g_mu + *g * mu;
            }
            *g_beta = *g_beta - g_mu;
        }
        self.visible_bias = centred_visible_bias;
    }
}
