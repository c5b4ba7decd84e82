//! The estimate of log Z, against models whose Z is exact.

use crate::common::{assert_agrees, assert_all_close, assert_holds, mnist, random_model, read, seeded, trainer_on};
use rbm_lab::finding_z::picture_rounds;
use rbm_lab::kernels::{BitMatrix, Vector};
use rbm_lab::measure::exact::log_z;
use rbm_lab::measure::log_z::{
    Annealer, Annealing, AnnealingBudget, AnnealingStatus, CoolingSchedule, Direction, Inquiry, Partition, Regions,
    Rounds, Runs, Steps, Tasks,
};
use rbm_lab::measure::{Doubt, Figure, Job, Quantity, finish, mean, variance};
use rbm_lab::model::plain::{dot, softplus};
use rbm_lab::model::{Ising, PlainRbm, Rbm};
use rbm_lab::sample::Base;
use rbm_lab::store::read_model;

fn model_in(path: &str) -> Rbm {
    read_model(&read(path)).unwrap()
}

fn inquiry<'a>(rbm: &'a Rbm, data: &'a BitMatrix, steps: Steps, seed: u32) -> Inquiry<'a> {
    Inquiry { rbm, data, budget: AnnealingBudget { steps, ..AnnealingBudget::FULL }, seed }
}

fn annealed(rbm: &Rbm, data: &BitMatrix, steps: Steps, seed: u32) -> Partition {
    finish(async |progress| inquiry(rbm, data, steps, seed).annealed(&Tasks::default(), &mut |_| (), progress).await)
}

const UNTIL_SETTLED: Steps = AnnealingBudget::FULL.steps;

fn runs_of(annealer: &Annealer, base: &Base, schedule: &CoolingSchedule, direction: Direction, seed: u32) -> Runs {
    let annealing =
        Annealing { base: base.clone(), schedule: schedule.clone(), direction, stream: (seed, 0), pictured: 0 };
    finish(async |progress| annealer.anneal(&annealing, progress).await)
}

#[test]
fn a_digit_model_settles_by_itself_on_its_exact_log_z() {
    let (rbm, rows) = (model_in("data/models/pcd-16.safetensors"), mnist("t10k").bits);
    let mut on_the_way = Vec::new();
    let found = finish(async |progress| {
        let note = &mut |partition: &Partition| on_the_way.push(partition.clone());
        inquiry(&rbm, &rows, UNTIL_SETTLED, 1).annealed(&Tasks::default(), note, progress).await
    });
    let truth = log_z(&(&rbm).into()).unwrap();
    assert_holds(found.log_z.into(), truth, 1.5);
    assert_holds(found.by_melting.unwrap().into(), truth, 4.0);
    assert_eq!((found.annealing.unwrap().status, &found.doubts[..]), (AnnealingStatus::Settled, &[][..]));
    assert!(!on_the_way.is_empty());
    for earlier in on_the_way {
        assert_eq!(earlier.annealing.unwrap().status, AnnealingStatus::Unfinished);
        assert_holds(earlier.log_z.into(), truth, 100.0);
    }
}

#[test]
fn a_model_with_one_mode_is_right_however_hurried() {
    let rbm = model_in("tests/fixtures/reference/digits-16.safetensors");
    assert_holds(annealed(&rbm, &mnist("t10k").bits, Steps::Exactly(8), 1).log_z.into(), 189.533_433_422_556, 2.5);
}

#[test]
fn a_budget_that_runs_out_is_reported() {
    let random = &mut seeded(1);
    let (rbm, rows) = (Rbm::from(&random_model(200, 200, 0.3, random)), random.noise(50, 200));
    let found = annealed(&rbm, &rows, Steps::UpTo(12), 1);
    let summary = found.annealing.unwrap();
    assert_eq!((summary.steps, summary.status), (10, AnnealingStatus::BudgetSpent));
    assert!(matches!(found.doubts[0], Doubt::FewEffectiveRuns { runs: 64, .. }), "{:?}", found.doubts);
}

