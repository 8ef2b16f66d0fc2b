//! The tuned Flowers: each round has one byte of every array, so one instruction serves many rounds.

use prob_core::Sampler;
use prob_core::lanes::{LANES, Lanes, all_if, batches};

use super::bed::{CELLS, CENTRE_FOUR, SIDE, Target, is_special, neighbours};
use super::dealer::Rounds;
use super::growth::{Growth, SpecialSows, Wet};
use super::rules::Rules;
use super::{Deal, FancyOutcome, HappyOutcome};
use crate::Instructions;
use crate::balls::{BALLS, BEFORE_CHOICE, NUMBERS};

const LUCKY: u8 = Target::LuckyCan.index();
/// The turn of a target that no ball hits. It is later than any other.
const NEVER: u8 = u8::MAX;

/// An outcome that the kernel can work out for every lane.
pub(super) trait Harvest: Copy {
    /// Plays the rounds.
    fn harvest(rounds: &Rounds, growth: Growth, instructions: Instructions) -> [Self; LANES];
}

/// The flowers in each cell of `LANES` beds, after the last ball.
struct Beds([Lanes; CELLS]);

/// What both games report of a round. The last two are 0 or 1.
struct Summary {
    cells_in_flower: Lanes,
    lucky: Lanes,
    apple: Lanes,
}

/// For each target, the turn at which a ball hits it, from 1, or [`NEVER`].
#[inline(always)]
fn turns_by_target(balls: &[Lanes; BALLS]) -> [Lanes; NUMBERS] {
    let mut turns = [[0; LANES]; NUMBERS];
    for (target, turns) in (0..).zip(&mut turns) {
        for lane in 0..LANES {
            // Counting the balls up to the hit needs no constant for each turn.
            let (mut is_hit, mut turn) = (0, 0u8);
            for ball in balls.iter().rev() {
                is_hit |= all_if(ball[lane] == target);
                turn = turn.wrapping_sub(is_hit);
            }
            turns[lane] = turn | !is_hit;
        }
    }
    turns
}

impl Beds {
    /// Works out each cell from the turns at which its sowers and its cans are hit.
    ///
    /// A cell blooms once it has been both sown and watered. It has a flower for each sowing, and one
    /// for each watering after it bloomed. `opened(lane, turn, sprouts)` hears how many sprouts the
    /// cell's first watering opens, if all sowing is over by then, as it is in Happy Flower.
    #[inline(always)]
    fn grown(rounds: &Rounds, growth: Growth, mut opened: impl FnMut(usize, u8, u8)) -> Self {
        let turns = turns_by_target(&rounds.balls);
        let turn_of = |target: Target| &turns[usize::from(target.index())];
        let always_wets = all_if(growth.wet == Wet::EveryCell);
        let per_rewatering = u8::from(growth.rewatering_adds);
        let mut beds = [[0; LANES]; CELLS];
        for cell in 0..CELLS {
            let (row, column) = (cell / SIDE, cell % SIDE);
            let special = |line: usize, sows: bool| {
                if sows && !is_special(cell) { &turns[line * (SIDE + 1)] } else { &[NEVER; LANES] }
            };
            let sows_column = growth.special_sows == SpecialSows::RowAndColumn;
            let sowers = [&turns[cell], special(row, true), special(column, sows_column)];
            let per_sowing = if is_special(cell) { growth.special_sows_itself } else { 1 };
            let (row, column) =
                (Target::RowCan(row as u8 + 1), Target::ColumnCan(column as u8 + 1));
            let cans = [turn_of(row), turn_of(column), turn_of(Target::LuckyCan)];
            for lane in 0..LANES {
                let in_lane = |[a, b, c]: [&Lanes; 3]| [a[lane], b[lane], c[lane]];
                let earliest = |[a, b, c]: [u8; 3]| a.min(b).min(c);
                let (sowers, cans) = (in_lane(sowers), in_lane(cans));
                let dealt = rounds.sprouts[cell][lane];
                let (sown, watered) = (earliest(sowers) & all_if(dealt == 0), earliest(cans));
                let bloomed = sown.max(watered);
                // In a cell that does not stay wet, what is sown after the watering never opens.
                let deadline = watered | always_wets | all_if(watered < sown);
                let (mut sowings, mut rewaterings) = (dealt, 0u8);
                // Zipping the two arrays would keep this loop from becoming vector code in WebAssembly.
                for index in 0..3 {
                    let (sower, can) = (sowers[index], cans[index]);
                    sowings = sowings.wrapping_add(per_sowing & all_if(sower < deadline));
                    let is_later = all_if(can > bloomed) & all_if(can != NEVER);
                    rewaterings = rewaterings.wrapping_add(per_rewatering & is_later);
                }
                opened(lane, watered, sowings);
                beds[cell][lane] = sowings.wrapping_add(rewaterings) & all_if(bloomed != NEVER);
            }
        }
        Self(beds)
    }

