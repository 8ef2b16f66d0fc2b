//! The tables and charts that both a command and a generated page show.

pub mod boards;
pub mod jackpots;
pub mod shops;

use prob_core::Message;

/// The name of a game, an item or the like. Programs and English readers get it as it is typed.
pub(crate) fn named(name: &str) -> Message {
    Message::from_english(name)
}
