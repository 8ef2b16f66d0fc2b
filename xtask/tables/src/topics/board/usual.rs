//! Each game's measures under its usual rules, worked out once for its own page and the comparison.

use std::sync::{LazyLock, OnceLock};

use animalotta_games::{
    GAMES, Game, Measures, Outcomes, Rules,
    balloon::BingoBalloon,
    flower::{HappyFlower, HappyOutcome},
};
use anyhow::{Context, Result};

use crate::page::Page;

/// The trials of the games whose own pages show these measures.
const LONG_RUNS: [(&str, u64); 3] =
    [("fancy-flower", 142_000_000), ("chain-bomber", 21_000_000), ("bingo-elixir", 600_000)];
/// The trials of any other game that is simulated.
const ROUNDS: u64 = 16_000_000;

/// Bingo Balloon, which keeps each best play that it has found.
pub(super) static BALLOON: LazyLock<BingoBalloon> =
    LazyLock::new(|| BingoBalloon::preset("bingo-balloon").expect("it is a preset"));

/// Happy Flower with its exact outcomes, which its own page splits up further.
pub(super) static HAPPY: LazyLock<(HappyFlower, Outcomes<HappyOutcome>)> = LazyLock::new(|| {
    let game = HappyFlower::preset("happy-flower").expect("it is a preset");
    let outcomes = game.exact().expect("Happy Flower is exact");
    (game, outcomes)
});

/// The measures of the game of this name. A topic that asks second waits for the first's answer.
pub(super) fn measures(name: &str) -> Result<&'static Measures> {
    static KNOWN: [OnceLock<Measures>; GAMES.len()] = [const { OnceLock::new() }; GAMES.len()];
    let index = GAMES.iter().position(|game| game.name() == name).context("no such game")?;
    let trials =
        LONG_RUNS.iter().find(|&&(game, _)| game == name).map_or(ROUNDS, |&(_, trials)| trials);
    let simulation = Page::simulation(trials)?;
    Ok(KNOWN[index].get_or_init(|| match name {
        "bingo-balloon" => BALLOON.measures(&simulation),
        "happy-flower" => Measures::new(&HAPPY.0, &HAPPY.1),
        _ => GAMES[index].game().measures(&simulation),
    }))
}
