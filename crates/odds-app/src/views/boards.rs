//! Pictures of a board game's position.

use animalotta_games::{Objective, Solution, elixir};
use odds_report::chart::{Axis, BoardCell, BoardMap};
use prob_core::{message, to_f64};

/// Bingo Elixir's hexagon, with each cell shaded by its value as the anchor.
///
/// A hit number is shown in brackets, and a FREE cell as `F`.
pub fn anchors(position: &elixir::Position, solution: &Solution<elixir::Anchor>) -> BoardMap {
    let form = position.form();
    let (title, scale) = match solution.objective() {
        Objective::AtLeast(pay) => (
            message!("Chance of {pay} or more by anchor, with the {form} potion", pay, form),
            Axis::percent(message!("Chance")),
        ),
        _ => (
            message!("Mean pay by anchor, with the {form} potion", form),
            Axis::number(message!("Mean pay, in bets")),
        ),
    };
    let mut cells =
        position.cells().iter().zip(solution.values()).map(|(cell, (anchor, value))| {
            let label = match cell {
                Some(number) if position.drawn().numbers().contains(number) => {
                    format!("[{number}]")
                }
                Some(number) => number.to_string(),
                None => "F".to_owned(),
            };
            BoardCell { label, value: to_f64(&value), is_best: anchor == solution.best() }
        });
    let rows = elixir::ROWS.map(|length| cells.by_ref().take(length).collect());
    BoardMap { title, scale, rows: rows.into() }
}
