//! A polynomial whose coefficient of `xᵗ` counts the ways to total `t`.
//!
//! The coefficients lie side by side in one array, each as wide as the final total. That makes
//! adding a multiple of a polynomial one pass over the array, with no allocation for each
//! coefficient. Arithmetic wraps at that width, so a coefficient may be negative on the way.

use std::iter;
use std::ops::Range;

use prob_core::{Count, Dist};
use smallvec::{SmallVec, smallvec};

use super::weights::weighted;

/// The words of one coefficient, least significant first.
pub(super) type Coefficient = SmallVec<[u64; 4]>;

/// Whether a term is added or subtracted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    Plus,
    Minus,
}

#[derive(Clone, Default)]
pub(super) struct Series {
    /// The exponent of the first coefficient.
    lowest: i64,
    /// Words in each coefficient, least significant first.
    width: usize,
    words: Vec<u64>,
}

impl Series {
    /// The polynomial 0, with room for final coefficients up to `2^bits`.
    pub(super) fn zero(bits: f64) -> Self {
        // The margin covers the rounding of the logarithms that `bits` came from.
        Self { lowest: 0, width: ((bits + 0.5) / 64.0) as usize + 1, words: Vec::new() }
    }

    pub(crate) fn one(bits: f64) -> Self {
        let mut one = Self::zero(bits);
        one.cover(0..1);
        one.words[0] = 1;
        one
    }

    pub(super) fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    fn offset(&self, exponent: i64) -> usize {
        (exponent - self.lowest) as usize * self.width
    }

    /// Makes room for these exponents.
    pub(super) fn cover(&mut self, exponents: Range<i64>) {
        if self.is_empty() {
            self.lowest = exponents.start;
        } else if exponents.start < self.lowest {
            let missing = (self.lowest - exponents.start) as usize * self.width;
            self.words.splice(..0, iter::repeat_n(0, missing));
            self.lowest = exponents.start;
        }
        let needed = self.offset(exponents.end);
        if needed > self.words.len() {
            self.words.resize(needed, 0);
        }
    }

    /// Covers `x^shift · other`, and gives the word at which it starts.
    #[inline]
    fn make_room(&mut self, other: &Self, shift: i64) -> usize {
        let lowest = other.lowest + shift;
        if self.is_empty() || lowest < self.lowest {
            self.cover(lowest..lowest);
        }
        let start = self.offset(lowest);
        if start + other.words.len() > self.words.len() {
            self.words.resize(start + other.words.len(), 0);
        }
        start
    }

    /// Adds `factor · x^shift · other`. Nothing may be negative, so no carry leaves a coefficient.
    #[inline]
    pub(super) fn add_scaled(&mut self, other: &Self, shift: i64, factor: &Count) {
        if other.is_empty() {
            return;
        }
        let start = self.make_room(other, shift);
        let target = &mut self.words[start..start + other.words.len()];
        factor.for_each_word(|place, word| match (place, self.width) {
            (0, 1) => multiply_add_each::<1>(target, &other.words, word),
            (0, 2) => multiply_add_each::<2>(target, &other.words, word),
            (0, 3) => multiply_add_each::<3>(target, &other.words, word),
            _ => multiply_add(&mut target[place..], &other.words, word),
        });
    }

    /// A number as the words of one coefficient. A longer one wraps, as all the arithmetic does.
    #[inline]
    pub(super) fn widened(&self, number: &Count) -> Coefficient {
        let mut words = smallvec![0; self.width];
        number.for_each_word(|place, word| {
            if place < self.width {
                words[place] = word;
            }
        });
        words
    }

    /// Adds `a · b · x^exponent`, or subtracts it. The exponent must be covered.
    #[inline]
    pub(super) fn add_product(&mut self, exponent: i64, a: &[u64], b: &Count, sign: Sign) {
        let start = self.offset(exponent);
        let cell = &mut self.words[start..start + self.width];
        if let ([low, high], &[a_low, a_high], &Count::Small(b)) = (&mut *cell, a, b) {
            let joined = |low: u64, high: u64| u128::from(high) << 64 | u128::from(low);
            let b = if sign == Sign::Plus { b } else { b.wrapping_neg() };
            let sum = joined(*low, *high).wrapping_add(joined(a_low, a_high).wrapping_mul(b));
            (*low, *high) = (sum as u64, (sum >> 64) as u64);
            return;
        }
        b.for_each_word(|place, word| {
            let cell = cell.get_mut(place..).unwrap_or_default();
            match sign {
                Sign::Plus => multiply_add(cell, a, word),
                Sign::Minus => multiply_subtract(cell, a, word),
            }
        });
    }

