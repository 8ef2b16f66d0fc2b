//! The tuned Honey: a set of cells is one word, and many rounds go through each step together.

use prob_core::Sampler;

use super::board::{BLANK, CELLS, CENTRE, FIXED, OPEN, ROAMING, within};
use super::round::LUCKY;
use super::rules::Rules;
use super::{Deal, Honey, Outcome};
use crate::Instructions;
use crate::balls::{BALLS, NUMBERS};
use crate::kernel::{
    Dealer, LANES, Lanes, all_if, batches, make_distinct, ones, set_of, skip_taken,
};

/// The comb with its cells in the order that dealing wants: the fixed cells, the open cells where
/// the honey may start, the other open cells, and the centre. A cell's place in it is its *slot*.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    slots: [u8; CELLS],
    /// How many of the open cells may be the start.
    open_starts: u8,
    /// For each slot, the cells within 1: what a bee there covers, and what honey there sets off.
    within_one: [u64; 64],
    /// The cells within 2: the bees that a burst there sets off.
    within_two: [u64; 64],
}

const CENTRE_SLOT: u8 = CELLS as u8 - 1;

impl Layout {
    pub(super) fn new(rules: &Rules) -> Self {
        let (near, far): (Vec<usize>, Vec<usize>) =
            rules.open_cells.iter().partition(|cell| rules.start_cells.contains(cell));
        let cells = [&rules.fixed_cells[..], &near, &far, &[CENTRE]].concat();
        let mut slots = [0; CELLS];
        for (slot, &cell) in cells.iter().enumerate() {
            slots[cell] = slot as u8;
        }
        let table = |distance| {
            let around = |&cell| set_of(within(cell, distance).map(|cell| slots[cell].into()));
            std::array::from_fn(|slot| cells.get(slot).map_or(0, around))
        };
        Self { slots, open_starts: near.len() as u8, within_one: table(1), within_two: table(2) }
    }
}

/// `LANES` rounds, as they stand once the balls are drawn.
struct Rounds {
    start: Lanes,
    /// The slot of the Lucky cell if it was found, and otherwise `NOWHERE`.
    lucky: Lanes,
    bees: [u64; LANES],
    /// The cells where the apple may be.
    blanks: [u64; LANES],
    /// The apple's rank among the blanks, counting those that end under honey first.
    apple: Lanes,
}

/// A slot off the comb, with nothing around it.
const NOWHERE: u8 = 63;

impl Rounds {
    const EMPTY: Self = Self {
        start: [0; LANES],
        lucky: [NOWHERE; LANES],
        bees: [0; LANES],
        blanks: [0; LANES],
        apple: [0; LANES],
    };

    #[inline(always)]
    fn deal(&mut self, game: &Honey, dealer: &mut Dealer<'_>) {
        let mut bounds = [BLANK as u8; ROAMING + BALLS + 2];
        for index in 0..ROAMING {
            bounds[index] = (OPEN - index) as u8;
        }
        for index in 0..BALLS {
            bounds[ROAMING + index] = (NUMBERS - BALLS + 1 + index) as u8;
        }
        bounds[ROAMING + BALLS + 1] =
            if game.has_helper() { game.rules.visible_numbers() } else { 1 };
        let mut draws = [[0; LANES]; ROAMING + BALLS + 2];
        dealer.below(&bounds, &mut draws);
        let (ranks, rest) = draws.split_at(ROAMING);
        let (balls, apple, helper) = (&rest[..BALLS], &rest[BALLS], &rest[BALLS + 1]);

        let mut roaming: [Lanes; ROAMING] = std::array::from_fn(|index| ranks[index]);
        make_distinct(&mut roaming);
        self.deal_start(&game.layout, ranks, &roaming, dealer);
        self.apple = *apple;

        // Floyd's method draws a set of numbers, whose order does not matter here.
        let mut hit = [0u32; LANES];
        for lane in 0..LANES {
            for (index, ball) in balls.iter().enumerate() {
                let number = 1u32.wrapping_shl(ball[lane].into());
                let newest = 1 << (NUMBERS - BALLS + index);
                hit[lane] |= if hit[lane] & number == 0 { number } else { newest };
            }
            hit[lane] |= u32::from(game.has_helper()).wrapping_shl(helper[lane].into());
        }

        let hidden = u32::from(game.rules.lucky) << (LUCKY - 1);
        for lane in 0..LANES {
            // `NOWHERE` has every bit of a slot set.
            let missed = all_if(hit[lane] & hidden == 0) & NOWHERE;
            self.lucky[lane] = (roaming[ROAMING - 1][lane] + FIXED as u8) | missed;
        }
        for lane in 0..LANES {
            let with_bees = u64::from(hit[lane] & !hidden);
            let (mut numbered, mut bees) = (0, 0);
            for (index, places) in roaming.iter().enumerate() {
                numbered |= 1u64.wrapping_shl(places[lane].into());
                bees |= (with_bees >> (FIXED + index) & 1).wrapping_shl(places[lane].into());
            }
            self.bees[lane] = bees << FIXED | with_bees & ((1 << FIXED) - 1);
            self.blanks[lane] = !numbered << FIXED ^ 1u64.wrapping_shl(self.start[lane].into());
        }
    }

