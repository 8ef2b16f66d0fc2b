//! Holds a dice bot's own roller against this crate, and finds the bug planted in it.
//!
//! `cargo run -p trpg-dice --features proptest --example own_roller`

use trpg_dice::coc7::{Check, Level};
use trpg_dice::prob_core::laws::Laws;
use trpg_dice::prob_core::rand::{Rng, RngExt};
use trpg_dice::prob_core::{Chance, fit};
use trpg_dice::{Expression, strategies};

/// The bot's percentile roll. It throws the units die first, which is as good as last.
///
/// With `picks_tens_first` it has a common bug: it takes the lowest tens die before it turns 00 and
/// 0 into 100, so a bonus die can turn a 30 into a 100.
fn bot_check(check: &Check, picks_tens_first: bool, chance: &mut impl Chance) -> Level {
    let (units, bonus) = (chance.below(10), check.dice().bonus());
    let read = |tens| if tens == 0 && units == 0 { 100 } else { 10 * tens + units };
    let rank = |&tens: &u32| if picks_tens_first { tens } else { read(tens) };
    let tens = (0..=bonus.abs()).map(|_| chance.below(10));
    let chosen = if bonus < 0 { tens.max_by_key(rank) } else { tens.min_by_key(rank) };
    check.grade(chosen.map_or(100, read))
}

/// The bot's ability score, written for a `rand` generator. `dropped` should be 0, the lowest die.
fn bot_ability(dropped: usize, rng: &mut impl Rng) -> i64 {
    let mut dice = [0; 4].map(|_| rng.random_range(1..=6));
    dice.sort_unstable();
    dice.iter().sum::<i64>() - dice[dropped]
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Code that draws from `Chance` is enumerated, so the verdict is exact.
    let law = |picks_tens_first| {
        Laws::default().same_distribution(
            strategies::checks(),
            Check::distribution,
            |check, chance| bot_check(check, picks_tens_first, chance),
        )
    };
    law(false)?;
    println!("The right percentile roll has exactly our distribution.");
    let broken = law(true).err().ok_or("the planted bug was missed")?;
    let check = broken.input().ok_or("there is no counter-example")?;
    println!("The wrong one fails at {}<={}: {}.", check.dice(), check.skill(), broken.reason());

    // Code that takes a generator is sampled. Right code fails one time in a million.
    let exact = "4d6kh3".parse::<Expression>()?.distribution()?;
    fit::check(&exact, 1, 100_000, |rng| bot_ability(0, rng))?;
    println!("The right ability score fits 4d6kh3.");
    let misfit = fit::check(&exact, 1, 100_000, |rng| bot_ability(1, rng));
    println!("The wrong one does not: {}.", misfit.err().ok_or("the planted bug was missed")?);
    Ok(())
}

#[test]
fn the_right_rollers_pass_and_the_wrong_ones_fail() {
    main().unwrap();
}
