//! The commands for AnimaLotta's board games.

pub(crate) mod balloon;
pub(crate) mod elixir;
pub(crate) mod game;
pub(crate) mod games;
pub(crate) mod garden;
pub(crate) mod quests;
mod solve;

use std::path::Path;

use animalotta_games::{AnyGame, Listing, Measures};
use animalotta_jpc::{grind::Rates, published};
use anyhow::{Context, Result, bail};
use prob_core::{Ratio, text::find_named, to_f64};

use crate::{
    Screen,
    args::{SimulationArgs, fresh_seed, looks_like_a_path},
    files,
    report::number::significant,
};

const LEFT_OUT: [&str; 7] = [
    "bingo-farm",
    "meteor-bomber",
    "magical-mine",
    "miracle-mine",
    "anima-drop",
    "nine-bingo",
    "bingo-shot",
];

/// The game of this name.
pub(crate) fn find(name: &str) -> Result<&'static Listing> {
    if let Ok(name) = find_named("game", name, LEFT_OUT, |name| [*name]) {
        bail!(
            "the rules of {name} are unknown, so it has no odds here; `odds game --help` lists the rest"
        );
    }
    Ok(Listing::find(name)?)
}

/// A game under what `--rules` names: a preset, a file, or its own default.
pub(crate) fn load(listing: &Listing, rules: Option<&str>) -> Result<AnyGame> {
    let rules = rules.unwrap_or(listing.name());
    match listing.preset(rules) {
        Err(_) if looks_like_a_path(rules) => listing
            .from_toml(&files::read_text(Path::new(rules))?)
            .with_context(|| rules.to_owned()),
        preset => Ok(preset?),
    }
}

/// Measures several games in turn, with one seed.
struct Measurer<'a> {
    args: SimulationArgs,
    default_trials: u64,
    screen: &'a Screen,
}

impl<'a> Measurer<'a> {
    fn new(mut args: SimulationArgs, default_trials: u64, screen: &'a Screen) -> Self {
        args.seed.get_or_insert_with(fresh_seed);
        Self { args, default_trials, screen }
    }

    /// Exact where the game can be, whatever the number of trials.
    fn measure(&self, game: &AnyGame) -> Result<Measures> {
        Ok(game.measures(&self.args.simulation(self.default_trials, self.screen)?))
    }
}

/// What an apple is worth in bets: by the source post's guesses, and by each jackpot's own mean.
fn apple_worths() -> [Ratio; 2] {
    [published::apple_worth(), Rates::default().apple_worth()]
}

fn apple_note(worths: &[Ratio; 2]) -> String {
    let [post, ours] = worths.each_ref().map(|worth| significant(to_f64(worth), 5));
    format!(
        "An apple is counted as {post} bets by the source post's guesses, or else as {ours}, by each \
         jackpot's own mean. Both rest on published rates for the Wonder Chances."
    )
}
