//! What can be wrong with a position or a question.

use std::ops::RangeInclusive;

/// Why a question has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is outside what the rules or this crate allow.
    #[error("{what} cannot be {value}; give from {least} to {most}")]
    OutOfRange {
        /// What the number is.
        what: String,
        /// The number given.
        value: u64,
        /// The least that is allowed.
        least: u32,
        /// The most that is allowed.
        most: u32,
    },
    /// The other units taken are given twice for one cost.
    #[error("the other copies taken at cost {0} are given twice; give their sum once")]
    RepeatedOthers(u32),
    /// The rules lack a value that this question needs.
    #[error("these rules do not give `{0}`; supply it in a rules file that extends them")]
    Missing(String),
    /// The game's gold does not carry over, so it has no budget in gold.
    #[error("these rules draw from the whole pool and have no economy; give the budget in shops")]
    ShopsOnly,
    /// The answer depends on the blacklist, which only a simulation follows.
    #[error("the blacklist can only be simulated; simulate this, or set `blacklist = false`")]
    Blacklist,
    /// The dynamic program would take too long, or too much memory.
    #[error(
        "this is too large to solve; want fewer copies or units, or give less gold or fewer rounds"
    )]
    TooLarge,
    /// The next level is out of reach.
    #[error("the next level cannot be bought with this gold")]
    CannotLevel,
}

/// Passes on a value that lies in `allowed`.
pub(crate) fn within(
    what: &str,
    value: impl Into<u64>,
    allowed: RangeInclusive<u32>,
) -> Result<u32, Error> {
    let value = value.into();
    u32::try_from(value).ok().filter(|value| allowed.contains(value)).ok_or_else(|| {
        Error::OutOfRange {
            what: what.to_owned(),
            value,
            least: *allowed.start(),
            most: *allowed.end(),
        }
    })
}

pub(crate) fn given<T>(value: Option<T>, key: &str) -> Result<T, Error> {
    value.ok_or_else(|| Error::Missing(key.to_owned()))
}
