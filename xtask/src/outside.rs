//! `cargo xtask outside`: uses each crate as a stranger would, from outside the checkout.
//!
//! Each library is depended on alone, by git URL and from its package, and runs the example in its
//! README. The command is installed both ways and asked a question.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use crate::{
    cargo::{cargo, json_from, succeed},
    workspace::{LIBRARIES, Package, root},
};

const COMMAND: &str = "odds-cli";

pub(crate) fn run() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let outside = Outside { scratch: scratch.path(), target: root().join("target/outside") };
    let url = format!("file://{}", root().display()).replace('\\', "/");

    eprintln!("By git URL, which sees only what is committed");
    for library in LIBRARIES {
        outside.use_library(library, &format!("git = '{url}'"), &[])?;
    }
    outside.install(outside.cargo("install --locked").args(["--git", &url, COMMAND]))?;

    eprintln!("From the packages");
    let packages = Package::published()?;
    outside.package(&packages)?;
    let patch = |name: &str| {
        format!("--config=patch.crates-io.{name}.path='{}'", outside.unpacked(name).display())
    };
    for library in LIBRARIES {
        let source = format!("path = '{}'", outside.unpacked(library).display());
        let patches = (library != LIBRARIES[0]).then(|| patch(LIBRARIES[0]));
        outside.use_library(library, &source, patches.as_slice())?;
    }
    let names = packages.iter().map(|package| package.name.as_str());
    let patches = names.filter(|&name| name != COMMAND).map(patch);
    outside.install(outside.cargo("install --path").arg(outside.unpacked(COMMAND)).args(patches))
}

struct Outside<'a> {
    scratch: &'a Path,
    /// One for every build, so that each dependency is compiled once.
    target: PathBuf,
}

impl Outside<'_> {
    fn cargo(&self, args: &str) -> Command {
        let mut command = cargo("--quiet");
        command.args(args.split_whitespace()).current_dir(self.scratch);
        command.env("CARGO_TARGET_DIR", &self.target).env("CARGO_PROFILE_DEV_DEBUG", "false");
        command
    }

    fn package(&self, packages: &[Package]) -> Result<()> {
        let mut package = self.cargo("package --no-verify --allow-dirty");
        package.args(packages.iter().flat_map(|package| ["--package", &package.name]));
        succeed(package.current_dir(root()))?;
        for Package { name, version, .. } in packages {
            let archive = self.target.join(format!("package/{name}-{version}.crate"));
            fs::create_dir(self.unpacked(name))?;
            // Fresh times, or cargo would take an earlier build of the same version as current.
            let mut tar = Command::new("tar");
            tar.args(["--strip-components=1", "-xmzf"]).arg(archive);
            succeed(tar.current_dir(self.unpacked(name)))?;
        }
        Ok(())
    }

    fn unpacked(&self, name: &str) -> PathBuf {
        self.scratch.join(name)
    }

    fn use_library(&self, name: &str, source: &str, patches: &[String]) -> Result<()> {
        eprintln!("  {name}");
        let readme = fs::read_to_string(root().join(format!("crates/{name}/README.md")))?;
        let example = readme.split("```rust\n").nth(1).and_then(|rest| rest.split("```").next());
        let project = tempfile::tempdir_in(self.scratch)?;
        let manifest = format!(
            "[package]\nname = 'stranger'\nedition = '2024'\n\n[dependencies]\n{name} = {{ {source} }}\n"
        );
        fs::create_dir(project.path().join("src"))?;
        fs::write(
            project.path().join("src/main.rs"),
            example.context("the README has no example")?,
        )?;
        fs::write(project.path().join("Cargo.toml"), manifest)?;
        fs::copy(root().join("Cargo.lock"), project.path().join("Cargo.lock"))?;
        succeed(self.cargo("run").args(patches).current_dir(project.path()))
    }

    fn install(&self, install: &mut Command) -> Result<()> {
        eprintln!("  {COMMAND}");
        let home = tempfile::tempdir_in(self.scratch)?;
        // The workspace's own profile would optimise the libraries, which only makes this slower.
        install
            .args(LIBRARIES.map(|name| format!("--config=profile.dev.package.{name}.opt-level=0")));
        succeed(install.args(["--debug", "--root"]).arg(home.path()))?;
        let question = "coc opposed 45 55 --both-fail reroll --format json".split(' ');
        let answer = json_from(Command::new(home.path().join("bin/odds")).args(question))?;
        ensure!(answer["a"]["exact"] == "13/35", "the installed command answered {answer}");
        Ok(())
    }
}
