//! `odds chess map`.

use anyhow::Result;
use prob_core::rules::Rules;

use super::position::{RulesArgs, caveat};
use crate::{args::SvgArg, report::Report, views::shops::Grid};

const EXAMPLES: &str = "\
Examples:
  odds chess map --rules tft-18 --cost 4
  odds chess map --rules autochess-0.4 --cost 3 --others 90 --svg map.svg";

/// A heat map of the chance that one shop shows a unit, by level and copies taken
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    rules: RulesArgs,
    /// The unit's cost
    #[arg(long)]
    cost: u32,
    /// Copies taken of the other units of that cost
    #[arg(long, value_name = "N", default_value_t = 0)]
    others: u32,
    #[command(flatten)]
    svg: SvgArg,
}

impl Args {
    pub(crate) fn run(self) -> Result<Report> {
        let rules = self.rules.load()?;
        let grid = Grid::per_shop(&rules, self.cost, self.others)?;
        let chart = grid.heat_map(format!(
            "{}: exact chance per shop of a given {}-cost",
            rules.sheet().name(),
            self.cost
        ));
        self.svg.write(&chart)?;
        let first_shop = rules
            .has_blacklist()
            .then_some("This is for a round's first shop, which has no blacklist.");
        Ok(Report::default()
            .chart(chart)
            .data("cells", grid.table())
            .csv(grid.table())
            .notes(first_shop)
            .notes(caveat(&rules, &[])))
    }
}
