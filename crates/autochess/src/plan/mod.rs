//! Roll, level or wait: the best policy, and the simple ones to hold it against.

mod economy;
mod solve;

use std::{collections::BTreeMap, fmt};

use economy::Economy;
use prob_core::{Chance, Proportion, Quantity, Run, Simulation, Step};
use solve::{Move, Point};

use crate::{
    Error, Obstacle, Position, ShopRules,
    hunt::{Bought, Hunt},
    offers::Offers,
    pool::Pool,
    roll_down::solve::rounded,
    rules::Shop,
    states::States,
};

/// What a player has to spend, and for how long.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Purse {
    gold: u32,
    xp: u32,
    rounds: u32,
}

impl Purse {
    /// This much gold, no XP towards the next level, and only this round.
    pub fn new(gold: u32) -> Self {
        Self { gold, xp: 0, rounds: 1 }
    }

    /// The same, holding this much XP towards the next level.
    pub fn with_xp(self, xp: u32) -> Self {
        Self { xp, ..self }
    }

    /// The same, to succeed by the end of this many rounds, this one included.
    ///
    /// Each later round gives interest, income, free XP and then a free shop. The rest of the lobby
    /// stands still.
    pub fn with_rounds(self, rounds: u32) -> Self {
        Self { rounds, ..self }
    }
}

/// What a plan is free to do. Each buys the best copies, and spends everything in the last round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// Roll, buy XP or wait, whichever is best at each point.
    Best,
    /// Never buy XP.
    Stay,
    /// Buy the next level at once, and no XP after that.
    LevelNow,
    /// Never buy XP, and roll only the gold above what earns full interest.
    SlowRoll,
    /// Never buy XP, and roll every round for as long as the needed copies can still be paid for.
    AllIn,
}

/// What to do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Action {
    /// Pay for a new shop.
    Roll,
    /// Buy XP.
    Level {
        /// How much to spend on it.
        gold: u32,
    },
    /// End the round.
    Wait,
    /// Nothing, since the goal is met or cannot be.
    Stop,
}

/// `roll`, `level`, `wait` or `stop`.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Roll => "roll",
            Self::Level { .. } => "level",
            Self::Wait => "wait",
            Self::Stop => "stop",
        })
    }
}

/// A policy for every point that a position can come to, with its chance of success.
#[derive(Clone)]
pub struct Plan {
    hunt: Hunt,
    states: States,
    economy: Economy,
    strategy: Strategy,
    /// By level.
    shops: BTreeMap<u32, (Shop, Offers<f64>)>,
    /// The chance of success by round, then by stop, then by wealth and state.
    values: Vec<Vec<Vec<f64>>>,
}

impl ShopRules {
    /// Finds the best policy that a strategy allows.
    ///
    /// The time is linear in the gold.
    ///
    /// # Errors
    ///
    /// If the position is impossible or too large, needs a value that the rules lack, or cannot
    /// pay for [`Strategy::LevelNow`].
    pub fn plan(
        &self,
        position: &Position,
        purse: Purse,
        strategy: Strategy,
    ) -> Result<Plan, Error> {
        self.plan_unless(position, purse, strategy, &|| false)
    }

    /// The best policy, unless `cancelled` returns true first. It is asked at each amount of gold.
    ///
    /// # Errors
    ///
    /// As for [`plan`](Self::plan), or [`Error::Cancelled`].
    pub fn plan_unless(
        &self,
        position: &Position,
        purse: Purse,
        strategy: Strategy,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Plan, Error> {
        let hunt = Hunt::new(self, position)?;
        let economy = Economy::new(self, position.level, purse, strategy)?;
        Plan::solve(self, hunt, economy, strategy, cancelled)
    }
}

impl Plan {
    /// The chance of success, with its tolerance.
    ///
    /// # Errors
    ///
    /// If the rules have a blacklist. The policy is then the best for a shop without one, and only
    /// [`simulate`](Self::simulate) can say how it does.
    pub fn success(&self) -> Result<Quantity, Error> {
        if self.hunt.blacklist {
            return Err(Error::Blacklist);
        }
        let Economy { rounds, reroll, .. } = self.economy;
        let shops = rounds + self.economy.most_wealth(rounds - 1) / reroll;
        let offers = self.shops.values().map(|(_, offers)| offers.from(0).len()).max();
        Ok(rounded(self.layer(self.start())[0], shops, offers.unwrap_or(0)))
    }

