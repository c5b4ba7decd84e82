//! The loop that moves every parameter by its step.

use bytemuck::cast;
use wide::{f32x4, u32x4};

use super::strip::Strip;
use super::{Matrix, Vector};

/// Parameters that can be moved along a gradient of their own shape.
pub trait Ascend {
    /// Replaces each `step` with `new_step(parameter, gradient, last step)`, four at a time, and adds it to its
    /// parameter. Returns the size of the largest parameter. Three zeros must give zero, since padding is included.
    fn ascend(&mut self, gradient: &Self, step: &mut Self, new_step: impl Fn(f32x4, f32x4, f32x4) -> f32x4) -> f32;
}

impl Ascend for Matrix {
    fn ascend(&mut self, gradient: &Self, step: &mut Self, new_step: impl Fn(f32x4, f32x4, f32x4) -> f32x4) -> f32 {
        take_steps(self.strips_mut(), gradient.strips(), step.strips_mut(), new_step)
    }
}

impl Ascend for Vector {
    fn ascend(&mut self, gradient: &Self, step: &mut Self, new_step: impl Fn(f32x4, f32x4, f32x4) -> f32x4) -> f32 {
        take_steps(self.strips_mut(), gradient.strips(), step.strips_mut(), new_step)
    }
}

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
