//! Watch's sentence and Health's verdicts, held to the exact likelihood over the menu's sets, every method, and runs
//! that are good, too fast and too small.

use crate::common::{as_floats, settings};
use crate::health::{DIGITS, Patient};
use rbm_lab::inspect::{Push, Remedy, Trouble};
use rbm_lab::kernels::BitMatrix;
use rbm_lab::measure::exact::log_likelihood;
use rbm_lab::measure::{Fit, mean};
use rbm_lab::run::Run;
use rbm_lab::watch::{Scene, Standing, Verdict, Watching, upcoming_fantasies};

const UPDATES: u64 = 1000;
/// Few chains and short burn-ins keep the grid quick, and make its runs no easier to judge.
const METHODS: [&str; 5] = [
    "",
    "method=pcd rate=0.05 chains=16",
    "method=pt rate=0.05 chains=8 temperatures=3",
    "method=mcmc chains=8 burnIn=3",
    "method=exact",
];
/// Good, too fast and too small; and then a little too fast, and too slow.
const KINDS: [&str; 5] = ["hidden=8", "hidden=8 rate=30", "hidden=1", "hidden=8 rate=3", "hidden=8 rate=0.0001"];

fn watch(run: &Run) -> (Scene, Verdict) {
    let (scene, trainer) = (Watching::default().scene(run, None).unwrap(), run.trainer());
    let fantasies = upcoming_fantasies(trainer).unwrap();
    let verdict = Verdict::of(trainer.rbm(), &trainer.data().bits, trainer.settings(), scene.balance, &fantasies);
    (scene, verdict)
}

/// Exact, unless a remedy has made the model too large for that.
fn likelihood_of(run: &Run, rows: &BitMatrix) -> f64 {
    let rbm = run.trainer().rbm();
    log_likelihood(&rbm.into(), rows).unwrap_or_else(|_| Fit::of(rbm, rows).log_likelihood.value)
}

fn independent_pixels(rows: &BitMatrix) -> f64 {
    let rates = rows.column_means();
    let of_row =
        |row: &Vec<f64>| row.iter().zip(rates.iter()).map(|(v, &p)| (1.0 - (v - f64::from(p)).abs()).ln()).sum();
    mean(&as_floats(rows).iter().map(of_row).collect::<Vec<_>>())
}

fn names(remedy: &Remedy) -> Vec<&'static str> {
    remedy.0.iter().map(|(name, _)| *name).collect()
}

fn after_following(remedy: &Remedy, run: &Run) -> Patient {
    Patient::with(run.updates(), run.trainer().settings().with(remedy.0.clone()).unwrap())
}

/// Everything that is wrong with what the two screens say of this run.
fn faults_in(patient: &Patient) -> Vec<String> {
    let (run, report) = (&patient.run, patient.report());
    let (rows, (scene, Verdict { standing, remedy })) =
        (&run.trainer().data().bits.evenly_spaced(report.fit.rows), watch(run));
    let (exact, independent) = (likelihood_of(run, rows), independent_pixels(rows));
    let has_failed = matches!(standing, Standing::Worse | Standing::Stalled);
    let is_warned = report.troubles.contains(&Trouble::Worse) || report.troubles.contains(&Trouble::Stalled);
    let names_pushes = matches!(standing, Standing::Starting | Standing::Climbing | Standing::Matched);
    let claims = [
        ("Health's numbers", (report.fit.log_likelihood.value - exact).abs() < 1e-3 * exact.abs()),
        ("the yardstick", (report.fit.independent - independent).abs() < 1e-3),
        ("a bad run is called well", exact > independent || has_failed && is_warned),
        ("a good run is called worse", standing != Standing::Worse || exact < independent),
        ("the screens disagree", has_failed == is_warned),
        ("the arrows", !names_pushes || scene.balance.up > 0.0 && scene.balance.down < 0.0),
        ("a failure has no remedy", !has_failed || remedy.is_some() && report.remedy.is_some()),
    ];
    let mut faults: Vec<String> = claims.iter().filter(|(_, holds)| !holds).map(|(name, _)| name.to_string()).collect();
    let mut remedies = Vec::from_iter(remedy.into_iter().chain(report.remedy.clone()));
    remedies.dedup();
    for remedy in &remedies {
        // More rows make the training rows less likely, and unseen ones more so.
        let rows = if names(remedy) == ["rows"] { &DIGITS[1].bits.slice(0..1000) } else { rows };
        let [before, after] = [run, &after_following(remedy, run).run].map(|run| likelihood_of(run, rows));
        if after < before + report.fit.possible_gain() / 100.0 {
            faults.push(format!("{remedy:?} leads from {before} to {after}"));
        }
    }
    faults
}

fn check(runs: impl IntoIterator<Item = String>) {
    let of_run = |text: String| {
        let faults = faults_in(&Patient::after(UPDATES, &text));
        (!faults.is_empty()).then(|| format!("{text}: {faults:?}"))
    };
    assert_eq!(runs.into_iter().filter_map(of_run).collect::<Vec<_>>(), [""; 0]);
}

fn check_grid(data: &str, kinds: &[&str]) {
    check(METHODS.iter().flat_map(|method| kinds.iter().map(move |kind| format!("{data} {method} {kind}"))));
}

#[test]
fn digits() {
    check_grid("rows=2000 batch=16", &KINDS[..3]);
}

#[test]
fn small_sets() {
    for data in ["bars-and-stripes-3", "bars-and-stripes-4", "shifter-8", "xor", "parity-5"] {
        check_grid(&format!("data={data}"), &KINDS);
    }
}

