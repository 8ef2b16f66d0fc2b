//! The inside of the `odds` command, and the tables and charts that `cargo xtask tables` shares.
//!
//! This library is internal: it may change in any release. What is stable is the command's
//! arguments and its JSON.

#![allow(clippy::missing_errors_doc, reason = "every error here is a message for the user")]

mod args;
pub mod chart;
mod cli;
mod commands;
pub mod files;
pub mod progress;
pub mod report;
mod screen;
mod text;
pub mod views;

pub use cli::{Output, grammar, run};
pub use screen::Screen;

/// The guides' examples are tested here, since this crate depends on every library.
#[cfg(doctest)]
mod guides {
    #[doc = include_str!("../../../docs/testing-your-rules.md")]
    struct TestingYourRules;
    #[doc = include_str!("../../../docs/adding-a-game.md")]
    struct AddingAGame;
}
