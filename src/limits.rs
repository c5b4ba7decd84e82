//! The largest data and model that are taken on.

pub const MAX_ROWS: usize = 1_000_000;
pub const MAX_VISIBLE: usize = 4096;
pub const MAX_HIDDEN: usize = 2048;
pub const MAX_LAYERS: usize = 3;
