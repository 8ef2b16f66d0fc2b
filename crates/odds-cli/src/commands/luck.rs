//! `odds luck`.

use animalotta_jpc::Luck;
use anyhow::Result;
use prob_core::Prob;

use crate::report::{Report, Value};

const EXAMPLES: &str = "\
Examples:
  odds luck --wins 3 --tries 32 --p 37.1%
  odds luck --wins 0 --tries 100 --p 1/56";

/// How lucky or unlucky a record is, such as 3 wins in 32 tries
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// How many tries were won
    #[arg(long, value_name = "K")]
    wins: u64,
    /// How many tries there were
    #[arg(long, value_name = "N")]
    tries: u64,
    /// The chance of winning one try: 0.371, 37.1% or 1/7
    #[arg(long)]
    p: Prob,
}

impl Args {
    pub(crate) fn run(self) -> Result<Report> {
        let Self { wins, tries, p } = self;
        let luck = Luck::new(wins, tries, &p)?;
        let [at_most, at_least, exactly] = [luck.at_most(), luck.at_least(), luck.exactly()]
            .map(|tail| Value::chance(tail.clone()));
        let expected = Value::number(luck.expected().clone());
        let (side, tail) = if wins as f64 <= luck.expected().value() {
            ("fewer", &at_most)
        } else {
            ("more", &at_least)
        };
        Ok(Report::new(format!(
            "In {tries} tries you would expect {expected} wins; {wins} or {side} has a chance of {tail}."
        ))
        .field("at_most", format!("{wins} or fewer"), at_most)
        .field("exactly", format!("Exactly {wins}"), exactly)
        .field("at_least", format!("{wins} or more"), at_least)
        .field("expected", "Expected wins", expected))
    }
}
