//! The tuned Chain Bomber: several [`BitBoard`]s fall and match side by side, with no branch.
//!
//! Chains differ in length, so a processor that plays one round at a time mostly waits on branches
//! that it could not foresee. Here a board whose chain has ended idles until its neighbours' have.

use prob_core::lanes::{LANES, Lanes, for_each_flagged};

use super::bit_board::{BitBoard, BlastMasks, NEVER_HIT};
use super::chests::{Chests, PICKS};
use super::rules::Rules;
use super::{Deal, Outcome};
use crate::Instructions;
use crate::balls::{GROUPS, NUMBERS};
use crate::sets::ColumnSet;

/// How many boards fall side by side, as one *squad*. On x86-64 they fill a vector of AVX-512, and on
/// other processors two of 128 bits. More would idle longer for the longest chain among them.
const ABREAST: usize = if cfg!(target_arch = "x86_64") { 8 } else { 4 };
const SQUADS: usize = LANES / ABREAST;

/// One word for each round.
pub(super) type Words = [u64; LANES];

/// `LANES` dealt rounds. The first three fields are those of a [`BitBoard`].
#[repr(align(64))]
pub(super) struct Rounds {
    pub colour: [Words; 3],
    pub fate: [Words; 3],
    pub kind: [Words; 2],
    pub picks: [Lanes; PICKS],
    pub apple: Lanes,
}

/// What one group of balls did in each round.
#[derive(Clone, Copy)]
struct Aftermath {
    /// How often the pieces fell: once after the hit, and once after each match.
    falls: Lanes,
    empty_columns: Lanes,
}

impl Rounds {
    pub(super) const EMPTY: Self = Self {
        colour: [[0; LANES]; 3],
        fate: [[0; LANES]; 3],
        kind: [[0; LANES]; 2],
        picks: [[0; LANES]; PICKS],
        apple: [0; LANES],
    };

    /// Puts a plain deal in one lane.
    pub(super) fn set(&mut self, lane: usize, deal: &Deal) {
        let index = |number: u8| usize::from(number) - 1;
        let mut fates = [NEVER_HIT; NUMBERS];
        for (fate, group) in (1..).zip(GROUPS) {
            deal.balls[group].iter().for_each(|&ball| fates[index(ball)] = fate);
        }
        let board =
            BitBoard::new(&deal.card.pieces, |n| fates[index(n)], |n| deal.fallen[index(n)]);
        self.set_board(lane, board);
        self.picks.iter_mut().zip(deal.picks).for_each(|(picks, pick)| picks[lane] = pick);
        self.apple[lane] = deal.apple;
    }

    /// The board of the round in this lane.
    #[inline(always)]
    pub(super) fn board(&self, lane: usize) -> BitBoard {
        let Self { colour, fate, kind, .. } = self;
        BitBoard {
            colour: [colour[0][lane], colour[1][lane], colour[2][lane]],
            fate: [fate[0][lane], fate[1][lane], fate[2][lane]],
            kind: [kind[0][lane], kind[1][lane]],
        }
    }

    #[inline(always)]
    pub(super) fn set_board(&mut self, lane: usize, board: BitBoard) {
        let Self { colour, fate, kind, .. } = self;
        [colour[0][lane], colour[1][lane], colour[2][lane]] = board.colour;
        [fate[0][lane], fate[1][lane], fate[2][lane]] = board.fate;
        [kind[0][lane], kind[1][lane]] = board.kind;
    }

    /// Plays every round to its end.
    pub(super) fn play(
        &mut self,
        rules: &Rules,
        blasts: &BlastMasks,
        instructions: Instructions,
    ) -> [Outcome; LANES] {
        instructions.run(
            #[inline(always)]
            || {
                let mut groups =
                    [Aftermath { falls: [0; LANES], empty_columns: [0; LANES] }; GROUPS.len()];
                for (group, aftermath) in (1..).zip(&mut groups) {
                    let gone = self.strike(group, blasts);
                    *aftermath = self.let_fall(gone);
                }
                self.outcomes(rules, &groups)
            },
        )
    }

    /// Lets a group of balls hit, and returns the pieces that it destroys.
    #[inline(always)]
    fn strike(&mut self, group: u8, blasts: &BlastMasks) -> Words {
        let mut reached = self.reached_by(group, blasts);
        for lane in 0..LANES {
            let mut board = self.board(lane);
            reached[lane] = board.strike(board.hit_by(group), reached[lane]);
            self.set_board(lane, board);
        }
        reached
    }

