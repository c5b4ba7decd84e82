//! Other programs' models: a weight matrix and two biases, under any names, in safetensors, .npz or .mat.
//!
//! The shapes pair each bias with an axis of the weights. They cannot say which layer is the visible one: the data's
//! width does, or else the names, or else the user.

use std::collections::BTreeMap;

use safetensors::{Dtype, SafeTensors};

use super::array;
use super::error::Advice::{Matlab, Python, Unpack};
use super::error::{Cause, ModelReading, Refusal, Result};
use super::file::File;
use super::format::SAFETENSORS;
use super::header::{ArrayHeader, Element, ElementKind};
use super::listing::Listing;
use super::names::{file_name, words};
use crate::kernels::Matrix;
use crate::limits::{MAX_HIDDEN, MAX_VISIBLE};
use crate::model::Rbm;
use crate::store::{Metadata, Tensor, VERSION_KEY, write_model, write_tensors};

/// A file with more arrays than this is some other network, or a whole workspace.
const MAX_ARRAYS: usize = 64;

/// What is known of the data that the model is wanted for, and the user's answer to [`Cause::WhichReading`].
#[derive(Default)]
pub struct ModelHints {
    pub reading: Option<usize>,
    pub columns: Option<usize>,
    pub are_spins: bool,
}

type Arrays = BTreeMap<String, (File, ArrayHeader)>;

/// The same model in our own format. With no `hints` at all, only one of our own .npz files opens without a question.
pub fn convert_model(file: File, hints: Option<ModelHints>) -> Result<Vec<u8>, Refusal> {
    let arrays = if file.start(9)?.ends_with(SAFETENSORS) { tensors_in(&file.read_all()?)? } else { arrays_in(file)? };
    if arrays.contains_key(VERSION_KEY) {
        return own_model(&arrays);
    }
    let readings = readings_of(&arrays);
    let best = readings.first().ok_or(Cause::NoModel)?;
    // A set of examples, with its labels and its mean, has the same shapes. But it has no negative values.
    if support(best) <= 0 && !values(&arrays[&best.weights]).is_ok_and(|all| all.iter().any(|&value| value < 0.0)) {
        return Err(Cause::NoModel.into());
    }
    let hints = hints.ok_or(Cause::WhichReading { readings: Vec::new() })?;
    let fits = |reading: &ModelReading| Some(reading.visible) == hints.columns;
    let has_fit = readings.iter().any(fits);
    // A reading that the arrays' names support is offered even if it does not fit the data's width, since it may be the
    // data that is wrong.
    let is_offered = |reading: &&ModelReading| {
        let is_named = support(reading) > 0 && support(reading) == support(best);
        (fits(reading) || !has_fit || is_named) && (hints.are_spins || !reading.are_spins)
    };
    let mut offered: Vec<_> = readings.iter().filter(is_offered).collect();
    offered.sort_by_key(|reading| !fits(reading));
    let likely = offered.iter().filter(|it| steps(it) == steps(best) && (has_fit || support(it) == support(best)));
    let chosen = match (hints.reading, &likely.collect::<Vec<_>>()[..]) {
        (Some(number), _) => readings.iter().find(|reading| reading.number == number),
        (None, [only]) => Some(**only),
        (None, _) => None,
    };
    let reading = chosen.ok_or_else(|| Cause::WhichReading { readings: offered.into_iter().cloned().collect() })?;
    Ok(write_model(&load(&arrays, reading)?).map_err(|_| Cause::NoModel)?)
}

fn arrays_in(file: File) -> Result<Arrays, Refusal> {
    let Listing { found, refusals } = Listing::of(vec![file], &|_| ())?;
    let may_hold_one = |it: &Refusal| matches!(it.cause, Cause::ForeignFormat { advice: Python | Matlab | Unpack, .. });
    let name = |file: &File| file_name(&file.name).trim_end_matches(".npy").into();
    let arrays: Arrays =
        found.into_iter().filter_map(|(file, _, header)| Some((name(&file), (file, header?)))).collect();
    refusals.into_iter().find(may_hold_one).filter(|_| arrays.is_empty()).map_or(Ok(arrays), Err)
}

fn tensors_in(file: &[u8]) -> Result<Arrays> {
    let (_, header) = SafeTensors::read_metadata(file).map_err(|_| Cause::NoModel)?;
    // If one of our own files does not open it is damaged, and a guess could only open it wrongly.
    if header.metadata().as_ref().is_some_and(|metadata| metadata.contains_key(VERSION_KEY)) {
        return Err(Cause::NoModel);
    }
    let mut arrays = Arrays::new();
    for (name, tensor) in SafeTensors::deserialize(file).map_err(|_| Cause::NoModel)?.tensors() {
        let body = match tensor.dtype() {
            Dtype::F16 | Dtype::F32 | Dtype::F64 => tensor.data().to_vec(),
            // It is the upper half of a float32.
            Dtype::BF16 => tensor.data().as_chunks().0.iter().flat_map(|&[low, high]| [0, 0, low, high]).collect(),
            _ => continue,
        };
        let size = if tensor.dtype() == Dtype::BF16 { 4 } else { tensor.dtype().bitsize() / 8 };
        let header =
            ArrayHeader::new(Element { kind: ElementKind::Float, size, big_endian: false }, tensor.shape(), false);
        arrays.insert(name.clone(), (File::held(&name, body), header));
    }
    Ok(arrays)
}

