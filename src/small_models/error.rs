use serde::Serialize;
use tsify::Tsify;

pub type Result<T> = std::result::Result<T, SmallModelError>;

#[derive(Debug, Clone, PartialEq, thiserror::Error, Serialize, Tsify)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[tsify(rename = "SmallModelProblem")]
pub enum SmallModelError {
    #[error("with {units} units Z is a sum of 2^{units} terms; up to {most} units are within reach")]
    TooManyStates { units: usize, most: usize },
    #[error("block Gibbs sampling needs layers with no edges inside them; sample one unit at a time")]
    NoBlockGibbs,
    #[error("a drawing is 1 to 64 heights, each a digit or a letter from 0 (none) to z (most), not all of them 0")]
    BadDrawing,
    #[error("\"{entry}\" is not a weight; write it as v1:-0.5 or v1h2:1.5, with a number from -{most} to {most}")]
    BadWeight { entry: String, most: f64 },
}
