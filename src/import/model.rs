//! Other programs' models: a weight matrix and two biases, under any names, in safetensors, .npz or .mat.
//!
//! The shapes pair each bias with an axis of the weights. They cannot say which layer is the visible one, so the names
//! must, or else the user.

use safetensors::{Dtype, SafeTensors};

use super::entry::{Entry, File, read_up_to};
use super::error::{Cause, ModelReading, Refusal, Result};
use super::format::{Format, is_safetensors};
use super::header::{Element, ElementKind};
use super::listing::identify_all;
use super::names::{file_name, words};
use super::npy;
use crate::kernels::Matrix;
use crate::limits::{MAX_HIDDEN, MAX_VISIBLE};
use crate::model::Rbm;
use crate::store::{VERSION_KEY, write_model};

/// A file with more arrays than this is some other network, or a whole workspace.
const MOST_ARRAYS: usize = 64;
const MOST_READINGS: usize = 8;

/// A matrix, or a list as a matrix of one row.
struct Array {
    name: String,
    sizes: [usize; 2],
    entry: Entry,
}

#[derive(Clone, Copy)]
struct Reading<'a> {
    weights: &'a Array,
    visible_bias: &'a Array,
    hidden_bias: &'a Array,
    rows_are_hidden: bool,
}

/// The same model in our own format. Where there are several readings, `chosen` is the number of one, from 1.
pub fn convert_model(file: File, chosen: Option<usize>) -> Result<Vec<u8>, Refusal> {
    let arrays = arrays_in(file)?;
    let mut readings = readings_of(&arrays);
    let best = readings.iter().map(Reading::support_from_names).max().ok_or(Cause::NoModel)?;
    readings.retain(|reading| reading.support_from_names() == best);
    readings.truncate(MOST_READINGS);
    // A set of examples, with its labels and its mean, has the same shapes. But it has no negative values.
    if best <= 0 && readings[0].weights.values()?.iter().all(|&value| value >= 0.0) {
        return Err(Cause::NoModel.into());
    }
    let chosen = if readings.len() == 1 { Some(1) } else { chosen };
    let question = || Cause::WhichReading { readings: readings.iter().map(Reading::describe).collect() };
    let reading = chosen.and_then(|number| readings.get(number.checked_sub(1)?)).ok_or_else(question)?;
    Ok(write_model(&reading.load()?).map_err(|_| Cause::NoModel)?)
}

fn arrays_in(mut file: File) -> Result<Vec<Array>, Refusal> {
    let mut entries = Vec::new();
    if is_safetensors(&read_up_to(&mut file.contents, 9)?) {
        entries = tensors_in(&Entry::new(file)?.read_all()?)?;
    } else {
        let (found, _) = identify_all(vec![file], &|_| ()).map_err(|refusal| match refusal.cause {
            Cause::UnknownFormat | Cause::EmptyFile | Cause::WebPage => Cause::NoModel.into(),
            _ => refusal,
        })?;
        entries.extend(
            found.into_iter().filter(|found| matches!(found.1, Format::Npy | Format::Mat)).map(|found| found.0),
        );
    }
    let as_array = |entry: Entry| {
        let header = entry.read(&|_| (), npy::read_header).ok().filter(|header| !header.element.is_text())?;
        let sizes = match header.sizes[..] {
            [length] => [1, length],
            [rows, columns] => [rows, columns],
            _ => return None,
        };
        let name = file_name(&entry.name).trim_end_matches(".npy").into();
        let sizes = sizes.map(|size| usize::try_from(size).unwrap_or(usize::MAX));
        (!sizes.contains(&0)).then_some(Array { name, sizes, entry })
    };
    let arrays: Vec<_> = entries.into_iter().filter_map(as_array).collect();
    if arrays.len() > MOST_ARRAYS { Err(Cause::NoModel.into()) } else { Ok(arrays) }
}

fn tensors_in(file: &[u8]) -> Result<Vec<Entry>> {
    let (_, header) = SafeTensors::read_metadata(file).map_err(|_| Cause::NoModel)?;
    // If one of our own files does not open it is damaged, and a guess could only open it wrongly.
    if header.metadata().as_ref().is_some_and(|metadata| metadata.contains_key(VERSION_KEY)) {
        return Err(Cause::NoModel);
    }
    let mut tensors = SafeTensors::deserialize(file).map_err(|_| Cause::NoModel)?.tensors();
    tensors.sort_by(|a, b| a.0.cmp(&b.0));
    let as_entry = |(name, tensor): (String, safetensors::tensor::TensorView)| {
        let floats = |size| Element { kind: ElementKind::Float, size, big_endian: false }.numbers(tensor.data());
        let values = match tensor.dtype() {
            Dtype::F16 | Dtype::F32 | Dtype::F64 => floats(tensor.dtype().bitsize() / 8),
            Dtype::BF16 => {
                tensor.data().as_chunks().0.iter().map(|&bytes| half::bf16::from_le_bytes(bytes).into()).collect()
            }
            _ => return None,
        };
        Some(Entry::from_bytes(name, npy::write_floats(tensor.shape(), &values)))
    };
    Ok(tensors.into_iter().filter_map(as_entry).collect())
}

