//! Unbiased small draws for many rounds at once.

use prob_core::rand::RngExt;
use prob_core::{Chance, Sampler};

use super::all_if;

/// How many rounds a kernel plays at once.
pub(crate) const LANES: usize = 256;

/// One small number for each of the rounds.
pub(crate) type Lanes = [u8; LANES];

/// The most outcomes that one 32-bit word is asked to tell apart. At most one word in 16 is rejected.
const MOST_PER_WORD: u64 = 1 << 28;

/// Cuts a sampler's words into draws, several to a word.
///
/// Multiplying a word by `n` pushes a draw below `n` out of its top, and leaves a word for the next
/// draw. The draws are exactly uniform once a few words are rejected, as in Lemire's method.
pub(crate) struct Dealer<'a> {
    sampler: &'a mut Sampler,
}

impl<'a> Dealer<'a> {
    pub(crate) fn new(sampler: &'a mut Sampler) -> Self {
        Self { sampler }
    }

    /// Fills each of `draws` with numbers below the bound in the same place, which must not be zero.
    #[inline(always)]
    pub(crate) fn below(&mut self, bounds: &[u8], draws: &mut [Lanes]) {
        let mut next = 0;
        while next < bounds.len() {
            let (mut outcomes, first) = (1, next);
            while next < bounds.len() && outcomes * u64::from(bounds[next]) <= MOST_PER_WORD {
                outcomes *= u64::from(bounds[next]);
                next += 1;
            }
            let mut words = self.fair_words(outcomes as u32);
            for (draws, &bound) in draws[first..next].iter_mut().zip(&bounds[first..next]) {
                for (draw, word) in draws.iter_mut().zip(&mut words) {
                    *draw = ((u64::from(*word) * u64::from(bound)) >> 32) as u8;
                    *word = word.wrapping_mul(bound.into());
                }
            }
        }
    }

    /// Draws a number below each lane's own bound, which must not be zero.
    #[inline(always)]
    pub(crate) fn below_own(&mut self, bounds: &Lanes) -> Lanes {
        let mut words = [0u16; LANES];
        self.sampler.fill(&mut words);
        let mut draws = [0; LANES];
        let mut doubtful = false;
        for lane in 0..LANES {
            let bound = u16::from(bounds[lane]);
            draws[lane] = ((u32::from(words[lane]) * u32::from(bound)) >> 16) as u8;
            doubtful |= words[lane].wrapping_mul(bound) < bound;
        }
        if doubtful {
            for lane in 0..LANES {
                let bound = u16::from(bounds[lane]);
                let rest = words[lane].wrapping_mul(bound);
                if rest < bound && rest < bound.wrapping_neg() % bound {
                    draws[lane] = self.sampler.below(bound.into()) as u8;
                }
            }
        }
        draws
    }

    /// Words that give each of `outcomes` the same chance.
    #[inline(always)]
    fn fair_words(&mut self, outcomes: u32) -> [u32; LANES] {
        let surplus = outcomes.wrapping_neg() % outcomes;
        let mut words = [0u32; LANES];
        let mut fair = 0;
        while fair < LANES {
            let fresh = fair;
            self.sampler.fill(&mut words[fresh..]);
            for index in fresh..LANES {
                let word = words[index];
                words[fair % LANES] = word;
                fair += usize::from(word.wrapping_mul(outcomes) >= surplus);
            }
        }
        words
    }
}

/// Turns draws below `n`, `n - 1`, `n - 2` ... into distinct numbers below `n`, in random order.
#[inline(always)]
pub(crate) fn make_distinct(draws: &mut [Lanes]) {
    for last in (1..draws.len()).rev() {
        let (earlier, rest) = draws.split_at_mut(last);
        skip_taken(earlier, &mut rest[0]);
    }
}

/// Turns each `rank` into the number of that rank among those that the `earlier` draws leave.
///
/// The earlier draws are ranks themselves, as they are before [`make_distinct`].
#[inline(always)]
pub(crate) fn skip_taken(earlier: &[Lanes], ranks: &mut Lanes) {
    for taken in earlier.iter().rev() {
        for (rank, &taken) in ranks.iter_mut().zip(taken) {
            *rank = rank.wrapping_sub(all_if(*rank >= taken));
        }
    }
}

/// Turns draws below the sum of `weights` into the index of the weight that each falls in.
#[inline(always)]
pub(crate) fn by_weight(weights: &[u32], draws: &Lanes) -> Lanes {
    let mut indices = [0; LANES];
    let mut passed = 0;
    for &weight in weights {
        passed += weight as u8;
        for (index, &draw) in indices.iter_mut().zip(draws) {
            *index += u8::from(draw >= passed);
        }
    }
    indices
}
