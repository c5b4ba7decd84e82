//! Every sampler and every method, against the exact distribution that it should give.

use crate::common::{
    Case, assert_all_close, flatten_gradient, flatten_slopes, random_model, seeded, settings, trainer_at, trainer_on,
};
use rbm_lab::Error;
use rbm_lab::data::bars_and_stripes;
use rbm_lab::kernels::{BitMatrix, Random, Vector};
use rbm_lab::learn::{Optimizer, Trainer};
use rbm_lab::measure::exact::{Distribution, Enumeration, SmallModel, log_likelihood};
use rbm_lab::model::{PlainRbm, Rbm};
use rbm_lab::sample::{Base, Gibbs, Ladder, Tempered};
use rbm_lab::settings::Sampler;

const CHAINS: usize = 20_000;
const SAMPLERS: [Sampler; 2] = [Sampler::Block, Sampler::SingleUnit];

fn draw(from: &Distribution, random: &mut Random) -> BitMatrix {
    let probabilities = from.probabilities();
    let mut state = |_| {
        let mut left = random.uniform();
        probabilities.iter().position(|p| (left -= p, left < 0.0).1).unwrap()
    };
    let states: Vec<usize> = (0..CHAINS).map(&mut state).collect();
    BitMatrix::from_fn(CHAINS, probabilities.len().ilog2() as usize, |row, unit| states[row] >> unit & 1 == 1)
}

/// The largest miss of any state's frequency, in standard errors.
fn worst_miss(rows: &BitMatrix, truth: &Distribution) -> f64 {
    let count = rows.rows() as f64;
    let pairs = Distribution::of_rows(rows).unwrap().probabilities().into_iter().zip(truth.probabilities());
    pairs.map(|(seen, p)| (seen - p).abs() / ((p * (1.0 - p) + 1.0 / count) / count).sqrt()).fold(0.0, f64::max)
}

fn equilibrium(rbm: &PlainRbm) -> Distribution {
    SmallModel::new(rbm).unwrap().equilibrium().clone()
}

#[test]
fn both_gibbs_samplers_leave_the_model_invariant_and_reach_it() {
    for (seed, sampler) in (1..=6).zip(SAMPLERS.into_iter().cycle()) {
        let random = &mut seeded(seed);
        let plain = random_model(4, 3, 1.5, random);
        let (rbm, truth) = (Rbm::from(&plain), equilibrium(&plain));
        let (settled, noise) = (draw(&truth, random), random.noise(CHAINS, 4));
        let mut gibbs = Gibbs::new(&rbm, random);
        assert!(worst_miss(&gibbs.run_with(sampler, &settled, 1).visible, &truth) < 5.0, "{sampler:?}");
        assert!(worst_miss(&noise, &truth) > 20.0);
        assert!(worst_miss(&gibbs.run_with(sampler, &noise, 25).visible, &truth) < 5.0, "{sampler:?}");
    }
}

#[test]
fn tempering_leaves_every_rung_invariant() {
    for (seed, sampler) in (1..=4).zip(SAMPLERS.into_iter().cycle()) {
        let random = &mut seeded(seed);
        let plain = random_model(4, 3, 3.0, random);
        let base = Base { visible: Vector::from_fn(4, |unit| unit as f32 - 2.0), hidden: Vector::zeros(3) };
        let ladder = Ladder { models: Tempered { rbm: &Rbm::from(&plain), base: &base }, rungs: 4, sampler };
        let truth_at = |rung| {
            let c = f64::from(ladder.coldness(rung));
            let scaled = |values: &Vec<f64>| values.iter().map(|value| c * value).collect();
            equilibrium(&PlainRbm {
                weights: plain.weights.iter().map(scaled).collect(),
                visible_bias: (0..4)
                    .map(|j| c * plain.visible_bias[j] + (1.0 - c) * f64::from(base.visible[j]))
                    .collect(),
                hidden_bias: scaled(&plain.hidden_bias),
            })
        };
        let mut states = BitMatrix::zeros(0, 4);
        (0..4).for_each(|rung| states.append(&draw(&truth_at(rung), random)));
        let (coldest, swaps) = ladder.run(&mut states, 2, random);
        let swap_rates = swaps.rates();
        assert_eq!(coldest.visible, states.slice(0..CHAINS));
        assert!(swap_rates.len() == 3 && swap_rates.iter().all(|rate| (0.05..0.99).contains(rate)), "{swap_rates:?}");
        for rung in 0..4 {
            assert!(worst_miss(&states.slice(rung * CHAINS..(rung + 1) * CHAINS), &truth_at(rung)) < 5.0, "{rung}");
        }
    }
}

#[test]
fn exact_draws_follow_the_model_whichever_layer_is_listed() {
    for (visible, hidden) in [(5, 3), (3, 5)] {
        let random = &mut seeded(7);
        let plain = random_model(visible, hidden, 2.0, random);
        let hidden = Enumeration::of(&plain).unwrap().sample_hidden(CHAINS, random);
        assert!(worst_miss(&Rbm::from(&plain).visible().sample(&hidden, random), &equilibrium(&plain)) < 5.0);
    }
}

#[test]
fn tempering_evens_out_two_modes_that_persistent_chains_cannot_cross() {
    let two_modes = PlainRbm { weights: vec![vec![12.0; 4]], visible_bias: vec![-6.0; 4], hidden_bias: vec![-24.0] };
    let miss_of = |method: &str| {
        // The model gives each mode half; one chain in ten starts in the second.
        let mut trainer = trainer_at(
            &two_modes,
            BitMatrix::from_fn(10, 4, |row, _| row == 0),
            &format!("rate=0 chains=500 {method}"),
        );
        let last = (0..300).map(|_| trainer.update(0).unwrap()).last().unwrap();
        worst_miss(&last.fantasy.visible, &equilibrium(&two_modes))
    };
    assert!(miss_of("method=pcd") > 10.0);
    assert!(miss_of("method=pt") < 5.0);
}

