//! The four methods that never need Z: plain versions against their losses, and the fast ones against the plain.

use crate::common::*;
use rbm_lab::data::bars_and_stripes;
use rbm_lab::inspect::{ParticleWeights, Trace};
use rbm_lab::kernels::BitMatrix;
use rbm_lab::learn::{FantasyWeights, Record, Trainer};
use rbm_lab::measure::exact::{SmallModel, log_likelihood};
use rbm_lab::model::plain::sigmoid;
use rbm_lab::model::{FlipLoss, PlainNoiseContrast, PlainRbm, base_log_odds};
use rbm_lab::sample::Gibbs;

const FLIPS: [(&str, FlipLoss); 3] =
    [("pl", FlipLoss::PseudoLikelihood), ("rm", FlipLoss::RatioMatching), ("mpf", FlipLoss::ProbabilityFlow)];
const METHODS: [&str; 4] = ["pl", "rm", "mpf", "nce"];

/// Minus the slope of `loss` by finite differences, in the order of `flatten`.
fn descent_of(rbm: &PlainRbm, loss: impl Fn(&PlainRbm) -> f64) -> Vec<f64> {
    let nudged = |index: usize, by: f64| {
        let mut rbm = rbm.clone();
        let mut all = rbm.weights.iter_mut().flatten().chain(&mut rbm.visible_bias).chain(&mut rbm.hidden_bias);
        *all.nth(index).unwrap() += by;
        loss(&rbm)
    };
    (0..flatten(rbm).len()).map(|index| (nudged(index, -1e-5) - nudged(index, 1e-5)) / 2e-5).collect()
}

fn change(before: &PlainRbm, after: &PlainRbm) -> Vec<f64> {
    flatten(after).iter().zip(flatten(before)).map(|(after, before)| after - before).collect()
}

fn guess_of(record: &Record) -> f64 {
    ParticleWeights::of(record, 1).unwrap().log_z_guess.unwrap()
}

fn log_z(trainer: &Trainer) -> f64 {
    SmallModel::new(&trainer.rbm().into()).unwrap().log_z()
}

#[test]
fn a_plain_flip_update_descends_its_loss() {
    let random = &mut seeded(1);
    // With the larger weights some flows are beyond their cap.
    for spread in [1.0, 9.0] {
        let (rbm, rows) = (random_model(6, 4, spread, random), as_floats(&random.noise(5, 6)));
        for (name, loss) in FLIPS {
            let mut after = rbm.clone();
            after.flip_update(loss, &rows, 1.0);
            assert_all_close(&change(&rbm, &after), &descent_of(&rbm, |rbm| rbm.flip_loss(loss, &rows)), 1e-5, name);
        }
    }
    assert_eq!(FlipLoss::ProbabilityFlow.weight(11.0), 5f64.exp() / 2.0);
}

#[test]
fn pseudo_likelihood_is_each_unit_given_the_rest() {
    let rbm = random_model(3, 2, 2.0, &mut seeded(2));
    let chances = SmallModel::new(&rbm).unwrap().equilibrium().probabilities();
    let given_the_rest = |unit: usize| -(chances[0b101] / (chances[0b101] + chances[0b101 ^ 1 << unit])).ln();
    let loss = rbm.flip_loss(FlipLoss::PseudoLikelihood, &[vec![1.0, 0.0, 1.0]]);
    assert_all_close(&[loss], &[(0..3).map(given_the_rest).sum()], 1e-12, "loss");
}

#[test]
fn a_plain_noise_contrast_descends_its_loss_in_its_guess_too() {
    let random = &mut seeded(3);
    let [data, noise] = [(); 2].map(|()| as_floats(&random.noise(7, 5)));
    let noise_rates = vec![0.2, 0.5, 0.7, 0.4, 0.9];
    let before = PlainNoiseContrast { rbm: random_model(5, 3, 1.0, random), log_z_guess: 5.5, noise_rates };
    let mut after = before.clone();
    after.update(&data, &noise, 1.0);

    let with_model = |rbm: &PlainRbm| PlainNoiseContrast { rbm: rbm.clone(), ..before.clone() }.loss(&data, &noise);
    assert_all_close(&change(&before.rbm, &after.rbm), &descent_of(&before.rbm, with_model), 1e-8, "model");
    let with_guess = |log_z_guess| PlainNoiseContrast { log_z_guess, ..before.clone() }.loss(&data, &noise);
    let descent = (with_guess(5.5 - 1e-5) - with_guess(5.5 + 1e-5)) / 2e-5;
    assert_all_close(&[after.log_z_guess - 5.5], &[descent], 1e-8, "guess");
}

