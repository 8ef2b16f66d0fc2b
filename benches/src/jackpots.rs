//! AnimaLotta's jackpot chances: each exact solver against a million trials of its plain rule.

use animalotta_jpc::{
    Card, Dream, Heaven, Moonlight, Rules, Sapphire, Stardust, StardustWonder, Sunshine,
};
use prob_core::{Mean, Proportion, Sampler, Simulation};

use crate::{Race, Work};

const TRIALS: u64 = 1_000_000;
const SPEEDUP: f64 = 100.0;
const MEMORY: usize = 100_000_000;

pub(crate) fn races() -> Vec<Race> {
    let card = Card::new(&[1, 2, 3, 5, 6, 8]).expect("the cells exist");
    vec![
        race("Stardust", Stardust::odds, |game, chance| {
            let payout = game.play(chance);
            (payout.jackpot, payout.medals)
        }),
        race("Sunshine", Sunshine::odds, |game, chance| {
            let round = game.play(chance);
            (
                round.jackpots > 0,
                if round.jackpots > 0 { round.jackpot_medals } else { round.hits.into() },
            )
        }),
        race("Moonlight", Moonlight::odds, |game, chance| {
            let payout = game.play(chance).payout;
            (payout.jackpot, payout.medals)
        }),
        race("Dream", Dream::odds, |game, chance| {
            game.play(100, chance)
                .map_or((false, 0), |round| (round.payout.jackpot, round.payout.medals))
        }),
        race("Heaven Challenge", Heaven::rounds, |game, chance| {
            let round = game.play(chance);
            (round.apples > 0, round.most_hits.into())
        }),
        race(
            "Stardust Wonder Chance",
            move |game: &StardustWonder| game.rounds(card),
            move |game, chance| {
                let round = game.play(card, chance);
                (round.cleared, round.lines.into())
            },
        ),
        race("Sapphire", Sapphire::jackpot, |game, chance| (game.play(chance), 0)),
        // Ten times the balls make each number ten times as long, and long products cost the square.
        growth(
            "Stardust, 700 balls",
            |balls| preset::<Stardust>().with_balls(70 * balls),
            Stardust::odds,
        ),
        growth(
            "Sunshine, 400 balls",
            |balls| preset::<Sunshine>().with_balls(40 * balls),
            Sunshine::odds,
        ),
    ]
}

fn preset<R: Rules>() -> R {
    R::preset(R::PRESETS[0].name()).expect("the presets are valid")
}

fn race<G: Rules + Sync + 'static, T>(
    name: &str,
    solve: impl Fn(&G) -> T + 'static,
    play: impl Fn(&G, &mut Sampler) -> (bool, u64) + Sync + 'static,
) -> Race {
    let (solved, played) = (preset::<G>(), preset::<G>());
    let simulation =
        Simulation::new(1, TRIALS).and_then(|s| s.with_threads(1)).expect("within the limits");
    let simulate = move || {
        simulation.run(|chance, (wins, pays): &mut (Proportion, [Mean; 2])| {
            let (won, medals) = play(&played, chance);
            wins.record(won);
            pays[usize::from(won)].record(medals as i64);
        })
    };
    Race::new(name, Work::new(move || solve(&solved)))
        .against("a million plain trials", Work::new(simulate), SPEEDUP)
        .memory_limit(MEMORY)
}

fn growth<G: 'static, T: 'static>(
    name: &str,
    game: impl Fn(u32) -> Result<G, animalotta_jpc::Error>,
    solve: fn(&G) -> T,
) -> Race {
    let work = |times| {
        let game = game(times).expect("within the limits");
        Work::new(move || solve(&game))
    };
    Race::new(name, work(10)).against_tenth(work(1), 100.0, 100.0).memory_limit(MEMORY)
}
