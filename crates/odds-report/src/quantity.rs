//! A result in words: its figure, with only the digits that are known, and how it is known.

use num_traits::{One, Zero};
use prob_core::{Estimate, Message, Quantity, message};

use crate::number::{
    beyond_f64, number, percent, places_for, significant, tolerance, with_thousands_marked,
};

/// A chance below this also gets "1 in N".
const RARE: f64 = 0.01;
/// Below this size an `f64` is near the end of its range, and soon loses digits.
const TINIEST: f64 = 1e-300;
/// A simulated chance below this is shown by its upper end, since its decimals would be all zeros.
const FAINTEST: f64 = 1e-9;
/// The most bits in a fraction that is shown. A longer one is no help to a reader, who can get it
/// from JSON.
const LONGEST_FRACTION_BITS: u64 = 70;

/// How people are shown a quantity. Programs always get it as it is, so a chance is out of 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A percentage, with "1 in N" when it is rare.
    Chance,
    /// A percentage that may pass 100, such as a payout rate.
    Rate,
    /// A plain number.
    Number,
}

/// A quantity in its unit: `37.09%`, `0.04459% (1 in 2,243)`, `78.41% ± 0.12`, `340.8†`.
pub(crate) fn in_words(quantity: &Quantity, unit: Unit) -> Message {
    let (chance, value) = (without_one_in(quantity, unit), quantity.value());
    let digits = match quantity {
        Quantity::Simulated(estimate) => (!is_lopsided(estimate, unit)).then_some(2),
        Quantity::Approximate { tolerance, .. } => (value >= *tolerance).then_some(4),
        Quantity::Exact(_) | Quantity::Published(_) => Some(4),
    };
    match digits {
        Some(digits) if unit == Unit::Chance && (TINIEST..RARE).contains(&value) => {
            message!("{chance} (1 in {count})", chance, count = one_in(value, digits))
        }
        _ => chance,
    }
}

/// A quantity in its unit, with no "1 in N" after it.
pub(crate) fn without_one_in(quantity: &Quantity, unit: Unit) -> Message {
    let figure = figure(quantity, unit);
    if quantity.is_rough() { message!("{figure} (rough)", figure) } else { figure }
}

/// A quantity's digits, with its interval or its mark. The first arm that fits decides the form.
fn figure(quantity: &Quantity, unit: Unit) -> Message {
    let value = quantity.value();
    let plain = || if unit == Unit::Number { number(value) } else { percent(value) };
    match (quantity, unit) {
        // A whole number of rounds may be the same at both ends of its interval.
        (Quantity::Simulated(estimate), _) if estimate.margin() == 0.0 => (plain() + " ± 0").into(),
        (Quantity::Simulated(estimate), Unit::Chance | Unit::Rate)
            if estimate.ci95().iter().all(|end| (0.0..FAINTEST).contains(end)) =>
        {
            message!("under {high}", high = percent(estimate.ci95()[1]))
        }
        (Quantity::Simulated(estimate), _) if is_lopsided(estimate, unit) => {
            // One end may be so far off that the margin's places would show the value as 0.
            let places =
                places_to_show(estimate.margin(), 2, unit).max(places_to_show(value, 1, unit));
            let [low, high] = estimate.ci95();
            let [value, low, high] = to_places([value, low, high], places, unit);
            message!("{value} ({low} to {high})", value, low, high)
        }
        (Quantity::Simulated(estimate), _) => {
            let [low, high] = estimate.ci95();
            let reach = if is_narrow(estimate, unit) {
                (high - value).max(value - low)
            } else {
                estimate.margin()
            };
            let [value, margin] = to_places_of_margin([value, reach], estimate, unit);
            format!("{value} ± {}", margin.trim_end_matches('%')).into()
        }
        (Quantity::Exact(exact), _) if !exact.is_zero() && value.abs() < TINIEST => {
            beyond_f64(exact).into()
        }
        (Quantity::Exact(exact), Unit::Chance) if value > 1.0 - 1e-9 && !exact.is_one() => {
            message!("over {low}", low = "99.9999999%")
        }
        (Quantity::Approximate { tolerance, .. }, Unit::Chance) if value < *tolerance => {
            message!("under {high}", high = percent(2.0 * tolerance))
        }
        (Quantity::Published(_), _) => (plain() + "†").into(),
        _ => plain().into(),
    }
}

/// Whether an estimate is so far from the middle of its interval that `±` would misplace the ends.
fn is_lopsided(estimate: &Estimate, unit: Unit) -> bool {
    let [low, high] = estimate.ci95();
    !is_narrow(estimate, unit)
        && (low.midpoint(high) - estimate.value()).abs() > estimate.margin() / 5.0
}

/// Whether the interval is so narrow that its two ends would only repeat the value's digits. Near
/// 100% a chance's ends do tell more, since one of them is the bound.
fn is_narrow(estimate: &Estimate, unit: Unit) -> bool {
    unit == Unit::Number && estimate.margin() < 0.01 * estimate.value().abs()
}

/// A quantity's basis, which is how it is known: exactly, to a tolerance, by simulation or from a
/// post.
pub(crate) fn basis(quantity: &Quantity, unit: Unit) -> Message {
    match quantity {
        Quantity::Exact(fraction) => {
            let bits = fraction.numer().bits() + fraction.denom().bits();
            if fraction.is_integer() || bits > LONGEST_FRACTION_BITS {
                message!("exact")
            } else {
                message!("exact, {fraction}", fraction)
            }
        }
        Quantity::Approximate { tolerance: size, .. } => {
            message!("computed to within {tolerance}", tolerance = tolerance(*size))
        }
        Quantity::Simulated(estimate) => {
            let [low, high] = to_places_of_margin(estimate.ci95(), estimate, unit);
            if estimate.is_rough() {
                message!("simulated; the interval {low} to {high} may be too narrow", low, high)
            } else {
                message!("simulated, 95% interval {low} to {high}", low, high)
            }
        }
        Quantity::Published(_) => message!("a published input"),
    }
}

