//! Unbiased small draws for many rounds at once.

use prob_core::rand::RngExt;
use prob_core::{Chance, Sampler};

use super::{all_if, ones};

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
            // In halves, since vector units multiply 16 bits by 16 best.
            let words = self.fair_words(outcomes as u32);
            let (mut high, mut low) = ([0; LANES], [0; LANES]);
            for lane in 0..LANES {
                (high[lane], low[lane]) = ((words[lane] >> 16) as u16, words[lane] as u16);
            }
            for (draws, &bound) in draws[first..next].iter_mut().zip(&bounds[first..next]) {
                for lane in 0..LANES {
                    let (carry, new_low) = multiply(low[lane], bound);
                    let (draw, middle) = multiply(high[lane], bound);
                    (high[lane], low[lane]) = (middle.wrapping_add(carry), new_low);
                    draws[lane] = draw.wrapping_add((high[lane] < carry).into()) as u8;
                }
            }
        }
    }

    /// Draws a number below each lane's own bound, which must not be zero.
    #[inline(always)]
    pub(crate) fn below_own(&mut self, bounds: &Lanes) -> Lanes {
        let mut words = [0u16; LANES];
        self.sampler.fill(&mut words);
        let (mut draws, mut doubtful) = ([0; LANES], [0; LANES]);
        for lane in 0..LANES {
            let (draw, rest) = multiply(words[lane], bounds[lane]);
            (draws[lane], doubtful[lane]) = (draw as u8, (rest < bounds[lane].into()).into());
        }
        for_each_flagged(&doubtful, |lane| {
            let bound = u16::from(bounds[lane]);
            if words[lane].wrapping_mul(bound) < bound.wrapping_neg() % bound {
                draws[lane] = self.sampler.below(bound.into()) as u8;
            }
        });
        draws
    }

    /// Words that give each of `outcomes` the same chance.
    #[inline(always)]
    fn fair_words(&mut self, outcomes: u32) -> [u32; LANES] {
        let surplus = outcomes.wrapping_neg() % outcomes;
        let is_surplus = |word: u32| word.wrapping_mul(outcomes) < surplus;
        let (mut words, mut rejected) = ([0u32; LANES], [0; LANES]);
        self.sampler.fill(&mut words);
        for lane in 0..LANES {
            rejected[lane] = is_surplus(words[lane]).into();
        }
        for_each_flagged(&rejected, |lane| {
            while is_surplus(words[lane]) {
                words[lane] = self.sampler.random();
            }
        });
        words
    }
}

/// The high and the low half of a product.
#[inline(always)]
fn multiply(half: u16, bound: u8) -> (u16, u16) {
    (((u32::from(half) * u32::from(bound)) >> 16) as u16, half.wrapping_mul(bound.into()))
}

/// Visits the few lanes whose flag is 1, looking at eight at a time.
#[inline(always)]
fn for_each_flagged(flags: &Lanes, mut visit: impl FnMut(usize)) {
    for (index, &eight) in flags.as_chunks::<8>().0.iter().enumerate() {
        for bit in ones(u64::from_le_bytes(eight)) {
            visit(8 * index + bit / 8);
        }
    }
}

/// Turns draws below `n`, `n - 1`, `n - 2` ... into distinct numbers below `n`, in random order.
#[inline(always)]
pub(crate) fn make_distinct(draws: &mut [Lanes]) {
    for last in (1..draws.len()).rev() {
        draws[last] = skip_taken(&draws[..last], draws[last]);
    }
}

/// Turns each `rank` into the number of that rank among those that the `earlier` draws leave.
///
/// The earlier draws are ranks themselves, as they are before [`make_distinct`].
#[inline(always)]
pub(crate) fn skip_taken(earlier: &[Lanes], mut ranks: Lanes) -> Lanes {
    for taken in earlier.iter().rev() {
        for (rank, &taken) in ranks.iter_mut().zip(taken) {
            *rank = rank.wrapping_sub(all_if(*rank >= taken));
        }
    }
    ranks
}

/// Turns draws below the sum of `weights` into the index of the weight that each falls in.
#[inline(always)]
pub(crate) fn by_weight(weights: &[u32], draws: &Lanes) -> Lanes {
    let mut indices: Lanes = [0; LANES];
    let mut passed = 0;
    for &weight in weights {
        passed += weight as u8;
        for (index, &draw) in indices.iter_mut().zip(draws) {
            *index = index.wrapping_sub(all_if(draw >= passed));
        }
    }
    indices
}

#[cfg(test)]
mod tests {
    use prob_core::{Dist, Histogram, fit};

    use super::*;

    #[test]
    fn draws_that_share_a_word_are_the_digits_of_one_product() {
        // The product is a power of two, so no word is rejected.
        let mut draws = [[0; LANES]; 4];
        Dealer::new(&mut Sampler::new(1)).below(&[128, 2, 64, 128], &mut draws);
        let mut words = [0u32; LANES];
        Sampler::new(1).fill(&mut words);
        for (lane, word) in words.into_iter().enumerate() {
            let digits = [word >> 25, word >> 24 & 1, word >> 18 & 63, word >> 11 & 127];
            assert_eq!(draws.map(|draws| u32::from(draws[lane])), digits);
        }
    }

    #[test]
    fn the_last_draws_of_a_crowded_word_are_uniform() {
        // 2^32 is 16.5 times this product, so without rejection half its outcomes would be favoured.
        let (bounds, mut draws) = ([255, 255, 250, 16], [[0; LANES]; 4]);
        let (mut sampler, mut extra) = (Sampler::new(2), Histogram::default());
        let product: u64 = bounds.iter().copied().map(u64::from).product();
        for _ in 0..400 {
            Dealer::new(&mut sampler).below(&bounds, &mut draws);
            for lane in 0..LANES {
                let digits = draws.iter().map(|draws| u64::from(draws[lane])).zip(bounds);
                let outcome =
                    digits.fold(0, |outcome, (digit, bound)| outcome * u64::from(bound) + digit);
                let first_word = |outcome: u64| (outcome << 32).div_ceil(product);
                extra.record(first_word(outcome + 1) - first_word(outcome) == 17);
            }
        }
        let favoured = (1 << 32) % product;
        let exact = Dist::from_weights([(true, favoured), (false, product - favoured)]).unwrap();
        fit::check_counts(&exact, &extra).unwrap();
    }

    #[test]
    fn ranks_become_every_ordered_choice_once() {
        let mut draws = [[0; LANES]; 3];
        for lane in 0..60 {
            [draws[0][lane], draws[1][lane], draws[2][lane]] =
                [lane / 12, lane / 3 % 4, lane % 3].map(|n| n as u8);
        }
        make_distinct(&mut draws);
        let choices: Histogram<_> = (0..60).map(|lane| draws.map(|draws| draws[lane])).collect();
        assert_eq!(choices.iter().len(), 60);
        assert!(
            choices.iter().all(|(&[a, b, c], _)| a != b && b != c && a != c && a.max(b).max(c) < 5)
        );
    }
}
