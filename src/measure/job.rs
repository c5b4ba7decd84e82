//! Slow measurements that can be left and taken up again.
//!
//! Each is an `async fn` that awaits [`JobProgress::reached`] between pieces of work, so it reads as the plain loop that
//! it is. Nothing really waits: a [`Job`] does one piece each time it is advanced, and dropping it cancels it.

use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// A part of a job's progress bar.
#[derive(Debug, Clone)]
pub struct JobProgress {
    done: Rc<Cell<f64>>,
    start: f64,
    length: f64,
}

impl JobProgress {
    /// Divides this part in proportion to `costs`.
    pub fn split<const PARTS: usize>(&self, costs: [f64; PARTS]) -> [Self; PARTS] {
        let (total, mut used) = (costs.iter().sum::<f64>(), 0.0);
        costs.map(|cost| {
            used += cost;
            self.between((used - cost) / total, used / total)
        })
    }

    pub fn between(&self, from: f64, to: f64) -> Self {
        Self { done: self.done.clone(), start: self.start + from * self.length, length: (to - from) * self.length }
    }

    /// Notes that `share` of this part is done, and hands control back.
    pub async fn reached(&self, share: f64) {
        self.done.set(self.done.get().max(self.start + share * self.length).min(1.0));
        let mut paused = false;
        std::future::poll_fn(|_| if std::mem::replace(&mut paused, true) { Poll::Ready(()) } else { Poll::Pending })
            .await;
    }
}

pub struct Job<'a, T> {
    work: Pin<Box<dyn Future<Output = T> + 'a>>,
    done: Rc<Cell<f64>>,
}

impl<'a, T> Job<'a, T> {
    pub fn new(work: impl AsyncFnOnce(&JobProgress) -> T + 'a) -> Self {
        let done = Rc::new(Cell::new(0.0));
        let progress = JobProgress { done: done.clone(), start: 0.0, length: 1.0 };
        Self { work: Box::pin(async move { work(&progress).await }), done }
    }

    /// Does one piece of the work. It must not be called again once it has given the result.
    pub fn advance(&mut self) -> Option<T> {
        match self.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }

    /// From 0 to 1.
    pub fn share_done(&self) -> f64 {
        self.done.get()
    }
}

/// Does all of a measurement at once.
pub fn finish<T>(work: impl AsyncFnOnce(&JobProgress) -> T) -> T {
    let mut job = Job::new(work);
    loop {
        if let Some(result) = job.advance() {
            return result;
        }
    }
}
