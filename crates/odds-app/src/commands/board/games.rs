//! `odds games`.

use animalotta_games::{Bank, GAMES, Listing, Measures};
use odds_report::{Report, Table, Value};
use prob_core::{Message, Quantity, ToMessage, message};

use super::shared::{AppleWorth, WIN_3X, describe_runs, find, title};
use crate::{
    context::Context, problem::Result, simulator::SimulationArgs, values::whole, views::named,
};

const DEFAULT_TRIALS: u64 = 200_000;

const EXAMPLES: &str = "\
Examples:
  odds games
  odds games --bank 2400 --bet 10 --rounds 500
  odds games honey-eight honey-five --trials 10000000";

/// Which AnimaLotta game should I play?
///
/// Sets the games side by side, with the chance that a bank of medals lasts, and how far each model
/// can be trusted. A game with an exact solver is exact, even with --trials; the rest are simulated.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The games to compare [default: all]
    names: Vec<String>,
    /// The medals that you start with
    #[arg(long, value_name = "MEDALS", default_value_t = 300, value_parser = whole::<u32>)]
    bank: u32,
    /// The bet on one card, each round
    #[arg(long, value_name = "MEDALS", default_value_t = 10, value_parser = whole::<u32>)]
    bet: u32,
    /// How many rounds the bank should last (1 to 1000)
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = whole::<u32>)]
    rounds: u32,
    #[command(flatten)]
    simulation: SimulationArgs,
}

/// Each column's key and label.
const COLUMNS: [(&str, Message); 13] = [
    ("game", message!("Game")),
    ("payout_rate", message!("Payout rate")),
    ("win_rate", message!("Win rate")),
    ("volatility", message!("Volatility")),
    ("win_3x", message!("3x or more")),
    ("bank_lasts", message!("Bank lasts")),
    ("apple_rate", message!("Apple rate")),
    ("stars", message!("Stars a round")),
    ("payout_rate_with_apples_by_post", message!("With apples (post)")),
    ("payout_rate_with_apples", message!("With apples")),
    ("top_prize_rate", message!("Top prize")),
    ("trust", message!("Trust")),
    ("evidence", message!("Why")),
];

/// People get the columns in three tables, each with the game's name.
const PARTS: [&[&str]; 3] = [
    &["game", "payout_rate", "win_rate", "volatility", "win_3x", "bank_lasts"],
    &["game", "apple_rate", "stars", "payout_rate_with_apples_by_post", "payout_rate_with_apples"],
    &["game", "top_prize_rate", "trust", "evidence"],
];

impl Args {
    pub(crate) fn answer(self, context: &Context) -> Result<Report> {
        let Self { names, bank: medals, bet, rounds, simulation } = self;
        let wanted: Vec<&Listing> = names.iter().map(|name| find(name)).collect::<Result<_>>()?;
        let is_wanted =
            |game: &&Listing| wanted.is_empty() || wanted.iter().any(|it| it.name() == game.name());
        let bank = Bank::new(medals, bet, rounds)?;
        let mut games = Vec::new();
        for listing in GAMES.iter().filter(is_wanted) {
            let simulation = context.simulator.simulation(&simulation, DEFAULT_TRIALS)?;
            games.push((listing, context.measures(listing, &listing.game(), &simulation)));
        }
        let payout_rate =
            |measures: &Measures| measures.payout_rate.as_ref().map_or(-1.0, Quantity::value);
        games.sort_by(|a, b| payout_rate(&b.1).total_cmp(&payout_rate(&a.1)));

        let worth = AppleWorth::new();
        let rows = games.iter().map(|(listing, measures)| row(listing, measures, bank, &worth));
        let all = Table::new(COLUMNS).rows(rows);
        let report = Report::new(headline(games[0].0, &games[0].1));
        let report = PARTS.iter().fold(report, |report, keys| report.shown_table(all.only(keys)));
        Ok(describe_runs(report, games.iter().map(|(_, measures)| measures), &simulation, context)
            .data("bank", medals)
            .data("bet", bet)
            .data("rounds", rounds)
            .data("games", all.clone())
            .csv(all)
            .note(message!(
                "\"Bank lasts\" is the chance that {medals} medals pay for {rounds} rounds at a bet of {bet}, taking rounds to be independent. Volatility is the standard deviation of a round's pay, in bets.",
                medals, rounds, bet,
            ))
            .note(worth.note())
            .note(message!(
                "These models rest on fitted or assumed rules. `odds game NAME` says which, and how to replace them."
            )))
    }
}

fn row(listing: &Listing, measures: &Measures, bank: Bank, worth: &AppleWorth) -> [Value; 13] {
    let rate = |quantity: Option<&Quantity>| quantity.cloned().map(Value::rate).into();
    let number = |quantity: &Option<Quantity>| quantity.clone().map(Value::number).into();
    [
        named(listing.name()).into(),
        rate(measures.payout_rate.as_ref()),
        rate(Some(&measures.win_rate)),
        number(&measures.volatility),
        rate(measures.quest(WIN_3X).ok().map(|quest| &quest.chance)),
        rate(measures.bank_lasts(bank).as_ref()),
        rate(measures.apple_rate.as_ref()),
        number(&measures.stars),
        rate(measures.payout_rate_with_apples(&worth.by_post).as_ref()),
        rate(measures.payout_rate_with_apples(&worth.by_means).as_ref()),
        measures.top_prize().map(|prize| Value::chance(prize.chance.clone())).into(),
        listing.trust().to_message().into(),
        Message::from_english(listing.evidence()).into(),
    ]
}

fn headline(listing: &Listing, measures: &Measures) -> Message {
    let Some(rate) = measures.payout_rate.clone().map(Value::rate) else {
        return message!("The pays of these games are unknown.");
    };
    let (game, trust) = (title(listing), listing.trust());
    message!("{game} pays back most, {rate}. Trust in its model is {trust}.", game, rate, trust)
}
