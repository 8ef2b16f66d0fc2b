//! A dynamic program stops at the first poll that cancels it.

use std::cell::Cell;

use autochess::{Budget, Error, Position, Purse, Strategy, Want};

use crate::preset;

/// Cancels `work` at its first poll, in the middle and at its last.
#[track_caller]
fn assert_stops_when_told<T>(
    least_polls: u32,
    work: impl Fn(&dyn Fn() -> bool) -> Result<T, Error>,
) {
    let cancel_at = |last: u32| {
        let polls = Cell::new(0);
        let result = work(&|| {
            polls.set(polls.get() + 1);
            polls.get() == last
        });
        (result.err(), polls.get())
    };
    let (error, all) = cancel_at(u32::MAX);
    assert!(error.is_none() && all >= least_polls, "{error:?} after {all} polls");
    for last in [1, all / 2, all] {
        assert_eq!(cancel_at(last), (Some(Error::Cancelled), last));
    }
}

fn position() -> Position {
    Position::new(8).with_want(Want::new(4, 3))
}

#[test]
fn a_roll_down_can_be_cancelled_at_every_shop() {
    let roll_down = preset("tft-18").roll_down(&position()).unwrap();
    // The first is solved in fractions, and the second in floating point.
    for shops in [20, 10_000] {
        let budget = Budget::Shops(shops);
        assert_stops_when_told(shops, |cancelled| roll_down.success_unless(budget, cancelled));
    }
    assert_stops_when_told(20, |cancelled| roll_down.hauls_unless(Budget::Shops(20), cancelled));
}

#[test]
fn the_gold_needed_can_be_cancelled_at_every_amount() {
    let roll_down = preset("tft-18").roll_down(&position()).unwrap();
    let amounts = roll_down.gold_needed().unwrap().unwrap().curve().len() as u32;
    assert_stops_when_told(amounts, |cancelled| roll_down.gold_needed_unless(cancelled));
}

#[test]
fn a_plan_can_be_cancelled_at_every_amount() {
    let rules = preset("tft-18");
    assert_stops_when_told(60, |cancelled| {
        rules.plan_unless(&position(), Purse::new(60), Strategy::Best, cancelled)
    });
}
