//! What holds for every model, tried on seeded random ones, from faint weights to enormous ones.

use crate::common::{assert_all_close, flatten, flatten_slopes, random_model, seeded};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rbm_lab::kernels::BitMatrix;
use rbm_lab::measure::exact::{Distribution, SmallModel, exact_gradient, log_likelihood, log_z, state_units};
use rbm_lab::measure::log_sum_exp;
use rbm_lab::model::PlainRbm;

fn model_and_rows(spreads: &'static [f64]) -> impl Strategy<Value = (PlainRbm, BitMatrix)> {
    let choices = (1..=7usize, 1..=7usize, prop::sample::select(spreads), 1..20usize, any::<u32>());
    choices.prop_map(|(visible, hidden, spread, rows, seed)| {
        let random = &mut seeded(seed);
        (random_model(visible, hidden, spread, random), random.noise(rows, visible))
    })
}

const ANY_SIZE: &[f64] = &[0.01, 1.0, 5.0, 100.0, 1000.0];

fn swapped(rbm: &PlainRbm) -> PlainRbm {
    PlainRbm {
        weights: (0..rbm.visible_bias.len()).map(|j| rbm.weights.iter().map(|row| row[j]).collect()).collect(),
        visible_bias: rbm.hidden_bias.clone(),
        hidden_bias: rbm.visible_bias.clone(),
    }
}

fn nudged(rbm: &PlainRbm, parameter: usize, by: f64) -> PlainRbm {
    let mut rbm = rbm.clone();
    let mut parameters = rbm.weights.iter_mut().flatten().chain(&mut rbm.visible_bias).chain(&mut rbm.hidden_bias);
    *parameters.nth(parameter).unwrap() += by;
    rbm
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn z_is_the_sum_over_both_layers_whichever_is_called_visible((rbm, _) in model_and_rows(ANY_SIZE)) {
        let (visible, hidden) = (rbm.visible_bias.len(), rbm.hidden_bias.len());
        let log_weight = |state| -rbm.energy(&state_units(state, visible), &state_units(state >> visible, hidden));
        let truth = log_sum_exp((0..1 << (visible + hidden)).map(log_weight));
        assert_all_close(&[log_z(&rbm).unwrap(), log_z(&swapped(&rbm)).unwrap()], &[truth; 2], 1e-9, "log Z");
    }

    #[test]
    fn the_probabilities_of_all_states_sum_to_one((rbm, _) in model_and_rows(ANY_SIZE)) {
        let visible = rbm.visible_bias.len();
        let row = |state: usize| BitMatrix::from_fn(1, visible, |_, unit| state >> unit & 1 == 1);
        let total: f64 = (0..1 << visible).map(|state| log_likelihood(&rbm, &row(state)).unwrap().exp()).sum();
        assert_all_close(&[total], &[1.0], 1e-9, "the total");
    }

    #[test]
    fn the_gradient_equals_finite_differences((rbm, rows) in model_and_rows(ANY_SIZE)) {
        const NUDGE: f64 = 1e-4;
        let at = |parameter, by| log_likelihood(&nudged(&rbm, parameter, by), &rows).unwrap();
        let slope = |parameter| (at(parameter, NUDGE) - at(parameter, -NUDGE)) / (2.0 * NUDGE);
        let slopes: Vec<f64> = (0..flatten(&rbm).len()).map(slope).collect();
        assert_all_close(&flatten_slopes(&exact_gradient(&rbm, &rows).unwrap()), &slopes, 1e-6, "the gradient");
    }

    #[test]
    fn a_step_leaves_the_model_invariant((rbm, _) in model_and_rows(ANY_SIZE)) {
        let model = SmallModel::new(&rbm).unwrap();
        let (before, after) = (model.equilibrium(), model.step(model.equilibrium()));
        assert_all_close(after.log_probabilities(), before.log_probabilities(), 1e-8, "log P∞");
    }

    #[test]
    fn steps_sum_to_one_and_never_move_away_from_the_model((rbm, rows) in model_and_rows(ANY_SIZE)) {
        let (model, data) = (SmallModel::new(&rbm).unwrap(), Distribution::of_rows(&rows).unwrap());
        let mut before = data.clone();
        for _ in 0..8 {
            let after = model.step(&before);
            let found = model.divergences(&data, &after);
            assert_all_close(&[after.probabilities().iter().sum()], &[1.0], 1e-12, "the total");
            prop_assert!(found.kl_data_k.is_finite());
            prop_assert!(found.kl_k_model <= before.kl(model.equilibrium()) + 1e-9);
            let without_z = found.free_energy_gap + after.entropy() - data.entropy();
            assert_all_close(&[found.contrastive_divergence], &[without_z], 1e-8, "contrastive divergence");
            before = after;
        }
    }

    #[test]
    fn the_cd_gradient_becomes_the_true_one((rbm, rows) in model_and_rows(&[0.01, 1.0])) {
        let (model, data) = (SmallModel::new(&rbm).unwrap(), Distribution::of_rows(&rows).unwrap());
        let expected = model.gradient(&data, &model.after_steps(&data, 50));
        assert_all_close(&flatten_slopes(&expected), &flatten_slopes(&exact_gradient(&rbm, &rows).unwrap()), 1e-9, "CD-50");
    }
}

#[test]
fn products_over_a_wide_layer_do_not_overflow() {
    for spread in [3.0, 60.0, 400.0] {
        let rbm = random_model(1500, 6, spread, &mut seeded(9));
        let mirror = swapped(&rbm);
        let truth = log_sum_exp((0..64).map(|state| -mirror.free_energy(&state_units(state, 6))));
        assert_all_close(&[log_z(&rbm).unwrap()], &[truth], 1e-12 * truth, "log Z");
    }
}
