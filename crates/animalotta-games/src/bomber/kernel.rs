//! The tuned Chain Bomber: the card is a few words, and all six columns fall and match at once.
//!
//! A word has ten bits for each column: nine cells from the bottom up, and a guard that stops a carry
//! from reaching the next column. A piece keeps no number, only which group of balls will hit it.

use super::card::{Bomb, COLUMNS, Piece, ROWS, places};
use super::chests::Chests;
use super::{ChainBomber, Deal, Outcome};
use crate::balls::{GROUPS, NUMBERS};
use crate::kernel::set_of;

const STRIDE: usize = ROWS + 1;
const BOTTOM: u64 = 0x0004_0100_4010_0401;
const GUARDS: u64 = BOTTOM << ROWS;
const CELLS: u64 = GUARDS - BOTTOM;

/// The fate of a number that no ball will hit. Fates 1 to 5 are the groups, and 0 is no number.
pub(super) const NEVER_HIT: u8 = 7;

pub(super) const fn bit(column: usize, row: usize) -> usize {
    column * STRIDE + row
}

/// For each kind of bomb and each bit, the cells that its blast reaches.
pub(super) type BlastMasks = [[u64; 64]; 4];

pub(super) fn blast_masks(blasts: super::rules::Blasts) -> BlastMasks {
    Bomb::ALL.map(|kind| {
        std::array::from_fn(|at| {
            let area = blasts.of(kind).area(at / STRIDE, at % STRIDE);
            set_of(area.into_iter().map(|(column, row)| bit(column, row)))
        })
    })
}

/// Word `k` of each field holds bit `k` of that field for every cell.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Well {
    /// A block's colour from 1, or 0 for a bomb or an empty cell.
    pub colour: [u64; 3],
    pub fate: [u64; 3],
    /// The kind of bomb that a numbered piece is, or would turn into.
    pub kind: [u64; 2],
}

impl Well {
    #[inline(always)]
    pub(super) fn new(deal: &Deal) -> Self {
        let mut fates = [NEVER_HIT; NUMBERS];
        for (fate, group) in (1..).zip(GROUPS) {
            deal.balls[group].iter().for_each(|&ball| fates[usize::from(ball) - 1] = fate);
        }
        let mut well = Self::default();
        for (column, row) in places() {
            let piece = deal.card.pieces[column][row];
            let put = |words: &mut [u64], value: u8| {
                for (index, word) in words.iter_mut().enumerate() {
                    *word |= u64::from(value >> index & 1) << bit(column, row);
                }
            };
            put(&mut well.colour, piece.colour().map_or(0, |colour| colour + 1));
            if let Some(index) = piece.number().map(|number| usize::from(number) - 1) {
                put(&mut well.fate, fates[index]);
                let kind =
                    if let Piece::Bomb { kind, .. } = piece { kind } else { deal.fallen[index] };
                put(&mut well.kind, kind as u8);
            }
        }
        well
    }

    #[inline(always)]
    pub(super) fn play(
        mut self,
        game: &ChainBomber,
        pick: impl Fn(usize) -> u8,
        apple: u8,
    ) -> Outcome {
        let mut chests = Chests::default();
        for group in 1..=GROUPS.len() {
            let mut gone = self.hit(group, &game.blast_masks);
            if gone == 0 {
                continue;
            }
            let mut falls = 0;
            while gone != 0 {
                self.remove(gone);
                gone = self.matching_blocks();
                falls += 1;
            }
            chests.settle(game.rules.odds_ups, &pick, falls - 1, self.empty_columns());
        }
        chests.outcome(apple)
    }

    #[inline(always)]
    fn blocks(&self) -> u64 {
        self.colour[0] | self.colour[1] | self.colour[2]
    }

    #[inline(always)]
    fn numbered(&self) -> u64 {
        self.fate[0] | self.fate[1] | self.fate[2]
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

    /// Takes the numbers off what this group hits or sets off, and returns all that it destroys.
    #[inline(always)]
    fn hit(&mut self, group: usize, blasts: &BlastMasks) -> u64 {
        let agrees = |k: usize| if group >> k & 1 == 1 { self.fate[k] } else { !self.fate[k] };
        let hit = agrees(0) & agrees(1) & agrees(2);
        let bombs = self.numbered() & !self.blocks();
        let (mut reached, mut exploded) = (hit, 0);
        while reached & bombs != exploded {
            let at = (reached & bombs ^ exploded).trailing_zeros() as usize % 64;
            let kind = (self.kind[0] >> at & 1) + 2 * (self.kind[1] >> at & 1);
            reached |= blasts[kind as usize][at];
            exploded |= 1 << at;
        }
        self.change_numbers(|word| word & !(hit | exploded));
        exploded | reached & self.blocks()
    }

    /// Closes up over the cells that are `gone`, the lowest of each column at a time.
    ///
    /// One that still has a number goes to the top of its column as a bomb. The rules have it wait
    /// until the chain ends, but there it neither matches nor holds anything up, so it is the same.
    #[inline(always)]
    fn remove(&mut self, mut gone: u64) {
        while gone != 0 {
            let up_to_lowest = (gone | GUARDS) ^ ((gone | GUARDS) - BOTTOM);
            let lowest = gone & up_to_lowest;
            let (staying, falling) = (up_to_lowest ^ lowest, CELLS & !(up_to_lowest ^ lowest));
            let fall = |word: u64| word & staying | word >> 1 & falling;

            let above_top = (self.blocks() | self.numbered() | gone) + BOTTOM;
            let top = above_top >> 1 & CELLS;
            // Subtracting a bit from the one above the top sets every bit between them.
            self.change_numbers(|word| fall(word) | (above_top - (word & lowest)) & top);
            for word in &mut self.colour {
                *word = fall(*word);
            }
            gone = gone >> 1 & falling;
        }
    }

    #[inline(always)]
    fn matching_blocks(&self) -> u64 {
        let [a, b, c] = self.colour;
        let pairs = |step: usize| {
            let first = self.blocks() & !(a ^ a >> step | b ^ b >> step | c ^ c >> step);
            first | first << step
        };
        pairs(1) | pairs(STRIDE)
    }

    #[inline(always)]
    fn empty_columns(&self) -> u8 {
        let empty = !(self.blocks() | self.numbered());
        (0..COLUMNS).fold(0, |set, column| set | (empty >> bit(column, 0) & 1) << column) as u8
    }
}
