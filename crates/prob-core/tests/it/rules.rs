use std::collections::BTreeMap;

use prob_core::{
    Message, Prob, Ratio,
    laws::Laws,
    message,
    proptest::prelude::*,
    ratio,
    rules::{self, Decimal, Entry, Invalid, Origin, Percent, Preset, Rules, RulesError, Sheet},
};

use crate::p;

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    balls: u32,
    pays: Vec<Decimal>,
    odds_percent: BTreeMap<u32, Percent>,
}

#[derive(Debug, PartialEq)]
struct Wheel {
    balls: u32,
    pays: Vec<Ratio>,
    odds: Vec<Prob>,
    sheet: Sheet,
}

const BASE: &str = r#"
format = 1
balls = 8
pays = [0.3, 2, "1/3"]
odds_percent = { 1 = 30, 2 = 0.3 }

[provenance]
balls = { sourced = "https://example.com" }
pays = { fitted = "77.7%" }
odds_percent = { sourced = "https://example.com" }
"odds_percent.2" = { assumed = "a guess" }
"#;

impl Rules for Wheel {
    const PRESETS: &'static [Preset] = &[
        Preset::new("wheel", &["ホイール"], BASE),
        Preset::new("long-wheel", &[], "format = 1\nextends = 'wheel'\nballs = 20"),
        Preset::new("12\" wheel", &[], "format = 1\nextends = 'wheel'\nballs = 12"),
        Preset::new("loop", &[], "format = 1\nextends = 'loop'"),
    ];

    fn from_toml(text: &str) -> Result<Self, RulesError> {
        rules::load(text, Self::PRESETS, |file: File, sheet| {
            Ok(Self {
                balls: Invalid::unless_within("balls", file.balls, 1..=25)?,
                pays: file.pays.into_iter().map(Ratio::from).collect(),
                odds: file.odds_percent.into_values().map(Prob::from).collect(),
                sheet,
            })
        })
    }

    fn sheet(&self) -> &Sheet {
        &self.sheet
    }
}

fn changed(lines: &str) -> Result<Wheel, RulesError> {
    Wheel::from_toml(&format!("format = 1\nextends = \"wheel\"\n{lines}"))
}

#[test]
fn a_preset_is_read_exactly() {
    let wheel = Wheel::preset("ホイール").unwrap();
    assert_eq!(wheel.pays, [ratio(3, 10), ratio(2, 1), ratio(1, 3)]);
    assert_eq!(wheel.odds, [p("3/10"), p("3/1000")]);
    assert_eq!(wheel.sheet().name(), "wheel");
    assert_eq!(Wheel::preset("Long Wheel").unwrap().balls, 20);
    assert!(Wheel::preset("loop").is_err());
}

#[test]
fn tables_merge_and_arrays_are_replaced() {
    let wheel = changed("pays = [5]\nodds_percent.2 = '1/7'\nodds_percent.3 = '30%'").unwrap();
    assert_eq!(wheel.pays, [ratio(5, 1)]);
    assert_eq!(wheel.odds, [p("3/10"), p("1/7"), p("3/10")]);
    assert_eq!(wheel.sheet().name(), "wheel, changed");
}

#[test]
fn a_caveat_names_what_is_still_fitted_or_assumed() {
    let sheet = Wheel::preset("wheel").unwrap().sheet;
    assert_eq!(
        sheet.caveat().unwrap(),
        "This rests on fitted rules (pays) and assumed rules (odds_percent.2). \
         Give the real values in a rules file that extends wheel."
    );
    assert_eq!(sheet.caveat_for(&["balls", "odds_percent.1", "pay"]), None);
    let sheet = changed("pays = [1]\nodds_percent.2 = 5").unwrap().sheet;
    assert_eq!((sheet.caveat(), sheet.entries()[1].origin()), (None, &Origin::User));
}

#[test]
fn a_file_is_read_however_it_was_typed() {
    let typed =
        Wheel::from_toml("\u{FEFF}format = 1  \r\nextends = 'wheel'\r\nballs　＝　１２\r\n");
    assert_eq!(typed, changed("balls = 12"));
}

