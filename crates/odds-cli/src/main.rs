//! The `odds` command.

fn main() {}
