//! Training with 16-bit sums: they never overflow, they sample the rounded model exactly, and runs repeat bit for bit.

use crate::common::*;
use rbm_lab::Error;
use rbm_lab::data::pattern_set;
use rbm_lab::kernels::{BitMatrix, LayerSums, Matrix, Random, Vector};
use rbm_lab::learn::{Gradient, Phase, Trainer};
use rbm_lab::limits::{MAX_HIDDEN, MAX_VISIBLE};
use rbm_lab::measure::Quantity;
use rbm_lab::model::{PlainRbm, Rbm, plain};
use rbm_lab::sample::Gibbs;
use rbm_lab::settings::Precision;

/// For each of some units, the states of the other layer that give it its highest input and its lowest. Then all on.
fn worst_states(weights: &Matrix) -> BitMatrix {
    let units = weights.columns().min(40);
    BitMatrix::from_fn(2 * units + 1, weights.rows(), |row, given| {
        row == 2 * units || (weights.get(given, row / 2) > 0.0) == (row % 2 == 0)
    })
}

/// Floats hold every sum of the rounded model exactly, so any wrapping would show as a difference.
fn assert_sums_are_exact(rbm: &Rbm, what: &str) {
    let rounded = rbm.rounded();
    let floats = Rbm::from(&rounded);
    for (mut sums, layer) in rounded.sums().into_iter().zip([floats.hidden(), floats.visible()]) {
        let states = worst_states(&layer.weights);
        sums.set(&states);
        assert!(sums.inputs() == layer.inputs(&states), "{what}");
        // From each state to its opposite, where partial sums are the most likely to wrap round.
        let opposite = BitMatrix::from_fn(states.rows(), states.columns(), |row, unit| !states.get(row, unit));
        sums.correct(&opposite, &states);
        assert!(sums.inputs() == layer.inputs(&opposite), "{what}, corrected");
    }
}

#[test]
fn no_sum_overflows_whatever_the_weights() {
    let random = &mut seeded(1);
    for spread in [0.0, 0.02, 1.0, 31.9, 1e4, 1e30] {
        for (visible, hidden) in [(1, 1), (7, 65), (64, 33), (129, 200)] {
            let rbm = Rbm::from(&random_model(visible, hidden, spread, random));
            assert_sums_are_exact(&rbm, &format!("{visible} × {hidden}, within ±{spread}"));
        }
    }
}

#[test]
fn no_sum_overflows_at_the_largest_sizes_with_weights_of_one_sign() {
    for (weight, (visible, hidden)) in
        [(3.0, (MAX_VISIBLE, 3)), (-1e20, (5, MAX_HIDDEN)), (0.0083, (MAX_VISIBLE, MAX_HIDDEN))]
    {
        let bias = |units| Vector::from_fn(units, |_| weight);
        let rbm = Rbm::new(Matrix::from_fn(hidden, visible, |_, _| weight), bias(visible), bias(hidden));
        assert_sums_are_exact(&rbm, &format!("{visible} × {hidden}, all {weight}"));
    }
}

#[test]
fn the_scale_is_the_finest_that_fits_and_bounds_the_rounding_error() {
    let random = &mut seeded(2);
    for spread in [0.02, 0.7, 3.0, 500.0] {
        let model = PlainRbm::from(&Rbm::from(&random_model(100, 70, spread, random)));
        let rounded = Rbm::from(&model).rounded();
        let scale = f64::from(rounded.scale());
        assert_all_close(&flatten(&(&Rbm::from(&rounded)).into()), &flatten(&model), 0.5 / scale, "parameters");

        let reach = |terms: Vec<f64>| {
            let total = |sign: f64| terms.iter().map(|term| (sign * term).max(0.0)).sum::<f64>();
            total(1.0).max(total(-1.0))
        };
        let of_hidden = model.weights.iter().zip(&model.hidden_bias).map(|(row, &bias)| [row, &[bias][..]].concat());
        let largest = of_hidden.map(reach).fold(0.0, f64::max);
        assert!(scale == 1024.0 || 2.0 * scale * largest > 32_700.0, "{scale} is too coarse for ±{spread}");
    }
}

#[test]
fn a_unit_is_on_just_when_its_uniform_number_is_below_the_sigmoid() {
    let random = &mut seeded(3);
    for spread in [0.05, 1.0, 4.0, 60.0, 1e5] {
        let rounded = Rbm::from(&random_model(12, 150, spread, random)).rounded();
        let ([mut sums, _], given) = (rounded.sums(), random.noise(40, 12));
        sums.set(&given);
        let (uniforms, p, before) = (sums.next_uniforms(random, 40), sums.inputs().sigmoid(), random.clone());
        let expected = BitMatrix::from_fn(40, 150, |row, unit| uniforms.get(row, unit) < p.get(row, unit));
        assert!(sums.sample(random) == expected, "within ±{spread}");
        assert!(sums.sample_once(&given, &mut before.clone()) == expected, "at once, within ±{spread}");
    }
}

#[test]
fn each_unit_comes_on_as_often_as_its_probability_says() {
    const DRAWS: usize = 400_000;
    // From −9 to 9, through every bucket of the sampler's table.
    let bias = Vector::from_fn(128, |unit| (unit as f32 - 64.0) / 7.0);
    let rounded = Rbm::new(Matrix::zeros(128, 1), Vector::zeros(1), bias).rounded();
    let ([sums, _], exact) = (rounded.sums(), Rbm::from(&rounded));
    let means = sums.sample_once(&BitMatrix::zeros(DRAWS, 1), &mut seeded(4));
    for unit in 0..128 {
        let p = plain::sigmoid(exact.hidden().bias[unit].into());
        let share = (0..DRAWS).filter(|&row| means.get(row, unit)).count() as f64 / DRAWS as f64;
        assert!((share - p).abs() < 4.5 * (p * (1.0 - p) / DRAWS as f64).sqrt(), "unit {unit}: {share}, not {p}");
    }
}

