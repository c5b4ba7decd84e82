//! The one pass over the weights that an update makes. Each tile of 32 × 32 gets its gradient, is centred, takes its
//! step and is copied for sampling while it is still in the fastest cache.

use bytemuck::cast;
use wide::{f32x4, u32x4};

use super::strip::{STRIP, Strip};
use super::{Centring, Matrix, Products, Rounded, Vector};

/// step = momentum · last step + rate · (gradient − decay · parameter)
#[derive(Clone, Copy)]
pub struct StepRule {
    pub rate: f32,
    pub momentum: f32,
    pub decay: f32,
}

/// The copy of the weights that sampling needs beside the weights themselves.
pub enum SamplingCopy<'a> {
    Transposed(&'a mut Matrix),
    Rounded(&'a mut Rounded),
}

pub struct WeightGradient<'a> {
    pub products: Products<'a>,
    pub centring: Option<Centring<'a>>,
    /// Where to keep it, if anyone is to look at it.
    pub kept: Option<&'a mut Matrix>,
}

impl StepRule {
    /// Replaces `step` with the new step, and takes it. Returns the size of the largest weight.
    pub fn move_weights(
        self,
        weights: &mut Matrix,
        mut gradient: WeightGradient,
        step: &mut Matrix,
        mut copy: SamplingCopy,
    ) -> f32 {
        let (mut slopes, mut largest) = (vec![Strip::ZERO; weights.rows()], 0.0f32);
        for panel in 0..weights.panel_count() {
            gradient.products.fill_panel(panel, &mut slopes);
            let tiles = weights.panel_mut(panel).chunks_mut(STRIP).zip(step.panel_mut(panel).chunks_mut(STRIP));
            for (((tile, step), slopes), first_row) in tiles.zip(slopes.chunks_mut(STRIP)).zip((0..).step_by(STRIP)) {
                if let Some(centring) = &mut gradient.centring {
                    centring.centre_tile(panel, first_row, slopes);
                }
                largest = largest.max(self.move_strips(tile, slopes, step));
                match &mut copy {
                    SamplingCopy::Transposed(matrix) => matrix.set_transposed_tile(panel, first_row, tile),
                    SamplingCopy::Rounded(rounded) => rounded.set_tile(panel, first_row, tile),
                }
            }
            if let Some(kept) = &mut gradient.kept {
                kept.panel_mut(panel).copy_from_slice(&slopes);
            }
        }
        largest
    }

    /// The same for biases.
    pub fn move_vector(self, values: &mut Vector, gradient: &Vector, step: &mut Vector) -> f32 {
        self.move_strips(values.strips_mut(), gradient.strips(), step.strips_mut())
    }

    #[inline(never)]
    fn move_strips(self, parameters: &mut [Strip], gradient: &[Strip], step: &mut [Strip]) -> f32 {
        let [rate, momentum, decay] = [self.rate, self.momentum, self.decay].map(f32x4::splat);
        if self.momentum == 0.0 && self.decay == 0.0 {
            return take_steps(parameters, gradient, step, |_, gradient, _| gradient * rate);
        }
        take_steps(parameters, gradient, step, |parameter, gradient, last| {
            last * momentum + (gradient - parameter * decay) * rate
        })
    }
}

#[inline(always)]
fn take_steps(
    parameters: &mut [Strip],
    gradient: &[Strip],
    step: &mut [Strip],
    new_step: impl Fn(f32x4, f32x4, f32x4) -> f32x4,
) -> f32 {
    // Once the sign bit is shifted out, a larger float has a larger bit pattern. So the largest is found by comparing
    // whole numbers, which is faster.
    let mut largest = u32x4::ZERO;
    for ((parameter, gradient), step) in parameters.iter_mut().zip(gradient).zip(step) {
        for ((parameter, &gradient), step) in parameter.0.iter_mut().zip(&gradient.0).zip(&mut step.0) {
            *step = new_step(*parameter, gradient, *step);
            *parameter += *step;
            largest = largest.max(cast::<_, u32x4>(*parameter) << 1);
        }
    }
    f32::from_bits(largest.to_array().into_iter().fold(0, u32::max) >> 1)
}
