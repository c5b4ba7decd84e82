//! Slow motion, the path and the map show what the trainer really does.

use std::rc::Rc;

use crate::common::{as_floats, assert_all_close, flatten, mnist, seeded, settings, trainer_on};
use rbm_lab::data::{Dataset, bars_and_stripes};
use rbm_lab::inspect::{Chain, Components, Map, Trace, TraceFocus, TraceFrame};
use rbm_lab::kernels::BitMatrix;
use rbm_lab::learn::Trainer;
use rbm_lab::model::plain::{dot, softplus};
use rbm_lab::model::{PlainRbm, base_log_odds};

const FOLLOWED_RUNS: [&str; 6] = [
    // Weights this large flip few units, so the later steps' sums are corrections.
    "k=4 hidden=200 initialSpread=1 batch=20",
    "k=3",
    "centring=false momentum=0.5 weightDecay=0.01 rateDecay=0.1",
    "binarize=sample batch=100 k=2",
    "method=pcd k=2 chains=70 batch=9 momentum=0.9",
    "method=pcd chains=5 binarize=sample",
];
const OTHER_RUNS: [&str; 4] =
    ["method=pt temperatures=3", "method=mcmc burnIn=2", "method=exact hidden=6", "sampler=single-unit batch=4"];

fn on_digits(texts: &[&str]) -> Vec<Trainer> {
    let digits = mnist("t10k");
    let start = |text: &&str| {
        let settings = settings(&format!("rows=300 hidden=40 {text}"));
        Trainer::new(Rc::new(digits.clone().for_training(&settings).unwrap()), settings).unwrap()
    };
    texts.iter().map(start).collect()
}

fn trace_after(updates: usize, trainer: &mut Trainer) -> Trace {
    (0..updates).for_each(|_| drop(trainer.update(0).unwrap()));
    Trace::of_next_update(trainer).unwrap()
}

fn frame(trace: &Trace, particle: usize, gibbs: usize, unit: usize, pixel: usize) -> TraceFrame {
    trace.frame(TraceFocus { particle, gibbs, unit, pixel: Some(pixel) })
}

fn wide(values: &[f32]) -> Vec<f64> {
    values.iter().copied().map(f64::from).collect()
}

#[test]
fn stepping_gives_the_same_weights_as_running() {
    for mut stepped in on_digits(&[&FOLLOWED_RUNS[..], &OTHER_RUNS].concat()) {
        let mut running = stepped.clone();
        // Far enough to meet a short last batch and a new epoch.
        for _ in 0..7 {
            let shown = frame(&trace_after(0, &mut stepped), 1, 1, 3, 400);
            assert_eq!(shown.before.0, running.rbm().weights().transposed().column(3));
            stepped.update(0).unwrap();
            running.update(0).unwrap();
            assert_eq!(shown.after.0, running.rbm().weights().transposed().column(3));
            assert_eq!(stepped.state(), running.state());
        }
    }
}

#[test]
fn every_traced_state_is_the_one_that_the_trainer_used() {
    for mut trainer in on_digits(&FOLLOWED_RUNS) {
        for updates in [0, 4, 1] {
            let trace = trace_after(updates, &mut trainer);
            let chain = trace.chain.as_ref().expect("CD and PCD are followed");
            let (k, particle) = (trainer.settings().k as usize, 3);
            // With a smaller k, the trainer itself stops at each state along the way.
            for steps in 1..=k {
                let mut stopping = trainer.clone();
                stopping.change(trainer.settings().with([("k", steps.to_string())]).unwrap()).unwrap();
                let used = stopping.update(64).unwrap();
                assert_eq!(chain.visible_after(steps), &used.fantasy.visible.slice(0..64));
                assert_eq!(trainer.rbm().visible().probabilities(&chain.hidden[steps - 1].states), used.p_fantasy);

                let shown = frame(&trace, particle, steps, 0, 0);
                let row = |matrix: &rbm_lab::kernels::Matrix| matrix.transposed().column(particle);
                assert_eq!(shown.gibbs.unwrap().down.probabilities.0, row(&used.p_fantasy));
                assert_eq!(wide(&shown.data_hidden.given.0), as_floats(&used.data.visible)[particle]);
                assert_eq!(shown.data_hidden.probabilities.0, row(&used.data.p_hidden));
                assert_eq!(shown.fantasy_hidden.probabilities.0 == row(&used.fantasy.p_hidden), steps == k);
            }
        }
    }
}

