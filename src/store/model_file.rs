//! A model as a safetensors file: float32 `weights` [hidden, visible], `visible_bias`, `hidden_bias`.
//!
//! Those are the top RBM's. A plain RBM is version 1. A net with frozen layers or label units has more tensors, and is
//! version 2, so that a reader of version 1 refuses it and does not take its top for the whole.

use std::sync::Arc;

use super::tensors::{Container, Metadata, Tensor, write};
use crate::error::check_size;
use crate::kernels::Matrix;
use crate::limits::{MAX_HIDDEN, MAX_LAYERS, MAX_VISIBLE};
use crate::model::{Encoder, Net, Rbm};
use crate::{Damage, Error, Result};

const PLAIN_VERSION: u32 = 1;
const NET_VERSION: u32 = 2;
/// The label units' names in UTF-8, each followed by this byte, which UTF-8 never has.
const CLASSES: &str = "classes";
const END_OF_NAME: u8 = 0xff;
pub const VERSION_KEY: &str = "rbm_lab_format";

pub fn write_model(rbm: &Rbm) -> Result<Vec<u8>> {
    write_net(&Encoder::default(), rbm)
}

pub fn write_net(encoder: &Encoder, top: &Rbm) -> Result<Vec<u8>> {
    write(&net_tensors(encoder, top), model_metadata(encoder))
}

/// An encoder's layers as a model of their own, if it has any.
pub fn write_layers(encoder: &Encoder) -> Result<Option<Vec<u8>>> {
    let below = |layers: &[Arc<Rbm>]| Encoder { layers: layers.into(), classes: Vec::new() };
    encoder.layers.split_last().map(|(top, layers)| write_net(&below(layers), top)).transpose()
}

/// The top RBM alone.
pub fn read_model(file: &[u8]) -> Result<Rbm> {
    model_in(&Container::open(file)?, "")
}

pub fn read_net(file: &[u8]) -> Result<Net> {
    let file = Container::open(file)?;
    let top = model_in(&file, "")?;
    let prefixes = (1..MAX_LAYERS).map(layer_prefix).take_while(|prefix| file.has(&format!("{prefix}weights")));
    let layers = prefixes.map(|prefix| model_in(&file, &prefix).map(Arc::new)).collect::<Result<Vec<_>>>()?;
    // Another program's plain model may well have a tensor of this name.
    let has_classes = file.has(CLASSES) && file.metadata.contains_key(VERSION_KEY);
    let names = if has_classes { file.bytes::<1>(CLASSES)?.1 } else { &[] };
    let mut classes: Vec<String> =
        names.split(|&byte| byte == END_OF_NAME).map(|name| String::from_utf8_lossy(name).into()).collect();
    classes.pop();

    let misfit = |tensor: String| Err(Error::damaged_model(Damage::WrongSize { tensor }));
    if classes.len() >= top.visible().units().min(usize::from(u8::MAX) + 2) {
        return misfit(CLASSES.into());
    }
    let net = Net { encoder: Encoder { layers, classes }, top };
    let layers = &net.encoder.layers;
    let above = |number: usize| layers.get(number).map_or(net.code_units(), |layer| layer.visible().units());
    match (1..=layers.len()).find(|&number| layers[number - 1].hidden().units() != above(number)) {
        Some(number) => misfit(layer_prefix(number) + "weights"),
        None => Ok(net),
    }
}

fn layer_prefix(number: usize) -> String {
    format!("layer{number}.")
}

/// One entry only: the library writes several in a random order, and equal models must give equal files.
pub(super) fn model_metadata(encoder: &Encoder) -> Metadata {
    let version = if encoder.is_plain() { PLAIN_VERSION } else { NET_VERSION };
    [(VERSION_KEY.to_string(), version.to_string())].into()
}

pub(super) fn net_tensors(Encoder { layers, classes }: &Encoder, top: &Rbm) -> Vec<Tensor<'static>> {
    let mut tensors = Vec::from(model_tensors("", top));
    tensors.extend(layers.iter().zip(1..).flat_map(|(layer, number)| model_tensors(&layer_prefix(number), layer)));
    let names: Vec<u8> = classes.iter().flat_map(|name| name.bytes().chain([END_OF_NAME])).collect();
    tensors.extend((!names.is_empty()).then(|| Tensor::bytes(CLASSES, &[names.len()], names)));
    tensors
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
    file.check_version(VERSION_KEY, NET_VERSION)?;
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
