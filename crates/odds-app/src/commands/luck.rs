//! `odds luck`.

use animalotta_jpc::Luck;
use odds_report::{Report, Value};
use prob_core::{Prob, message};

use crate::{
    problem::Result,
    values::{parsed, whole},
};

const EXAMPLES: &str = "\
Examples:
  odds luck --wins 3 --tries 32 --p 37.1%
  odds luck --wins 0 --tries 100 --p 1/56";

/// How lucky or unlucky a record is, such as 3 wins in 32 tries
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// How many tries were won
    #[arg(long, value_name = "K", value_parser = whole::<u64>)]
    wins: u64,
    /// How many tries there were
    #[arg(long, value_name = "N", value_parser = whole::<u64>)]
    tries: u64,
    /// The chance of winning one try: 0.371, 37.1% or 1/7
    #[arg(long, value_parser = parsed::<Prob>)]
    p: Prob,
}

impl Args {
    pub(crate) fn answer(self) -> Result<Report> {
        let Self { wins, tries, p } = self;
        let luck = Luck::new(wins, tries, &p)?;
        let [at_most, at_least, exactly] = [luck.at_most(), luck.at_least(), luck.exactly()]
            .map(|tail| Value::chance(tail.clone()));
        let expected = Value::number(luck.expected().clone());
        let headline = if wins as f64 <= luck.expected().value() {
            message!(
                "In {tries} tries you would expect {expected} wins; {wins} or fewer has a chance of {at_most}.",
                tries,
                expected,
                wins,
                at_most,
            )
        } else {
            message!(
                "In {tries} tries you would expect {expected} wins; {wins} or more has a chance of {at_least}.",
                tries,
                expected,
                wins,
                at_least,
            )
        };
        Ok(Report::new(headline)
            .field("at_most", message!("{wins} or fewer", wins), at_most)
            .field("exactly", message!("Exactly {wins}", wins), exactly)
            .field("at_least", message!("{wins} or more", wins), at_least)
            .field("expected", message!("Expected wins"), expected))
    }
}
