use serde::{Deserialize, Serialize};

use super::strip::{STRIP, Strip};

/// Floats in whole strips. The padding is always zero; the vector reads as a slice without it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<f32>", into = "Vec<f32>")]
pub struct Vector {
    strips: Vec<Strip>,
    len: usize,
}

impl Vector {
    pub fn zeros(len: usize) -> Self {
        Self { strips: vec![Strip::ZERO; len.div_ceil(STRIP)], len }
    }

    pub fn from_fn(len: usize, mut value: impl FnMut(usize) -> f32) -> Self {
        let mut vector = Self::zeros(len);
        for (index, slot) in vector.iter_mut().enumerate() {
            *slot = value(index);
        }
        vector
    }

    pub(super) fn strips(&self) -> &[Strip] {
        &self.strips
    }

    pub(super) fn strips_mut(&mut self) -> &mut [Strip] {
        &mut self.strips
    }
}

impl From<&[f32]> for Vector {
    fn from(values: &[f32]) -> Self {
        Self::from_fn(values.len(), |index| values[index])
    }
}

impl From<Vec<f32>> for Vector {
    fn from(values: Vec<f32>) -> Self {
        Self::from(&values[..])
    }
}

impl From<Vector> for Vec<f32> {
    fn from(vector: Vector) -> Self {
        vector.to_vec()
    }
}

impl std::ops::Deref for Vector {
    type Target = [f32];
    fn deref(&self) -> &[f32] {
        &bytemuck::cast_slice(&self.strips)[..self.len]
    }
}

impl std::ops::DerefMut for Vector {
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut bytemuck::cast_slice_mut(&mut self.strips)[..self.len]
    }
}
