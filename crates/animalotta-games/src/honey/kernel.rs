//! The tuned Honey: deals 256 rounds at once, and lays them on a comb with one bit for each.

use prob_core::Sampler;
use prob_core::lanes::{Dealer, LANES, Lanes, batches};

use super::board::{BLANK, CELLS, CENTRE, FIXED, OPEN, ROAMING};
use super::round::LUCKY;
use super::rules::Rules;
use super::spread::{COMB, EMPTY, spread};
use super::{Deal, Honey, Outcome};
use crate::Instructions;
use crate::balls::{BALLS, NUMBERS};
use crate::kernel::{Decoded, Flags};
use crate::outcomes::Counts;

/// How many *slots* there are. A slot is a cell with no fixed number: an open one or the centre.
const SLOTS: usize = OPEN + 1;

/// Where the cells lie on the grid, in the order that dealing wants.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    fixed: [usize; FIXED],
    /// The open cells where the honey may start, then the other open cells, and then the centre.
    slots: [usize; SLOTS],
    /// How many of the open cells may be the start.
    open_starts: u8,
}

impl Layout {
    pub(super) fn new(rules: &Rules) -> Self {
        let (near, far): (Vec<usize>, Vec<usize>) =
            rules.open_cells.iter().partition(|cell| rules.start_cells.contains(cell));
        let cells = [&near[..], &far, &[CENTRE]].concat();
        Self {
            fixed: rules.fixed_cells.map(|cell| COMB[cell]),
            slots: std::array::from_fn(|slot| COMB[cells[slot]]),
            open_starts: near.len() as u8,
        }
    }

    fn slot_of(&self, cell: usize) -> u8 {
        let slot = self.slots.iter().position(|&index| index == COMB[cell]);
        slot.expect("a deal puts nothing of its own on a fixed cell") as u8
    }
}

/// `LANES` dealt rounds. Numbers count from 0, and the rest are slots of the [`Layout`].
struct Deals {
    roaming: [Lanes; ROAMING],
    start: Lanes,
    apple: Lanes,
    balls: [Lanes; BALLS],
    helper: Option<Lanes>,
}

/// Reads a round's outcome from a byte: the cells under honey in six bits, then Lucky, then the
/// apple.
fn unpack(game: &Honey, packed: u8) -> Outcome {
    game.outcome(packed % 64, packed & 64 != 0, packed & 128 != 0)
}

impl Deals {
    #[inline(always)]
    fn deal(game: &Honey, dealer: &mut Dealer<'_>) -> Self {
        let (mut ranks, mut balls) = ([[0; LANES]; ROAMING], [[0; LANES]; BALLS]);
        dealer.ranks(OPEN as u8, &mut ranks);
        dealer.distinct(NUMBERS as u8, &mut balls);
        let mut roaming = ranks;
        dealer.make_distinct(&mut roaming);
        let mut start = Self::rank_of_start(&roaming, game.layout.open_starts, dealer);
        let mut apple = dealer.below(BLANK as u8);
        dealer.skip_taken(&[start], &mut apple);
        let helper =
            if game.has_helper() { Some(dealer.below(game.rules.visible_numbers())) } else { None };
        dealer.skip_taken(&ranks, &mut start);
        dealer.skip_taken(&ranks, &mut apple);
        Self { roaming, start, apple, balls, helper }
    }

    /// Picks an open start that no roaming number took, or the centre, and gives its rank among
    /// the slots that the roaming numbers leave.
    #[inline(always)]
    fn rank_of_start(roaming: &[Lanes], open_starts: u8, dealer: &mut Dealer<'_>) -> Lanes {
        const CENTRE_RANK: u8 = (OPEN - ROAMING) as u8;
        let mut choices = [open_starts + 1; LANES];
        for slots in roaming {
            for lane in 0..LANES {
                choices[lane] -= u8::from(slots[lane] < open_starts);
            }
        }
        let mut ranks = dealer.below_own(&choices);
        for lane in 0..LANES {
            ranks[lane] = if ranks[lane] + 1 == choices[lane] { CENTRE_RANK } else { ranks[lane] };
        }
        ranks
    }

