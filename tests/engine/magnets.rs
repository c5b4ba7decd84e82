//! The Ising sets, and the statistics that set a model's dreams beside its data.

use crate::common::*;
use rbm_lab::data::{Dataset, Shape, bars_and_stripes, ising_sets};
use rbm_lab::inspect::{DreamChains, DreamStatistics, Histograms};
use rbm_lab::kernels::BitMatrix;
use rbm_lab::measure::{Quantity, mean};
use rbm_lab::model::{Encoder, Ising, Net, Rbm};

/// Per spin. The slope of log Z in K is the mean of Σ sᵢsⱼ.
fn exact_energy(ising: Ising) -> f64 {
    let log_z_at = |more: f64| Ising { temperature: (ising.temperature.recip() + more).recip(), ..ising }.log_z();
    (log_z_at(-1e-5) - log_z_at(1e-5)) / 2e-5 / ising.spins() as f64
}

fn statistics(net: impl Into<Net>, data: &Dataset, chains: DreamChains, is_magnet: bool) -> DreamStatistics {
    DreamStatistics::of(&net.into(), &data.bits, data, chains, is_magnet, &mut seeded(1))
}

/// The share of the dreams whose magnetisation is positive.
fn share_up(Histograms { places, dreams, .. }: &Histograms) -> f64 {
    places.iter().zip(dreams).filter(|(place, _)| **place > 0.0).map(|(_, share)| share).sum()
}

#[test]
fn both_parts_of_a_set_have_the_exact_mean_energy_and_no_preferred_sign() {
    for (side, temperature) in [(4, 2.27), (12, 1.8), (16, 2.27), (9, 3.2)] {
        let ising = Ising { side, temperature };
        let sets = ising_sets(&side.to_string(), &temperature.to_string()).unwrap();
        assert_eq!(sets.each_ref().map(Dataset::rows), [10_000, 2000]);
        assert_ne!(sets[0].bits.slice(0..100), sets[1].bits.slice(0..100));
        for Dataset { bits, .. } in sets {
            let spin = |row, at| if bits.get(row, at) { 1.0 } else { -1.0 };
            // Rows that follow each other are a little alike, so the error comes from the means of blocks.
            let per_spin = |total: &dyn Fn(usize) -> f64| {
                let values: Vec<f64> = (0..bits.rows()).map(|row| total(row) / ising.spins() as f64).collect();
                Quantity::mean_of(&values.chunks(20).map(mean).collect::<Vec<_>>())
            };
            let energy = per_spin(&|row| ising.bonds().map(|[a, b]| -spin(row, a) * spin(row, b)).sum());
            assert_agrees(energy, exact_energy(ising), 0.0, "energy");
            assert_agrees(per_spin(&|row| (0..ising.spins()).map(|at| spin(row, at)).sum()), 0.0, 0.0, "magnetisation");
        }
    }
}

#[test]
fn a_side_or_a_temperature_out_of_range_is_refused_with_its_range() {
    let refusal = |side, temperature| ising_sets(side, temperature).unwrap_err().to_string();
    assert!(refusal("29", "2").contains("from 4 to 28") && refusal("3", "2").contains("from 4 to 28"));
    assert!(refusal("8", "0").contains("from 0.5 to 10"));
}

#[test]
fn the_dreams_of_the_ising_model_itself_have_its_exact_energy() {
    let (ising, [data, _]) = (Ising { side: 6, temperature: 3.2 }, ising_sets("6", "3.2").unwrap());
    for chains in [DreamChains::Noise, DreamChains::OneStart, DreamChains::Tempering] {
        let energy = statistics(ising.as_rbm(), &data, chains, true).neighbours.unwrap();
        assert_agrees(energy.dreams_mean, exact_energy(ising), 0.0, "dreams");
        assert_agrees(energy.data_mean, exact_energy(ising), 0.0, "data");
        // A bin's middle is within half its width of every value in it.
        let of_bins: f64 = energy.places.iter().zip(&energy.data).map(|(place, share)| place * share).sum();
        assert!((of_bins - energy.data_mean.value).abs() < (energy.places[1] - energy.places[0]) / 2.0);
    }
}

#[test]
fn in_a_cold_magnet_only_tempering_crosses_between_the_signs() {
    let (rbm, [data, _]) = (Ising { side: 6, temperature: 1.2 }.as_rbm(), ising_sets("6", "1.2").unwrap());
    let up = |chains| share_up(&statistics(rbm.clone(), &data, chains, true).units_on);
    assert!((up(DreamChains::OneStart) - 0.5).abs() > 0.49);
    // The share of 128 fair coins has a standard error of 0.044.
    assert!((up(DreamChains::Tempering) - 0.5).abs() < 3.5 * 0.044);
}

#[test]
fn pictures_are_counted_without_wrapping_and_other_rows_have_no_neighbours() {
    let rbm = Rbm::from(&random_model(6, 3, 1.0, &mut seeded(1)));
    // ■ ■ □   Of its seven pairs, the first in the top row, both in the bottom row and the last column agree.
    // □ □ □
    let row = BitMatrix::from_fn(1, 6, |_, pixel| pixel < 2);
    let picture = Dataset::from_bits(row.clone(), Some(Shape { width: 3, height: 2 }));
    let found = statistics(rbm.clone(), &picture, DreamChains::Noise, false);
    assert_eq!([found.units_on.data_mean.value, found.neighbours.unwrap().data_mean.value], [2.0 / 6.0, 4.0 / 7.0]);
    assert!(statistics(rbm, &Dataset::from_bits(row, None), DreamChains::Noise, false).neighbours.is_none());
}

#[test]
fn a_stack_with_labels_is_counted_by_its_pixels() {
    let (random, pictures) = (&mut seeded(1), bars_and_stripes(3));
    // Whatever the code, this layer turns every pixel on.
    let mut below = random_model(9, 4, 0.1, random);
    below.visible_bias.fill(30.0);
    let encoder = Encoder { layers: vec![Rbm::from(&below).into()], classes: vec!["a".into(), "b".into()] };
    let (net, visible) = (Net { encoder, top: Rbm::from(&random_model(6, 3, 1.0, random)) }, random.noise(5, 6));
    let found = DreamStatistics::of(&net, &visible, &pictures, DreamChains::Noise, false, random);
    assert_eq!(found.units_on.dreams_mean.value, 1.0);
    assert_all_close(&[found.units_on.data_mean.value], &[0.5], 1e-12, "data");
}
