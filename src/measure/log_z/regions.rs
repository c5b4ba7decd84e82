//! Adds up annealings from several bases, without counting any part of Z twice.
//!
//! Each base gets a *region*: the pictures that are more probable under it than under any other base. Only the runs that
//! end in their own base's region count.

use super::{Runs, effective_runs};
use crate::kernels::BitMatrix;
use crate::measure::{Quantity, QuantityKind, log_add, log_sum_exp, variance};
use crate::sample::Base;

/// An estimate that is worth fewer equal runs than this owes its value to luck.
const LUCKY_RUNS: f64 = 3.0;

struct Region {
    base: Base,
    runs: Runs,
    /// The variance of their log-weights, whether or not they count.
    spread: f64,
}

/// The first is that of the data's base rates, and the others are those of modes.
pub struct Regions(Vec<Region>);

impl Regions {
    pub fn new(base: Base, runs: &Runs, spread: f64) -> Self {
        Self(vec![Region { base, runs: runs.counting(|_| true), spread }])
    }

    /// Whether the region that a new `base` would get matters, and a `trial` from that base measures it clearly better
    /// than the runs so far: it finds more there, or they got there only by a stroke of luck.
    pub fn would_gain_from(&self, base: &Base, trial: &Runs) -> bool {
        const MIN_SHARE: f64 = 0.01;
        let inside = |runs: &Runs| {
            let wins = self.wins(base, &runs.visible);
            runs.counting(|run| wins[run]).log_parts()
        };
        let found = inside(trial);
        let known: Vec<f64> = self.0.iter().flat_map(|region| inside(&region.runs)).collect();
        let log_z = self.log_mass();
        let [found_share, known_share] =
            [&found, &known].map(|logs| libm::exp(log_sum_exp(logs.iter().copied()) - log_z));
        let [found_runs, known_runs] = [&found, &known].map(|logs| effective_runs(logs));
        let margin = if found_runs < LUCKY_RUNS { 10.0 } else { 2.0 };
        let was_luck = known_runs < LUCKY_RUNS && found_runs > 2.0 * known_runs && known_share > 10.0 * MIN_SHARE;
        found_share > MIN_SHARE + if was_luck { 0.0 } else { margin * known_share }
    }

    pub fn add(&mut self, base: &Base, runs: &Runs) {
        for index in 0..self.0.len() {
            let lost = self.wins(base, &self.0[index].runs.visible);
            self.0[index].runs = self.0[index].runs.counting(|run| !lost[run]);
        }
        let wins = self.wins(base, &runs.visible);
        self.0.push(Region {
            base: base.clone(),
            runs: runs.counting(|run| wins[run]),
            spread: variance(&runs.log_weights),
        });
    }

    /// Counts only the runs that ended in the first region.
    pub fn outside_modes(&self, runs: &Runs) -> Runs {
        let wins = self.wins(&self.0[0].base, &runs.visible);
        runs.counting(|run| wins[run])
    }

    /// The share of Z that is in the modes' regions, and that `runs` from the data's base rates did not reliably find.
    pub fn share_missed_by(&self, runs: &Runs) -> f64 {
        let outside = self.wins(&self.0[0].base, &runs.visible);
        let reached = runs.counting(|run| !outside[run]);
        let share_of = |log_mass: f64| libm::exp(log_mass - self.log_mass());
        let is_reliable = effective_runs(&reached.log_weights) >= LUCKY_RUNS;
        share_of(self.log_mass_of_modes()) - if is_reliable { share_of(reached.log_mass()) } else { 0.0 }
    }

    /// For each picture, whether no region's base makes it more probable than `base` does.
    fn wins(&self, base: &Base, pictures: &BitMatrix) -> Vec<bool> {
        let own = base.log_probabilities(pictures);
        let rivals: Vec<_> = self.0.iter().map(|region| region.base.log_probabilities(pictures)).collect();
        (0..own.len()).map(|row| rivals.iter().all(|rival| own[row] >= rival[row])).collect()
    }

    /// The regions' runs are independent, so their squared errors add up.
    pub fn log_z(&self) -> Quantity {
        let (masses, value) = (self.0.iter().map(|region| region.runs.log_mass()).collect::<Vec<_>>(), self.log_mass());
        let error_of = |(index, Region { runs, spread, .. }): (usize, &Region)| {
            let rest = log_sum_exp(masses[..index].iter().chain(&masses[index + 1..]).copied());
            let seen = runs.log_mass_with(rest).standard_error.unwrap_or(0.0);
            seen.max(libm::exp(masses[index] - value) * least_error(*spread, runs.count()))
        };
        let error = self.0.iter().enumerate().map(error_of).fold(0.0, libm::hypot);
        Quantity { value, kind: QuantityKind::Estimate, standard_error: Some(error) }
    }

    fn log_mass(&self) -> f64 {
        log_add(self.0[0].runs.log_mass(), self.log_mass_of_modes())
    }

    pub fn log_mass_of_modes(&self) -> f64 {
        self.0[1..].iter().map(|region| region.runs.log_mass()).fold(f64::NEG_INFINITY, log_add)
    }

    pub fn largest_mode(&self) -> Option<&Base> {
        let by_mass = |a: &&Region, b: &&Region| a.runs.log_mass().total_cmp(&b.runs.log_mass());
        self.0[1..].iter().max_by(by_mass).map(|region| &region.base)
    }

    pub fn effective_runs(&self) -> f64 {
        effective_runs(&self.0.iter().flat_map(|region| region.runs.log_parts()).collect::<Vec<_>>())
    }
}

/// The standard error of log Z from so many normal log-weights whose variance is `spread`. The jackknife gives less when
/// the heavy runs happen not to come up. For a large spread the formula runs away, while the truth stays within that
/// spread of the estimate.
fn least_error(spread: f64, runs: usize) -> f64 {
    (libm::expm1(spread) / runs as f64).sqrt().min(spread / 3.0)
}
