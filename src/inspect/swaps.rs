//! One chain's way through the swaps of parallel tempering.

use serde::Serialize;
use tsify::Tsify;

use super::Drawable;
use crate::kernels::BitMatrix;
use crate::sample::{SwapOffer, Swaps};

/// Everything is by rung, the coldest first.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TracedSwaps {
    pub coldness: Vec<f32>,
    pub before: Drawable,
    /// For each rung and the next.
    pub offers: Vec<SwapOffer>,
    /// The rung on which each rung's state stood before the swaps.
    pub came_from: Vec<usize>,
    /// After the swaps and the Gibbs steps that follow them.
    pub after: Drawable,
}

impl TracedSwaps {
    /// `after` holds the ladder's states as [`Swaps::before`] does.
    pub fn of(swaps: &Swaps, after: &BitMatrix, chain: usize) -> Self {
        let (rungs, chains) = (swaps.coldness.len(), swaps.offers[0].len());
        let of_chain = |states: &BitMatrix| (&states.gather((0..rungs).map(|rung| rung * chains + chain))).into();
        let offers: Vec<SwapOffer> = swaps.offers.iter().map(|offers| offers[chain]).collect();
        let mut came_from: Vec<usize> = (0..rungs).collect();
        for colder in Swaps::order(rungs).filter(|&colder| offers[colder].is_accepted) {
            came_from.swap(colder, colder + 1);
        }
        Self {
            coldness: swaps.coldness.clone(),
            before: of_chain(&swaps.before),
            offers,
            came_from,
            after: of_chain(after),
        }
    }
}
