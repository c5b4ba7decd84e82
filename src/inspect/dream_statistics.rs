//! Whether a model's dreams are like the data in two things that any picture has: how many of its units are on, and how
//! many neighbours agree. For a magnet, those are its magnetisation and its energy.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Drawable;
use crate::data::{Dataset, Shape};
use crate::kernels::{BitMatrix, Matrix, Random};
use crate::measure::Quantity;
use crate::model::{Net, Rbm};
use crate::sample::{Base, Gibbs, Ladder, Tempered};
use crate::settings::Sampler;

const CHAINS: usize = 128;
const MAX_STEPS: u32 = 300;
const RUNGS: usize = 10;
/// Larger models take fewer steps, so that weights × rows × steps stays below this.
const MAX_WORK: f64 = 4e10;
const DATA_ROWS: usize = 2000;
const SHOWN: usize = 12;
const MAX_BINS: usize = 29;

/// How the dreams' chains are run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum DreamChains {
    /// Gibbs steps from random units.
    Noise,
    /// Gibbs steps, all from the set's first row.
    OneStart,
    /// Parallel tempering, from that same row.
    Tempering,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DreamStatistics {
    pub chains: usize,
    pub steps: u32,
    pub data_rows: usize,
    /// The first few of each, as pixels.
    pub data: Drawable,
    pub dreams: Drawable,
    /// The share of units that are on. For a magnet, the magnetisation per spin, whose means are of its size.
    pub units_on: Histograms,
    /// The share of neighbours that agree. For a magnet, the energy per spin. Absent if the rows are not pictures.
    pub neighbours: Option<Histograms>,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Histograms {
    /// The middles of the bins, evenly spaced and rising.
    pub places: Vec<f64>,
    /// The share of the pictures in each bin.
    pub data: Vec<f64>,
    pub dreams: Vec<f64>,
    pub data_mean: Quantity,
    pub dreams_mean: Quantity,
}

impl DreamStatistics {
    /// `visible` is the data as the top RBM sees it, and `pictures` the same as pixels. A magnet's edges wrap round.
    pub fn of(
        net: &Net,
        visible: &BitMatrix,
        pictures: &Dataset,
        chains: DreamChains,
        is_magnet: bool,
        random: &mut Random,
    ) -> Self {
        let (ends, steps) = dream(&net.top, visible, chains, random);
        let (data, dreams) = (pictures.bits.evenly_spaced(DATA_ROWS), as_pixels(net, &ends, random));
        let counted = |count: &dyn Fn(&BitMatrix, usize) -> usize| {
            [&data, &dreams].map(|set| (0..set.rows()).map(|row| count(set, row)).collect::<Vec<_>>())
        };
        let (on, units) = (counted(&BitMatrix::count_on), data.columns() as f64);
        let units_on = match is_magnet {
            // Both signs are always in view, since an empty half is what there is to see.
            true => Histograms::of(on, &[0, data.columns()], 1, &|on| 2.0 * on / units - 1.0, f64::abs),
            false => Histograms::of(on, &[], 1, &|on| on / units, |share| share),
        };
        let pairs = pictures.shape.map(|shape| neighbours_in(shape, is_magnet)).filter(|pairs| !pairs.is_empty());
        let neighbours = pairs.map(|pairs| {
            let with = |agrees: bool| {
                counted(&|set, row| {
                    pairs.iter().filter(|&&[a, b]| (set.get(row, a) == set.get(row, b)) == agrees).count()
                })
            };
            let count = pairs.len() as f64;
            match is_magnet {
                // On a torus, the borders between the signs are closed, and so have an even length.
                true => Histograms::of(with(false), &[], 2, &|broken| (2.0 * broken - count) / units, |energy| energy),
                false => Histograms::of(with(true), &[], 1, &|agreeing| agreeing / count, |share| share),
            }
        });
        let [shown_data, shown_dreams] = [&data, &dreams].map(|set| Drawable::from(&set.slice(0..SHOWN)));
        Self {
            chains: CHAINS,
            steps,
            data_rows: data.rows(),
            data: shown_data,
            dreams: shown_dreams,
            units_on,
            neighbours,
        }
    }
}

/// The chains' ends, and how many steps they took.
fn dream(rbm: &Rbm, data: &BitMatrix, chains: DreamChains, random: &mut Random) -> (BitMatrix, u32) {
    let rows = if chains == DreamChains::Tempering { RUNGS * CHAINS } else { CHAINS };
    let work = rbm.visible().units() as f64 * rbm.hidden().units() as f64 * rows as f64;
    let steps = ((MAX_WORK / work) as u32).clamp(1, MAX_STEPS);
    let mut states = match chains {
        DreamChains::Noise => random.noise(rows, data.columns()),
        DreamChains::OneStart | DreamChains::Tempering => data.gather(vec![0; rows]),
    };
    if chains != DreamChains::Tempering {
        return (Gibbs::new(rbm, random).run(&states, steps).visible, steps);
    }
    let base = &Base::of_data(&data.column_means(), rbm);
    let ladder = Ladder { models: Tempered { rbm, base }, rungs: RUNGS, sampler: Sampler::Block };
    (0..steps).for_each(|_| drop(ladder.run(&mut states, 1, random)));
    (states.slice(0..CHAINS), steps)
}

/// Leaves out any label units, and draws the pixels that a code stands for.
fn as_pixels(net: &Net, visible: &BitMatrix, random: &mut Random) -> BitMatrix {
    let code = Matrix::from_fn(visible.rows(), net.code_units(), |row, unit| visible.get(row, unit).into());
    random.sample(&net.encoder.means_down(code))
}

/// Each pixel with the one to its right, and with the one below.
fn neighbours_in(Shape { width, height }: Shape, wraps: bool) -> Vec<[usize; 2]> {
    let beside = |pixel: usize| {
        let (x, y) = (pixel % width, pixel / width);
        let inside = [(x + 1, y), (x, y + 1)].into_iter().filter(move |&(x, y)| wraps || x < width && y < height);
        inside.map(move |(x, y)| [pixel, y % height * width + x % width])
    };
    (0..width * height).flat_map(beside).collect()
}

impl Histograms {
    /// Of the data's counts and the dreams', which are multiples of `step`. Every bin takes equally many of those values,
    /// or the bars would ripple. The bins reach to the `included` counts too.
    fn of(
        counts: [Vec<usize>; 2],
        included: &[usize],
        step: usize,
        value_of: &dyn Fn(f64) -> f64,
        averaged: fn(f64) -> f64,
    ) -> Self {
        let all = || counts.iter().flatten().chain(included).map(|count| count / step);
        let (least, most) = (all().min().unwrap_or(0), all().max().unwrap_or(0));
        let values = most - least + 1;
        let width = values.div_ceil(MAX_BINS);
        // A lone bar would have no neighbour to give it a width.
        let bins = values.div_ceil(width).max(3);
        let before = (bins * width - values) / 2;
        let middle = |bin: usize| (least + bin * width) as f64 - before as f64 + (width - 1) as f64 / 2.0;
        let [data, dreams] = counts.each_ref().map(|counts| {
            let mut shares = vec![0.0; bins];
            counts
                .iter()
                .for_each(|count| shares[(count / step - least + before) / width] += 1.0 / counts.len() as f64);
            shares
        });
        let [data_mean, dreams_mean] = counts.map(|counts| {
            Quantity::mean_of(&counts.iter().map(|&count| averaged(value_of(count as f64))).collect::<Vec<_>>())
        });
        let places = (0..bins).map(|bin| value_of(step as f64 * middle(bin))).collect();
        Self { places, data, dreams, data_mean, dreams_mean }
    }
}
