//! The Watch screen's pictures and numbers are those of the real run, checked against the plain float64 model.

use std::rc::Rc;

use crate::common::{as_floats, assert_all_close, flatten, mnist, settings, trainer_on};
use crate::health::Patient;
use rbm_lab::data::{bars_and_stripes, pattern_set};
use rbm_lab::inspect::{Age, Push, Trace, after_one_push};
use rbm_lab::kernels::BitMatrix;
use rbm_lab::learn::Trainer;
use rbm_lab::model::PlainRbm;
use rbm_lab::watch::{Landmarks, Leg, Scene};

const RUNS: [&str; 7] = [
    "",
    "k=3 centring=false momentum=0.5",
    "method=pcd binarize=sample",
    "method=pt temperatures=3",
    "method=mcmc burnIn=2 chains=3",
    "method=exact hidden=6",
    "sampler=single-unit batch=4",
];

struct Watched {
    trainer: Trainer,
    origin: PlainRbm,
    landmarks: Landmarks,
}

impl Watched {
    fn new(trainer: Trainer) -> Self {
        let landmarks = Landmarks::new(trainer.rbm().clone(), &trainer.data().bits, trainer.settings().seed);
        Self { origin: trainer.rbm().into(), trainer, landmarks }
    }

    fn on_digits(texts: &[&str]) -> Vec<Self> {
        let digits = mnist("t10k");
        let start = |text: &&str| {
            let settings = settings(&format!("hidden=40 {text}"));
            Self::new(Trainer::new(Rc::new(digits.clone().for_training(&settings).unwrap()), settings).unwrap())
        };
        texts.iter().map(start).collect()
    }

    fn scene_at(&mut self, update: u64) -> Scene {
        while self.trainer.state().updates < update {
            self.trainer.update(0).unwrap();
        }
        Scene::of(&self.trainer, Age::Young, &self.landmarks).unwrap()
    }
}

fn picture_after(flips: usize, leg: &Leg) -> Vec<f64> {
    let mut picture: Vec<f64> = leg.start.0.iter().map(|&pixel| pixel.into()).collect();
    leg.flips[..flips].iter().for_each(|&pixel| picture[pixel] = 1.0 - picture[pixel]);
    picture
}

/// The mean height of the hills' rows, and that of their fantasies.
fn heights_of(scene: &Scene) -> [f64; 2] {
    [2, 1].map(|leg| scene.hills.iter().map(|hill| hill.legs[leg].heights[0]).sum::<f64>() / scene.hills.len() as f64)
}

#[test]
fn the_walk_is_unbroken_and_each_height_is_the_gain_in_log_probability() {
    for mut watched in Watched::on_digits(&RUNS) {
        let flat = watched.scene_at(0);
        assert!(
            flat.hills.iter().flat_map(|hill| &hill.legs).flat_map(|leg| &leg.heights).all(|&height| height == 0.0)
        );

        let scene = watched.scene_at(60);
        let (now, rows) = (PlainRbm::from(watched.trainer.rbm()), as_floats(&watched.trainer.data().bits.slice(0..64)));
        let gain = |picture: &[f64]| watched.origin.free_energy(picture) - now.free_energy(picture);
        let legs: Vec<&Leg> = scene.hills.iter().flat_map(|hill| &hill.legs).collect();
        let ends: Vec<Vec<f64>> = legs.iter().map(|leg| picture_after(leg.flips.len(), leg)).collect();
        let first_fantasies = [picture_after(0, legs[0])].into_iter().chain(ends.iter().skip(2).step_by(3).cloned());
        let ground = first_fantasies.map(|picture| gain(&picture)).sum::<f64>() / 5.0;
        for (index, leg) in legs.iter().enumerate() {
            assert!(index == 0 || picture_after(0, leg) == ends[index - 1]);
            assert!(index % 3 != 1 || rows.contains(&ends[index]));
            assert_eq!((leg.places[0], leg.places.last()), (0, Some(&leg.flips.len())));
            let expected: Vec<f64> =
                leg.places.iter().map(|&flips| gain(&picture_after(flips, leg)) - ground).collect();
            assert_all_close(&leg.heights, &expected, 2e-3, "heights");
        }
    }
}

#[test]
fn the_scene_is_of_the_update_that_the_run_then_makes() {
    for mut watched in Watched::on_digits(&RUNS) {
        let scene = watched.scene_at(30);
        let weights = watched.trainer.rbm().weights().to_row_major();
        let record = watched.trainer.update(0).unwrap();
        let floats = |bits: &BitMatrix| bits.to_bytes().into_iter().map(f32::from).collect::<Vec<_>>();
        assert_eq!(scene.data.0, floats(&record.data.visible.slice(0..16)));
        assert_eq!(scene.fantasy.0, floats(&record.fantasy.visible.slice(0..16)));
        assert_eq!(scene.filters.0, weights[..scene.data_hidden.len() * 784]);
        assert!(floats(&record.fantasy_hidden).starts_with(&scene.fantasy_hidden));
    }
}

#[test]
fn cd_1_redraws_from_the_very_units_that_the_data_turned_on() {
    let scene = Watched::on_digits(&[""])[0].scene_at(30);
    assert_eq!(scene.data_hidden, scene.fantasy_hidden);
    assert!(scene.data_hidden.contains(&0.0) && scene.data_hidden.contains(&1.0));
}