/// Stopping when the range looks narrow would favour the rounds in which no heavy run came up.
#[test]
fn estimates_that_stop_by_themselves_are_not_low_and_their_ranges_hold() {
    let ising = Ising { side: 6, temperature: 1.2 };
    let (rbm, rows, truth) = (ising.as_rbm(), seeded(1).noise(256, 36), ising.log_z_of_rbm());
    let found: Vec<Partition> = (0..20).map(|seed| annealed(&rbm, &rows, UNTIL_SETTLED, seed)).collect();
    found.iter().for_each(|each| assert_holds(each.log_z.into(), truth, 1.5 + 1e-9));
    let shares: Vec<f64> = found.iter().map(|each| (each.log_z.value - truth).exp()).collect();
    assert_agrees(Quantity::mean_of(&shares), 1.0, 0.0, "Z");
}

/// With these seeds, the round of 300 steps is narrow and most of a nat low.
#[test]
fn a_short_round_that_has_missed_the_heavy_runs_does_not_end_the_estimate() {
    let (rbm, rows) = (model_in("data/models/pcd-16.safetensors"), mnist("t10k").bits);
    let truth = log_z(&(&rbm).into()).unwrap();
    for seed in [61, 70] {
        let short = Figure::from(annealed(&rbm, &rows, Steps::Exactly(300), seed).log_z);
        assert!(short.high.unwrap() < truth && short.high.unwrap() - short.value < 0.75, "{short:?}");
        assert_holds(annealed(&rbm, &rows, UNTIL_SETTLED, seed).log_z.into(), truth, 1.5);
    }
}

/// Its deepest modes are far from the data, and about one climb in a thousand reaches one.
#[test]
fn the_search_finds_the_narrow_modes_of_the_pretrained_cd_model() {
    let (rbm, rows) = (model_in("data/models/cd.safetensors"), mnist("t10k").bits);
    for seed in 1..=3 {
        let found = annealed(&rbm, &rows, Steps::Exactly(300), seed);
        // Without them, log Z would be 435.6.
        assert!(found.log_z.value > 437.0 && found.missed_mode.is_some(), "{:?}", found.log_z);
    }
}

#[test]
fn both_directions_agree_with_the_truth_and_their_errors_are_honest() {
    let plain = random_model(10, 6, 1.5, &mut seeded(5));
    let base = Base { visible: Vector::from_fn(10, |unit| unit as f32 / 5.0 - 1.0), hidden: Vector::zeros(6) };
    let (annealer, truth, schedule) =
        (Annealer::new((&plain).into()), log_z(&plain).unwrap(), CoolingSchedule::even(200));
    let squared_miss = |seed| {
        let melting = Direction::Melting { from: seeded(6).noise(64, 10), burn_in: 30 };
        assert_agrees(runs_of(&annealer, &base, &schedule, melting, seed).log_z_by_melting(), truth, 0.01, "melting");
        let cooling = runs_of(&annealer, &base, &schedule, Direction::Cooling { runs: 64 }, seed).log_z();
        ((cooling.value - truth) / cooling.standard_error.unwrap()).powi(2)
    };
    // A mean of 40 squared standard normals is 1 ± 0.22.
    let mean_square = mean(&(0..40).map(squared_miss).collect::<Vec<_>>());
    assert!((0.4..1.9).contains(&mean_square), "{mean_square}");
}

/// A long schedule forgives a step at the wrong temperature, but Z must come out unbiased however short it is.
#[test]
fn three_steps_of_annealing_are_right_on_average() {
    let plain = random_model(5, 4, 1.5, &mut seeded(7));
    let base = Base {
        visible: Vector::from_fn(5, |unit| 1.0 - unit as f32 / 2.0),
        hidden: Vector::from_fn(4, |unit| unit as f32 - 1.0),
    };
    let (annealer, truth, even) = (Annealer::new((&plain).into()), log_z(&plain).unwrap(), CoolingSchedule::even(3));
    let cool = |schedule: &_, seed| runs_of(&annealer, &base, schedule, Direction::Cooling { runs: 32 }, seed);
    let melt = |schedule: &_, seed| {
        runs_of(&annealer, &base, schedule, Direction::Melting { from: BitMatrix::zeros(32, 5), burn_in: 30 }, seed)
    };
    let uneven = even.respaced(3, &cool(&even, 0), &melt(&even, 0));
    assert_ne!(uneven.coldness(1), even.coldness(1));
    let shares =
        |of_seed: &dyn Fn(u32) -> f64| Quantity::mean_of(&(1..4000).map(of_seed).map(f64::exp).collect::<Vec<_>>());
    assert_agrees(shares(&|seed| cool(&uneven, seed).log_mass() - truth), 1.0, 0.0, "Z");
    assert_agrees(shares(&|seed| melt(&uneven, seed).log_mass() + truth), 1.0, 0.0, "1 / Z");
}

