//! How coldness rises from 0 to 1. The steps crowd together where the runs' weights would otherwise fan out.

use serde::{Deserialize, Serialize};

use super::Runs;

/// The log-weights are noted after at most this many evenly spaced steps.
const MAX_MARKS: u32 = 64;
/// The way is cut into this many stretches. In shorter ones a slowly mixing chain would not show how slow it is.
const MAX_STRETCHES: usize = 16;
/// This share of the steps is spread evenly, in case the last runs happened to agree somewhere.
const EVEN_SHARE: f64 = 0.1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CoolingSchedule {
    pub steps: u32,
    /// Pairs of a share of the steps and the coldness by then, from (0, 0) to (1, 1), joined by straight lines.
    knots: Vec<(f64, f64)>,
}

impl CoolingSchedule {
    pub fn even(steps: u32) -> Self {
        Self { steps, knots: vec![(0.0, 0.0), (1.0, 1.0)] }
    }

    pub fn coldness(&self, step: u32) -> f32 {
        let share = f64::from(step) / f64::from(self.steps);
        let next = self.knots.partition_point(|&(at, _)| at < share).clamp(1, self.knots.len() - 1);
        let [(from, low), (to, high)] = [self.knots[next - 1], self.knots[next]];
        (low + (high - low) * (share - from) / (to - from)) as f32
    }

    /// The steps after which the log-weights are noted, from 0 to the last.
    pub fn marks(&self) -> Vec<u32> {
        let count = self.steps.min(MAX_MARKS);
        (0..=count).map(|mark| mark * self.steps / count).collect()
    }

    /// A schedule of `steps` steps, spaced by what the runs did on this one.
    ///
    /// A stretch that takes n steps adds a variance of about d / n, where d is its difficulty. The sum of those is least
    /// if each stretch gets steps in proportion to √d. Runs that cool too fast pass over the modes that make the cold end
    /// hard, so it takes the melted ones to show those.
    pub fn respaced(&self, steps: u32, cooled: &Runs, melted: &Runs) -> Self {
        let marks = self.marks();
        let stretches = MAX_STRETCHES.min(marks.len() - 1);
        let ends: Vec<usize> = (0..=stretches).map(|end| end * (marks.len() - 1) / stretches).collect();
        let root_difficulty = |end: &[usize]| {
            let (from, to, last) = (end[0], end[1], marks.len() - 1);
            let of_melted = melted.variance_between(last - to, last - from);
            ((cooled.variance_between(from, to) + of_melted) * f64::from(marks[to] - marks[from])).sqrt()
        };
        let lengths: Vec<f64> = ends.windows(2).map(root_difficulty).collect();
        let total: f64 = lengths.iter().sum();
        if !total.is_normal() {
            return Self::even(steps);
        }
        let (mut knots, mut behind) = (vec![(0.0, 0.0)], 0.0);
        for (length, &end) in lengths.iter().zip(&ends[1..stretches]) {
            behind += length / total;
            let coldness = f64::from(self.coldness(marks[end]));
            knots.push(((1.0 - EVEN_SHARE) * behind + EVEN_SHARE * coldness, coldness));
        }
        knots.push((1.0, 1.0));
        Self { steps, knots }
    }
}
