//! The range check that the game crates share.

use std::ops::RangeInclusive;

/// A value that [`within`] refused. Each crate converts it into its own error.
#[doc(hidden)]
#[derive(Debug)]
pub struct OutOfRange<W, T> {
    /// What the value is, in the form that the crate's error holds.
    pub what: W,
    /// The value that was given.
    pub value: T,
    /// The least that is allowed.
    pub least: T,
    /// The most that is allowed.
    pub most: T,
}

/// Passes on a value that lies in `allowed`.
///
/// # Errors
///
/// If it does not.
#[doc(hidden)]
pub fn within<W, T: PartialOrd>(
    what: W,
    value: T,
    allowed: RangeInclusive<T>,
) -> Result<T, OutOfRange<W, T>> {
    if allowed.contains(&value) {
        return Ok(value);
    }
    let (least, most) = allowed.into_inner();
    Err(OutOfRange { what, value, least, most })
}
