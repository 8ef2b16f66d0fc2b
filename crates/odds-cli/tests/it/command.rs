//! What every command shares.

use std::process::Command;

use odds_cli::Screen;

use crate::{assert_refused, odds, stdout, words};

#[test]
fn completions_name_the_flags() {
    assert!(stdout("completions bash").contains("--format"));
    assert_refused("completions cmd", "possible values");
}

#[test]
fn a_narrow_screen_breaks_no_number() {
    let narrow = Screen { width: 32, ..Screen::PLAIN };
    let shown = odds_cli::run(words("odds grind --event moonlight-all-rounds"), &narrow).stdout;
    assert!(shown.lines().all(|line| line.chars().count() <= narrow.width), "{shown}");
    let wide = stdout("grind --event moonlight-all-rounds");
    for number in wide.split_whitespace().filter(|word| word.contains(|c: char| c.is_ascii_digit()))
    {
        assert!(
            shown.split_whitespace().any(|word| word == number),
            "{number} is broken in {shown}"
        );
    }
}

#[test]
fn what_a_csv_has_no_place_for_goes_to_stderr() {
    let output =
        odds("chess gold --rules tft-18 --level 8 --want 4:1 --trials 50 --seed 77 --format csv");
    assert!(output.stdout.starts_with("gold,p,") && output.stderr.contains("note: Seed: 77"));
}

#[test]
fn a_chart_does_not_replace_another_kind_of_file() {
    let folder = tempfile::tempdir().unwrap();
    let board = folder.path().join("board.txt");
    std::fs::write(&board, "typed by hand").unwrap();
    assert_refused(
        &format!("chess map --rules tft-18 --cost 1 --svg '{}'", board.display()),
        "would replace",
    );
    assert_eq!(std::fs::read_to_string(board).unwrap(), "typed by hand");
}

#[test]
fn a_name_from_a_file_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let (rules, svg) = (folder.path().join("rules.toml"), folder.path().join("map.svg"));
    std::fs::write(&rules, "format = 1\nextends = 'tft-18'\nname = \"<b>\\u001b[2J\"").unwrap();
    let map = format!("chess map --rules '{}' --cost 1 --svg '{}'", rules.display(), svg.display());
    assert!(stdout(&map).starts_with(r"<b>\u{1b}[2J"));
    assert!(stdout(&format!("{map} --format markdown")).starts_with(r"\<b\>"));
    assert!(std::fs::read_to_string(svg).unwrap().contains(r"&lt;b&gt;\u{1b}"));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Command::new(env!("CARGO_BIN_EXE_odds"))
        .args(["rules", "list"])
        .stdout(writer)
        .output()
        .unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