#[test]
fn the_kernel_gives_the_plain_flip_update_at_any_size_and_with_large_weights() {
    let random = &mut seeded(4);
    for (visible, hidden, rows, spread) in [(1, 1, 1, 1.0), (37, 70, 9, 0.5), (33, 32, 70, 2.0), (6, 300, 5, 12.0)] {
        let (rbm, bits) = (random_model(visible, hidden, spread, random), random.noise(rows, visible));
        for (name, loss) in FLIPS {
            let mut trainer = trainer_at(&rbm, bits.clone(), &format!("method={name}"));
            let total = trainer.update(1).unwrap().weighting.unwrap().mean_weights()[0];
            let mut plain = rbm.clone();
            plain.flip_update(loss, &as_floats(&bits), 1.0);
            // Each phase is as large as the rows' weight, and float32 rounds it before the two are subtracted.
            let tolerance = 1e-4 * f64::from(total.max(1.0));
            assert_all_close(&flatten_gradient(trainer.gradient()), &change(&rbm, &plain), tolerance, name);
        }
    }
}

#[test]
fn the_fast_noise_contrast_is_the_plain_one_on_noise_at_the_base_rates() {
    let random = &mut seeded(5);
    let bits = BitMatrix::from_fn(600, 37, |_, pixel| random.uniform() < 0.1 + 0.02 * pixel as f64);
    let mut trainer = trainer_at(&random_model(37, 40, 0.1, random), bits.clone(), "method=nce rate=0.01");
    trainer.update(0).unwrap();
    let noise_rates: Vec<f64> = base_log_odds(&bits.column_means()).iter().map(|&odds| sigmoid(odds.into())).collect();
    let (rbm, log_z_guess) = (PlainRbm::from(trainer.rbm()), trainer.state().log_z_guess.unwrap());

    let noise = trainer.update(1).unwrap().fantasy.visible;
    for (seen, rate) in noise.column_means().iter().zip(&noise_rates) {
        assert!((f64::from(*seen) - rate).abs() < 4.0 * (rate * (1.0 - rate) / 600.0).sqrt());
    }
    let mut plain = PlainNoiseContrast { rbm: rbm.clone(), log_z_guess, noise_rates };
    plain.update(&as_floats(&bits), &as_floats(&noise), 1.0);
    assert_all_close(&flatten_gradient(trainer.gradient()), &change(&rbm, &plain.rbm), 2e-5, "gradient");
    let moved = (trainer.state().log_z_guess.unwrap() - log_z_guess) / 0.01;
    assert!(moved.abs() > 1e-3);
    assert_all_close(&[moved], &[plain.log_z_guess - log_z_guess], 2e-5, "guess");
}

#[test]
fn the_guess_starts_at_log_z_also_half_way_and_goes_with_its_method() {
    let mut trainer = trainer_on(bars_and_stripes(3).bits, "hidden=8 method=nce batch=all");
    let at_first = log_z(&trainer);
    assert!((guess_of(&trainer.update(0).unwrap()) - at_first).abs() < 0.02);

    // A model that is far from the noise, with 20,000 of its own samples as the data.
    let (random, change) = (&mut seeded(6), |trainer: &Trainer, method| trainer.settings().with([("method", method)]));
    let rbm = random_model(9, 8, 1.5, random);
    let noise = random.noise(20_000, 9);
    let samples = Gibbs::new(&(&rbm).into(), random).run(&noise, 200).visible;
    let mut trainer = trainer_at(&rbm, samples, "rate=0");
    trainer.update(0).unwrap();
    trainer.change(change(&trainer, "nce").unwrap()).unwrap();
    // Each row's weight lies between 0 and 1, which leaves a standard error of about 0.01.
    assert!((guess_of(&trainer.update(0).unwrap()) - log_z(&trainer)).abs() < 0.04);
    trainer.change(change(&trainer, "cd").unwrap()).unwrap();
    trainer.update(0).unwrap();
    assert_eq!(trainer.state().log_z_guess, None);
}

