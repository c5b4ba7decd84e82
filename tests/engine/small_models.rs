//! The pictures of the Small models screen, each checked by another route to the same number.

use std::collections::BTreeSet;

use crate::common::{
    assert_agrees, assert_all_close, flatten, flatten_gradient, flatten_slopes, method_names, settings,
};
use rbm_lab::Error;
use rbm_lab::data::pattern_set;
use rbm_lab::inspect::Push;
use rbm_lab::learn::Trainer;
use rbm_lab::measure::Quantity;
use rbm_lab::measure::exact::SmallModel;
use rbm_lab::model::PlainRbm;
use rbm_lab::model::plain::dot;
use rbm_lab::small_models::cost::{PartitionSum, projected_seconds};
use rbm_lab::small_models::line::{
    bins_of, by_bin, code_of, drawn_shape, named_shape, point_mass, rows_of, total_variation,
};
use rbm_lab::small_models::patterns::PatternRun;
use rbm_lab::small_models::steps::{LADDER, MIXED};
use rbm_lab::small_models::{LineRun, SmallModelError, bias, chains, phases, steps};

fn trained(shape: &str, changes: &str, updates: usize) -> LineRun {
    let settings = settings(&format!("hidden=8 rate=0.25 initialSpread=2 method=exact {changes}"));
    let mut run = LineRun::new(named_shape(shape, 32).unwrap(), 200, settings).unwrap();
    advance(&mut run, None, updates);
    run
}

fn advance(run: &mut LineRun, alone: Option<Push>, updates: usize) {
    (0..updates).for_each(|_| run.update(alone).unwrap());
}

#[test]
fn neighbouring_bins_differ_in_one_bit_and_decode_again() {
    let bins: Vec<_> = (0..64).collect();
    assert_eq!(bins_of(&rows_of(&bins, 64)), bins);
    assert!((1..64).all(|bin| (code_of(bin) ^ code_of(bin - 1)).is_power_of_two()));
}

#[test]
fn a_drawing_is_fitted_to_the_bins_or_refused() {
    assert_eq!(drawn_shape("13", 4).unwrap(), [0.125, 0.125, 0.375, 0.375]);
    assert_eq!(drawn_shape("0a0u", 2).unwrap(), [0.25, 0.75]);
    for drawing in ["", "000", "1-2", "七", &"1".repeat(65)] {
        assert_eq!(drawn_shape(drawing, 32), Err(SmallModelError::BadDrawing), "{drawing}");
    }
}

#[test]
fn the_area_is_z_and_the_arrows_balance_where_the_shares_do() {
    for method in &method_names() {
        let run = trained("two-bumps", &format!("method={method}"), 30);
        let picture = phases::picture(&run).unwrap();
        let sums = [&picture.truth, &picture.sample, &picture.model].map(|list| list.iter().sum());
        assert_all_close(&sums, &[1.0; 3], 1e-12, method);
        let weights = [&picture.data, &picture.fantasy].map(|list| list.iter().sum());
        match run.trainer.clone().update(0).unwrap().weighting {
            Some(weighting) => assert_all_close(&weights, &weighting.mean_weights().map(f64::from), 1e-5, method),
            None => assert_all_close(&weights, &[1.0; 2], 1e-12, method),
        }
        let z = picture.unnormalized.iter().sum::<f64>() * 10f64.powf(picture.exponent);
        assert_all_close(&[z.ln()], &[rbm_lab::measure::exact::log_z(&run.rbm()).unwrap()], 1e-9, "log Z");
        for bin in 0..32 {
            let (data, fantasy, up, down) =
                (picture.data[bin], picture.fantasy[bin], picture.up[bin], picture.down[bin]);
            assert_eq!((up > 0.0, down < 0.0), (data > 0.0, fantasy > 0.0), "{method}, bin {bin}");
            // To first order an arrow is rate × share × the squared length of the bin's statistics.
            let means = run.model().unwrap().statistics(&point_mass(bin, 32));
            let statistics = [means.products.concat(), means.visible, means.hidden].concat();
            let per_share = 0.25 * dot(&statistics, &statistics);
            assert_all_close(&[up], &[per_share * data], 0.1 * up + 1e-12, "up");
            assert_all_close(&[down], &[-per_share * fantasy], 1e-12 - 0.1 * down, "down");
        }
    }
}

#[test]
fn a_method_of_flips_pushes_down_just_the_bins_that_are_one_bit_from_the_sample() {
    let run = LineRun::new(named_shape("islands", 32).unwrap(), 5, settings("method=pl hidden=8")).unwrap();
    let picture = phases::picture(&run).unwrap();
    let is_beside =
        |bin| (0..32).any(|other| picture.sample[other] > 0.0 && (code_of(bin) ^ code_of(other)).count_ones() == 1);
    assert!((0..32).all(|bin| (picture.down[bin] < 0.0) == is_beside(bin)));
    assert!(!(0..32).all(is_beside));
}

