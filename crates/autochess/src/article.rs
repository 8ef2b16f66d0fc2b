//! The approximation in <https://laterabbit.net/autochess-pieces-spawn-rate/>, kept so that its
//! tables can be regenerated and set beside the exact model.

use prob_core::{Ratio, message, ratio, within};

use crate::{Error, ShopRules};

/// The article's "chance per shop": `slots · odds · (copies - taken) / (units · copies - others)`.
///
/// The article states no formula; this is the one that gives every figure that it quotes. It is a
/// mean number of copies and not a chance, which overstates, and it leaves `taken` in the
/// denominator, which understates.
///
/// ```
/// use autochess::{Rules, ShopRules, article};
///
/// let rules = ShopRules::preset("autochess-0.4")?;
/// assert_eq!(article::per_shop(&rules, 1, 1, 0, 0)?.to_string(), "5/12");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If there is no such level or cost, or more copies are taken than exist.
pub fn per_shop(
    rules: &ShopRules,
    level: u32,
    cost: u32,
    taken: u32,
    others: u32,
) -> Result<Ratio, Error> {
    let (copies, units) = (
        rules.copies(cost)?,
        within(message!("the number of units"), rules.units(cost)?, 1..=u32::MAX)?,
    );
    let left = copies - within(message!("the copies taken"), taken, 0..=copies)?;
    let pool = units * copies
        - within(message!("the other copies taken"), others, 0..=(units - 1) * copies)?;
    Ok(rules.odds(level, cost)?.as_ratio() * ratio(rules.slots(level)? * left, pool))
}
