//! The `odds` command.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use odds_cli::Screen;

fn main() -> ExitCode {
    let output = odds_cli::run(std::env::args_os(), &Screen::detect());
    let printed =
        io::stdout().write_all(output.stdout.as_bytes()).and_then(|()| io::stdout().flush());
    // With stderr gone too there is nowhere left to complain.
    let _ = io::stderr().write_all(output.stderr.as_bytes());
    match printed {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "error: cannot write the result: {error}");
            ExitCode::FAILURE
        }
        _ => output.code.into(),
    }
}
