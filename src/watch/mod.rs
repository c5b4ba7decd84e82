//! What the Watch screen draws: a run's next update, and the terrain that learning has raised. Nothing here changes
//! the run.

mod alone;
mod scene;
mod terrain;
mod watching;

pub use alone::{Push, after_one_push};
pub use scene::{Scene, Standing};
pub use terrain::{Hill, Landmarks, Leg};
pub use watching::Watching;
