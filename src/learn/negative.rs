//! The methods. They differ only in where their fantasy particles come from.

use super::Phase;
use crate::kernels::BitMatrix;
use crate::sample::{Chains, Gibbs};
use crate::settings::{Method, Settings};

/// `persistent` holds whatever chains the method carries from one update to the next.
pub fn fantasy_particles(settings: &Settings, gibbs: &mut Gibbs, data: &Phase, persistent: &mut BitMatrix) -> Chains {
    match settings.method {
        Method::Cd => {
            // Chains kept from an earlier spell of PCD would belong to a model long gone.
            *persistent = BitMatrix::zeros(0, persistent.columns());
            gibbs.run_from_probabilities(&data.p_hidden, settings.k)
        }
        Method::Pcd => {
            resize_from_data(persistent, settings.chains as usize, &data.visible);
            let chains = gibbs.run(persistent, settings.k);
            persistent.clone_from(&chains.visible);
            chains
        }
    }
}

/// Keeps the chains that there are, and starts any new ones at the data.
fn resize_from_data(chains: &mut BitMatrix, count: usize, data: &BitMatrix) {
    if chains.rows() != count {
        *chains = chains.slice(0..count);
        chains.append(&data.gather((chains.rows()..count).map(|chain| chain % data.rows())));
    }
}
