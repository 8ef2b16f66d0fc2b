//! A position that has been checked against the rules.

use std::{
    collections::BTreeMap,
    fmt,
    ops::{Range, RangeInclusive},
};

use prob_core::{Message, ToMessage, message, within};

use crate::{
    Error, Holding, MAX_WANTS, Position, ShopRules,
    error::given,
    rules::{Egg, Shop},
};

/// Copies bought of each want, and then eggs.
pub(crate) type Bought = [u32; MAX_WANTS + 1];

/// What is being hunted, and what is left in the pool.
#[derive(Clone, Debug)]
pub(crate) struct Hunt {
    pub(crate) targets: Vec<Target>,
    /// How many of the targets must be completed.
    needed: usize,
    pub(crate) egg: Option<Egg>,
    pub(crate) blacklist: bool,
    /// The copies left of every unit, in order of cost. Within a cost, the wanted ones come first.
    pub(crate) left: Vec<u32>,
    /// Where each cost starts in `left`, and then where the last one ends.
    starts: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub(crate) cost: u32,
    pub(crate) need: u32,
    /// Its place in `left`.
    pub(crate) unit: usize,
}

/// Why a want cannot be met. Wants count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Obstacle {
    /// The shop never shows its cost at this level.
    NotOffered {
        /// Which want.
        want: u32,
        /// Its cost.
        cost: u32,
        /// The level.
        level: u32,
    },
    /// The pool has too few copies.
    TooFewLeft {
        /// Which want.
        want: u32,
        /// The copies that it needs.
        need: u32,
        /// The copies in the pool.
        left: u32,
    },
    /// The gold does not pay for one shop and the copies.
    TooLittleGold {
        /// The least that does.
        needed: u64,
    },
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_message().fmt(f)
    }
}

impl ToMessage for Obstacle {
    fn to_message(&self) -> Message {
        match self {
            Self::NotOffered { want, cost, level } => message!(
                "Want {want} costs {cost}, which is not offered at level {level}.",
                want,
                cost,
                level
            ),
            Self::TooFewLeft { want, need, left } => message!(
                "Want {want} needs {need} copies, but the pool has {left} left.",
                want,
                need,
                left
            ),
            Self::TooLittleGold { needed } => {
                message!("One shop and the copies cost {needed} gold.", needed)
            }
        }
    }
}

impl Hunt {
    pub(crate) fn new(rules: &ShopRules, position: &Position) -> Result<Self, Error> {
        within(message!("the level"), position.level, rules.levels())?;
        let wants = within(
            message!("the number of wants"),
            position.wants.len() as u64,
            1..=MAX_WANTS as u64,
        )? as u32;
        for want in &position.wants {
            rules.copies(want.cost)?;
        }
        let (taken, others) = out_of_the_pool(rules, position)?;

        let mut hunt = Self {
            targets: position
                .wants
                .iter()
                .map(|w| Target { cost: w.cost, need: w.need, unit: 0 })
                .collect(),
            needed: within(
                message!("the number of wants to meet"),
                position.needed.unwrap_or(wants),
                1..=wants,
            )? as usize,
            egg: position.egg.then(|| given(rules.egg, "egg")).transpose()?,
            blacklist: rules.has_blacklist(),
            left: Vec::new(),
            starts: vec![0],
        };
        for cost in rules.costs() {
            let wanted = hunt.targets.iter().filter(|target| target.cost == cost).count() as u32;
            // A shop that offers this cost insists on its units. For any other, they do not matter.
            let (copies, units) = (rules.copies(cost)?, rules.units(cost).unwrap_or(wanted));
            let unwanted = units
                - within(message!("the number of wants at cost {cost}", cost), wanted, 0..=units)?;
            for (target, &taken) in
                hunt.targets.iter_mut().zip(&taken).filter(|(t, _)| t.cost == cost)
            {
                target.unit = hunt.left.len();
                let what = message!("the copies taken of a unit of cost {cost}", cost);
                hunt.left.push(copies - within(what, taken, 0..=copies.into())? as u32);
            }
            let what = message!("the other copies taken at cost {cost}", cost);
            let gone = within(
                what,
                others.get(&cost).copied().unwrap_or(0),
                0..=u64::from(unwanted * copies),
            )? as u32;
            // Only the blacklist cares which units they are. They are spread as evenly as they go.
            hunt.left.extend((0..unwanted).map(|unit| copies - (gone + unit) / unwanted));
            hunt.starts.push(hunt.left.len());
        }
        Ok(hunt)
    }

