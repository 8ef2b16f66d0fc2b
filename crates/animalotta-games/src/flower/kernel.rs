//! The tuned Flowers: each round has one byte of every array, so one instruction serves 32 rounds.

use prob_core::Sampler;

use super::bed::{CANS, CELLS, CENTRE_FOUR, ORDINARY, Target, neighbours};
use super::rules::{MAX_SPROUTS, Rules};
use super::{Deal, FancyOutcome, HappyOutcome};
use crate::Instructions;
use crate::balls::{BALLS, BEFORE_CHOICE, NUMBERS};
use crate::kernel::{Dealer, LANES, Lanes, all_if, batches, by_weight, make_distinct};

const LUCKY: u8 = Target::LuckyCan.index();
const MISS: u8 = Target::Miss.index();

/// `LANES` rounds.
pub(super) struct Rounds {
    sprout_count: Lanes,
    apple: Lanes,
    /// The index of each ball's target.
    balls: [Lanes; BALLS],
    /// Each cell's dealt sprouts, and then, once the balls are played, its flowers.
    plants: [Lanes; CELLS],
}

/// An outcome that the kernel can work out for every lane.
pub(super) trait Harvest: Sized {
    /// Plays the rounds, and hands over the outcomes of the first `count`.
    fn harvest(rounds: &mut Rounds, count: usize, each: &mut impl FnMut(Self));
}

impl Rounds {
    const EMPTY: Self = Self {
        sprout_count: [0; LANES],
        apple: [0; LANES],
        balls: [[MISS; LANES]; BALLS],
        plants: [[0; LANES]; CELLS],
    };

    #[inline(always)]
    fn deal(&mut self, rules: &Rules, dealer: &mut Dealer<'_>) {
        const FIRST_SPROUT: usize = BALLS + 3;
        let most_sprouts = rules.sprout_weights.as_slice().len();
        let mut bounds = [0; FIRST_SPROUT + MAX_SPROUTS];
        for (ball, bound) in bounds[..BALLS].iter_mut().enumerate() {
            *bound = match rules.misses {
                Some(misses) if ball < BEFORE_CHOICE => (CELLS - ball) as u8 + misses.numbers,
                _ => (NUMBERS - ball) as u8,
            };
        }
        bounds[BALLS] = rules.sprout_weights.total();
        bounds[BALLS + 1] = rules.apple_on_diagonal.total;
        bounds[BALLS + 2] = ORDINARY.len() as u8;
        for (sprout, bound) in bounds[FIRST_SPROUT..].iter_mut().enumerate() {
            *bound = (ORDINARY.len() - sprout) as u8;
        }
        let mut draws = [[0; LANES]; FIRST_SPROUT + MAX_SPROUTS];
        dealer.below(&bounds[..FIRST_SPROUT + most_sprouts], &mut draws);

        self.balls.copy_from_slice(&draws[..BALLS]);
        if rules.misses.is_some() {
            self.sow_then_water();
        } else {
            make_distinct(&mut self.balls);
        }
        self.sprout_count =
            by_weight(rules.sprout_weights.as_slice(), &draws[BALLS]).map(|n| n + 1);
        let on_diagonal = rules.apple_on_diagonal.ways;
        for lane in 0..LANES {
            let (share, place) = (draws[BALLS + 1][lane], draws[BALLS + 2][lane]);
            let (special, ordinary) = ((place % 4) * 5, place + 1 + place / 4);
            self.apple[lane] = if share < on_diagonal { special } else { ordinary };
        }
        self.plant(&mut draws[FIRST_SPROUT..][..most_sprouts]);
    }

    #[inline(always)]
    fn sow_then_water(&mut self) {
        let (sowing, watering) = self.balls.split_at_mut(BEFORE_CHOICE);
        make_distinct(sowing);
        make_distinct(watering);
        for ball in sowing.as_flattened_mut() {
            *ball = if *ball < CELLS as u8 { *ball } else { MISS };
        }
        for ball in watering.as_flattened_mut() {
            *ball = if *ball < CANS as u8 { *ball + CELLS as u8 } else { MISS };
        }
    }

