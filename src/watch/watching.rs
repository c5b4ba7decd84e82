//! What the Watch screen keeps between two scenes.

use super::{Landmarks, Scene};
use crate::Result;
use crate::inspect::{Age, Push, after_one_push};
use crate::learn::Trainer;
use crate::run::Run;
use crate::settings::Settings;

/// How many updates a phase alone makes between two scenes. With fewer, a trained model would take too long to go
/// visibly wrong.
const UPDATES_PER_SCENE: usize = 3;

#[derive(Default)]
pub struct Watching {
    landmarks: Option<Landmarks>,
    /// The copy that is learning from one phase alone.
    alone: Option<(Push, Trainer)>,
}

impl Watching {
    /// The run's scene. Each call that names a phase instead takes a copy a few updates further with that phase alone.
    pub fn scene(&mut self, run: &Run, alone: Option<Push>) -> Result<Scene> {
        let trainer = run.trainer();
        let landmarks = match self.landmarks.take() {
            Some(landmarks) => landmarks,
            None => Landmarks::new(run.untrained_model()?, &trainer.data().bits, trainer.settings().seed),
        };
        let landmarks = self.landmarks.insert(landmarks);
        let earlier = self.alone.take();
        if let Some(push) = alone {
            let mut copy = match earlier {
                Some((other, copy)) if other == push => copy,
                _ => unfaded(trainer)?,
            };
            for _ in 0..UPDATES_PER_SCENE {
                copy = after_one_push(&copy, push)?;
            }
            self.alone = Some((push, copy));
        }
        Scene::of(self.alone.as_ref().map_or(trainer, |(_, copy)| copy), Age::of(run), landmarks)
    }
}

/// A copy at the full rate. At the end of the story the rate has faded to zero, and a phase alone would show nothing.
fn unfaded(trainer: &Trainer) -> Result<Trainer> {
    let mut copy = trainer.clone();
    copy.change(Settings { fade_to: 0, ..trainer.settings().clone() }).map(|()| copy)
}
