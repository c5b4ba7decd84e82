//! The blackboard's derivations, worked out on a small RBM.
//!
//! Each line is computed by its own formula and from none of the others, so it means something that they agree. The page
//! has the same lines in the same order, in www/features/small-models/derivation/lines.ts.

use libm::{exp, log};
use serde::Serialize;
use tsify::Tsify;

use super::BoltzmannMachine;
use crate::model::plain::{sigmoid, softplus};

/// The value of one line. If the line has two terms, `working` has them with the sign between.
#[derive(Debug, Clone, Copy, Serialize, Tsify)]
pub struct WorkedLine {
    pub value: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub working: Option<(f64, char, f64)>,
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Derivations {
    pub factors: Vec<WorkedLine>,
    pub sigmoid: Vec<WorkedLine>,
    pub softplus: Vec<WorkedLine>,
    #[serde(rename = "log-z")]
    pub log_z: Vec<WorkedLine>,
    pub kl: Vec<WorkedLine>,
    pub gradient: Vec<WorkedLine>,
    pub annealing: Vec<WorkedLine>,
}

/// What the lines are about: a restricted machine in one state, and one of its edges.
pub struct Example<'a> {
    pub machine: &'a BoltzmannMachine,
    pub data: &'a [u32],
    pub state: u32,
    /// The edge's two ends, by their numbers among all the units.
    pub pixel: usize,
    pub unit: usize,
}

fn just(value: f64) -> WorkedLine {
    WorkedLine { value, working: None }
}

fn plus(a: f64, b: f64) -> WorkedLine {
    WorkedLine { value: a + b, working: Some((a, '+', b)) }
}

fn minus(a: f64, b: f64) -> WorkedLine {
    WorkedLine { value: a - b, working: Some((a, '−', b)) }
}

fn times(a: f64, b: f64) -> WorkedLine {
    WorkedLine { value: a * b, working: Some((a, '×', b)) }
}

fn over(a: f64, b: f64) -> WorkedLine {
    WorkedLine { value: a / b, working: Some((a, '/', b)) }
}

fn bit(state: u32, unit: usize) -> f64 {
    f64::from(state >> unit & 1)
}