#[test]
fn centred_noise_contrast_is_steady_in_a_large_model() {
    // The phases weigh the same when the guess fits. If steps move all scores at once, one weighs 1 and the other 0.
    for rate in [0.1, 0.5] {
        let random = &mut seeded(7);
        let bits = BitMatrix::from_fn(500, 300, |_, _| random.uniform() < 0.4);
        let mut trainer = trainer_on(bits, &format!("hidden=128 method=nce rate={rate}"));
        for _ in 0..60 {
            let [of_data, of_noise] = trainer.update(0).unwrap().weighting.unwrap().mean_weights();
            assert!((of_data - of_noise).abs() < 0.3, "rate {rate}: {of_data} and {of_noise}");
        }
    }
}

#[test]
fn what_is_shown_is_what_the_update_used() {
    for (method, centring) in METHODS.into_iter().flat_map(|method| [(method, true), (method, false)]) {
        let text = format!("hidden=5 initialSpread=1 batch=9 method={method} centring={centring}");
        let mut trainer = trainer_on(bars_and_stripes(3).bits, &text);
        (0..3).for_each(|_| drop(trainer.update(0).unwrap()));
        let (rbm, trace) = (PlainRbm::from(trainer.rbm()), Trace::of_next_update(&trainer).unwrap());
        let (record, (unit_offset, pixel_offsets)) = (&trace.record, trace.offsets(2));
        let [positive, negative] = record.unit_statistics(2, unit_offset, &pixel_offsets);
        for (pixel, gradient) in trace.after.gradient().weights.column(2).into_iter().enumerate() {
            assert!((positive[pixel] - negative[pixel] - gradient).abs() < 1e-5, "{text}");
        }

        let (shown, data) = (ParticleWeights::of(record, 9).unwrap(), as_floats(&record.data.visible));
        let fantasy = as_floats(&record.fantasy.visible);
        for (row, glow) in shown.glow.0.chunks(9).enumerate() {
            let expected: Vec<f64> = match &record.weighting.as_ref().unwrap().fantasy {
                FantasyWeights::Noise { weights, .. } => {
                    fantasy[row].iter().map(|on| on * f64::from(weights[row])).collect()
                }
                FantasyWeights::Flips(_) => {
                    let loss = FLIPS.iter().find(|(name, _)| *name == method).unwrap().1;
                    let weight_of = |other: &[f64]| loss.weight(rbm.free_energy(&data[row]) - rbm.free_energy(other));
                    let flipped =
                        |unit| (0..9).map(|at| (data[row][at] - f64::from(at == unit)).abs()).collect::<Vec<_>>();
                    let weights: Vec<f64> = (0..9).map(|unit| weight_of(&flipped(unit))).collect();
                    assert!(weights.iter().all(|&weight| weight <= weight_of(&fantasy[row]) + 1e-6), "{text}");
                    weights
                }
            };
            assert_all_close(&glow.iter().copied().map(f64::from).collect::<Vec<_>>(), &expected, 1e-4, &text);
        }
    }
}

#[test]
fn each_learns_bars_and_stripes() {
    // Independent pixels score −11.09, and no model beats −3.40. Probability flow depends the most on its seed: an
    // independent implementation in float64 ends between −3.88 and −4.87.
    let rows = bars_and_stripes(4).bits;
    for (method, rate, floor) in [("pl", 0.1, -4.2), ("rm", 2.0, -4.2), ("mpf", 0.1, -5.2), ("nce", 1.0, -4.2)] {
        let mut trainer =
            trainer_on(rows.clone(), &format!("hidden=16 batch=30 fadeTo=10000 method={method} rate={rate}"));
        (0..10_000).for_each(|_| drop(trainer.update(0).unwrap()));
        let score = log_likelihood(&trainer.rbm().into(), &rows).unwrap();
        assert!(score > floor, "{method}: {score}");
    }
}

#[test]
fn the_highest_rate_gives_an_error_or_numbers_and_never_nonsense() {
    for method in METHODS {
        let mut trainer = trainer_on(
            bars_and_stripes(4).bits,
            &format!("hidden=40 rate=100 momentum=0.99 weightDecay=1 method={method}"),
        );
        while trainer.state().updates < 300 && trainer.update(0).is_ok() {
            assert!(flatten(&trainer.rbm().into()).iter().all(|value| value.is_finite()), "{method}");
            assert!(trainer.state().log_z_guess.is_none_or(f64::is_finite));
        }
    }
}
