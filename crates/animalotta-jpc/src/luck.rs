//! How lucky or unlucky a record is.

use std::cmp::Ordering;

use num_traits::{Pow, Zero};
use prob_core::{BigUint, Prob, Quantity, ratio, translatable, within};

use crate::Error;

/// The tails are exact while their fractions stay within this many bits.
const EXACT_BITS: u64 = 150_000;
/// Past that they are summed in floating point, to this share of their size.
const RELATIVE_TOLERANCE: f64 = 1e-9;
/// A term this much smaller than the largest ends a floating-point sum.
const NEGLIGIBLE: f64 = 1e-305;

/// The binomial tails of a record such as "3 wins in 32 tries".
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Luck {
    at_most: Quantity,
    at_least: Quantity,
    exactly: Quantity,
    expected: Quantity,
}

impl Luck {
    /// The most tries.
    pub const MAX_TRIES: u64 = 1_000_000_000;

    /// The luck of `wins` in `tries` independent tries of chance `p`.
    ///
    /// The tails are exact for thousands of tries, and carry a tolerance beyond that.
    ///
    /// # Errors
    ///
    /// If there are more wins than tries, or more than [`MAX_TRIES`](Self::MAX_TRIES).
    pub fn new(wins: u64, tries: u64, p: &Prob) -> Result<Self, Error> {
        within(translatable!("the number of tries"), tries, 0..=Self::MAX_TRIES)?;
        within(translatable!("the number of wins"), wins, 0..=tries)?;
        let events: [fn(&Ordering) -> bool; 3] = [|o| o.is_le(), |o| o.is_ge(), |o| o.is_eq()];
        let [at_most, at_least, exactly] = if tries * (p.denom().bits() - 1) <= EXACT_BITS {
            let sides = crate::some_way(exact_sides(wins, tries as u32, p));
            events.map(|event| sides.prob_that(event).into())
        } else {
            let sides = float_sides(wins, tries, p);
            events.map(|event| {
                let value =
                    sides.iter().filter(|(side, _)| event(side)).map(|(_, p)| p).sum::<f64>();
                Quantity::Approximate {
                    value: value.min(1.0),
                    tolerance: value * RELATIVE_TOLERANCE + 1e-290,
                }
            })
        };
        Ok(Self { at_most, at_least, exactly, expected: (p.as_ratio() * ratio(tries, 1)).into() })
    }

    /// The chance of this many wins or fewer.
    pub fn at_most(&self) -> &Quantity {
        &self.at_most
    }

    /// The chance of this many wins or more.
    pub fn at_least(&self) -> &Quantity {
        &self.at_least
    }

    /// The chance of exactly this many wins.
    pub fn exactly(&self) -> &Quantity {
        &self.exactly
    }

    /// The mean number of wins.
    pub fn expected(&self) -> &Quantity {
        &self.expected
    }
}

/// The ways to get fewer wins, as many, and more. It keeps one term at a time, where a whole
/// `Dist::binomial` would take memory in the square of the tries.
fn exact_sides(wins: u64, tries: u32, p: &Prob) -> Vec<(Ordering, BigUint)> {
    let (win, lose) = (p.numer(), p.denom() - p.numer());
    if win.is_zero() || lose.is_zero() {
        let certain = if win.is_zero() { 0 } else { u64::from(tries) };
        return vec![(certain.cmp(&wins), 1_u32.into())];
    }
    let (mut fewer, mut term) = (BigUint::zero(), Pow::pow(&lose, tries));
    for k in 0..wins {
        fewer += &term;
        term = term * (win * (u64::from(tries) - k)) / (&lose * (k + 1));
    }
    let more = Pow::pow(p.denom(), tries) - &fewer - &term;
    vec![(Ordering::Less, fewer), (Ordering::Equal, term), (Ordering::Greater, more)]
}

/// The chances of fewer wins, as many, and more, summed outwards from the likeliest count so that
/// nothing overflows.
pub(crate) fn float_sides(wins: u64, tries: u64, p: &Prob) -> [(Ordering, f64); 3] {
    let (win, lose) = (p.to_f64(), p.complement().to_f64());
    let likeliest = (((tries as f64 + 1.0) * win) as u64).min(tries);
    let mut sides = [Ordering::Less, Ordering::Equal, Ordering::Greater].map(|side| (side, 0.0));
    let mut add = |k: u64, term: f64| {
        sides[(k.cmp(&wins) as i8 + 1) as usize].1 += term;
        (term > NEGLIGIBLE).then_some(term)
    };
    add(likeliest, 1.0);
    (likeliest + 1..=tries)
        .try_fold(1.0, |term, k| add(k, term * win * (tries - k + 1) as f64 / (lose * k as f64)));
    (0..likeliest)
        .rev()
        .try_fold(1.0, |term, k| add(k, term * lose * (k + 1) as f64 / (win * (tries - k) as f64)));
    let total: f64 = sides.iter().map(|(_, sum)| sum).sum();
    sides.map(|(side, sum)| (side, sum / total))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floating_point_tails_keep_their_tolerance() {
        for (wins, tries, p) in
            [(3, 32, "37.1%"), (900, 5000, "1/7"), (0, 4000, "0.001"), (99, 99, "0.999")]
        {
            let p = p.parse().unwrap();
            let exact = crate::some_way(exact_sides(wins, tries, &p));
            for (side, value) in float_sides(wins, tries.into(), &p) {
                let exact = exact.prob(&side).to_f64();
                assert!((value - exact).abs() <= exact * RELATIVE_TOLERANCE, "{wins} in {tries}");
            }
        }
    }
}
