//! A model as a safetensors file: float32 `weights` [hidden, visible], `visible_bias`, `hidden_bias`.

use super::tensors::{Container, Metadata, Tensor, write};
use crate::error::check_size;
use crate::kernels::Matrix;
use crate::limits::{MAX_HIDDEN, MAX_VISIBLE};
use crate::model::Rbm;
use crate::{Damage, Error, Result};

const FORMAT_VERSION: u32 = 1;
pub const VERSION_KEY: &str = "rbm_lab_format";

pub fn write_model(rbm: &Rbm) -> Result<Vec<u8>> {
    write(&model_tensors("", rbm), model_metadata())
}

pub fn read_model(file: &[u8]) -> Result<Rbm> {
    model_in(&Container::open(file)?, "")
}

/// One entry only: the library writes several in a random order, and equal models must give equal files.
pub(super) fn model_metadata() -> Metadata {
    [(VERSION_KEY.to_string(), FORMAT_VERSION.to_string())].into()
}

pub(super) fn model_tensors(prefix: &str, rbm: &Rbm) -> [Tensor<'static>; 3] {
    parameter_tensors(prefix, rbm.weights(), &rbm.visible().bias, &rbm.hidden().bias)
}

/// `weights` has a row for each hidden unit.
pub(super) fn parameter_tensors(
    prefix: &str,
    weights: &Matrix,
    visible_bias: &[f32],
    hidden_bias: &[f32],
) -> [Tensor<'static>; 3] {
    [
        Tensor::floats(format!("{prefix}weights"), &[weights.rows(), weights.columns()], &weights.to_row_major()),
        Tensor::floats(format!("{prefix}visible_bias"), &[visible_bias.len()], visible_bias),
        Tensor::floats(format!("{prefix}hidden_bias"), &[hidden_bias.len()], hidden_bias),
    ]
}

/// The model whose three tensors have names that start with `prefix`.
pub(super) fn model_in(file: &Container, prefix: &str) -> Result<Rbm> {
    file.check_version(VERSION_KEY, FORMAT_VERSION)?;
    let ([hidden, visible], weights) = file.floats(&format!("{prefix}weights"))?;
    check_size("the number of hidden units", hidden as u64, MAX_HIDDEN)?;
    check_size("the number of visible units", visible as u64, MAX_VISIBLE)?;
    let ([visible_biases], visible_bias) = file.floats(&format!("{prefix}visible_bias"))?;
    let ([hidden_biases], hidden_bias) = file.floats(&format!("{prefix}hidden_bias"))?;
    let (found, needed) = ([hidden, visible], [hidden_biases, visible_biases]);
    if found != needed {
        return Err(Error::damaged_model(Damage::BiasMismatch { tensor: format!("{prefix}weights"), found, needed }));
    }
    let weights = Matrix::from_fn(hidden, visible, |i, j| weights[i * visible + j]);
    Ok(Rbm::new(weights, visible_bias[..].into(), hidden_bias[..].into()))
}
