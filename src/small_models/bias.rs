//! The CD-k gradient against the true one, with every parameter in one long vector.

use serde::Serialize;
use tsify::Tsify;

use super::LineRun;
use super::line::{bins_of, by_bin, draw_bin, histogram, point_mass};
use super::steps::{LADDER, Transition, mix, transitions};
use crate::Result;
use crate::kernels::{Random, Stream};
use crate::model::plain::{add_scaled, dot};

const CLOUD_POINTS: usize = 60;

/// Exact, for one k and one chain from each row of the sample.
#[derive(Debug, Clone, Copy, Serialize, Tsify)]
pub struct GradientError {
    pub k: u32,
    /// The length of (expected CD-k gradient − true gradient).
    pub bias: f64,
    /// Summed over the parameters.
    pub variance: f64,
    /// Its square root, which compares with `bias`.
    pub noise: f64,
    /// Between the expected CD-k gradient and the true one, in degrees.
    pub angle: f64,
    /// The expected CD-k gradient: its part along the true gradient, and its part across.
    pub tip: [f64; 2],
}

#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BiasPicture {
    pub true_length: f64,
    pub errors: Vec<GradientError>,
    /// Sampled CD-k gradients for the chosen k, projected on the plane of its `tip`.
    pub cloud: Vec<[f64; 2]>,
}

/// `k` is rounded up to the ladder.
pub fn picture(run: &LineRun, k: u32) -> Result<BiasPicture> {
    let (model, bins) = (run.model()?, run.bins());
    let statistics_of = |bin| {
        let parts = model.statistics(&point_mass(bin, bins));
        [parts.products.concat(), parts.visible, parts.hidden].concat()
    };
    let statistics: Vec<_> = (0..bins).map(statistics_of).collect();
    let gradient_against = |fantasy: &[f64]| mix(&minus(&run.task.sample, fantasy), &statistics);
    let truth = gradient_against(&by_bin(&model.equilibrium().probabilities()));
    let (powers, rows) = (transitions(&model, bins), bins_of(&run.trainer.data().bits));

    let along = unit(&truth);
    let across_part = |gradient: &[f64]| {
        let mut rest = gradient.to_vec();
        add_scaled(&mut rest, -dot(gradient, &along), &along);
        rest
    };
    let error = |(&k, power): (&u32, &Transition)| {
        let expected = gradient_against(&mix(&run.task.sample, power));
        let variance = variance_of_one_chain(&run.task.sample, power, &statistics) / rows.len() as f64;
        let tip = [dot(&expected, &along), length(&across_part(&expected))];
        let angle = libm::atan2(tip[1], tip[0]).to_degrees();
        GradientError { k, bias: length(&minus(&expected, &truth)), variance, noise: variance.sqrt(), angle, tip }
    };

    let power = &powers[LADDER.partition_point(|&rung| rung < k).clamp(1, LADDER.len() - 1)];
    let across = unit(&across_part(&gradient_against(&mix(&run.task.sample, power))));
    let random = &mut Random::new(run.trainer.settings().seed, Stream::Measure, 0);
    let point = |_| {
        let ends: Vec<_> = rows.iter().map(|&bin| draw_bin(&power[bin], random)).collect();
        let gradient = gradient_against(&histogram(&ends, bins));
        [dot(&gradient, &along), dot(&gradient, &across)]
    };
    Ok(BiasPicture {
        true_length: length(&truth),
        errors: LADDER.iter().zip(&powers).skip(1).map(error).collect(),
        cloud: (0..CLOUD_POINTS).map(point).collect(),
    })
}

/// The starts are fixed, so only each chain's spread about its own mean counts.
fn variance_of_one_chain(starts: &[f64], power: &Transition, statistics: &[Vec<f64>]) -> f64 {
    let squares: Vec<_> = statistics.iter().map(|row| dot(row, row)).collect();
    let spread = |ends: &Vec<f64>| {
        let mean = mix(ends, statistics);
        (dot(ends, &squares) - dot(&mean, &mean)).max(0.0)
    };
    starts.iter().zip(power).map(|(share, ends)| share * spread(ends)).sum()
}

fn minus(a: &[f64], b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a - b).collect()
}

fn length(vector: &[f64]) -> f64 {
    dot(vector, vector).sqrt()
}

/// A vector of no length stays as it is.
fn unit(vector: &[f64]) -> Vec<f64> {
    let length = length(vector).max(f64::MIN_POSITIVE);
    vector.iter().map(|part| part / length).collect()
}
