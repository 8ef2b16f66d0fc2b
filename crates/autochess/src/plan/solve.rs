//! The dynamic program of a plan. As in a roll-down, wealth is the gold in hand plus the gold spent
//! on copies.

use std::collections::BTreeMap;

use super::{Plan, Strategy, economy::Economy};
use crate::{
    Error, ShopRules, error::poll, hunt::Hunt, offers::Offers, roll_down::solve::MAX_WORK,
    rules::Shop, states::States,
};

/// The most that a plan's tables may take, in bytes.
const MAX_MEMORY: f64 = 150e6;
/// A move must beat an earlier one by this share, so that rounding never decides between them.
const TIE: f64 = 1e-14;

/// Where a player stands, but for the copies bought.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Point {
    round: u32,
    pub(super) stop: usize,
    pub(super) wealth: u32,
}

/// A move, with where it leads. Rolling and waiting both show a shop there.
#[derive(Clone, Copy, Debug)]
pub(super) enum Move {
    Roll(Point),
    Wait(Point),
    BuyXp(Point),
}

impl Plan {
    pub(super) fn solve(
        rules: &ShopRules,
        hunt: Hunt,
        economy: Economy,
        strategy: Strategy,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Self, Error> {
        let mut shops = BTreeMap::new();
        for &level in economy.stops.iter().flat_map(|stop| &stop.levels) {
            shops.insert(level, rules.shop(level)?);
        }
        let slots = shops.values().map(|shop| shop.slots).max().unwrap_or(0);
        let states = States::new(&hunt, &hunt.prices(), slots)?;

        let wealths = |round, stop: usize| {
            (economy.most_wealth(round) + 1).saturating_sub(economy.stops[stop].gold)
        };
        let in_round =
            |round| (0..economy.stops.len()).map(move |stop| f64::from(wealths(round, stop)));
        let points: f64 = (0..economy.rounds).flat_map(in_round).sum();
        let memory =
            8.0 * points * states.all.len() as f64 + 16.0 * states.size(slots) * shops.len() as f64;
        if points * states.size(slots) > MAX_WORK || memory > MAX_MEMORY {
            return Err(Error::TooLarge);
        }

        let table = |round, stop| vec![0.0; wealths(round, stop) as usize * states.all.len()];
        let values = (0..economy.rounds)
            .map(|round| (0..economy.stops.len()).map(|stop| table(round, stop)).collect());
        let with_offers = |(level, shop): (u32, Shop)| {
            let offers = Offers::new(&hunt, &states, &shop);
            (level, (shop, offers))
        };
        let (values, shops) = (values.collect(), shops.into_iter().map(with_offers).collect());
        let mut plan = Self { hunt, states, economy, strategy, shops, values };
        plan.fill(cancelled)?;
        Ok(plan)
    }

    /// Every move leads to a later round, a later stop or less wealth, so those come first.
    fn fill(&mut self, cancelled: &dyn Fn() -> bool) -> Result<(), Error> {
        let count = self.states.all.len();
        let mut scratch = vec![0; count];
        for round in (0..self.economy.rounds).rev() {
            for stop in (0..self.economy.stops.len()).rev() {
                for wealth in 0..self.values[round as usize][stop].len() / count {
                    poll(cancelled)?;
                    let point = Point { round, stop, wealth: wealth as u32 };
                    for state in 0..count {
                        let value = self.best_move(point, state, &mut scratch).1;
                        self.values[round as usize][stop][wealth * count + state] = value;
                    }
                }
            }
        }
        Ok(())
    }

    /// The best move, if any has a chance, and the chance of success.
    pub(super) fn best_move(
        &self,
        point: Point,
        state: usize,
        scratch: &mut [u32],
    ) -> (Option<Move>, f64) {
        let held = &self.states.all[state];
        let Some(gold) = point.wealth.checked_sub(held.spent) else { return (None, 0.0) };
        if held.met {
            return (None, 1.0);
        }
        let Economy { reroll, rounds, ref stops, .. } = self.economy;
        let has_next_round = point.round + 1 < rounds;
        let reserve = match self.strategy {
            Strategy::SlowRoll if has_next_round => Some(self.economy.full_interest().into()),
            Strategy::AllIn if has_next_round => Some(self.hunt.price_of_the_rest(&held.bought)),
            _ => None,
        };
        let rolls = u64::from(gold) >= u64::from(reroll) + reserve.unwrap_or(0);
        let waits = has_next_round && !(rolls && reserve.is_some());
        let xp_price = stops.get(point.stop + 1).map(|next| next.gold - stops[point.stop].gold);

        let moves = [
            rolls.then(|| Move::Roll(Point { wealth: point.wealth - reroll, ..point })),
            waits.then(|| {
                let wealth = point.wealth + self.economy.earnings(gold);
                Move::Wait(Point { round: point.round + 1, wealth, ..point })
            }),
            xp_price.filter(|&price| price <= gold).map(|price| {
                Move::BuyXp(Point { stop: point.stop + 1, wealth: point.wealth - price, ..point })
            }),
        ];
        moves.into_iter().flatten().fold((None, 0.0), |best, next| {
            let value = match next {
                Move::Roll(to) | Move::Wait(to) => {
                    self.shop(to).1.value(state, self.layer(to), scratch)
                }
                Move::BuyXp(to) => self.layer(to)[state],
            };
            if value > best.1 * (1.0 + TIE) { (Some(next), value) } else { best }
        })
    }

    pub(super) fn start(&self) -> Point {
        Point {
            round: 0,
            stop: 0,
            wealth: self.economy.most_wealth(0) - self.economy.stops[0].gold,
        }
    }

    /// The chance of success from every state, at this point.
    pub(super) fn layer(&self, point: Point) -> &[f64] {
        let count = self.states.all.len();
        &self.values[point.round as usize][point.stop][point.wealth as usize * count..][..count]
    }

    pub(super) fn shop(&self, point: Point) -> &(Shop, Offers<f64>) {
        &self.shops[&self.economy.stops[point.stop].levels[point.round as usize]]
    }
}
