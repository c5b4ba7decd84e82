//! The boundary of `watch`.

use wasm_bindgen::prelude::*;

use super::convert::{JsResult, from_js, to_js};
use super::trainer::Trainer;
use crate::learn;
use crate::watch::{Landmarks, Push, Scene, after_one_push};

/// What the Watch screen keeps between two scenes.
#[derive(Default)]
pub struct Watching {
    landmarks: Option<Landmarks>,
    /// The copy that is learning from one phase alone.
    alone: Option<(Push, learn::Trainer)>,
}

#[wasm_bindgen]
impl Trainer {
    /// The run's scene. Each call that names a phase instead takes a copy one update further with that phase alone.
    #[wasm_bindgen(unchecked_return_type = "Scene")]
    pub fn scene(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Push | undefined")] alone: JsValue,
    ) -> JsResult<JsValue> {
        let (trainer, watching) = (self.run.trainer(), &mut self.watching);
        let landmarks = match watching.landmarks.take() {
            Some(landmarks) => landmarks,
            None => Landmarks::new(self.run.first_model()?, &trainer.data().bits, trainer.settings().seed),
        };
        let landmarks = watching.landmarks.insert(landmarks);
        let earlier = watching.alone.take();
        if let Some(push) = from_js::<Option<Push>>(alone)? {
            let earlier = earlier.as_ref().filter(|(other, _)| *other == push);
            watching.alone = Some((push, after_one_push(earlier.map_or(trainer, |(_, copy)| copy), push)?));
        }
        to_js(&Scene::of(watching.alone.as_ref().map_or(trainer, |(_, copy)| copy), landmarks)?)
    }
}
