//! `odds grind`.

mod goal;
mod rates;

use animalotta_jpc::{
    Error,
    grind::{Cost, Goal, Plan, Rates},
};
use anyhow::{Result, ensure};
use goal::GoalArgs;
use prob_core::{Quantity, Ratio, parse_ratio, ratio};
use rates::RateArgs;

use crate::{
    report::{Report, Table, Value, number::significant},
    views::jackpots,
};

const EXAMPLES: &str = "\
Examples:
  odds grind --jackpot sunshine
  odds grind --complete --won stardust,dream
  odds grind --event fantasy-x25 --bet 100 --hours 200
  odds grind --per-wonder 0.5% --apple-rate 18%";

/// The hours, medals and yen that an AnimaLotta goal will cost
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Also give the chance of reaching the goal in this many hours
    #[arg(long, value_name = "N", value_parser = parse_ratio)]
    hours: Option<Ratio>,
    #[command(flatten)]
    goal: GoalArgs,
    #[command(flatten)]
    rates: RateArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<Report> {
        ensure!(
            self.hours.iter().all(|hours| *hours >= ratio(0, 1)),
            "--hours cannot be negative; give 0 or more"
        );
        let rates = self.rates.rates()?;
        let (goal, goal_notes) = self.goal.goal()?;
        let report = match rates.plan(&goal) {
            Err(unreachable @ Error::Unreachable(_)) => {
                Report::new(format!("At these rates {unreachable}.")).data("reachable", false)
            }
            plan => self.report(&plan?, &rates, &goal)?,
        };
        Ok(report.notes(goal_notes).notes(self.rates.notes(&goal)))
    }

    fn report(&self, plan: &Plan, rates: &Rates, goal: &Goal) -> Result<Report> {
        let costs = [
            ("mean", "Mean", plan.mean()),
            ("median", "Median", plan.quantile(&"50%".parse()?)?),
            ("p90", "90th percentile", plan.quantile(&"90%".parse()?)?),
        ];
        let [mean, median, p90] =
            costs.each_ref().map(|(.., cost)| significant(cost.hours().value(), 3));
        let mut report = Report::new(format!(
            "It takes {mean} hours on average: half of players need at most {median}, and nine in ten at most {p90}."
        ))
        .data("reachable", true);

        let mut table = Table::new("", [("", "")].into_iter().chain(MEASURES));
        for (key, label, cost) in &costs {
            let values = measures(cost).map(|quantity| Value::number(quantity.clone()));
            table = table.row([(*label).into()].into_iter().chain(values.clone()));
            report = report
                .data(key, Value::object(MEASURES.map(|(key, _)| key).into_iter().zip(values)));
        }
        report = report.shown_table(table);
        if let Some(hours) = &self.hours {
            let label = format!("Reached within {} hours", Value::number(hours.clone()));
            report =
                report.field("within_hours", label, Value::chance(plan.chance_in_hours(hours)));
        }
        if let Goal::EveryKind { won } = goal {
            report = report.table("last_kind", jackpots::last_kind(rates.last_kind(won)?));
        }
        Ok(report.note("Medals are the mean loss on the cards, before what Wonder Chances and jackpots pay back."))
    }
}

const MEASURES: [(&str, &str); 5] = [
    ("hours", "Hours"),
    ("cards", "Cards"),
    ("wonders", "Wonder Chances"),
    ("medals", "Medals"),
    ("yen", "Yen"),
];

fn measures(cost: &Cost) -> [&Quantity; 5] {
    [cost.hours(), cost.cards(), cost.wonders(), cost.medals(), cost.yen()]
}
