//! The built-in sets, their packed form, and the settings that choose from them.

use std::collections::BTreeSet;

use crate::common::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rbm_lab::Error;
use rbm_lab::data::{Dataset, Shape, bars_and_stripes};
use rbm_lab::settings::{PRESETS, Settings, preset};

#[test]
fn mnist_is_whole_and_thresholded_at_128() {
    for (part, rows, first_label) in [("train", 60_000, 5), ("t10k", 10_000, 7)] {
        let data = mnist(part);
        assert_eq!((data.rows(), data.columns(), data.labels.as_ref().unwrap()[0]), (rows, 784, first_label));
        assert!(data.bits.to_bytes().iter().zip(data.grey.as_ref().unwrap()).all(|(&bit, &level)| bit == level >> 7));
    }
}

#[test]
fn digits_are_chosen_before_the_set_size() {
    let (all, chosen) = (mnist("t10k"), settings("digits=38 rows=50"));
    let training = all.clone().for_training(&chosen).unwrap();
    assert_eq!(training.labels.iter().flatten().collect::<BTreeSet<_>>(), [&3, &8].into());
    assert_eq!((training.rows(), &training.grey), (50, &None));
    let first = all.labels.iter().flatten().position(|label| [3, 8].contains(label)).unwrap();
    assert_eq!(training.bits.row(0), all.bits.row(first));
    assert_eq!(all.for_holding_out(&chosen).unwrap().rows(), 1010 + 974);
    assert_eq!(bars_and_stripes(3).for_training(&chosen), Err(Error::NoLabels));
}

#[test]
fn bars_and_stripes_has_each_picture_once() {
    let pictures =
        |side| -> BTreeSet<_> { bars_and_stripes(side).bits.to_bytes().chunks(side * side).map(Vec::from).collect() };
    assert_eq!((bars_and_stripes(4).rows(), pictures(4).len()), (30, 30));
    let reference = Case::load("bars-and-stripes-3x3").rows().to_bytes();
    assert_eq!(pictures(3), reference.chunks(9).map(Vec::from).collect());
}

#[test]
fn a_bad_value_is_named_with_its_range() {
    for (name, text, message) in [
        ("k", "0", "k must be a whole number from 1 to 1000, not \"0\""),
        ("hidden", "1.5", "hidden must be a whole number from 1 to 2048, not \"1.5\""),
        ("rate", "NaN", "rate must be a number from 0 to 100, not \"NaN\""),
        ("batch", "-1", "batch must be a whole number from 1 to 1000000, or all, not \"-1\""),
        ("binarize", "", "binarize must be one of threshold, sample, not \"\""),
        ("digits", "3a", "digits must be digits from 0 to 9 such as 038, or all, not \"3a\""),
        ("hiden", "3", "there is no setting called \"hiden\""),
    ] {
        assert_eq!(Settings::default().set(name, text).unwrap_err().to_string(), message);
    }
}

#[test]
fn settings_read_back_from_their_own_text() {
    let unusual = settings("rate=0.30000000000000004 batch=all method=pcd centring=false seed=4294967295");
    for settings in PRESETS.iter().map(|(name, _)| preset(name).unwrap()).chain([unusual, Settings::default()]) {
        assert_eq!(Settings::default().with(settings.to_texts()).unwrap(), settings);
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_packed_set_unpacks_whole_and_a_cut_one_is_refused(
        rows in 1..9usize, width in 1..41usize, height in 1..5usize, [shaped, labelled, grey]: [bool; 3], seed: u32,
        label_names in proptest::collection::vec(".{0,9}", 0..3),
    ) {
        let random = &mut seeded(seed);
        let bits = random.noise(rows, width * height);
        let mut bytes = |count| (0..count).map(|_| (random.uniform() * 256.0) as u8).collect::<Vec<_>>();
        let data = Dataset { source: None,
            labels: labelled.then(|| bytes(rows)),
            label_names,
            grey: grey.then(|| bytes(rows * width * height)),
            ..Dataset::from_bits(bits, shaped.then_some(Shape { width, height }))
        };
        let packed = data.pack();
        prop_assert_eq!(Dataset::unpack(&packed).unwrap(), data);
        prop_assert!(Dataset::unpack(&packed[..seed as usize % packed.len()]).is_err());
    }
}
