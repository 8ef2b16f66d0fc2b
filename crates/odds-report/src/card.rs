//! A bingo card with a move made on it.

use serde::Serialize;

/// A bingo card after the best move, cell by cell, for a screen that can draw it.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Card(pub Vec<CardCell>);

/// One cell of a [`Card`]. The cells go row by row.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CardCell {
    /// The number that it shows, if it has one.
    pub number: Option<u8>,
    /// Whether that number has been drawn.
    pub is_hit: bool,
    /// Whether it is FREE without the move.
    pub is_free: bool,
    /// What the move does to it.
    pub part: Option<PartInMove>,
}

/// What a move does to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum PartInMove {
    /// The player touches this cell.
    Chosen,
    /// It changes as a result: the potion spreads to it, or the ring brings it another number.
    Changed,
}
