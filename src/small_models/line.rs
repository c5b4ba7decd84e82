//! A distribution over bins in a line, and the bits by which an RBM sees each bin.

use super::{Result, SmallModelError};
use crate::kernels::{BitMatrix, Random};
use crate::measure::exact::Distribution;
use crate::measure::exact::beyond_rounding;

pub const MAX_BINS: usize = 64;

/// (centre, width, height) of each bell, on a line from 0 to 1.
type Bells = &'static [(f64, f64, f64)];

const SHAPES: &[(&str, Bells)] = &[
    ("one-bump", &[(0.4, 0.1, 1.0)]),
    ("two-bumps", &[(0.2, 0.05, 1.0), (0.6, 0.065, 0.55)]),
    ("three-bumps", &[(0.15, 0.045, 0.7), (0.48, 0.06, 1.0), (0.83, 0.045, 0.5)]),
    ("islands", &[(0.19, 0.028, 1.0), (0.57, 0.028, 0.3)]),
];

/// The named shape, if there is one.
pub fn named_shape(name: &str, bins: usize) -> Option<Vec<f64>> {
    let (_, bells) = SHAPES.iter().find(|(known, _)| *known == name)?;
    let height = |bin: usize| {
        let place = (bin as f64 + 0.5) / bins as f64;
        let bell = |&(centre, width, height): &(f64, f64, f64)| {
            let distance = (place - centre) / width;
            height * libm::exp(-0.5 * distance * distance)
        };
        bells.iter().map(bell).sum()
    };
    Some(normalized((0..bins).map(height).collect()))
}

/// From heights in base 36, stretched or squeezed to fit the bins.
pub fn drawn_shape(drawing: &str, bins: usize) -> Result<Vec<f64>> {
    let levels: Option<Vec<u32>> = drawing.chars().map(|level| level.to_digit(36)).collect();
    let levels = levels.filter(|levels| levels.len() <= MAX_BINS && levels.iter().any(|&level| level > 0));
    let levels = levels.ok_or(SmallModelError::BadDrawing)?;
    let mut heights = vec![0.0; bins];
    for piece in 0..bins * levels.len() {
        heights[piece / levels.len()] += f64::from(levels[piece / bins]);
    }
    Ok(normalized(heights))
}

fn normalized(mut heights: Vec<f64>) -> Vec<f64> {
    let total: f64 = heights.iter().sum();
    heights.iter_mut().for_each(|height| *height /= total);
    heights
}

/// Gray code: neighbouring bins differ in one bit, so a step to the next bin is a small step for the model too.
pub fn code_of(bin: usize) -> usize {
    bin ^ bin >> 1
}

/// Each bin's visible units, as the bits of a number.
pub fn codes(bins: usize) -> Vec<usize> {
    (0..bins).map(code_of).collect()
}

/// From the order of the model's states to the order of the line.
pub fn by_bin(by_state: &[f64]) -> Vec<f64> {
    (0..by_state.len()).map(|bin| by_state[code_of(bin)]).collect()
}

pub fn distribution_of(by_bin: &[f64]) -> Distribution {
    let mut by_state = vec![0.0; by_bin.len()];
    by_bin.iter().enumerate().for_each(|(bin, &share)| by_state[code_of(bin)] = share);
    Distribution::from_weights(&by_state)
}

/// All the probability in one bin.
pub fn point_mass(bin: usize, bins: usize) -> Distribution {
    distribution_of(&histogram(&[bin], bins))
}

/// One row of visible units for each of `members`, out of `bins` bins.
pub fn rows_of(members: &[usize], bins: usize) -> BitMatrix {
    BitMatrix::from_fn(members.len(), bins.ilog2() as usize, |row, unit| code_of(members[row]) >> unit & 1 == 1)
}

pub fn bins_of(rows: &BitMatrix) -> Vec<usize> {
    let decode = |code: u32| (0..rows.columns()).fold(0, |bin, shift| bin ^ code >> shift) as usize;
    (0..rows.rows()).map(|row| decode(rows.row(row)[0])).collect()
}

/// The share of `members` in each bin.
pub fn histogram(members: &[usize], bins: usize) -> Vec<f64> {
    let mut counts = vec![0.0; bins];
    members.iter().for_each(|&bin| counts[bin] += 1.0);
    normalized(counts)
}

pub fn draw_bin(distribution: &[f64], random: &mut Random) -> usize {
    let mut left = random.uniform();
    let reached = distribution.iter().position(|share| {
        left -= share;
        left < 0.0
    });
    // Rounding can leave the shares a hair short of 1.
    reached.or_else(|| distribution.iter().rposition(|&share| share > 0.0)).unwrap_or(0)
}

/// Half the summed differences: the share of probability that is in the wrong place.
pub fn total_variation(a: &[f64], b: &[f64]) -> f64 {
    beyond_rounding(a.iter().zip(b).map(|(a, b)| (a - b).abs()).sum::<f64>() / 2.0)
}