#[test]
fn a_fantasy_of_another_method_is_the_nearest_real_particle() {
    let watched = &mut Watched::on_digits(&["method=pcd"])[0];
    let scene = watched.scene_at(200);
    let particles = as_floats(&watched.trainer.update(0).unwrap().fantasy.visible);
    for hill in &scene.hills {
        let row = picture_after(0, &hill.legs[2]);
        let distances = particles.iter().map(|particle| particle.iter().zip(&row).filter(|(a, b)| a != b).count());
        assert!(particles.contains(&picture_after(0, &hill.legs[1])));
        assert_eq!(distances.min(), Some(hill.legs[1].flips.len()));
    }
}

#[test]
fn an_arrow_is_what_one_phase_alone_does_there() {
    let watched = &mut Watched::on_digits(&["centring=false"])[0];
    let scene = watched.scene_at(50);
    let before = PlainRbm::from(watched.trainer.rbm());
    let record = Trace::of_next_update(&watched.trainer).unwrap().record;
    // Written out from the formula: rate × ⟨P(h|v) v⟩, ⟨v⟩ and ⟨P(h|v)⟩ over one phase's particles.
    let pushed = |particles: &BitMatrix, rate: f64| {
        let (mut model, share) = (before.clone(), rate / particles.rows() as f64);
        for v in as_floats(particles) {
            model.visible_bias.iter_mut().zip(&v).for_each(|(bias, v)| *bias += share * v);
            for (unit, h) in before.p_hidden_given(&v).into_iter().enumerate() {
                model.hidden_bias[unit] += share * h;
                model.weights[unit].iter_mut().zip(&v).for_each(|(weight, v)| *weight += share * h * v);
            }
        }
        model
    };
    let (positive, negative) = (pushed(&record.data.visible, 0.1), pushed(&record.fantasy.visible, -0.1));
    let change = |model: &PlainRbm, picture: &[f64]| before.free_energy(picture) - model.free_energy(picture);
    for hill in &scene.hills {
        let [row, fantasy] = [2, 1].map(|leg| picture_after(0, &hill.legs[leg]));
        assert_all_close(
            &[hill.up, hill.down],
            &[change(&positive, &row), change(&negative, &fantasy)],
            2e-3,
            "arrows",
        );
    }
    let mean_change = |model, particles| as_floats(particles).iter().map(|v| change(model, v)).sum::<f64>() / 64.0;
    let means = [mean_change(&positive, &record.data.visible), mean_change(&negative, &record.fantasy.visible)];
    assert_all_close(&[scene.balance.up, scene.balance.down], &means, 2e-3, "mean pushes");
    for (push, expected) in [(Push::Positive, positive), (Push::Negative, negative)] {
        let alone = after_one_push(&watched.trainer, push).unwrap();
        assert_all_close(&flatten(&alone.rbm().into()), &flatten(&expected), 1e-5, "one phase alone");
    }
}

#[test]
fn with_centring_a_small_push_is_the_rate_times_the_squared_length_of_its_statistics() {
    for name in ["xor", "parity-5", "bars-and-stripes-3"] {
        let watched =
            &mut Watched::new(trainer_on(pattern_set(name).unwrap().bits, "hidden=4 initialSpread=2 rate=0.01"));
        let (balance, trace) = (watched.scene_at(20).balance, Trace::of_next_update(&watched.trainer).unwrap());
        let (model, offsets) = (PlainRbm::from(watched.trainer.rbm()), &trace.after.state().offsets);
        // The means of (h − λ)(v − μ), of v − μ and of h − λ. An appended 1 gives all three as one product.
        let squared_length = |particles: &BitMatrix| {
            let centred = |values: &[f64], means: &[f32]| -> Vec<f64> {
                values.iter().zip(means).map(|(value, &mean)| value - f64::from(mean)).chain([1.0]).collect()
            };
            let mut sums = vec![0.0; (particles.columns() + 1) * 5];
            for row in as_floats(particles) {
                let (v, h) = (centred(&row, &offsets.visible), centred(&model.p_hidden_given(&row), &offsets.hidden));
                sums.iter_mut().enumerate().for_each(|(at, sum)| *sum += v[at / 5] * h[at % 5]);
            }
            sums.iter().map(|sum| (sum / particles.rows() as f64).powi(2)).sum::<f64>() - 1.0
        };
        let [up, down] = [&trace.record.data, &trace.record.fantasy].map(|phase| squared_length(&phase.visible));
        assert_all_close(&[balance.up / 0.01, balance.down / 0.01], &[up, -down], 2e-3, name);
    }
}

#[test]
fn each_phase_alone_spoils_the_default_run() {
    let mut watched = Watched::new(Patient::after(0, "").run.trainer().clone());
    watched.trainer = Patient::after(3000, "").run.trainer().clone();
    let [rows, _] = heights_of(&watched.scene_at(3000));
    let alone = |push| {
        let copy = (0..40).fold(watched.trainer.clone(), |copy, _| after_one_push(&copy, push).unwrap());
        Scene::of(&copy, Age::Grown, &watched.landmarks).unwrap()
    };
    let (raised, sunk) = (alone(Push::Positive), alone(Push::Negative));
    let [raised_rows, raised_fantasies] = heights_of(&raised);
    assert!(raised_fantasies > raised_rows && raised_rows > rows);
    assert!(heights_of(&sunk)[0] < 0.7 * rows);
}

#[test]
fn a_set_has_as_many_hills_as_it_has_different_rows() {
    let patterns = bars_and_stripes(3).bits;
    for (rows, hills) in [(vec![3], 1), (vec![3, 3, 5, 3], 2), ((0..14).collect(), 4)] {
        let mut watched = Watched::new(trainer_on(patterns.gather(rows), "hidden=1"));
        assert_eq!(watched.scene_at(500).hills.len(), hills);
    }
}
