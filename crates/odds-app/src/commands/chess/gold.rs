//! `odds chess gold`.

use autochess::{GoldNeeded, MAX_BUDGET, RollDown};
use odds_report::{Report, Table, Value};
use prob_core::{Message, Prob, ToMessage, message};

use super::{
    levels::{self, END_OF_CURVE, LevelOption},
    position::PositionArgs,
    simulated::BLACKLIST_NOTE,
};
use crate::{
    context::Context,
    problem::Result,
    simulator::SimulationArgs,
    values::{svg_flag, whole, whole_in},
    views::shops::gold_curves,
};

const MEAN_GOLD: Message = message!("Mean gold");
const TRIALS: u64 = 20_000;
/// The chances of success, in percent, whose gold is listed.
const PERCENTS: [u32; 4] = [50, 80, 90, 95];

const EXAMPLES: &str = "\
Examples:
  odds chess gold --rules tft-18 --level 8 --want 4:3
  odds chess gold --rules tft-18 --level 8 --want 4:3 --spent 140 --svg curve.svg
  odds chess gold --rules tft-18 --level 7 --want 4:2 --next-level --xp 44";

/// The gold that finding your copies takes: for 50, 80, 90 and 95%, on average, and as a curve
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, arg = svg_flag())]
pub(crate) struct Args {
    /// How unlucky was it to spend this much gold and still be short?
    #[arg(long, value_name = "GOLD", value_parser = whole_in(0..=MAX_BUDGET))]
    spent: Option<u32>,
    /// Set beside it the curve for buying the next level first
    #[arg(long)]
    next_level: bool,
    /// The XP that you hold towards the next level
    #[arg(long, value_name = "N", requires = "next_level", value_parser = whole::<u32>)]
    xp: Option<u32>,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    simulation: SimulationArgs,
}

impl Args {
    pub(crate) fn answer(mut self, context: &Context) -> Result<Report> {
        self.position.count_mine();
        let rules = self.position.rules.load(context)?;
        let roll_down = rules.roll_down(&self.position.position()?)?;
        let obstacles = roll_down.obstacles(autochess::Budget::Shops(1));
        let (needed, level) = (self.needed(&roll_down, context)?, self.position.level);
        let mut next = None;
        if self.next_level {
            let price = rules.gold_to_level(level, self.xp.unwrap_or(0))?;
            let roll_down = rules.roll_down(&self.position.at(level + 1, None))?;
            next = Some((price, self.needed(&roll_down, context)?));
        }

        let blacklist = needed.as_ref().filter(|_| rules.has_blacklist()).map(|_| BLACKLIST_NOTE);
        let report = Report::new(headline(needed.as_ref(), level, next.is_some())?);
        let report = report.data("reachable", needed.is_some()).notes(blacklist).notes(obstacles);
        let keys: &[_] = if next.is_some() { &["reroll_gold", "xp"] } else { &["reroll_gold"] };
        let mut report = self.position.restate(report, &rules, keys)?;
        if let Some(needed) = &needed {
            report = amounts(report, needed)?;
            if let Some(spent) = self.spent {
                let label = message!("Still short after {spent} gold", spent);
                report = report.field(
                    "still_short",
                    label,
                    needed.still_short(spent).map(Value::chance),
                );
            }
            report = self.position.knockouts(report, context, ("mean", MEAN_GOLD), |position| {
                let needed = self.needed(&rules.roll_down(position)?, context)?;
                Ok(needed.and_then(|needed| needed.mean().cloned()).map(Value::number).into())
            })?;
        }

        let title = self.position.in_brief(&rules)?;
        let next = next.as_ref().map(|(price, needed)| LevelOption {
            level: level + 1,
            price: *price,
            needed: needed.as_ref(),
        });
        let runs =
            needed.iter().chain(next.iter().filter_map(|it| it.needed)).filter_map(GoldNeeded::run);
        let runs: Vec<_> = runs.collect();
        report = match (needed.as_ref(), next) {
            (needed, Some(next)) if needed.or(next.needed).is_some() => {
                levels::add(report, title, &LevelOption { level, price: 0, needed }, &next)
            }
            (Some(needed), _) => with_curve(report, title, needed),
            (None, _) => report,
        };
        Ok(context.simulator.describe(report, runs))
    }

    /// The gold that the goal takes, or `None` if no amount can meet it.
    fn needed(&self, roll_down: &RollDown, context: &Context) -> Result<Option<GoldNeeded>> {
        let solve = || roll_down.gold_needed_unless(&context.cancelled());
        if let Some(needed) = self.simulation.try_to_solve(solve)? {
            return Ok(needed);
        }
        let simulation = context.simulator.simulation(&self.simulation, TRIALS)?;
        Ok(roll_down.simulate_gold_needed(&simulation)?)
    }
}

/// The gold for a chance of so many percent, or `None` if that is past the end of the curve.
fn gold_for(needed: &GoldNeeded, percent: u32) -> Result<Option<Value>> {
    Ok(needed.gold_for(&Prob::new(percent, 100_u32)?).map(Value::number))
}

fn headline(needed: Option<&GoldNeeded>, level: u32, has_next_level: bool) -> Result<Message> {
    let Some(needed) = needed else {
        return Ok(if has_next_level {
            message!("No amount of gold can meet this goal at level {level}.", level)
        } else {
            message!("No amount of gold can meet this goal.")
        });
    };
    let in_words = |gold: Option<Value>| {
        let most = needed.curve().len() - 1;
        gold.map_or_else(|| message!("over {low}", low = most), |gold| gold.to_message())
    };
    let (even, safe) = (in_words(gold_for(needed, 50)?), in_words(gold_for(needed, 90)?));
    Ok(if has_next_level {
        message!(
            "At level {level}, an even chance takes {even} gold, and a 90% chance {safe}.",
            level,
            even,
            safe
        )
    } else {
        message!("An even chance takes {even} gold, and a 90% chance {safe}.", even, safe)
    })
}

fn with_curve(report: Report, title: Message, needed: &GoldNeeded) -> Report {
    let end = needed.curve().iter().position(|chance| chance.value() >= END_OF_CURVE);
    let curve = &needed.curve()[..=end.unwrap_or(needed.curve().len() - 1)];
    let rows =
        (0_u32..).zip(curve).map(|(gold, chance)| [gold.into(), Value::chance(chance.clone())]);
    let table = Table::with_keys(["gold", "p"]).rows(rows);
    report.chart(gold_curves(title, [("", curve)])).data("curve", table.clone()).csv(table)
}

/// Adds the gold for each of the [`PERCENTS`], and on average.
fn amounts(report: Report, needed: &GoldNeeded) -> Result<Report> {
    let most = needed.curve().len() - 1;
    let mut table =
        Table::new([("percent", message!("For a chance of (%)")), ("gold", message!("Gold"))]);
    let mut past_the_curve = None;
    for percent in PERCENTS {
        let gold = gold_for(needed, percent)?;
        if gold.is_none() {
            past_the_curve = Some(message!(
                "A chance with no amount takes over {most} gold, where the curve ends.",
                most
            ));
        }
        table = table.row([percent.into(), gold.into()]);
    }
    Ok(report
        .table("gold_for", table)
        .field("mean", MEAN_GOLD, needed.mean().cloned().map(Value::number))
        .notes(past_the_curve))
}
