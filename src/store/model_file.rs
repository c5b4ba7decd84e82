//! A model as a safetensors file: float32 `weights` [hidden, visible], `visible_bias`, `hidden_bias`.

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

use crate::error::check_size;
use crate::kernels::Matrix;
use crate::model::{MAX_HIDDEN, MAX_PARAMETER, MAX_VISIBLE, Rbm};
use crate::{Error, Result};

const FORMAT_VERSION: u32 = 1;
const VERSION_KEY: &str = "rbm_lab_format";

pub fn write_model(rbm: &Rbm) -> Result<Vec<u8>> {
    let (hidden, visible) = (rbm.hidden().units(), rbm.visible().units());
    let little_endian = |values: &[f32]| values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>();
    let tensors = [
        ("weights", vec![hidden, visible], little_endian(&rbm.weights().to_row_major())),
        ("visible_bias", vec![visible], little_endian(&rbm.visible().bias)),
        ("hidden_bias", vec![hidden], little_endian(&rbm.hidden().bias)),
    ];
    let views =
        tensors.iter().map(|(name, shape, bytes)| Ok((*name, TensorView::new(Dtype::F32, shape.clone(), bytes)?)));
    // One entry only: the library writes several in a random order, and equal models must give equal files.
    let metadata = [(VERSION_KEY.to_string(), FORMAT_VERSION.to_string())].into();
    let views: Vec<_> = views.collect::<Result<_, safetensors::SafeTensorError>>().map_err(damaged)?;
    safetensors::serialize(views, Some(metadata)).map_err(damaged)
}

pub fn read_model(file: &[u8]) -> Result<Rbm> {
    let (_, header) = SafeTensors::read_metadata(file).map_err(damaged)?;
    let version = header.metadata().as_ref().and_then(|metadata| metadata.get(VERSION_KEY)?.parse().ok());
    if let Some(found) = version.filter(|&found| found > FORMAT_VERSION) {
        return Err(Error::NewerFormat { found, known: FORMAT_VERSION });
    }
    let tensors = SafeTensors::deserialize(file).map_err(damaged)?;
    let ([hidden, visible], weights) = read_tensor(&tensors, "weights")?;
    check_size("the number of hidden units", hidden as u64, MAX_HIDDEN)?;
    check_size("the number of visible units", visible as u64, MAX_VISIBLE)?;
    let (_, visible_bias) = read_tensor::<1>(&tensors, "visible_bias")?;
    let (_, hidden_bias) = read_tensor::<1>(&tensors, "hidden_bias")?;
    if (hidden_bias.len(), visible_bias.len()) != (hidden, visible) {
        let (hidden_biases, visible_biases) = (hidden_bias.len(), visible_bias.len());
        return Err(damaged(format!(
            "weights is [{hidden}, {visible}], but the biases need [hidden, visible] = [{hidden_biases}, {visible_biases}]"
        )));
    }
    let weights = Matrix::from_fn(hidden, visible, |i, j| weights[i * visible + j]);
    Ok(Rbm::new(weights, visible_bias[..].into(), hidden_bias[..].into()))
}

fn read_tensor<const RANK: usize>(tensors: &SafeTensors, name: &str) -> Result<([usize; RANK], Vec<f32>)> {
    // Training stops one update past the limit, and what it saves then must open.
    const LARGEST: f32 = 1e3 * MAX_PARAMETER;
    let tensor = tensors.tensor(name).map_err(|_| damaged(format!("it has no tensor called {name}")))?;
    let shape = tensor.shape().try_into().map_err(|_| damaged(format!("{name} must have {RANK} dimensions")))?;
    let values: Vec<f32> = match tensor.dtype() {
        Dtype::F32 => tensor.data().as_chunks().0.iter().copied().map(f32::from_le_bytes).collect(),
        // NumPy and scikit-learn default to float64.
        Dtype::F64 => tensor.data().as_chunks().0.iter().map(|&bytes| f64::from_le_bytes(bytes) as f32).collect(),
        other => return Err(damaged(format!("{name} is {other}, not float32"))),
    };
    match values.iter().find(|value| !(-LARGEST..=LARGEST).contains(*value)) {
        Some(value) => Err(damaged(format!("{name} holds {value:e}"))),
        None => Ok((shape, values)),
    }
}

fn damaged(reason: impl ToString) -> Error {
    Error::DamagedModel { reason: reason.to_string() }
}
