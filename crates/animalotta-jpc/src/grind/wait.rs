//! The number of cards until a goal is met.
//!
//! A wait can be billions of cards, so it is not followed card by card. What `a` cards do and what
//! `b` cards do combine into what `a + b` cards do, and any number is reached by doubling.

use std::cmp::Ordering;

use num_traits::{One, ToPrimitive, Zero};
use prob_core::{BigInt, BigUint, Prob, Quantity, Ratio, ratio, to_f64};

use super::fixed_point::{PRECISION, fixed, rounded_chance};
use crate::{
    Error,
    float_tails::{FloatSides, Tail},
};

/// Rounding never moves a chance by 2⁻¹²⁸, so a gap smaller than that is a tie. Joining two waits
/// loses under 2¹¹ multiples, 64 doublings make that under 2⁷⁶, and the terms' coefficients add up
/// to under 2⁷.
const TIE: usize = PRECISION - 128;
/// No wait is followed past 2⁶⁰ cards.
const MAX_DOUBLINGS: usize = 60;

/// The distribution of the number of cards that a goal takes.
#[derive(Clone, Debug)]
pub(super) enum Wait {
    /// The wait until tries, such as Wonder Chances, meet the goal.
    Tries(Tries),
    /// The wait until `count` cards have each brought something, such as a star, that has this
    /// chance.
    Collect { count: u32, chance: Prob },
}

/// A wait for tries, each of which is earned by collecting tokens. Seven apples earn a Wonder
/// Chance, for example.
#[derive(Clone, Debug)]
pub(super) struct Tries {
    /// The chance that a card gives a token.
    pub(super) token: Prob,
    pub(super) tokens_per_try: u32,
    /// After `t` tries, the chance that the goal is unmet is the sum of these.
    pub(super) terms: Vec<Term>,
}

/// One term of the chance that a goal is unmet after `t` tries: `coefficient · (1 - chance)^t`.
///
/// A single event has one. A set of events has one for each subset, by inclusion and exclusion.
#[derive(Clone, Debug)]
pub(super) struct Term {
    pub(super) coefficient: i32,
    pub(super) chance: Ratio,
}

impl Wait {
    pub(super) fn mean(&self) -> Quantity {
        match self {
            Self::Collect { count, chance } => (ratio(*count, 1) / chance.as_ratio()).into(),
            Self::Tries(Tries { terms, .. }) if terms.is_empty() => Ratio::zero().into(),
            Self::Tries(Tries { token, tokens_per_try, terms }) => {
                let cards_per_try = ratio(*tokens_per_try, 1) / token.as_ratio();
                if let [Term { coefficient, chance }] = terms.as_slice() {
                    return (cards_per_try * ratio(*coefficient, 1) / chance).into();
                }
                // As one fraction this would run to ten thousand digits.
                let tries: BigInt = terms
                    .iter()
                    .map(|term| BigInt::from(fixed(&term.chance.recip())) * term.coefficient)
                    .sum();
                let value = to_f64(&(ratio(tries, BigInt::one() << PRECISION) * cards_per_try));
                // Beside the last rounding, the multiples lost from at least one try are nothing.
                Quantity::Approximate { value, tolerance: value * f64::EPSILON }
            }
        }
    }

    /// The chance that the goal is met within this many cards.
    pub(super) fn within(&self, cards: u64) -> Quantity {
        match self {
            Self::Collect { count, chance } => {
                let Tail { value, tolerance } = chance_of_collecting(*count, chance, cards);
                Quantity::Approximate { value, tolerance }
            }
            Self::Tries(tries) => {
                let (mut now, mut stride) = (tries.after_no_card(), tries.after_one_card());
                for bit in 0..u64::BITS - cards.leading_zeros() {
                    if cards >> bit & 1 == 1 {
                        now = tries.then(&now, &stride);
                    }
                    stride = tries.then(&stride, &stride);
                }
                rounded_chance((BigInt::one() << PRECISION) - tries.unmet(&now))
            }
        }
    }

    /// The fewest cards that meet the goal with at least the chance `level`.
    pub(super) fn quantile(&self, level: &Prob) -> Result<Quantity, Error> {
        match self {
            Self::Tries(tries) => Ok(ratio(tries.quantile(level)?, 1).into()),
            Self::Collect { count, chance } => {
                // The answer lies from the first count that may be enough to the first that must
                // be.
                let (level, slack) = (level.to_f64(), level.to_f64() * f64::EPSILON);
                let [may, must] = [1.0, -1.0].map(|side| {
                    fewest_cards(|cards| {
                        let Tail { value, tolerance } = chance_of_collecting(*count, chance, cards);
                        (value + side * (tolerance + slack)).max(0.0) >= level
                    })
                });
                let (may, must) = (may?, must?);
                let value = may as f64;
                let rounding = (value * f64::EPSILON).floor();
                let tolerance = (must.abs_diff(may) as f64 + rounding).max(1.0);
                Ok(Quantity::Approximate { value, tolerance })
            }
        }
    }
}

