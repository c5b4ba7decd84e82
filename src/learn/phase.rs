use crate::kernels::{BitMatrix, Matrix};
use crate::sample::Gibbs;

/// Particles with their hidden activity: data in the positive phase, fantasy in the negative.
#[derive(Debug, Clone, PartialEq)]
pub struct Phase {
    pub visible: BitMatrix,
    /// P(h|v). The statistics use probabilities, which are less noisy than samples.
    pub p_hidden: Matrix,
}

impl Phase {
    pub fn of(gibbs: &mut Gibbs, visible: BitMatrix) -> Self {
        Self { p_hidden: gibbs.p_hidden(&visible), visible }
    }

    /// ⟨(P(h|v) − λ)(v − μ)⟩ for one hidden unit and every pixel; zero offsets give the plain ⟨hv⟩.
    pub fn unit_statistics(&self, unit: usize, unit_offset: f32, pixel_offsets: &[f32]) -> Vec<f32> {
        let rows = self.visible.rows();
        let (mut products, mut mean_activity) = (vec![0.0; self.visible.columns()], 0.0);
        for row in 0..rows {
            let share = f64::from(self.p_hidden.get(row, unit) - unit_offset) / rows as f64;
            mean_activity += share;
            self.visible.for_each_on(row, |pixel| products[pixel] += share);
        }
        let centred = |(product, &offset): (f64, &f32)| (product - mean_activity * f64::from(offset)) as f32;
        products.into_iter().zip(pixel_offsets).map(centred).collect()
    }
}