#[test]
fn mcmc_gives_noise_after_the_burn_in_and_k_steps() {
    let plain = Case::load("two-pixels").model.0;
    let lopsided = PlainRbm { visible_bias: vec![-3.0, -3.0], weights: vec![vec![5.0, 5.0]], ..plain };
    let model = SmallModel::new(&lopsided).unwrap();
    let particles = |text: &str| {
        let mut trainer =
            trainer_at(&lopsided, BitMatrix::zeros(1, 2), &format!("method=mcmc rate=0 chains=4096 {text}"));
        trainer.update(0).unwrap().fantasy.visible
    };
    let after = |steps| model.after_steps(&Distribution::from_weights(&[1.0; 4]), steps);
    assert!(worst_miss(&particles("burnIn=0"), &after(1)) < 5.0);
    assert!(worst_miss(&particles("burnIn=0"), &after(5)) > 5.0);
    assert!(worst_miss(&particles("burnIn=3 k=2"), &after(5)) < 5.0);

    // One chain's neighbouring particles agree more often than independent ones do, until it is thinned.
    let changes = |rows: BitMatrix| (1..rows.rows()).filter(|&row| rows.get(row, 0) != rows.get(row - 1, 0)).count();
    let thinned = particles("layout=serial k=40");
    assert!(worst_miss(&thinned, model.equilibrium()) < 5.0);
    assert!(changes(particles("layout=serial")) * 10 < changes(thinned) * 9);
}

#[test]
fn method_exact_follows_the_reference_gradient_and_shows_its_two_sides() {
    for name in ["repeated-rows", "more-hidden-than-visible", "bars-and-stripes-3x3", "huge-weights"] {
        let case = Case::load(name);
        let mut trainer = trainer_at(&case.model.0, case.rows(), "method=exact");
        trainer.update(1).unwrap();
        assert_all_close(&flatten_gradient(trainer.gradient()), &flatten_slopes(&case.gradient.0), 1e-6, name);

        trainer.change(trainer.settings().with([("centring", "true")]).unwrap()).unwrap();
        let record = trainer.update(1).unwrap();
        let offsets = &trainer.state().offsets;
        let [positive, negative] = record.unit_statistics(0, offsets.hidden[0], &offsets.visible);
        let shown: Vec<f64> = positive.iter().zip(negative).map(|(p, n)| f64::from(p - n)).collect();
        let used: Vec<f64> = trainer.gradient().weights.column(0).into_iter().map(f64::from).collect();
        assert_all_close(&shown, &used, 1e-5, name);
    }
}

#[test]
fn every_method_learns_and_resumes_bit_for_bit_however_it_is_watched() {
    let rows = bars_and_stripes(3).bits;
    let methods =
        ["exact", "pt temperatures=4", "mcmc burnIn=20", "mcmc layout=serial k=3", "pcd sampler=single-unit k=2"];
    for method in methods {
        let mut trainer =
            trainer_on(rows.clone(), &format!("hidden=8 initialSpread=0.5 rate=0.2 chains=32 method={method}"));
        (0..1500).for_each(|_| drop(trainer.update(0).unwrap()));
        // Independent pixels score −6.24, and the ceiling is −2.64.
        let score = log_likelihood(&trainer.rbm().into(), &rows).unwrap();
        assert!(score > -4.5, "{method}: {score}");

        let mut resumed =
            Trainer::resume(trainer.data().clone(), trainer.settings().clone(), trainer.state().clone()).unwrap();
        (0..5).for_each(|_| drop((trainer.update(0).unwrap(), resumed.update(64).unwrap())));
        assert_eq!(trainer.state(), resumed.state(), "{method}");
    }
}

#[test]
fn a_method_that_cannot_be_afforded_is_refused_and_the_run_goes_on() {
    let mut trainer = trainer_on(seeded(1).noise(4, 784), "hidden=21");
    let refusal = trainer.change(settings("hidden=21 method=exact"));
    assert_eq!(refusal, Err(Error::OutOfReach { units: 21, terms: "2.1e6".into(), limit: 20, most_hidden: Some(20) }));
    assert!(refusal.unwrap_err().to_string().ends_with("is 2^20; use at most 20 hidden units, or another method"));
    trainer_on(seeded(1).noise(4, 784), "hidden=20").change(settings("hidden=20 method=exact")).unwrap();
    let refusal = trainer.change(settings("hidden=21 method=pt chains=4096 temperatures=64"));
    assert!(matches!(refusal, Err(Error::TooManyRowsAtOnce { name, .. }) if name == "chains"));
    assert!(trainer.update(0).unwrap().exact.is_none());
}

#[test]
fn the_rate_fades_in_a_straight_line_and_stays_at_zero() {
    let rates = |text| [0, 100, 150, 199, 200, 999].map(|updates| Optimizer::after(updates, &settings(text)).rate);
    assert_eq!(rates("rate=1 fadeFrom=100 fadeTo=200"), [1.0, 1.0, 0.5, 0.01, 0.0, 0.0]);
    assert_eq!(rates("rate=1 fadeFrom=100"), [1.0; 6]);
    assert_eq!(rates("rate=1 fadeFrom=500 fadeTo=200"), [1.0, 1.0, 1.0, 1.0, 0.0, 0.0]);
}
