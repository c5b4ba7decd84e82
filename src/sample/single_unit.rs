//! Gibbs sampling one unit at a time, as any Boltzmann machine allows.
//!
//! The units are picked at random. Taking them in order, layer by layer, would be block Gibbs done slowly.

use rand::RngExt;

use super::{Chains, Tempered};
use crate::kernels::{BitMatrix, Matrix, Random};

impl Tempered<'_> {
    /// Redraws as many randomly picked units of each chain as the model has.
    pub(super) fn sweep(&self, mut chains: Chains, coldness: f32, random: &mut Random) -> Chains {
        let (hidden, visible) = (self.rbm.hidden(), self.rbm.visible());
        let (mut hidden_inputs, mut visible_inputs) = (hidden.inputs(&chains.visible), visible.inputs(&chains.hidden));
        let units = visible.units() + hidden.units();
        let blend = |input: f32, base: f32| coldness * input + (1.0 - coldness) * base;
        for chain in 0..chains.visible.rows() {
            for _ in 0..units {
                // A u32, because a usize is drawn differently on 32-bit and 64-bit machines.
                let unit = random.scalar.random_range(0..units as u32) as usize;
                if let Some(unit) = unit.checked_sub(visible.units()) {
                    let on = draw(blend(hidden_inputs.get(chain, unit), self.base.hidden[unit]), random);
                    set(&mut chains.hidden, (chain, unit), on, &visible.weights, &mut visible_inputs);
                } else {
                    let on = draw(blend(visible_inputs.get(chain, unit), self.base.visible[unit]), random);
                    set(&mut chains.visible, (chain, unit), on, &hidden.weights, &mut hidden_inputs);
                }
            }
        }
        chains
    }
}

fn draw(log_odds: f32, random: &mut Random) -> bool {
    random.uniform() * (1.0 + f64::from(libm::expf(-log_odds))) < 1.0
}

/// Sets one unit, and passes a change on to the inputs of the other layer.
fn set(states: &mut BitMatrix, (chain, unit): (usize, usize), on: bool, weights: &Matrix, inputs: &mut Matrix) {
    if states.get(chain, unit) == on {
        return;
    }
    states.set(chain, unit, on);
    inputs.add_scaled_row(chain, if on { 1.0 } else { -1.0 }, weights, unit);
}
