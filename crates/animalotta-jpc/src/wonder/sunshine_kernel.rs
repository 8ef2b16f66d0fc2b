//! The tuned Sunshine Wonder Chance: each walk has one byte of every array, so one instruction
//! serves many walks.

// Only inlined code is compiled for its caller's instructions, and one lane indexes several arrays.
#![allow(clippy::inline_always, clippy::needless_range_loop)]

use prob_core::lanes::{Dealer, InstructionSet, LANES, Lanes, all_if, batches};
use prob_core::{Histogram, Sampler};

/// The longest loop that a rules file may give. The animas on it then fit in a byte.
pub(super) const MAX_CELLS: usize = 32;

/// A board and its rules, as the kernel wants them.
pub(super) struct Kernel {
    pub cells: u8,
    /// How many cells hold two animas at the start.
    pub doubles: u8,
    /// How many cells hold one anima at the start.
    pub singles: u8,
    pub games: u32,
    pub balls: usize,
    pub moves: Moves,
    /// Each number of empty cells that may be refilled between games.
    pub refills: Vec<u8>,
    pub refill_weights: Vec<u32>,
}

/// How far each number moves the piece. Sorted, the moves are a staircase with few steps, which
/// vector code climbs faster than it looks up a table.
pub(super) struct Moves {
    /// How many numbers the balls have.
    numbers: u8,
    steps: Vec<Step>,
}

/// One step of the staircase. Each number from `from` on moves the piece `further` cells more than
/// the numbers before it.
struct Step {
    from: u8,
    further: u8,
}

impl Moves {
    pub(super) fn new(moves: &[usize], cells: usize) -> Self {
        let mut moves: Vec<u8> = moves.iter().map(|distance| (distance % cells) as u8).collect();
        moves.sort_unstable();
        let before = [0].into_iter().chain(moves.iter().copied());
        let steps = (0..).zip(moves.iter().zip(before));
        let steps =
            steps.map(|(from, (distance, before))| Step { from, further: distance - before });
        Self { numbers: moves.len() as u8, steps: steps.filter(|step| step.further > 0).collect() }
    }
}

/// `LANES` walks in progress.
struct Walks {
    /// The animas in each cell.
    board: Vec<Lanes>,
    piece: Lanes,
    collected: [u16; LANES],
}

impl Kernel {
    /// Plays this many Wonder Chances, and records the animas that each collects.
    pub(super) fn play(
        &self,
        sampler: &mut Sampler,
        instructions: InstructionSet,
        trials: u32,
        collected: &mut Histogram<u32>,
    ) {
        // The first game can collect two animas from each cell, and each later one a refill of one.
        let mut counts = vec![0; usize::from(self.cells) * (self.games as usize + 1) + 1];
        for size in batches(trials) {
            let batch = instructions.run(
                #[inline(always)]
                || self.play_batch(&mut Dealer::new(sampler, instructions)),
            );
            batch[..size].iter().for_each(|&animas| counts[usize::from(animas)] += 1);
        }
        (0..).zip(counts).for_each(|(animas, count)| collected.record_many(animas, count));
    }

    /// Plays every game of `LANES` Wonder Chances, and gives the animas that each collects.
    #[inline(always)]
    fn play_batch(&self, dealer: &mut Dealer<'_>) -> [u16; LANES] {
        let mut walks = self.lay_out(dealer);
        for game in 0..self.games {
            if game > 0 {
                self.refill(&mut walks.board, dealer);
            }
            self.walk(&mut walks, dealer);
        }
        walks.collected
    }

    /// Places the animas. Each cell in turn draws one of the lots that are left: two animas, one or
    /// none.
    #[inline(always)]
    fn lay_out(&self, dealer: &mut Dealer<'_>) -> Walks {
        let mut board = vec![[0; LANES]; self.cells.into()];
        dealer.ranks(self.cells, &mut board);
        let (mut doubles, mut filled) =
            ([self.doubles; LANES], [self.doubles + self.singles; LANES]);
        for cell in &mut board {
            for lane in 0..LANES {
                let is_double = u8::from(cell[lane] < doubles[lane]);
                let is_filled = u8::from(cell[lane] < filled[lane]);
                doubles[lane] -= is_double;
                filled[lane] -= is_filled;
                cell[lane] = is_double + is_filled;
            }
        }
        Walks { board, piece: [0; LANES], collected: [0; LANES] }
    }

    /// Plays one game's balls.
    #[inline(always)]
    fn walk(&self, walks: &mut Walks, dealer: &mut Dealer<'_>) {
        let mut balls = vec![[0; LANES]; self.balls];
        dealer.distinct(self.moves.numbers, &mut balls);
        // Each ball's number is replaced by the cell where it lands.
        for ball in &mut balls {
            for step in &self.moves.steps {
                for lane in 0..LANES {
                    walks.piece[lane] += step.further & all_if(ball[lane] >= step.from);
                }
            }
            for place in &mut walks.piece {
                *place -= self.cells & all_if(*place >= self.cells);
            }
            *ball = walks.piece;
        }

        let mut taken = [0; LANES];
        for (cell, animas) in (0..).zip(&mut walks.board) {
            let mut visited = [0; LANES];
            for landing in &balls {
                for lane in 0..LANES {
                    visited[lane] |= all_if(landing[lane] == cell);
                }
            }
            for lane in 0..LANES {
                taken[lane] += animas[lane] & visited[lane];
                animas[lane] &= !visited[lane];
            }
        }
        for lane in 0..LANES {
            walks.collected[lane] += u16::from(taken[lane]);
        }
    }

    /// Puts one anima after another in a random empty cell, while the lane wants more.
    #[inline(always)]
    fn refill(&self, board: &mut [Lanes], dealer: &mut Dealer<'_>) {
        let wanted =
            dealer.weighted(&self.refill_weights).map(|row| self.refills[usize::from(row)]);
        let mut empty = [0u8; LANES];
        for animas in &*board {
            for lane in 0..LANES {
                empty[lane] += u8::from(animas[lane] == 0);
            }
        }
        for placed in 0..wanted.into_iter().max().unwrap_or(0) {
            let bounds = empty.map(|empty| empty.saturating_sub(placed).max(1));
            // The empty cells to pass over. A lane that wants no more passes over them all.
            let mut to_pass = dealer.below_own(&bounds);
            for lane in 0..LANES {
                to_pass[lane] |= all_if(placed >= wanted[lane]);
            }
            for animas in &mut *board {
                for lane in 0..LANES {
                    let is_empty = u8::from(animas[lane] == 0);
                    animas[lane] |= is_empty & all_if(to_pass[lane] == 0);
                    to_pass[lane] = to_pass[lane].wrapping_sub(is_empty);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_collects_the_same() {
        let kernel = Kernel {
            cells: 20,
            doubles: 3,
            singles: 9,
            games: 3,
            balls: 4,
            moves: Moves::new(&[1, 2, 2, 3, 5, 8, 13], 20),
            refills: vec![0, 2, 5],
            refill_weights: vec![1, 2, 1],
        };
        let collected = |instructions| {
            let mut collected = Histogram::default();
            kernel.play(&mut Sampler::new(1), instructions, 1000, &mut collected);
            collected
        };
        let portable = collected(InstructionSet::PORTABLE);
        assert_eq!(portable.trials(), 1000);
        InstructionSet::available().for_each(|other| assert_eq!(collected(other), portable));
    }
}
