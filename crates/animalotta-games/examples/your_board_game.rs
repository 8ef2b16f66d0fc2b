//! Holds your own Fancy Flower against ours, and shrinks a disagreement to a small deal.
//!
//! Run it with `cargo run -p animalotta-games --example your_board_game`.

use std::error::Error;

use animalotta_games::flower::{Deal, FancyFlower, HappyFlower, Target};
use animalotta_games::prob_core::rand::{Rng, RngExt};
use animalotta_games::prob_core::{fit, laws::Laws};
use animalotta_games::{Game, Rules, strategies};

/// Your code: the flowers in each cell once the balls are played.
fn your_bed(deal: &Deal) -> [u8; 16] {
    let (mut plants, mut wet) = ([0; 16], [false; 16]);
    deal.sprouts().for_each(|cell| plants[cell - 1] += 1);
    for ball in deal.balls() {
        for index in 0..16_u8 {
            let (row, column, cell) = (index / 4 + 1, index % 4 + 1, usize::from(index));
            if ball == Target::Cell(index + 1) || ball == Target::Cell(5 * row - 4) {
                plants[cell] += 1;
            } else if [Target::RowCan(row), Target::ColumnCan(column), Target::LuckyCan]
                .contains(&ball)
            {
                plants[cell] += u8::from(wet[cell] && plants[cell] > 0);
                wet[cell] = true;
            }
        }
    }
    std::array::from_fn(|cell| if wet[cell] { plants[cell] } else { 0 })
}

/// Your code: the flowers in the largest linked group.
fn your_score(deal: &Deal, touch: fn(usize, usize) -> bool) -> u8 {
    let mut bed = your_bed(deal);
    let group = |first: usize| {
        let (mut flowers, mut to_visit) = (0, vec![first]);
        while let Some(cell) = to_visit.pop() {
            if bed[cell] > 0 {
                flowers += std::mem::take(&mut bed[cell]);
                to_visit.extend((0..16).filter(|&other| touch(cell, other)));
            }
        }
        flowers
    };
    (0..16).map(group).max().unwrap_or(0)
}

/// Your code, on a `rand` generator: whether one of Happy Flower's last three balls hits Lucky.
fn your_lucky(rng: &mut impl Rng) -> bool {
    (18..=20).any(|left| rng.random_range(0..left) == 0)
}

fn main() -> Result<(), Box<dyn Error>> {
    let ours = FancyFlower::preset("fancy-flower")?;
    let check = |touch| {
        let (deals, score) = (strategies::deals(&ours), |deal: &Deal| ours.play(deal).score);
        Laws::default()
            .with_cases(500)
            .same_result(deals, score, |deal| your_score(deal, touch))
            .map_err(Box::new)
    };

    // The planted bug: the end of one row touches the start of the next.
    let broken =
        check(|a, b| matches!(a.abs_diff(b), 1 | 4)).err().ok_or("the bug went unnoticed")?;
    println!("With the bug, your score {}, in this round:\n", broken.reason());
    let frames = ours.show(broken.input().ok_or("no deal was generated")?);
    println!("{}", frames.last().ok_or("the round has no frames")?);

    check(|a, b| (a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4) == 1)?;
    println!("Mended, it agrees on 500 deals.");

    // Code that deals for itself is held to the exact distribution by a test of fit.
    let happy = HappyFlower::preset("happy-flower")?.exact().ok_or("Happy Flower is exact")?;
    let lucky = happy.as_exact().ok_or("Happy Flower is exact")?.map(|round| round.lucky);
    fit::check(&lucky, 1, 100_000, your_lucky)?;
    println!("Your Lucky can fits the exact 3/20.");
    Ok(())
}

#[test]
fn the_example_runs() {
    main().unwrap();
}
