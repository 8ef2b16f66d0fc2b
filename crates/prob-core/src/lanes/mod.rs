//! Tools for playing many rounds of a game at once. They serve this project's own kernels, and are
//! not part of the API.
//!
//! A kernel is plain Rust over arrays that hold one value for each round, which the compiler turns
//! into vector code. A round's place in those arrays is its *lane*.

// Only inlined code is compiled for its caller's instructions, and one lane indexes several arrays.
#![allow(clippy::inline_always, clippy::needless_range_loop)]

mod dealer;
mod instruction_set;
mod words;

pub use dealer::Dealer;
pub use instruction_set::InstructionSet;

/// How many rounds a kernel plays at once.
pub const LANES: usize = 256;

/// One small number for each of the rounds.
pub type Lanes = [u8; LANES];

/// All ones if `condition` holds, else zero: a `bool` in the form that vector instructions use.
///
/// As a byte, all ones is also -1. So a wrapping subtraction of it adds one where the condition
/// holds.
#[inline(always)]
pub fn all_if(condition: bool) -> u8 {
    u8::from(condition).wrapping_neg()
}

/// The sizes of the batches that make up `rounds`.
#[inline(always)]
pub fn batches(rounds: u32) -> impl Iterator<Item = usize> {
    (0..rounds).step_by(LANES).map(move |done| (rounds - done).min(LANES as u32) as usize)
}

/// Visits the lanes whose flag is 1. It is quick when they are few, since it looks at eight at once.
#[inline(always)]
pub fn for_each_flagged(flags: &Lanes, mut visit: impl FnMut(usize)) {
    // Multiplying by this gathers the lowest bit of each byte into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    for (index, flags) in flags.as_chunks::<64>().0.iter().enumerate() {
        let mut flagged = 0;
        for (byte, &eight) in flags.as_chunks::<8>().0.iter().enumerate() {
            flagged |= u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56 << (8 * byte);
        }
        while flagged != 0 {
            visit(64 * index + flagged.trailing_zeros() as usize);
            flagged &= flagged - 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_flagged_lane_is_visited_once_in_order() {
        let is_flagged = |lane: &usize| lane * lane % 7 < 2 || (100..140).contains(lane);
        let mut visited = Vec::new();
        for_each_flagged(&std::array::from_fn(|lane| is_flagged(&lane).into()), |lane| {
            visited.push(lane);
        });
        assert_eq!(visited, (0..LANES).filter(is_flagged).collect::<Vec<_>>());
    }
}
