//! CD and PCD: their gradients, their batches and the update rule.

use std::rc::Rc;

use crate::common::*;
use rbm_lab::Error;
use rbm_lab::data::bars_and_stripes;
use rbm_lab::kernels::BitMatrix;
use rbm_lab::learn::{Record, State, Trainer};
use rbm_lab::measure::Quantity;
use rbm_lab::measure::exact::PlainGradient;
use rbm_lab::model::PlainRbm;
use rbm_lab::model::plain::dot;

/// A trainer that holds the case's model still, so that every update samples the same gradient.
/// Its batch has each row `copies` times, since a few large updates are quicker than many tiny ones.
fn frozen_at(case: &Case, copies: usize, text: &str) -> Trainer {
    let hidden = case.model.0.hidden_bias.len();
    let rows = case.rows().gather((0..copies).flat_map(|_| 0..case.data.len()));
    let fresh = trainer_on(rows, &format!("hidden={hidden} rate=0 batch=all centring=false {text}"));
    let state = State { rbm: case.rbm(), ..fresh.state().clone() };
    Trainer::resume(fresh.data().clone(), fresh.settings().clone(), state).unwrap()
}

fn assert_mean_agrees(samples: &[Vec<f64>], truth: &PlainGradient, what: &str) {
    for (index, truth) in flatten_slopes(truth).into_iter().enumerate() {
        let mean = Quantity::mean_of(&samples.iter().map(|sample| sample[index]).collect::<Vec<_>>());
        assert_agrees(mean, truth, 2e-4, &format!("{what}, parameter {index}"));
    }
}

fn next_gradient(trainer: &mut Trainer) -> Vec<f64> {
    trainer.update(1).unwrap();
    flatten_gradient(trainer.gradient())
}

#[test]
fn the_mean_cd_gradient_is_the_reference_one() {
    for name in SMALL_CASES {
        let case = Case::load(name);
        for step in &case.steps {
            let trainer = &mut frozen_at(&case, 20, &format!("k={}", step.k));
            let samples: Vec<_> = (0..600).map(|_| next_gradient(trainer)).collect();
            assert_mean_agrees(&samples, &step.expected_cd_gradient.0, &format!("{name}, CD-{}", step.k));
        }
    }
}

#[test]
fn the_plain_rbm_has_the_reference_cd_gradient_too() {
    let (case, random) = (Case::load("repeated-rows"), &mut seeded(1));
    let (data, before) = (as_floats(&case.rows()), flatten(&case.model.0));
    for step in &case.steps {
        let sample = |_| {
            let mut model = case.model.0.clone();
            model.cd_update(&data, step.k as usize, 1.0, &mut || random.uniform());
            flatten(&model).iter().zip(&before).map(|(new, old)| new - old).collect()
        };
        assert_mean_agrees(&(0..5000).map(sample).collect::<Vec<_>>(), &step.expected_cd_gradient.0, "plain CD");
    }
}

#[test]
fn persistent_chains_reach_the_true_gradient_with_one_step_each() {
    let case = Case::load("two-pixels");
    let trainer = &mut frozen_at(&case, 1, "method=pcd chains=50");
    // Every twentieth update, by when the chains have forgotten the one before.
    let samples: Vec<_> = (0..20_000).map(|_| next_gradient(trainer)).skip(20).step_by(20).collect();
    assert_mean_agrees(&samples, &case.gradient.0, "PCD-1");
}

/// Row r spells r + 1 in binary.
fn numbered_rows(rows: usize) -> BitMatrix {
    BitMatrix::from_fn(rows, 6, |row, bit| (row + 1) >> bit & 1 == 1)
}

fn row_numbers(record: &Record) -> Vec<u32> {
    (0..record.data.visible.rows()).map(|row| record.data.visible.row(row)[0]).collect()
}

