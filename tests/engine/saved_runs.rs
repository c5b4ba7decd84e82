//! Model files and run files.

use std::collections::HashMap;
use std::rc::Rc;

use crate::common::{mnist, read, settings};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rbm_lab::Error;
use rbm_lab::data::{Dataset, pattern_set};
use rbm_lab::learn::State;
use rbm_lab::run::Run;
use rbm_lab::store::{RunFile, carried_data, read_model, read_run, with_data, write_model, write_run};
use safetensors::SafeTensors;

fn bars() -> Rc<Dataset> {
    Rc::new(pattern_set("bars-and-stripes-3").unwrap())
}

/// Its rate changes after update 20, and its method and k after update 70.
fn planned(data: &Rc<Dataset>, text: &str) -> Run {
    let base = format!("hidden=5 batch=4 chains=6 burnIn=3 momentum=0.5 rateDecay=0.01 {text}");
    let mut run = Run::begin(data.clone(), settings(&base), None).unwrap();
    run.change_after(20, settings(&format!("{base} rate=0.03"))).unwrap();
    run.change_after(70, settings(&format!("{base} rate=0.03 method=pcd k=2"))).unwrap();
    run
}

fn seek(run: &mut Run, target: u64) -> State {
    run.approach(target).unwrap();
    while run.updates() < target {
        run.update(0).unwrap();
    }
    run.trainer().state().clone()
}

fn file_of(run: &Run) -> Vec<u8> {
    write_run(&RunFile { run: run.saved(), seconds: 1.5, history: "{}".into() }, &run.trainer().data().encoder())
        .unwrap()
}

fn file_at_45() -> Vec<u8> {
    let mut run = planned(&bars(), "method=pcd");
    seek(&mut run, 45);
    file_of(&run)
}

fn resume(data: &Rc<Dataset>, file: &[u8]) -> Result<Run, Error> {
    Run::resume(data.clone(), read_run(file)?.unwrap().run)
}

fn edited(file: &[u8], edit: impl FnOnce(&mut HashMap<String, String>)) -> Vec<u8> {
    let mut metadata = SafeTensors::read_metadata(file).unwrap().1.metadata().clone().unwrap();
    edit(&mut metadata);
    safetensors::serialize(SafeTensors::deserialize(file).unwrap().tensors(), Some(metadata)).unwrap()
}

fn with_entry(file: &[u8], key: &str, text: &str) -> Vec<u8> {
    edited(file, |metadata| drop(metadata.insert(key.into(), text.into())))
}

#[test]
fn a_resumed_run_continues_and_rewinds_bit_for_bit() {
    let sampled = Rc::new(mnist("t10k").for_training(&settings("binarize=sample digits=3 rows=30")).unwrap());
    let methods = ["method=cd", "method=pcd", "method=pt", "method=mcmc", "method=exact", "sampler=single-unit"];
    let methods = methods.into_iter().chain(["method=pl", "method=rm", "method=mpf", "method=nce"]);
    for (data, text) in methods.map(|text| (bars(), text)).chain([(sampled, "hidden=37 method=pcd")]) {
        for stop in [0, 20, 45] {
            let mut whole = planned(&data, text);
            seek(&mut whole, stop);
            let mut resumed = resume(&data, &file_of(&whole)).unwrap();
            assert_eq!(resumed.saved(), whole.saved(), "{text}");
            for target in [100, 10, 46, 0] {
                assert_eq!(seek(&mut resumed, target), seek(&mut whole, target), "{text}, from {stop} to {target}");
            }
        }
    }
}

#[test]
fn a_run_from_a_model_rewinds_to_that_model_even_after_saving() {
    let model = read_model(&file_at_45()).unwrap();
    let mut run = Run::begin(bars(), settings("hidden=5 seed=9"), Some(model.clone())).unwrap();
    let (early, late) = (seek(&mut run, 3), seek(&mut run, 50));
    let mut resumed = resume(&bars(), &file_of(&run)).unwrap();
    for run in [&mut run, &mut resumed] {
        assert_eq!(seek(run, 0).rbm, model);
        assert_eq!((&seek(run, 3), &seek(run, 50)), (&early, &late));
    }
}

#[test]
fn a_model_must_fit_its_settings_and_its_data() {
    let begin = |data, text| Run::begin(data, settings(text), read_model(&file_at_45()).ok()).err();
    assert_eq!(begin(bars(), "hidden=6"), Some(Error::FixedSetting { name: "hidden".into() }));
    let wider = Rc::new(pattern_set("bars-and-stripes-4").unwrap());
    assert_eq!(begin(wider, "hidden=5"), Some(Error::WidthMismatch { model: 9, data: 16 }));
}

