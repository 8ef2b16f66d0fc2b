//! `odds chess roll`.

use anyhow::Result;
use autochess::{Budget, Error, Haul, RollDown, ShopRules};
use prob_core::{Dist, Histogram, Quantity, Run};

use super::{
    default_trials,
    position::{BLACKLIST_NOTE, PositionArgs},
};
use crate::{
    Screen,
    args::SimulationArgs,
    report::{Report, Table, Value},
};

const EXAMPLES: &str = "\
Examples:
  odds chess roll --rules tft-18 --level 8 --want 4:3 --gold 50
  odds chess roll --rules tft-18 --level 8 --want 4:2:1 --want 4:2:1 --others 4:20 --gold 50 --any
  odds chess roll --rules tft-18 --level 8 --want 4:3 --rival want1:2,cost4:2 --gold 50
  odds chess roll --rules battlegrounds --units 1:12,2:20 --level 2 --want 2:1 --shops 4";

/// The chance of finding the copies that you want, in some shops or for some gold
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("budget").required(true))]
pub(crate) struct Args {
    /// See this many shops, with the copies free
    #[arg(long, value_name = "N", group = "budget")]
    shops: Option<u32>,
    /// Spend this much gold, on rerolls and on the copies
    #[arg(long, value_name = "N", group = "budget")]
    gold: Option<u32>,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    simulation: SimulationArgs,
}

/// A chance of success, with the run behind it if it had to be simulated.
type Answer = (Quantity, Option<Run<Histogram<Haul>>>);

impl Args {
    pub(crate) fn run(mut self, screen: &Screen) -> Result<Report> {
        self.simulation = self.simulation.with_fixed_seed();
        let rules = self.position.rules.load()?;
        let roll_down = rules.roll_down(&self.position.position()?)?;
        let (success, run) = self.answer(&roll_down, screen)?;

        let success = Value::chance(success);
        let (budget, keys) = match self.budget() {
            Budget::Shops(1) => ("In one shop".to_owned(), &[][..]),
            Budget::Shops(shops) => (format!("In {shops} shops"), &[][..]),
            Budget::Gold(gold) => {
                (format!("With {gold} gold, copies paid for,"), &["reroll_gold"][..])
            }
        };
        let mut report = Report::new(format!("{budget} the chance is {success}."))
            .field("success", "Success", success);
        if let Some(table) = self.copies(&roll_down, run.as_ref()) {
            report = report.table("copies", table);
        }
        report = self.position.knockouts(report, ("success", "Success"), |position| {
            Ok(Value::chance(self.answer(&rules.roll_down(position)?, screen)?.0))
        })?;
        if let Some(run) = run {
            report = report.simulated(&run).notes(self.simulation_notes(&rules));
        }
        let obstacles = roll_down.obstacles(self.budget());
        Ok(report
            .notes(obstacles.iter().map(ToString::to_string))
            .notes(self.position.caveat(&rules, keys)))
    }

    fn budget(&self) -> Budget {
        self.gold.map_or(Budget::Shops(self.shops.unwrap_or(0)), Budget::Gold)
    }

    fn answer(&self, roll_down: &RollDown, screen: &Screen) -> Result<Answer> {
        let budget = self.budget();
        match (!self.simulation.requested()).then(|| roll_down.success(budget)) {
            None | Some(Err(Error::Blacklist | Error::TooLarge)) => {
                let trials =
                    default_trials(self.shops.or(self.gold.map(|gold| gold / 2)).unwrap_or(0));
                let run =
                    roll_down.simulate(budget, &self.simulation.simulation(trials, screen)?)?;
                Ok((run.tally().proportion(|haul| haul.success).estimate().into(), Some(run)))
            }
            Some(solved) => Ok((solved?, None)),
        }
    }

    /// The distribution of each want's copies, when every needed copy is bought.
    fn copies(&self, roll_down: &RollDown, run: Option<&Run<Histogram<Haul>>>) -> Option<Table> {
        type Event<'a> = &'a dyn Fn(&Haul) -> bool;
        let exact = if run.is_none() { Some(roll_down.hauls(self.budget()).ok()?) } else { None };
        let seen = run.map(Run::tally);
        let chance = |event: Event| match (&exact, seen) {
            (Some(hauls), _) => Value::chance(hauls.prob_that(event)),
            (_, seen) => seen.map(|seen| Value::chance(seen.proportion(event).estimate())).into(),
        };
        let hauls = || {
            let simulated = seen.into_iter().flat_map(Histogram::iter).map(|(haul, _)| haul);
            exact.iter().flat_map(Dist::outcomes).chain(simulated)
        };
        let columns = [
            ("want", "Want"),
            ("copies", "Copies"),
            ("exactly", "Exactly"),
            ("at_least", "At least"),
        ];
        let wants = self.position.want.len();
        let order =
            if wants > 1 && self.gold.is_some() { ", in the order of the wants" } else { "" };
        let title = format!("If you buy every needed copy that you see and can pay for{order}:");
        let mut table = Table::new(title, columns);
        for want in 0..wants + usize::from(self.position.egg) {
            let bought = |haul: &Haul| haul.copies.get(want).copied().unwrap_or(haul.eggs);
            let name = if want < wants { Value::from(want + 1) } else { "egg".into() };
            for copies in 0..=hauls().map(bought).max()? {
                let exactly = chance(&|haul| bought(haul) == copies);
                table = table.row([
                    name.clone(),
                    copies.into(),
                    exactly,
                    chance(&|haul| bought(haul) >= copies),
                ]);
            }
        }
        Some(table)
    }

    fn simulation_notes(&self, rules: &ShopRules) -> impl Iterator<Item = &'static str> {
        let too_large = !self.simulation.requested() && !rules.has_blacklist();
        let has_choices =
            self.gold.is_some() && (self.position.want.len() > 1 || self.position.egg);
        let notes = [
            rules.has_blacklist().then_some(BLACKLIST_NOTE),
            too_large.then_some("This is too large to solve, so it was simulated."),
            has_choices.then_some(
                "The simulation buys every needed copy, which may not be the best play.",
            ),
        ];
        notes.into_iter().flatten()
    }
}