#[test]
fn ragged_batches_and_odd_chain_counts_update_as_the_plain_rbm_does() {
    for (rows, text, batches, chains) in [
        (13, "batch=10", [10, 3, 10, 3], [10, 3, 10, 3]),
        (3, "batch=10", [3; 4], [3; 4]),
        (13, "batch=all", [13; 4], [13; 4]),
        (13, "batch=10 method=pcd chains=7", [10, 3, 10, 3], [7; 4]),
        (3, "batch=10 method=pcd chains=70", [3; 4], [70; 4]),
    ] {
        let mut trainer = trainer_on(numbered_rows(rows), &format!("hidden=5 rate=0.5 centring=false {text}"));
        for (batch, chains) in batches.into_iter().zip(chains) {
            let mut expected = PlainRbm::from(trainer.rbm());
            let Record { data, fantasy, .. } = trainer.update(0).unwrap();
            assert_eq!((data.visible.rows(), fantasy.visible.rows()), (batch, chains), "{text}");
            expected.learn(&as_floats(&data.visible), &as_floats(&fantasy.visible), 0.5);
            assert_all_close(&flatten(&trainer.rbm().into()), &flatten(&expected), 1e-6, text);
        }
        assert_eq!(trainer.state().examples, batches.iter().sum::<usize>() as u64);
    }
}

#[test]
fn each_epoch_has_every_row_once_in_a_new_order() {
    let mut trainer = trainer_on(numbered_rows(13), "hidden=2 batch=10");
    let mut epoch = || [(); 2].map(|()| row_numbers(&trainer.update(0).unwrap())).concat();
    let (mut first, mut second) = (epoch(), epoch());
    assert_ne!(first, second);
    first.sort();
    second.sort();
    assert_eq!((&first, &second), (&(1..=13).collect(), &(1..=13).collect()));
}

/// The centred gradient from its definition: ⟨(h − λ)(v − μ)ᵀ⟩ over the data minus over the fantasy.
fn centred_gradient(model: &PlainRbm, record: &Record, mu: &[f64], lambda: &[f64]) -> PlainGradient {
    let (n, m) = (mu.len(), lambda.len());
    let mut g = PlainGradient { weights: vec![vec![0.0; n]; m], visible_bias: vec![0.0; n], hidden_bias: vec![0.0; m] };
    for (phase, sign) in [(&record.data, 1.0), (&record.fantasy, -1.0)] {
        let share = sign / phase.visible.rows() as f64;
        for v in as_floats(&phase.visible) {
            let h = model.p_hidden_given(&v);
            (0..n).for_each(|j| g.visible_bias[j] += share * v[j]);
            for i in 0..m {
                g.hidden_bias[i] += share * h[i];
                (0..n).for_each(|j| g.weights[i][j] += share * (h[i] - lambda[i]) * (v[j] - mu[j]));
            }
        }
    }
    (0..n).for_each(|j| g.visible_bias[j] -= (0..m).map(|i| g.weights[i][j] * lambda[i]).sum::<f64>());
    (0..m).for_each(|i| g.hidden_bias[i] -= dot(&g.weights[i], mu));
    g
}

#[test]
fn the_first_hidden_bias_also_sets_where_centring_starts() {
    let trainer = trainer_on(bars_and_stripes(3).bits, "hidden=3 initialBias=-2");
    assert_eq!(*trainer.rbm().hidden().bias, [-2.0; 3]);
    assert_eq!(*trainer.state().offsets.hidden, [0.119_202_92; 3]);
}

#[test]
fn centring_momentum_and_both_decays_follow_their_formulas() {
    let (visible, hidden) = (35, 33);
    let rows = seeded(2).noise(12, visible);
    let mu: Vec<f64> = (0..visible).map(|j| as_floats(&rows).iter().map(|row| row[j] / 12.0).sum()).collect();
    let text = "hidden=33 batch=5 rate=0.3 rateDecay=0.25 momentum=0.6 weightDecay=0.1 initialSpread=0.5";
    let mut trainer = trainer_on(rows, text);
    let (mut lambda, mut step) = (vec![0.5; hidden], vec![0.0; visible * hidden + visible + hidden]);

    for update in 0..6 {
        let before = PlainRbm::from(trainer.rbm());
        let record = trainer.update(0).unwrap();
        let activity: Vec<_> = as_floats(&record.data.visible).iter().map(|v| before.p_hidden_given(v)).collect();
        for (i, lambda) in lambda.iter_mut().enumerate() {
            *lambda += 0.01 * (activity.iter().map(|h| h[i]).sum::<f64>() / activity.len() as f64 - *lambda);
        }
        let gradient = centred_gradient(&before, &record, &mu, &lambda);

        let mut expected = flatten(&before);
        for (index, g) in flatten_slopes(&gradient).into_iter().enumerate() {
            let decay = if index < visible * hidden { 0.1 * expected[index] } else { 0.0 };
            step[index] = 0.6 * step[index] + 0.3 / (1.0 + 0.25 * f64::from(update)) * (g - decay);
            expected[index] += step[index];
        }
        assert_all_close(&flatten(&trainer.rbm().into()), &expected, 5e-6, "parameters");
        assert_all_close(&flatten_step(&trainer.state().step), &step, 5e-6, "step");

        // What the page draws for one unit is the same gradient.
        let offsets = &trainer.state().offsets;
        let [positive, negative] = [&record.data, &record.fantasy]
            .map(|phase| phase.unit_statistics(32, offsets.hidden[32], &offsets.visible));
        let drawn: Vec<_> =
            positive.iter().zip(negative).map(|(positive, negative)| f64::from(positive - negative)).collect();
        assert_all_close(&drawn, &gradient.weights[32], 1e-6, "the drawn statistics");
    }
}

