//! One module for each page of `docs/tables/`. Each computes its figures from the rules.

use anyhow::Result;

use crate::tables::Page;

/// A page, with the published figures that it answers.
#[derive(Debug)]
pub(crate) struct Topic {
    /// The name of its page, of its folder and of its ledger file.
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    pub(crate) build: fn(&mut Page) -> Result<()>,
}

pub(crate) const ALL: &[Topic] = &[
    // Dice.

    // Shops.

    // Jackpots.

    // Board games.
];
