//! Runs every command in the manual, and compares what it prints.
//!
//! In a `console` block, `$ odds ...` is followed by its stdout and then its stderr, and
//! `$ cat FILE` by the contents of a file for the later commands. A last line of `...` stands for
//! the rest of the output. `UPDATE_DOCS=1` rewrites the outputs.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use crate::words;

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let manual = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = manual.chain([root.join("README.md"), root.join("crates/odds-cli/README.md")]);
    pages.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// What one command and the output under it should be.
fn rerun(example: &str, folder: &Path) -> String {
    let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
    let printed = match words(line).as_slice() {
        [cat, file] if cat == "cat" => {
            fs::write(folder.join(file), shown).unwrap();
            shown.to_owned()
        }
        [odds, args @ ..] if odds == "odds" => {
            let mut command = Command::new(env!("CARGO_BIN_EXE_odds"));
            command.args(args).current_dir(folder).stdin(Stdio::null()).env_remove("COLUMNS");
            let output = command.env("NO_COLOR", "1").output().unwrap();
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
        }
        _ => panic!("`{line}` is neither `odds` nor `cat`; put it in a `sh` block"),
    };
    let printed = match shown.trim_end().strip_suffix("\n...") {
        Some(start) => {
            printed.split_inclusive('\n').take(start.split('\n').count()).chain(["...\n"]).collect()
        }
        None => printed,
    };
    let gap = if shown.ends_with("\n\n") && !printed.ends_with("\n\n") { "\n" } else { "" };
    format!("$ {line}\n{printed}{gap}")
}

#[test]
fn the_commands_in_the_manual_print_what_it_shows() {
    let mut examples = 0;
    for path in pages() {
        let (page, folder) = (fs::read_to_string(&path).unwrap(), tempfile::tempdir().unwrap());
        let mut parts = page.split("```console\n");
        let mut fresh = parts.next().unwrap().to_owned();
        for part in parts {
            let (block, after) = part.split_at(part.find("\n```").unwrap() + 1);
            fresh += "```console\n";
            for example in format!("\n{block}").replace("\n$ ", "\n\0").split('\0').skip(1) {
                fresh += &rerun(example, folder.path());
                examples += 1;
            }
            fresh += after;
        }
        if std::env::var_os("UPDATE_DOCS").is_some() {
            fs::write(&path, &fresh).unwrap();
        } else {
            let first_change = page.lines().zip(fresh.lines()).find(|(old, new)| old != new);
            assert!(
                page == fresh,
                "{} is stale at {first_change:#?}; set UPDATE_DOCS=1",
                path.display()
            );
        }
    }
    assert!(examples > 20, "only {examples} examples were found");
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
