//! `odds grind`.

mod game;
mod goal;
mod rates;

use animalotta_jpc::{
    Error,
    grind::{Goal, Rates},
};
use anyhow::{Result, ensure};
use game::{GameArgs, GameRates, Measured};
use goal::GoalArgs;
use prob_core::{Estimate, Quantity, Ratio, parse_ratio, ratio};
use rates::RateArgs;

use crate::{
    Screen,
    report::{Report, Table, Value, number::significant},
    views::jackpots,
};

const EXAMPLES: &str = "\
Examples:
  odds grind --jackpot sunshine
  odds grind --complete --won stardust,dream
  odds grind --event fantasy-x25 --bet 100 --hours 200
  odds grind --game honey-eight --event streak-16
  odds grind --per-wonder 0.5% --apple-rate 18%";

const STATISTICS: [(&str, &str); 3] =
    [("mean", "Mean"), ("median", "Median"), ("p90", "90th percentile")];
const MEASURES: [(&str, &str); 5] = [
    ("hours", "Hours"),
    ("cards", "Cards"),
    ("wonders", "Wonder Chances"),
    ("medals", "Medals"),
    ("yen", "Yen"),
];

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
    #[command(flatten)]
    game: GameArgs,
}

impl Args {
    pub(crate) fn run(self, screen: &Screen) -> Result<Report> {
        ensure!(
            self.hours.iter().all(|hours| *hours >= ratio(0, 1)),
            "--hours cannot be negative; give 0 or more"
        );
        let measured = self.game.measure(&self.rates, &self.goal, screen)?;
        let (rates, goal, goal_note) = self.question(measured.best_guess())?;
        let mut report = match rates.plan(&goal) {
            Err(unreachable @ Error::Unreachable(_)) => {
                Report::new(format!("At these rates {unreachable}.")).data("reachable", false)
            }
            _ => self.report(&self.figures_with_intervals(&measured)?, measured.has_no_apples),
        };
        if let Goal::EveryKind { won } = &goal
            && let Ok(last) = rates.last_kind(won)
        {
            report = report.table("last_kind", jackpots::last_kind(last));
        }
        if let Some(run) = &measured.run {
            report = report.simulated(run);
        }
        Ok(report.notes(goal_note).notes(self.rates.notes(&goal)).notes(measured.sheet.caveat()))
    }

    fn question(&self, game: GameRates<Ratio>) -> Result<(Rates, Goal, Option<&'static str>)> {
        let (rates, quest) = game::apply(game)?;
        let (goal, note) = self.goal.goal(quest)?;
        Ok((self.rates.over(rates)?, goal, note))
    }

    /// Each of the measures for each of the statistics, and last the chance within `--hours`.
    fn figures(&self, game: GameRates<Ratio>) -> Result<Vec<Quantity>> {
        let (rates, goal, _) = self.question(game)?;
        let plan = rates.plan(&goal)?;
        let costs = [plan.mean(), plan.quantile(&"50%".parse()?)?, plan.quantile(&"90%".parse()?)?];
        let measures =
            costs.iter().flat_map(|c| [c.hours(), c.cards(), c.wonders(), c.medals(), c.yen()]);
        Ok(measures
            .cloned()
            .chain(self.hours.as_ref().map(|hours| plan.chance_in_hours(hours)))
            .collect())
    }

    /// A figure that moves with a simulated rate is simulated too.
    fn figures_with_intervals(&self, measured: &Measured) -> Result<Vec<Quantity>> {
        let mut figures = self.figures(measured.best_guess())?;
        let mut moved = Vec::new();
        for [low, high] in measured.extremes() {
            moved.push([self.figures(low)?, self.figures(high)?]);
        }
        let trials = measured.run.as_ref().map_or(0, prob_core::Run::trials);
        for (index, figure) in figures.iter_mut().enumerate() {
            if moved.iter().flatten().any(|other| other[index] != *figure) {
                let ends = moved.iter().map(|ends| ends.each_ref().map(|end| end[index].value()));
                *figure = Estimate::propagated(figure.value(), ends, trials).into();
            }
        }
        Ok(figures)
    }

    fn report(&self, figures: &[Quantity], has_no_apples: bool) -> Report {
        let costs = figures.chunks_exact(MEASURES.len());
        let [mean, median, p90] =
            [0, 1, 2].map(|row| significant(figures[row * MEASURES.len()].value(), 3));
        let about = if matches!(figures[0], Quantity::Simulated(_)) { "about " } else { "" };
        let mut report = Report::new(format!(
            "It takes {about}{mean} hours on average: half of players need at most {median}, and nine in ten at most {p90}."
        ))
        .data("reachable", true);

        let mut table = Table::new("", [("", "")].into_iter().chain(MEASURES));
        for ((key, label), cost) in STATISTICS.into_iter().zip(costs.clone()) {
            let value = |((key, _), figure): ((&str, _), &Quantity)| {
                (key != "wonders" || !has_no_apples).then(|| Value::number(figure.clone())).into()
            };
            let values = || MEASURES.into_iter().zip(cost).map(value);
            table = table.row([label.into()].into_iter().chain(values()));
            report = report
                .data(key, Value::object(MEASURES.map(|(key, _)| key).into_iter().zip(values())));
        }
        report = report.shown_table(table);
        if let (Some(hours), [chance]) = (&self.hours, costs.remainder()) {
            let label = format!("Reached within {} hours", Value::number(hours.clone()));
            report = report.field("within_hours", label, Value::chance(chance.clone()));
        }
        report.note("Medals are the mean loss on the cards, before what Wonder Chances and jackpots pay back.")
    }
}
