//! Deals many Chain Bomber rounds at once, straight into the kernel's words.

use prob_core::Sampler;
use prob_core::lanes::{Dealer, LANES, Lanes, all_if};

use super::bit_board::{BitBoard, NEVER_HIT, bit};
use super::card::Card;
use super::chests::PICK_BOUND;
use super::grid::{COLUMNS, ROWS, places};
use super::kernel::Rounds;
use super::piece::Bomb;
use super::rules::{Bombs, Rules};
use crate::Instructions;
use crate::balls::{BALLS, GROUPS, NUMBERS};
use crate::tables::Weights;

/// For each number, the bit of the cell that holds it.
type NumberedCells = [Lanes; NUMBERS];

/// Whether this dealer can make up cards under these rules.
pub(super) fn can_deal_cards(rules: &Rules) -> bool {
    rules.blocks.neighbours_differ && rules.blocks.numbers_lie_evenly()
}

/// Deals every lane, on the given card or else on cards of its own.
pub(super) fn deal(
    rounds: &mut Rounds,
    rules: &Rules,
    card: Option<&Card>,
    sampler: &mut Sampler,
    instructions: Instructions,
) {
    instructions.run(
        #[inline(always)]
        || {
            let dealer = &mut instructions.dealer(sampler);
            let numbered = if let Some(card) = card {
                copy_card(rounds, card)
            } else {
                deal_colours(rounds, rules.blocks.colours, dealer);
                deal_numbers(rounds, &rules.bombs, dealer)
            };
            deal_balls(rounds, &numbered, dealer);
            deal_fallen_bombs(rounds, &numbered, &rules.bombs.fallen_weights, dealer);
            for picks in &mut rounds.picks[..rules.odds_ups.picks()] {
                *picks = dealer.below(PICK_BOUND);
            }
            rounds.apple = dealer.below(COLUMNS as u8);
        },
    );
}

/// The word that has only this bit set, and so stands for one cell.
#[inline(always)]
fn cell(bit: u8) -> u64 {
    1u64.wrapping_shl(bit.into())
}

/// Puts the same card in every lane.
#[inline(always)]
fn copy_card(rounds: &mut Rounds, card: &Card) -> NumberedCells {
    let board = BitBoard::new(&card.pieces, |_| NEVER_HIT, |_| Bomb::Black);
    (0..LANES).for_each(|lane| rounds.set_board(lane, board));
    let mut numbered = [[0; LANES]; NUMBERS];
    for (column, row) in places() {
        if let Some(number) = card.pieces[column][row].number() {
            numbered[usize::from(number) - 1] = [bit(column, row) as u8; LANES];
        }
    }
    numbered
}

/// Gives each block a colour that neither the block to its left nor the one below it has.
///
/// The draw is a rank among the colours that are left. Adding one for each taken colour that it
/// reaches, the lower first, turns that rank into a colour. Once a column is dealt, its colours are
/// packed into the boards' words.
#[inline(always)]
fn deal_colours(rounds: &mut Rounds, colours: u8, dealer: &mut Dealer<'_>) {
    /// The colour of a neighbour that is off the card.
    const NONE: u8 = u8::MAX;
    rounds.colour = [[0; LANES]; 3];
    let mut by_row = [[NONE; LANES]; ROWS];
    for column in 0..COLUMNS {
        let mut below = [NONE; LANES];
        for left in &mut by_row {
            let [mut lower, mut higher, mut choices] = [[0; LANES]; 3];
            for lane in 0..LANES {
                lower[lane] = left[lane].min(below[lane]);
                higher[lane] = left[lane].max(below[lane]) | all_if(left[lane] == below[lane]);
                let taken = u8::from(lower[lane] != NONE) + u8::from(higher[lane] != NONE);
                choices[lane] = colours.wrapping_sub(taken);
            }
            below = dealer.below_own(&choices);
            for lane in 0..LANES {
                let mut colour = below[lane].wrapping_add(1);
                colour = colour.wrapping_sub(all_if(colour >= lower[lane]));
                below[lane] = colour.wrapping_sub(all_if(colour >= higher[lane]));
            }
            *left = below;
        }

        for (k, words) in rounds.colour.iter_mut().enumerate() {
            let mut bits = [0u16; LANES];
            for colours in by_row.iter().rev() {
                for lane in 0..LANES {
                    bits[lane] = bits[lane] << 1 | u16::from(colours[lane] >> k & 1);
                }
            }
            for lane in 0..LANES {
                words[lane] |= u64::from(bits[lane]) << bit(column, 0);
            }
        }
    }
}