#[test]
fn observing_an_update_changes_no_bit() {
    for mut observed in on_digits(&[&FOLLOWED_RUNS[..], &OTHER_RUNS].concat()) {
        let mut unobserved = observed.clone();
        for _ in 0..3 {
            observed.update_observed(0, Some(&mut Chain::new(784))).unwrap();
            unobserved.update(0).unwrap();
        }
        assert_eq!(observed.state(), unobserved.state());
    }
}

#[test]
fn the_observed_numbers_decide_every_unit_of_every_step() {
    // One step alone takes another path than several do, and 70 chains are more than are followed.
    for text in ["k=1 batch=9", "method=pcd k=3 chains=70"] {
        let mut trainer = trainer_on(seeded(1).noise(300, 100), &format!("hidden=40 initialSpread=0.5 {text}"));
        let trace = trace_after(5, &mut trainer);
        let (chain, rbm) = (trace.chain.as_ref().unwrap(), &trace.before.rbm);
        assert_eq!([chain.hidden.len(), chain.visible.len()], [trainer.settings().k as usize; 2]);
        for (step, (hidden, visible)) in chain.hidden.iter().zip(&chain.visible).enumerate() {
            let up = (hidden, rbm.hidden().probabilities(chain.visible_after(step)));
            for (drawn, p) in [up, (visible, rbm.visible().probabilities(&hidden.states))] {
                let is_on = |row, unit| drawn.uniforms.get(row, unit) < p.get(row, unit);
                assert_eq!(BitMatrix::from_fn(p.rows(), p.columns(), is_on), drawn.states);
            }
        }
    }
}

#[test]
fn other_methods_admit_that_their_steps_are_not_followed() {
    for mut trainer in on_digits(&OTHER_RUNS) {
        assert!(frame(&trace_after(1, &mut trainer), 0, 1, 0, 0).gibbs.is_none());
    }
}

#[test]
fn a_units_arithmetic_leads_to_its_sampled_state() {
    let trace = trace_after(30, &mut on_digits(&["k=2 batch=100"])[0]);
    let plain = PlainRbm::from(&trace.before.rbm);
    let mut uniforms = Vec::new();
    for pixel in 0..784 {
        let unit = pixel % 40;
        let step = frame(&trace, pixel % 64, 2, unit, pixel).gibbs.unwrap();
        let up = (&step.up, plain.p_hidden_given(&wide(&step.up.given.0))[unit], step.down.given.0[unit]);
        let down = (&step.down, plain.p_visible_given(&wide(&step.down.given.0))[pixel], step.visible.0[pixel]);
        for (firing, probability, state) in [up, down] {
            let shown = wide(&[firing.sum + firing.bias, firing.probability]);
            assert_all_close(&shown, &[f64::from(firing.input), probability], 1e-4, "input and probability");
            assert_eq!(firing.uniform.unwrap() < firing.probability, state == 1.0);
        }
        uniforms.push(f64::from(step.down.uniform.unwrap()));
    }
    crate::common::assert_agrees(rbm_lab::measure::Quantity::mean_of(&uniforms), 0.5, 0.0, "the mean of u");
}

#[test]
fn a_weights_arithmetic_adds_up_for_every_method() {
    for mut trainer in on_digits(&[&FOLLOWED_RUNS[..], &OTHER_RUNS].concat()) {
        let trace = trace_after(6, &mut trainer);
        let shown = trace.frame(TraceFocus { particle: 0, gibbs: 1, unit: 5, pixel: None });
        let (at, weight) = (shown.focus.pixel.unwrap(), &shown.weight);
        let (gradient, step) = (shown.gradient.0[at], shown.step.0[at]);
        assert!(gradient != 0.0 && shown.gradient.0.iter().all(|other| other.abs() <= gradient.abs()));
        let sums = [
            shown.positive.0[at] - shown.negative.0[at],
            weight.from_gradient + weight.from_momentum + weight.from_decay,
            shown.before.0[at] + step,
        ];
        assert_all_close(&wide(&sums), &wide(&[gradient, step, shown.after.0[at]]), 1e-6, "G, ΔW and W");
        for (terms, statistic) in [(Some(&weight.data), &shown.positive), (weight.fantasy.as_ref(), &shown.negative)] {
            if let Some(terms) = terms.filter(|terms| terms.count <= 64) {
                assert!((terms.products.0.iter().sum::<f32>() / terms.count as f32 - statistic.0[at]).abs() < 1e-6);
            }
        }
    }
}

