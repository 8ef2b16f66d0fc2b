use std::collections::BTreeSet;

use animalotta_games::honey::Honey;
use animalotta_games::prob_core::{Mean, Sampler, Simulation};
use animalotta_games::{Game, Pay};

use crate::{assert_near, changed, preset, simulation, stderr};

#[test]
fn lucky_is_found_in_8_of_25_rounds() {
    let outcomes = preset::<Honey>("honey-eight").simulate(&simulation(200_000));
    assert_near(&outcomes.chance(|round| round.lucky), 8.0 / 25.0);
}

#[test]
fn a_streak_of_three_brings_a_helper_bee_to_the_number_named() {
    let on_streak = |streak| preset::<Honey>("honey-eight").with_streak(streak).unwrap();
    let (alone, helped, mut sampler) = (on_streak(2), on_streak(3), Sampler::new(1));
    let mut numbers = BTreeSet::new();
    for _ in 0..300 {
        assert_eq!(alone.deal(&mut sampler).helper_bee(), None);
        let deal = helped.deal(&mut sampler);
        let number = deal.helper_bee().unwrap();
        // Before any ball, the bee either waits on its number or has put honey there.
        let marks = [format!("{number}*"), format!("[{number}]")];
        let frames = helped.show(&deal);
        let mut cells = frames[0].picture().split_whitespace();
        assert!(
            cells.any(|cell| marks.iter().any(|mark| mark == cell)),
            "{number}: {:?}",
            frames[0]
        );
        numbers.insert(number);
    }
    assert!(numbers.into_iter().eq(1..=24), "it can go to any number but the hidden one");
}

/// Streaks matter much here, so that a wrong chain would show.
fn streaky() -> Honey {
    changed("honey-eight", "win_from = 7\nhelper_from_streak = 1\nstreak_bonus = [[2, 1], [4, 6]]")
}

#[test]
fn the_solved_streak_equals_playing_one_long_session() {
    let games: Vec<Honey> = (0..=64).map(|streak| streaky().with_streak(streak).unwrap()).collect();
    let (mut sampler, mut streak, mut stretches) = (Sampler::new(5), 0, Mean::default());
    for _ in 0..200 {
        let mut paid = Pay::ZERO;
        for _ in 0..1000 {
            let round = games[streak].play(&games[streak].deal(&mut sampler));
            streak = round.streak.into();
            paid = paid + games[0].prize(&round).pay.unwrap();
        }
        stretches.record(paid.hundredths().into());
    }
    let session = stretches.estimate().map(|paid| paid / 100_000.0);
    let solved = games[0].measures(&simulation(400_000)).payout_rate.unwrap();
    assert!(
        (solved.value() - session.value()).abs() < 4.0 * stderr(&solved).hypot(session.stderr())
    );
}

#[test]
fn the_stated_error_is_the_spread_between_seeds() {
    let game = streaky();
    let rate = |seed| {
        let outcomes = game.simulate(&Simulation::new(seed, 4096).unwrap());
        outcomes.mean_pay(|round| game.prize(round).pay.unwrap())
    };
    let rates: Vec<_> = (0..200).map(rate).collect();
    let mean = rates.iter().map(|rate| rate.value() / 200.0).sum::<f64>();
    let spread = rates.iter().map(|rate| (rate.value() - mean).powi(2) / 199.0).sum::<f64>().sqrt();
    let stated = rates.iter().map(|rate| stderr(rate) / 200.0).sum::<f64>();
    assert!((0.85..1.18).contains(&(spread / stated)), "{spread} against {stated}");
}

#[test]
fn a_game_that_is_never_lost_stays_on_its_longest_streak() {
    let outcomes = changed::<Honey>("honey-eight", "win_from = 1").simulate(&simulation(5000));
    assert!((outcomes.chance(|round| round.streak == 64).value() - 1.0).abs() < 1e-9);
}

#[test]
fn a_streak_earns_its_first_bonus_once() {
    let measures = changed::<Honey>("honey-eight", "").measures(&simulation(400_000));
    // A separate chain on the two win rates, 43.83% and 49.57%, gives one in 713 rounds.
    let first = &measures.quest("streak-bonus").unwrap().chance;
    assert!((first.value() - 1.0 / 713.0).abs() < 4.0 * stderr(first));
}
