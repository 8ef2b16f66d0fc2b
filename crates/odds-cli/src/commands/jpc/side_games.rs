//! Heaven Challenge, the Wonder Chances and Sapphire, whose pays are unknown.

use animalotta_jpc::{Card, Heaven, Sapphire, StardustWonder, SunshineWonder};
use anyhow::Result;
use prob_core::{Ending, rules::Rules};

use super::{Args, with};
use crate::{
    Screen,
    report::{Report, Table, Value},
    views::jackpots::tails,
};

const UNKNOWN_PAYS: &str = "What it pays is unknown, so there are no means.";
const TRIALS: u64 = 1_000_000;

pub(super) fn heaven(args: &Args, name: &str, _: &Screen) -> Result<Report> {
    let game = with(args.load::<Heaven>(name)?, args.animas.as_deref(), Heaven::with_bets_on)?;
    let game = with(game, args.position.hits.as_deref(), Heaven::resumed)?;
    let rounds = game.rounds();
    let apples = rounds.map(|round| round.apples);
    let mean = Value::number(apples.mean());
    let blank = rounds.prob_that(|round| round.fewest_hits == 0);
    Ok(Report::new(format!("The animas that you bet on yield {mean} apples on average."))
        .field("mean_apples", "Mean apples", mean)
        .field("no_hit", "One of them has no hit", Value::chance(blank))
        .table("apples", tails("apples", "Apples", &apples))
        .table("most_hits", tails("hits", "Hits of the best", &rounds.map(|round| round.most_hits)))
        .note("Each ball is assumed to be as likely to go to one anima as to another.")
        .notes(game.sheet().caveat()))
}

pub(super) fn sapphire(args: &Args, name: &str, _: &Screen) -> Result<Report> {
    let game = with(args.load::<Sapphire>(name)?, args.position.balls_left, Sapphire::resumed)?;
    let jackpot = Value::chance(game.jackpot());
    Ok(Report::new(format!("The sapphire jackpot comes {jackpot} of the time."))
        .field("jackpot", "Jackpot", jackpot)
        .note(UNKNOWN_PAYS)
        .notes(game.sheet().caveat()))
}

pub(super) fn stardust_wonder(args: &Args, name: &str, _: &Screen) -> Result<Report> {
    let game = with(
        args.load::<StardustWonder>(name)?,
        args.position.games_left,
        StardustWonder::resumed,
    )?;
    let report = if let Some(open) = &args.open {
        let rounds = game.rounds(Card::new(open)?);
        let clear = Value::chance(rounds.prob_that(|round| round.cleared));
        Report::new(format!("This card is filled {clear} of the time."))
            .field("clear", "Filled", clear)
            .table("lines", tails("lines", "Lines", &rounds.map(|round| round.lines)))
    } else {
        let mut cards = Table::new("", [("open", "Open cells"), ("clear", "Filled")]);
        for open in 1..=9 {
            cards = cards.row([open.into(), Value::chance(game.clear(open)?)]);
        }
        Report::new("The chance of filling a card. Real ones mostly have 4 to 6 cells open.")
            .table("cards", cards)
    };
    Ok(report
        .note("The open cells are assumed to hold different numbers.")
        .notes(game.sheet().caveat()))
}

pub(super) fn sunshine_wonder(args: &Args, name: &str, screen: &Screen) -> Result<Report> {
    let game = args.load::<SunshineWonder>(name)?;
    let boards: Vec<_> = match args.doubles {
        Some(doubles) => vec![game.clone().with_doubles(doubles)?],
        None => game.boards().collect(),
    };
    // One seed for every board, so that one flag repeats the whole table.
    let settings = args.simulation.with_fixed_seed();
    let mut table = Table::new(
        "",
        [
            ("doubles", "Double cells"),
            ("clear", "Cleared"),
            ("from_10_to_12", "10 to 12 animas"),
            ("at_most_9", "9 or fewer"),
            ("trials", "Trials"),
        ],
    );
    let mut stopped = None;
    for board in boards {
        let run = board.simulate(&settings.simulation(TRIALS, screen)?);
        let share = |animas: std::ops::RangeInclusive<u32>| {
            Value::chance(run.tally().proportion(|collected| animas.contains(collected)).estimate())
        };
        let clear = share(board.animas_to_clear()..=u32::MAX);
        table = table.row([
            board.doubles().into(),
            clear,
            share(10..=12),
            share(0..=9),
            run.trials().into(),
        ]);
        if run.ending() == Ending::Cancelled {
            stopped = Some("Stopped early, so any later boards are left out.");
            break;
        }
    }
    Ok(Report::new("The chance of clearing the Sunshine Wonder Chance, by board.")
        .table("boards", table)
        .field("seed", "Seed", settings.seed)
        .notes(stopped)
        .notes(game.sheet().caveat()))
}