fn full_width(text: &str) -> String {
    let widen = |c: char| match c {
        ' ' => '\u{3000}',
        '!'..='~' => char::from_u32(c as u32 + 0xFEE0).unwrap(),
        _ => c,
    };
    text.chars().map(widen).collect()
}

#[test]
fn a_full_width_digit_leaves_the_users_own_words_alone() {
    for (typed, name) in [
        ("\"ＡＢＣ\"", "ＡＢＣ"),
        ("'Ａ　＃１'", "Ａ　＃１"),
        ("\"＂Ａ＂＼\" ＃ it's", "＂Ａ＂＼"),
        ("＂ＡＢＣ＂", "ＡＢＣ"),
        ("\"ＡＢＣ＂ # \"x\"", "ＡＢＣ"),
        ("＇＇＇Ａ\nＢ＇＇＇", "Ａ\nＢ"),
        ("＂a＼＂b＂", "a\"b"),
    ] {
        let lines = format!("name = {typed}\nballs = １２\nprovenance.balls.assumed = {typed}");
        let wheel = changed(&lines).unwrap();
        assert_eq!((wheel.balls, wheel.sheet.name()), (12, name), "{typed}");
        assert_eq!(wheel.sheet.entries()[0].origin().detail(), Some(name), "{typed}");
    }
}

#[test]
fn a_file_that_is_full_width_throughout_has_the_same_values() {
    let values = |text: &str| {
        let wheel = Wheel::from_toml(text).unwrap();
        let entry = |e: &Entry| (e.key().to_owned(), e.value().to_owned(), e.origin().kind());
        (wheel.odds, wheel.pays, wheel.sheet.entries().iter().map(entry).collect::<Vec<_>>())
    };
    assert_eq!(values(&full_width(BASE)), values(BASE));
    let error = Wheel::from_toml(&full_width("# it's\nformat = 1\nextends = 'wheel'\nballs = 26"));
    assert_eq!(error.unwrap_err().line(), Some(4));
}

