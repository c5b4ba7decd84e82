//! Going back in a run, and branching from there.

use crate::common::*;
use rbm_lab::data::bars_and_stripes;
use rbm_lab::learn::State;
use rbm_lab::run::Run;
use rbm_lab::training_time::{MAX_MARKS, TrainingTime};

const START: &str = "hidden=6 batch=7 method=pcd chains=5 momentum=0.5";

fn run_with(changes: &[(u64, &str)]) -> Run {
    let mut run = Run::new(trainer_on(bars_and_stripes(4).bits, START));
    for (update, text) in changes {
        run.change_after(*update, settings(&format!("{START} {text}"))).unwrap();
    }
    run
}

fn state_at(run: &mut Run, target: u64) -> State {
    run.approach(target).unwrap();
    while run.updates() < target {
        run.update(0).unwrap();
    }
    run.trainer().state().clone()
}

#[test]
fn any_earlier_update_comes_back_bit_for_bit() {
    let changes = [(40, "k=3"), (64, "method=cd batch=4"), (200, "rate=0.5")];
    let run = &mut run_with(&changes);
    state_at(run, 500);
    for target in [499, 65, 64, 0, 41, 300, 1, 500] {
        assert_eq!(state_at(run, target), state_at(&mut run_with(&changes), target), "update {target}");
    }
    assert_ne!(state_at(run, 41), state_at(&mut run_with(&[]), 41));
    assert_eq!(state_at(run, 40), state_at(&mut run_with(&[]), 40));
}

#[test]
fn a_branch_forgets_the_old_future() {
    let run = &mut run_with(&[(200, "k=5")]);
    state_at(run, 400);
    state_at(run, 100);
    run.change_after(100, settings(&format!("{START} rate=0.7"))).unwrap();
    assert_eq!(state_at(run, 400), state_at(&mut run_with(&[(100, "rate=0.7")]), 400));
}

#[test]
fn checkpoints_stay_bounded() {
    let run = &mut run_with(&[]);
    state_at(run, 40_000);
    assert!((128..=256).contains(&run.checkpoint_count()));
    run.approach(39_000).unwrap();
    assert!((38_500..39_000).contains(&run.updates()));
}

/// Goes to `target` with every update on the way taking `each` seconds, and gives the run's time there.
fn seconds_at(run: &mut Run, target: u64, each: f64) -> f64 {
    run.approach(target).unwrap();
    while run.updates() < target {
        run.update(0).unwrap();
        run.count_time(each);
    }
    run.seconds()
}

#[test]
fn rewinding_goes_back_in_time_and_replays_add_none() {
    let run = &mut run_with(&[]);
    assert_eq!([seconds_at(run, 100, 1.0), seconds_at(run, 600, 2.0)], [100.0, 1100.0]);
    assert_eq!([300, 40, 0, 599, 600].map(|target| seconds_at(run, target, 50.0)), [500.0, 40.0, 0.0, 1098.0, 1100.0]);
    seconds_at(run, 590, 50.0);
    assert_eq!(seconds_at(run, 610, 0.5), 1105.0);
}

#[test]
fn a_branch_is_timed_afresh_from_where_it_starts() {
    let run = &mut run_with(&[]);
    seconds_at(run, 400, 1.0);
    seconds_at(run, 100, 1.0);
    run.change_after(150, settings(&format!("{START} k=3"))).unwrap();
    assert_eq!(seconds_at(run, 200, 3.0), 300.0);
}

#[test]
fn a_resumed_run_shares_its_saved_time_evenly_among_its_updates() {
    let first = &mut run_with(&[(50, "k=2")]);
    state_at(first, 200);
    let run = &mut Run::resume(first.trainer().data().clone(), first.saved()).unwrap();
    run.count_time(8.0);
    assert_eq!([200, 50, 200, 203].map(|target| seconds_at(run, target, 1.0)), [8.0, 2.0, 8.0, 11.0]);
}

#[test]
fn a_long_run_keeps_few_marks_and_stays_within_a_period_of_the_truth() {
    let (mut time, mut truth) = (TrainingTime::default(), vec![0.0]);
    for update in 1..=300_000 {
        let seconds = if update / 777 % 5 == 0 { 0.02 } else { 0.0001 };
        time.count(update as u64, seconds);
        truth.push(truth[update - 1] + seconds);
        assert!(time.mark_count() <= MAX_MARKS);
    }
    let total = truth[300_000];
    assert_eq!(time.seconds_at(300_000), total);
    assert!(truth.iter().zip(0..).all(|(truth, update)| (time.seconds_at(update) - truth).abs() <= total / 4096.0));
}

#[test]
fn a_rewound_run_can_still_be_saved_as_it_stood_at_its_furthest() {
    let run = &mut run_with(&[(200, "k=3")]);
    seconds_at(run, 300, 1.0);
    let at_300 = (run.saved(), 300.0);
    assert_eq!(run.saved_at_furthest(), at_300);
    // Neither a second rewind nor a replay that stops short moves the furthest point.
    for target in [250, 0, 299, 100] {
        seconds_at(run, target, 50.0);
        assert_eq!(run.saved_at_furthest(), at_300, "at update {target}");
    }
    seconds_at(run, 310, 2.0);
    let at_310 = (run.saved(), 320.0);
    assert_eq!(run.saved_at_furthest(), at_310);
    seconds_at(run, 100, 50.0);
    assert_eq!(run.saved_at_furthest(), at_310);

    // A branch's settings do not lead to the old future.
    run.change_after(100, settings(&format!("{START} rate=0.7"))).unwrap();
    assert_eq!(run.saved_at_furthest(), (run.saved(), 100.0));
}