/// Our own .npz has an array for each tensor of the model file, and a string for each entry of its metadata.
fn own_model(arrays: &Arrays) -> Result<Vec<u8>, Refusal> {
    let (mut tensors, mut metadata) = (Vec::new(), Metadata::new());
    for (name, array @ (file, header)) in arrays {
        let shape: Vec<usize> = header.sizes.iter().map(|&size| size as usize).collect();
        if header.element.is_text() {
            let body = file.read_all()?.split_off(header.length as usize);
            metadata.insert(name.clone(), header.element.text(body.get(..header.element.size).ok_or(Cause::NoModel)?));
        } else if name == "classes" {
            tensors.push(Tensor::bytes(name, &shape, Vec::from_iter(values(array)?.iter().map(|&byte| byte as u8))));
        } else {
            tensors.push(Tensor::floats(name, &shape, &values(array)?));
        }
    }
    Ok(write_tensors(&tensors, metadata).map_err(|_| Cause::NoModel)?)
}

/// Those that the names speak for come first, and those with units of ±1 last.
fn readings_of(arrays: &Arrays) -> Vec<ModelReading> {
    let as_matrix = |header: &ArrayHeader| match header.sizes[..] {
        _ if header.element.is_text() || header.sizes.contains(&0) || arrays.len() > MAX_ARRAYS => None,
        [length] => Some([1, length as usize]),
        [rows, columns] => Some([rows as usize, columns as usize]),
        _ => None,
    };
    let matrices: Vec<_> = arrays.iter().filter_map(|(name, (_, header))| Some((name, as_matrix(header)?))).collect();
    let lists = |length| matrices.iter().filter(move |(_, sizes)| *sizes == [1, length] || *sizes == [length, 1]);
    // A list of biases and a stray number, such as the rate, would make a model of one hidden unit.
    let has_matrix = matrices.iter().any(|(_, sizes)| !sizes.contains(&1));
    let mut readings = Vec::new();
    for &(name, [rows, columns]) in matrices.iter().filter(|(_, it)| *it != [1, 1] && has_matrix != it.contains(&1)) {
        let pairs = lists(rows).flat_map(|(a, _)| lists(columns).map(move |(b, _)| (*a, *b)));
        for (a, b) in pairs.filter(|&(a, b)| a != b && a != name && b != name) {
            let ways = [([b, a], [columns, rows], true), ([a, b], [rows, columns], false)];
            readings.extend(ways.map(|([visible_bias, hidden_bias], [visible, hidden], rows_are_hidden)| {
                let [weights, visible_bias, hidden_bias] = [name, visible_bias, hidden_bias].map(String::clone);
                let (number, are_spins) = (0, false);
                ModelReading { number, weights, visible_bias, hidden_bias, visible, hidden, rows_are_hidden, are_spins }
            }));
        }
    }
    readings.sort_by_cached_key(|reading| (steps(reading), -support(reading)));
    let with_spins = readings.iter().map(|reading| ModelReading { are_spins: true, ..reading.clone() });
    let all = readings.iter().cloned().chain(with_spins);
    all.zip(1..).map(|(reading, number)| ModelReading { number, ..reading }).collect()
}

/// Above 0 if the biases' names speak for the reading's layers, and below 0 if against them.
fn support(reading: &ModelReading) -> i32 {
    let speaks_of = |name: &str, layer: &str| {
        let short = ["_", "_b", "b_", "_bias", "_biases", "bias_"].map(|form| form.replace('_', &layer[..1]));
        i32::from(words(name).iter().any(|word| word.contains(layer) || short.contains(word)))
    };
    let visibleness = |name: &str| speaks_of(name, "vis") - speaks_of(name, "hid");
    visibleness(&reading.visible_bias) - visibleness(&reading.hidden_bias)
}

/// How many of the reading's arrays are named like an optimizer's last step, such as `vishidinc`. Programs save those
/// beside the parameters, with the same shapes.
fn steps(ModelReading { weights, visible_bias, hidden_bias, .. }: &ModelReading) -> usize {
    let is_step = |name: &String| ["inc", "grad", "delta", "moment", "veloc"].iter().any(|part| name.contains(part));
    [weights, visible_bias, hidden_bias].into_iter().filter(|name| is_step(&name.to_lowercase())).count()
}

fn values((file, header): &(File, ArrayHeader)) -> Result<Vec<f32>, Refusal> {
    array::open(file.clone(), header.clone(), false)?.read_whole(&|_| ())
}

fn load(arrays: &Arrays, reading: &ModelReading) -> Result<Rbm, Refusal> {
    let ModelReading { visible, hidden, rows_are_hidden, are_spins, .. } = *reading;
    if visible > MAX_VISIBLE || hidden > MAX_HIDDEN {
        return Err(Cause::HugeModel { visible, hidden }.into());
    }
    let stored = values(&arrays[&reading.weights])?;
    let weight = |i, j| stored[if rows_are_hidden { i * visible + j } else { j * hidden + i }];
    let [mut a, mut b] = [values(&arrays[&reading.visible_bias])?, values(&arrays[&reading.hidden_bias])?];
    if are_spins {
        // Putting 2v − 1 and 2h − 1 into the energy gives (4W, 2a − 2 Σᵢ Wᵢⱼ, 2b − 2 Σⱼ Wᵢⱼ), and a constant.
        a = (0..visible).map(|j| 2.0 * (a[j] - (0..hidden).map(|i| weight(i, j)).sum::<f32>())).collect();
        b = (0..hidden).map(|i| 2.0 * (b[i] - (0..visible).map(|j| weight(i, j)).sum::<f32>())).collect();
    }
    let factor = if are_spins { 4.0 } else { 1.0 };
    Ok(Rbm::new(Matrix::from_fn(hidden, visible, |i, j| factor * weight(i, j)), a[..].into(), b[..].into()))
}