fn readings_of(arrays: &[Array]) -> Vec<Reading<'_>> {
    let mut readings = Vec::new();
    for weights in arrays {
        let others = arrays.iter().filter(|array| !std::ptr::eq(*array, weights));
        let lists = |length| others.clone().filter(move |array| array.length() == Some(length));
        let [rows, columns] = weights.sizes;
        for (of_rows, of_columns) in lists(rows).flat_map(|a| lists(columns).map(move |b| (a, b))) {
            if !std::ptr::eq(of_rows, of_columns) {
                readings.push(Reading {
                    weights,
                    visible_bias: of_columns,
                    hidden_bias: of_rows,
                    rows_are_hidden: true,
                });
                readings.push(Reading {
                    weights,
                    visible_bias: of_rows,
                    hidden_bias: of_columns,
                    rows_are_hidden: false,
                });
            }
        }
    }
    readings
}

impl Array {
    fn length(&self) -> Option<usize> {
        matches!(self.sizes, [1, _] | [_, 1]).then(|| self.sizes[0].max(self.sizes[1]))
    }

    /// Row by row.
    fn values(&self) -> Result<Vec<f32>> {
        let (bytes, [rows, columns]) = (self.entry.read_all()?, self.sizes);
        let header = npy::read_header(&mut &bytes[..])?;
        let stored = header.element.numbers(&bytes[header.length as usize..]);
        if rows.checked_mul(columns) != Some(stored.len()) {
            return Err(Cause::Truncated { promised: rows, found: stored.len() / columns });
        }
        let by_rows = |index| if header.fortran_order { index % columns * rows + index / columns } else { index };
        Ok((0..stored.len()).map(|index| stored[by_rows(index)]).collect())
    }

    /// 1 if the name speaks of the visible layer, −1 if of the hidden layer, and otherwise 0.
    fn visibleness(&self) -> i32 {
        let speaks_of = |layer: &str| {
            let short =
                ["{}", "{}b", "b{}", "{}bias", "{}biases", "bias{}"].map(|form| form.replace("{}", &layer[..1]));
            words(&self.name).iter().any(|word| word.contains(layer) || short.contains(word))
        };
        i32::from(speaks_of("vis")) - i32::from(speaks_of("hid"))
    }

    /// Programs save their last steps beside the parameters, under names such as `vishidinc`.
    fn is_step(&self) -> bool {
        ["inc", "grad", "delta", "moment", "veloc"].iter().any(|part| self.name.to_lowercase().contains(part))
    }
}

impl Reading<'_> {
    fn support_from_names(&self) -> i32 {
        let Self { weights, visible_bias, hidden_bias, rows_are_hidden } = *self;
        // Only a square matrix needs its name to say which way round it lies: Hinton's, scikit-learn's and our own do.
        let way_round = match (weights.name.trim_end_matches('_'), &visible_bias.name[..]) {
            ("vishid", _) => !rows_are_hidden,
            ("components", _) | ("weights", "visible_bias") => rows_are_hidden,
            _ => false,
        };
        let steps = [weights, visible_bias, hidden_bias].iter().filter(|array| array.is_step()).count() as i32;
        2 * (visible_bias.visibleness() - hidden_bias.visibleness() - steps) + i32::from(way_round)
    }

    fn describe(&self) -> ModelReading {
        let [weights, visible_bias, hidden_bias] =
            [self.weights, self.visible_bias, self.hidden_bias].map(|array| array.name.clone());
        let [visible, hidden] = [self.visible_bias, self.hidden_bias].map(|bias| bias.length().unwrap_or(0));
        ModelReading { weights, visible_bias, hidden_bias, visible, hidden, rows_are_hidden: self.rows_are_hidden }
    }

    fn load(&self) -> Result<Rbm> {
        let ModelReading { visible, hidden, .. } = self.describe();
        if visible > MAX_VISIBLE || hidden > MAX_HIDDEN {
            return Err(Cause::HugeModel { visible, hidden });
        }
        let stored = self.weights.values()?;
        let weight = |i, j| stored[if self.rows_are_hidden { i * visible + j } else { j * hidden + i }];
        let [visible_bias, hidden_bias] = [self.visible_bias.values()?, self.hidden_bias.values()?];
        Ok(Rbm::new(Matrix::from_fn(hidden, visible, weight), visible_bias[..].into(), hidden_bias[..].into()))
    }
}
