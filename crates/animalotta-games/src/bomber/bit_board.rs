//! A Chain Bomber board as a few words, in which all six columns fall and match at once.
//!
//! A word has ten bits for each column: nine cells from the bottom up, and a guard that stops a carry
//! from reaching the next column. A piece keeps no number, only which group of balls will hit it.
//!
//! ```text
//!  9 19 29 39 49 59   guards
//!  8 18 28 38 48 58   the top row
//!  :  :  :  :  :  :
//!  0 10 20 30 40 50   the bottom row
//! ```

use super::grid::{COLUMNS, ROWS, places};
use super::piece::{Bomb, Piece};
use super::rules::Blasts;

/// How many bits each column takes: its cells and its guard.
const STRIDE: usize = ROWS + 1;
/// The bottom cell of every column: bits 0, 10, 20, 30, 40 and 50.
const BOTTOM: u64 = 0x0004_0100_4010_0401;
const GUARDS: u64 = BOTTOM << ROWS;
const CELLS: u64 = GUARDS - BOTTOM;

/// The fate of a number that no ball will hit. A piece's *fate* is the group of balls that will hit
/// it, from 1 to 5, and is 0 if it has no number.
pub(super) const NEVER_HIT: u8 = 7;

/// The place in a word of the cell in this column and row.
pub(super) const fn bit(column: usize, row: usize) -> usize {
    column * STRIDE + row
}

/// For each kind of bomb and each bit, the cells that its blast reaches.
pub(super) type BlastMasks = [[u64; 64]; 4];

pub(super) fn blast_masks(blasts: Blasts) -> BlastMasks {
    Bomb::ALL.map(|kind| {
        std::array::from_fn(|at| {
            let area = blasts.of(kind).area(at / STRIDE, at % STRIDE);
            area.into_iter().fold(0u64, |mask, (column, row)| mask | (1u64 << bit(column, row)))
        })
    })
}

/// A board with three small fields for each cell. Word `k` of each field holds bit `k` of that
/// field for every cell.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BitBoard {
    /// A block's colour from 1, or 0 for a bomb or an empty cell.
    pub colour: [u64; 3],
    /// When each piece is hit; see [`NEVER_HIT`].
    pub fate: [u64; 3],
    /// The kind of bomb that a numbered piece is, or would turn into.
    pub kind: [u64; 2],
}

impl BitBoard {
    /// Packs a card. `fate(number)` says which group hits a number, and `fallen(number)` what its
    /// block turns into.
    pub(super) fn new(
        pieces: &[[Piece; ROWS]; COLUMNS],
        fate: impl Fn(u8) -> u8,
        fallen: impl Fn(u8) -> Bomb,
    ) -> Self {
        let mut board = Self::default();
        for (column, row) in places() {
            let piece = pieces[column][row];
            let put = |words: &mut [u64], value: u8| {
                for (index, word) in words.iter_mut().enumerate() {
                    *word |= u64::from(value >> index & 1) << bit(column, row);
                }
            };
            put(&mut board.colour, piece.colour().map_or(0, |colour| colour + 1));
            if let Some(number) = piece.number() {
                put(&mut board.fate, fate(number));
                let kind = if let Piece::Bomb { kind, .. } = piece { kind } else { fallen(number) };
                put(&mut board.kind, kind as u8);
            }
        }
        board
    }

    #[inline(always)]
    pub(super) fn blocks(&self) -> u64 {
        self.colour[0] | self.colour[1] | self.colour[2]
    }

    #[inline(always)]
    fn numbered(&self) -> u64 {
        self.fate[0] | self.fate[1] | self.fate[2]
    }

    #[inline(always)]
    pub(super) fn bombs(&self) -> u64 {
        self.numbered() & !self.blocks()
    }

    /// The pieces that the balls of this group hit.
    #[inline(always)]
    pub(super) fn hit_by(&self, group: u8) -> u64 {
        // Where the group's bit `k` is 0, the word is flipped, so that agreeing cells are always 1.
        let agrees = |k: usize| self.fate[k] ^ u64::from(group >> k & 1).wrapping_sub(1);
        agrees(0) & agrees(1) & agrees(2)
    }

    /// The cells that the blast of the lowest of these `bombs` reaches.
    #[inline(always)]
    pub(super) fn blast_of_lowest(&self, bombs: u64, blasts: &BlastMasks) -> u64 {
        let at = bombs.trailing_zeros() as usize % 64;
        let kind = (self.kind[0] >> at & 1) + 2 * (self.kind[1] >> at & 1);
        blasts[kind as usize][at]
    }

    /// Takes the numbers off what is hit or set off, since those do not come back as bombs. Returns
    /// the pieces among the cells `reached`.
    #[inline(always)]
    pub(super) fn strike(&mut self, hit: u64, reached: u64) -> u64 {
        let exploded = reached & self.bombs();
        self.change_numbers(|word| word & !(hit | exploded));
        exploded | reached & self.blocks()
    }

    /// Changes each of the words that go with a number.
    #[inline(always)]
    fn change_numbers(&mut self, change: impl Fn(u64) -> u64) {
        for word in &mut self.fate {
            *word = change(*word);
        }
        for word in &mut self.kind {
            *word = change(*word);
        }
    }

    /// Closes each column up over the lowest of its cells that are `gone`, and returns where the
    /// other such cells are now.
    ///
    /// Subtracting [`BOTTOM`] borrows up each column as far as its lowest gone cell, which marks
    /// the cells that stay. All above them move down one bit. Adding it to the filled cells carries
    /// up to just above each column's top.
    ///
    /// A removed piece that still has a number goes to the top of its column as a bomb. The rules
    /// have it wait until the chain ends, but up there it neither matches nor holds anything up, so
    /// the result is the same.
    #[inline(always)]
    pub(super) fn remove_lowest(&mut self, gone: u64) -> u64 {
        let up_to_lowest = (gone | GUARDS) ^ (gone | GUARDS).wrapping_sub(BOTTOM);
        let lowest = gone & up_to_lowest;
        let (staying, falling) = (up_to_lowest ^ lowest, CELLS & !(up_to_lowest ^ lowest));
        let fall = |word: u64| word & staying | word >> 1 & falling;

        let above_top = (self.blocks() | self.numbered() | gone).wrapping_add(BOTTOM);
        let top = above_top >> 1 & CELLS;
        // Subtracting a bit from the one above the top sets every bit between them.
        self.change_numbers(|word| fall(word) | above_top.wrapping_sub(word & lowest) & top);
        for word in &mut self.colour {
            *word = fall(*word);
        }
        gone >> 1 & falling
    }

    /// The blocks that touch one of their own colour.
    #[inline(always)]
    pub(super) fn matching_blocks(&self) -> u64 {
        let [a, b, c] = self.colour;
        let pairs = |step: usize| {
            let first = self.blocks() & !(a ^ a >> step | b ^ b >> step | c ^ c >> step);
            first | first << step
        };
        pairs(1) | pairs(STRIDE)
    }

    /// The empty columns, as the bits of a [`ColumnSet`](crate::sets::ColumnSet).
    #[inline(always)]
    pub(super) fn empty_columns(&self) -> u8 {
        let empty = !(self.blocks() | self.numbered());
        (0..COLUMNS).fold(0, |set, column| set | (empty >> bit(column, 0) & 1) << column) as u8
    }
}
