//! One distribution in the terminal.

use prob_core::Prob;

use super::question::Show;
use crate::{Screen, chart::bar, report::Value};

/// The three chances of each row, and a bar for the one that is shown.
pub(super) fn histogram(show: Show, screen: &Screen, rows: &[(String, [Prob; 3])]) -> String {
    let shown = |chances: &[Prob; 3]| chances[show as usize].to_f64();
    let header = ["Total"].into_iter().chain(Show::ALL.map(Show::label)).map(str::to_owned);
    let mut lines = vec![(header.collect::<Vec<_>>(), 0.0)];
    lines.extend(rows.iter().map(|(label, chances)| {
        let cells = chances.iter().map(briefly);
        ([label.clone()].into_iter().chain(cells).collect(), shown(chances))
    }));
    let width = |column: usize| lines.iter().map(|line| line.0[column].len()).max().unwrap_or(0);
    let mut columns = vec![0, 1, 2, 3];
    let used = |columns: &[usize]| columns.iter().map(|&c| width(c) + 2).sum::<usize>();
    if used(&columns) + 10 > screen.width {
        columns = vec![0, 1 + show as usize];
    }
    let room = screen.width.saturating_sub(used(&columns)).min(40);
    let longest = lines.iter().map(|line| line.1).fold(f64::MIN_POSITIVE, f64::max);
    let line = |(cells, value): &(Vec<String>, f64)| {
        let cells = columns.iter().map(|&c| format!("{:>1$}  ", cells[c], width(c)));
        (cells.collect::<String>() + &bar(value / longest, room)).trim_end().to_owned() + "\n"
    };
    lines.iter().map(line).collect()
}

/// With no "1 in N" after it, which would leave no room for the bars.
fn briefly(chance: &Prob) -> String {
    let full = Value::chance(chance.clone()).to_string();
    full.split(" (").next().unwrap_or_default().to_owned()
}
