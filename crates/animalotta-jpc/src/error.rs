//! What can be wrong with a question.

use std::{fmt::Display, ops::RangeInclusive};

/// Why a question has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is outside what the game or this crate allows.
    #[error("{what} cannot be {value}; give from {least} to {most}")]
    OutOfRange {
        /// What the number is.
        what: &'static str,
        /// The number given.
        value: String,
        /// The least that is allowed.
        least: String,
        /// The most that is allowed.
        most: String,
    },
    /// A whole distribution would take too long under these rules.
    #[error(
        "the whole distribution is too large under these rules; \
         use fewer balls or a shorter table, or ask for the means alone"
    )]
    TooLarge,
    /// A goal can never be reached.
    #[error("the goal can never be reached, because {0}")]
    Unreachable(&'static str),
    /// A goal can be reached, but the wait is past counting.
    #[error("the goal takes over 10^18 cards; give a likelier one")]
    TooRare,
}

/// Passes on a value that lies in `allowed`.
pub(crate) fn within<T: PartialOrd + Display>(
    what: &'static str,
    value: T,
    allowed: RangeInclusive<T>,
) -> Result<T, Error> {
    if allowed.contains(&value) {
        return Ok(value);
    }
    let [value, least, most] = [&value, allowed.start(), allowed.end()].map(T::to_string);
    Err(Error::OutOfRange { what, value, least, most })
}

/// The sum of some counts, or `u32::MAX`, which is past every limit.
pub(crate) fn total(counts: &[u32]) -> u32 {
    counts.iter().fold(0, |sum, &count| sum.saturating_add(count))
}
