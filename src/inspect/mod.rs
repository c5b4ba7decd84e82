//! Close looks at a run.
