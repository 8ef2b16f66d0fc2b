//! Bingo Balloon.
//!
//! A diamond of 25 cells has 24 lines, of 3 to 7 cells. The player has one balloon, and another for
//! each marked cell hit by the first five balls. After ball 5 the balloons make their cells FREE, and
//! each that stands on a drawn number raises the multiplier.

mod board;
mod policy;

use std::sync::{Arc, OnceLock};

use board::{CELLS, MAX_BALLOONS, check_balloons};
pub use board::{Placement, Position, ROWS};
use policy::Policy;
use prob_core::preset;
use prob_core::rules::{self, Preset, RulesError, Sheet};
use prob_core::{Chance, Dist, message, translatable};

use crate::balls::{BEFORE_CHOICE, Balls, cells_holding, draw_balls, last_three};
use crate::choice::{self, Card, ONE_NUMBER_A_CELL, Paylines, PaysByLength, Prospect};
use crate::sets::{CellSet, NumberSet};
use crate::show::centred_rows;
use crate::tables::Weights;
use crate::{
    Breakdown, Drawn, Error, Finish, Frame, Game, Instructions, Lines, Objective, Outcomes, Pay,
    Prize, Quest, Solution, Solver,
};

/// Bingo Balloon, from the preset `bingo-balloon` or from a rules file.
///
/// As a [`Solver`] it finds the best cells for the balloons. As a [`Game`] it is played with a best
/// placement, exactly. The balloons come from the marked cells, unless
/// [`with_balloons`](Self::with_balloons) fixes their number.
#[derive(Clone, Debug)]
pub struct BingoBalloon {
    paylines: Paylines,
    marked_weights: Weights,
    top_prize_from: Pay,
    /// The number of balloons in every round, if it is fixed.
    balloons: Option<u32>,
    /// The best play for each number of balloons. Each is worked out when it is first needed,
    /// and the game's clones share it.
    policies: Arc<[OnceLock<Policy>; MAX_BALLOONS as usize + 1]>,
    sheet: Sheet,
}

/// Everything random in a round of Bingo Balloon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    /// The cells that each earn a balloon if they are hit by ball 5.
    marked: CellSet,
    balloons: u32,
    balls: Balls,
}

impl Deal {
    /// What the player sees after ball 5. The numbers stand in order, which affects no chance.
    pub fn position(&self) -> Position {
        Position { balloons: self.balloons, ..Position::of_cells(Drawn::first_of(self.balls)) }
    }

    /// The balls, in the order drawn.
    pub fn balls(&self) -> [u8; 8] {
        self.balls
    }
}

/// What a round of Bingo Balloon comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Outcome {
    /// How many balloons the player had.
    pub balloons: u8,
    /// The completed lines.
    pub lines: Lines,
    /// What their pay is multiplied by.
    pub multiplier: u8,
}

/// How a card stands once these cells are hit and these have balloons.
fn prospect(hits: CellSet, balloons: CellSet) -> Prospect {
    Prospect {
        lit: hits | balloons,
        pool: NumberSet::ALL.without(hits.as_numbers()),
        balls: 3,
        multiplier: 1 + (hits & balloons).len(),
        boosts: balloons.without(hits).as_numbers(),
    }
}

/// The cells that the first five balls hit, on a card with its numbers in order.
fn first_hits(balls: Balls) -> CellSet {
    NumberSet::of_numbers(&balls[..BEFORE_CHOICE]).as_cells()
}

impl BingoBalloon {
    /// Gives the player this many balloons in every round.
    ///
    /// # Errors
    ///
    /// If there are more than four.
    pub fn with_balloons(self, balloons: u32) -> Result<Self, Error> {
        Ok(Self { balloons: Some(check_balloons(balloons)?), ..self })
    }

    /// The move of a player who takes the most complete lines, and then the most that are one cell
    /// short. It is a blogger's shortcut, and only a stand-in for the machine's own placer.
    pub fn shortcut(&self, position: &Position) -> Placement {
        let hits = cells_holding(&position.numbers, position.drawn.set());
        let placements = self.choices(position);
        let lit: Vec<CellSet> = placements.iter().map(|cells| hits | cells.0).collect();
        placements[self.paylines.shortcut(&lit)]
    }

    fn card(&self) -> Card<'_> {
        Card { paylines: &self.paylines, numbers: &ONE_NUMBER_A_CELL }
    }

    fn policy(&self, balloons: u32) -> &Policy {
        self.policies[balloons as usize].get_or_init(|| Policy::new(self.card(), balloons))
    }

    /// The best placement for a deal.
    fn placement(&self, deal: &Deal) -> Placement {
        self.policy(deal.balloons).placement(first_hits(deal.balls))
    }

    /// The distribution of the number of balloons that the player has.
    fn balloon_counts(&self) -> Option<Dist<u32>> {
        if let Some(balloons) = self.balloons {
            return Some(Dist::constant(balloons));
        }
        let hit = |(index, weight): (usize, u32)| {
            let marked_hit =
                Dist::hypergeometric(CELLS as u32, index as u32 + 1, BEFORE_CHOICE as u32);
            Some((marked_hit.ok()?.map(|hit| 1 + hit), weight))
        };
        Dist::mix(self.marked_weights.possible().filter_map(hit)).ok()
    }
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    marked_weights: Weights,
    top_prize_from: Pay,
    pays: PaysByLength,
}

