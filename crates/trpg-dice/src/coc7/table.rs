//! Opposed rolls for many pairs of skills, in small integers.

use std::ops::RangeInclusive;

use prob_core::{BigUint, Dist, Prob};

use super::round::with_ties_rolled_off;
use super::{BothFail, Check, Level, OpposedOdds, Round};
use crate::exact::weighted;

const ROUNDS: [Round; 4] = [Round::A, Round::B, Round::Tie, Round::BothFail];

/// How the rounds that levels and skills leave open are settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TieRules {
    pub(super) policy: BothFail,
    pub(super) rolls_off: bool,
}

/// How many of the 100 rolls reach each level.
#[derive(Clone, Copy)]
struct LevelCounts {
    skill: u32,
    rolls: [u16; 6],
}

impl LevelCounts {
    fn new(skill: u32) -> Self {
        let (check, mut rolls) = (Check::plain(skill), [0; 6]);
        (1..=100).for_each(|roll| rolls[check.grade(roll) as usize] += 1);
        Self { skill, rolls }
    }

    fn failures(self) -> u16 {
        self.rolls[Level::Fumble as usize] + self.rolls[Level::Failure as usize]
    }
}

/// One round, in ways out of 10,000.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Cell {
    /// In the order of `ROUNDS`.
    ways: [u16; 4],
    both_fail: u16,
}

impl Cell {
    #[inline]
    fn new(a: LevelCounts, b: LevelCounts, policy: BothFail) -> Self {
        // It goes up the levels. `a_beats` is how many of B's rolls lie below the present level,
        // and `b_beats` how many of A's.
        let both_fail = a.failures() * b.failures();
        let (lowest, mut a_beats, mut b_beats, undecided) = match policy {
            BothFail::Compare => (Level::Fumble, 0, 0, 0),
            _ => (Level::Regular, b.failures(), a.failures(), both_fail),
        };
        let (mut ways, mut same_level) = ([0, 0, 0, undecided], 0);
        for level in lowest as usize..Level::ALL.len() {
            ways[Round::A as usize] += a.rolls[level] * a_beats;
            ways[Round::B as usize] += b.rolls[level] * b_beats;
            same_level += a.rolls[level] * b.rolls[level];
            a_beats += b.rolls[level];
            b_beats += a.rolls[level];
        }
        ways[Round::won_by(a.skill.cmp(&b.skill)) as usize] += same_level;
        Self { ways, both_fail }
    }

    fn odds(self, TieRules { policy, rolls_off }: TieRules) -> OpposedOdds {
        let round = weighted(ROUNDS.into_iter().zip(self.ways.map(BigUint::from)));
        let both_fail = Prob::new(self.both_fail, 10_000).expect("two d100s fall in 10,000 ways");
        let round = if rolls_off { with_ties_rolled_off(&round) } else { round };
        OpposedOdds::of_round(&round, both_fail, policy)
    }
}

/// Every opposed roll between skills from 1 to 99, with no bonus dice and ties going to the higher
/// skill. It holds whole numbers, and makes fractions only when asked.
///
/// ```
/// use trpg_dice::coc7::{BothFail, OpposedTable};
///
/// let table = OpposedTable::new(BothFail::Compare);
/// assert_eq!(table.odds(45, 55).unwrap().a().to_string(), "569/2000");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpposedTable {
    tie_rules: TieRules,
    cells: Vec<Cell>,
}

impl OpposedTable {
    /// The skills along each side.
    pub const SKILLS: RangeInclusive<u32> = 1..=99;

    /// Computes all 9,801 pairs.
    pub fn new(policy: BothFail) -> Self {
        let sides: Vec<LevelCounts> = Self::SKILLS.map(LevelCounts::new).collect();
        let mut cells = Vec::with_capacity(sides.len() * sides.len());
        for &a in &sides {
            cells.extend(sides.iter().map(|&b| Cell::new(a, b, policy)));
        }
        Self { tie_rules: TieRules { policy, rolls_off: false }, cells }
    }

    /// Breaks ties by [`TieBreak::RollOff`](super::TieBreak::RollOff).
    #[must_use]
    pub fn with_roll_off(self) -> Self {
        Self { tie_rules: TieRules { rolls_off: true, ..self.tie_rules }, ..self }
    }

    /// The odds of skill `a` against skill `b`, if both are in the table.
    pub fn odds(&self, a: u32, b: u32) -> Option<OpposedOdds> {
        let index = |skill| Self::SKILLS.contains(&skill).then(|| skill as usize - 1);
        Some(self.cells[index(a)? * Self::SKILLS.count() + index(b)?].odds(self.tie_rules))
    }
}

/// The odds when both values are rolled first. Every value must be a skill.
pub(super) fn rolled(a: &Dist<i64>, b: &Dist<i64>, tie_rules: TieRules) -> OpposedOdds {
    let cells = a.combine(b, |&a, &b| {
        Cell::new(LevelCounts::new(a as u32), LevelCounts::new(b as u32), tie_rules.policy)
    });
    let odds: Vec<_> = cells.weights().map(|(cell, ways)| (cell.odds(tie_rules), ways)).collect();
    OpposedOdds {
        ending: mixed(&odds, |odds| odds.ending.clone()),
        both_fail: mixed(&odds, |odds| Dist::bernoulli(&odds.both_fail)).prob(&true),
        again: mixed(&odds, |odds| odds.again.clone()),
    }
}

/// One part of the odds, over all these weighted pairs of skills.
fn mixed<T: Ord>(
    odds: &[(OpposedOdds, &BigUint)],
    part: impl Fn(&OpposedOdds) -> Dist<T>,
) -> Dist<T> {
    Dist::mix(odds.iter().map(|&(ref odds, ways)| (part(odds), ways.clone())))
        .expect("a distribution has an outcome")
}
