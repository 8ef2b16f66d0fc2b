//! `odds chess gold`.

use autochess::{Error, GoldNeeded, MAX_BUDGET, RollDown};
use odds_report::{Report, Table, Value};
use prob_core::{Message, Prob, ToMessage, message};

use super::position::{BLACKLIST_NOTE, PositionArgs};
use crate::{
    context::Context,
    problem::Result,
    simulator::SimulationArgs,
    values::{svg_flag, whole_in},
    views::shops::gold_curves,
};

const MEAN_GOLD: Message = message!("Mean gold");
const TRIALS: u64 = 20_000;
const PERCENTS: [u32; 4] = [50, 80, 90, 95];
/// The curve goes on until it is this high.
const END_OF_CURVE: f64 = 0.99;

const EXAMPLES: &str = "\
Examples:
  odds chess gold --rules tft-18 --level 8 --want 4:3
  odds chess gold --rules tft-18 --level 8 --want 4:3 --spent 140 --svg curve.svg";

/// The gold that finding your copies takes: for 50, 80, 90 and 95%, on average, and as a curve
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, arg = svg_flag())]
pub(crate) struct Args {
    /// How unlucky was it to spend this much gold and still be short?
    #[arg(long, value_name = "GOLD", value_parser = whole_in(0..=MAX_BUDGET))]
    spent: Option<u32>,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    simulation: SimulationArgs,
}

impl Args {
    pub(crate) fn answer(self, context: &Context) -> Result<Report> {
        let rules = self.position.rules.load(context)?;
        let roll_down = rules.roll_down(&self.position.position()?)?;
        let obstacles = roll_down.obstacles(autochess::Budget::Shops(1));
        let Some(needed) = self.needed(&roll_down, context)? else {
            let report = Report::new(message!("No amount of gold can meet this goal."));
            return Ok(report.data("reachable", false).notes(obstacles));
        };

        let mut report = amounts(&needed)?;
        if let Some(spent) = self.spent {
            let label = message!("Still short after {spent} gold", spent);
            report =
                report.field("still_short", label, needed.still_short(spent).map(Value::chance));
        }
        report = self.position.knockouts(report, context, ("mean", MEAN_GOLD), |position| {
            let needed = self.needed(&rules.roll_down(position)?, context)?;
            Ok(needed.and_then(|needed| needed.mean().cloned()).map(Value::number).into())
        })?;

        let end = needed.curve().iter().position(|chance| chance.value() >= END_OF_CURVE);
        let curve = &needed.curve()[..=end.unwrap_or(needed.curve().len() - 1)];
        let chart = gold_curves(message!("The chance of success, by gold"), [("", curve)]);
        let rows =
            (0_u32..).zip(curve).map(|(gold, chance)| [gold.into(), Value::chance(chance.clone())]);
        let curve = Table::with_keys(["gold", "p"]).rows(rows);
        report = report.chart(chart).data("curve", curve.clone()).csv(curve);
        Ok(context
            .simulator
            .describe(report, needed.run())
            .notes(rules.has_blacklist().then_some(BLACKLIST_NOTE))
            .notes(obstacles)
            .notes(self.position.caveat(&rules, &["reroll_gold"])))
    }

    fn needed(&self, roll_down: &RollDown, context: &Context) -> Result<Option<GoldNeeded>> {
        Ok(
            match (!self.simulation.requested())
                .then(|| roll_down.gold_needed_unless(&context.cancelled()))
            {
                None | Some(Err(Error::Blacklist | Error::TooLarge)) => roll_down
                    .simulate_gold_needed(
                        &context.simulator.simulation(&self.simulation, TRIALS)?,
                    )?,
                Some(solved) => solved?,
            },
        )
    }
}

/// A report of the gold for each of the [`PERCENTS`], and on average.
fn amounts(needed: &GoldNeeded) -> Result<Report> {
    let most = needed.curve().len() - 1;
    let gold_for = |percent: u32| -> Result<_> {
        Ok(needed.gold_for(&Prob::new(percent, 100_u32)?).map(Value::number))
    };
    let in_words = |gold: Option<Value>| {
        gold.map_or_else(|| message!("over {low}", low = most), |gold| gold.to_message())
    };
    let headline = message!(
        "An even chance takes {even} gold, and a 90% chance {safe}.",
        even = in_words(gold_for(50)?),
        safe = in_words(gold_for(90)?),
    );

    let mut table =
        Table::new([("percent", message!("For a chance of (%)")), ("gold", message!("Gold"))]);
    let mut past_the_curve = None;
    for percent in PERCENTS {
        let gold = gold_for(percent)?;
        if gold.is_none() {
            past_the_curve = Some(message!(
                "A chance with no amount takes over {most} gold, where the curve ends.",
                most
            ));
        }
        table = table.row([percent.into(), gold.into()]);
    }
    Ok(Report::new(headline)
        .data("reachable", true)
        .table("gold_for", table)
        .field("mean", MEAN_GOLD, needed.mean().cloned().map(Value::number))
        .notes(past_the_curve))
}