    /// Picks among the open starts that no roaming number took, and the centre.
    #[inline(always)]
    fn deal_start(
        &mut self,
        layout: &Layout,
        ranks: &[Lanes],
        roaming: &[Lanes; ROAMING],
        dealer: &mut Dealer<'_>,
    ) {
        let mut choices = [layout.open_starts + 1; LANES];
        for places in roaming {
            for lane in 0..LANES {
                choices[lane] -= u8::from(places[lane] < layout.open_starts);
            }
        }
        self.start = skip_taken(ranks, dealer.below_own(&choices));
        for start in &mut self.start {
            *start = if *start < layout.open_starts { *start + FIXED as u8 } else { CENTRE_SLOT };
        }
    }

    /// The cells that end under honey.
    ///
    /// Each pass bursts one bee in every round that still has one to burst, so that no branch depends
    /// on how long one round's chain is. A set of 64 bits says which rounds those are.
    #[inline(always)]
    fn spread(&self, layout: &Layout) -> [u64; LANES] {
        let mut honey = [0; LANES];
        for first in (0..LANES).step_by(64) {
            let (mut reach, mut waiting, mut busy) = ([0; 64], [0; 64], 0);
            for round in 0..64 {
                let lane = first + round;
                let [start, lucky] =
                    [self.start[lane], self.lucky[lane]].map(|s| usize::from(s) % 64);
                honey[lane] = 1 << start;
                reach[round] = layout.within_one[start] | layout.within_one[lucky];
                waiting[round] = self.bees[lane];
                busy |= u64::from(reach[round] & waiting[round] != 0) << round;
            }
            while busy != 0 {
                for round in ones(busy) {
                    let bee = (reach[round] & waiting[round]).trailing_zeros() as usize % 64;
                    honey[first + round] |= layout.within_one[bee];
                    reach[round] |= layout.within_two[bee];
                    waiting[round] ^= 1 << bee;
                    busy ^= u64::from(reach[round] & waiting[round] == 0) << round;
                }
            }
        }
        honey
    }

    #[inline(always)]
    fn outcome(&self, game: &Honey, lane: usize, honey: u64) -> Outcome {
        let cells = (honey & !1u64.wrapping_shl(self.lucky[lane].into())).count_ones();
        let apple = u32::from(self.apple[lane]) < (honey & self.blanks[lane]).count_ones();
        game.outcome(cells as u8, self.lucky[lane] != NOWHERE, apple)
    }
}

pub(super) fn sample(
    game: &Honey,
    sampler: &mut Sampler,
    instructions: Instructions,
    rounds: u32,
    mut each: impl FnMut(Outcome),
) {
    instructions.run(
        #[inline(always)]
        || {
            let mut dealer = Dealer::new(sampler);
            let mut batch = Rounds::EMPTY;
            for size in batches(rounds) {
                batch.deal(game, &mut dealer);
                let honey = batch.spread(&game.layout);
                for (lane, &honey) in honey.iter().enumerate().take(size) {
                    each(batch.outcome(game, lane, honey));
                }
            }
        },
    );
}

pub(super) fn play(game: &Honey, deal: &Deal, instructions: Instructions) -> Outcome {
    let slot = |cell: usize| game.layout.slots[cell];
    let mut batch = Rounds::EMPTY;
    batch.start[0] = slot(deal.start);
    batch.blanks[0] = 1 << slot(deal.apple);
    for number in deal.balls.into_iter().chain(deal.helper) {
        let place = slot(deal.cells[usize::from(number) - 1]);
        if number == LUCKY && game.rules.lucky {
            batch.lucky[0] = place;
        } else {
            batch.bees[0] |= 1 << place;
        }
    }
    instructions.run(
        #[inline(always)]
        || batch.outcome(game, 0, batch.spread(&game.layout)[0]),
    )
}