#[test]
fn the_two_phases_alone_add_up_to_the_real_update() {
    for method in &method_names() {
        let run = trained("two-bumps", &format!("method={method}"), 10);
        let [both, positive, negative] = [None, Some(Push::Positive), Some(Push::Negative)].map(|alone| {
            let mut copy = run.clone();
            advance(&mut copy, alone, 1);
            flatten(&copy.rbm()).iter().zip(flatten(&run.rbm())).map(|(new, old)| new - old).collect::<Vec<_>>()
        });
        let sum: Vec<_> = positive.iter().zip(&negative).map(|(up, down)| up + down).collect();
        assert_all_close(&sum, &both, 1e-6, method);
        assert!(positive.iter().all(|&step| step > 0.0) && negative.iter().all(|&step| step < 1e-6));
    }
}

#[test]
fn either_phase_alone_ruins_the_model_and_takes_z_with_it() {
    for seed in 1..=3 {
        let run = trained("two-bumps", &format!("seed={seed}"), 2000);
        let before = phases::picture(&run).unwrap();
        assert!(before.history.last().unwrap().kl_data_model < 0.1 * before.history[0].kl_data_model);
        for (alone, direction) in [(Some(Push::Positive), 1.0), (Some(Push::Negative), -1.0)] {
            let mut copy = run.clone();
            advance(&mut copy, alone, 80);
            let after = phases::picture(&copy).unwrap();
            assert!(direction * (after.log_z - before.log_z) > 3.0, "{alone:?}");
            assert!(after.log_likelihood < before.log_likelihood - 1.0, "{alone:?}");
        }
    }
}

#[test]
fn a_small_sample_is_overfitted() {
    for seed in 1..=3 {
        let settings = settings(&format!("hidden=8 rate=0.25 initialSpread=2 method=exact seed={seed}"));
        let mut run = LineRun::new(named_shape("two-bumps", 32).unwrap(), 10, settings).unwrap();
        advance(&mut run, None, 2000);
        let history = run.history().unwrap();
        let best = history.iter().min_by(|a, b| a.kl_truth_model.total_cmp(&b.kl_truth_model)).unwrap();
        let last = history.last().unwrap();
        assert!(last.kl_data_model < best.kl_data_model && last.kl_truth_model > best.kl_truth_model + 0.3, "{seed}");
    }
}

#[test]
fn the_ladder_agrees_with_single_steps() {
    let run = trained("two-bumps", "", 300);
    let (picture, model, data) = (steps::picture(&run).unwrap(), run.model().unwrap(), run.data());
    let (mut p_k, mut mixing_time) = (data.clone(), None);
    for k in 0..=LADDER[LADDER.len() - 1] {
        let distance = total_variation(&p_k.probabilities(), &model.equilibrium().probabilities());
        mixing_time = mixing_time.or((distance < MIXED).then_some(k));
        if let Ok(rung) = LADDER.binary_search(&k) {
            assert_all_close(&picture.from_data.distributions[rung], &by_bin(&p_k.probabilities()), 1e-10, "Pₖ");
            let (shown, truth) = (picture.divergences[rung], model.divergences(&data, &p_k));
            assert_all_close(&[shown.kl_data_k, shown.kl_k_model], &[truth.kl_data_k, truth.kl_k_model], 1e-9, "KL");
        }
        p_k = model.step(&p_k);
    }
    assert_eq!(picture.from_data.mixing_time, mixing_time);
    assert!(picture.from_noise.mixing_time.unwrap() > mixing_time.unwrap());
}

#[test]
fn what_is_zero_in_theory_shows_no_rounding_error() {
    for updates in [0, 7, 40, 300] {
        let picture = steps::picture(&trained("two-bumps", "", updates)).unwrap();
        let (at_start, at_infinity) = (picture.divergences[0], picture.divergences[LADDER.len()]);
        let zeros = [at_start.kl_data_k, at_start.contrastive_divergence, at_start.free_energy_gap];
        assert_eq!((zeros, at_infinity.kl_k_model), ([0.0; 3], 0.0), "after {updates} updates");
        assert_eq!([picture.from_data, picture.from_noise].map(|walk| walk.distances[LADDER.len()]), [0.0; 2]);
    }
}

