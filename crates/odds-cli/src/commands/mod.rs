//! One module for each command: arguments in, a report out, and no probability of its own.

mod completions;

use anyhow::Result;

use crate::{Screen, report::Report};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    // Dice.

    // Shops.

    // Jackpots.

    // Board games.

    // The command itself.
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(self, screen: &Screen) -> Result<Report> {
        let _ = screen;
        match self {
            // Dice.

            // Shops.

            // Jackpots.

            // Board games.

            // The command itself.
            Self::Completions(args) => args.run(),
        }
    }
}
