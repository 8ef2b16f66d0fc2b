//! The project's own tasks. Run them as `cargo xtask`.

mod features;
mod ledger;
mod outside;
mod tables;
mod topics;

use std::{
    path::Path,
    process::{Command, ExitCode},
};

use anyhow::{Context, Result, ensure};
use clap::Parser;

/// The crates that users depend on. The rest stand on the first.
const LIBRARIES: [&str; 5] =
    ["prob-core", "trpg-dice", "autochess", "animalotta-games", "animalotta-jpc"];

#[derive(Debug, Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask")]
enum Task {
    /// Regenerate docs/tables/ from the rules, and check the ledger against it
    Tables(tables::Args),
    /// Time this project against its peers and its plain rules, and rewrite docs/performance.md
    Compare {
        /// Passed on, such as a name to filter the rows by
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Check each library with no feature, and with each alone
    Features,
    /// Use each crate from a fresh project, by git URL and from its package
    Outside,
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Tables(args) => args.run(),
        Task::Features => features::run(),
        Task::Outside => outside::run(),
        Task::Compare { args } => {
            succeed(cargo("run --release --package benches --bin compare --").args(args))
        }
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// The root of the checkout.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("this crate is inside the workspace")
}

/// A cargo command with these arguments, to run at the root.
fn cargo(args: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.args(args.split_whitespace()).current_dir(root());
    command
}

fn succeed(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}