#[test]
fn bias_and_variance_are_those_of_the_real_trainer() {
    let run = trained("two-bumps", "", 300);
    let model = run.model().unwrap();
    let truth = flatten_slopes(&model.gradient(&run.data(), model.equilibrium()));
    for k in [1, 5] {
        let picture = bias::picture(&run, k).unwrap();
        let error = picture.errors.iter().find(|error| error.k == k).unwrap();
        let real_gradient = |seed| {
            let settings = settings(&format!("hidden=8 batch=all centring=false k={k} seed={seed}"));
            let mut trainer =
                Trainer::resume(run.trainer.data().clone(), settings, run.trainer.state().clone()).unwrap();
            trainer.update(1).unwrap();
            flatten_gradient(trainer.gradient())
        };
        let gradients: Vec<_> = (0..2000).map(real_gradient).collect();
        let mean_of = |of: &dyn Fn(&Vec<f64>) -> f64| Quantity::mean_of(&gradients.iter().map(of).collect::<Vec<_>>());
        let squared_miss = mean_of(&|gradient| gradient.iter().zip(&truth).map(|(a, b)| (a - b) * (a - b)).sum());
        assert_agrees(squared_miss, error.bias * error.bias + error.variance, 0.0, "bias² + variance");
        assert_agrees(mean_of(&|gradient| dot(gradient, &truth) / picture.true_length), error.tip[0], 0.0, "along");
        for axis in 0..2 {
            let cloud: Vec<_> = picture.cloud.iter().map(|point| point[axis]).collect();
            assert_agrees(Quantity::mean_of(&cloud), error.tip[axis], 0.0, "cloud");
        }
        let last = picture.errors.last().unwrap();
        assert!(last.bias < 1e-9 && last.angle < 1e-6 && error.angle > 0.1);
    }
}

#[test]
fn both_ways_of_chaining_cost_the_same_and_reach_the_model() {
    let picture = chains::picture(&trained("two-bumps", "", 100), 500, 50, 0).unwrap();
    let cost = |paths: &[Vec<usize>]| paths.iter().map(|path| path.len() - 1).sum::<usize>();
    assert_eq!((cost(&picture.one.paths), cost(&picture.many.paths)), (25_000, 25_000));
    for sampling in [&picture.one, &picture.many] {
        for (&share, &p) in sampling.shares.iter().zip(&picture.model) {
            assert!((share - p).abs() < 5.0 * (p / 500.0).sqrt() + 0.004, "{share} against {p}");
        }
    }
}

#[test]
fn the_shifter_set_shifts() {
    let set = pattern_set("shifter-8").unwrap();
    let rows: BTreeSet<_> = set.bits.to_bytes().chunks(19).map(<[u8]>::to_vec).collect();
    assert_eq!((set.columns(), rows.len(), set.rows()), (19, 768, 768));
    for row in rows {
        let mut string = row[..8].to_vec();
        match row[8..11] {
            [1, 0, 0] => string.rotate_left(1),
            [0, 0, 1] => string.rotate_right(1),
            _ => assert_eq!(row[8..11], [0, 1, 0]),
        }
        assert_eq!(string, row[11..]);
    }
    assert!(set.bits.evenly_spaced(64).column_means().iter().all(|mean| (0.25..0.75).contains(mean)));
    assert!(["shifter-2", "shifter-9", "shifter"].into_iter().all(|name| pattern_set(name).is_none()));
}

#[test]
fn the_most_probable_states_are_the_most_probable() {
    let (set, settings) = (pattern_set("bars-and-stripes-3").unwrap(), settings("hidden=9 batch=all k=5 rate=0.5"));
    let mut run = PatternRun::new(set.clone(), settings.clone()).unwrap();
    let mut twin = Trainer::new(set.into(), settings).unwrap();
    for _ in 0..3000 {
        run.update(None).unwrap();
        twin.update(0).unwrap();
    }
    let picture = run.picture().unwrap();
    let mut all = SmallModel::new(&PlainRbm::from(twin.rbm())).unwrap().equilibrium().probabilities();
    for ranked in &picture.most_probable {
        assert_all_close(&[ranked.probability], &[all[ranked.state as usize]], 1e-12, "probability");
    }
    all.sort_by(|a, b| b.total_cmp(a));
    let shown: Vec<_> = picture.most_probable.iter().map(|ranked| ranked.probability).collect();
    assert_all_close(&shown, &all[..32], 1e-6, "order");
    assert!(picture.most_probable[..14].iter().all(|ranked| ranked.in_set));
    assert_all_close(&[picture.on_set, picture.ceiling], &[shown[..14].iter().sum(), -(14f64.ln())], 1e-9, "totals");
    assert!(picture.history.iter().all(|mark| mark.log_likelihood < picture.ceiling));
}

#[test]
fn z_takes_twice_the_blocks_with_each_unit_and_is_refused_past_twenty() {
    let blocks = |hidden| {
        let mut sum = PartitionSum::new(hidden).unwrap();
        (1..).find(|_| sum.advance().is_some()).unwrap()
    };
    assert_eq!(2 * blocks(16), blocks(17));
    assert!(matches!(PartitionSum::new(128), Err(Error::OutOfReach { units: 128, terms, .. }) if terms == "3.4e38"));
    assert_eq!(projected_seconds(23, 20, 1.5), 12.0);
}