#[test]
fn another_engines_weights_survive_a_rewind_until_a_branch() {
    // Another seed stands in for other arithmetic: either way, the replay leads elsewhere.
    let file = with_entry(&with_entry(&file_at_45(), "engine", "0"), "settings.0.seed", "2");
    let mut run = resume(&bars(), &file).unwrap();
    let saved = run.trainer().state().clone();
    assert!(read_run(&file_of(&run)).unwrap().unwrap().run.mixed_engines);
    seek(&mut run, 5);
    assert_eq!(seek(&mut run, 45), saved);
    seek(&mut run, 5);
    run.change_after(5, run.settings_after(5).with([("k", "3")]).unwrap()).unwrap();
    assert_ne!(seek(&mut run, 45), saved);
}

#[test]
fn settings_may_be_missing_or_unknown() {
    let file = file_at_45();
    let original = read_run(&file).unwrap().unwrap().run;
    assert!(!original.mixed_engines);
    let older = edited(&file, |metadata| assert!(metadata.remove("settings.0.fadeTo").is_some()));
    assert_eq!(read_run(&older).unwrap().unwrap().run, original);
    let newer = read_run(&with_entry(&file, "settings.0.sparsity", "0.1")).unwrap().unwrap().run;
    assert!(newer.mixed_engines && newer.schedule == original.schedule);
}

#[test]
fn a_bad_run_names_its_cause() {
    for (key, text, cause) in [
        ("rbm_lab_run_format", "2", "format version 2"),
        ("updates", "-1", "updates is not a count"),
        ("examples", "18446744073709551615", "examples is not a count"),
        ("settings.0.k", "0", "k must be"),
        ("settings.0.hidden", "6", "hidden cannot change"),
        ("settings.30.seed", "6", "seed cannot change"),
        ("settings.soon.k", "6", "no update number"),
    ] {
        let message = resume(&bars(), &with_entry(&file_at_45(), key, text)).err().unwrap().to_string();
        assert!(message.contains(cause), "{key}={text}: {message}");
    }
}

#[test]
fn data_goes_in_and_comes_out() {
    let (file, packed) = (file_at_45(), bars().pack());
    let whole = with_data(&file, [Some(&packed), Some(b"held out")]).unwrap();
    assert_eq!(carried_data(&whole).unwrap(), [Some(&packed[..]), Some(b"held out")]);
    assert_eq!(read_run(&whole), read_run(&file));
    assert_eq!(carried_data(&with_data(&whole, [None, None]).unwrap()).unwrap(), [None, None]);
}

/// These files are never made again. The expected values were read from them with NumPy.
#[test]
fn the_files_of_format_1_open_whole() {
    let [model, run] = ["model", "run"].map(|name| read(&format!("tests/fixtures/saved/{name}-1.safetensors")));
    assert_eq!(read_run(&model), Ok(None));
    let rbm = read_model(&model).unwrap();
    assert_eq!(read_model(&write_model(&rbm).unwrap()).unwrap(), rbm);
    assert_eq!(read_model(&run).unwrap(), rbm);
    assert_eq!(
        [rbm.weights().get(1, 2), rbm.visible().bias[3], rbm.hidden().bias[4]],
        [0.0029817466, -0.85567087, -0.0011101991]
    );

    let RunFile { run: saved, history, seconds } = read_run(&run).unwrap().unwrap();
    let State { step, offsets, persistent_chains: chains, updates, examples, .. } = &saved.state;
    assert_eq!(
        [step.weights.get(2, 1), offsets.visible[3], offsets.hidden[4]],
        [0.00023060234, 0.30555555, 0.49991584]
    );
    assert_eq!((*updates, *examples, chains.rows(), chains.count_on(0)), (5, 36, 8, 5));
    assert_eq!(saved.schedule.iter().map(|(&from, now)| (from, now.k)).collect::<Vec<_>>(), [(0, 1), (2, 3)]);
    assert!(saved.origin.is_some() && seconds > 0.0 && history.contains("klDataK"));

    let data = Dataset::unpack(carried_data(&run).unwrap()[0].unwrap()).unwrap();
    let mut resumed = Run::resume(Rc::new(data), saved).unwrap();
    assert_ne!(seek(&mut resumed, 100).rbm, rbm);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), cases: 1000, failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_run_is_refused_or_trains(place: prop::sample::Index, byte in prop_oneof![b'0'..=b'9', any::<u8>()]) {
        let mut file = read("tests/fixtures/saved/run-1.safetensors");
        let data = Rc::new(Dataset::unpack(carried_data(&file).unwrap()[0].unwrap()).unwrap());
        prop_assert!(read_run(&file[..place.index(file.len())]).is_err());
        *place.get_mut(&mut file) = byte;
        if let Ok(Some(RunFile { run, .. })) = read_run(&file) && let Ok(mut run) = Run::resume(data, run) {
            let before = run.updates();
            prop_assert!(run.update(0).is_err() || run.updates() == before + 1);
        }
    }
}
