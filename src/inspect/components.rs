//! The two directions in which rows of bits vary most, by power iteration.

use crate::kernels::{BitMatrix, Random, Stream};
use crate::model::plain::{add_scaled, dot};

const MAX_ROUNDS: usize = 300;
/// A direction has settled once a round turns it by less than about a thousandth of a radian.
const SETTLED: f64 = 1.0 - 5e-7;

pub struct Components {
    /// Unit vectors at right angles. One is all zeros if the rows vary in fewer directions.
    pub directions: [Vec<f64>; 2],
    /// Of the rows' total variance, along each direction.
    pub shares: [f64; 2],
    /// Where the mean row lies along each direction.
    origin: [f64; 2],
}

impl Components {
    pub fn of(rows: &BitMatrix) -> Self {
        let means: Vec<f64> = rows.column_means().iter().copied().map(f64::from).collect();
        let total: f64 = means.iter().map(|mean| mean * (1.0 - mean)).sum();
        let random = &mut Random::new(0, Stream::Measure, 0);
        let (first, most) = widest_direction(rows, &means, &vec![0.0; means.len()], random);
        let (second, next) = widest_direction(rows, &means, &first, random);
        Self {
            origin: [dot(&first, &means), dot(&second, &means)],
            shares: [most, next].map(|variance| if total > 0.0 { variance / total } else { 0.0 }),
            directions: [first, second],
        }
    }

    /// x, then y, for each row.
    pub fn project(&self, rows: &BitMatrix) -> Vec<f32> {
        let place = |row, axis: usize| (along(rows, row, &self.directions[axis]) - self.origin[axis]) as f32;
        (0..rows.rows()).flat_map(|row| [place(row, 0), place(row, 1)]).collect()
    }
}

fn along(rows: &BitMatrix, row: usize, direction: &[f64]) -> f64 {
    let mut sum = 0.0;
    rows.for_each_on(row, |pixel| sum += direction[pixel]);
    sum
}

/// The covariance's leading eigenvector at right angles to `taken`, and its eigenvalue.
fn widest_direction(rows: &BitMatrix, means: &[f64], taken: &[f64], random: &mut Random) -> (Vec<f64>, f64) {
    const ROUNDING: f64 = 1e-6;
    let mut direction: Vec<f64> = means.iter().map(|_| random.uniform() - 0.5).collect();
    let mut variance = 0.0;
    for round in 0..MAX_ROUNDS {
        // The rows' places sum to zero, so the rows themselves need no centring.
        let (origin, mut next) = (dot(means, &direction), vec![0.0; means.len()]);
        for row in 0..rows.rows() {
            let share = (along(rows, row, &direction) - origin) / rows.rows() as f64;
            rows.for_each_on(row, |pixel| next[pixel] += share);
        }
        let overlap = dot(&next, taken);
        add_scaled(&mut next, -overlap, taken);
        variance = dot(&next, &next).sqrt();
        if variance < ROUNDING {
            return (vec![0.0; means.len()], 0.0);
        }
        next.iter_mut().for_each(|entry| *entry /= variance);
        let turn = dot(&next, &direction);
        direction = next;
        if round > 0 && turn > SETTLED {
            break;
        }
    }
    (direction, variance)
}
