//! `odds grind`.

mod game;
mod goal;
mod rates;

use animalotta_jpc::{
    Error,
    grind::{Cost, Goal, Rates},
};
use game::{GameArgs, Measured};
use goal::GoalArgs;
use odds_report::{Report, Table, Value, number::significant};
use prob_core::{Message, Quantity, Ratio, message, ratio};
use rates::RateArgs;

use crate::{
    Problem,
    context::Context,
    problem::{Result, ensure},
    values::fraction,
    views::jackpots,
};

const EXAMPLES: &str = "\
Examples:
  odds grind --jackpot sunshine
  odds grind --complete --won stardust,dream
  odds grind --event fantasy-x25 --bet 100 --hours 200
  odds grind --game honey-eight --event streak-16
  odds grind --per-wonder 0.5% --apple-rate 18%";

const STATISTICS: [(&str, Message); 3] = [
    ("mean", message!("Mean")),
    ("median", message!("Median")),
    ("p90", message!("90th percentile")),
];

/// One way to count a cost.
#[derive(Clone)]
struct Measure {
    key: &'static str,
    label: Message,
    of: fn(&Cost) -> &Quantity,
    needs_apples: bool,
}

const MEASURE_COUNT: usize = 5;
const MEASURES: [Measure; MEASURE_COUNT] = [
    Measure { key: "hours", label: message!("Hours"), of: Cost::hours, needs_apples: false },
    Measure { key: "cards", label: message!("Cards"), of: Cost::cards, needs_apples: false },
    Measure {
        key: "wonders",
        label: message!("Wonder Chances"),
        of: Cost::wonders,
        needs_apples: true,
    },
    Measure { key: "medals", label: message!("Medals"), of: Cost::medals, needs_apples: false },
    Measure { key: "yen", label: message!("Yen"), of: Cost::yen, needs_apples: false },
];

/// The hours, medals and yen that an AnimaLotta goal will cost
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Also give the chance of reaching the goal in this many hours
    #[arg(long, value_name = "N", value_parser = fraction)]
    hours: Option<Ratio>,
    #[command(flatten)]
    goal: GoalArgs,
    #[command(flatten)]
    rates: RateArgs,
    #[command(flatten)]
    game: GameArgs,
}

impl Args {
    pub(crate) fn answer(self, context: &Context) -> Result<Report> {
        ensure!(
            self.hours.iter().all(|hours| *hours >= ratio(0, 1)),
            Problem::of_flag("hours", message!("--hours cannot be negative; give 0 or more")),
        );
        let measured = self.game.measure(&self.rates, &self.goal, context)?;
        let inputs = measured.quantities();
        let best_guess: Vec<Ratio> = inputs.iter().map(Quantity::to_ratio).collect();
        let (rates, goal, goal_note) = self.question(&measured, &best_guess)?;

        let mut report = if let Err(unreachable @ Error::Unreachable(_)) = rates.plan(&goal) {
            Report::new(message!("At these rates {unreachable}.", unreachable))
                .data("reachable", false)
        } else {
            let figures = Quantity::propagate(&inputs, |values| self.figures(&measured, values))?;
            self.report(&figures, measured.has_no_apples)
        };
        if let Goal::EveryKind { won } = &goal
            && let Ok(last) = rates.last_kind(won)
        {
            report = report.table("last_kind", jackpots::last_kind(last));
        }
        Ok(context
            .simulator
            .describe(report, &measured.run)
            .notes(goal_note)
            .notes(self.rates.notes(&goal))
            .notes(measured.caveat))
    }

    /// The rates and the goal, where the game's rates have these values.
    fn question(
        &self,
        game: &Measured,
        values: &[Ratio],
    ) -> Result<(Rates, Goal, Option<Message>)> {
        let (rates, quest) = game.apply(values)?;
        let (goal, note) = self.goal.goal(quest)?;
        Ok((self.rates.over(rates)?, goal, note))
    }

    /// Each of the measures for each of the statistics, and last the chance within `--hours`.
    fn figures(&self, game: &Measured, values: &[Ratio]) -> Result<Vec<Quantity>> {
        let (rates, goal, _) = self.question(game, values)?;
        let plan = rates.plan(&goal)?;
        let costs = [plan.mean(), plan.quantile(&"50%".parse()?)?, plan.quantile(&"90%".parse()?)?];
        let measures = costs.iter().flat_map(|cost| MEASURES.map(|it| (it.of)(cost).clone()));
        Ok(measures.chain(self.hours.as_ref().map(|hours| plan.chance_in_hours(hours))).collect())
    }

    fn report(&self, figures: &[Quantity], has_no_apples: bool) -> Report {
        let (costs, within_hours) = figures.as_chunks::<MEASURE_COUNT>();
        let [mean, median, p90] = [0, 1, 2].map(|row| significant(costs[row][0].value(), 3));
        let headline = if matches!(costs[0][0], Quantity::Simulated(_)) {
            message!(
                "It takes about {mean} hours on average: half of players need at most {median}, and nine in ten at most {p90}.",
                mean,
                median,
                p90,
            )
        } else {
            message!(
                "It takes {mean} hours on average: half of players need at most {median}, and nine in ten at most {p90}.",
                mean,
                median,
                p90,
            )
        };
        let mut report = Report::new(headline).data("reachable", true);

        let columns = MEASURES.map(|measure| (measure.key, measure.label));
        let mut table = Table::new([("", "".into())].into_iter().chain(columns));
        for ((key, label), cost) in STATISTICS.into_iter().zip(costs) {
            let values = MEASURES.into_iter().zip(cost).map(|(measure, figure)| {
                let is_known = !(measure.needs_apples && has_no_apples);
                (measure.key, Value::from(is_known.then(|| Value::number(figure.clone()))))
            });
            table = table.row([label.into()].into_iter().chain(values.clone().map(|it| it.1)));
            report = report.data(key, Value::object(values));
        }
        report = report.shown_table(table);
        if let (Some(hours), [chance]) = (&self.hours, within_hours) {
            let label =
                message!("Reached within {hours} hours", hours = Value::number(hours.clone()));
            report = report.field("within_hours", label, Value::chance(chance.clone()));
        }
        report.note(message!(
            "Medals are the mean loss on the cards, before what Wonder Chances and jackpots pay back."
        ))
    }
}
