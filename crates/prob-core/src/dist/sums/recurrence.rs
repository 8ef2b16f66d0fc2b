//! The sum of `N` draws from one die, each weight from a few earlier ones.
//!
//! If the die's weights are the coefficients of `p(x)`, the sum's are those of `P = p^N`, and
//! `p P′ = N p′ P`. Comparing coefficients gives J. C. P. Miller's recurrence, with a term for each
//! face. Multiplying both sides by `(1 - x)²` first leaves terms only where the die's weights
//! change: three for a plain die, whatever its size.

use num_bigint::{BigInt, BigUint, Sign};
use num_integer::Integer;
use num_traits::{Pow, Zero};

use super::{CELL, Dist, Shape};

/// The coefficients of `x^lag` in `A` and `B`, where `A x P′ = B P`.
#[derive(Clone)]
struct Term {
    lag: u128,
    a: BigInt,
    b: BigInt,
}

pub(super) struct Recurrence<'a> {
    die: &'a Dist<i64>,
    count: u32,
    /// The spacing of the die's outcomes.
    stride: u64,
    /// By lag, from 0.
    terms: Vec<Term>,
}

impl<'a> Recurrence<'a> {
    /// The die must have two outcomes or more.
    pub(super) fn new(die: &'a Dist<i64>, count: u32) -> Self {
        let offset = |outcome: &i64| outcome.abs_diff(*die.min());
        let stride = die.outcomes().map(offset).fold(0, |stride, offset| stride.gcd(&offset));
        let by_face: Vec<Term> = (die.weights())
            .map(|(outcome, weight)| {
                let (lag, a) = (u128::from(offset(outcome) / stride), BigInt::from(weight.clone()));
                Term { lag, b: &a * (lag * u128::from(count)), a }
            })
            .collect();
        let by_change = (by_face.len() > 4).then(|| differences(&differences(&by_face)));
        let terms = by_change.filter(|terms| terms.len() < by_face.len()).unwrap_or(by_face);
        Self { die, count, stride, terms }
    }

    /// The highest power of `x` in the sum.
    fn degree(&self) -> u128 {
        u128::from(self.die.max().abs_diff(*self.die.min()) / self.stride) * u128::from(self.count)
    }

    fn is_symmetric(&self) -> bool {
        let (min, max) = (*self.die.min(), *self.die.max());
        let mirrors = |((low, a), (high, b)): ((&i64, _), (&i64, _))| {
            low.abs_diff(min) == high.abs_diff(max) && a == b
        };
        self.die.weights().zip(self.die.weights().rev()).all(mirrors)
    }

    pub(super) fn steps(&self) -> f64 {
        let die = Shape::of(self.die);
        let per_term = CELL + die.times(self.count.into()).words() * die.words().floor();
        let share = if self.is_symmetric() { 0.5 } else { 1.0 };
        self.degree() as f64 * share * (self.terms.len() + 4) as f64 * per_term
    }

    /// `j A₀ Pⱼ = Σ (Bᵢ - (j - i) Aᵢ) Pⱼ₋ᵢ`, over the lags `i` from 1. The division is exact.
    pub(super) fn solve(mut self, lowest: i64) -> Dist<i64> {
        let degree = self.degree() as usize;
        let computed = if self.is_symmetric() { degree / 2 } else { degree };
        let first = &self.die.cells[0].1;

        let mut weights = Vec::with_capacity(degree + 1);
        weights.push(Pow::pow(first, self.count));
        let [mut gains, mut losses, mut product] = [BigUint::ZERO; 3];
        for j in 1..=computed {
            for Term { lag, a, b } in self.terms[1..].iter_mut().take_while(|t| t.lag <= j as u128)
            {
                product.clone_from(&weights[j - *lag as usize]);
                product *= b.magnitude();
                *(if b.sign() == Sign::Minus { &mut losses } else { &mut gains }) += &product;
                *b -= &*a;
            }
            gains -= &losses;
            weights.push(&gains / (first * j));
            gains.set_zero();
            losses.set_zero();
        }
        for j in computed + 1..=degree {
            weights.push(weights[degree - j].clone());
        }
        Dist::from_run(lowest, self.stride, weights)
    }
}

/// Multiplies both polynomials by `1 - x`.
fn differences(terms: &[Term]) -> Vec<Term> {
    let mut changes: Vec<Term> = Vec::with_capacity(terms.len() + 1);
    for term in terms {
        let mut change = term.clone();
        if let Some(carried) = changes.pop_if(|last| last.lag == term.lag) {
            change.a += carried.a;
            change.b += carried.b;
        }
        if !change.a.is_zero() || !change.b.is_zero() {
            changes.push(change);
        }
        changes.push(Term { lag: term.lag + 1, a: -&term.a, b: -&term.b });
    }
    changes
}