impl Example<'_> {
    pub fn derivations(&self) -> Derivations {
        Derivations {
            factors: self.factors(),
            sigmoid: self.sigmoid(),
            softplus: self.softplus(),
            log_z: self.log_z(),
            kl: self.kl(),
            gradient: self.gradient(),
            annealing: self.annealing(),
        }
    }

    /// P(v, h)
    fn factors(&self) -> Vec<WorkedLine> {
        let (machine, state) = (self.machine, self.state);
        let potentials =
            |state| machine.factors.iter().map(move |f| if f.is_active(state) { exp(f.weight) } else { 1.0 });
        let z = self.states().map(|state| potentials(state).product::<f64>()).sum();
        let biases = (0..machine.units()).map(|unit| self.weight(1 << unit) * bit(state, unit));
        let pairs = self.hidden().flat_map(|i| (0..machine.visible()).map(move |j| (i, j)));
        let terms = biases.chain(pairs.map(|(i, j)| self.weight(1 << i | 1 << j) * bit(state, i) * bit(state, j)));
        vec![
            over(potentials(state).product(), z),
            over(exp(potentials(state).map(log).sum()), z),
            over(self.unnormalized(state), self.z()),
            over(exp(terms.clone().sum()), self.z()),
            over(terms.map(exp).product(), self.z()),
        ]
    }

    /// P(hᵢ = 1 | v)
    fn sigmoid(&self) -> Vec<WorkedLine> {
        let (v, i) = (self.visible(), self.unit);
        let with_unit_on = self.machine.completions(v).filter(|&state| bit(state, i) == 1.0);
        let part: f64 = with_unit_on.map(|state| self.unnormalized(state)).sum();
        let x = |unit| self.input(unit, v);
        let others: f64 = self.hidden().filter(|&k| k != i).map(|k| 1.0 + exp(x(k))).product();
        vec![
            over(part / self.z(), self.probability(v)),
            over(part, self.summed_over_hidden(v)),
            over(exp(x(i)) * others, self.hidden().map(|k| 1.0 + exp(x(k))).product()),
            over(exp(x(i)), 1.0 + exp(x(i))),
            just(sigmoid(x(i))),
        ]
    }

    /// −F(v)
    fn softplus(&self) -> Vec<WorkedLine> {
        let v = self.visible();
        let of_biases = (0..self.machine.visible()).map(|j| self.weight(1 << j) * bit(v, j)).sum();
        let product = |state| self.hidden().map(|i| exp(bit(state, i) * self.input(i, v))).product::<f64>();
        vec![
            just(log(self.summed_over_hidden(v))),
            plus(of_biases, log(self.machine.completions(v).map(product).sum())),
            plus(of_biases, log(self.hidden().map(|i| 1.0 + exp(self.input(i, v))).product())),
            plus(of_biases, self.hidden().map(|i| softplus(self.input(i, v))).sum()),
        ]
    }

    /// ∂ log Z / ∂Wᵢⱼ
    fn log_z(&self) -> Vec<WorkedLine> {
        let term = |state| self.unnormalized(state) * self.slope(|machine| -machine.energy(state));
        vec![
            just(self.slope(BoltzmannMachine::log_z)),
            over(self.slope(|machine| exp(machine.log_z())), self.z()),
            over(self.states().map(term).sum(), self.z()),
            just(self.models_average()),
        ]
    }

    /// KL(P₀‖P)
    fn kl(&self) -> Vec<WorkedLine> {
        let rows = self.data.len() as f64;
        let share = |v: u32| self.data.iter().filter(|&&row| row == v).count() as f64 / rows;
        let under_data = |f: &dyn Fn(u32) -> f64| -> f64 {
            self.pictures().filter(|&v| share(v) > 0.0).map(|v| share(v) * f(v)).sum()
        };
        let entropy = -under_data(&|v| log(share(v)));
        vec![
            just(under_data(&|v| log(share(v) / self.probability(v)))),
            minus(under_data(&|v| log(share(v))), under_data(&|v| log(self.probability(v)))),
            minus(-entropy, self.data.iter().map(|&row| log(self.probability(row))).sum::<f64>() / rows),
        ]
    }

    /// ∂ log P(v) / ∂Wᵢⱼ
    fn gradient(&self) -> Vec<WorkedLine> {
        let v = self.visible();
        let weighted = |state| self.unnormalized(state) * self.both_on(state);
        let given = |v| -> f64 {
            let p_hidden = |state| self.unnormalized(state) / self.summed_over_hidden(v);
            self.machine.completions(v).map(|state| p_hidden(state) * self.both_on(state)).sum()
        };
        let in_closed_form = |v| sigmoid(self.input(self.unit, v)) * bit(v, self.pixel);
        vec![
            just(self.slope(|machine| machine.log_likelihood(&[v]))),
            minus(self.slope(|machine| -machine.free_energy(v)), self.slope(BoltzmannMachine::log_z)),
            minus(
                self.machine.completions(v).map(weighted).sum::<f64>() / self.summed_over_hidden(v),
                self.states().map(weighted).sum::<f64>() / self.z(),
            ),
            minus(given(v), self.pictures().map(|v| self.probability(v) * given(v)).sum()),
            minus(in_closed_form(v), self.pictures().map(|v| self.probability(v) * in_closed_form(v)).sum()),
        ]
    }

    /// Z, by way of the model at coldness ½. At coldness 0 every unit is a fair coin.
    fn annealing(&self) -> Vec<WorkedLine> {
        let joint = |c: f64, state: u32| exp(-c * self.machine.energy(state));
        let f = |c: f64, v: u32| self.machine.completions(v).map(|state| joint(c, state)).sum::<f64>();
        let z = |c: f64| self.pictures().map(|v| f(c, v)).sum::<f64>();
        let mean_ratio =
            |c: f64, next: f64| self.pictures().map(|v| f(c, v) / z(c) * f(next, v) / f(c, v)).sum::<f64>();
        // One block Gibbs step at coldness ½: h from `from`, and then `to` from h.
        let gibbs = |from: u32, to: u32| -> f64 {
            let by_way_of = |state: u32| {
                let with = |v: u32| joint(0.5, state ^ from ^ v);
                with(from) / f(0.5, from) * with(to) / self.pictures().map(with).sum::<f64>()
            };
            self.machine.completions(from).map(by_way_of).sum()
        };
        let (z_0, pictures) = (self.states().len() as f64, self.pictures().len() as f64);
        let runs = self.pictures().flat_map(|from| self.pictures().map(move |to| (from, to)));
        let weighted = |(from, to)| gibbs(from, to) / pictures * f(0.5, from) / f(0.0, from) * f(1.0, to) / f(0.5, to);
        vec![
            just(self.z()),
            times(z_0, mean_ratio(0.0, 1.0)),
            times(z(0.5), z(1.0) / z(0.5)),
            times(z_0 * mean_ratio(0.0, 0.5), mean_ratio(0.5, 1.0)),
            times(z_0, runs.map(weighted).sum()),
        ]
    }

    /// A derivative with no calculus in it: the edge's weight is nudged each way, and `f` is worked out again.
    fn slope(&self, f: impl Fn(&BoltzmannMachine) -> f64) -> f64 {
        const NUDGE: f64 = 1e-5;
        let nudged = |by: f64| {
            let mut machine = self.machine.clone();
            let edge = machine.factors.iter_mut().filter(|factor| factor.units == 1 << self.pixel | 1 << self.unit);
            edge.for_each(|factor| factor.weight += by);
            f(&machine)
        };
        (nudged(NUDGE) - nudged(-NUDGE)) / (2.0 * NUDGE)
    }

    fn models_average(&self) -> f64 {
        self.states().map(|state| self.unnormalized(state) / self.z() * self.both_on(state)).sum()
    }

    fn both_on(&self, state: u32) -> f64 {
        bit(state, self.unit) * bit(state, self.pixel)
    }

    /// xᵢ = βᵢ + Σⱼ Wᵢⱼ vⱼ
    fn input(&self, i: usize, v: u32) -> f64 {
        self.weight(1 << i) + (0..self.machine.visible()).map(|j| self.weight(1 << i | 1 << j) * bit(v, j)).sum::<f64>()
    }

    fn weight(&self, units: u32) -> f64 {
        self.machine.factors.iter().find(|factor| factor.units == units).map_or(0.0, |factor| factor.weight)
    }

    fn unnormalized(&self, state: u32) -> f64 {
        exp(-self.machine.energy(state))
    }

    fn summed_over_hidden(&self, v: u32) -> f64 {
        self.machine.completions(v).map(|state| self.unnormalized(state)).sum()
    }

    fn probability(&self, v: u32) -> f64 {
        self.summed_over_hidden(v) / self.z()
    }

    fn z(&self) -> f64 {
        self.states().map(|state| self.unnormalized(state)).sum()
    }

    fn visible(&self) -> u32 {
        self.machine.visible_part(self.state)
    }

    fn hidden(&self) -> std::ops::Range<usize> {
        self.machine.visible()..self.machine.units()
    }

    fn pictures(&self) -> std::ops::Range<u32> {
        0..1 << self.machine.visible()
    }

    fn states(&self) -> std::ops::Range<u32> {
        0..1 << self.machine.units()
    }
}