#[test]
fn the_methods_without_z() {
    for data in ["bars-and-stripes-3", "shifter-8", "xor"] {
        let of_method = |method| KINDS.map(|kind| format!("data={data} batch=16 method={method} {kind}"));
        check(["pl", "rm", "mpf", "nce"].into_iter().flat_map(of_method));
    }
}

#[test]
fn neighbours_and_noise_are_never_said_to_match_the_data_and_easy_noise_is_named() {
    for (text, standing) in
        [("method=pl rate=0.03 batch=2", Standing::Neighbours), ("method=nce rate=0.5", Standing::Noise)]
    {
        let patient = Patient::after(2000, &format!("rows=2000 hidden=8 {text}"));
        assert_eq!(watch(&patient.run).1.standing, standing);
        assert_eq!(patient.report().troubles.contains(&Trouble::EasyNoise), standing == Standing::Noise);
    }
    let nce = |updates| Patient::after(updates, "rows=2000 hidden=8 method=nce rate=0.5");
    assert!(!nce(0).report().troubles.contains(&Trouble::EasyNoise));
    assert_eq!(faults_in(&nce(2000)), [""; 0]);
}

#[test]
fn other_ways_to_spoil_a_run() {
    let ways = [
        "weightDecay=1",
        "rateDecay=1",
        "fadeTo=10",
        "initialSpread=10",
        "momentum=0.99 rate=1",
        "rate=0",
        "centring=false rate=10",
    ];
    for data in ["data=bars-and-stripes-3", "rows=2000 batch=16"] {
        check(ways.map(|way| format!("{data} hidden=8 {way}")));
    }
}

#[test]
fn the_default_settings_fail_on_xor_and_parity_and_one_remedy_mends_that() {
    for data in ["data=xor", "data=parity-5"] {
        let run = Patient::after(3000, data).run;
        let (scene, Verdict { standing, remedy }) = watch(&run);
        assert!(standing == Standing::Stalled && scene.balance.up >= 0.0 && scene.balance.down <= 0.0);
        let mended = after_following(&remedy.unwrap(), &run);
        assert!(mended.report().fit.progress() > 0.8, "{data}: {:?}", mended.report().fit);
        assert!(matches!(watch(&mended.run).1.standing, Standing::Alike | Standing::Matched));
    }
}

#[test]
fn a_ruined_run_and_a_good_one_differ_though_the_chains_of_both_are_stuck() {
    let [ruined, good] =
        [30.0, 0.5].map(|rate| Patient::after(3000, &format!("data=bars-and-stripes-4 hidden=16 rate={rate}")));
    assert_eq!(ruined.report().troubles, [Trouble::Worse, Trouble::Stuck]);
    assert_eq!(ruined.report().remedy, Some(Remedy(vec![("rate", "0.1".into())])));
    assert_eq!((good.report().troubles, good.report().remedy), (vec![Trouble::Stuck], None));
    assert_eq!([&ruined, &good].map(|patient| watch(&patient.run).1.standing), [Standing::Worse, Standing::Matched]);
    assert_eq!([&ruined, &good].map(faults_in), [[""; 0]; 2]);
}

#[test]
fn fantasies_match_only_once_they_look_like_digits() {
    let mut patient = Patient::after(0, "");
    let standings = [5, 144, 3000].map(|updates| {
        patient.train_to(updates);
        watch(&patient.run).1.standing
    });
    assert_eq!(standings, [Standing::Starting, Standing::Climbing, Standing::Matched]);

    let Verdict { standing, remedy } = watch(&Patient::after(3000, "hidden=2").run).1;
    assert_eq!((standing, names(&remedy.unwrap())), (Standing::Unlike, vec!["hidden"]));
}

#[test]
fn a_run_that_has_faded_is_finished_and_one_phase_alone_still_moves_its_copy() {
    let run = Patient::after(3000, "data=bars-and-stripes-3 rate=0.2 fadeTo=3000").run;
    assert_eq!(watch(&run).1.standing, Standing::Finished);
    let alone = Watching::default().scene(&run, Some(Push::Positive)).unwrap();
    assert!(alone.balance.up > 0.0 && alone.filters != watch(&run).0.filters);
}

#[test]
fn an_opened_model_stands_where_its_run_did() {
    let trained = Patient::after(3000, "data=bars-and-stripes-3").run;
    let (data, rbm) = (trained.trainer().data().clone(), trained.trainer().rbm().clone());
    let opened = Run::begin(data, settings("data=bars-and-stripes-3"), Some(rbm)).unwrap();
    let [(of_run, _), (of_file, verdict)] = [&trained, &opened].map(watch);
    let tops = |scene: &Scene| scene.hills.iter().map(|hill| hill.legs[2].heights[0]).collect::<Vec<_>>();
    assert!(tops(&of_file) == tops(&of_run) && tops(&of_file).iter().all(|&height| height > 1.0));
    assert_eq!(verdict.standing, Standing::Matched);
}

#[test]
fn the_remedies_for_straying_and_for_overfitting_help() {
    for (text, updates, changed) in [("hidden=12 rate=1", 2000, "method"), ("hidden=12 rows=100", 1000, "rows")] {
        let patient = Patient::after(updates, text);
        assert_eq!(faults_in(&patient), [""; 0]);
        assert_eq!(names(&patient.report().remedy.unwrap())[0], changed);
    }
}
