//! Readers for users' own data.
