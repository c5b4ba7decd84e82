//! Reading and writing the safetensors container that both formats use.

use std::borrow::Cow;
use std::collections::BTreeMap;

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensorError, SafeTensors};

use crate::model::MAX_PARAMETER;
use crate::{Damage, Error, Result};

pub type Metadata = BTreeMap<String, String>;

pub struct Tensor<'a> {
    pub name: String,
    dtype: Dtype,
    shape: Vec<usize>,
    bytes: Cow<'a, [u8]>,
}

impl<'a> Tensor<'a> {
    pub fn floats(name: impl ToString, shape: &[usize], values: &[f32]) -> Self {
        let bytes = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        Self { name: name.to_string(), dtype: Dtype::F32, shape: shape.into(), bytes }
    }

    pub fn bytes(name: &str, shape: &[usize], bytes: impl Into<Cow<'a, [u8]>>) -> Self {
        Self { name: name.into(), dtype: Dtype::U8, shape: shape.into(), bytes: bytes.into() }
    }
}

pub fn write(tensors: &[Tensor], metadata: Metadata) -> Result<Vec<u8>> {
    let views = tensors
        .iter()
        .map(|Tensor { name, dtype, shape, bytes }| Ok((name, TensorView::new(*dtype, shape.clone(), bytes)?)));
    let views: Vec<_> = views.collect::<Result<_>>()?;
    Ok(safetensors::serialize(views, Some(metadata.into_iter().collect()))?)
}

pub struct Container<'a> {
    tensors: SafeTensors<'a>,
    pub metadata: Metadata,
}

impl<'a> Container<'a> {
    pub fn open(file: &'a [u8]) -> Result<Self> {
        let (_, header) = SafeTensors::read_metadata(file)?;
        // `collect` would bring a sorting routine into the download.
        let mut metadata = Metadata::new();
        metadata.extend(header.metadata().clone().into_iter().flatten());
        Ok(Self { tensors: SafeTensors::deserialize(file)?, metadata })
    }

    pub fn check_version(&self, key: &str, known: u32) -> Result<()> {
        match self.metadata.get(key).and_then(|text| text.parse().ok()) {
            Some(found) if found > known => Err(Error::NewerFormat { found, known }),
            _ => Ok(()),
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.tensors.tensor(name).is_ok()
    }

    pub fn all(&self) -> impl Iterator<Item = Tensor<'a>> {
        self.tensors.iter().map(|(name, view)| Tensor {
            name: name.into(),
            dtype: view.dtype(),
            shape: view.shape().into(),
            bytes: view.data().into(),
        })
    }

    pub fn floats<const RANK: usize>(&self, name: &str) -> Result<([usize; RANK], Vec<f32>)> {
        // Training stops one update past the limit, and what it saves then must open.
        const LARGEST: f32 = 1e3 * MAX_PARAMETER;
        let (shape, tensor) = self.find(name)?;
        let values: Vec<f32> = match tensor.dtype() {
            Dtype::F32 => tensor.data().as_chunks().0.iter().copied().map(f32::from_le_bytes).collect(),
            // NumPy and scikit-learn default to float64.
            Dtype::F64 => tensor.data().as_chunks().0.iter().map(|&bytes| f64::from_le_bytes(bytes) as f32).collect(),
            other => return Err(wrong_type(name, other, "float32")),
        };
        match values.iter().find(|value| !(-LARGEST..=LARGEST).contains(*value)) {
            Some(value) => {
                Err(Error::damaged_model(Damage::BadNumber { tensor: name.into(), value: format!("{value:e}") }))
            }
            None => Ok((shape, values)),
        }
    }

    pub fn bytes<const RANK: usize>(&self, name: &str) -> Result<([usize; RANK], &'a [u8])> {
        let (shape, tensor) = self.find(name)?;
        match tensor.dtype() {
            Dtype::U8 => Ok((shape, tensor.data())),
            other => Err(wrong_type(name, other, "uint8")),
        }
    }

    fn find<const RANK: usize>(&self, name: &str) -> Result<([usize; RANK], TensorView<'a>)> {
        let missing = |_| Error::damaged_model(Damage::MissingTensor { tensor: name.into() });
        let wrong_rank = |_| Error::damaged_model(Damage::WrongRank { tensor: name.into(), rank: RANK });
        let tensor = self.tensors.tensor(name).map_err(missing)?;
        let shape = tensor.shape().try_into().map_err(wrong_rank)?;
        Ok((shape, tensor))
    }
}

impl From<SafeTensorError> for Error {
    fn from(error: SafeTensorError) -> Self {
        use SafeTensorError::*;
        let message = error.to_string();
        Self::damaged_model(match error {
            HeaderTooSmall | InvalidHeaderLength | MetadataIncompleteBuffer => Damage::CutShort,
            HeaderTooLarge | InvalidHeader(_) | InvalidHeaderDeserialization(_) => Damage::UnreadableHeader { message },
            _ => Damage::BadLayout { message },
        })
    }
}

fn wrong_type(name: &str, found: Dtype, expected: &'static str) -> Error {
    Error::damaged_model(Damage::WrongType { tensor: name.into(), found: found.to_string(), expected })
}