/// Places the 25 numbers, and makes bombs of the first few.
#[inline(always)]
fn deal_numbers(rounds: &mut Rounds, bombs: &Bombs, dealer: &mut Dealer<'_>) -> NumberedCells {
    const CELLS: u8 = (COLUMNS * ROWS) as u8;
    let bomb_count = dealer.weighted(bombs.count_weights.as_slice());
    // Cells are counted along the rows from the bottom, so those that may hold a bomb come first.
    let mut numbered = [[0; LANES]; NUMBERS];
    for (placed, ranks) in (0..).zip(&mut numbered) {
        let mut bounds = [0; LANES];
        for lane in 0..LANES {
            let among = if placed < bomb_count[lane] { COLUMNS as u8 * bombs.rows } else { CELLS };
            bounds[lane] = among.wrapping_sub(placed);
        }
        *ranks = dealer.below_own(&bounds);
    }
    dealer.make_distinct(&mut numbered);
    for place in numbered.as_flattened_mut() {
        *place = bit_at(*place);
    }

    let mut cells = [0; LANES];
    for bits in &numbered {
        for lane in 0..LANES {
            cells[lane] |= cell(bits[lane]);
        }
    }
    (rounds.fate, rounds.kind) = ([cells; 3], [[0; LANES]; 2]);
    for (placed, bits) in (0..).zip(&numbered[..bombs.count_weights.as_slice().len() - 1]) {
        let kinds = dealer.weighted(bombs.dealt_weights.as_slice());
        for lane in 0..LANES {
            let bomb = if placed < bomb_count[lane] { cell(bits[lane]) } else { 0 };
            for k in 0..2 {
                rounds.kind[k][lane] |= if kinds[lane] >> k & 1 == 1 { bomb } else { 0 };
            }
            for k in 0..3 {
                rounds.colour[k][lane] &= !bomb;
            }
        }
    }
    numbered
}

/// The bit of the cell at this place, counted along the rows from the bottom.
///
/// It works in 16 bits, since WebAssembly's vectors can neither multiply nor divide bytes.
#[inline(always)]
fn bit_at(place: u8) -> u8 {
    const ROW: u16 = COLUMNS as u16;
    let row = (u16::from(place) * 256u16.div_ceil(ROW)) >> 8;
    ((u16::from(place) - row * ROW) * bit(1, 0) as u16 + row) as u8
}

/// Draws the balls, and changes the fate of each number that one hits from [`NEVER_HIT`] to its group.
#[inline(always)]
fn deal_balls(rounds: &mut Rounds, numbered: &NumberedCells, dealer: &mut Dealer<'_>) {
    let mut balls = [[0; LANES]; BALLS];
    dealer.distinct(NUMBERS as u8, &mut balls);
    for (fate, group) in (1..).zip(GROUPS) {
        let mut hit = [0; LANES];
        for ball in &balls[group] {
            let mut bits = [0; LANES];
            for (number, numbered) in (0..).zip(numbered) {
                for lane in 0..LANES {
                    bits[lane] |= numbered[lane] & all_if(ball[lane] == number);
                }
            }
            for lane in 0..LANES {
                hit[lane] |= cell(bits[lane]);
            }
        }
        for k in (0..3).filter(|k| (fate ^ NEVER_HIT) >> k & 1 == 1) {
            for lane in 0..LANES {
                rounds.fate[k][lane] ^= hit[lane];
            }
        }
    }
}

/// Draws the kind of bomb that each numbered block would turn into. Until then it is black.
#[inline(always)]
fn deal_fallen_bombs(
    rounds: &mut Rounds,
    numbered: &NumberedCells,
    weights: &Weights,
    dealer: &mut Dealer<'_>,
) {
    if weights.sole() == Some(Bomb::Black as usize) {
        return;
    }
    for bits in numbered {
        let kinds = dealer.weighted(weights.as_slice());
        for lane in 0..LANES {
            let block = cell(bits[lane]) & rounds.board(lane).blocks();
            for k in 0..2 {
                rounds.kind[k][lane] |= if kinds[lane] >> k & 1 == 1 { block } else { 0 };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_place_has_its_cells_bit() {
        for (column, row) in places() {
            assert_eq!(usize::from(bit_at((row * COLUMNS + column) as u8)), bit(column, row));
        }
    }
}
