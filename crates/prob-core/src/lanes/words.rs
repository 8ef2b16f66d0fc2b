//! Random words for every lane, as fast as a kernel can use them.
//!
//! The sampler's own generator would take a third of a kernel's time. So it only seeds sixteen copies
//! of xoshiro128++ (<https://prng.di.unimi.it/>), which step side by side in one vector, and are
//! seeded afresh for each batch of rounds. No crate has that generator in this form.

use rand::RngExt;

use super::LANES;
use crate::Sampler;

/// How many copies of the generator run side by side. Sixteen words of 32 bits fill 512 bits.
const STREAMS: usize = 16;

/// The generators' states. Word `k` of the state of every stream is in `self.0[k]`.
#[derive(Debug)]
pub(super) struct WordGenerator([[u32; STREAMS]; 4]);

impl WordGenerator {
    /// Seeds every stream. One would be stuck if its state were all zeros, which has a chance of
    /// 2⁻¹²⁸.
    pub(super) fn new(sampler: &mut Sampler) -> Self {
        let mut state = [[0; STREAMS]; 4];
        sampler.fill(state.as_flattened_mut());
        Self(state)
    }

    /// Sixteen random bits for each lane.
    ///
    /// Each stream takes all its steps in one go, so that its state stays in registers however few
    /// streams fit in a vector.
    #[inline(always)]
    pub(super) fn next(&mut self) -> [u16; LANES] {
        let mut outputs = [[0; 4]; LANES / 2];
        let [s0, s1, s2, s3] = &mut self.0;
        for stream in 0..STREAMS {
            let (mut a, mut b, mut c, mut d) = (s0[stream], s1[stream], s2[stream], s3[stream]);
            for step in 0..LANES / 2 / STREAMS {
                outputs[step * STREAMS + stream] =
                    a.wrapping_add(d).rotate_left(7).wrapping_add(a).to_le_bytes();
                let (first, second) = (c ^ a, d ^ b);
                (a, b, c, d) = (a ^ second, b ^ first, first ^ b << 9, second.rotate_left(11));
            }
            (s0[stream], s1[stream], s2[stream], s3[stream]) = (a, b, c, d);
        }
        let mut words = [0; LANES];
        for (word, &pair) in words.iter_mut().zip(outputs.as_flattened().as_chunks::<2>().0) {
            *word = u16::from_le_bytes(pair);
        }
        words
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro128PlusPlus;
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn each_stream_is_the_xoshiro_that_rand_has() {
        let mut words = WordGenerator::new(&mut Sampler::new(1));
        let mut references: [_; STREAMS] = std::array::from_fn(|stream| {
            let seed = words.0.map(|state| state[stream].to_le_bytes());
            Xoshiro128PlusPlus::from_seed(seed.as_flattened().try_into().unwrap())
        });
        for (index, pair) in [words.next(), words.next()].as_flattened().chunks(2).enumerate() {
            let output = u32::from(pair[0]) | u32::from(pair[1]) << 16;
            assert_eq!(output, references[index % STREAMS].next_u32());
        }
    }
}
