//! Deals many rounds of either Flower at once.

use prob_core::Sampler;
use prob_core::lanes::{Dealer, LANES, Lanes, all_if};

use super::Deal;
use super::bed::{CANS, CELLS, ORDINARY, SIDE, Target};
use super::rules::{MAX_SPROUTS, Rules};
use crate::Instructions;
use crate::balls::{BALLS, BEFORE_CHOICE, NUMBERS};

const MISS: u8 = Target::Miss.index();

/// How many targets Fancy Flower has of each kind.
pub(super) struct KindSizes {
    pub lucky: u8,
    pub special: u8,
    /// The row cans and the column cans.
    pub can: u8,
    pub ordinary: u8,
}

pub(super) const KIND_SIZES: KindSizes = KindSizes {
    lucky: 1,
    special: SIDE as u8,
    can: CANS as u8 - 1,
    ordinary: ORDINARY.len() as u8,
};

/// How many of a Fancy round's balls hit each kind of target. The rest hit ordinary cells.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mix {
    pub lucky: u8,
    pub special: u8,
    pub can: u8,
}

/// `LANES` dealt rounds.
pub(super) struct Rounds {
    pub sprout_count: Lanes,
    /// The sprouts dealt to each cell.
    pub sprouts: [Lanes; CELLS],
    /// The apple's cell.
    pub apple: Lanes,
    /// The index of each ball's target.
    pub balls: [Lanes; BALLS],
}

impl Rounds {
    /// One deal, in every lane.
    pub(super) fn repeating(deal: &Deal) -> Self {
        let sprouts_in = |cell| deal.sprouts().filter(|&number| number == cell + 1).count() as u8;
        Self {
            sprout_count: [deal.sprout_count as u8; LANES],
            sprouts: std::array::from_fn(|cell| [sprouts_in(cell); LANES]),
            apple: [deal.apple as u8; LANES],
            balls: deal.balls.map(|ball| [ball.index(); LANES]),
        }
    }

    /// Deals every lane. With `mixes`, the balls of each Fancy round have that lane's mix.
    pub(super) fn deal(
        rules: &Rules,
        mixes: Option<&[Mix; LANES]>,
        sampler: &mut Sampler,
        instructions: Instructions,
    ) -> Self {
        instructions.run(
            #[inline(always)]
            || {
                let dealer = &mut instructions.dealer(sampler);
                let balls = match mixes {
                    Some(mixes) => balls_with_mixes(mixes, dealer),
                    None => any_balls(rules, dealer),
                };
                Self::with_cards(&balls, rules, dealer)
            },
        )
    }

    /// Completes rounds that have these balls, by dealing each its apple and its sprouts.
    #[inline(always)]
    fn with_cards(balls: &[Lanes; BALLS], rules: &Rules, dealer: &mut Dealer<'_>) -> Self {
        let on_diagonal = rules.apple_on_diagonal;
        let (shares, mut apple) =
            (dealer.below(on_diagonal.total), dealer.below(ORDINARY.len() as u8));
        for (place, share) in apple.iter_mut().zip(shares) {
            let (special, ordinary) = (special_cell(*place % SIDE as u8), ordinary_cell(*place));
            *place = if share < on_diagonal.ways { special } else { ordinary };
        }

        let weights = rules.sprout_weights.as_slice();
        let mut sprout_count = dealer.weighted(weights);
        for index in &mut sprout_count {
            *index += 1;
        }
        let (mut places, mut sprouts) = ([[0; LANES]; MAX_SPROUTS], [[0u8; LANES]; CELLS]);
        let places = &mut places[..weights.len()];
        if rules.growth.dealt_sprouts_stack {
            for place in &mut *places {
                *place = dealer.below(ORDINARY.len() as u8);
            }
        } else {
            dealer.distinct(ORDINARY.len() as u8, places);
        }
        // A sprout past the lane's count gets a place of all ones, which is no cell's.
        for (index, places) in (0..).zip(places) {
            for lane in 0..LANES {
                places[lane] |= all_if(index >= sprout_count[lane]);
            }
            for (place, cell) in (0..).zip(ORDINARY) {
                for lane in 0..LANES {
                    sprouts[cell][lane] += u8::from(places[lane] == place);
                }
            }
        }
        Self { sprout_count, sprouts, apple, balls: *balls }
    }
}

/// The index of the special cell with this rank, from 0 to 3. Its row and its column are both the
/// rank. This shifts, since WebAssembly's vectors cannot multiply bytes.
#[inline(always)]
fn special_cell(rank: u8) -> u8 {
    rank << SIDE.ilog2() ^ rank
}

/// The index of the ordinary cell with this rank, from 0 to 11. Four of them lie between each
/// special cell and the next.
#[inline(always)]
fn ordinary_cell(rank: u8) -> u8 {
    rank.wrapping_add(1 + rank / SIDE as u8)
}

