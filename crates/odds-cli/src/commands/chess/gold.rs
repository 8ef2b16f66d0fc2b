//! `odds chess gold`.

use anyhow::{Result, ensure};
use autochess::{Error, GoldNeeded, MAX_BUDGET, RollDown};
use prob_core::Prob;

use super::position::{BLACKLIST_NOTE, PositionArgs};
use crate::{
    Screen,
    args::{SimulationArgs, SvgArg},
    report::{Report, Table, Value},
    views::shops::gold_curves,
};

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
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// How unlucky was it to spend this much gold and still be short?
    #[arg(long, value_name = "GOLD")]
    spent: Option<u32>,
    #[command(flatten)]
    svg: SvgArg,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    simulation: SimulationArgs,
}

impl Args {
    pub(crate) fn run(mut self, screen: &Screen) -> Result<Report> {
        ensure!(
            self.spent.unwrap_or(0) <= MAX_BUDGET,
            "--spent is too large; give from 0 to {MAX_BUDGET}"
        );
        self.simulation = self.simulation.with_fixed_seed();
        let rules = self.position.rules.load()?;
        let roll_down = rules.roll_down(&self.position.position()?)?;
        let obstacles = roll_down.obstacles(autochess::Budget::Shops(1));
        let obstacles = obstacles.iter().map(ToString::to_string);
        let Some(needed) = self.needed(&roll_down, screen)? else {
            return Ok(Report::new("No amount of gold can meet this goal.")
                .data("reachable", false)
                .notes(self.svg.is_asked().then_some("There is no curve, so no chart was written."))
                .notes(obstacles));
        };

        let mut table = Table::new("", [("percent", "For a chance of (%)"), ("gold", "Gold")]);
        let (mut shown, most) = (Vec::new(), needed.curve().len() - 1);
        for percent in PERCENTS {
            let gold = needed.gold_for(&Prob::new(percent, 100_u32)?).map(Value::number);
            shown.push(gold.as_ref().map_or(format!("over {most}"), Value::to_string));
            table = table.row([percent.into(), gold.into()]);
        }
        let mut report = Report::new(format!(
            "An even chance takes {} gold, and a 90% chance {}.",
            shown[0], shown[2]
        ))
        .data("reachable", true)
        .table("gold_for", table)
        .field("mean", "Mean gold", needed.mean().cloned().map(Value::number));
        if shown.iter().any(|gold| gold.starts_with("over")) {
            report = report.note(format!(
                "A chance with no amount takes over {most} gold, where the curve ends."
            ));
        }
        if let Some(spent) = self.spent {
            let short = needed.still_short(spent).map(Value::chance);
            report = report.field("still_short", format!("Still short after {spent} gold"), short);
        }
        report = self.position.knockouts(report, ("mean", "Mean gold"), |position| {
            let needed = self.needed(&rules.roll_down(position)?, screen)?;
            Ok(needed.and_then(|needed| needed.mean().cloned()).map(Value::number).into())
        })?;

        let end = needed.curve().iter().position(|chance| chance.value() >= END_OF_CURVE);
        let curve = &needed.curve()[..=end.unwrap_or(needed.curve().len() - 1)];
        let chart = gold_curves("The chance of success, by gold", [("", curve)]);
        self.svg.write(&chart)?;
        let rows =
            (0_u32..).zip(curve).map(|(gold, chance)| [gold.into(), Value::chance(chance.clone())]);
        let curve = Table::new("", [("gold", "Gold"), ("p", "Chance")]).rows(rows);
        report = report.chart(chart).data("curve", curve.clone()).csv(curve);
        if let Some(run) = needed.run() {
            report = report.simulated(run).notes(rules.has_blacklist().then_some(BLACKLIST_NOTE));
        }
        Ok(report.notes(obstacles).notes(self.position.caveat(&rules, &["reroll_gold"])))
    }

    fn needed(&self, roll_down: &RollDown, screen: &Screen) -> Result<Option<GoldNeeded>> {
        Ok(match (!self.simulation.requested()).then(|| roll_down.gold_needed()) {
            None | Some(Err(Error::Blacklist | Error::TooLarge)) => {
                roll_down.simulate_gold_needed(&self.simulation.simulation(TRIALS, screen)?)?
            }
            Some(solved) => solved?,
        })
    }
}