/// The basis of the least certain of some quantities, for a chart of them all.
pub(crate) fn loosest_basis<'a>(
    quantities: impl Iterator<Item = (&'a Quantity, Unit)>,
) -> Option<Message> {
    let looseness = |quantity: &Quantity| match quantity {
        Quantity::Exact(_) => (0, 0.0),
        Quantity::Approximate { tolerance, .. } => (1, *tolerance),
        Quantity::Simulated(estimate) => (2, estimate.margin()),
        Quantity::Published(_) => (3, 0.0),
    };
    let quantities = quantities.map(|(quantity, unit)| (looseness(quantity), quantity, unit));
    let (_, quantity, unit) = quantities.reduce(|a, b| if b.0 > a.0 { b } else { a })?;
    Some(match quantity {
        Quantity::Exact(_) => message!("exact"),
        Quantity::Simulated(estimate) => {
            let [margin, _] = to_places_of_margin([estimate.margin(); 2], estimate, unit);
            message!("simulated, with 95% intervals of at most ±{margin}", margin)
        }
        _ => basis(quantity, unit),
    })
}

/// The N of "1 in N", rounded to the digits that the chance is known to.
fn one_in(chance: f64, digits: usize) -> String {
    let rounded = format!("{:.places$e}", chance.recip(), places = digits - 1);
    significant(rounded.parse().unwrap_or(f64::MAX), 3)
}

/// Writes two numbers to the decimal place that shows two digits of an estimate's margin.
fn to_places_of_margin(values: [f64; 2], estimate: &Estimate, unit: Unit) -> [String; 2] {
    to_places(values, places_to_show(estimate.margin(), 2, unit), unit)
}

/// The decimal places that show this many digits of a value, once it is written in its unit.
fn places_to_show(value: f64, digits: usize, unit: Unit) -> usize {
    places_for(if unit == Unit::Number { value } else { 100.0 * value }, digits).min(12)
}

fn to_places<const N: usize>(values: [f64; N], places: usize, unit: Unit) -> [String; N] {
    let (scale, sign) = if unit == Unit::Number { (1.0, "") } else { (100.0, "%") };
    values.map(|value| with_thousands_marked(&format!("{:.places$}", scale * value)) + sign)
}

#[cfg(test)]
mod tests {
    use prob_core::{Ratio, ratio};

    use super::*;

    #[test]
    fn a_chance_is_never_wrongly_none_or_all() {
        let chance = |exact: Ratio| in_words(&exact.into(), Unit::Chance).to_string();
        assert_eq!(chance(ratio(13, 35)), "37.14%");
        assert_eq!(chance(ratio(1, 2)), "50%");
        assert_eq!(chance(ratio(0, 1)), "0%");
        assert_eq!(chance(ratio(1, 1)), "100%");
        assert_eq!(chance(ratio(1, 2243)), "0.04458% (1 in 2,243)");
        assert_eq!(chance(ratio(1, 6).pow(20)), "2.735e-14% (1 in 3.66e15)");
        assert_eq!(chance(ratio(1, 6).pow(1000)), "7.059e-779");
        assert_eq!(chance(ratio(999_996, 1_000_000)), "99.9996%");
        assert_eq!(chance(ratio(1, 1) - ratio(1, 6).pow(100)), "over 99.9999999%");
    }

    #[test]
    fn a_simulated_figure_shows_only_the_digits_that_it_has() {
        let estimate = Quantity::from(Estimate::normal(0.784_123, 0.000_6, 1_000_000));
        assert_eq!(in_words(&estimate, Unit::Rate).to_string(), "78.41% ± 0.12");
        assert_eq!(
            basis(&estimate, Unit::Rate).to_string(),
            "simulated, 95% interval 78.29% to 78.53%"
        );
        let rough = Estimate::normal(3.5, 0.2, 1000).rough_if(true);
        assert_eq!(in_words(&rough.into(), Unit::Number).to_string(), "3.50 ± 0.39 (rough)");
        let fine = Estimate::with_interval(599.525, [599.525, 599.55], 1000);
        assert_eq!(in_words(&fine.into(), Unit::Number).to_string(), "599.525 ± 0.025");
        let whole = Estimate::with_interval(0.25, [0.25; 2], 1000);
        assert_eq!(in_words(&whole.into(), Unit::Number).to_string(), "0.25 ± 0");
        let faint = Estimate::with_interval(1e-20, [1e-21, 4e-20], 1000);
        assert_eq!(in_words(&faint.into(), Unit::Rate).to_string(), "under 4e-18%");
        let lopsided = Estimate::with_interval(0.0002, [0.000_04, 0.001_13], 5000);
        assert_eq!(
            in_words(&lopsided.into(), Unit::Chance).to_string(),
            "0.020% (0.004% to 0.113%)"
        );
        let far_off = Estimate::with_interval(0.27, [0.086, 657.7], 2);
        assert_eq!(in_words(&far_off.into(), Unit::Number).to_string(), "0.3 (0.1 to 657.7)");
    }
}