/// Draws each ball's target as in ordinary play, with no mix asked for.
#[inline(always)]
fn any_balls(rules: &Rules, dealer: &mut Dealer<'_>) -> [Lanes; BALLS] {
    let mut balls = [[0; LANES]; BALLS];
    let Some(misses) = rules.misses else {
        dealer.distinct(NUMBERS as u8, &mut balls);
        return balls;
    };
    let (sowing, watering) = balls.split_at_mut(BEFORE_CHOICE);
    dealer.distinct(CELLS as u8 + misses.numbers, sowing);
    dealer.distinct((NUMBERS - BEFORE_CHOICE) as u8, watering);
    for ball in sowing.as_flattened_mut() {
        *ball = if *ball < CELLS as u8 { *ball } else { MISS };
    }
    for ball in watering.as_flattened_mut() {
        *ball = if *ball < CANS as u8 { *ball + CELLS as u8 } else { MISS };
    }
    balls
}

/// Draws the balls of Fancy rounds so that each lane has its mix.
///
/// Each ball takes a random one of the kinds that its mix still owes, and then a random target
/// among those of that kind that are left. For that, the targets are lined up kind by kind: the
/// Lucky can, the special cells, the other cans and the ordinary cells. Each kind is then a range
/// of ranks, and taking a target moves the end of its own range, and of every later one, down by
/// one.
#[inline(always)]
fn balls_with_mixes(mixes: &[Mix; LANES], dealer: &mut Dealer<'_>) -> [Lanes; BALLS] {
    const ENDS: [u8; 3] = {
        let KindSizes { lucky, special, can, .. } = KIND_SIZES;
        [lucky, lucky + special, lucky + special + can]
    };
    // The balls still owed to each kind and all before it.
    let mut owed = [[0; LANES]; 3];
    for (lane, mix) in mixes.iter().enumerate() {
        owed[0][lane] = mix.lucky;
        owed[1][lane] = mix.lucky + mix.special;
        owed[2][lane] = mix.lucky + mix.special + mix.can;
    }
    let mut ends = ENDS.map(|end| [end; LANES]);
    let mut balls = [[0; LANES]; BALLS];
    for ball in 0..BALLS {
        let turns = dealer.below((BALLS - ball) as u8);
        let (mut starts, mut sizes) = ([0; LANES], [0; LANES]);
        for lane in 0..LANES {
            let (mut start, mut end) = (0, (NUMBERS - ball) as u8);
            for kind in 0..ENDS.len() {
                let is_by_here = all_if(turns[lane] < owed[kind][lane]);
                start = start.max(ends[kind][lane] & !is_by_here);
                end = end.min(ends[kind][lane] | !is_by_here);
                owed[kind][lane] = owed[kind][lane].wrapping_add(is_by_here);
                ends[kind][lane] = ends[kind][lane].wrapping_add(is_by_here);
            }
            (starts[lane], sizes[lane]) = (start, end.wrapping_sub(start));
        }
        let within_kind = dealer.below_own(&sizes);
        for lane in 0..LANES {
            balls[ball][lane] = starts[lane].wrapping_add(within_kind[lane]);
        }
    }
    dealer.make_distinct(&mut balls);
    // Each ball is now a place in the line of targets, which is turned into that target's index.
    for ball in &mut balls {
        for lane in 0..LANES {
            let rank = ball[lane];
            let [from_specials, from_cans, from_ordinary] = ENDS.map(|end| all_if(rank >= end));
            ball[lane] = Target::LuckyCan.index() & !from_specials
                | special_cell(rank.wrapping_sub(ENDS[0])) & from_specials & !from_cans
                | rank.wrapping_add(CELLS as u8 - ENDS[1]) & from_cans & !from_ordinary
                | ordinary_cell(rank.wrapping_sub(ENDS[2])) & from_ordinary;
        }
    }
    balls
}

#[cfg(test)]
mod tests {
    use prob_core::{Dist, Histogram, fit};

    use super::*;
    use crate::flower::bed::is_special;

    #[test]
    fn balls_have_their_mix_and_every_target_of_a_kind_is_as_likely_at_every_turn() {
        let kind = |target: u8| match Target::from_index(target) {
            Target::LuckyCan => 0,
            Target::Cell(cell) if is_special(usize::from(cell) - 1) => 1,
            Target::Cell(_) => 3,
            _ => 2,
        };
        let (mut sampler, mut seen) = (Sampler::new(1), Histogram::default());
        let wanted = [1, 2, 3, 2];
        for _ in 0..100 {
            let mixes = [Mix { lucky: 1, special: 2, can: 3 }; LANES];
            let balls = balls_with_mixes(&mixes, &mut Instructions::detect().dealer(&mut sampler));
            for lane in 0..LANES {
                let round: Histogram<u8> = balls.iter().map(|ball| ball[lane]).collect();
                let of_kind =
                    |which| round.iter().filter(|&(&ball, _)| kind(ball) == which).count();
                assert_eq!([0, 1, 2, 3].map(of_kind), wanted);
                seen.record((lane % BALLS, balls[lane % BALLS][lane]));
            }
        }
        let KindSizes { lucky, special, can, ordinary } = KIND_SIZES;
        let sizes = [lucky, special, can, ordinary];
        let weight = |target| 24 * wanted[kind(target)] / usize::from(sizes[kind(target)]);
        let targets = Dist::from_weights((0..25).map(|target| (target, weight(target)))).unwrap();
        let exact = Dist::uniform(0..BALLS).unwrap().combine(&targets, |&turn, &to| (turn, to));
        fit::check_counts(&exact, &seen).unwrap();
    }
}
