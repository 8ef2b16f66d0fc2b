//! Installs the pinned peers under `target/peers/`, and runs them with a time-out.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use benches::{Peer, PeerJob};
use prob_core::{BigUint, Dist};

use crate::workspace;

pub(crate) const TIME_OUT: Duration = Duration::from_secs(60);
/// A quick job is run again, in a new process, until this has passed.
const TIME_PER_JOB: Duration = Duration::from_millis(1500);

#[derive(Default)]
pub(crate) struct Peers {
    installed: BTreeSet<Peer>,
}

impl Peers {
    /// The fastest time in seconds, or `None` if it ran out of time.
    pub(crate) fn time(&mut self, peer: Peer, job: &PeerJob) -> Result<Option<f64>> {
        if self.installed.insert(peer) {
            install(peer).with_context(|| format!("installing {}", peer.name()))?;
        }
        let (start, mut fastest) = (Instant::now(), f64::INFINITY);
        while start.elapsed() < TIME_PER_JOB {
            let Some(output) = run(peer, job.name)? else { return Ok(None) };
            let (seconds, answer) = read(&output).context("a peer's output is malformed")?;
            ensure!((job.verify)(&answer), "{}: {} gives another answer", job.name, peer.name());
            fastest = fastest.min(seconds);
        }
        Ok(Some(fastest))
    }
}

fn source(path: &str) -> PathBuf {
    workspace().join("benches/peers").join(path)
}

pub(crate) fn built(path: &str) -> PathBuf {
    workspace().join("target/peers").join(path)
}

fn python() -> PathBuf {
    built(if cfg!(windows) { "venv/Scripts/python" } else { "venv/bin/python" })
}

fn install(peer: Peer) -> Result<()> {
    if peer.is_rust() {
        let mut cargo = cargo("build --release --locked --quiet --manifest-path");
        cargo.arg(source(peer.name()).join("Cargo.toml"));
        return finish(cargo.arg("--target-dir").arg(built(peer.name())));
    }
    if !built("venv").exists() {
        finish(Command::new("python3").args(["-m", "venv"]).arg(built("venv")))?;
    }
    let pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--requirement"];
    finish(Command::new(python()).args(pip).arg(source("requirements.txt")))
}

/// The cargo that started this program, with these arguments.
pub(crate) fn cargo(args: &str) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(args.split(' '));
    cargo
}

pub(crate) fn finish(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

fn run(peer: Peer, job: &str) -> Result<Option<String>> {
    let mut command;
    if peer.is_rust() {
        command = Command::new(built(&format!("{0}/release/{0}-peer", peer.name())));
    } else {
        command = Command::new(python());
        command.args(["-B", "-W", "ignore"]).arg(source("python_peers.py")).arg(peer.name());
    }
    // A file, since a pipe would fill up while we watch the clock.
    let output = built("output.txt");
    let mut child = command.arg(job).stdout(File::create(&output)?).spawn()?;
    let start = Instant::now();
    while start.elapsed() < TIME_OUT {
        if let Some(status) = child.try_wait()? {
            ensure!(status.success(), "{command:?} failed");
            return Ok(Some(fs::read_to_string(output)?));
        }
        thread::sleep(Duration::from_millis(20));
    }
    child.kill()?;
    child.wait()?;
    Ok(None)
}

/// The seconds, and then a distribution on each line as `outcome:weight` pairs.
fn read(output: &str) -> Option<(f64, Vec<Dist<i64>>)> {
    let pair = |pair: &str| {
        let (outcome, weight) = pair.split_once(':')?;
        Some((outcome.parse().ok()?, weight.parse::<BigUint>().ok()?))
    };
    let distribution = |line: &str| {
        Dist::from_weights(line.split(' ').map(pair).collect::<Option<Vec<_>>>()?).ok()
    };
    let mut lines = output.lines();
    Some((lines.next()?.parse().ok()?, lines.map(distribution).collect::<Option<_>>()?))
}