impl rules::Rules for BingoBalloon {
    const PRESETS: &'static [Preset] = &[preset!("bingo-balloon", "ビンゴバルーン")];

    fn from_toml(text: &str) -> Result<Self, RulesError> {
        rules::load(text, Self::PRESETS, |file: File, sheet| {
            file.marked_weights.check_len("marked_weights", 1..=3, |count| {
                message!(
                    "there are {count} weights; give one each for 1, 2 and 3 marked cells",
                    count
                )
            })?;
            Ok(Self {
                paylines: Paylines::new(board::lines(), &file.pays)?,
                marked_weights: file.marked_weights,
                top_prize_from: file.top_prize_from,
                balloons: None,
                policies: Arc::default(),
                sheet,
            })
        })
    }

    fn sheet(&self) -> &Sheet {
        &self.sheet
    }
}

impl Solver for BingoBalloon {
    type Position = Position;
    type Choice = Placement;

    fn drawn(&self, position: &Position) -> Drawn {
        position.drawn
    }

    fn choices(&self, position: &Position) -> Vec<Placement> {
        CellSet::all_of_size(CELLS, position.balloons).map(Placement).collect()
    }

    fn finish(&self, position: &Position, placement: Placement, last: [u8; 3]) -> Finish {
        let (placed, held) = (placement.0.len(), position.balloons);
        assert!(
            placed <= held,
            "{placed} balloons are placed, but the position has {held}; take one of its `choices`"
        );
        let balls = position.drawn.set() | position.drawn.set_of_last(last);
        let mut lit = position.numbers.map(|number| balls.has_number(number));
        let mut multiplier = 1;
        for cell in placement.cells() {
            multiplier += u8::from(lit[cell - 1]);
            lit[cell - 1] = true;
        }
        Finish::new(&self.paylines, &lit, multiplier)
    }

    fn solve_using(
        &self,
        position: &Position,
        objective: Objective,
        instructions: Instructions,
    ) -> Solution<Placement> {
        let hits = cells_holding(&position.numbers, position.drawn.set());
        Solution::new(objective, self.choices(position), |placements, objective| {
            let prospects: Vec<_> =
                placements.iter().map(|cells| prospect(hits, cells.0)).collect();
            self.card().totals::<32>(&prospects, objective, instructions)
        })
    }
}

impl Game for BingoBalloon {
    type Deal = Deal;
    type Outcome = Outcome;

    fn deal(&self, chance: &mut impl Chance) -> Deal {
        let count = if self.balloons.is_some() { 0 } else { 1 + self.marked_weights.draw(chance) };
        let marked = chance.subset(count as u32, CELLS as u32);
        let marked = CellSet::of(marked.into_iter().map(|cell| cell as usize));
        let balls = draw_balls(chance);
        let earned = 1 + (marked & first_hits(balls)).len();
        Deal { marked, balloons: self.balloons.unwrap_or(earned), balls }
    }

    fn play(&self, deal: &Deal) -> Outcome {
        let finish = self.finish(&deal.position(), self.placement(deal), last_three(deal.balls));
        Outcome {
            balloons: deal.balloons as u8,
            lines: finish.lines,
            multiplier: finish.multiplier,
        }
    }

    fn prize(&self, round: &Outcome) -> Prize {
        Prize::paying(self.paylines.pay(round.lines) * round.multiplier.into())
    }

    fn collected(&self, round: &Outcome) -> u8 {
        round.lines.total()
    }

    fn quests(&self) -> Vec<Quest<Outcome>> {
        let mut quests =
            choice::line_quests(&self.paylines, self.top_prize_from, |r: &Outcome| r.lines);
        quests.push(choice::three_lines(|round| round.lines.total()));
        quests
    }

    fn breakdowns(&self, outcomes: &Outcomes<Outcome>) -> Vec<Breakdown> {
        let rates = || {
            Breakdown::payout_rates(
                "payout_rate_by_balloons",
                translatable!("balloons"),
                self,
                outcomes,
                |r| r.balloons,
            )
        };
        self.balloons.is_none().then(rates).into_iter().collect()
    }

    fn show(&self, deal: &Deal) -> Vec<Frame> {
        let placement = self.placement(deal);
        let choice = message!("Best play: balloons on {placement}", placement);
        let key = message!("The deal ([ ] hit, ( ) balloon, + marked)");
        choice::frames(key, deal.balls, &choice, |balls, chosen| {
            centred_rows(&ROWS, |cell| {
                let (number, free) = (cell as u8 + 1, chosen && placement.0.contains(cell));
                let mark = if !chosen && deal.marked.contains(cell) { "+" } else { "" };
                choice::label(number, balls.contains(&number), free) + mark
            })
        })
    }

    fn exact(&self) -> Option<Outcomes<Outcome>> {
        let with_balloons = |&balloons: &u32| self.policy(balloons).outcomes(self).clone();
        Some(self.balloon_counts()?.flat_map(with_balloons).into())
    }
}
