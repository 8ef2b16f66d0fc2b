//! The commands for AnimaLotta's board games.

pub(crate) mod balloon;
pub(crate) mod elixir;
pub(crate) mod game;
pub(crate) mod games;
pub(crate) mod garden;
pub(crate) mod quests;
pub(super) mod setup;
pub(super) mod shared;
mod solve;