#[test]
fn the_integer_sums_estimate_the_real_model_and_not_its_rounded_copy() {
    // One huge bias makes the grid coarse, and every weight lies just short of the first step of it.
    let mut plain =
        PlainRbm { weights: vec![vec![0.0078; 200]; 8], visible_bias: vec![2.0; 200], hidden_bias: vec![1.0; 8] };
    plain.visible_bias[0] = -400.0;
    let (rbm, truth) = (Rbm::from(&plain), log_z(&plain).unwrap());
    assert_eq!(rbm.rounded().scale(), 64.0);
    assert!(log_z(&(&Rbm::from(&rbm.rounded())).into()).unwrap() < truth - 5.0);
    let base = Base { visible: rbm.visible_bias().clone(), hidden: rbm.hidden().bias.clone() };
    let (annealer, schedule) = (Annealer::new(rbm), CoolingSchedule::even(5));
    let cooled = runs_of(&annealer, &base, &schedule, Direction::Cooling { runs: 1024 }, 1);
    assert_agrees(cooled.log_z(), truth, 0.0, "cooling");
    assert!(cooled.log_z().standard_error.unwrap() < 0.1);
}

#[test]
fn spacing_the_steps_narrows_the_weights() {
    let ising = Ising { side: 8, temperature: 1.0 };
    let (rbm, rows) = (ising.as_rbm(), seeded(1).noise(256, 64));
    let mut rounds = Rounds::new(&rbm, &rows, 256, 1, &Tasks::default());
    for steps in [30, 100, 300, 300] {
        finish(async |progress| rounds.add(steps, progress).await.cooled.count());
    }
    let cooling = Direction::Cooling { runs: 256 };
    let even = runs_of(&Annealer::new(rbm), &rounds.base, &CoolingSchedule::even(300), cooling, 1);
    let [spaced, even] = [&rounds.done[3].cooled, &even].map(|runs| variance(&runs.log_weights));
    // The log of a ratio of two variances of 256 samples has a standard error of 0.125.
    assert!(libm::log(even / spaced) > 0.25, "{spaced} against {even}");
}

#[test]
fn another_thread_can_make_any_of_the_annealings_in_any_order() {
    let random = &mut seeded(4);
    let (rbm, rows) = (Rbm::from(&random_model(30, 30, 1.0, random)), random.noise(10, 30));
    let (tasks, helper, mut in_hand, mut lent) = (Tasks::default(), Annealer::new(rbm.clone()), Vec::new(), 0);
    let mut job =
        Job::new(async |progress| inquiry(&rbm, &rows, UNTIL_SETTLED, 1).annealed(&tasks, &mut |_| (), progress).await);
    let found = loop {
        if let Some(found) = job.advance() {
            break found;
        }
        in_hand.extend(tasks.take());
        if let Some((place, annealing)) = in_hand.pop_if(|_| tasks.is_waiting()) {
            tasks.give(place, finish(async |progress| helper.anneal(&annealing, progress).await));
            lent += 1;
        }
    };
    assert!(lent > 20);
    assert_eq!(found, annealed(&rbm, &rows, UNTIL_SETTLED, 1));
}

#[test]
fn a_part_of_z_that_two_bases_both_reach_is_counted_once() {
    let base = |log_odds: f32| Base { visible: Vector::from(&[log_odds][..]), hidden: Vector::zeros(1) };
    // One pixel, whose two states hold 3 and 5 of Z. Each base's runs find both, and so all of Z.
    let (visible, log_weights) =
        (BitMatrix::from_fn(4, 1, |run, _| run >= 2), [4.0, 8.0, 4.0, 16.0].map(f64::ln).into());
    let runs = Runs { visible, log_weights, traces: Vec::new(), pictures: Vec::new() };
    let mut regions = Regions::new(base(-1.0), &runs, 0.0);
    regions.add(&base(1.0), &runs);
    assert_all_close(&[regions.log_z().value.exp(), regions.log_mass_of_modes().exp()], &[8.0, 5.0], 1e-9, "Z");
}