#[test]
fn chains_reach_the_exact_distribution_of_the_rounded_model() {
    let random: &mut Random = &mut seeded(5);
    // One pixel that is always off forces a grid of whole numbers, on which the rounded model is visibly another one.
    let mut model = random_model(5, 3, 1.5, random);
    model.visible_bias[4] = -20_000.0;
    let rbm = Rbm::from(&model);
    let rounded = rbm.rounded();
    assert_eq!(rounded.scale(), 1.0);
    let ends = Gibbs::with_precision(&rbm, Some(&rounded), random).run(&BitMatrix::zeros(200_000, 5), 12).visible;

    let distribution = |model: &PlainRbm| {
        let state = |index: usize| (0..5).map(|pixel| (index >> pixel & 1) as f64).collect::<Vec<_>>();
        let weights: Vec<f64> = (0..16).map(|index| (-model.free_energy(&state(index))).exp()).collect();
        weights.iter().map(|weight| weight / weights.iter().sum::<f64>()).collect::<Vec<_>>()
    };
    let (exact, unrounded) = (distribution(&(&Rbm::from(&rounded)).into()), distribution(&model));
    assert!(exact.iter().zip(unrounded).any(|(a, b)| (a - b).abs() > 0.02));
    for (index, p) in exact.into_iter().enumerate() {
        let is_there = |row| (0..5).all(|pixel| ends.get(row, pixel) == (index >> pixel & 1 == 1));
        let hits: Vec<f64> = (0..ends.rows()).map(|row| f64::from(is_there(row))).collect();
        assert_agrees(Quantity::mean_of(&hits), p, 1e-5, &format!("state {index}"));
    }
}

#[test]
fn the_gradient_is_that_of_the_rounded_probabilities_even_with_every_unit_on() {
    let random = &mut seeded(6);
    for (data_rows, fantasy_rows) in [(1, 1), (64, 64), (63, 65), (700, 700), (130, 7)] {
        for (hidden, bias, density) in [(31, 0.0, 0.5), (97, 0.0, 0.2), (64, 20.0, 1.0)] {
            let mut model = random_model(70, hidden, 0.1, random);
            model.hidden_bias.iter_mut().for_each(|each| *each += bias);
            let rbm = Rbm::from(&model);
            let rounded = rbm.rounded();
            let [data, fantasy] = [(data_rows, density), (fantasy_rows, 1.0 - density)].map(|(rows, density)| {
                let bits = BitMatrix::from_fn(rows, 70, |_, _| random.uniform() < density);
                Phase::of(&mut Gibbs::with_precision(&rbm, Some(&rounded), random), bits)
            });
            let widened = |p: &Matrix| p.to_row_major().into_iter().map(f64::from).collect::<Vec<_>>();
            let exact = Rbm::from(&rounded).hidden().probabilities(&data.visible);
            assert_all_close(&widened(&data.p_hidden), &widened(&exact), 1.0 / 1022.0 + 1e-6, "P(h|v)");
            let [short, float] = [Precision::Int16, Precision::Float32]
                .map(|precision| flatten_gradient(&Gradient::between(&data, &fantasy, precision)));
            assert_all_close(&short, &float, 1e-5, &format!("{data_rows} and {fantasy_rows} rows, {hidden} hidden"));
        }
    }
}

fn on_bars(text: &str) -> Result<Trainer, Error> {
    Trainer::new(pattern_set("bars-and-stripes-5").unwrap().into(), settings(&format!("precision=int16 {text}")))
}

#[test]
fn the_rounded_copy_always_follows_from_the_weights_so_a_run_resumes_bit_for_bit() {
    // The weights grow and then shrink, so that the scale changes in both directions.
    let mut trainer = on_bars("method=pcd hidden=70 rate=20").unwrap();
    let mut scales = vec![];
    for update in 0..200 {
        if update == 100 {
            trainer.change(trainer.settings().with([("rate", "0.2"), ("weightDecay", "0.5")]).unwrap()).unwrap();
        }
        let mut resumed =
            Trainer::resume(trainer.data().clone(), trainer.settings().clone(), trainer.state().clone()).unwrap();
        // Watching must make no difference either.
        resumed.update(3).unwrap();
        trainer.update(0).unwrap();
        assert!(trainer.state() == resumed.state() && trainer.sampled_rbm() == Rbm::from(&trainer.rbm().rounded()));
        scales.push(trainer.rbm().rounded().scale());
    }
    assert!(scales[0] > scales[99] && scales[99] < scales[199], "{scales:?}");
}

#[test]
fn other_methods_refuse_it_and_the_run_stays_as_it_was() {
    assert!(on_bars("method=pt").unwrap_err().to_string().contains("only with method cd or pcd and block"));
    for (name, value) in [("method", "pt"), ("method", "mcmc"), ("method", "exact"), ("sampler", "single-unit")] {
        assert!(matches!(on_bars(&format!("hidden=4 {name}={value}")), Err(Error::NeedsFloat32 { .. })));
        let mut trainer = on_bars("hidden=4").unwrap();
        assert!(matches!(
            trainer.change(trainer.settings().with([(name, value)]).unwrap()),
            Err(Error::NeedsFloat32 { .. })
        ));
        trainer.update(0).unwrap();
    }
}
