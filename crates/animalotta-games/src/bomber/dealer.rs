//! Deals many Chain Bomber rounds at once, straight into the kernel's words.

use super::card::{COLUMNS, ROWS};
use super::chests::{PICK_BOUND, PICKS};
use super::kernel::{NEVER_HIT, Well, bit};
use super::rules::Rules;
use crate::balls::{BALLS, GROUPS, NUMBERS};
use crate::kernel::{Dealer, LANES, Lanes, all_if, by_weight, make_distinct};

/// `LANES` dealt rounds.
pub(super) struct Deals {
    colour: [[u64; LANES]; 3],
    fate: [[u64; LANES]; 3],
    kind: [[u64; LANES]; 2],
    pub picks: [Lanes; PICKS],
    pub apple: Lanes,
}

impl Deals {
    pub(super) const EMPTY: Self = Self {
        colour: [[0; LANES]; 3],
        fate: [[0; LANES]; 3],
        kind: [[0; LANES]; 2],
        picks: [[0; LANES]; PICKS],
        apple: [0; LANES],
    };

    /// Whether the rules are of the family that this dealer knows: the source post's assumptions.
    pub(super) fn suit(rules: &Rules) -> bool {
        rules.blocks.neighbours_differ
            && rules.blocks.numbers_lie_evenly()
            && rules.bombs.count_weights.sole() == Some(1)
            && rules.bombs.fallen_weights.sole() == Some(0)
    }

    #[inline(always)]
    pub(super) fn well(&self, lane: usize) -> Well {
        Well {
            colour: std::array::from_fn(|k| self.colour[k][lane]),
            fate: std::array::from_fn(|k| self.fate[k][lane]),
            kind: std::array::from_fn(|k| self.kind[k][lane]),
        }
    }

    #[inline(always)]
    pub(super) fn deal(&mut self, rules: &Rules, dealer: &mut Dealer<'_>) {
        self.deal_colours(rules.blocks.colours, dealer);
        self.deal_numbers(rules, dealer);
        dealer.below(&[PICK_BOUND; PICKS][..rules.odds_ups.picks()], &mut self.picks);
    }

    /// Each block has one draw for when its two earlier neighbours agree, and one for when not.
    #[inline(always)]
    fn deal_colours(&mut self, colours: u8, dealer: &mut Dealer<'_>) {
        self.colour = [[0; LANES]; 3];
        let mut left = [[0; LANES]; ROWS];
        for column in 0..COLUMNS {
            let mut bounds: [u8; 2 * ROWS] =
                std::array::from_fn(|draw| colours - 1 - draw as u8 % 2);
            bounds[0] += u8::from(column == 0);
            let mut draws = [[0; LANES]; 2 * ROWS];
            dealer.below(&bounds, &mut draws);

            let mut own = [[0; LANES]; ROWS];
            let mut below = if column == 0 { [u8::MAX; LANES] } else { left[0] };
            for row in 0..ROWS {
                let left = if column == 0 { &below } else { &left[row] };
                for lane in 0..LANES {
                    let (low, high) = (left[lane].min(below[lane]), left[lane].max(below[lane]));
                    let rank =
                        if low == high { draws[2 * row][lane] } else { draws[2 * row + 1][lane] };
                    let past_low = rank + 1 + u8::from(rank + 1 >= low);
                    own[row][lane] = past_low + u8::from(low != high && past_low >= high);
                }
                below = own[row];
            }

            for (k, words) in self.colour.iter_mut().enumerate() {
                let mut bits = [0u16; LANES];
                for colours in own.iter().rev() {
                    for lane in 0..LANES {
                        bits[lane] = bits[lane] << 1 | u16::from(colours[lane] & 1 << k != 0);
                    }
                }
                for lane in 0..LANES {
                    words[lane] |= u64::from(bits[lane]) << bit(column, 0);
                }
            }
            left = own;
        }
    }

    /// Places the bomb, then the 24 numbered blocks in the order that their balls would be drawn.
    #[inline(always)]
    fn deal_numbers(&mut self, rules: &Rules, dealer: &mut Dealer<'_>) {
        let bombs = &rules.bombs;
        let mut bounds = [0; NUMBERS + 4];
        for (placed, bound) in bounds.iter_mut().enumerate() {
            *bound = (COLUMNS * ROWS - placed) as u8;
        }
        bounds[0] = COLUMNS as u8;
        bounds[NUMBERS..].copy_from_slice(&[
            bombs.rows,
            bombs.dealt_weights.total(),
            NUMBERS as u8,
            COLUMNS as u8,
        ]);
        let mut draws = [[0; LANES]; NUMBERS + 4];
        dealer.below(&bounds, &mut draws);
        let [places @ .., bomb_row, bomb_kind, bomb_turn, apple] = &mut draws;
        self.apple = *apple;

        for lane in 0..LANES {
            places[0][lane] = places[0][lane] * ROWS as u8 + bomb_row[lane];
        }
        make_distinct(places);
        for place in places.as_flattened_mut() {
            *place += *place / ROWS as u8;
        }
        let cell = |place: u8| 1u64.wrapping_shl(place.into());

        self.fate[0] = [0; LANES];
        for places in &*places {
            for lane in 0..LANES {
                self.fate[0][lane] |= cell(places[lane]);
            }
        }
        self.fate = [self.fate[0]; 3];
        for ball in 0..BALLS {
            // The bomb takes its turn among the balls, and pushes the later blocks back by one.
            let mut hit = [0; LANES];
            for lane in 0..LANES {
                let turn = bomb_turn[lane];
                hit[lane] = places[ball + 1][lane] & all_if(turn > ball as u8)
                    | places[0][lane] & all_if(turn == ball as u8)
                    | places[ball][lane] & all_if(turn < ball as u8);
            }
            let fate = 1 + GROUPS.iter().filter(|group| group.end <= ball).count() as u8;
            for k in (0..3).filter(|k| (fate ^ NEVER_HIT) >> k & 1 == 1) {
                for lane in 0..LANES {
                    self.fate[k][lane] ^= cell(hit[lane]);
                }
            }
        }

        let kinds = by_weight(bombs.dealt_weights.as_slice(), bomb_kind);
        for lane in 0..LANES {
            let bomb = places[0][lane];
            for k in 0..2 {
                self.kind[k][lane] = u64::from(kinds[lane] >> k & 1).wrapping_shl(bomb.into());
            }
            for k in 0..3 {
                self.colour[k][lane] &= !cell(bomb);
            }
        }
    }
}
