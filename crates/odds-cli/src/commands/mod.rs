//! One module for each command: arguments in, a report out, and no probability of its own.

mod board;
mod chess;
mod coc;
mod completions;
mod dice;
mod grind;
mod jpc;
mod luck;
mod rules;

use anyhow::Result;

use crate::{
    Screen,
    report::{Format, Report},
};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    // Dice.
    Dice(dice::Args),
    Roll(dice::roll::Args),
    Coc(coc::Args),

    // Shops.
    #[command(subcommand)]
    Chess(Box<chess::Command>),

    // Jackpots.
    Jpc(Box<jpc::Args>),
    Grind(Box<grind::Args>),
    Luck(luck::Args),

    // Board games.
    Game(board::game::Args),
    Games(board::games::Args),
    Quests(board::quests::Args),
    #[command(subcommand)]
    Elixir(board::elixir::Command),
    #[command(subcommand)]
    Garden(board::garden::Command),
    #[command(subcommand)]
    Balloon(board::balloon::Command),

    // The command itself.
    #[command(subcommand)]
    Rules(rules::Command),
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(self, screen: &Screen, format: Format) -> Result<Report> {
        match self {
            // Dice.
            Self::Dice(args) => args.run(screen, format),
            Self::Roll(args) => args.run(),
            Self::Coc(args) => args.run(),

            // Shops.
            Self::Chess(command) => command.run(screen),

            // Jackpots.
            Self::Jpc(args) => args.run(screen),
            Self::Grind(args) => args.run(screen),
            Self::Luck(args) => args.run(),

            // Board games.
            Self::Game(args) => args.run(screen),
            Self::Games(args) => args.run(screen),
            Self::Quests(args) => args.run(screen),
            Self::Elixir(command) => command.run(),
            Self::Garden(command) => command.run(),
            Self::Balloon(command) => command.run(),

            // The command itself.
            Self::Rules(command) => command.run(),
            Self::Completions(args) => args.run(),
        }
    }
}