/// A number of cards that is `enough` while one fewer is not, found by bisection.
fn fewest_cards(enough: impl Fn(u64) -> bool) -> Result<u64, Error> {
    let mut powers = (0..=MAX_DOUBLINGS).map(|power| 1_u64 << power);
    let (mut low, mut high) = (0, powers.find(|&cards| enough(cards)).ok_or(Error::TooRare)?);
    while low < high {
        let middle = low.midpoint(high);
        (low, high) = if enough(middle) { (low, middle) } else { (middle + 1, high) };
    }
    Ok(high)
}

/// The chance that `count` or more of the cards bring one.
fn chance_of_collecting(count: u32, chance: &Prob, cards: u64) -> Tail {
    // Far past the goal the sum would be long. By Chernoff's bound it is within e⁻¹²⁵ of 1.
    if cards as f64 * chance.to_f64() > 2.0 * f64::from(count) + 1000.0 {
        return Tail { value: 1.0, tolerance: f64::EPSILON };
    }
    FloatSides::new(count.into(), cards, chance).tail(Ordering::is_ge)
}

/// What some cards have come to. For each term, and each number of tokens in hand, it is the chance
/// of holding so many with every try so far failed.
type StillFailing = Vec<Vec<BigUint>>;

impl Tries {
    fn after_no_card(&self) -> StillFailing {
        let mut in_hand = vec![BigUint::zero(); self.tokens_per_try as usize];
        in_hand[0] = BigUint::one() << PRECISION;
        vec![in_hand; self.terms.len()]
    }

    fn after_one_card(&self) -> StillFailing {
        let mut failing = self.after_no_card();
        for (in_hand, Term { chance, .. }) in failing.iter_mut().zip(&self.terms) {
            in_hand[0] = fixed(self.token.complement().as_ratio());
            add_tokens(in_hand, 1, &fixed(self.token.as_ratio()), &failure(chance));
        }
        failing
    }

    /// What the cards of `first` and then those of `second` come to. Their tokens add up.
    fn then(&self, first: &StillFailing, second: &StillFailing) -> StillFailing {
        let mut both = vec![vec![BigUint::zero(); self.tokens_per_try as usize]; self.terms.len()];
        for (term, Term { chance, .. }) in self.terms.iter().enumerate() {
            let mut by_tokens = vec![BigUint::zero(); 2 * self.tokens_per_try as usize - 1];
            for (held, a) in first[term].iter().enumerate() {
                for (more, b) in second[term].iter().enumerate() {
                    by_tokens[held + more] += a * b;
                }
            }
            let failure = failure(chance);
            for (tokens, chance) in by_tokens.into_iter().enumerate() {
                add_tokens(&mut both[term], tokens, &(chance >> PRECISION), &failure);
            }
        }
        both
    }

    /// The chance that the goal is still unmet, in fixed point.
    fn unmet(&self, failing: &StillFailing) -> BigInt {
        let sums = failing.iter().map(|in_hand| BigInt::from(in_hand.iter().sum::<BigUint>()));
        sums.zip(&self.terms).map(|(sum, term)| sum * term.coefficient).sum()
    }

    /// Doubles the cards until they are enough, then takes the most that are still too few.
    fn quantile(&self, level: &Prob) -> Result<u64, Error> {
        let allowed = BigInt::from(fixed(level.complement().as_ratio())) + (BigInt::one() << TIE);
        let is_too_few = |failing: &StillFailing| self.unmet(failing) > allowed;
        let (mut now, mut cards) = (self.after_no_card(), 0);
        if !is_too_few(&now) {
            return Ok(0);
        }
        let mut strides = vec![self.after_one_card()];
        while let Some(longest) = strides.last().filter(|longest| is_too_few(longest)) {
            if strides.len() > MAX_DOUBLINGS {
                return Err(Error::TooRare);
            }
            strides.push(self.then(longest, longest));
        }
        for (power, stride) in strides.iter().enumerate().rev() {
            let further = self.then(&now, stride);
            if is_too_few(&further) {
                (now, cards) = (further, cards + (1 << power));
            }
        }
        Ok(cards + 1)
    }
}

/// Adds to the chance of holding `tokens`, spending them on a failed try if they are enough.
fn add_tokens(in_hand: &mut [BigUint], tokens: usize, chance: &BigUint, failure: &BigUint) {
    match tokens.checked_sub(in_hand.len()) {
        Some(left) => in_hand[left] += (chance * failure) >> PRECISION,
        None => in_hand[tokens] += chance,
    }
}

/// The chance that a try fails, in fixed point.
fn failure(chance: &Ratio) -> BigUint {
    (BigUint::one() << PRECISION) - fixed(chance)
}

/// Rounds a number of cards down, into the range of a `u64`.
pub(super) fn whole_cards(cards: &Ratio) -> u64 {
    cards.to_integer().max(BigInt::zero()).to_u64().unwrap_or(u64::MAX)
}
