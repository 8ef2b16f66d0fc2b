//! `odds chess roll`.

use autochess::{Budget, CopiesBought, Haul, RollDown, ShopRules};
use odds_report::{Report, Table, Value};
use prob_core::{Histogram, Message, Quantity, Run, message};

use super::{
    position::PositionArgs,
    simulated::{BLACKLIST_NOTE, default_trials},
};
use crate::{context::Context, problem::Result, simulator::SimulationArgs, values::whole};

const EXAMPLES: &str = "\
Examples:
  odds chess roll --rules tft-18 --level 8 --want 4:3 --gold 50
  odds chess roll --rules tft --level 8 --want 'Ahri cost=4 own=1 rivals=2 stars=2' --lobby late --gold 50
  odds chess roll --rules tft-18 --level 8 --want 4:2:1 --want 4:2:1 --others 4:20 --gold 50 --any
  odds chess roll --rules tft-18 --level 8 --want 4:3 --rival want1:2,cost4:2 --gold 50
  odds chess roll --rules battlegrounds --units 1:12,2:20 --level 2 --want 2:1 --shops 4";

/// The chance of finding the copies that you want, in some shops or for some gold
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("budget").required(true))]
pub(crate) struct Args {
    /// See this many shops, with the copies free
    #[arg(long, value_name = "N", group = "budget", value_parser = whole::<u32>)]
    shops: Option<u32>,
    /// Spend this much gold, on rerolls and on the copies
    #[arg(long, value_name = "N", group = "budget", value_parser = whole::<u32>)]
    gold: Option<u32>,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    simulation: SimulationArgs,
}

/// A chance of success, with the run behind it if it had to be simulated.
type Answer = (Quantity, Option<Run<Histogram<Haul>>>);

/// The chances of buying some number of copies of one want.
struct CopyChances {
    exactly: Quantity,
    at_least: Quantity,
}

impl Args {
    pub(crate) fn answer(mut self, context: &Context) -> Result<Report> {
        self.position.count_mine();
        let rules = self.position.rules.load(context)?;
        let roll_down = rules.roll_down(&self.position.position()?)?;
        let (success, run) = self.success(&roll_down, context)?;

        let success = Value::chance(success);
        let (headline, keys): (_, &[_]) = match self.budget() {
            Budget::Shops(1) => (message!("In one shop the chance is {success}.", success), &[]),
            Budget::Shops(shops) => {
                (message!("In {shops} shops the chance is {success}.", shops, success), &[])
            }
            Budget::Gold(gold) => (
                message!(
                    "With {gold} gold, copies paid for, the chance is {success}.",
                    gold,
                    success
                ),
                &["reroll_gold"],
            ),
        };
        let report =
            Report::new(headline).notes(run.iter().flat_map(|_| self.simulation_notes(&rules)));
        let report = report.notes(roll_down.obstacles(self.budget()));
        let report = self.position.restate(report, &rules, keys)?;
        let mut report = report.field("success", message!("Success"), success);
        if let Some(table) = self.copies(&roll_down, run.as_ref(), context) {
            report = report.table("copies", table);
        }
        report = self.position.knockouts(
            report,
            context,
            ("success", message!("Success")),
            |position| Ok(Value::chance(self.success(&rules.roll_down(position)?, context)?.0)),
        )?;
        Ok(context.simulator.describe(report, &run))
    }

    fn budget(&self) -> Budget {
        self.gold.map_or(Budget::Shops(self.shops.unwrap_or(0)), Budget::Gold)
    }

    fn success(&self, roll_down: &RollDown, context: &Context) -> Result<Answer> {
        let budget = self.budget();
        let solve = || roll_down.success_unless(budget, &context.cancelled());
        if let Some(chance) = self.simulation.try_to_solve(solve)? {
            return Ok((chance, None));
        }
        let trials = default_trials(self.shops.or(self.gold.map(|gold| gold / 2)).unwrap_or(0));
        let simulation = context.simulator.simulation(&self.simulation, trials)?;
        let run = roll_down.simulate(budget, &simulation)?;
        Ok((run.tally().proportion(|haul| haul.success).estimate().into(), Some(run)))
    }

    /// The distribution of each want's copies, when every needed copy is bought.
    fn copies(
        &self,
        roll_down: &RollDown,
        run: Option<&Run<Histogram<Haul>>>,
        context: &Context,
    ) -> Option<Table> {
        let chances = if let Some(run) = run {
            self.copies_seen(run.tally())
        } else {
            let solved = roll_down.copies_unless(self.budget(), &context.cancelled()).ok()?;
            let both =
                |it: CopiesBought| CopyChances { exactly: it.exactly, at_least: it.at_least };
            solved.into_iter().map(|want| want.into_iter().map(both).collect()).collect()
        };
        let columns = [
            ("want", message!("Want")),
            ("copies", message!("Copies")),
            ("exactly", message!("Exactly")),
            ("at_least", message!("At least")),
        ];
        let wants = self.position.want.len();
        let title = if wants > 1 && self.gold.is_some() {
            message!(
                "If you buy every needed copy that you see and can pay for, in the order of the wants:"
            )
        } else {
            message!("If you buy every needed copy that you see and can pay for:")
        };
        let mut table = Table::new(columns).titled(title);
        for (want, chances) in chances.into_iter().enumerate() {
            let name = if want < wants { Value::from(want + 1) } else { message!("egg").into() };
            for (copies, CopyChances { exactly, at_least }) in chances.into_iter().enumerate() {
                let cells = [name.clone(), copies.into()];
                table = table.row(cells.into_iter().chain([exactly, at_least].map(Value::chance)));
            }
        }
        Some(table)
    }

    /// For each want and then for the eggs, the simulated chances of buying 0, 1, 2, ... copies.
    fn copies_seen(&self, seen: &Histogram<Haul>) -> Vec<Vec<CopyChances>> {
        let of_want = |want: usize| {
            let bought = |haul: &Haul| haul.copies.get(want).copied().unwrap_or(haul.eggs);
            let of_copies = |copies| CopyChances {
                exactly: seen.proportion(|haul| bought(haul) == copies).estimate().into(),
                at_least: seen.proportion(|haul| bought(haul) >= copies).estimate().into(),
            };
            (0..=seen.iter().map(|(haul, _)| bought(haul)).max().unwrap_or(0))
                .map(of_copies)
                .collect()
        };
        (0..self.position.want.len() + usize::from(self.position.egg)).map(of_want).collect()
    }

    fn simulation_notes(&self, rules: &ShopRules) -> impl Iterator<Item = Message> {
        let too_large = !self.simulation.requested() && !rules.has_blacklist();
        let has_choices =
            self.gold.is_some() && (self.position.want.len() > 1 || self.position.egg);
        let notes = [
            rules.has_blacklist().then_some(BLACKLIST_NOTE),
            too_large.then_some(message!("This is too large to solve, so it was simulated.")),
            has_choices.then_some(message!(
                "The simulation buys every needed copy, which may not be the best play."
            )),
        ];
        notes.into_iter().flatten()
    }
}
