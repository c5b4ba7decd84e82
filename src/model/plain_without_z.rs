//! The methods that never need Z, with nothing clever in them. The fast kernels are tested against this.
//!
//! Each descends a loss, and each descent is again [`PlainRbm::learn`]: data pushes up and fantasies push down. Only
//! now every particle has a weight of its own.

use super::plain::{PlainRbm, sigmoid, softplus};

/// A loss that compares a row with its neighbours, which differ from it in one unit. Z cancels in such a comparison.
/// Each is a function of the flip's `gain` in log-probability, F(row) − F(neighbour).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FlipLoss {
    PseudoLikelihood,
    RatioMatching,
    ProbabilityFlow,
}

/// Beyond this the flow's loss rises in a straight line. Otherwise one bad flip could throw the weights far out.
const MAX_FLOW_EXPONENT: f64 = 5.0;

impl FlipLoss {
    pub fn of(self, gain: f64) -> f64 {
        match self {
            Self::PseudoLikelihood => softplus(gain),
            Self::RatioMatching => sigmoid(gain) * sigmoid(gain),
            Self::ProbabilityFlow => 2.0 * self.weight(gain) * (1.0 + (gain / 2.0 - MAX_FLOW_EXPONENT).max(0.0)),
        }
    }

    /// The slope of the loss, which is how hard the neighbour is pushed down.
    pub fn weight(self, gain: f64) -> f64 {
        match self {
            Self::PseudoLikelihood => sigmoid(gain),
            Self::RatioMatching => {
                let chance = sigmoid(gain);
                2.0 * chance * chance * (1.0 - chance)
            }
            Self::ProbabilityFlow => libm::exp((gain / 2.0).min(MAX_FLOW_EXPONENT)) / 2.0,
        }
    }
}

impl PlainRbm {
    /// The mean over the rows of the sum over their flips.
    pub fn flip_loss(&self, loss: FlipLoss, data: &[Vec<f64>]) -> f64 {
        let of_row = |v: &Vec<f64>| -> f64 {
            neighbours(v).map(|neighbour| loss.of(self.free_energy(v) - self.free_energy(&neighbour))).sum()
        };
        data.iter().map(of_row).sum::<f64>() / data.len() as f64
    }

    /// One step down [`Self::flip_loss`]. Each neighbour is pushed down, and its row is pushed up by as much.
    pub fn flip_update(&mut self, loss: FlipLoss, data: &[Vec<f64>], rate: f64) {
        let before = self.clone();
        for v in data {
            for neighbour in neighbours(v) {
                let weight = loss.weight(before.free_energy(v) - before.free_energy(&neighbour));
                let share = rate * weight / data.len() as f64;
                self.push(v, &before.p_hidden_given(v), share);
                self.push(&neighbour, &before.p_hidden_given(&neighbour), -share);
            }
        }
    }
}

fn neighbours(v: &[f64]) -> impl Iterator<Item = Vec<f64>> {
    (0..v.len()).map(|unit| [&v[..unit], &[1.0 - v[unit]], &v[unit + 1..]].concat())
}

/// Noise-contrastive estimation: the model learns to tell data from noise, with one more parameter in place of log Z.
#[derive(Debug, Clone)]
pub struct PlainNoiseContrast {
    pub rbm: PlainRbm,
    pub log_z_guess: f64,
    /// The noise's pixels are independent, and on with these probabilities.
    pub noise_rates: Vec<f64>,
}

impl PlainNoiseContrast {
    /// The log-odds that `v` is data and not noise: −F(v) − c − log Q(v).
    pub fn log_odds(&self, v: &[f64]) -> f64 {
        let log_chance = |(on, rate): (&f64, &f64)| libm::log(if *on == 1.0 { *rate } else { 1.0 - rate });
        -self.rbm.free_energy(v) - self.log_z_guess - v.iter().zip(&self.noise_rates).map(log_chance).sum::<f64>()
    }

    pub fn loss(&self, data: &[Vec<f64>], noise: &[Vec<f64>]) -> f64 {
        let mean_loss = |rows: &[Vec<f64>], sign: f64| {
            rows.iter().map(|v| softplus(-sign * self.log_odds(v))).sum::<f64>() / rows.len() as f64
        };
        mean_loss(data, 1.0) + mean_loss(noise, -1.0)
    }

    /// One step down [`Self::loss`]. A row's weight is the chance that it is taken for the other kind.
    pub fn update(&mut self, data: &[Vec<f64>], noise: &[Vec<f64>], rate: f64) {
        let before = self.clone();
        for (rows, sign) in [(data, 1.0), (noise, -1.0)] {
            for v in rows {
                let share = sign * rate * sigmoid(-sign * before.log_odds(v)) / rows.len() as f64;
                self.rbm.push(v, &before.rbm.p_hidden_given(v), share);
                self.log_z_guess -= share;
            }
        }
    }
}
