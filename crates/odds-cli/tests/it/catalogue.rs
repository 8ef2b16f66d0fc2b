//! Every message has Japanese, with the same arguments, and the Japanese has nothing to spare.
//!
//! The messages are found where they stand: in the source of every crate, in the help, in the list
//! of games, and in the presets.

use std::{
    borrow::Cow,
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use prob_core::Translator;
use proc_macro2::{TokenStream, TokenTree};

use crate::json;

/// A message's context, which may be empty, and its English.
type Key = (String, String);

fn crates() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn files_under(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files =
        paths.flat_map(|path| if path.is_dir() { files_under(&path, ending) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == ending)).collect()
}

fn japanese() -> BTreeMap<Key, String> {
    let mut all = BTreeMap::new();
    for path in files_under(&crates().join("odds-app/locales/ja"), "po") {
        for entry in polib::po_file::parse(&path).unwrap().messages() {
            let key = (entry.msgctxt().unwrap_or_default().to_owned(), entry.msgid().to_owned());
            let earlier = all.insert(key.clone(), entry.msgstr().unwrap().to_owned());
            assert_eq!(earlier, None, "{key:?} is in two files");
        }
    }
    all
}

/// Adds the message of each `message!` and `translatable!`, but for those in a module of tests.
fn add_from_tokens(tokens: TokenStream, found: &mut BTreeSet<Key>) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        let before: Vec<String> =
            tokens[index.saturating_sub(2)..index].iter().map(ToString::to_string).collect();
        if before == ["mod", "tests"] {
            continue;
        }
        if before == ["message", "!"] || before == ["translatable", "!"] {
            let inside: Vec<TokenTree> = group.stream().into_iter().collect();
            let text = |at: usize| {
                Some(litrs::StringLit::try_from(inside.get(at)?).ok()?.value().to_owned())
            };
            found.extend(text(0).map(|english| (String::new(), english)).or(text(1).zip(text(3))));
        }
        add_from_tokens(group.stream(), found);
    }
}

/// Notes each message that it is asked for.
#[derive(Default)]
struct Recorder(RefCell<BTreeSet<Key>>);

impl Translator for Recorder {
    fn translate(&self, context: Option<&str>, english: &str) -> Option<Cow<'_, str>> {
        self.0.borrow_mut().insert((context.unwrap_or_default().to_owned(), english.to_owned()));
        None
    }
}

fn messages() -> BTreeSet<Key> {
    let help = Recorder::default();
    odds_app::grammar::translated(odds_cli::grammar(), &help, 100);
    let mut found = help.0.into_inner();

    found.extend(animalotta_games::GAMES.iter().map(|game| (String::new(), game.name().into())));
    for folder in fs::read_dir(crates()).unwrap() {
        for path in files_under(&folder.unwrap().path().join("src"), "rs") {
            add_from_tokens(fs::read_to_string(path).unwrap().parse().unwrap(), &mut found);
        }
    }
    for preset in json("rules list")["presets"].as_array().unwrap() {
        let shown = json(&format!("rules show {}", preset["name"]));
        let reasons =
            shown["values"].as_array().unwrap().iter().filter_map(|it| it["detail"].as_str());
        let in_words = reasons.filter(|reason| !reason.starts_with("http") || reason.contains(' '));
        found.extend(in_words.map(|reason| ("preset".to_owned(), reason.to_owned())));
    }
    found
}

/// The names in braces.
fn arguments(words: &str) -> BTreeSet<&str> {
    words.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)).collect()
}

#[test]
fn every_message_has_japanese_and_none_is_left_over() {
    let (messages, japanese) = (messages(), japanese());
    let missing: Vec<_> = messages.iter().filter(|&key| !japanese.contains_key(key)).collect();
    let unused: Vec<_> = japanese.keys().filter(|&key| !messages.contains(key)).collect();
    assert!(missing.is_empty(), "these have no Japanese: {missing:#?}");
    assert!(unused.is_empty(), "these are no longer said: {unused:#?}");
}

#[test]
fn the_japanese_has_the_same_arguments_and_is_what_the_command_uses() {
    for ((context, english), japanese) in japanese() {
        assert_eq!(arguments(&english), arguments(&japanese), "{english}");
        assert!(!japanese.is_empty(), "`{english}` is not translated");
        let used = odds_app::Language::Japanese.translate(Some(&context), &english);
        assert_eq!(used.as_deref(), Some(japanese.as_str()), "its file is not built in");
    }
}
