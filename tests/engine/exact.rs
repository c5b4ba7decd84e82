//! The exact machinery against an independent implementation's values.

use crate::common::{Case, SMALL_CASES, flatten_slopes, mnist, random_model, read, seeded};
use rbm_lab::Error;
use rbm_lab::measure::exact::{Distribution, SmallModel, exact_gradient, kl_data_1, log_likelihood, log_z};
use rbm_lab::measure::finish;
use rbm_lab::model::PlainRbm;
use rbm_lab::store::read_model;

#[track_caller]
fn assert_matches(actual: &[f64], expected: &[f64], what: &str) {
    assert_eq!(actual.len(), expected.len(), "{what}");
    for (actual, expected) in actual.iter().zip(expected) {
        assert!((actual - expected).abs() <= 1e-6 * expected.abs().max(1.0), "{what}: {actual} is not {expected}");
    }
}

#[test]
fn summing_the_smaller_layer_gives_the_reference_values() {
    for name in SMALL_CASES {
        let case = Case::load(name);
        let (rbm, rows) = (&case.model.0, &case.rows());
        let values = [log_z(rbm).unwrap(), log_likelihood(rbm, rows).unwrap()];
        assert_matches(&values, &[case.log_z, case.log_likelihood], name);
        assert_matches(&flatten_slopes(&exact_gradient(rbm, rows).unwrap()), &flatten_slopes(&case.gradient.0), name);
    }
}

#[test]
fn whole_distributions_give_the_reference_values() {
    for name in SMALL_CASES {
        let case = Case::load(name);
        let model = SmallModel::new(&case.model.0).unwrap();
        let data = Distribution::of_rows(&case.rows()).unwrap();
        assert_matches(&[model.log_z(), model.log_likelihood(&data)], &[case.log_z, case.log_likelihood], name);
        assert_matches(
            &flatten_slopes(&model.gradient(&data, model.equilibrium())),
            &flatten_slopes(&case.gradient.0),
            name,
        );
        for step in &case.steps {
            let after_k = model.after_steps(&data, step.k);
            let d = model.divergences(&data, &after_k);
            assert_matches(
                &[d.kl_data_model, d.kl_data_k, d.kl_k_model, d.contrastive_divergence, d.free_energy_gap],
                &[
                    case.kl_data_model,
                    step.kl_data_k,
                    step.kl_k_model,
                    step.contrastive_divergence,
                    step.free_energy_gap,
                ],
                name,
            );
            assert_matches(
                &flatten_slopes(&model.gradient(&data, &after_k)),
                &flatten_slopes(&step.expected_cd_gradient.0),
                name,
            );
        }
    }
}

#[test]
fn one_step_s_divergence_is_that_of_the_whole_distributions_however_large_the_weights() {
    for (hidden, spread) in [(1, 1.0), (5, 0.5), (6, 20.0), (7, 2000.0)] {
        let random = &mut seeded(hidden as u32);
        let (rbm, rows) = (random_model(6, hidden, spread, random), random.noise(9, 6));
        let (model, data) = (SmallModel::new(&rbm).unwrap(), Distribution::of_rows(&rows).unwrap());
        let found = finish(async |progress| kl_data_1(&rbm, &rows, progress).await);
        assert_matches(&[found], &[data.kl(&model.step(&data))], &format!("spread {spread}"));
    }
}

#[test]
fn a_digit_model_gives_the_reference_values() {
    let expected: serde_json::Value = serde_json::from_slice(&read("tests/fixtures/reference/digits-16.json")).unwrap();
    let rbm = PlainRbm::from(&read_model(&read("tests/fixtures/reference/digits-16.safetensors")).unwrap());
    let values = [("log_z", log_z(&rbm)), ("log_likelihood_test", log_likelihood(&rbm, &mnist("t10k").bits))];
    for (key, value) in values {
        assert!((value.unwrap() - expected[key].as_f64().unwrap()).abs() < 1e-3, "{key}");
    }
}

#[test]
fn a_value_out_of_reach_says_how_many_terms_it_would_take() {
    let rbm = random_model(784, 128, 0.1, &mut seeded(1));
    assert_eq!(
        log_z(&rbm),
        Err(Error::OutOfReach { units: 128, terms: "3.4e38".into(), limit: 20, most_hidden: None })
    );
    let refusal = SmallModel::new(&rbm).unwrap_err().to_string();
    assert!(refusal.contains("2^912 (about 3.5e274) terms"), "{refusal}");
}
