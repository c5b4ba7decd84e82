//! How long a run took to reach each of its updates, so that going back in the run goes back in time too.

/// A mark takes 16 bytes.
pub const MAX_MARKS: usize = 1 << 14;

#[derive(Debug, Clone, Copy)]
struct Mark {
    updates: u64,
    seconds: f64,
}

/// Between two marks, the updates are taken to have been equally slow.
#[derive(Debug, Clone)]
pub struct TrainingTime {
    /// In order of their updates. The first is update 0, and the last is the furthest update that has been timed.
    marks: Vec<Mark>,
}

impl Default for TrainingTime {
    fn default() -> Self {
        Self { marks: vec![Mark { updates: 0, seconds: 0.0 }] }
    }
}

impl TrainingTime {
    pub fn seconds_at(&self, updates: u64) -> f64 {
        let next = self.marks.partition_point(|mark| mark.updates <= updates);
        let before = self.marks[next - 1];
        let Some(after) = self.marks.get(next) else { return before.seconds };
        let share = (updates - before.updates) as f64 / (after.updates - before.updates) as f64;
        before.seconds + share * (after.seconds - before.seconds)
    }

    /// Counts the `seconds` that it took to get on to `updates`, unless the run has been that far before.
    pub fn count(&mut self, updates: u64, seconds: f64) {
        let furthest = self.furthest();
        if updates > furthest.updates {
            self.marks.push(Mark { updates, seconds: furthest.seconds + seconds });
        }
        if self.marks.len() > MAX_MARKS {
            self.thin_out();
        }
    }

    /// The updates of a new branch have yet to be made, so their time will count again.
    pub fn forget_after(&mut self, updates: u64) {
        if updates < self.furthest().updates {
            let seconds = self.seconds_at(updates);
            self.marks.retain(|mark| mark.updates < updates);
            self.marks.push(Mark { updates, seconds });
        }
    }

    pub fn mark_count(&self) -> usize {
        self.marks.len()
    }

    fn furthest(&self) -> Mark {
        self.marks[self.marks.len() - 1]
    }

    /// Cuts the time so far into equal periods, and keeps the first and the last mark of each. So no answer is wrong by
    /// more than one period, even where slow updates follow quick ones.
    fn thin_out(&mut self) {
        const PERIODS: f64 = (MAX_MARKS / 4) as f64;
        let (furthest, mut kept) = (self.furthest(), vec![self.marks[0]]);
        let period = |mark: Mark| (mark.seconds / furthest.seconds * PERIODS) as usize;
        let at_edges = self.marks.windows(3).filter(|three| period(three[0]) != period(three[2]));
        kept.extend(at_edges.map(|three| three[1]).chain([furthest]));
        self.marks = kept;
    }
}
