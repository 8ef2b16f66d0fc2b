//! The named distributions that games are built from.

use num_bigint::BigUint;
use num_traits::{One, Pow, Zero};

use super::{Dist, DistError};
use crate::Prob;

/// The number of ways to choose `k` of `n`, which is 0 when `k > n`.
pub fn choose(n: u32, k: u32) -> BigUint {
    if k > n {
        return BigUint::zero();
    }
    (0..k.min(n - k)).fold(BigUint::one(), |ways, taken| ways * (n - taken) / (taken + 1))
}

impl Dist<bool> {
    /// Whether an event of chance `p` happens.
    pub fn bernoulli(p: &Prob) -> Self {
        Dist::binomial(1, p).map(|&wins| wins == 1)
    }
}

impl Dist<u32> {
    /// The number of wins in `tries` independent tries: `P(k) = C(n, k) p^k (1 - p)^(n - k)`.
    ///
    /// Time and memory grow with the square of `tries`.
    pub fn binomial(tries: u32, p: &Prob) -> Self {
        let (win, lose) = (p.numer(), p.denom() - p.numer());
        if win.is_zero() || lose.is_zero() {
            return Self::constant(if win.is_zero() { 0 } else { tries });
        }
        let mut cells = vec![(0, Pow::pow(&lose, tries))];
        for wins in 0..tries {
            let next = &cells[wins as usize].1 * (win * (tries - wins)) / (&lose * (wins + 1));
            cells.push((wins + 1, next));
        }
        Self::from_cells(cells)
    }

    /// The number of marked items among `draws` taken without putting any back:
    /// `P(k) = C(marked, k) C(population - marked, draws - k) / C(population, draws)`.
    ///
    /// # Errors
    ///
    /// If `marked` or `draws` exceeds `population`.
    pub fn hypergeometric(population: u32, marked: u32, draws: u32) -> Result<Self, DistError> {
        let taken = marked.max(draws);
        if taken > population {
            return Err(DistError::TooFewItems { taken, population });
        }
        Self::from_weights(
            (0..=marked.min(draws)).map(|hits| {
                (hits, choose(marked, hits) * choose(population - marked, draws - hits))
            }),
        )
    }

    /// The number of pockets that hold a ball, after each of `balls` falls into any one of them.
    ///
    /// # Errors
    ///
    /// If there is a ball and no pocket.
    pub fn occupancy(balls: u32, pockets: u32) -> Result<Self, DistError> {
        Self::occupancy_from(0, balls, pockets)
    }

    /// [`occupancy`](Self::occupancy), when some pockets hold a ball already.
    ///
    /// # Errors
    ///
    /// If there is a ball and no pocket, or `occupied` exceeds `pockets`.
    pub fn occupancy_from(occupied: u32, balls: u32, pockets: u32) -> Result<Self, DistError> {
        if occupied > pockets {
            return Err(DistError::TooFewItems { taken: occupied, population: pockets });
        }
        let most_new = balls.min(pockets - occupied);
        let mut ways = vec![BigUint::zero(); most_new as usize + 1];
        ways[0] = BigUint::one();
        for _ in 0..balls {
            for new in (1..=most_new).rev() {
                let from_empty = &ways[new as usize - 1] * (pockets - occupied - new + 1);
                ways[new as usize] *= occupied + new;
                ways[new as usize] += from_empty;
            }
            ways[0] *= occupied;
        }
        Self::from_weights((occupied..=pockets).zip(ways))
    }
}
