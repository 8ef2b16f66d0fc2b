//! Runs every command in the manual, and compares what it prints and how it exits.
//!
//! In a `console` block, `$ odds ...` is followed by `? 2` if it is refused, and then by its stdout
//! and stderr. A line of `...` stands for any lines. The commands of `docs/PAGE.md` run in
//! `docs/PAGE.in/`, if it has files for them. `TRYCMD=overwrite` rewrites the outputs.

use std::{
    fs,
    path::{Path, PathBuf},
};

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let manual = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let readmes =
        ["README.md", "README.ja.md", "crates/odds-cli/README.md"].map(|it| root.join(it));
    let pages = manual.chain(readmes);
    pages.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

#[test]
fn the_commands_in_the_manual_print_what_it_shows() {
    let cases = trycmd::TestCases::new();
    cases.register_bin("odds", Path::new(env!("CARGO_BIN_EXE_odds")));
    cases.env("COLUMNS", "100").env("NO_COLOR", "1").env("LANGUAGE", "en");
    let mut examples = 0;
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        for command in page.lines().filter_map(|line| line.strip_prefix("$ ")) {
            // trycmd passes over a command that it does not know.
            assert!(command.starts_with("odds "), "put `{command}` in a `sh` block");
            examples += 1;
        }
        cases.case(path);
    }
    assert!(examples > 20, "only {examples} examples were found");
    cases.run();
}

#[test]
fn the_manual_shows_the_files_that_its_commands_read() {
    let mut files = 0;
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        for file in fs::read_dir(path.with_extension("in")).into_iter().flatten() {
            let text = fs::read_to_string(file.unwrap().path()).unwrap();
            assert!(
                page.contains(&format!("\n{text}```\n")),
                "{} does not show {text}",
                path.display()
            );
            files += 1;
        }
    }
    assert!(files >= 3, "only {files} files were found");
}

#[test]
fn the_links_in_the_manual_lead_somewhere() {
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        for link in page.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            let is_local = !link.contains("://") && !link.contains(' ');
            assert!(
                !is_local || path.with_file_name(link).exists() || link.is_empty(),
                "{}: {link}",
                path.display()
            );
        }
    }
}