#[test]
fn an_entry_is_written_as_toml_with_its_own_digits() {
    let text = "format = 1\nlist = [0.30, '1/3', \"\\u0001\", { z = true, 'a b' = 1 }]";
    let sheet = rules::load(text, &[], |_: serde::de::IgnoredAny, sheet| Ok(sheet)).unwrap();
    assert_eq!(sheet.entries()[0].value(), r#"[0.30, "1/3", "\u0001", { z = true, "a b" = 1 }]"#);
}

#[test]
fn a_presets_name_may_hold_a_quote() {
    assert_eq!(Wheel::preset("12\" wheel").unwrap().balls, 12);
}

#[test]
fn only_a_name_that_the_file_gives_is_kept_from_translation() {
    let name = |lines| changed(lines).unwrap().sheet.name_message();
    assert_eq!(name(""), Message::from("wheel"));
    assert_eq!(name("balls = 3"), message!("{preset}, changed", preset = "wheel"));
    assert_eq!(name("balls = 3\nname = 'your rules'"), Message::from("your rules"));
    assert_eq!(Wheel::from_toml(BASE).unwrap().sheet.name_message(), message!("your rules"));
}

#[test]
fn a_note_says_which_of_two_keys_for_one_number_is_used() {
    for (lines, ignored, used) in [
        ("odds_percent.03 = 10\nodds_percent.3 = 50", "03", "3"),
        ("odds_percent.3 = 10\nodds_percent.'+3' = 50", "3", "+3"),
        // The preset has put `2` first, wherever the file has it.
        ("odds_percent.02 = 50\nodds_percent.2 = 10", "2", "02"),
    ] {
        let wheel = changed(lines).unwrap();
        let notes: Vec<String> = wheel.sheet.notes().iter().map(Message::to_string).collect();
        let (ignored, used) =
            (format!("`odds_percent.{ignored}`"), format!("`odds_percent.{used}`"));
        assert_eq!(
            notes,
            [format!("{ignored} and {used} name the same number. The value of {used} is used.")]
        );
        assert_eq!(wheel.odds.last(), Some(&p("1/2")));
    }
    assert_eq!(changed("odds_percent.2 = 5\nodds_percent.03 = 5").unwrap().sheet.notes(), []);
}

#[test]
fn what_toml_and_serde_refuse_is_said_in_our_own_words() {
    for (lines, problem) in [
        ("balls = 1\nballs = 2", "a key is given twice"),
        ("balls = 1\nballs.a = 2", "a key is given twice"),
        ("pays = [1, 2", "the square brackets do not pair up"),
        ("[provenance", "the square brackets do not pair up"),
        ("odds_percent = { 1 = 2", "the braces do not pair up"),
        ("pays = ['1' '2']", "a comma is missing"),
        ("pays = [1,, 2]", "there is a comma too many"),
        ("name = \"mine", "the quotes do not pair up"),
        ("name = \"C:\\Games\"", "a backslash in double quotes"),
        ("name = mine", "a value is missing or malformed"),
        ("balls 8", "this is not of the form `key = value`"),
        ("球 = 8", "a key is missing or malformed"),
        ("balls = 08", "a number starts with a needless 0"),
        ("# \u{1}", "the line holds a control character"),
        ("balls = 2.5", "`2.5` is no whole number in range"),
        ("balls = [1]", "this takes one whole number"),
        ("name = 3", "this takes text"),
        ("pays = 3", "this takes a list"),
        ("pays = [true]", "this takes a number"),
        ("odds_percent = 3", "this takes a table"),
        ("odds_percent.one = 3", "a key here is a whole number"),
        ("balls = 1\nprovenance.balls = 'assumed'", "this takes one choice"),
        ("balls = 1\nprovenance.balls = {}", "this takes one choice"),
        ("balls = 1\nprovenance.balls.guess = 'x'", "unknown variant `guess`, expected one of"),
    ] {
        let error = changed(lines).unwrap_err().to_string();
        assert!(error.contains(problem), "{lines}: {error}");
    }
}

#[test]
fn an_error_names_the_line_the_key_and_what_is_allowed() {
    for (lines, message) in [
        ("\nbals = 3", "line 4, `bals`: unknown key `bals`, expected one of `balls`"),
        ("balls = 26", "line 3, `balls`: 26 is out of range; give from 1 to 25"),
        ("balls = -1", "line 3, `balls`: `-1` is no whole number in range"),
        ("[odds_percent]\n1 = 130", "line 4, `odds_percent.1`: 130 is not a chance"),
        ("pays = [\n1,\nnan]", "line 3, `pays`: `nan` is not a number"),
        ("balls = ", "line 3: this is not valid TOML"),
        ("provenance.pays.fitted = 'x'", "line 3, `provenance.pays`: this file sets no such key"),
    ] {
        let error = changed(lines).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    let error = |text: &str| Wheel::from_toml(text).unwrap_err();
    assert!(error("format = 1").to_string().starts_with("missing key `balls`; give it, or"));
    assert_eq!(error("balls = 8"), RulesError::NoFormat);
    assert_eq!(error("format = 2\nnew_key = 1"), RulesError::NewerFormat(2));
    assert!(error("format = 1\nextends = 'whel'").to_string().contains("did you mean `wheel`?"));
}

#[test]
fn huge_and_deep_files_are_refused() {
    assert!(matches!(changed(&"#\n".repeat(40_000)), Err(RulesError::TooLarge(_))));
    for deep in [format!("a = {}", "[".repeat(30_000)), format!("{}a = 1", "a.".repeat(30_000))] {
        assert!(matches!(changed(&deep), Err(RulesError::Syntax { .. })));
    }
}

proptest! {
    #![proptest_config(Laws::default().with_cases(1000).config())]

    #[test]
    fn a_damaged_file_is_read_or_refused(at in 0..BASE.len(), cut in 0..8_usize, new in "[ -~\n０％＂＇＼＃　\u{FEFF}]{0,6}") {
        let text = [&BASE[..at], &new, &BASE[(at + cut).min(BASE.len())..]].concat();
        match Wheel::from_toml(&text) {
            Ok(wheel) => prop_assert!((1..=25).contains(&wheel.balls)),
            Err(error) => prop_assert!(error.line().is_none_or(|line| line <= text.lines().count() + 1)),
        }
    }
}
