//! The application as a WebAssembly module, which `tests/wasm.mjs` asks questions.
//!
//! Text crosses a byte at a time, so that the module needs neither pointers nor generated glue.

#![expect(unsafe_code, reason = "exporting a name is unsafe, and these are the only exports")]

use std::sync::Mutex;

use odds_app::{Host, Language, run};
use odds_report::{Format, Screen};

/// The question as it is sent, and then its answer.
static TEXT: Mutex<Vec<u8>> = Mutex::new(Vec::new());

fn text() -> std::sync::MutexGuard<'static, Vec<u8>> {
    TEXT.lock().expect("a panic ends the module")
}

/// A place with no files and no randomness. Each question that needs a seed gives one.
struct Sealed;

impl Host for Sealed {
    fn fresh_seed(&self) -> u64 {
        0
    }
}

/// Adds a byte to the question, in which a zero ends each argument.
#[unsafe(no_mangle)]
pub extern "C" fn send(byte: u8) {
    text().push(byte);
}

/// Answers the question in JSON, or else in Japanese Markdown, and gives the answer's length.
#[unsafe(no_mangle)]
pub extern "C" fn answer(in_json: bool) -> usize {
    let question = std::mem::take(&mut *text());
    let format = if in_json { Format::Json } else { Format::Markdown };
    let screen = Screen { language: &Language::Japanese, ..Screen::PLAIN };
    let mut answer = Vec::new();
    match run(String::from_utf8_lossy(&question).split_terminator('\0'), &Sealed) {
        Ok(report) => drop(format.write(&report, &screen, &mut answer)),
        Err(problem) => answer = screen.words(&problem).into(),
    }
    // Reversed, so that `receive` can take from the end.
    answer.reverse();
    *text() = answer;
    text().len()
}

/// Takes the next byte of the answer.
#[unsafe(no_mangle)]
pub extern "C" fn receive() -> u8 {
    text().pop().unwrap_or_default()
}
