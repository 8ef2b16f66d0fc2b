//! Gold and XP over the rounds of a plan.

use prob_core::{message, within};

use super::{Purse, Strategy};
use crate::{Error, MAX_BUDGET, MAX_ROUNDS, ShopRules, error::given};

/// The rules of gold and XP, as far as one plan needs them.
#[derive(Clone, Debug)]
pub(super) struct Economy {
    pub(super) reroll: u32,
    pub(super) rounds: u32,
    gold: u32,
    income: u32,
    interest_every: u32,
    interest_cap: u32,
    /// The amounts of XP that are worth buying in all, in ascending order.
    pub(super) stops: Vec<Stop>,
}

/// An amount of XP bought. Buying any sooner than it completes a level only loses interest, so the
/// amounts in between need no states.
#[derive(Clone, Debug)]
pub(super) struct Stop {
    /// What it costs, from none.
    pub(super) gold: u32,
    /// The level that it gives in each round.
    pub(super) levels: Vec<u32>,
}

impl Economy {
    pub(super) fn new(
        rules: &ShopRules,
        level: u32,
        purse: Purse,
        strategy: Strategy,
    ) -> Result<Self, Error> {
        let (xp, income) = (&rules.file.xp, &rules.file.income);
        let rounds = within(message!("the number of rounds"), purse.rounds, 1..=MAX_ROUNDS)?;
        let if_later = |value, key| if rounds > 1 { given(value, key) } else { Ok(0) };
        let mut economy = Self {
            reroll: rules.reroll_gold()?,
            rounds,
            gold: within(message!("the gold"), purse.gold, 0..=MAX_BUDGET)?,
            income: if_later(income.per_round, "income.per_round")?,
            interest_every: if_later(income.interest_every, "income.interest_every")?,
            interest_cap: if_later(income.interest_cap, "income.interest_cap")?,
            stops: Vec::new(),
        };
        let free_xp = if_later(xp.free_per_round, "xp.free_per_round")?;
        let top = xp.top_level.unwrap_or(*rules.levels().end()).max(level);
        let to_leave =
            |level| given(xp.to_leave.get(&level).copied(), &format!("xp.to_leave.{level}"));
        if purse.xp > 0 {
            let most = if level == top { 0 } else { to_leave(level)? - 1 };
            within(message!("the XP held at level {level}", level), purse.xp, 0..=most)?;
        }
        let level_with = |bought_xp: u32, round: u32| {
            let (mut level, mut xp) = (level, purse.xp + bought_xp + round * free_xp);
            while level < top && xp > 0 && xp >= to_leave(level)? {
                (level, xp) = (level + 1, xp - to_leave(level)?);
            }
            Ok(level)
        };
        let levels = |bought_xp| {
            (0..rounds).map(|round| level_with(bought_xp, round)).collect::<Result<_, Error>>()
        };

        economy.stops.push(Stop { gold: 0, levels: levels(0)? });
        if matches!(strategy, Strategy::Best | Strategy::LevelNow) && level < top {
            let each = given(xp.per_purchase, "xp.per_purchase")?;
            let price = given(xp.purchase_gold, "xp.purchase_gold")?;
            for purchases in 1..=economy.most_wealth(rounds - 1) / price {
                let stop = Stop { gold: purchases * price, levels: levels(purchases * each)? };
                if strategy == Strategy::LevelNow
                    && stop.levels[0] > level
                    && stop.gold <= purse.gold
                {
                    return Ok(Self { stops: vec![stop], ..economy });
                }
                if economy.stops.last().is_some_and(|last| last.levels != stop.levels) {
                    economy.stops.push(stop);
                }
            }
        }
        if strategy == Strategy::LevelNow { Err(Error::CannotLevel) } else { Ok(economy) }
    }

    /// The most wealth that a round can begin with, if no XP is bought.
    pub(super) fn most_wealth(&self, round: u32) -> u32 {
        self.gold + round * (self.income + self.interest_cap)
    }

    /// What the next round brings a player who ends this one with `gold`.
    pub(super) fn earnings(&self, gold: u32) -> u32 {
        self.income + (gold / self.interest_every).min(self.interest_cap)
    }

    /// The gold that earns all the interest there is.
    pub(super) fn full_interest(&self) -> u32 {
        self.interest_every * self.interest_cap
    }
}