    /// The cells that a group of balls hits, with all that the blasts of their bombs reach, one after
    /// another.
    #[inline(always)]
    fn reached_by(&self, group: u8, blasts: &BlastMasks) -> Words {
        // A bomb is lit from when it is reached until it has gone off.
        let (mut reached, mut lit) = ([0; LANES], [0; LANES]);
        for lane in 0..LANES {
            let board = self.board(lane);
            reached[lane] = board.hit_by(group);
            lit[lane] = reached[lane] & board.bombs();
        }
        // Each pass sets off one bomb on every board that has one lit, so no branch depends on how
        // many a board has.
        let (mut burning, mut count) = ([0u8; LANES], 0);
        for lane in 0..LANES {
            burning[count % LANES] = lane as u8;
            count += usize::from(lit[lane] != 0);
        }
        while count > 0 {
            for index in 0..std::mem::take(&mut count) {
                let lane = usize::from(burning[index % LANES]);
                let board = self.board(lane);
                let newly = board.blast_of_lowest(lit[lane], blasts) & !reached[lane];
                reached[lane] |= newly;
                lit[lane] = lit[lane] & lit[lane].wrapping_sub(1) | newly & board.bombs();
                burning[count % LANES] = lane as u8;
                count += usize::from(lit[lane] != 0);
            }
        }
        reached
    }

    /// Closes the boards up over what is `gone`, and follows each chain of matches to its end.
    #[inline(always)]
    fn let_fall(&mut self, mut gone: Words) -> Aftermath {
        let mut falls = [0u64; LANES];
        // Each pass takes one step in every squad of boards that is still falling. The squads do not
        // depend on each other, so the processor overlaps their steps.
        let mut falling: [usize; SQUADS] = std::array::from_fn(|squad| squad);
        let mut count = SQUADS;
        while count > 0 {
            for index in 0..std::mem::take(&mut count) {
                let (squad, mut any_gone) = (falling[index] % SQUADS, 0);
                for lane in squad * ABREAST..(squad + 1) * ABREAST {
                    let mut board = self.board(lane);
                    let left = board.remove_lowest(gone[lane]);
                    let has_landed = gone[lane] != 0 && left == 0;
                    falls[lane] = falls[lane].wrapping_add(has_landed.into());
                    gone[lane] = if has_landed { board.matching_blocks() } else { left };
                    any_gone |= gone[lane];
                    self.set_board(lane, board);
                }
                falling[count] = squad;
                count += usize::from(any_gone != 0);
            }
        }
        let mut aftermath = Aftermath { falls: [0; LANES], empty_columns: [0; LANES] };
        for lane in 0..LANES {
            aftermath.falls[lane] = falls[lane] as u8;
            aftermath.empty_columns[lane] = self.board(lane).empty_columns();
        }
        aftermath
    }

    /// Works out each round's outcome from what its groups of balls did.
    ///
    /// Most rounds win no column or earn no odds-up. Only the rest go through the rule for
    /// odds-ups.
    #[inline(always)]
    fn outcomes(&self, rules: &Rules, groups: &[Aftermath; GROUPS.len()]) -> [Outcome; LANES] {
        let rules = rules.odds_ups;
        let won = &groups[GROUPS.len() - 1].empty_columns;
        let (mut longest_chain, mut has_odds_ups) = ([0; LANES], [0; LANES]);
        for lane in 0..LANES {
            let most_falls = groups.iter().fold(0, |most, group| group.falls[lane].max(most));
            longest_chain[lane] = most_falls.saturating_sub((!rules.hit_counts).into());
            has_odds_ups[lane] =
                u8::from(longest_chain[lane] >= rules.from_chain && won[lane] != 0);
        }
        let mut outcomes: [Outcome; LANES] = std::array::from_fn(|lane| {
            Chests::without_odds_ups(ColumnSet::from_bits(won[lane]), longest_chain[lane])
                .outcome(self.apple[lane])
        });
        for_each_flagged(
            &has_odds_ups,
            #[inline(always)]
            |lane| {
                let mut chests = Chests::default();
                for group in groups {
                    if let Some(matches) = group.falls[lane].checked_sub(1) {
                        let pick = |index: usize| self.picks[index][lane];
                        let empty = ColumnSet::from_bits(group.empty_columns[lane]);
                        chests.settle(rules, pick, matches, empty);
                    }
                }
                outcomes[lane] = chests.outcome(self.apple[lane]);
            },
        );
        outcomes
    }
}