#[test]
fn a_mode_that_plain_annealing_misses_is_found_counted_and_shown() {
    let rows = mnist("train").bits;
    let mut trainer = trainer_on(rows.clone(), "hidden=20");
    (0..10_000).for_each(|_| drop(trainer.update(0).unwrap()));
    let (rbm, plain) = (trainer.rbm(), PlainRbm::from(trainer.rbm()));
    let (truth, base) = (log_z(&plain).unwrap(), Base::of_data(&rows.column_means(), rbm));
    let cooling = Direction::Cooling { runs: 32 };
    assert!(
        runs_of(&Annealer::new(rbm.clone()), &base, &CoolingSchedule::even(2000), cooling, 1).log_mass() < truth - 3.0
    );

    let found = annealed(rbm, &rows, UNTIL_SETTLED, 1);
    assert_holds(found.log_z.into(), truth, 3.0);
    assert!(matches!(found.doubts[..], [Doubt::MissedMode { share }] if share > 0.9), "{:?}", found.doubts);
    let picture: Vec<f64> = found.missed_mode.unwrap().picture.iter().map(|p| p.round().into()).collect();
    let code: Vec<f64> = plain.p_hidden_given(&picture).into_iter().map(f64::round).collect();
    let of_code = dot(&plain.hidden_bias, &code) + plain.visible_inputs(&code).into_iter().map(softplus).sum::<f64>();
    assert!((of_code - truth).exp() > 0.3, "the picture's one hidden state holds much of the probability");
}

#[test]
fn the_screen_draws_the_rounds_of_the_estimate_itself() {
    let (rbm, rows) = (model_in("data/models/cd-16.safetensors"), mnist("t10k").bits);
    let (asked, mut rounds) = (inquiry(&rbm, &rows, Steps::UpTo(300), 7), Vec::new());
    let examples = rows.slice(0..3);
    finish(async |progress| {
        picture_rounds(asked, &examples, None, &Tasks::default(), |round| rounds.push(round), progress).await
    });
    assert_eq!(rounds.iter().map(|round| round.steps).collect::<Vec<_>>(), [1, 3, 10, 30, 100, 300]);
    let (last, found) = (&rounds[5], annealed(&rbm, &rows, Steps::Exactly(300), 7));
    let searched = &last.searched.as_ref().unwrap().estimate;
    assert_eq!(searched.log_z, Figure::from(found.log_z));
    assert_eq!(last.exact, log_z(&(&rbm).into()).ok());
    assert_eq!(searched.examples[2].value, -rbm.free_energies(&examples)[2] - found.log_z.value);

    // The fan ends at the log-weights that give the shares, and is centred all the way.
    let ends: Vec<f64> = last.fan.iter().map(|run| f64::from(run[64])).collect();
    let total: f64 = ends.iter().map(|end| end.exp()).sum();
    assert_all_close(&ends.iter().map(|end| end.exp() / total).collect::<Vec<_>>(), &last.shares, 1e-4, "shares");
    assert!(last.shares.is_sorted_by(|a, b| a >= b));
    assert!(last.fan.iter().map(|run| run[30]).sum::<f32>().abs() < 0.01);
    assert_eq!((last.coldness[0], last.coldness[64], last.pictures.0.len()), (0.0, 1.0, 65 * 4 * 784));
}

#[test]
fn the_ising_model_has_the_z_of_its_formula_as_spins_and_as_an_rbm() {
    for (side, temperature) in [(3, 1.5), (4, 2.269), (4, 3.2)] {
        let ising = Ising { side, temperature };
        let weight = |state: u32| {
            let agreement = |[a, b]: [usize; 2]| if state >> a & 1 == state >> b & 1 { 1.0 } else { -1.0 };
            (ising.bonds().map(agreement).sum::<f64>() / temperature).exp()
        };
        assert!(((0..1 << ising.spins()).map(weight).sum::<f64>().ln() - ising.log_z()).abs() < 1e-9);
        assert!((log_z(&(&ising.as_rbm()).into()).unwrap() - ising.log_z_of_rbm()).abs() < 1e-5);
    }
    let at_full_size = [2.269, 1.8].map(|temperature| Ising { side: 28, temperature }.log_z_of_rbm());
    assert_all_close(&at_full_size, &[110.55, 56.92], 0.005, "log Z");
}
