//! Adds up fractional weights without reducing a fraction for each.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::Dist;

/// Weights grouped by their denominator. A game has few denominators and many outcomes, so the
/// common one is found once, at the end.
pub(crate) struct Mixture<T> {
    by_denom: BTreeMap<BigUint, BTreeMap<T, BigUint>>,
}

impl<T> Default for Mixture<T> {
    fn default() -> Self {
        Self { by_denom: BTreeMap::new() }
    }
}

impl<T: Ord> Mixture<T> {
    /// Adds `numer / denom` to an outcome's weight. Neither may be zero.
    pub(crate) fn add(&mut self, outcome: T, numer: BigUint, denom: BigUint) {
        *self.by_denom.entry(denom).or_default().entry(outcome).or_default() += numer;
    }

    pub(super) fn add_dist(&mut self, dist: Dist<T>, weight: &BigUint) {
        if weight.is_zero() {
            return;
        }
        let cells = self.by_denom.entry(dist.total).or_default();
        for (outcome, ways) in dist.cells {
            *cells.entry(outcome).or_default() += ways * weight;
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.by_denom.is_empty()
    }

    /// Something must have been added.
    pub(crate) fn finish(self) -> Dist<T> {
        // The remainder is small, and `gcd` takes time quadratic in its larger argument.
        let widen =
            |common: BigUint, denom: &BigUint| denom / (&common % denom).gcd(denom) * common;
        let common = self.by_denom.keys().fold(BigUint::one(), widen);
        let scaled = self.by_denom.into_iter().flat_map(|(denom, cells)| {
            let scale = &common / denom;
            cells.into_iter().map(move |(outcome, numer)| (outcome, numer * &scale))
        });
        Dist::merged(scaled.collect())
    }
}
