//! A jackpot's four figures, alone and side by side.

use animalotta_jpc::{Standing, Stardust, published};
use anyhow::Result;
use prob_core::rules::Rules;

use super::{Args, with};
use crate::{
    Screen,
    report::{Report, Value},
    views::jackpots::{self, FIGURES, figures},
};

const UNKNOWN_RULES: &str = "The rules of Fantasy and Complete are unknown. Their figures are \
    published inputs, from https://monnpare.blogspot.com/2026/04/jpc_22.html.";
const COMPLETE_BONUS: &str = "Complete's mean leaves out the five jackpots that a win also pays.";

pub(super) fn summary(standing: &Standing) -> Report {
    let figures = figures(standing);
    let (name, [jackpot, mean, ..]) = (standing.name, &figures);
    let report = Report::new(format!(
        "The {name} jackpot comes {jackpot} of the time, and a game pays {mean} medals on average."
    ));
    FIGURES
        .into_iter()
        .zip(figures)
        .fold(report, |report, ((key, label), value)| report.field(key, label, value))
}

pub(super) fn fantasy(args: &Args, _: &str, _: &Screen) -> Result<Report> {
    let x25 = prob_core::Quantity::Published(published::fantasy_x25().to_f64());
    Ok(summary(&published::fantasy().at_base(&args.base()?))
        .field("x25", "x25 or more", Value::chance(x25))
        .note(UNKNOWN_RULES))
}

pub(super) fn complete(args: &Args, _: &str, _: &Screen) -> Result<Report> {
    Ok(summary(&published::complete().at_base(&args.base()?))
        .notes([UNKNOWN_RULES, COMPLETE_BONUS]))
}

pub(super) fn ranking(args: &Args, _: &str, _: &Screen) -> Result<Report> {
    let base = args.base()?;
    let standings: Vec<_> =
        animalotta_jpc::ranking().into_iter().map(|s| s.at_base(&base)).collect();
    Ok(side_by_side("ranking", ("game", "Game"), &standings)
        .notes([UNKNOWN_RULES, COMPLETE_BONUS])
        .note("The other four rest on fitted rules; `odds jpc GAME` names them."))
}

pub(super) fn items(args: &Args, _: &str, _: &Screen) -> Result<Report> {
    let (game, base) =
        (with(args.load::<Stardust>("stardust")?, args.balls, Stardust::with_balls)?, args.base()?);
    let standings: Vec<_> = game.item_ranking().into_iter().map(|s| s.at_base(&base)).collect();
    Ok(side_by_side("items", ("item", "Item"), &standings).notes(game.sheet().caveat()))
}

/// For standings from the highest mean down.
fn side_by_side(key: &str, column: (&str, &str), standings: &[Standing]) -> Report {
    let likeliest = standings.iter().max_by(|a, b| a.jackpot.value().total_cmp(&b.jackpot.value()));
    let [richest, likeliest] =
        [standings.first(), likeliest].map(|best| best.map_or("", |best| best.name));
    let table = jackpots::standings(column, standings);
    Report::new(format!(
        "The highest mean is {richest}'s, and the likeliest jackpot is {likeliest}'s."
    ))
    .table(key, table.clone())
    .csv(table)
}
