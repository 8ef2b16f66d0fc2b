//! Whatever is typed or stored, the command answers or refuses.
//!
//! The inputs are the examples in the help and the presets, each with a few parts replaced.
//! `FUZZ_CASES=20000 FUZZ_SEED=7 cargo test -p odds-cli --lib fuzz` runs a longer campaign.

use clap::CommandFactory;
use prob_core::{
    laws::Laws,
    proptest::{
        collection::vec,
        prelude::*,
        sample::{Index, select},
        test_runner::TestCaseResult,
    },
};

use super::{Cli, Output, run};
use crate::Screen;

const ESCAPE: char = '\u{1b}';
const ODD_VALUES: &[&str] = &[
    "",
    " ",
    "0",
    "1",
    "2",
    "3",
    "7",
    "26",
    "-1",
    "0.5",
    "1/3",
    "1/0",
    "100%",
    "1e-90",
    "1e90",
    "nan",
    "4294967295",
    "18446744073709551616",
    "１",
    "1,1",
    "1,2,3",
    "0:0",
    "1:0",
    "5:9:9",
    "1:4294967295",
    "want1:3",
    "cost9:1",
    "dream=0",
    "=1+1",
    "\u{1b}[2J",
    "ドリーム",
    "stardust",
    "underlords",
    "no/such.toml",
];
const ODD_TOML: &[&str] =
    &["0", "1", "2", "3", "7", "31", "100", "-1", "0.5", "999999", "4294967295", "'x'"];

fn settings(cases: u32) -> ProptestConfig {
    let number = |name| std::env::var(name).ok().and_then(|text| text.parse::<u32>().ok());
    let laws = Laws::default().with_cases(number("FUZZ_CASES").unwrap_or(cases));
    ProptestConfig {
        max_shrink_iters: 50,
        ..laws.with_seed(number("FUZZ_SEED").unwrap_or(0).into()).config()
    }
}

/// Each example in the help, with the flags that its command takes.
fn examples(command: &clap::Command, found: &mut Vec<(Vec<String>, Vec<String>)>) {
    command.get_subcommands().for_each(|inner| examples(inner, found));
    let flags = command.get_arguments().filter_map(clap::Arg::get_long);
    let flags: Vec<String> = flags
        .filter(|&flag| !["svg", "precision"].contains(&flag))
        .map(|f| format!("--{f}"))
        .collect();
    let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    for line in help.lines().filter(|line| {
        line.starts_with("  odds ") && !flags.is_empty() && !command.has_subcommands()
    }) {
        let words = line
            .split_whitespace()
            .take_while(|&word| ![">", "--svg", "--precision"].contains(&word));
        found.push((
            words.map(|word| word.trim_matches(['\'', '"']).to_owned()).collect(),
            flags.clone(),
        ));
    }
}

fn command_lines() -> impl Strategy<Value = Vec<String>> {
    let mut found = Vec::new();
    examples(&Cli::command(), &mut found);
    let edits = vec((any::<bool>(), any::<Index>(), select(ODD_VALUES)), 1..=2);
    (select(found), edits).prop_map(|((mut words, flags), edits)| {
        for (adds_a_flag, index, value) in edits {
            if adds_a_flag {
                words.extend([index.get(&flags).clone(), value.to_owned()]);
            } else {
                let at = 2 + index.index(words.len() - 1);
                words.splice(at..(at + 1).min(words.len()), [value.to_owned()]);
            }
        }
        // A long simulation is no fault, but it is no use here either.
        let simulates = words.iter().any(|word| {
            ["game", "games", "quests", "--game", "underlords", "sunshine-wonder"]
                .contains(&word.as_str())
        });
        if simulates && !words.iter().any(|word| word == "--trials" || word == "--show") {
            words.extend(["--trials", "40"].map(str::to_owned));
        }
        words.retain(|word| word != "4294967295" || !simulates);
        words
    })
}

fn answers_or_refuses(mut words: Vec<String>, format: &str) -> TestCaseResult {
    words.extend(["--format", format].map(str::to_owned));
    let Output { stdout, stderr, code } = run(words, &Screen { width: 40, ..Screen::PLAIN });
    prop_assert!(!stdout.contains(ESCAPE) && !stderr.contains(ESCAPE));
    if code != 0 {
        prop_assert!(code == 2 && stdout.is_empty() && stderr.starts_with("error: "), "{stderr}");
    } else if format == "json" {
        prop_assert!(serde_json::from_str::<serde_json::Value>(&stdout)?.is_object());
        prop_assert!(!stdout.contains(" null"), "{stdout}");
    } else {
        let mut words = stdout.split(|c: char| !c.is_alphabetic());
        prop_assert!(!words.any(|word| word == "NaN" || word == "inf"), "{stdout}");
    }
    Ok(())
}

fn json(line: &str) -> serde_json::Value {
    let output = run(format!("odds {line} --format json").split(' '), &Screen::PLAIN);
    serde_json::from_str(&output.stdout).unwrap()
}

/// Each preset's text, with a command line that reads a file of its kind.
fn presets() -> Vec<(String, String)> {
    let preset = |listed: &serde_json::Value| {
        let name = listed["name"].as_str().unwrap();
        let line = match listed["command"].as_str().unwrap() {
            "chess" => "chess plan --level 2 --want 1:2 --gold 9 --trials 20".to_owned(),
            "jpc" if name == "sunshine-wonder" => format!("jpc {name} --trials 20"),
            "jpc" => format!("jpc {name}"),
            _ => {
                let game = animalotta_games::GAMES.iter().find(|game| game.preset(name).is_ok());
                format!("game {} --trials 20", game.unwrap().name())
            }
        };
        (json(&format!("rules show {name} --toml"))["toml"].as_str().unwrap().to_owned(), line)
    };
    json("rules list")["presets"].as_array().unwrap().iter().map(preset).collect()
}

/// The text with one of the numbers outside its comments and provenance replaced.
fn with_a_number_changed(text: &str, index: Index, value: &str) -> String {
    let rules = text.split("[provenance]").next().unwrap_or(text);
    let rules: String = rules.split_inclusive('\n').filter(|line| !line.starts_with('#')).collect();
    let mut runs: Vec<&[u8]> =
        rules.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).collect();
    let numbers: Vec<usize> =
        (0..runs.len()).filter(|&run| runs[run][0].is_ascii_digit()).collect();
    if !numbers.is_empty() {
        runs[*index.get(&numbers)] = value.as_bytes();
    }
    String::from_utf8(runs.concat()).unwrap()
}

proptest! {
    #![proptest_config(settings(400))]

    #[test]
    fn any_command_line(words in command_lines(), format in select(&["table", "json", "json", "csv", "markdown"][..])) {
        answers_or_refuses(words, format)?;
    }

    #[test]
    fn any_rules_file((text, line) in select(presets()), edits in vec((any::<Index>(), select(ODD_TOML)), 1..=2)) {
        let file = tempfile::NamedTempFile::new()?;
        let damaged = edits.into_iter().fold(text, |text, (index, value)| with_a_number_changed(&text, index, value));
        std::fs::write(&file, damaged)?;
        let words = ["odds"].into_iter().chain(line.split(' ')).chain(["--rules", file.path().to_str().unwrap()]);
        answers_or_refuses(words.map(str::to_owned).collect(), "json")?;
    }
}
