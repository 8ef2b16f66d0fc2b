//! What the commands for board games say alike: a game's name, its apples, and how it was measured.

use animalotta_games::{Frame, Listing, Measures};
use animalotta_jpc::{grind::Rates, published};
use odds_report::{Report, number::significant};
use prob_core::{Message, Ratio, message, text::find_named, to_f64, translatable};

use crate::{
    context::Context,
    input::rules::{Family, find_preset},
    problem::Result,
    simulator::SimulationArgs,
};

/// The quest that every game with known pays has.
pub(super) const WIN_3X: &str = "win-3x";

/// The names of the games whose rules no source gives.
const UNKNOWN: [[&str; 2]; 7] = [
    ["bingo-farm", "ビンゴファーム"],
    ["meteor-bomber", "メテオボンバー"],
    ["magical-mine", "マジカルマイン"],
    ["miracle-mine", "ミラクルマイン"],
    ["anima-drop", "アニマドロップ"],
    ["nine-bingo", "ナインビンゴ"],
    ["bingo-shot", "ビンゴショット"],
];

/// The game of this name.
pub(in crate::commands) fn find(name: &str) -> Result<&'static Listing> {
    if find_named(translatable!("game"), name, UNKNOWN, |names| *names).is_ok() {
        return Err(message!(
            "the rules of {game} are unknown, so it has no odds here; `odds game --help` lists the rest",
            game = name,
        )
        .into());
    }
    Listing::find(name).map_err(|unknown| {
        let mut jackpots = Family::all().into_iter().filter(|family| family.command == "jpc");
        if jackpots.any(|family| find_preset(name, family.presets).is_ok()) {
            message!("{game} is no board game; ask `odds jpc`", game = name).into()
        } else {
            unknown.into()
        }
    })
}

/// A game's name in a sentence.
pub(super) fn title(listing: &Listing) -> Message {
    Message::from_english(listing.title())
}

/// A frame's caption, with its picture under it.
pub(super) fn drawing(frame: &Frame) -> Message {
    Message::join("\n".into(), [frame.caption_message(), frame.picture_message()])
}

/// Adds the seed and the trials of games that are simulated only if they have no exact solver.
pub(super) fn describe_runs<'a>(
    report: Report,
    games: impl Iterator<Item = &'a Measures> + Clone,
    simulation: &SimulationArgs,
    context: &Context,
) -> Report {
    let has_exact_game = games.clone().any(|measures| measures.run.is_none());
    let report = context.simulator.describe(report, games.filter_map(|it| it.run.as_ref()));
    report.notes((has_exact_game && simulation.requested()).then_some(message!(
        "A game that has an exact answer is not simulated here. `odds game NAME --trials N` does that."
    )))
}

/// What an apple is worth, in bets.
pub(super) struct AppleWorth {
    pub(super) by_post: Ratio,
    pub(super) by_means: Ratio,
}

impl AppleWorth {
    pub(super) fn new() -> Self {
        Self { by_post: published::apple_worth(), by_means: Rates::default().apple_worth() }
    }

    pub(super) fn note(&self) -> Message {
        let [post, ours] = [&self.by_post, &self.by_means].map(|it| significant(to_f64(it), 5));
        message!(
            "An apple is counted as {post} bets by the source post's guesses, or else as {ours}, by each jackpot's own mean. Both rest on published rates for the Wonder Chances.",
            post,
            ours,
        )
    }
}
