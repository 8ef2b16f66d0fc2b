//! `cargo xtask features`: each library compiles with no feature, with each alone, and with all.

use std::fs;

use anyhow::Result;

use crate::{LIBRARIES, cargo, root, succeed};

pub(crate) fn run() -> Result<()> {
    for library in LIBRARIES {
        let manifest = fs::read_to_string(root().join(format!("crates/{library}/Cargo.toml")))?;
        let manifest: Manifest = toml::from_str(&manifest)?;
        let features: Vec<&str> =
            manifest.features.keys().map(String::as_str).filter(|&f| f != "default").collect();
        for features in
            [""].into_iter().chain(features.iter().copied()).chain([features.join(",").as_str()])
        {
            eprintln!("{library} [{features}]");
            let mut check = cargo("clippy --quiet --locked --no-default-features --package");
            succeed(check.args([library, "--features", features, "--", "--deny", "warnings"]))?;
        }
    }
    Ok(())
}

#[derive(serde::Deserialize)]
struct Manifest {
    features: std::collections::BTreeMap<String, Vec<String>>,
}
