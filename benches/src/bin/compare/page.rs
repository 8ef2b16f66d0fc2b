//! The generated part of `docs/performance.md`.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

const START: &str = "<!-- compare: start -->";
const END: &str = "<!-- compare: end -->";

/// Replaces what stands between the markers, and leaves the rest of the page alone.
pub(crate) fn rewrite(path: &Path, table: &str) -> Result<()> {
    let page = fs::read_to_string(path).with_context(|| format!("reading {}", path.display()))?;
    let missing = |marker| format!("{} lacks the line {marker}", path.display());
    let (before, rest) = page.split_once(START).with_context(|| missing(START))?;
    let (_, after) = rest.split_once(END).with_context(|| missing(END))?;

    // Renamed into place, so that the page is written whole or not at all.
    let draft = path.with_extension("md.new");
    fs::write(&draft, format!("{before}{START}\n{}\n\n{table}{END}{after}", hardware()))?;
    Ok(fs::rename(draft, path)?)
}

fn hardware() -> String {
    let processor = fs::read_to_string("/proc/cpuinfo").ok().and_then(|info| {
        let line = info.lines().find(|line| line.starts_with("model name"))?;
        Some(line.split_once(':')?.1.trim().to_owned())
    });
    let processor = processor.unwrap_or_else(|| "an unnamed processor".to_owned());
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let rustc = Command::new("rustc").arg("--version").output().map(|output| output.stdout);
    let rustc = String::from_utf8_lossy(rustc.as_deref().unwrap_or(b"rustc"));
    let rustc = rustc.split(" (").next().unwrap_or_default().trim();
    let (arch, os) = (std::env::consts::ARCH, std::env::consts::OS);
    format!("Measured on {processor} ({cores} cores, {arch} {os}), built by {rustc}.")
}
