//! Holds each solver to its plain rule, and to figures worked out elsewhere.

mod figures;
mod grind;
mod names;
mod refusals;
mod solvers;

use animalotta_jpc::{Prob, Rules};

/// A game's first preset, with these lines changed.
fn changed<R: Rules>(lines: &str) -> R {
    R::from_toml(&format!("format = 1\nextends = '{}'\n{lines}", R::PRESETS[0].name())).unwrap()
}

fn preset<R: Rules>() -> R {
    changed("")
}

fn p(text: &str) -> Prob {
    text.parse().unwrap()
}
