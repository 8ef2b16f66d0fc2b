//! The `odds` command.
