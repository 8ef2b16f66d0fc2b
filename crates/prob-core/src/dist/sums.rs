//! Sums of independent whole numbers.

use super::{Dist, DistError};

impl Dist<i64> {
    /// The distribution of the sum of a draw from this one and an independent draw from the other.
    ///
    /// # Errors
    ///
    /// If a sum can overflow.
    pub fn plus(&self, other: &Self) -> Result<Self, DistError> {
        self.min().checked_add(*other.min()).ok_or(DistError::Overflow)?;
        self.max().checked_add(*other.max()).ok_or(DistError::Overflow)?;
        Ok(self.combine(other, |a, b| a + b))
    }

    /// The distribution of the sum of `count` independent draws. The sum of none is 0.
    ///
    /// # Errors
    ///
    /// If a sum can overflow.
    pub fn sum_of(&self, count: u32) -> Result<Self, DistError> {
        (0..count).try_fold(Self::constant(0), |sum, _| sum.plus(self))
    }
}
