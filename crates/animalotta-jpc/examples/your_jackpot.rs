//! Holds an outsider's Stardust against ours, once written for `Chance` and once for `rand`.
//!
//! Run it with `cargo run -p animalotta-jpc --example your_jackpot`.

use animalotta_jpc::{
    Payout, Rules, Stardust,
    prob_core::{Chance, fit, laws::Laws, rand::RngExt},
    strategies::{SmallStardust, small_stardusts},
};

/// Your game, with its randomness left to the caller.
fn your_stardust(
    pockets: u32,
    balls: u32,
    pays: &[u32],
    mut pocket: impl FnMut() -> u32,
) -> Payout {
    let (mut held, mut medals) = (vec![0; pockets as usize], 0);
    for _ in 0..balls {
        let held = &mut held[pocket() as usize];
        medals += u64::from(pays[(*held).min(pays.len() - 1)]);
        *held += 1;
    }
    let jackpot = !held.contains(&0);
    Payout { jackpot, medals: if jackpot { 500 } else { medals } }
}

fn main() {
    // On small games, the two distributions must be equal as fractions.
    let ours = |small: &SmallStardust| small.game().unwrap().payouts().unwrap();
    Laws::default()
        .same_distribution(small_stardusts(), ours, |small, chance| {
            your_stardust(small.pockets, small.balls, &small.consolation, || {
                chance.below(small.pockets)
            })
        })
        .unwrap();
    println!("small games: exactly the same distribution");

    // The real game is too large to enumerate, so sample it, and test the fit.
    let exact = Stardust::preset("stardust").unwrap().payouts().unwrap();
    let real = |balls| {
        fit::check(&exact, 1, 50_000, |rng| {
            your_stardust(25, balls, &[0, 2, 4, 7, 10], || rng.random_range(0..25))
        })
    };
    real(70).unwrap();
    println!("70 balls: fits");
    println!("69 balls: {}", real(69).unwrap_err());
}

#[test]
fn the_right_game_passes_and_the_wrong_one_fails() {
    main();
}
