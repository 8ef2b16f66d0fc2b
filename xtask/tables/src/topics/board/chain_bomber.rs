//! Chain Bomber.

use animalotta_games::{Game, Rules, bomber::ChainBomber};
use anyhow::Result;
use odds_report::{
    Value,
    chart::{Axis, Lines},
};
use prob_core::{Estimate, Quantity, Sampler};

use super::{
    breakdown, caveat, changed, measures_table, payout_rate, show_breakdowns, usual, win_rate,
};
use crate::page::Page;

const B_ROUNDS: u64 = 6_100_000;
const VARIANT_ROUNDS: u64 = 550_000;
const CARDS: usize = 101;
const ROUNDS_A_CARD: u64 = 32_768;

/// Each is rule set A with one of the source post's assumptions changed.
const VARIANTS: [(&str, &str); 6] = [
    ("A, no dealt bomb", "bombs.count_weights = [1]\nodds_ups.skip_won_columns = false"),
    ("A, coloured fallen bombs", "bombs.fallen_weights = [85, 8, 7, 5]"),
    ("A, a second bomb on 10% of cards", "bombs.count_weights = [0, 9, 1]"),
    ("A, only black bombs", "bombs.dealt_weights = [1, 0, 0, 0]"),
    ("A, odds-ups on any column", "odds_ups.columns = 'any'"),
    ("A, no odds-ups", "odds_ups.from_chain = 30"),
];

pub(crate) fn build(page: &mut Page) -> Result<()> {
    let game = ChainBomber::preset("chain-bomber")?;
    let a = usual::measures("chain-bomber")?;
    let b = ChainBomber::preset("chain-bomber-b")?.measures(&Page::simulation(B_ROUNDS)?);
    let mut variants = Vec::new();
    for (_, lines) in VARIANTS {
        variants.push(
            changed::<ChainBomber>("chain-bomber", lines)?
                .measures(&Page::simulation(VARIANT_ROUNDS)?),
        );
    }

    page.text(
        "The pays are sourced, but the number of colours and the shapes of the blasts are not. Two rule \
         sets give the published payout rate. A has five colours and a black bomb that takes its four \
         neighbours; B has six colours and one that takes eight. One picture of a real card would settle it.",
    );
    caveat(page, &game);
    let mut rows = vec![("A", a), ("B", &b)];
    rows.extend(VARIANTS.iter().map(|variant| variant.0).zip(&variants));
    page.table("measures", &measures_table("", &rows, &["all-clear", "win-3x"])?);
    for (heading, name, title) in [
        ("Columns", "column_won", "The chance to win each column"),
        ("Chains", "at_least_chain", "The chance of a chain of at least this length in a round"),
    ] {
        page.heading(heading);
        let series = [("A", breakdown(a, name)?), ("B", breakdown(&b, name)?)];
        show_breakdowns(page, &heading.to_lowercase(), title, &series)?;
    }

    page.figure("bomber.payout", payout_rate(a));
    page.figure("bomber.b.payout", payout_rate(&b));
    page.figure("bomber.no-bomb.payout", payout_rate(&variants[0]));
    page.figure("bomber.coloured.win", win_rate(&variants[1]));
    page.figure("bomber.coloured.payout", payout_rate(&variants[1]));
    cards(page, &game)
}

fn cards(page: &mut Page, game: &ChainBomber) -> Result<()> {
    let simulation = Page::simulation(ROUNDS_A_CARD)?;
    let mut sampler = Sampler::new(simulation.seed());
    let (mut payout_rates, mut all_clears) = (Vec::new(), Vec::new());
    for _ in 0..CARDS {
        let measures =
            game.clone().with_card(game.deal(&mut sampler).card().clone())?.measures(&simulation);
        payout_rates.extend(measures.payout_rate.as_ref().map(Quantity::value));
        all_clears.push(measures.quest("all-clear")?.chance.value());
    }
    page.figure("bomber.median.payout", Value::rate(median(&mut payout_rates)));
    page.figure("bomber.median.all-clear", Value::chance(median(&mut all_clears)));

    page.heading("Cards differ");
    page.text(format!(
        "These are {CARDS} cards as rule set A deals them, each played for {ROUNDS_A_CARD} rounds. \
         `odds game chain-bomber --card-file FILE` values a card of your own."
    ));
    let share = |rank: usize| rank as f64 / (CARDS - 1) as f64;
    page.chart(
        "cards",
        Lines {
            title: "The payout rate of single cards, from the worst to the best".into(),
            x: Axis::percent("share of cards that are worse"),
            y: Axis::percent("payout rate"),
            series: vec![("cards".into(), (0..).map(share).zip(payout_rates).collect())],
        },
    )
}

/// Sorts the values. A median's rank has a standard error of half the root of their number.
fn median(values: &mut [f64]) -> Estimate {
    values.sort_by(f64::total_cmp);
    let (middle, two_errors) = (values.len() / 2, values.len().isqrt());
    let stderr = (values[middle + two_errors] - values[middle - two_errors]) / 4.0;
    Estimate::normal(values[middle], stderr, values.len() as u64)
}
