//! Property-tests two percentile rollers against the rule, and shows the shrunk counter-example.
//!
//! Run it with `cargo run -p prob-core --example planted_bug`.

use prob_core::{Chance, Dist, enumerate, laws::Laws};

/// The rule: tens 00 with units 0 is 100, and bonus dice keep the lowest roll.
fn by_the_book(bonus_dice: u32, chance: &mut impl Chance) -> u32 {
    let tens: Vec<u32> = (0..=bonus_dice).map(|_| 10 * chance.below(10)).collect();
    let units = chance.below(10);
    tens.iter().map(|tens| if tens + units == 0 { 100 } else { tens + units }).fold(100, u32::min)
}

/// Correct, although it throws the units die first.
fn units_first(bonus_dice: u32, chance: &mut impl Chance) -> u32 {
    let units = chance.below(10);
    (0..=bonus_dice).map(|_| (10 * chance.below(10) + units + 99) % 100 + 1).fold(100, u32::min)
}

/// The bug: tens 00 with units 0 is read as 0.
fn reads_zero(bonus_dice: u32, chance: &mut impl Chance) -> u32 {
    let tens = (0..=bonus_dice).map(|_| 10 * chance.below(10)).fold(90, u32::min);
    tens + chance.below(10)
}

fn main() {
    let laws = Laws::default().with_cases(32);
    let checks = (1..=99_u32, 0..=2_u32);
    let success = |&(skill, bonus_dice): &(u32, u32)| -> Dist<bool> {
        enumerate(|chance| by_the_book(bonus_dice, chance) <= skill).expect("at most four dice")
    };

    laws.same_distribution(&checks, success, |&(skill, bonus_dice), chance| {
        units_first(bonus_dice, chance) <= skill
    })
    .expect("the order of the dice does not matter");
    println!("units_first: agrees with the rule");

    let broken = laws
        .same_distribution(&checks, success, |&(skill, bonus_dice), chance| {
            reads_zero(bonus_dice, chance) <= skill
        })
        .expect_err("a roll of 0 passes every check");
    println!("reads_zero: (skill, bonus dice) {broken}");
    assert_eq!(broken.input(), Some(&(1, 0)), "it shrinks to the smallest check");
}

#[test]
fn the_bug_is_found_and_shrunk() {
    main();
}