    /// Gives each round in the form that [`unpack`] reads.
    #[inline(always)]
    fn play(&self, game: &Honey) -> Lanes {
        let layout = &game.layout;
        let mut hit = [Flags::NONE; NUMBERS];
        for ball in self.balls.iter().chain(&self.helper) {
            let ball = Decoded::new(ball, Flags::ALL);
            for number in 0..NUMBERS {
                hit[number] |= ball.equals(number);
            }
        }

        // Lucky is the last roaming number. Where it is hidden, its ball finds it and brings no bee.
        let found = if game.rules.lucky { hit[usize::from(LUCKY) - 1] } else { Flags::NONE };
        hit[usize::from(LUCKY) - 1] = hit[usize::from(LUCKY) - 1] & !found;

        let (mut bees, mut honey) = (EMPTY, EMPTY);
        for (&index, hit) in layout.fixed.iter().zip(hit) {
            bees[index] = hit;
        }
        let mut roaming = [Decoded::NOWHERE; ROAMING];
        for ((decoded, slots), &hit) in roaming.iter_mut().zip(&self.roaming).zip(&hit[FIXED..]) {
            *decoded = Decoded::new(slots, hit);
        }
        let lucky = Decoded::new(&self.roaming[usize::from(LUCKY) - 1 - FIXED], found);
        let start = Decoded::new(&self.start, Flags::ALL);
        for (slot, &index) in layout.slots.iter().enumerate() {
            bees[index] = roaming.iter().fold(Flags::NONE, |any, number| any | number.equals(slot));
            honey[index] = start.equals(slot) | lucky.equals(slot);
        }

        spread(&mut honey, &bees);

        let (apple, mut won) = (Decoded::new(&self.apple, Flags::ALL), Flags::NONE);
        let mut counted = [Flags::NONE; CELLS];
        for (slot, &index) in layout.slots.iter().enumerate() {
            won |= apple.equals(slot) & honey[index];
            counted[slot] = honey[index] & !lucky.equals(slot);
        }
        for (counted, &index) in counted[SLOTS..].iter_mut().zip(&layout.fixed) {
            *counted = honey[index];
        }
        let mut digits = [found; 8];
        digits[..6].copy_from_slice(&Flags::count::<6>(&mut counted));
        digits[7] = won;
        Flags::to_numbers(&digits)
    }
}

pub(super) fn sample(
    game: &Honey,
    sampler: &mut Sampler,
    instructions: Instructions,
    rounds: u32,
    mut each: impl FnMut(Outcome),
) {
    for size in batches(rounds) {
        let results = play_batch(game, sampler, instructions);
        results[..size].iter().for_each(|&packed| each(unpack(game, packed)));
    }
}

/// Adds the outcomes of this many rounds to `counts`, with one lookup for each distinct outcome.
pub(super) fn count(
    game: &Honey,
    sampler: &mut Sampler,
    instructions: Instructions,
    rounds: u32,
    counts: &mut Counts<Outcome>,
) {
    let mut by_byte = [0; 256];
    for size in batches(rounds) {
        let results = play_batch(game, sampler, instructions);
        results[..size].iter().for_each(|&packed| by_byte[usize::from(packed)] += 1);
    }
    for (packed, count) in (0..=u8::MAX).zip(by_byte).filter(|&(_, count)| count > 0) {
        counts.add(unpack(game, packed), count);
    }
}

fn play_batch(game: &Honey, sampler: &mut Sampler, instructions: Instructions) -> Lanes {
    let deals = instructions.run(
        #[inline(always)]
        || Deals::deal(game, &mut instructions.dealer(sampler)),
    );
    results_of(game, &deals, instructions)
}

/// Plays dealt rounds. It is not generic, so that the kernel is compiled only once for each set of
/// instructions.
fn results_of(game: &Honey, deals: &Deals, instructions: Instructions) -> Lanes {
    instructions.run(
        #[inline(always)]
        || deals.play(game),
    )
}

/// Plays one deal, in every lane.
pub(super) fn play(game: &Honey, deal: &Deal, instructions: Instructions) -> Outcome {
    let slot = |cell: usize| [game.layout.slot_of(cell); LANES];
    let number = |number: u8| [number - 1; LANES];
    let deals = Deals {
        roaming: std::array::from_fn(|index| slot(deal.cells[FIXED + index])),
        start: slot(deal.start),
        apple: slot(deal.apple),
        balls: deal.balls.map(number),
        helper: deal.helper.map(number),
    };
    unpack(game, results_of(game, &deals, instructions)[0])
}
