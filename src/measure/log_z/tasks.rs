//! The annealings that an estimate waits for. It makes them itself, one after another, unless other threads take some.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::{Annealer, Annealing, Runs};
use crate::measure::JobProgress;

#[derive(Default)]
struct Board {
    untaken: VecDeque<(usize, Annealing)>,
    done: Vec<Option<Runs>>,
    is_waiting: bool,
}

/// Every clone is a handle on the same tasks.
#[derive(Clone, Default)]
pub struct Tasks(Rc<RefCell<Board>>);

impl Tasks {
    /// The runs of each annealing, in the order given.
    pub async fn carry_out(
        &self,
        annealer: &Annealer,
        annealings: Vec<Annealing>,
        progress: &JobProgress,
    ) -> Vec<Runs> {
        let count = annealings.len();
        let untaken = annealings.into_iter().enumerate().collect();
        self.0.replace(Board { untaken, done: vec![None; count], is_waiting: false });
        while let Some((place, annealing)) = self.take() {
            let [from, to] = [place, place + 1].map(|done| done as f64 / count as f64);
            self.give(place, annealer.anneal(&annealing, &progress.between(from, to)).await);
        }
        while self.0.borrow().done.iter().any(Option::is_none) {
            self.0.borrow_mut().is_waiting = true;
            progress.reached(0.0).await;
        }
        self.0.take().done.into_iter().flatten().collect()
    }

    /// An annealing that nobody has begun, with its place. Whoever takes it must [`give`](Self::give) its runs.
    pub fn take(&self) -> Option<(usize, Annealing)> {
        self.0.borrow_mut().untaken.pop_front()
    }

    pub fn give(&self, place: usize, runs: Runs) {
        let board = &mut *self.0.borrow_mut();
        board.is_waiting = false;
        if let Some(slot) = board.done.get_mut(place) {
            *slot = Some(runs);
        }
    }

    /// The steps of all the runs that nobody has begun, added up.
    pub fn untaken_steps(&self) -> f64 {
        self.0.borrow().untaken.iter().map(|(_, each)| each.runs() as f64 * f64::from(each.schedule.steps)).sum()
    }

    /// Whether the estimate can do nothing until runs are given back.
    pub fn is_waiting(&self) -> bool {
        self.0.borrow().is_waiting
    }
}
