//! Proptest strategies for deals, to hold your own board game against ours.

use prob_core::laws::results_of;
use prob_core::proptest::strategy::Strategy;

use crate::balls::draw_balls;
use crate::{Drawn, Game};

/// The most draws that a deal may make.
const MAX_DRAWS: usize = 256;

/// Deals of a game whose [`deal`](Game::deal) draws at most 256 times.
///
/// A failing deal shrinks towards the one that takes the first option of every draw.
pub fn deals<G: Game>(game: &G) -> impl Strategy<Value = G::Deal> {
    results_of(MAX_DRAWS, |chance| game.deal(chance))
}

/// Sets of first five balls.
pub fn drawn() -> impl Strategy<Value = Drawn> {
    results_of(crate::balls::BALLS, |chance| Drawn::first_of(draw_balls(chance)))
}
