//! The `odds` command.

use std::{
    env,
    io::{self, BufWriter},
    process::ExitCode,
};

use console::Term;
use odds_cli::{Native, Terminal};
use odds_report::Screen;

fn main() -> ExitCode {
    let asked = env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let measured = || Term::stdout().size_checked().map(|(_, columns)| usize::from(columns));
    let no_colour = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let terminal = Terminal {
        width: asked.or_else(measured).unwrap_or(Screen::PLAIN.width).clamp(30, 200),
        colour: !no_colour && console::colors_enabled(),
        stdout: &mut BufWriter::new(io::stdout()),
        stderr: &mut io::stderr(),
    };
    odds_cli::run(env::args_os().skip(1).collect(), &Native, terminal).into()
}
