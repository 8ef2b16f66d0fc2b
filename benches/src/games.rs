//! AnimaLotta's board games: each kernel against its plain rule, and each solver against brute force.

use std::rc::Rc;
use std::sync::Arc;

use animalotta_games::balloon::BingoBalloon;
use animalotta_games::bomber::ChainBomber;
use animalotta_games::elixir::BingoElixir;
use animalotta_games::flower::{FancyFlower, HappyFlower};
use animalotta_games::garden::BingoGarden;
use animalotta_games::honey::Honey;
use animalotta_games::{Game, Instructions, Objective, Rules, Solver};
use prob_core::{Sampler, Simulation};

use crate::{Race, Work};

const SOLVER_MEMORY: usize = 500_000_000;

pub(crate) fn races() -> Vec<Race> {
    let honey: Honey = preset("honey-eight");
    let (elixir, garden) =
        (preset::<BingoElixir>("bingo-elixir"), preset::<BingoGarden>("bingo-garden"));
    let balloon = preset::<BingoBalloon>("bingo-balloon");
    // Clones share what they have solved, so each call starts from the preset.
    let four_balloons = || {
        preset::<BingoBalloon>("bingo-balloon").with_balloons(4).expect("four balloons are allowed")
    };

    let mut sampler = Sampler::new(1);
    let elixirs = (0..16).map(|_| elixir.deal(&mut sampler).position()).collect();
    let gardens = (0..16).map(|_| garden.deal(&mut sampler).position()).collect();
    let balloons = vec![four_balloons().deal(&mut sampler).position()];

    vec![
        rounds("Honey", honey.clone(), 20.0),
        rounds("Happy Flower", preset::<HappyFlower>("happy-flower"), None),
        rounds("Fancy Flower", preset::<FancyFlower>("fancy-flower"), 15.0),
        rounds("Chain Bomber", preset::<ChainBomber>("chain-bomber"), 10.0),
        solves("Bingo Elixir", elixir, elixirs, 500.0),
        solves("Bingo Garden", garden, gardens, 20.0),
        solves("Bingo Balloon, four balloons", balloon, balloons, 20.0),
        Race::new(
            "Bingo Garden, one card's whole game",
            whole_game(|| {
                preset::<BingoGarden>("bingo-garden").with_card(5).expect("card 5 is known")
            }),
        )
        .memory_limit(SOLVER_MEMORY),
        Race::new("Bingo Balloon, the whole game with four balloons", whole_game(four_balloons))
            .memory_limit(SOLVER_MEMORY),
        threads("Honey", honey.clone(), 1 << 22),
        threads("Chain Bomber", preset::<ChainBomber>("chain-bomber"), 1 << 18),
        Race::new("Honey, 2,000,000 rounds", simulation(honey.clone(), 2_000_000)).against_tenth(
            simulation(honey, 200_000),
            11.0,
            1.2,
        ),
    ]
}

fn preset<G: Rules>(name: &str) -> G {
    G::preset(name).expect("the preset exists")
}

/// Whole rounds with their dealing, on one thread.
fn rounds<G: Game + Clone + 'static>(name: &str, game: G, speedup: impl Into<Option<f64>>) -> Race {
    const TUNED: u32 = 4096;
    const PLAIN: u32 = 512;
    let tuned = |instructions| {
        let (game, mut sampler, mut outcomes) = (game.clone(), Sampler::new(1), Vec::new());
        Work::batch(TUNED.into(), move || {
            outcomes.clear();
            game.sample(&mut sampler, instructions, TUNED, |outcome| outcomes.push(outcome));
            std::hint::black_box(&outcomes);
        })
    };
    let plain = {
        let (game, mut sampler, mut outcomes) = (game.clone(), Sampler::new(1), Vec::new());
        Work::batch(PLAIN.into(), move || {
            outcomes.clear();
            outcomes.extend((0..PLAIN).map(|_| game.play(&game.deal(&mut sampler))));
            std::hint::black_box(&outcomes);
        })
    };
    Race::new(format!("{name}, a round"), tuned(Instructions::detect()))
        .against("plain rule", plain, speedup)
        .against("portable kernel", tuned(Instructions::PORTABLE), None)
        .agreeing(move || {
            let mut sampler = Sampler::new(2);
            let mut deals = (0..200).map(|_| game.deal(&mut sampler));
            deals.all(|deal| game.play_tuned(&deal, Instructions::detect()) == game.play(&deal))
        })
}

/// The mean pay of every choice, in positions as the game deals them.
fn solves<S: Solver + 'static>(
    name: &str,
    solver: S,
    positions: Vec<S::Position>,
    speedup: f64,
) -> Race {
    let (count, puzzle) = (positions.len() as u64, Rc::new((solver, positions)));
    let with = |solve: fn(&S, &S::Position, Objective) -> _| {
        let puzzle = Rc::clone(&puzzle);
        move || -> Vec<_> {
            puzzle.1.iter().map(|position| solve(&puzzle.0, position, Objective::MeanPay)).collect()
        }
    };
    let (fast, plain) = (with(S::solve), with(S::solve_plainly));
    Race::new(format!("{name}, a solve"), Work::batch(count, fast.clone()))
        .against("brute force", Work::batch(count, plain.clone()), speedup)
        .memory_limit(SOLVER_MEMORY)
        .agreeing(move || {
            fast().iter().zip(plain()).all(|(fast, plain)| fast.values().eq(plain.values()))
        })
}

/// Starts from a fresh game each time, so that nothing is remembered from the call before.
fn whole_game<G: Game>(fresh: impl Fn() -> G + 'static) -> Work {
    Work::new(move || fresh().exact().is_some())
}

fn with_threads(rounds: u64, threads: usize) -> Simulation {
    Simulation::new(1, rounds)
        .and_then(|run| run.with_threads(threads))
        .expect("the counts are in range")
}

fn simulation<G: Game + 'static>(game: G, rounds: u64) -> Work {
    Work::new(move || game.simulate(&with_threads(rounds, 1)).run().is_some())
}

fn threads<G: Game + 'static>(name: &str, game: G, rounds: u64) -> Race {
    let game = Arc::new(game);
    Race::threads(format!("{name}, a simulation on two threads"), 1.9, move |threads| {
        let outcomes = game.simulate(&with_threads(rounds, threads));
        outcomes.mean_pay(|outcome| game.prize(outcome).pay.unwrap_or_default())
    })
}
