//! Models small enough to see whole.
