//! `odds games`.

use animalotta_games::{GAMES, Listing, Measures};
use anyhow::Result;
use prob_core::Quantity;

use super::{Measurer, apple_note, apple_worths};
use crate::{
    Screen,
    args::SimulationArgs,
    report::{Report, Table, Value},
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
/// can be trusted. A game with an exact solver is exact; the rest are simulated.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The games to compare [default: all]
    names: Vec<String>,
    /// The medals that you start with
    #[arg(long, value_name = "MEDALS", default_value_t = 300)]
    bank: u32,
    /// The bet on one card, each round
    #[arg(long, value_name = "MEDALS", default_value_t = 10)]
    bet: u32,
    /// How many rounds the bank should last (1 to 1000)
    #[arg(long, value_name = "N", default_value_t = 100)]
    rounds: u32,
    #[command(flatten)]
    simulation: SimulationArgs,
}

/// Each column's key and label.
const COLUMNS: [(&str, &str); 13] = [
    ("game", "Game"),
    ("payout_rate", "Payout rate"),
    ("win_rate", "Win rate"),
    ("volatility", "Volatility"),
    ("win_3x", "3x or more"),
    ("bank_lasts", "Bank lasts"),
    ("apple_rate", "Apples"),
    ("stars", "Stars"),
    ("payout_rate_with_apples_by_post", "With apples (post)"),
    ("payout_rate_with_apples", "With apples"),
    ("top_prize_rate", "Top prize"),
    ("trust", "Trust"),
    ("evidence", "Why"),
];

/// People get the columns in three tables, each with the game's name.
const PARTS: [&[usize]; 3] = [&[0, 1, 2, 3, 4, 5], &[0, 6, 7, 8, 9], &[0, 10, 11, 12]];

impl Args {
    pub(crate) fn run(self, screen: &Screen) -> Result<Report> {
        let named: Vec<&Listing> =
            self.names.iter().map(|name| super::find(name)).collect::<Result<_, _>>()?;
        let is_wanted =
            |game: &&Listing| named.is_empty() || named.iter().any(|n| n.name() == game.name());
        let bank = animalotta_games::Bank::new(self.bank, self.bet, self.rounds)?;
        let measurer = Measurer::new(self.simulation, DEFAULT_TRIALS, screen);
        let mut games = Vec::new();
        for listing in GAMES.iter().filter(is_wanted) {
            games.push((listing, measurer.measure(&listing.game())?));
        }
        let payout_rate =
            |measures: &Measures| measures.payout_rate.as_ref().map_or(-1.0, Quantity::value);
        games.sort_by(|a, b| payout_rate(&b.1).total_cmp(&payout_rate(&a.1)));

        let worths = apple_worths();
        let row = |(listing, measures): &(&Listing, Measures)| -> [Value; COLUMNS.len()] {
            let with_apples = |which: usize| {
                measures.payout_rate_with_apples(&worths[which]).map(Value::rate).into()
            };
            let rate = |quantity: Option<&Quantity>| quantity.cloned().map(Value::rate).into();
            let number = |quantity: &Option<Quantity>| quantity.clone().map(Value::number).into();
            [
                listing.name().into(),
                rate(measures.payout_rate.as_ref()),
                rate(Some(&measures.win_rate)),
                number(&measures.volatility),
                rate(measures.quest("win-3x").ok().map(|quest| &quest.chance)),
                rate(measures.bank_lasts(bank).as_ref()),
                rate(measures.apple_rate.as_ref()),
                number(&measures.stars),
                with_apples(0),
                with_apples(1),
                measures.top_prize().map(|prize| Value::chance(prize.chance.clone())).into(),
                listing.trust().to_string().into(),
                listing.evidence().into(),
            ]
        };
        let rows: Vec<_> = games.iter().map(row).collect();

        let mut report = Report::new(headline(games[0].0, &games[0].1));
        for part in PARTS {
            let cells = |row: &[Value; COLUMNS.len()]| {
                part.iter().map(|&column| row[column].clone()).collect::<Vec<_>>()
            };
            let table = Table::new("", part.iter().map(|&column| COLUMNS[column]));
            report = report.shown_table(table.rows(rows.iter().map(cells)));
        }
        let all = Table::new("", COLUMNS).rows(rows);
        let runs = games.iter().filter_map(|(_, measures)| measures.run.as_ref());
        let report = report.simulated_each(runs);
        Ok(report
            .data("bank", self.bank)
            .data("bet", self.bet)
            .data("rounds", self.rounds)
            .data("games", all.clone())
            .csv(all)
            .note(format!(
                "\"Bank lasts\" is the chance that {} medals pay for {} rounds at a bet of {}, taking rounds to \
                 be independent. Volatility is the standard deviation of a round's pay, in bets.",
                self.bank, self.rounds, self.bet
            ))
            .note(apple_note(&worths))
            .note("These models rest on fitted or assumed rules. `odds game NAME` says which, and how to replace them."))
    }
}

fn headline(listing: &Listing, measures: &Measures) -> String {
    let (title, trust) = (listing.title(), listing.trust());
    match measures.payout_rate.clone().map(Value::rate) {
        Some(rate) => format!("{title} pays back most, {rate}. Trust in its model is {trust}."),
        None => "The pays of these games are unknown.".to_owned(),
    }
}
