//! Unbiased small draws for many rounds at once.

use super::words::WordGenerator;
use super::{InstructionSet, LANES, Lanes, all_if, for_each_flagged};
use crate::{Chance, Sampler};

/// How many pairs of neighbouring lanes there are.
const PAIRS: usize = LANES / 2;

/// Draws a small number for each lane at a time. Make a new one for each batch of rounds.
///
/// A 16-bit word times `n` has a number below `n` in its high half. That is exactly uniform once the
/// words with the few lowest remainders are drawn again, as in Lemire's method.
///
/// The larger methods choose their instructions themselves, and are never inlined. One copy of each
/// then serves every kernel, which keeps the build quick and the page small.
#[derive(Debug)]
pub struct Dealer<'a> {
    generator: WordGenerator,
    sampler: &'a mut Sampler,
    instructions: InstructionSet,
}

impl<'a> Dealer<'a> {
    /// A dealer that takes its randomness from this sampler.
    pub fn new(sampler: &'a mut Sampler, instructions: InstructionSet) -> Self {
        Self { generator: WordGenerator::new(sampler), sampler, instructions }
    }

    /// Draws numbers below `bound`, which must not be zero.
    #[inline(never)]
    pub fn below(&mut self, bound: u8) -> Lanes {
        self.instructions.run(
            #[inline(always)]
            || scale(&self.generator.next(), |_| [bound; 2], self.sampler),
        )
    }

    /// Draws a number below each lane's own bound, which must not be zero.
    #[inline(never)]
    pub fn below_own(&mut self, bounds: &Lanes) -> Lanes {
        self.instructions.run(
            #[inline(always)]
            || scale(&self.generator.next(), |pair| bounds.as_chunks().0[pair], self.sampler),
        )
    }

    /// Fills `ranks` with draws below `n`, `n - 1`, `n - 2` and so on, for [`Self::make_distinct`].
    pub fn ranks(&mut self, n: u8, ranks: &mut [Lanes]) {
        for (taken, ranks) in (0..).zip(ranks) {
            *ranks = self.below(n - taken);
        }
    }

    /// Fills `draws` with distinct numbers below `n`, in random order.
    pub fn distinct(&mut self, n: u8, draws: &mut [Lanes]) {
        self.ranks(n, draws);
        self.make_distinct(draws);
    }

    /// Turns draws below `n`, `n - 1`, `n - 2` ... into distinct numbers below `n`, in random order.
    ///
    /// Each draw is a rank among the numbers that the draws before it leave. Unlike a shuffle, this
    /// needs no table for each lane, so it runs as vector code.
    pub fn make_distinct(&self, mut draws: &mut [Lanes]) {
        while let [earlier @ .., last] = draws {
            self.skip_taken(earlier, last);
            draws = earlier;
        }
    }

    /// Turns each of the `ranks` into the number of that rank among those that the `earlier` draws
    /// leave.
    ///
    /// The earlier draws are ranks themselves, as they are before [`Self::make_distinct`]. They are
    /// undone from the latest back: putting a taken number back moves each rank at or above it up by
    /// one.
    #[inline(never)]
    pub fn skip_taken(&self, earlier: &[Lanes], ranks: &mut Lanes) {
        self.instructions.run(
            #[inline(always)]
            || {
                let mut moved = *ranks;
                for taken in earlier.iter().rev() {
                    for lane in 0..LANES {
                        moved[lane] = moved[lane].wrapping_sub(all_if(moved[lane] >= taken[lane]));
                    }
                }
                *ranks = moved;
            },
        );
    }

    /// Draws an index for each lane by these weights, of which there are at most 256.
    #[inline(always)]
    pub fn weighted(&mut self, weights: &[u32]) -> Lanes {
        let total: u64 = weights.iter().copied().map(u64::from).sum();
        let Ok(total) = u8::try_from(total) else {
            return std::array::from_fn(|_| self.sampler.weighted(weights) as u8);
        };
        let (draws, mut indices, mut passed) = (self.below(total), [0u8; LANES], 0);
        for &weight in weights {
            passed += weight as u8;
            for lane in 0..LANES {
                indices[lane] = indices[lane].wrapping_sub(all_if(draws[lane] >= passed));
            }
        }
        indices
    }
}

