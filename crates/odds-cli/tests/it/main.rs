//! Runs the command as a user would, and reads what it prints.

mod board_games;
mod coc;
mod command;
mod dice;
mod docs;
mod jackpots;
mod released;
mod shops;

use odds_cli::{Output, Screen};
use serde_json::Value;

/// Splits a command line at spaces, but for those inside single or double quotes.
fn words(line: &str) -> Vec<String> {
    let (mut words, mut quote) = (vec![String::new()], None);
    for c in line.chars() {
        match (quote, c) {
            (None, '\'' | '"') => quote = Some(c),
            (None, ' ') => words.push(String::new()),
            (Some(open), _) if c == open => quote = None,
            _ => words.last_mut().unwrap().push(c),
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// Runs `odds` with these arguments.
fn odds(line: &str) -> Output {
    odds_cli::run(words(&format!("odds {line}")), &Screen::PLAIN)
}

/// What a command that succeeds prints to stdout.
fn stdout(line: &str) -> String {
    let output = odds(line);
    assert_eq!(output.code, 0, "odds {line}: {}", output.stderr);
    output.stdout
}

/// The JSON of a command that succeeds.
fn json(line: &str) -> Value {
    serde_json::from_str(&stdout(&format!("{line} --format json"))).unwrap()
}

/// A quantity's `value`.
fn value(quantity: &Value) -> f64 {
    quantity["value"].as_f64().unwrap_or_else(|| panic!("{quantity} is no quantity"))
}

/// Asserts that a command is refused as bad input, with a message that has these words in it.
#[track_caller]
fn assert_refused(line: &str, words: &str) {
    let Output { stdout, stderr, code } = odds(line);
    assert_eq!((code, stdout.as_str()), (2, ""), "odds {line}");
    assert!(stderr.contains(words), "odds {line}: {stderr}");
}