    /// Where the units of these costs are in `left`.
    pub(crate) fn units(&self, costs: &RangeInclusive<u32>) -> Range<usize> {
        self.starts[*costs.start() as usize - 1]..self.starts[*costs.end() as usize]
    }

    /// A unit's cost, and its place among the units of that cost.
    pub(crate) fn name(&self, unit: usize) -> (u32, u32) {
        let cost = self.starts.partition_point(|&start| start <= unit);
        (cost as u32, (unit - self.starts[cost - 1]) as u32)
    }

    /// The place of the eggs in a [`Bought`].
    pub(crate) fn egg_index(&self) -> usize {
        self.targets.len()
    }

    /// The price of each thing in a [`Bought`].
    pub(crate) fn prices(&self) -> Bought {
        let mut prices = Bought::default();
        prices.iter_mut().zip(&self.targets).for_each(|(price, target)| *price = target.cost);
        prices[self.egg_index()] = self.egg.map_or(0, |egg| egg.gold);
        prices
    }

    /// The fewest copies that would still meet the goal. Eggs are kept to stand for the last ones.
    pub(crate) fn shortfall(&self, bought: &Bought) -> u64 {
        self.least(bought, |_| 1).saturating_sub(bought[self.egg_index()].into())
    }

    /// The least gold that could still buy what the goal needs.
    pub(crate) fn price_of_the_rest(&self, bought: &Bought) -> u64 {
        match self.egg {
            None => self.least(bought, |target| target.cost),
            Some(egg) => {
                let cheapest =
                    self.targets.iter().map(|target| target.cost).fold(egg.gold, u32::min);
                self.shortfall(bought) * u64::from(cheapest)
            }
        }
    }

    /// The total price of the missing copies of the targets that are cheapest to complete.
    fn least(&self, bought: &Bought, price: impl Fn(&Target) -> u32) -> u64 {
        let mut totals = [u64::MAX; MAX_WANTS];
        for ((total, target), bought) in totals.iter_mut().zip(&self.targets).zip(bought) {
            *total = u64::from(target.need - bought) * u64::from(price(target));
        }
        totals.sort_unstable();
        totals[..self.needed].iter().sum()
    }

    /// What keeps each want from being met at the best of these levels.
    pub(crate) fn obstacles(&self, level: u32, shops: &[&Shop]) -> Vec<Obstacle> {
        let obstacle = |(want, &Target { cost, need, unit }): (u32, &Target)| {
            let offered = shops.iter().any(|shop| shop.offers(cost));
            let left = self.left[unit];
            if need > left {
                Some(Obstacle::TooFewLeft { want, need, left })
            } else {
                (need > 0 && !offered).then_some(Obstacle::NotOffered { want, cost, level })
            }
        };
        (1..).zip(&self.targets).filter_map(obstacle).collect()
    }
}

/// The copies taken of each want, and of each cost's other units.
fn out_of_the_pool(
    rules: &ShopRules,
    position: &Position,
) -> Result<(Vec<u64>, BTreeMap<u32, u64>), Error> {
    let mut taken: Vec<u64> = position.wants.iter().map(|want| want.taken.into()).collect();
    let mut others = BTreeMap::new();
    for &(cost, copies) in &position.others {
        rules.units(cost)?;
        if others.insert(cost, copies.into()).is_some() {
            return Err(Error::RepeatedOthers(cost));
        }
    }
    for holding in &position.holdings {
        let (count, stars) = match *holding {
            Holding::Wanted { want, stars } => {
                let want = within(message!("the number of a want"), want, 1..=taken.len() as u32)?;
                (&mut taken[want as usize - 1], stars)
            }
            Holding::Other { cost, stars } => {
                rules.units(cost)?;
                (others.entry(cost).or_default(), stars)
            }
        };
        *count += 3_u64.pow(within(message!("a star level"), stars, 1..=3)? - 1);
    }
    Ok((taken, others))
}
