//! Proptest strategies for shops that are small enough to enumerate.
//!
//! Each gives the numbers that your own shop needs, beside our rules for the same numbers. Hold the
//! two together with [`prob_core::laws::Laws`].

use prob_core::proptest::prelude::*;

use crate::{Position, Rules, RulesError, ShopRules, Want};

/// A game with one level and two costs, and one want of cost 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SmallShop {
    /// The slots in a shop.
    pub slots: u32,
    /// The chance that a slot rolls cost 1, in percent.
    pub percent: u32,
    /// The different units of each cost.
    pub units: u32,
    /// The copies of each unit.
    pub copies: u32,
    /// The unit that is wanted.
    pub want: Want,
}

impl SmallShop {
    /// Our rules for these numbers. A reroll costs 2.
    ///
    /// # Errors
    ///
    /// If a field has been changed to what no game allows.
    pub fn rules(&self) -> Result<ShopRules, RulesError> {
        let Self { slots, percent, units, copies, .. } = self;
        ShopRules::from_toml(&format!(
            "format = 1\nslots = {slots}\nreroll_gold = 2\nodds_percent.1 = [{percent}, {}]\n\
             copies = {{ 1 = {copies}, 2 = {copies} }}\nunits = {{ 1 = {units}, 2 = {units} }}",
            100_u32.saturating_sub(*percent),
        ))
    }

    /// The position that has its want.
    pub fn position(&self) -> Position {
        Position::new(1).with_want(self.want)
    }
}

/// Shops of up to three slots, over up to three units of up to four copies.
pub fn small_shops() -> impl Strategy<Value = SmallShop> {
    (1..=3_u32, 0..=4_u32, 1..=3_u32, 1..=4_u32, 1..=3_u32, 0..=4_u32).prop_map(
        |(slots, quarters, units, copies, need, taken)| {
            let want = Want::new(1, need).with_taken(taken.min(copies));
            SmallShop { slots, percent: 100 - 25 * quarters, units, copies, want }
        },
    )
}
