//! From arguments to what is printed.

use std::{ffi::OsString, path::Path};

use clap::{CommandFactory, FromArgMatches, Parser};
use prob_core::text::narrow;

use crate::{Screen, commands::Command, report::Format, text::printable_lines};

const BAD_INPUT: u8 = 2;

const EXAMPLES: &str = "\
Examples:
  odds dice 4d6kh3
  odds coc opposed 45 55 --both-fail reroll
  odds chess roll --rules tft-18 --level 8 --want 4:3 --gold 50
  odds jpc stardust --item plus-10
  odds game honey-eight --seed 1";

/// What are my odds, and what should I do?
#[derive(Debug, Parser)]
#[command(name = "odds", version, after_help = EXAMPLES, max_term_width = 100)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
    /// How to print the result
    #[arg(long, global = true, value_enum, default_value_t, help_heading = "Output")]
    format: Format,
}

/// What a run of the command prints, and its exit code.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Output {
    /// The result.
    pub stdout: String,
    /// Notes, or the error.
    pub stderr: String,
    /// 0, or 2 for bad input.
    pub code: u8,
}

impl Output {
    fn refusal(message: &str) -> Self {
        Self { stderr: printable_lines(message), code: BAD_INPUT, ..Self::default() }
    }
}

/// Runs the command. The first argument is its own name.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString>>, screen: &Screen) -> Output {
    let args: Vec<OsString> = args.into_iter().map(Into::into).collect();
    // Text is kept as typed where it can be, so that an error in it can point at the original.
    let cli = match parse(args.clone()).or_else(|_| parse(narrowed(args))) {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => {
            let fix = "write a whole number, 0 or more, in digits alone";
            return Output::refusal(
                &error.render().to_string().replace("invalid digit found in string", fix),
            );
        }
        Err(help) => {
            let help = help.render();
            let stdout = if screen.colour { help.ansi().to_string() } else { help.to_string() };
            return Output { stdout, ..Output::default() };
        }
    };
    match cli.command.run(screen, cli.format) {
        Ok(report) => {
            let notes = report.loose_notes(cli.format).map(|note| format!("note: {note}\n"));
            Output { stdout: report.render(cli.format, screen), stderr: notes.collect(), code: 0 }
        }
        Err(error) => Output::refusal(&format!("error: {error:#}")),
    }
}

/// The commands and their arguments.
pub fn grammar() -> clap::Command {
    with_negative_numbers(Cli::command())
}

fn parse(args: Vec<OsString>) -> Result<Cli, clap::Error> {
    Cli::from_arg_matches(&grammar().try_get_matches_from(args)?)
}

/// Makes `-1` a value everywhere, so that where it is wrong the error is about the number.
fn with_negative_numbers(command: clap::Command) -> clap::Command {
    command
        .mut_args(|arg| {
            let takes_value = arg.get_action().takes_values();
            arg.allow_negative_numbers(takes_value)
        })
        .mut_subcommands(with_negative_numbers)
}

/// Full-width arguments as ASCII, but for the names of files.
fn narrowed(args: Vec<OsString>) -> Vec<OsString> {
    let mut svg_is_next = false;
    let narrow_one = |arg: OsString| {
        let Some(text) = arg.to_str() else { return arg };
        let narrowed = narrow(text);
        let value = text.split_once('=').map_or(text, |(_, value)| value);
        let is_file = svg_is_next || text.starts_with("--svg=") || Path::new(value).is_file();
        svg_is_next = narrowed == "--svg";
        if is_file { arg } else { narrowed.into() }
    };
    args.into_iter().map(narrow_one).collect()
}

#[cfg(test)]
mod fuzz;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_well_formed_and_has_examples() {
        fn check(command: &clap::Command) {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(help.contains("  odds "), "`{}` has no example", command.get_name());
            command.get_subcommands().for_each(check);
        }
        with_negative_numbers(Cli::command()).debug_assert();
        check(&Cli::command());
    }
}