    /// Divides by `1 - x`: each coefficient becomes the sum of those up to it.
    pub(super) fn accumulate(&mut self) {
        match self.width {
            1 => accumulate_short::<1>(&mut self.words),
            2 => accumulate_short::<2>(&mut self.words),
            3 => accumulate_short::<3>(&mut self.words),
            width => {
                let mut cells = self.words.chunks_exact_mut(width);
                let Some(mut previous) = cells.next() else { return };
                for cell in cells {
                    multiply_add(cell, previous, 1);
                    previous = cell;
                }
            }
        }
    }

    /// Subtracts `x^shift · other`.
    pub(super) fn subtract(&mut self, other: &Self, shift: i64) {
        if other.is_empty() {
            return;
        }
        let start = self.make_room(other, shift);
        let cells = self.words[start..].chunks_exact_mut(self.width);
        for (cell, other) in cells.zip(other.words.chunks_exact(self.width)) {
            multiply_subtract(cell, other, 1);
        }
    }

    /// Multiplies by a plain die with these faces: `x^start (1 - x^sides) / (1 - x)`.
    pub(super) fn multiply_by_die(&mut self, faces: Range<i64>) {
        if self.is_empty() {
            return;
        }
        self.subtract(&self.clone(), faces.end - faces.start);
        self.words.truncate(self.words.len() - self.width);
        self.accumulate();
        self.lowest += faces.start;
    }

    pub(super) fn into_dist(self) -> Dist<i64> {
        self.into_dist_by(|exponent| exponent)
    }

    /// The distribution with these weights, where `outcome` gives the total that an exponent stands
    /// for.
    pub(super) fn into_dist_by(self, outcome: impl Fn(i64) -> i64) -> Dist<i64> {
        let weights = self.words.chunks_exact(self.width).enumerate().map(|(index, cell)| {
            (outcome(self.lowest + index as i64), Count::from_words(cell).into())
        });
        weighted(weights)
    }
}

/// Running sums of coefficients of `WIDTH` words, which are few enough to stay in registers.
fn accumulate_short<const WIDTH: usize>(words: &mut [u64]) {
    let mut sum = [0; WIDTH];
    for cell in words.as_chunks_mut::<WIDTH>().0 {
        multiply_add(&mut sum, cell, 1);
        *cell = sum;
    }
}

/// `target += source · factor`, dropping the last carry.
#[inline]
fn multiply_add(target: &mut [u64], source: &[u64], factor: u64) {
    let mut carry = 0;
    for (word, &more) in target.iter_mut().zip(source) {
        let sum = u128::from(*word) + u128::from(more) * u128::from(factor) + carry;
        (*word, carry) = (sum as u64, sum >> 64);
    }
}

/// The same for each coefficient of `WIDTH` words by itself. That is quicker for short ones, since
/// none waits for the carry of the one before it.
#[inline]
fn multiply_add_each<const WIDTH: usize>(target: &mut [u64], source: &[u64], factor: u64) {
    for (cell, more) in
        target.as_chunks_mut::<WIDTH>().0.iter_mut().zip(source.as_chunks::<WIDTH>().0)
    {
        multiply_add(cell, more, factor);
    }
}

/// `target -= source · factor`, dropping the last borrow. It adds to the complement, since
/// `t - p` is `!(!t + p)`.
#[inline]
fn multiply_subtract(target: &mut [u64], source: &[u64], factor: u64) {
    let mut carry = 0;
    for (word, &less) in target.iter_mut().zip(source) {
        let sum = u128::from(!*word) + u128::from(less) * u128::from(factor) + carry;
        (*word, carry) = (!(sum as u64), sum >> 64);
    }
}
