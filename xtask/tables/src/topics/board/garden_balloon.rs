//! Bingo Garden and Bingo Balloon.

use animalotta_games::{
    Breakdown, Game, Measures, Objective, Rules, Solver, balloon::Position, garden::BingoGarden,
};
use anyhow::{Context, Result};
use odds_report::{Table, Value};
use prob_core::{Dist, Ratio, ratio};

use super::{apple_rate, caveat, payout_rate, quest, show_breakdowns, win_rate};
use crate::page::Page;

/// Every set of five first balls, with every ending.
const CASES: u32 = 60_568_200;

pub(crate) fn build(page: &mut Page) -> Result<()> {
    page.text(
        "In both games the player chooses once, after ball 5. Every figure here is exact, over all \
         60,568,200 cases, with each choice made for the best mean pay.",
    );
    garden(page)?;
    balloon(page)
}

fn exact_measures<G: Game>(game: &G) -> Result<Measures> {
    Ok(Measures::new(game, &game.exact().context("the game is exact")?))
}

fn garden(page: &mut Page) -> Result<()> {
    let game = BingoGarden::preset("bingo-garden")?;
    page.heading("Bingo Garden");
    caveat(page, &game);
    let mut table = Table::new([
        ("card", "Card"),
        ("payout_rate", "Payout rate"),
        ("win_rate", "Win rate"),
        ("apple_rate", "Apples"),
        ("horizontal_line", "A horizontal line"),
        ("four_lines", "Four lines"),
        ("four_line_cases", "As cases"),
    ]);
    for card in [1_u32, 2, 5, 8] {
        let measures = exact_measures(&game.clone().with_card(card)?)?;
        let four_lines = quest(&measures, "four-lines")?;
        let cases = measures
            .quest("four-lines")?
            .chance
            .as_exact()
            .map(|chance| Value::number(chance * ratio(CASES, 1)));
        page.figure(&format!("garden.{card}.payout"), payout_rate(&measures));
        page.figure(&format!("garden.{card}.four-lines"), four_lines.clone());
        let horizontal = quest(&measures, "horizontal-line")?;
        table = table.row([
            card.into(),
            payout_rate(&measures),
            win_rate(&measures),
            apple_rate(&measures),
            horizontal,
            four_lines,
            cases.into(),
        ]);
    }
    page.table("garden", &table);
    Ok(())
}

fn balloon(page: &mut Page) -> Result<()> {
    let game = super::usual::BALLOON.clone();
    page.heading("Bingo Balloon");
    caveat(page, &game);
    let mut rates: Vec<Ratio> = Vec::new();
    for balloons in 0..=4 {
        let rate = exact_measures(&game.clone().with_balloons(balloons)?)?.payout_rate;
        rates.extend(rate.as_ref().and_then(|rate| rate.as_exact()).cloned());
    }
    let cases = rates.iter().map(|rate| Some(rate.clone().into())).enumerate();
    let by_balloons = Breakdown::new("balloons", "payout rate", "balloons", cases);
    show_breakdowns(
        page,
        "balloons",
        "Bingo Balloon's payout rate by the number of balloons",
        &[("payout rate", &by_balloons)],
    )?;

    page.text("The player has one balloon, and another for each marked cell that the first five balls hit.");
    let marked_hit = |marked| Dist::hypergeometric(25, marked, 5);
    let with_marked = |marked| -> Result<_> {
        Ok(Value::rate(marked_hit(marked)?.expect(|&hit| rates[1 + hit as usize].clone())))
    };
    let mut table = Table::new([("marked", "Marked cells"), ("payout_rate", "Payout rate")]);
    for marked in 1..=3 {
        table = table.row([marked.into(), with_marked(marked)?]);
    }
    page.table("marked", &table);

    for (balloons, rate) in rates.iter().enumerate().take(3) {
        page.figure(&format!("balloon.{balloons}"), Value::rate(rate.clone()));
    }
    page.figure("balloon.three-marked", with_marked(3)?);
    let past_one =
        |&hit: &u32| if hit > 0 { rates[1 + hit as usize].clone() } else { Ratio::default() };
    page.figure("balloon.three-marked.part", Value::rate(marked_hit(3)?.expect(past_one)));
    let position = Position::of_cells("6 7 12 14 18".parse()?).with_balloons(4)?;
    page.figure(
        "balloon.position",
        Value::rate(game.solve(&position, Objective::MeanPay).best_value()),
    );
    Ok(())
}
