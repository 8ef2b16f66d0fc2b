//! Node, which builds the page.

use std::{fs, process::Command};

use anyhow::{Result, ensure};

use super::page;
use crate::cargo::{succeed, text_from};

/// The major and minor version that Vite needs.
const OLDEST: [u32; 2] = [20, 19];

/// An npm command with these arguments, to run in the page's folder.
pub(super) fn npm(args: &str) -> Command {
    let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    command.arg("--silent").args(args.split_whitespace()).current_dir(page());
    command
}

/// Says what to install, if Node is missing or too old.
pub(super) fn check() -> Result<()> {
    let version = text_from(Command::new("node").arg("--version")).unwrap_or_default();
    let parts =
        version.trim_start_matches('v').split('.').map_while(|part| part.parse::<u32>().ok());
    let [major, minor] = OLDEST;
    ensure!(
        parts.ge(OLDEST) && text_from(&mut npm("--version")).is_ok(),
        "the page needs Node {major}.{minor} or later, with npm; install it from https://nodejs.org"
    );
    Ok(())
}

/// Installs the locked packages, unless that was done since the lock file changed.
pub(super) fn install_packages() -> Result<()> {
    let changed = |file| fs::metadata(page().join(file)).and_then(|it| it.modified()).ok();
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        eprintln!("Installing the page's packages.");
        succeed(&mut npm("ci --loglevel error"))?;
    }
    Ok(())
}