    #[inline(always)]
    fn plant(&mut self, sprouts: &mut [Lanes]) {
        make_distinct(sprouts);
        self.plants = [[0; LANES]; CELLS];
        for (index, places) in (0..).zip(sprouts) {
            for lane in 0..LANES {
                places[lane] |= all_if(index >= self.sprout_count[lane]);
            }
            for (place, cell) in (0..).zip(ORDINARY) {
                for lane in 0..LANES {
                    self.plants[cell][lane] |= u8::from(places[lane] == place);
                }
            }
        }
    }

    /// Plays the balls. `opened(ball, lane, sprouts)` hears of the sprouts that each opens in a cell.
    ///
    /// A cell is in flower once it is both sown and wet. It then has a flower for each sowing, and
    /// one for each watering that found it already in flower.
    #[inline(always)]
    fn grow(&mut self, mut opened: impl FnMut(usize, usize, u8)) {
        for (cell, plants) in (0u8..).zip(&mut self.plants) {
            let (row, column) = (cell / 4, cell % 4);
            let special = row * 5;
            let cans = [Target::RowCan(row + 1).index(), Target::ColumnCan(column + 1).index()];
            for lane in 0..LANES {
                let (mut count, mut wet) = (plants[lane], 0);
                for ball in 0..BALLS {
                    let target = self.balls[ball][lane];
                    let sown = all_if(target == cell) | all_if(target == special);
                    let watered = all_if(target == cans[0])
                        | all_if(target == cans[1])
                        | all_if(target == LUCKY);
                    opened(ball, lane, count & watered & !wet);
                    count = count.wrapping_sub(sown | watered & wet & all_if(count != 0));
                    wet |= watered;
                }
                plants[lane] = count & wet;
            }
        }
    }

    /// The cells in flower, whether Lucky was hit, and whether the apple is won.
    #[inline(always)]
    fn summary(&self) -> [Lanes; 3] {
        let [mut cells, mut lucky, mut apple] = [[0; LANES]; 3];
        for lane in 0..LANES {
            for cell in 0..CELLS {
                let in_flower = u8::from(self.plants[cell][lane] != 0);
                cells[lane] = in_flower.wrapping_add(cells[lane]);
                apple[lane] |= in_flower & all_if(self.apple[lane] == cell as u8);
            }
            for ball in &self.balls {
                lucky[lane] |= u8::from(ball[lane] == LUCKY);
            }
        }
        [cells, lucky, apple]
    }

    /// Labels each flowering cell with the highest cell number in its group, and adds up by label.
    #[inline(always)]
    fn largest_groups(&self) -> Lanes {
        let mut labels = [[0; LANES]; CELLS];
        for cell in 0..CELLS {
            for lane in 0..LANES {
                labels[cell][lane] = all_if(self.plants[cell][lane] != 0) & (cell as u8 + 1);
            }
        }
        // Sweep up the bed and down again, until a sweep changes nothing.
        for sweep in 0.. {
            let mut changed = false;
            for step in 0..CELLS {
                changed |=
                    take_highest(&mut labels, if sweep % 2 == 0 { CELLS - 1 - step } else { step });
            }
            if !changed {
                break;
            }
        }

        let mut largest = [0; LANES];
        for highest in 0..CELLS {
            let mut flowers = [0u8; LANES];
            for cell in 0..=highest {
                for lane in 0..LANES {
                    let member = all_if(labels[cell][lane] == highest as u8 + 1);
                    flowers[lane] = flowers[lane].wrapping_add(member & self.plants[cell][lane]);
                }
            }
            for lane in 0..LANES {
                largest[lane] = largest[lane].max(flowers[lane]);
            }
        }
        largest
    }
}

