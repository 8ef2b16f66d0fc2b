//! The tables and charts that both a command and a generated page show.

pub mod jackpots;
pub mod shops;
