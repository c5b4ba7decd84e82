//! Which rows come next. The number of examples seen fixes that, so nothing else needs saving.

use rand::seq::SliceRandom;

use crate::kernels::{Random, Stream};
use crate::settings::Limit;

#[derive(Debug, Clone)]
pub struct Epochs {
    seed: u32,
    order: Vec<u32>,
    shuffled_for: Option<u64>,
}

impl Epochs {
    pub fn new(rows: usize, seed: u32) -> Self {
        Self { seed, order: vec![0; rows], shuffled_for: None }
    }

    /// A batch never crosses into the next epoch, so the last of each epoch may be short.
    pub fn batch_after(&mut self, examples: u64, batch: Limit) -> &[u32] {
        let rows = self.order.len() as u64;
        let epoch = examples / rows;
        if self.shuffled_for != Some(epoch) {
            self.order.iter_mut().zip(0..).for_each(|(slot, row)| *slot = row);
            self.order.shuffle(&mut Random::new(self.seed, Stream::Shuffle, epoch).scalar);
            self.shuffled_for = Some(epoch);
        }
        let unused = &self.order[(examples % rows) as usize..];
        &unused[..batch.of(unused.len())]
    }
}