/// Gives a flowering cell the highest label among itself and its neighbours, and says if any changed.
#[inline(always)]
fn take_highest(labels: &mut [Lanes; CELLS], cell: usize) -> bool {
    let [up, left, right, down] = neighbours(cell).map(|other| &labels[other.unwrap_or(cell)]);
    let (mut highest, mut changed) = (labels[cell], 0);
    for lane in 0..LANES {
        let own = highest[lane];
        let around = up[lane].max(left[lane]).max(right[lane]).max(down[lane]);
        highest[lane] = own.max(around & all_if(own != 0));
        changed |= own ^ highest[lane];
    }
    labels[cell] = highest;
    changed != 0
}

impl Harvest for FancyOutcome {
    #[inline(always)]
    fn harvest(rounds: &mut Rounds, count: usize, each: &mut impl FnMut(Self)) {
        rounds.grow(|_, _, _| {});
        let [cells, lucky, apple] = rounds.summary();
        let scores = rounds.largest_groups();
        let mut centre = [u8::MAX; LANES];
        for cell in CENTRE_FOUR {
            for lane in 0..LANES {
                centre[lane] = centre[lane].min(rounds.plants[cell][lane]);
            }
        }
        for lane in 0..count.min(LANES) {
            each(Self {
                sprouts: rounds.sprout_count[lane],
                score: scores[lane],
                cells: cells[lane],
                centre_four: centre[lane] != 0,
                lucky: lucky[lane] != 0,
                apple: apple[lane] != 0,
            });
        }
    }
}

impl Harvest for HappyOutcome {
    #[inline(always)]
    fn harvest(rounds: &mut Rounds, count: usize, each: &mut impl FnMut(Self)) {
        let mut opened = [[0u8; LANES]; BALLS - BEFORE_CHOICE];
        rounds.grow(|ball, lane, sprouts| {
            if let Some(can) = ball.checked_sub(BEFORE_CHOICE) {
                opened[can][lane] = opened[can][lane].wrapping_add(sprouts);
            }
        });
        let [cells, lucky, apple] = rounds.summary();
        let [mut flowers, mut most_in_a_cell] = [[0u8; LANES]; 2];
        for plants in &rounds.plants {
            for lane in 0..LANES {
                flowers[lane] = flowers[lane].wrapping_add(plants[lane]);
                most_in_a_cell[lane] = most_in_a_cell[lane].max(plants[lane]);
            }
        }
        for lane in 0..count.min(LANES) {
            each(Self {
                sprouts: rounds.sprout_count[lane],
                flowers: flowers[lane],
                cells: cells[lane],
                most_in_a_cell: most_in_a_cell[lane],
                most_at_once: opened[0][lane].max(opened[1][lane]).max(opened[2][lane]),
                lucky: lucky[lane] != 0,
                apple: apple[lane] != 0,
            });
        }
    }
}

pub(super) fn sample<O: Harvest>(
    rules: &Rules,
    sampler: &mut Sampler,
    instructions: Instructions,
    rounds: u32,
    mut each: impl FnMut(O),
) {
    instructions.run(
        #[inline(always)]
        || {
            let mut dealer = Dealer::new(sampler);
            let mut batch = Rounds::EMPTY;
            for size in batches(rounds) {
                batch.deal(rules, &mut dealer);
                O::harvest(&mut batch, size, &mut each);
            }
        },
    );
}

pub(super) fn play<O: Harvest>(deal: &Deal, instructions: Instructions) -> O {
    let mut batch = Rounds::EMPTY;
    batch.sprout_count[0] = deal.sprout_count as u8;
    batch.apple[0] = deal.apple as u8;
    deal.sprouts().for_each(|cell| batch.plants[cell - 1][0] += 1);
    for (lanes, ball) in batch.balls.iter_mut().zip(deal.balls) {
        lanes[0] = ball.index();
    }
    let mut outcome = None;
    instructions.run(
        #[inline(always)]
        || O::harvest(&mut batch, 1, &mut |first| outcome = Some(first)),
    );
    outcome.expect("one round was harvested")
}
