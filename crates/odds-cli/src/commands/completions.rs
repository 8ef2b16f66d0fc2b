//! `odds completions`.

use anyhow::Result;
use clap::CommandFactory;

use crate::{cli::Cli, report::Report};

const EXAMPLES: &str = "\
Examples:
  odds completions bash > ~/.local/share/bash-completion/completions/odds
  odds completions fish > ~/.config/fish/completions/odds.fish";

/// Print a script that completes this command in your shell
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

impl Args {
    pub(crate) fn run(self) -> Result<Report> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "odds", &mut script);
        let script = String::from_utf8(script)?;
        Ok(Report::default().drawing(&script).data("script", script))
    }
}
