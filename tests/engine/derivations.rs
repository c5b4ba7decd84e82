//! The lines of each derivation are worked out in different ways, and must agree.

use rbm_lab::data::pattern_set;
use rbm_lab::small_models::derivations::Derivations;
use rbm_lab::small_models::network::{Network, even_rows, gauge_rows};

use crate::common::*;

#[test]
fn every_line_has_the_value_that_the_machine_gives() {
    for (visible, hidden, seed) in [(2, 1, 1), (3, 2, 1), (4, 3, 2)] {
        let mut network = Network::new(visible, hidden, false, gauge_rows(visible), seed).unwrap();
        (0..30).for_each(|_| network.update(false));
        let machine = network.machine();
        for state in 0..1 << machine.units() {
            let (picture, v) = (network.picture(state), machine.visible_part(state));
            for (index, edge) in picture.factors.iter().enumerate().skip(machine.units()) {
                let Derivations { factors, sigmoid, softplus, log_z, kl, gradient, annealing } =
                    network.derivations(state, &edge.name).unwrap();
                for (name, lines, truth) in [
                    ("factors", factors, (-picture.energy).exp() / picture.z),
                    ("sigmoid", sigmoid, picture.units[edge.units[1]].conditional),
                    ("softplus", softplus, -picture.free_energy),
                    ("log Z", log_z, edge.negative),
                    ("KL", kl, picture.ceiling - picture.log_likelihood),
                    ("gradient", gradient, machine.exact_gradient(&[v])[index]),
                    ("annealing", annealing, picture.z),
                ] {
                    let values: Vec<f64> = lines.iter().map(|line| line.value).collect();
                    assert_all_close(&values, &vec![truth; values.len()], 1e-8, name);
                }
            }
        }
    }
}

#[test]
fn an_edge_moves_as_its_two_phases_say_it_will() {
    for inner_edges in [false, true] {
        let mut network = Network::new(3, 2, inner_edges, even_rows(3), 4).unwrap();
        let promised: Vec<f64> = network.picture(0).factors.iter().map(|factor| factor.next).collect();
        network.update(false);
        let weights: Vec<f64> = network.machine().factors.iter().map(|factor| factor.weight).collect();
        assert_all_close(&promised, &weights, 1e-12, "weights");
        assert_eq!(network.derivations(0, "v1h1").is_none(), inner_edges);
    }
}

#[test]
fn xor_is_the_parity_of_three_bits() {
    let rows = |name| as_floats(&pattern_set(name).unwrap().bits);
    assert_eq!(rows("xor"), [[0.0, 0.0, 0.0], [1.0, 0.0, 1.0], [0.0, 1.0, 1.0], [1.0, 1.0, 0.0]]);
    let mut even = rows("parity-6");
    even.dedup();
    assert!(even.len() == 32 && even.iter().all(|row| row.iter().sum::<f64>() % 2.0 == 0.0));
}
