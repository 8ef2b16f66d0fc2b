//! An exact chance.

use std::{fmt, iter::Product, ops::Mul, str::FromStr};

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Pow, Signed, Zero};

use super::{NumberError, Ratio, parse_ratio, to_f64};
use crate::text::excerpt;

/// An exact chance: a fraction from 0 to 1.
///
/// ```
/// use prob_core::Prob;
///
/// let apple: Prob = "9.6%".parse()?;
/// assert_eq!(apple.to_string(), "12/125");
/// assert_eq!(apple.at_least_once_in(2), Prob::new(2856_u32, 15_625_u32)?);
/// # Ok::<(), prob_core::NumberError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Prob(Ratio);

impl Prob {
    /// The chance of `ways` in `total`.
    ///
    /// # Errors
    ///
    /// If `total` is zero, or less than `ways`.
    pub fn new(ways: impl Into<BigUint>, total: impl Into<BigUint>) -> Result<Self, NumberError> {
        let (ways, total) = (ways.into(), total.into());
        if total.is_zero() {
            return Err(NumberError::ZeroDenominator(excerpt(&format!("{ways}/0"))));
        }
        Self::try_from(Ratio::new(ways.into(), total.into()))
    }

    /// For a fraction that is already in lowest terms, and at most 1.
    pub(crate) fn from_reduced(ways: BigUint, total: BigUint) -> Self {
        debug_assert!(ways <= total);
        Self(Ratio::new_raw(ways.into(), total.into()))
    }

    /// The chance of what cannot happen.
    pub fn zero() -> Self {
        Self(Ratio::zero())
    }

    /// The chance of what must happen.
    pub fn one() -> Self {
        Self(Ratio::one())
    }

    /// Whether it cannot happen.
    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    /// Whether it must happen.
    pub fn is_one(&self) -> bool {
        self.0.is_one()
    }

    /// The numerator, in lowest terms.
    pub fn numer(&self) -> &BigUint {
        self.0.numer().magnitude()
    }

    /// The denominator, in lowest terms.
    pub fn denom(&self) -> &BigUint {
        self.0.denom().magnitude()
    }

    /// The fraction, for arithmetic that may leave the range from 0 to 1.
    pub fn as_ratio(&self) -> &Ratio {
        &self.0
    }

    /// The nearest `f64`.
    pub fn to_f64(&self) -> f64 {
        to_f64(&self.0)
    }

    /// The chance that it does not happen: `1 - p`.
    #[must_use]
    pub fn complement(&self) -> Self {
        Self::from_reduced(self.denom() - self.numer(), self.denom().clone())
    }

    /// The chance that it happens in each of `tries` independent tries: `p^tries`.
    #[must_use]
    pub fn pow(&self, tries: u32) -> Self {
        Self::from_reduced(Pow::pow(self.numer(), tries), Pow::pow(self.denom(), tries))
    }

    /// The chance that it happens in any of `tries` independent tries: `1 - (1 - p)^tries`.
    #[must_use]
    pub fn at_least_once_in(&self, tries: u32) -> Self {
        self.complement().pow(tries).complement()
    }
}

impl TryFrom<Ratio> for Prob {
    type Error = NumberError;

    fn try_from(ratio: Ratio) -> Result<Self, NumberError> {
        if ratio.is_negative() || ratio > Ratio::from(BigInt::one()) {
            return Err(NumberError::NotAChance(excerpt(&ratio.to_string())));
        }
        Ok(Self(ratio))
    }
}

impl From<Prob> for Ratio {
    fn from(prob: Prob) -> Self {
        prob.0
    }
}

/// Reads `0.3`, `30%` or `3/10`.
impl FromStr for Prob {
    type Err = NumberError;

    fn from_str(text: &str) -> Result<Self, NumberError> {
        Self::try_from(parse_ratio(text)?).map_err(|_| NumberError::NotAChance(excerpt(text)))
    }
}

/// The chance that two independent events both happen.
impl Mul for &Prob {
    type Output = Prob;

    fn mul(self, other: Self) -> Prob {
        Prob(&self.0 * &other.0)
    }
}

impl Mul for Prob {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        &self * &other
    }
}

impl Product for Prob {
    fn product<I: Iterator<Item = Self>>(probs: I) -> Self {
        probs.fold(Self::one(), Mul::mul)
    }
}

impl fmt::Display for Prob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Prob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Prob({self})")
    }
}

/// As an exact [`Quantity`](super::Quantity).
#[cfg(feature = "serde")]
impl serde::Serialize for Prob {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        super::Quantity::from(self.clone()).serialize(serializer)
    }
}
