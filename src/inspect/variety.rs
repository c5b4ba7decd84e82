//! How varied some pictures are.

use super::distance;
use crate::kernels::BitMatrix;
use crate::measure::{Quantity, QuantityKind};

const SPREAD_ROWS: usize = 256;
/// Particles have bunched together if their spread is under this share of the data's.
pub const MIN_VARIETY: f64 = 0.5;

/// The mean number of pixels in which two rows differ.
pub fn spread(set: &BitMatrix) -> Option<Quantity> {
    let rows = set.evenly_spaced(SPREAD_ROWS);
    let count = rows.rows();
    let pairs = (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
    let total: f64 = pairs.map(|(a, b)| f64::from(distance(rows.row(a), rows.row(b)))).sum();
    let kind = if count == set.rows() { QuantityKind::Exact } else { QuantityKind::Estimate };
    (count > 1).then(|| Quantity { value: total / (count * (count - 1) / 2) as f64, kind, standard_error: None })
}
