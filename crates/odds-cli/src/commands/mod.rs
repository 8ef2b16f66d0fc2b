//! One module for each command: arguments in, a report out, and no probability of its own.

mod completions;
mod grind;
mod jpc;
mod luck;

use anyhow::Result;

use crate::{Screen, report::Report};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    // Dice.

    // Shops.

    // Jackpots.
    Jpc(Box<jpc::Args>),
    Grind(Box<grind::Args>),
    Luck(luck::Args),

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
            Self::Jpc(args) => args.run(screen),
            Self::Grind(args) => args.run(),
            Self::Luck(args) => args.run(),

            // Board games.

            // The command itself.
            Self::Completions(args) => args.run(),
        }
    }
}