#[test]
fn the_smallest_run_and_the_longest_chain_can_be_looked_at_from_anywhere() {
    let trace = trace_after(1, &mut trainer_on(BitMatrix::zeros(1, 1), "hidden=1 k=1000"));
    let focus = frame(&trace, 99, 9999, 99, 99).focus;
    assert_eq!((focus.particle, focus.gibbs, focus.unit, focus.pixel), (0, 1000, 0, Some(0)));
    assert_eq!(trace.flip_path(99).stills.len(), 1);
}

#[test]
fn the_path_flips_one_pixel_at_a_time_and_has_the_real_free_energies() {
    let mut trainer = on_digits(&["momentum=0.5"]).remove(0);
    let trace = trace_after(40, &mut trainer);
    let (rows, path) = (as_floats(&trace.flips(2)), trace.flip_path(2));
    let (data, fantasy) = (&as_floats(&trace.record.data.visible)[2], &as_floats(&trace.record.fantasy.visible)[2]);
    let differing = |a: &[f64], b: &[f64]| a.iter().zip(b).filter(|(a, b)| a != b).count();
    assert_eq!((&rows[0], rows.last().unwrap(), rows.len()), (data, fantasy, differing(data, fantasy) + 1));
    assert!(rows.windows(2).all(|pair| differing(&pair[0], &pair[1]) == 1));

    let before = PlainRbm::from(trainer.rbm());
    trainer.update(0).unwrap();
    let [positive, negative] = trace.after_each_push().each_ref().map(PlainRbm::from);
    let versions = [
        (before, &path.before),
        (positive, &path.positive),
        (negative, &path.negative),
        (trainer.rbm().into(), &path.both),
    ];
    for (model, profile) in versions {
        let energies: Vec<f64> = rows.iter().map(|row| model.free_energy(row)).collect();
        assert_all_close(&profile.free_energy, &energies, 1e-3, "F");
    }
    assert!(path.positive.data_change < 0.0 && path.negative.fantasy_change > 0.0);
    assert!(path.both.data_change < path.both.fantasy_change);
}

#[test]
fn each_part_alone_steps_along_its_own_statistics() {
    for mut trainer in on_digits(&["", "centring=false", "method=exact hidden=6", "method=pcd chains=7"]) {
        let trace = trace_after(10, &mut trainer);
        let (shown, parts) = (frame(&trace, 0, 1, 4, 0), trace.after_each_push());
        for (part, statistics, rate) in [(&parts[0], &shown.positive, 0.1), (&parts[1], &shown.negative, -0.1)] {
            let expected: Vec<f32> = shown.before.0.iter().zip(&statistics.0).map(|(w, s)| w + rate * s).collect();
            assert_all_close(&wide(&part.hidden().weights.column(4)), &wide(&expected), 1e-5, "W");
        }
        let [positive, negative, before, both] =
            [&parts[0], &parts[1], &trace.before.rbm, trace.after.rbm()].map(|rbm| flatten(&rbm.into()));
        let together: Vec<f64> = (0..both.len()).map(|at| positive[at] + negative[at] - before[at]).collect();
        assert_all_close(&together, &both, 1e-5, "both parts");
    }
}

#[test]
fn the_components_are_the_covariances_leading_eigenvectors() {
    // Independent coins copied into five, three and one of the columns: variances of 5/4, 3/4 and 1/4.
    let coin_of = [0, 0, 0, 0, 0, 1, 1, 1, 2];
    let components = Components::of(&BitMatrix::from_fn(8, 9, |row, column| row >> coin_of[column] & 1 == 1));
    assert_all_close(&components.shares, &[5.0 / 9.0, 3.0 / 9.0], 1e-4, "shares");
    for (coin, (direction, copies)) in components.directions.iter().zip([5.0_f64, 3.0]).enumerate() {
        let expected = coin_of.map(|own| f64::from(own == coin) / copies.sqrt());
        assert!(dot(direction, &expected).abs() > 0.9999);
    }
    let ends = components.project(&BitMatrix::from_fn(2, 9, |row, _| row == 1));
    let sizes: Vec<f64> = wide(&ends).iter().map(|place| place.abs()).collect();
    assert_all_close(&sizes, &[5.0_f64, 3.0, 5.0, 3.0].map(|copies| copies.sqrt() / 2.0), 1e-2, "places");

    let flat = Components::of(&BitMatrix::zeros(3, 4));
    assert_eq!((flat.shares, flat.project(&seeded(1).noise(1, 4))), ([0.0; 2], vec![0.0; 2]));
}

