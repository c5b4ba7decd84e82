//! The SIMD path against the plain scalar RBM.

use crate::common::*;
use rbm_lab::kernels::{BitMatrix, FloatSums, LayerSums, Matrix, Random, Vector};
use rbm_lab::learn::{Gradient, Phase};
use rbm_lab::measure::{Quantity, log_sum_exp};
use rbm_lab::model::{Inputs, Rbm, plain};
use rbm_lab::sample::Gibbs;
use rbm_lab::settings::Precision;

/// Around the edges of a register, a strip and a pair of words.
const SIZES: [usize; 11] = [1, 3, 4, 5, 31, 32, 33, 63, 64, 65, 97];

fn sparse(rows: usize, columns: usize, density: f64, random: &mut Random) -> BitMatrix {
    BitMatrix::from_fn(rows, columns, |_, _| random.uniform() < density)
}

fn widened(matrix: &Matrix) -> Vec<f64> {
    matrix.to_row_major().into_iter().map(f64::from).collect()
}

#[test]
fn conditionals_and_energies_match_the_plain_rbm() {
    let random = &mut seeded(1);
    // Few sparse rows are summed one by one; many dense ones go through the table of subset sums.
    for (rows, density) in [(3, 0.2), (70, 0.7)] {
        for (visible, hidden) in SIZES.into_iter().flat_map(|visible| SIZES.map(|hidden| (visible, hidden))) {
            let plain = random_model(visible, hidden, 0.5, random);
            let rbm = Rbm::from(&plain);
            let (v, h) = (sparse(rows, visible, density, random), sparse(rows, hidden, density, random));
            let (plain_v, plain_h) = (as_floats(&v), as_floats(&h));
            let size = format!("{visible} × {hidden}");

            let expected: Vec<_> = plain_v.iter().flat_map(|v| plain.p_hidden_given(v)).collect();
            assert_all_close(&widened(&rbm.hidden().probabilities(&v)), &expected, 2e-6, &size);
            let expected: Vec<_> = plain_h.iter().flat_map(|h| plain.p_visible_given(h)).collect();
            assert_all_close(&widened(&rbm.visible().probabilities(&h)), &expected, 2e-6, &size);
            let expected: Vec<_> = plain_v.iter().map(|v| plain.free_energy(v)).collect();
            assert_all_close(&rbm.free_energies(&v), &expected, 1e-4, &size);
            let expected: Vec<_> = plain_v.iter().zip(&plain_h).map(|(v, h)| plain.energy(v, h)).collect();
            assert_all_close(&rbm.energies(&v, &h), &expected, 1e-4, &size);
        }
    }
}

/// Rows that each differ from `common` in about a share `flips` of their bits.
fn near(common: &BitMatrix, flips: f64, random: &mut Random) -> BitMatrix {
    BitMatrix::from_fn(common.rows(), common.columns(), |row, unit| common.get(row, unit) != (random.uniform() < flips))
}

#[test]
fn every_shortcut_gives_the_same_sums() {
    let random = &mut seeded(10);
    // Whole numbers add exactly in any order.
    let weights = &Matrix::from_fn(301, 256, |_, _| (1000.0 * random.uniform()).floor() as f32);
    let bias = &Vector::from_fn(256, |unit| weights.get(7, unit));
    let alike = sparse(1, 301, 0.3, random).gather([0; 13]);
    // No shortcut; the table; sharing by pairs and by their pairs, with one row left over.
    for bits in [sparse(9, 301, 0.05, random), sparse(200, 301, 0.6, random), near(&alike, 0.02, random)] {
        // Once starting from the bias, and once more on top of that.
        let mut sums = FloatSums::new(weights, bias);
        sums.set(&bits);
        sums.correct(&bits, &BitMatrix::zeros(bits.rows(), 301));
        let once = |row, unit| (0..301).filter(|&j| bits.get(row, j)).map(|j| weights.get(j, unit)).sum::<f32>();
        assert_eq!(sums.inputs(), Matrix::from_fn(bits.rows(), 256, |row, unit| bias[unit] + 2.0 * once(row, unit)));
    }
}

