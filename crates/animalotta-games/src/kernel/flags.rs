//! One bit for each round, so that one instruction answers a question for 256 rounds.
//!
//! This is bit slicing. A small number is spread over several [`Flags`], one for each of its binary
//! digits, and is worked on with the logic gates of a circuit.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not};

use prob_core::lanes::{LANES, Lanes};

/// How many words it takes to give each lane one bit.
const WORDS: usize = LANES / 64;

/// Whether something holds, in each of the `LANES` rounds.
///
/// Bit `b` of byte `i` is lane `32 b + i`. In that order, bytes become bits by shifts alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub(crate) struct Flags([u64; WORDS]);

impl Flags {
    pub(crate) const NONE: Self = Self([0; WORDS]);
    pub(crate) const ALL: Self = Self([u64::MAX; WORDS]);

    /// The number in each lane, given the flags of its binary digits from the lowest.
    #[inline(always)]
    pub(crate) fn to_numbers(digits: &[Self; 8]) -> Lanes {
        let mut numbers = [0; LANES];
        for word in 0..WORDS {
            let mut rows = [0; 8];
            for digit in 0..8 {
                rows[digit] = digits[digit].0[word];
            }
            let rows = transposed(rows);
            for row in 0..8 {
                numbers.as_chunks_mut().0[row * WORDS + word] = rows[row].to_le_bytes();
            }
        }
        numbers
    }

    /// The binary digits of how many of these flags each lane has. It uses the flags up.
    ///
    /// Adding the flags two at a time leaves the lowest digit, and half as many carries to count.
    #[inline(always)]
    pub(crate) fn count<const DIGITS: usize>(mut flags: &mut [Self]) -> [Self; DIGITS] {
        let mut digits = [Self::NONE; DIGITS];
        for digit in &mut digits {
            let pairs = flags.len() / 2;
            *digit = if flags.len() % 2 == 1 { flags[2 * pairs] } else { Self::NONE };
            for pair in 0..pairs {
                let (a, b) = (flags[2 * pair], flags[2 * pair + 1]);
                (flags[pair], *digit) = (a & b | (a ^ b) & *digit, a ^ b ^ *digit);
            }
            flags = &mut flags[..pairs];
        }
        digits
    }

    /// Whether any lane is flagged.
    #[inline(always)]
    pub(crate) fn any(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) != 0
    }
}

macro_rules! bitwise {
    ($($operator:ident $method:ident),+) => {$(
        impl $operator for Flags {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for word in 0..WORDS {
                    self.0[word] = self.0[word].$method(other.0[word]);
                }
                self
            }
        }
    )+};
}

bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl BitOrAssign for Flags {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Not for Flags {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

/// A number below 64 in each lane, ready to be compared with a constant in one operation.
pub(crate) struct Decoded {
    /// The lanes whose lower octal digit is 0, 1 ... 7.
    lower: [Flags; 8],
    /// The same for the upper octal digit.
    upper: [Flags; 8],
}

impl Decoded {
    /// It equals no number in any lane.
    pub(crate) const NOWHERE: Self = Self { lower: [Flags::NONE; 8], upper: [Flags::NONE; 8] };

    /// Decodes the numbers of these lanes. In the other lanes it equals no number.
    #[inline(always)]
    pub(crate) fn new(numbers: &Lanes, lanes: Flags) -> Self {
        let mut decoded = Self::NOWHERE;
        for word in 0..WORDS {
            let mut rows = [0; 8];
            for row in 0..8 {
                rows[row] = u64::from_le_bytes(numbers.as_chunks().0[row * WORDS + word]);
            }
            let digits = transposed(rows);
            let lower = split(u64::MAX, [digits[0], digits[1], digits[2]]);
            let upper = split(lanes.0[word], [digits[3], digits[4], digits[5]]);
            for value in 0..8 {
                decoded.lower[value].0[word] = lower[value];
                decoded.upper[value].0[word] = upper[value];
            }
        }
        decoded
    }

    /// The lanes that hold this number.
    #[inline(always)]
    pub(crate) fn equals(&self, number: usize) -> Flags {
        self.lower[number % 8] & self.upper[number / 8 % 8]
    }
}

/// Sorts these lanes by the value of an octal digit, given its binary digits from the lowest.
#[inline(always)]
fn split(lanes: u64, [ones, twos, fours]: [u64; 3]) -> [u64; 8] {
    let (low, high) = (lanes & !fours, lanes & fours);
    let [zero, one, two, three] = [!twos & !ones, !twos & ones, twos & !ones, twos & ones];
    [
        low & zero,
        low & one,
        low & two,
        low & three,
        high & zero,
        high & one,
        high & two,
        high & three,
    ]
}

/// Makes bit `b` of each byte in row `r` change places with bit `r` of that byte in row `b`. This
/// turns rows of numbers into rows of their binary digits, and back.
///
/// A square of bits is transposed by swapping its two off-diagonal quarters, and then doing the
/// same within every quarter.
#[inline(always)]
fn transposed(mut rows: [u64; 8]) -> [u64; 8] {
    for stage in 0..3 {
        let size = 4 >> stage;
        let lower_bits = u64::from_le_bytes([[0b0000_1111, 0b0011_0011, 0b0101_0101][stage]; 8]);
        for row in 0..8 {
            if row & size == 0 {
                let differing = (rows[row] >> size ^ rows[row + size]) & lower_bits;
                rows[row] ^= differing << size;
                rows[row + size] ^= differing;
            }
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counting_the_values_below_a_number_gives_the_number_back() {
        let numbers: Lanes = std::array::from_fn(|lane| (lane * lane / 3 % 64) as u8);
        let decoded = Decoded::new(&numbers, Flags::ALL);
        let (mut is_above, mut above_each) = (Flags::ALL, Vec::new());
        for value in 0..63 {
            is_above = is_above & !decoded.equals(value);
            above_each.push(is_above);
        }
        assert!(!(is_above & !decoded.equals(63)).any());
        assert_eq!(Flags::to_numbers(&Flags::count(&mut above_each)), numbers);
    }
}
