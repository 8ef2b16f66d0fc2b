//! `cargo xtask features`: each library compiles with no feature, and with each alone. The tests
//! have them all.

use std::fs;

use anyhow::Result;

use crate::{LIBRARIES, cargo, root, succeed};

pub(crate) fn run() -> Result<()> {
    for library in LIBRARIES {
        let manifest = fs::read_to_string(root().join(format!("crates/{library}/Cargo.toml")))?;
        let manifest: Manifest = toml::from_str(&manifest)?;
        let features = manifest.features.keys().map(String::as_str).filter(|&f| f != "default");
        for features in [""].into_iter().chain(features) {
            eprintln!("{library} [{features}]");
            let mut check = cargo("check --quiet --locked --no-default-features --package");
            succeed(check.args([library, "--features", features]))?;
        }
    }
    Ok(())
}

#[derive(serde::Deserialize)]
struct Manifest {
    features: std::collections::BTreeMap<String, Vec<String>>,
}