/// Turns words into draws below the bounds of each pair of lanes. The first half of the words serves
/// the first lane of each pair, and the second half the other.
///
/// A pair's two draws fill 16 bits, so all the arithmetic has one width. Narrowing a vector is slow
/// in WebAssembly.
#[inline(always)]
fn scale(words: &[u16; LANES], bounds: impl Fn(usize) -> [u8; 2], sampler: &mut Sampler) -> Lanes {
    let word = |pair: usize, side: usize| words[side * PAIRS + pair];
    let bound = |pair, side: usize| u16::from_le_bytes(bounds(pair)) >> (8 * side) & 0xff;
    let remainder = |pair, side| word(pair, side).wrapping_mul(bound(pair, side));
    // The product's upper two bytes of three. The higher of them is the draw.
    let product = |pair, side| {
        let (word, bound) = (word(pair, side), bound(pair, side));
        (word >> 8) * bound + (((word & 0xff) * bound) >> 8)
    };
    // Only a remainder below the bound can be surplus, which saves nearly every lane a division.
    let doubt = |pair, side| bound(pair, side).saturating_sub(remainder(pair, side));

    let (mut draws, mut any_doubt) = ([0; LANES], 0);
    let pairs = draws.as_chunks_mut().0;
    for pair in 0..PAIRS {
        pairs[pair] = (product(pair, 0) >> 8 | product(pair, 1) & 0xff00).to_le_bytes();
        any_doubt |= doubt(pair, 0) | doubt(pair, 1);
    }
    if any_doubt != 0 {
        let mut doubtful = [0; LANES];
        for pair in 0..PAIRS {
            let flags = doubt(pair, 0).min(1) | doubt(pair, 1).min(1) << 8;
            doubtful.as_chunks_mut().0[pair] = flags.to_le_bytes();
        }
        for_each_flagged(&doubtful, |lane| {
            let (remainder, bound) = (remainder(lane / 2, lane % 2), bound(lane / 2, lane % 2));
            // The surplus is the `2¹⁶ mod bound` words that would make some numbers likelier.
            if remainder < bound.wrapping_neg() % bound {
                draws[lane] = sampler.below(bound.into()) as u8;
            }
        });
    }
    draws
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Dist, Histogram, fit};

    #[test]
    fn a_draw_is_its_words_high_half_and_the_words_that_are_kept_favour_no_number() {
        for bounds in [[1, 3], [25, 54], [200, 255], [255, 200]] {
            let mut kept = [Histogram::default(), Histogram::default()];
            for first in (0..=u16::MAX).step_by(PAIRS) {
                let words = std::array::from_fn(|index| first + (index % PAIRS) as u16);
                // A word is kept if no sampler changes its draw.
                let draws: Vec<Lanes> = (0..16)
                    .map(|seed| scale(&words, |_| bounds, &mut Sampler::new(seed)))
                    .collect();
                for lane in 0..LANES {
                    let (draw, bound) = (draws[0][lane], u32::from(bounds[lane % 2]));
                    if draws.iter().all(|other| other[lane] == draw) {
                        assert_eq!(u32::from(draw), (u32::from(words[lane / 2]) * bound) >> 16);
                        kept[lane % 2].record(draw);
                    }
                }
            }
            for (kept, bound) in kept.iter().zip(bounds) {
                let each = (1 << 16) / u64::from(bound);
                assert!((0..bound).all(|number| kept.count(&number) == each), "{bound}");
            }
        }
    }

    #[test]
    fn neighbouring_lanes_draw_independently() {
        let mut sampler = Sampler::new(2);
        let mut dealer = Dealer::new(&mut sampler, InstructionSet::detect());
        let bounds = std::array::from_fn(|lane| [3, 5][lane % 2]);
        let draws: Vec<u8> = (0..40).flat_map(|_| dealer.below_own(&bounds)).collect();
        let seen = draws.chunks(2).map(|pair| 5 * pair[0] + pair[1]).collect();
        fit::check_counts(&Dist::uniform(0..15).unwrap(), &seen).unwrap();
    }

    #[test]
    fn small_and_large_weights_are_followed() {
        for weights in [[3, 0, 1], [300, 0, 101]] {
            let mut sampler = Sampler::new(3);
            let mut dealer = Dealer::new(&mut sampler, InstructionSet::detect());
            let seen: Histogram<u8> = (0..40).flat_map(|_| dealer.weighted(&weights)).collect();
            fit::check_counts(&Dist::from_weights((0..).zip(weights)).unwrap(), &seen).unwrap();
        }
    }

    #[test]
    fn ranks_become_every_ordered_choice_once() {
        let mut draws = [[0; LANES]; 3];
        for lane in 0..60 {
            [draws[0][lane], draws[1][lane], draws[2][lane]] =
                [lane / 12, lane / 3 % 4, lane % 3].map(|n| n as u8);
        }
        Dealer::new(&mut Sampler::new(1), InstructionSet::detect()).make_distinct(&mut draws);
        let choices: Histogram<_> = (0..60).map(|lane| draws.map(|draws| draws[lane])).collect();
        assert_eq!(choices.iter().len(), 60);
        assert!(
            choices.iter().all(|(&[a, b, c], _)| a != b && b != c && a != c && a.max(b).max(c) < 5)
        );
    }
}
