//! `odds coc map`.

use odds_report::{
    Report, Table, Value,
    chart::{Axis, HeatMap},
};
use prob_core::{Message, message};

use super::opposed::TermsArgs;
use crate::{problem::Result, values::svg_flag};

/// Characteristics come in fives, and a grid of those fits a terminal or a phone.
const STEP: usize = 5;
const A_WINS: Message = message!("A wins");

/// A heat map of the chance that side A wins an opposed roll, by the two skills
#[derive(Debug, clap::Args)]
#[command(arg = svg_flag(), after_help = "\
Examples:
  odds coc map --both-fail reroll
  odds coc map --both-fail lose --bonus-a 1 --svg map.svg")]
pub(crate) struct MapArgs {
    #[command(flatten)]
    terms: TermsArgs,
}

impl MapArgs {
    pub(super) fn answer(self) -> Result<Report> {
        let skills = || (5..=95_u32).step_by(STEP);
        let mut table = Table::with_keys(["a", "b", "p"]);
        let mut cells = Vec::new();
        for b in skills() {
            let mut row = Vec::new();
            for a in skills() {
                let wins = self.terms.odds(a, b)?.a();
                row.push(wins.to_f64());
                table = table.row([a.into(), b.into(), Value::chance(wins)]);
            }
            cells.push(row);
        }
        let chart = HeatMap {
            title: message!("Exact chance that A wins, by the two skills"),
            columns: (message!("A's skill"), skills().map(i64::from).collect()),
            rows: (message!("B's skill"), skills().map(i64::from).collect()),
            scale: Axis::percent(A_WINS),
            cells,
            bands: (1..10).map(|tenths| f64::from(tenths) / 10.0).collect(),
        };
        Ok(Report::default().chart(chart).data("cells", table.clone()).csv(table))
    }
}