#[test]
fn inputs_corrected_for_flips_stay_with_fresh_sums() {
    let random = &mut seeded(11);
    let rbm = Rbm::from(&random_model(300, 70, 0.5, random));
    let (mut inputs, mut states) = (Inputs::of(rbm.hidden()), sparse(5, 300, 0.5, random));
    let mut rounded_otherwise = 0;
    for _ in 0..2000 {
        states = near(&states, 0.05, random);
        let (followed, fresh) = (widened(&inputs.given(&states).inputs()), widened(&rbm.hidden().inputs(&states)));
        assert_all_close(&followed, &fresh, 1e-5, "inputs");
        rounded_otherwise += usize::from(followed != fresh);
    }
    assert!(rounded_otherwise > 1000, "most steps should have been corrections");
}

#[test]
fn sampling_from_inputs_decides_as_the_sigmoid_would() {
    let random = &mut seeded(12);
    for spread in [0.1, 4.0, 12.0, 1e30] {
        let inputs = Matrix::from_fn(3001, 70, |_, _| (spread * (2.0 * random.uniform() - 1.0)) as f32);
        assert!(seeded(13).sample_from_inputs(&inputs) == seeded(13).sample(&inputs.sigmoid()), "within ±{spread}");
    }
}

#[test]
fn the_gradient_matches_the_plain_rbm() {
    let random = &mut seeded(2);
    for (data_rows, fantasy_rows) in [(1, 1), (10, 3), (63, 65), (64, 64), (130, 7)] {
        for (visible, hidden) in SIZES.into_iter().flat_map(|visible| [1, 31, 32, 33].map(|hidden| (visible, hidden))) {
            let before = random_model(visible, hidden, 0.5, random);
            let (data, fantasy) = (sparse(data_rows, visible, 0.6, random), sparse(fantasy_rows, visible, 0.2, random));
            let mut after = before.clone();
            after.learn(&as_floats(&data), &as_floats(&fantasy), 1.0);
            let expected: Vec<_> = flatten(&after).iter().zip(flatten(&before)).map(|(new, old)| new - old).collect();

            let rbm = Rbm::from(&before);
            let [data, fantasy] = [data, fantasy].map(|visible| Phase::of(&mut Gibbs::new(&rbm, random), visible));
            let gradient = Gradient::between(&data, &fantasy, Precision::Float32);
            assert_all_close(&flatten_gradient(&gradient), &expected, 2e-6, &format!("{visible} × {hidden}"));
        }
    }
}

#[test]
fn the_sigmoid_keeps_its_stated_bounds() {
    let inputs = Matrix::from_fn(1, 400_001, |_, index| (index as f32 - 200_000.0) / 2000.0);
    for (x, actual) in inputs.to_row_major().into_iter().zip(inputs.sigmoid().to_row_major()) {
        let truth = plain::sigmoid(x.into());
        let error = (f64::from(actual) - truth).abs();
        assert!(error < 2e-7 && (truth < 1e-37 || error / truth < 1e-5), "σ({x}) = {actual}, not {truth}");
    }
}

#[test]
fn softplus_keeps_its_stated_bound_and_skips_the_padding() {
    let random = &mut seeded(3);
    for spread in [0.0, 1.0, 30.0, 1000.0] {
        for units in 1..=32 {
            let inputs = Matrix::from_fn(1, units, |_, _| (spread * (2.0 * random.uniform() - 1.0)) as f32);
            let truth: f64 = widened(&inputs).into_iter().map(plain::softplus).sum();
            let mut sum = [0.0];
            inputs.add_blended_softplus(1.0, &Vector::zeros(units), &mut sum);
            assert_all_close(&sum, &[truth], 1e-5 + 3e-7 * truth, "softplus");
        }
    }
}

