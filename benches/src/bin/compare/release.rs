//! Times whole commands against the first release, which is built under `target/peers/release/`.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::peers::{built, cargo, finish};
use crate::row::{Row, Target, duration};
use crate::workspace;

/// The commit that the targets are set against.
const RELEASE: &str = "69f9c2a1e72284d7754ab7b516fca4af01ca47af";
const SAMPLES: usize = 3;
/// Two estimates of one figure may differ by this many of their combined standard errors.
const AGREEMENT: f64 = 4.0;

/// A command that both checkouts run.
pub(crate) struct Job {
    pub(crate) name: &'static str,
    program: Program,
    speedup: f64,
}

enum Program {
    /// `cargo xtask tables --check`, already built.
    Tables,
    /// `odds` with these arguments. Both must give the same `figure`, which is a JSON pointer.
    Odds { args: &'static str, figure: &'static str },
}

const fn payout_rate(name: &'static str, args: &'static str, speedup: f64) -> Job {
    Job { name, program: Program::Odds { args, figure: "/payout_rate" }, speedup }
}

pub(crate) const JOBS: [Job; 6] = [
    Job { name: "`cargo xtask tables`", program: Program::Tables, speedup: 3.0 },
    payout_rate(
        "Bingo Elixir's payout rate to ±0.2 points",
        "game bingo-elixir --precision 0.002",
        5.0,
    ),
    payout_rate(
        "Honey Eight's payout rate to ±0.05 points",
        "game honey-eight --precision 0.0005",
        2.0,
    ),
    payout_rate(
        "Chain Bomber's payout rate to ±0.2 points",
        "game chain-bomber --precision 0.002",
        2.0,
    ),
    payout_rate(
        "Fancy Flower's payout rate to ±0.05 points",
        "game fancy-flower --precision 0.0005",
        5.0,
    ),
    Job {
        name: "The Sunshine Wonder Chance, 2,000,000 trials a board",
        program: Program::Odds {
            args: "jpc sunshine-wonder --trials 2000000",
            figure: "/boards/0/clear",
        },
        speedup: 10.0,
    },
];

impl Job {
    /// Runs the two sides in turn, and keeps the fastest time of each.
    pub(crate) fn race(&self) -> Result<Row> {
        let mut sides = [self.command(workspace())?, self.command(&checkout()?)?];
        let (mut fastest, mut answers) = ([f64::INFINITY; 2], [Vec::new(), Vec::new()]);
        for _ in 0..SAMPLES {
            for (side, command) in sides.iter_mut().enumerate() {
                let start = Instant::now();
                let output =
                    command.output().with_context(|| format!("cannot start {command:?}"))?;
                fastest[side] = fastest[side].min(start.elapsed().as_secs_f64());
                let complaint = String::from_utf8_lossy(&output.stderr);
                ensure!(output.status.success(), "{command:?} failed: {complaint}");
                answers[side] = output.stdout;
            }
        }
        if let Program::Odds { figure, .. } = self.program {
            let [ours, theirs] = answers.map(|answer| estimate(&answer, figure));
            let ((ours, our_error), (theirs, their_error)) = (ours?, theirs?);
            let agrees = (ours - theirs).abs() <= AGREEMENT * our_error.hypot(their_error);
            ensure!(agrees, "{}: we find {ours}, and the release {theirs}", self.name);
        }
        let [ours, theirs] = fastest;
        let row = Row::timed(self.name, ours).baseline("the release", duration(theirs));
        Ok(row.ratio("", theirs / ours, Some(Target::AtLeast(self.speedup))))
    }

    /// Builds the job's program in a checkout, and gives the command that runs it.
    fn command(&self, checkout: &Path) -> Result<Command> {
        let cargo = |args: &str| {
            let mut cargo = cargo(args);
            cargo.current_dir(checkout).env("CARGO_TARGET_DIR", checkout.join("target"));
            cargo
        };
        let Program::Odds { args, .. } = self.program else {
            // One topic is enough to build it all.
            cargo("xtask tables --check --only coc").output()?;
            return Ok(cargo("xtask tables --check"));
        };
        finish(&mut cargo("build --release --locked --quiet --package odds-cli"))?;
        let mut odds = Command::new(checkout.join(format!("target/release/odds{EXE_SUFFIX}")));
        odds.args(args.split(' ')).args(["--seed", "1", "--format", "json"]);
        Ok(odds)
    }
}

/// The release's source, cloned from this repository.
fn checkout() -> Result<PathBuf> {
    let path = built("release");
    if !path.exists() {
        let clone = ["clone", "--quiet", "--no-checkout"];
        finish(Command::new("git").args(clone).arg(workspace()).arg(&path))?;
    }
    finish(Command::new("git").args(["checkout", "--quiet", RELEASE]).current_dir(&path))?;
    Ok(path)
}

/// The value and the standard error of a figure in an answer.
fn estimate(answer: &[u8], figure: &str) -> Result<(f64, f64)> {
    let answer: Value = serde_json::from_slice(answer)?;
    let number = |key| answer.pointer(figure)?.get(key)?.as_f64();
    number("value").zip(number("stderr")).with_context(|| format!("no estimate at {figure}"))
}