    #[inline(always)]
    fn summary(&self, rounds: &Rounds) -> Summary {
        let [mut cells_in_flower, mut lucky, mut apple] = [[0; LANES]; 3];
        for lane in 0..LANES {
            for cell in 0..CELLS {
                let in_flower = u8::from(self.0[cell][lane] != 0);
                cells_in_flower[lane] = in_flower.wrapping_add(cells_in_flower[lane]);
                apple[lane] |= in_flower & all_if(rounds.apple[lane] == cell as u8);
            }
            for ball in &rounds.balls {
                lucky[lane] |= u8::from(ball[lane] == LUCKY);
            }
        }
        Summary { cells_in_flower, lucky, apple }
    }

    /// The flowers in each bed's largest linked group. It labels each flowering cell with the
    /// highest cell number in its group, and adds up by label.
    #[inline(always)]
    fn largest_groups(&self) -> Lanes {
        let mut labels = [[0; LANES]; CELLS];
        for cell in 0..CELLS {
            for lane in 0..LANES {
                labels[cell][lane] = all_if(self.0[cell][lane] != 0) & (cell as u8 + 1);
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
                    flowers[lane] = flowers[lane].wrapping_add(member & self.0[cell][lane]);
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

/// A [`FancyOutcome`] in one word, which is several times quicker to count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct PackedFancy(u32);

prob_core::wire!(struct PackedFancy { 0 });

impl PackedFancy {
    pub(super) fn unpack(self) -> FancyOutcome {
        let [sprouts, score, cells, flags] = self.0.to_le_bytes();
        let [centre_four, lucky, apple] = [1, 2, 4].map(|flag| flags & flag != 0);
        FancyOutcome { sprouts, score, cells, centre_four, lucky, apple }
    }
}

impl Harvest for PackedFancy {
    fn harvest(rounds: &Rounds, growth: Growth, instructions: Instructions) -> [Self; LANES] {
        instructions.run(
            #[inline(always)]
            || {
                let beds = Beds::grown(rounds, growth, |_, _, _| {});
                let (summary, scores) = (beds.summary(rounds), beds.largest_groups());
                let mut packed = [Self(0); LANES];
                for lane in 0..LANES {
                    let centre_four =
                        CENTRE_FOUR.iter().fold(1, |all, &cell| beds.0[cell][lane].min(all));
                    let flags = centre_four | summary.lucky[lane] << 1 | summary.apple[lane] << 2;
                    let (sprouts, cells) =
                        (rounds.sprout_count[lane], summary.cells_in_flower[lane]);
                    packed[lane] = Self(u32::from_le_bytes([sprouts, scores[lane], cells, flags]));
                }
                packed
            },
        )
    }
}

impl Harvest for HappyOutcome {
    fn harvest(rounds: &Rounds, growth: Growth, instructions: Instructions) -> [Self; LANES] {
        let mut opened = [[0u8; LANES]; BALLS - BEFORE_CHOICE];
        let [mut flowers, mut most_in_a_cell] = [[0u8; LANES]; 2];
        let summary = instructions.run(
            #[inline(always)]
            || {
                let beds = Beds::grown(rounds, growth, |lane, watered, sprouts| {
                    for (turn, opened) in (BEFORE_CHOICE as u8 + 1..).zip(&mut opened) {
                        opened[lane] = opened[lane].wrapping_add(sprouts & all_if(watered == turn));
                    }
                });
                for cell in &beds.0 {
                    for lane in 0..LANES {
                        flowers[lane] = flowers[lane].wrapping_add(cell[lane]);
                        most_in_a_cell[lane] = most_in_a_cell[lane].max(cell[lane]);
                    }
                }
                beds.summary(rounds)
            },
        );
        std::array::from_fn(|lane| Self {
            sprouts: rounds.sprout_count[lane],
            flowers: flowers[lane],
            cells: summary.cells_in_flower[lane],
            most_in_a_cell: most_in_a_cell[lane],
            most_at_once: opened[0][lane].max(opened[1][lane]).max(opened[2][lane]),
            lucky: summary.lucky[lane] != 0,
            apple: summary.apple[lane] != 0,
        })
    }
}

/// Deals and plays this many rounds, and hands over each outcome.
pub(super) fn sample<O: Harvest>(
    rules: &Rules,
    sampler: &mut Sampler,
    instructions: Instructions,
    rounds: u32,
    mut each: impl FnMut(O),
) {
    for size in batches(rounds) {
        let batch = Rounds::deal(rules, None, sampler, instructions);
        O::harvest(&batch, rules.growth, instructions)[..size].iter().copied().for_each(&mut each);
    }
}

/// Plays one plain deal with the kernel.
pub(super) fn play<O: Harvest>(rules: &Rules, deal: &Deal, instructions: Instructions) -> O {
    O::harvest(&Rounds::repeating(deal), rules.growth, instructions)[0]
}
