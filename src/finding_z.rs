//! What the screen Finding Z draws: each round of the estimator that `eval` uses, with the same random numbers.

use serde::Serialize;
use tsify::Tsify;

use crate::inspect::Drawable;
use crate::kernels::BitMatrix;
use crate::measure::exact::Enumeration;
use crate::measure::log_z::{AnnealingStatus, Estimator, Inquiry, MIN_JUDGED_STEPS, MissedMode, Regions, Round, Tasks};
use crate::measure::{Doubt, Figure, JobProgress, Quantity, log_z::effective_runs, mean};

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RoundPicture {
    pub steps: u32,
    /// The coldness at each of some evenly spaced steps, the *marks*, from 0 to 1.
    pub coldness: Vec<f32>,
    /// The first few cooling runs, mark after mark.
    pub pictures: Drawable,
    /// For each run, the heaviest first: its log-weight at each mark, less the mean of all.
    pub fan: Vec<Vec<f32>>,
    /// Their shares of all the weight.
    pub shares: Vec<f64>,
    pub effective_runs: f64,
    pub cooling: LogZPicture,
    pub melting: Figure,
    /// What `eval` would give after this round. Absent for a round that is too short to search for modes.
    pub searched: Option<SearchedPicture>,
    /// Where Z can be summed, or was given.
    pub exact: Option<f64>,
    /// −F of each example.
    pub scores: Vec<f64>,
}

/// An estimate of log Z, and the log-probability that it gives each example.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LogZPicture {
    pub log_z: Figure,
    pub examples: Vec<Figure>,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SearchedPicture {
    pub estimate: LogZPicture,
    pub has_settled: bool,
    pub doubts: Vec<Doubt>,
    pub missed_mode: Option<MissedMode>,
}

/// Hands `show` each round as it ends. `known` is the exact log Z of a model that is too large to sum.
pub async fn picture_rounds(
    inquiry: Inquiry<'_>,
    examples: &BitMatrix,
    known: Option<f64>,
    tasks: &Tasks,
    mut show: impl FnMut(RoundPicture),
    progress: &JobProgress,
) {
    let exact = match Enumeration::begin(&inquiry.rbm.into()) {
        Ok(enumeration) => Some(enumeration.list_all(&progress.between(0.0, 0.0)).await.log_z()),
        Err(_) => known,
    };
    let scores: Vec<f64> = inquiry.rbm.free_energies(examples).into_iter().map(|energy| -energy).collect();
    let with_examples = |log_z: Quantity| LogZPicture {
        log_z: log_z.into(),
        examples: scores.iter().map(|score| Quantity { value: score - log_z.value, ..log_z }.into()).collect(),
    };
    let (mut estimator, rounds) = (Estimator::new(inquiry, tasks), inquiry.budget.rounds(inquiry.rbm));
    for (index, &steps) in rounds.iter().enumerate() {
        let [from, to] = [index, index + 1].map(|done| done as f64 / rounds.len() as f64);
        let [for_round, for_modes] = progress.between(from, to).split([4.0, 1.0]);
        let Round { schedule, cooled, melted } = estimator.rounds.add(steps, &for_round).await.clone();
        let cooling = Regions::new(estimator.rounds.base.clone(), &cooled, estimator.rounds.pool().spread).log_z();
        let mut searched = None;
        if steps >= MIN_JUDGED_STEPS {
            let (found, has_settled) = estimator.judge(AnnealingStatus::Unfinished, true, &for_modes).await;
            let (estimate, doubts, missed_mode) = (with_examples(found.log_z), found.doubts, found.missed_mode);
            searched = Some(SearchedPicture { estimate, has_settled, doubts, missed_mode });
        }

        let (marks, shares) = (schedule.marks(), cooled.shares());
        let mean_at = |mark: usize| mean(&cooled.traces.iter().map(|trace| trace[mark].into()).collect::<Vec<_>>());
        let means: Vec<f32> = (0..marks.len()).map(|mark| mean_at(mark) as f32).collect();
        let mut order: Vec<usize> = (0..cooled.count()).collect();
        order.sort_by(|&a, &b| cooled.log_weights[b].total_cmp(&cooled.log_weights[a]));
        let less_means = |&run: &usize| cooled.traces[run].iter().zip(&means).map(|(log, mean)| log - mean).collect();
        show(RoundPicture {
            steps,
            coldness: marks.iter().map(|&step| schedule.coldness(step)).collect(),
            pictures: cooled.pictures.iter().flat_map(BitMatrix::to_bytes).map(f32::from).collect(),
            fan: order.iter().map(less_means).collect(),
            shares: order.iter().map(|&run| shares[run]).collect(),
            effective_runs: effective_runs(&cooled.log_weights),
            cooling: with_examples(cooling),
            melting: melted.log_z_by_melting().into(),
            searched,
            exact,
            scores: scores.clone(),
        });
        // The next round must not begin before this one has been taken.
        for_modes.reached(1.0).await;
    }
}
