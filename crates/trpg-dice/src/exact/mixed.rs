//! The highest or lowest `K` of plain dice of several sizes.
//!
//! The `K`-th highest value is `t` when fewer than `K` dice are above `t`, but not fewer than `K`
//! are above `t - 1`. So if `Hₜ(a)` counts the totals of exactly `a` dice above `t`, the kept
//! totals are the coefficients of
//!
//! ```text
//! Σₜ Σₐ (Hₜ(a) - Hₜ₋₁(a)) · x^((K - a) t),   for a < K
//! ```
//!
//! Unlike the walk over faces, this never asks how many dice of each size are placed.

use std::ops::Range;

use num_traits::One;
use prob_core::{BigUint, Dist};

use super::budget::{Bulk, CELL, Effort, span, words};
use super::series::Series;
use super::{Calculator, plain_sides};
use crate::error::Result;

/// Whether the method applies, and beats the walk: its time grows with the dice that are dropped,
/// and with any gaps between the dice.
pub(super) fn suits(dice: &[(Dist<i64>, u32)], kept: &Range<u32>) -> bool {
    let size: u32 = dice.iter().map(|(_, count)| count).sum();
    let overlaps = |die: &Dist<i64>| die.min() <= dice[0].0.max() && dice[0].0.min() <= die.max();
    (kept.start == 0 || kept.end == size)
        && size as usize <= 8 * kept.len()
        && dice.iter().all(|(die, _)| plain_sides(die).is_some() && overlaps(die))
}

impl Calculator<'_> {
    pub(super) fn keep_mixed(
        &mut self,
        dice: &[(Dist<i64>, u32)],
        kept: &Range<u32>,
    ) -> Result<Dist<i64>> {
        // Faces count from 1 here, and from the top if the lowest dice are kept.
        let sign = if kept.start == 0 { 1 } else { -1 };
        let first = |die: &Dist<i64>| (sign * die.min()).min(sign * die.max());
        let base = dice.iter().map(|(die, _)| first(die)).min().unwrap_or_default();
        let mut faces = Vec::new();
        for (die, count) in dice {
            let start = first(die) - base + 1;
            faces.extend((0..*count).map(|_| start..start + span(die) as i64 + 1));
        }
        // Small dice first, which keeps the polynomials short for longest.
        faces.sort_by_key(|faces| faces.end);
        let (keep, top) = (kept.len() as i64, faces.last().map_or(1, |faces| faces.end - 1));

        let (k, m) = (keep as f64, top as f64);
        let bits = m.log2() + faces.iter().map(|f| ((f.end - f.start) as f64).log2()).sum::<f64>();
        let length = (k - 1.0) * m + 1.0;
        self.spend(Bulk { outcomes: k * length + k * m, bits }.writing())?;
        self.spend(Effort::steps(
            m * faces.len() as f64 * k * (5.0 * CELL + length * words(bits)),
        ))?;

        let (mut total, mut too_many) = (Series::zero(bits), Series::zero(bits));
        for t in 1..=top {
            self.poll()?;
            for (above, totals) in (0..).zip(dice_above(&faces, t, keep as usize, bits)) {
                total.add_scaled(&totals, (keep - above) * t, &BigUint::one());
                if t < top {
                    too_many.add_scaled(&totals, (keep - above) * (t + 1), &BigUint::one());
                }
            }
        }
        total.subtract(&too_many, 0);
        Ok(total.into_dist_by(|sum| sign * (sum - keep + keep * base)))
    }
}

/// `Hₜ(a)` for each `a` below `keep`.
fn dice_above(dice: &[Range<i64>], t: i64, keep: usize, bits: f64) -> Vec<Series> {
    let mut by_count = vec![Series::zero(bits); keep];
    by_count[0] = Series::one(bits);
    for faces in dice {
        let first_above = (t + 1).clamp(faces.start, faces.end);
        let not_above = BigUint::from((first_above - faces.start) as u64);
        for count in (0..keep).rev() {
            let mut totals = Series::zero(bits);
            if count > 0 && first_above < faces.end {
                totals.clone_from(&by_count[count - 1]);
                totals.multiply_by_die(first_above..faces.end);
            }
            totals.add_scaled(&by_count[count], 0, &not_above);
            by_count[count] = totals;
        }
    }
    by_count
}
