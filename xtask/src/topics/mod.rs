//! One module for each page of `docs/tables/`. Each computes its figures from the rules.

mod coc;
mod grind;
mod jackpots;
mod shops;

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
    Topic { name: "coc", title: "Call of Cthulhu: opposed rolls", build: coc::build },
    // Shops.
    Topic { name: "autochess", title: "Auto Chess: shop odds", build: shops::build },
    // Jackpots.
    Topic { name: "jackpots", title: "AnimaLotta: jackpot chances", build: jackpots::build },
    Topic { name: "grind", title: "AnimaLotta: what a goal costs", build: grind::build },
    // Board games.
];
