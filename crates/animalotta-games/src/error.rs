//! What can be wrong with an input. A rules file has its own error, [`prob_core::rules::RulesError`].

use std::ops::RangeInclusive;

use crate::{BoardError, Pay};

/// Why an input was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A typed board, card or list of balls is malformed.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// A number is outside its range.
    #[error("{what} is {value}; give from {} to {}", allowed.start(), allowed.end())]
    OutOfRange {
        /// What the number is.
        what: &'static str,
        /// The number given.
        value: u64,
        /// What it may be.
        allowed: RangeInclusive<u64>,
    },
    /// This text is not a multiple of the bet.
    #[error(
        "`{0}` is not a pay; give a multiple of the bet from 0 to {max}, to two decimals at most",
        max = Pay::MAX_ENTRY
    )]
    Pay(String),
    /// The rules do not say where this Bingo Garden card's FREE cells are.
    #[error("the FREE cells of card {card} are not known; choose from {known}, or give its cells")]
    UnknownCard {
        /// The card asked for.
        card: u32,
        /// The cards that the rules have.
        known: String,
    },
}

impl Error {
    /// Passes on a value that lies in `allowed`.
    pub(crate) fn unless_within(
        what: &'static str,
        value: u32,
        allowed: RangeInclusive<u32>,
    ) -> Result<u32, Self> {
        if allowed.contains(&value) {
            return Ok(value);
        }
        let allowed = u64::from(*allowed.start())..=u64::from(*allowed.end());
        Err(Self::OutOfRange { what, value: value.into(), allowed })
    }
}
