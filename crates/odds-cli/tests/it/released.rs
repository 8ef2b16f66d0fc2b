//! Holds the command to its promises: what worked with a release works now.
//!
//! `tests/released/` was taken from the release's own binary. Nothing here rewrites it.

use std::{collections::BTreeSet, fs, path::PathBuf};

use serde_json::Value;

use crate::{json, stdout};

fn released(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "released", name].iter().collect()
}

/// The lines of a snapshot, less its comments and blank lines.
fn lines(name: &str) -> Vec<String> {
    let text = fs::read_to_string(released(name)).unwrap();
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(Into::into).collect()
}

/// A question for each kind of answer.
pub(crate) fn questions() -> Vec<String> {
    lines("answers.txt").into_iter().step_by(3).collect()
}

/// Every quantity has one of these keys.
const HOW_KNOWN: [&str; 4] = ["exact", "tolerance", "ci95", "published"];

/// Adds the path and the kind of every value, such as `outcomes[].p:quantity`.
fn add_keys(path: &str, value: &Value, keys: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Object(pairs) if HOW_KNOWN.iter().any(|&key| pairs.contains_key(key)) => "quantity",
        Value::Object(pairs) => {
            for (key, inner) in pairs {
                add_keys(format!("{path}.{key}").trim_start_matches('.'), inner, keys);
            }
            return;
        }
        Value::Array(items) => {
            for item in items {
                add_keys(&format!("{path}[]"), item, keys);
            }
            "list"
        }
        Value::Bool(_) => "flag",
        Value::Number(_) => "integer",
        Value::String(_) => "text",
        Value::Null => "null",
    };
    keys.insert(format!("{path}:{kind}"));
}

#[test]
fn every_released_key_and_column_is_still_given() {
    let lines = lines("answers.txt");
    assert!(lines.len() > 200 && lines.len().is_multiple_of(3));
    for [question, keys, columns] in lines.as_chunks().0 {
        let mut given = BTreeSet::new();
        add_keys("", &json(question), &mut given);
        for key in keys.split(' ') {
            assert!(given.contains(key), "`odds {question}` has lost {key}");
        }
        // A new column goes last, since a script may count its way to an old one.
        let csv = stdout(&format!("{question} --format csv"));
        let header: Vec<&str> = csv.lines().next().unwrap().split(',').collect();
        let columns: Vec<&str> = columns.split(',').collect();
        assert!(header.starts_with(&columns), "`odds {question}` now has the columns {header:?}");
    }
}

/// A command's arguments, written as in `arguments.txt`.
fn arguments(command: &clap::Command) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for arg in command.get_arguments() {
        found.extend(arg.get_short().map(|short| format!("-{short}")));
        let name = match (arg.get_long(), arg.get_index()) {
            (Some(long), _) => format!("--{long}"),
            (None, index) => format!("#{}", index.unwrap()),
        };
        let values = arg.get_possible_values();
        found.extend(values.iter().map(|value| format!("{name}={}", value.get_name())));
        let takes_a_value = !arg.is_positional() && arg.get_action().takes_values();
        found.insert(if takes_a_value { name + "=" } else { name });
    }
    found
}

#[test]
fn every_released_argument_is_still_taken() {
    let mut grammar = odds_cli::grammar();
    grammar.build();
    let lines = lines("arguments.txt");
    assert!(lines.len() > 30);
    for line in lines {
        let (path, released) = line.split_once(": ").unwrap();
        let command = path.split(' ').skip(1).fold(&grammar, |command, name| {
            command.find_subcommand(name).unwrap_or_else(|| panic!("`{path}` is gone"))
        });
        let taken = arguments(command);
        for argument in released.split(' ') {
            assert!(taken.contains(argument), "`{path}` has lost {argument}");
        }
    }
}

const ENCODINGS: [&str; 8] = [
    "utf-8",
    "utf-8-bom",
    "utf-8-cr",
    "utf-16le",
    "utf-16le-bom",
    "utf-16be",
    "utf-16be-bom",
    "shift-jis",
];

fn stored(name: &str) -> String {
    format!("'{}'", released("files").join(name).display())
}

#[test]
fn a_rules_file_of_format_1_opens_whole_in_every_encoding() {
    let success = |file: &str| {
        let question = format!("chess roll --rules {file} --level 8 --want 4:1 --shops 1");
        assert_eq!(json(&question)["success"]["exact"], "55804251326692/508991123046875", "{file}");
    };
    for encoding in ENCODINGS {
        let file = stored(&format!("rules.{encoding}.toml"));
        success(&file);
        let shown = json(&format!("rules show {file}"));
        assert_eq!(shown["name"], "パッチ１８．２", "{encoding}");
        assert!(shown["values"].to_string().contains("配信で見た数字"), "{encoding}");
    }
    success(&stored("full-width.toml"));
}

#[test]
fn a_board_file_opens_whole_in_every_encoding() {
    for encoding in ENCODINGS {
        let solved = json(&format!("elixir solve {}", stored(&format!("board.{encoding}.txt"))));
        assert_eq!(solved["mean"]["exact"], "176267/3800", "{encoding}");
        assert_eq!(solved["form"], "medium", "{encoding}");
    }
}