#[test]
fn log_sum_exp_of_columns_keeps_its_stated_bound() {
    let random = &mut seeded(11);
    for (spread, rows, columns) in [(0.01, 4096, 3), (1.0, 65, 33), (30.0, 500, 64), (1000.0, 7, 5), (1.0, 1, 1)] {
        let mut draw = || spread * (2.0 * random.uniform() - 1.0);
        let offsets: Vec<f64> = (0..rows).map(|_| draw()).collect();
        let mut entries = Matrix::from_fn(rows, columns + 1, |_, _| draw() as f32);
        // The last column has no terms at all, and the first of a tall matrix lacks one.
        (0..rows).for_each(|row| entries.set(row, columns, f32::NEG_INFINITY));
        (1..rows).take(1).for_each(|row| entries.set(row, 0, f32::NEG_INFINITY));
        let truth = |column| log_sum_exp((0..rows).map(|row| f64::from(entries.get(row, column)) - offsets[row]));

        let mut logs = entries.column_log_sum_exps(&offsets);
        assert_eq!(logs.pop(), Some(f64::NEG_INFINITY));
        // The offsets are taken off in float32.
        assert_all_close(&logs, &(0..columns).map(truth).collect::<Vec<_>>(), 1e-5 + 2e-7 * spread, "log-sum-exp");
    }
}

#[test]
fn activations_of_a_thousand_give_the_true_answers() {
    let plain = plain::PlainRbm {
        weights: vec![vec![1000.0, -1000.0], vec![-1000.0, 1000.0]],
        visible_bias: vec![0.0, 0.0],
        hidden_bias: vec![0.0, 0.0],
    };
    let rbm = Rbm::from(&plain);
    let v = BitMatrix::from_fn(5000, 2, |_, unit| unit == 0);
    assert_all_close(&widened(&rbm.hidden().probabilities(&v))[..2], &[1.0, 0.0], 1e-37, "P(h|v)");
    assert_eq!(rbm.free_energies(&v)[0], -1000.0);
    assert_eq!(plain.free_energy(&[1.0, 0.0]), -1000.0);
    assert_eq!(rbm.hidden().sample(&v, &mut seeded(4)), v);
}

#[test]
fn samples_have_their_probabilities_and_are_independent() {
    let (rows, units) = (40_000, 37);
    let p = |unit: usize| unit as f64 / (units - 1) as f64;
    let bits = seeded(5).sample(&Matrix::from_fn(rows, units, |_, unit| p(unit) as f32));
    let frequency = |event: &dyn Fn(usize) -> bool| {
        Quantity::mean_of(&(1..rows).map(|row| f64::from(event(row))).collect::<Vec<_>>())
    };
    for unit in 0..units {
        assert_agrees(frequency(&|row| bits.get(row, unit)), p(unit), 0.0, "a unit");
        // The next lane, the same lane's next number, and the next row.
        for (rows_back, other) in [(0, (unit + 1) % units), (0, (unit + 4) % units), (1, unit)] {
            let both = frequency(&|row| bits.get(row, unit) && bits.get(row - rows_back, other));
            assert_agrees(both, p(unit) * p(other), 0.0, "a pair");
        }
    }
}

#[test]
fn sampling_leaves_the_padding_off() {
    let rbm = Rbm::from(&random_model(33, 5, 0.1, &mut seeded(6)));
    let hidden = rbm.hidden().sample(&seeded(7).noise(200, 33), &mut seeded(8));
    assert!((0..200).all(|row| hidden.row(row)[0] < 1 << 5));
}

#[test]
fn transposes_move_every_entry() {
    let random = &mut seeded(9);
    for (rows, columns) in SIZES.into_iter().flat_map(|rows| SIZES.map(|columns| (rows, columns))) {
        let bits = random.noise(rows, columns);
        assert_eq!(bits.transposed(), BitMatrix::from_fn(columns, rows, |row, column| bits.get(column, row)));
        let floats = Matrix::from_fn(rows, columns, |row, column| (row * 100 + column) as f32);
        assert_eq!(floats.transposed(), Matrix::from_fn(columns, rows, |row, column| floats.get(column, row)));
    }
}