    /// What to do now. Where moves tie, rolling comes before waiting, and waiting before XP.
    pub fn action(&self) -> Action {
        let stops = &self.economy.stops;
        let (mut point, mut scratch) = (self.start(), vec![0; self.states.all.len()]);
        // XP is bought stop by stop, but a player wants to know the whole amount.
        let next = loop {
            match self.best_move(point, 0, &mut scratch).0 {
                Some(Move::BuyXp(next)) => point = next,
                next => break next,
            }
        };
        match (stops[point.stop].gold, next) {
            (_, None) => Action::Stop,
            (gold @ 1.., _) => Action::Level { gold },
            (_, Some(Move::Wait(_))) => Action::Wait,
            _ => Action::Roll,
        }
    }

    /// What keeps a want from being met at every level within reach.
    pub fn obstacles(&self) -> Vec<Obstacle> {
        let highest = self.shops.keys().max().copied().unwrap_or(0);
        let shops: Vec<&Shop> = self.shops.values().map(|(shop, _)| shop).collect();
        let mut obstacles = self.hunt.obstacles(highest, &shops);
        let copies = self.hunt.price_of_the_rest(&Bought::default());
        let needed = copies + u64::from(self.economy.reroll);
        let short = self.economy.rounds == 1 && copies > 0 && needed > self.start().wealth.into();
        obstacles.extend(short.then_some(Obstacle::TooLittleGold { needed }));
        obstacles
    }

    /// Follows the policy through the plain shop, and says whether it met the goal.
    pub fn play(&self, chance: &mut impl Chance) -> bool {
        let scratch = std::cell::RefCell::new(vec![0; self.states.all.len()]);
        let end = chance.steps(
            u32::MAX,
            (Pool::new(&self.hunt), self.start()),
            |(mut pool, point), chance| {
                let state = self.states.number(&pool.bought);
                let next = self.best_move(point, state, &mut scratch.borrow_mut()).0;
                let point = match next {
                    None => return Step::Done(self.states.all[state].met),
                    Some(Move::BuyXp(point)) => return Step::Next((pool, point)),
                    Some(Move::Roll(point)) => point,
                    Some(Move::Wait(point)) => {
                        pool.lift_blacklist();
                        point
                    }
                };
                let slots = pool.deal(&self.hunt, &self.shop(point).0, chance);
                let shown: Vec<usize> =
                    slots.iter().filter_map(|slot| slot.want(&self.hunt)).collect();
                let target = &self.states.all[self.best_purchase(point, state, &shown)].bought;
                pool.close(&self.hunt, &slots, |want, bought| bought[want] < target[want]);
                Step::Next((pool, point))
            },
        );
        matches!(end, Step::Done(true))
    }

    /// Simulates [`play`](Self::play), which follows the blacklist if there is one.
    pub fn simulate(&self, simulation: &Simulation) -> Run<Proportion> {
        simulation.run(|chance, successes: &mut Proportion| successes.record(self.play(chance)))
    }

    /// The best state that some of the copies on show lead to. On a tie, it buys.
    fn best_purchase(&self, point: Point, state: usize, shown: &[usize]) -> usize {
        let Some((&want, rest)) = shown.split_first() else { return state };
        let left = self.best_purchase(point, state, rest);
        if self.states.all[state].bought[want] == self.states.caps[want] {
            return left;
        }
        let (taken, values) =
            (self.best_purchase(point, state + self.states.strides[want], rest), self.layer(point));
        if values[taken] >= values[left] && values[taken] > 0.0 { taken } else { left }
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan")
            .field("strategy", &self.strategy)
            .field("success", &self.success())
            .field("action", &self.action())
            .finish_non_exhaustive()
    }
}
