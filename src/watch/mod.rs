//! What the Watch screen draws: a run's next update, and the terrain that learning has raised. Nothing here changes
//! the run.

mod likeness;
mod scene;
mod standing;
mod terrain;
mod watching;

pub use likeness::{Likeness, upcoming_fantasies};
pub use scene::Scene;
pub use standing::{Balance, Standing, Verdict};
pub use terrain::{Hill, Landmarks, Leg};
pub use watching::Watching;
