//! The boundary of `import`.
