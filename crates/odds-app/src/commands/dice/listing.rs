//! Every total of some lines with its chance, for JSON and CSV.

use std::sync::Arc;

use odds_report::{Listing, Value};
use prob_core::{Dist, Prob};

use super::question::Show;

/// The bytes of JSON around one chance.
const BYTES_PER_ROW: f64 = 100.0;
/// A fraction has two parts, each of log10(2) digits for a bit of the total weight.
const DIGITS_PER_BIT: f64 = 0.602;

#[derive(Debug)]
pub(super) struct Outcomes {
    /// Each line's reading and distribution. The readings are listed if there are several.
    pub(super) lines: Vec<(String, Arc<Dist<i64>>)>,
    pub(super) show: Show,
}

impl Outcomes {
    fn has_readings(&self) -> bool {
        self.lines.len() > 1
    }

    fn has_running_chance(&self) -> bool {
        self.show != Show::Exactly
    }
}

impl Listing for Outcomes {
    fn keys(&self) -> Vec<&'static str> {
        let reading = self.has_readings().then_some("reading");
        let running = self.has_running_chance().then_some(self.show.key());
        reading.into_iter().chain(["outcome", "p"]).chain(running).collect()
    }

    fn rows(&self) -> Box<dyn Iterator<Item = Vec<Value>> + '_> {
        Box::new(self.lines.iter().flat_map(move |(reading, dist)| {
            let at_most = self.has_running_chance().then(|| dist.cumulative());
            let at_most = at_most.into_iter().flatten().map(|(_, chance)| chance);
            let mut running: Box<dyn Iterator<Item = Prob>> = match self.show {
                Show::AtLeast => {
                    Box::new([Prob::one()].into_iter().chain(at_most.map(|it| it.complement())))
                }
                _ => Box::new(at_most),
            };
            dist.iter().map(move |(&total, chance)| {
                let reading = self.has_readings().then(|| reading.as_str().into());
                let cells = reading.into_iter().chain([total.into(), Value::chance(chance)]);
                cells.chain(running.next().map(Value::chance)).collect()
            })
        }))
    }

    fn bytes(&self) -> f64 {
        let column = |dist: &Dist<i64>| {
            let row = BYTES_PER_ROW + DIGITS_PER_BIT * dist.total().bits() as f64;
            dist.outcomes().len() as f64 * row
        };
        let columns = if self.has_running_chance() { 2.0 } else { 1.0 };
        columns * self.lines.iter().map(|(_, dist)| column(dist)).sum::<f64>()
    }
}