#[test]
fn the_map_counts_missed_kinds_and_stuck_chains() {
    let data = bars_and_stripes(3);
    let mut map = Map::of(&data);
    assert_eq!(map.ground().kinds.len(), data.rows());
    for time in 1..8 {
        assert_eq!(map.look(time as f64, &data.bits.gather([2, 4 - time % 2]), None).stuck, None);
    }
    let trails = map.look(8.0, &data.bits.gather([2, 4]), None);
    assert_eq!((trails.stuck, trails.span), (Some(vec![0]), [1.0, 8.0]));
    assert_eq!(trails.shares[..6], [0.0, 0.0, 0.5, 0.25, 0.25, 0.0]);
    assert_eq!(trails.looks[7].0[2..], map.ground().points.0[8..10]);
    // A rewind drops the looks that now lie in the future.
    assert_eq!(map.look(1.0, &data.bits.gather([0, 1]), None).looks.len(), 1);
}

#[test]
fn unseen_digits_are_given_their_own_kind() {
    let digits = mnist("t10k");
    let labels = digits.labels.clone().unwrap();
    let mut map = Map::of(&Dataset { grey: None, ..digits.clone() });
    // The map takes every fifth row.
    let zeros = digits.bits.gather((0..labels.len()).filter(|&row| labels[row] == 0 && row % 5 != 0).take(64));
    assert_eq!(map.ground().kinds[0].label.as_deref(), Some("0"));
    assert!(map.look(1.0, &zeros, None).shares[0] > 0.9);
}

#[test]
fn slow_motion_shows_the_swaps_that_tempering_makes() {
    let mut trainer = trainer_on(seeded(1).noise(20, 12), "hidden=5 method=pt temperatures=5 chains=3 initialSpread=2");
    let mut accepted = [0, 0];
    for _ in 0..10 {
        drop(trainer.update(0).unwrap());
        let trace = Trace::of_next_update(&trainer).unwrap();
        let frame = trace.frame(TraceFocus { particle: 2, gibbs: 1, unit: 0, pixel: None });
        let swaps = frame.swaps.unwrap();
        let before = as_floats(&trainer.state().persistent_chains.gather([2, 5, 8, 11, 14]));
        assert_eq!(swaps.before.0.iter().copied().map(f64::from).collect::<Vec<_>>(), before.concat());
        assert_eq!(swaps.after.0[..12], frame.fantasy.0[24..36]);

        // The free energy at coldness c, less the base's own term, which cancels in a swap.
        let (plain, base) = (PlainRbm::from(trainer.rbm()), base_log_odds(&trainer.state().offsets.visible));
        let energy = |rung: usize, v: &[f64]| {
            let c = f64::from(swaps.coldness[rung]);
            let of_pixels: f64 = (0..12).map(|j| (plain.visible_bias[j] - f64::from(base[j])) * v[j]).sum();
            -c * of_pixels - plain.hidden_inputs(v).into_iter().map(|x| softplus(c * x)).sum::<f64>()
        };
        let mut standing: Vec<usize> = (0..5).collect();
        for rung in [0, 2, 1, 3] {
            let (cold, hot, offer) = (&before[standing[rung]], &before[standing[rung + 1]], swaps.offers[rung]);
            let gain = energy(rung, cold) + energy(rung + 1, hot) - energy(rung, hot) - energy(rung + 1, cold);
            assert!((offer.chance - gain.exp().min(1.0)).abs() < 1e-4, "{offer:?} against {gain}");
            standing.swap(rung, rung + usize::from(offer.is_accepted));
            accepted[usize::from(offer.is_accepted)] += 1;
        }
        assert_eq!(swaps.came_from, standing);
    }
    assert!(accepted[0] > 0 && accepted[1] > 0);
}
