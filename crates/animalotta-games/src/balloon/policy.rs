//! The best placement in every position, and the sum over the whole game.
//!
//! Playing every placement of every position would take about 10¹¹ steps. But a placement's value
//! depends only on which cells end up lit and on how many of them are new, not on which the balloons
//! are. So each lit set is valued once, and only one of its eight images at that.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use prob_core::Dist;

use super::board::{CELLS, images};
use super::{BingoBalloon, Outcome, Placement, prospect};
use crate::balls::BEFORE_CHOICE;
use crate::choice::{Card, Prospect};
use crate::outcomes::Counts;
use crate::sets::CellSet;
use crate::{Instructions, Objective};

/// The best play with one number of balloons.
#[derive(Debug)]
pub(super) struct Policy {
    /// The best placement for each set of hit cells that is the least of its images.
    best: BTreeMap<CellSet, CellSet>,
    /// Counted when first asked for, since playing a round does not need them.
    outcomes: OnceLock<Dist<Outcome>>,
}

/// The sets of this many cells that are the least of their images. Each stands for all its images.
fn least_images(size: u32) -> impl Iterator<Item = CellSet> {
    CellSet::all_of_size(CELLS, size)
        .filter(|&cells| images(cells).iter().all(|&image| image >= cells))
}

/// The first of the placements that pay most. `values` is by the number of cells that are newly lit.
#[inline(always)]
fn best_of(placements: &[CellSet], hits: CellSet, values: &[LitSetPays]) -> CellSet {
    let (mut best, mut most) = (placements[0], 0);
    for &placement in placements {
        let total = values[placement.without(hits).len() as usize].of(hits | placement);
        if total > most {
            (best, most) = (placement, total);
        }
    }
    best
}

impl Policy {
    pub(super) fn new(card: Card<'_>, balloons: u32) -> Self {
        let values: Vec<LitSetPays> =
            (0..=balloons).map(|new| LitSetPays::new(card, balloons, new)).collect();
        let placements: Vec<CellSet> = CellSet::all_of_size(CELLS, balloons).collect();
        let instructions = Instructions::detect();
        let solved = |hits| {
            let best = instructions.run(
                #[inline(always)]
                || best_of(&placements, hits, &values),
            );
            (hits, best)
        };
        let best = least_images(BEFORE_CHOICE as u32).map(solved).collect();
        Self { best, outcomes: OnceLock::new() }
    }

    /// The best placement with these cells hit. It looks up the least image of the hits, and maps
    /// that image's placement back through the same symmetry.
    pub(super) fn placement(&self, hits: CellSet) -> Placement {
        let of_hits = images(hits);
        let symmetry = (0..of_hits.len()).min_by_key(|&symmetry| of_hits[symmetry]).unwrap_or(0);
        let best = self.best[&of_hits[symmetry]];
        Placement(CellSet::matching(CELLS, |cell| {
            !(images(CellSet::only(cell))[symmetry] & best).is_empty()
        }))
    }

    /// The outcomes over all 53,130 sets of first balls and their 1140 endings.
    pub(super) fn outcomes(&self, game: &BingoBalloon) -> &Dist<Outcome> {
        self.outcomes.get_or_init(|| self.count_outcomes(game))
    }

    fn count_outcomes(&self, game: &BingoBalloon) -> Dist<Outcome> {
        let mut outcomes = Counts::default();
        for (&hits, &placement) in &self.best {
            let images = images(hits);
            let alike =
                (images.len() / images.iter().filter(|&&image| image == hits).count()) as u64;
            game.card().for_each_run(&prospect(hits, placement), |ending, count| {
                let (lines, multiplier) =
                    (game.paylines.count(ending.lines), ending.multiplier as u8);
                let outcome = Outcome { balloons: placement.len() as u8, lines, multiplier };
                outcomes.add(outcome, alike * count);
            });
        }
        outcomes.into_dist()
    }
}

/// The pay summed over the endings, for every set of lit cells of one size.
///
/// The sets are stored in increasing order, so those with the same high bits lie together. A set's
/// place is where that run starts, plus the rank of its low bits among those with as many ones.
struct LitSetPays {
    totals: Vec<u64>,
    /// For each value of the high bits, the place of the first set that has it.
    high: Vec<u32>,
    /// For each value of the low bits, how far into its run a set with them lies.
    low: Vec<u32>,
}

/// How many of the 25 bits count as low. About half keeps both tables small.
const LOW_BITS: usize = 13;

impl LitSetPays {
    /// Values the lit sets of placements that have `new` of their balloons on cells not yet hit.
    fn new(card: Card<'_>, balloons: u32, new: u32) -> Self {
        let size = BEFORE_CHOICE as u32 + new;
        let (mut high, mut low) = (vec![u32::MAX; 1 << (CELLS - LOW_BITS)], vec![0; 1 << LOW_BITS]);
        let mut count = 0;
        for set in CellSet::all_of_size(CELLS, size) {
            let first = &mut high[set.bits() as usize >> LOW_BITS];
            *first = count.min(*first);
            low[set.bits() as usize % (1 << LOW_BITS)] = count - *first;
            count += 1;
        }
        let mut values = Self { totals: vec![0; count as usize], high, low };

        let sets: Vec<CellSet> = least_images(size).collect();
        // Any split of a lit set into hits and balloons has the same value, so take the simplest.
        let any_split = |&lit: &CellSet| {
            let lowest = |count: u32| CellSet::of(lit.iter().take(count as usize));
            prospect(lit.without(lowest(new)), lowest(balloons))
        };
        let prospects: Vec<Prospect> = sets.iter().map(any_split).collect();
        let totals = card.totals::<32>(&prospects, Objective::MeanPay, Instructions::detect());
        for (set, total) in sets.into_iter().zip(totals) {
            for image in images(set) {
                let place = values.place(image);
                values.totals[place] = total;
            }
        }
        values
    }

    #[inline(always)]
    fn place(&self, lit: CellSet) -> usize {
        let bits = lit.bits() as usize;
        (self.high[bits >> LOW_BITS] + self.low[bits % (1 << LOW_BITS)]) as usize
    }

    #[inline(always)]
    fn of(&self, lit: CellSet) -> u64 {
        self.totals[self.place(lit)]
    }
}
