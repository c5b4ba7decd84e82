//! Questions about one picture.

use crate::inspect::distance;
use crate::kernels::{BitMatrix, Random};
use crate::model::Rbm;

/// The expected picture one Gibbs step after the first row: the mean of P(v|h) over `draws` draws of h.
pub fn reconstruction(rbm: &Rbm, picture: &BitMatrix, draws: usize, random: &mut Random) -> Vec<f32> {
    let codes = rbm.hidden().sample(&picture.gather(vec![0; draws]), random);
    rbm.visible().probabilities(&codes).column_means().to_vec()
}

/// The first of the rows of `set` that differ from `row` in the fewest pixels, and in how many.
pub fn nearest_row(set: &BitMatrix, row: &[u32]) -> Option<(usize, u32)> {
    (0..set.rows()).map(|index| (index, distance(set.row(index), row))).min_by_key(|&(_, distance)| distance)
}
