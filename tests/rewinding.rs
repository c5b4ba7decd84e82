//! Going back in a run, and branching from there.
#![cfg(not(target_arch = "wasm32"))]

mod common;

use common::*;
use rbm_lab::data::bars_and_stripes;
use rbm_lab::learn::State;
use rbm_lab::run::Run;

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