#[test]
fn visible_biases_start_at_the_pixel_means() {
    let rows = BitMatrix::from_fn(4, 4, |row, unit| row < [0, 1, 3, 4][unit]);
    let model = PlainRbm::from(trainer_on(rows, "hidden=1").rbm());
    assert_all_close(&model.p_visible_given(&[0.0]), &[0.001, 0.25, 0.75, 0.999], 1e-5, "P(v)");
}

#[test]
fn watching_changes_nothing_and_the_seed_changes_everything() {
    let train = |text: &str, watched_rows| {
        let mut trainer = trainer_on(bars_and_stripes(4).bits, &format!("hidden=9 batch=7 method=pcd {text}"));
        (0..50).for_each(|_| drop(trainer.update(watched_rows).unwrap()));
        trainer.state().clone()
    };
    assert_eq!(train("seed=5", 0), train("seed=5", 64));
    assert_ne!(train("seed=5", 0).rbm, train("seed=6", 0).rbm);
}

#[test]
fn fantasy_particles_are_drawn_from_the_recorded_probabilities() {
    // Weights this large make nearly every probability 0 or 1, so that any other P(v|h) would disagree.
    let mut trainer = trainer_on(bars_and_stripes(4).bits, "hidden=30 initialSpread=10 k=3 rate=50");
    let record = trainer.update(64).unwrap();
    let pairs = record.p_fantasy.to_row_major().into_iter().zip(record.fantasy.visible.to_bytes());
    let certain: Vec<_> = pairs.filter(|(p, _)| !(1e-6..1.0 - 1e-6).contains(p)).collect();
    assert!(certain.len() > 100 && certain.iter().all(|&(p, bit)| p.round() == f32::from(bit)));
}

#[test]
fn exploding_weights_stop_on_a_finite_state() {
    let mut trainer = trainer_on(bars_and_stripes(3).bits, "hidden=2048 rate=100 weightDecay=1 momentum=0.99");
    let error = (0..1000).find_map(|_| trainer.update(0).err()).unwrap();
    let stopped = trainer.state().clone();
    assert_eq!(error, Error::Overflow { update: stopped.updates });
    assert!(flatten(&trainer.rbm().into()).iter().all(|parameter| parameter.is_finite()));
    assert!(trainer.rbm().free_energies(&trainer.data().bits).iter().all(|energy| energy.is_finite()));
    assert!(trainer.update(0).is_err() && *trainer.state() == stopped);
}

#[test]
fn only_live_settings_change_mid_run() {
    let mut trainer = trainer_on(numbered_rows(13), "hidden=2 method=pcd chains=4");
    trainer.update(0).unwrap();
    assert_eq!(trainer.change(settings("hidden=3")), Err(Error::FixedSetting { name: "hidden".into() }));
    trainer.change(settings("hidden=2 method=pcd chains=9 batch=2")).unwrap();
    let record = trainer.update(0).unwrap();
    assert_eq!((record.data.visible.rows(), record.fantasy.visible.rows()), (2, 9));
}

#[test]
fn sampled_pixels_are_redrawn_in_every_epoch() {
    let chosen = settings("binarize=sample rows=1 hidden=1");
    let data = mnist("t10k").for_training(&chosen).unwrap();
    let grey = data.grey.clone().unwrap();
    let mut trainer = Trainer::new(Rc::new(data), chosen).unwrap();
    let draws: Vec<_> = (0..4000).map(|_| trainer.update(0).unwrap().data.visible).collect();
    for (pixel, level) in grey.into_iter().enumerate() {
        let on: Vec<_> = draws.iter().map(|draw| f64::from(draw.get(0, pixel))).collect();
        assert_agrees(Quantity::mean_of(&on), f64::from(level) / 255.0, 0.0, "a pixel");
    }
}
