//! Happy Flower and Fancy Flower.

use animalotta_games::{
    Game, Measures, Rules,
    flower::{FancyFlower, HappyFlower},
};
use anyhow::{Context, Result};
use odds_report::Value;
use prob_core::ratio;

use super::{
    apple_rate, breakdown, caveat, deviation, measures_table, payout_figure, payout_rate, quest,
    show_breakdowns, stars, usual, win_rate,
};
use crate::page::Page;

const VARIANT_ROUNDS: u64 = 1_100_000;
const HAPPY_QUESTS: [&str; 6] =
    ["three-in-a-cell", "four-at-once", "lucky", "eight-without-lucky", "full-bloom", "win-3x"];
const BY_SPROUTS: &str = "payout_rate_by_sprouts";

pub(crate) fn build(page: &mut Page) -> Result<()> {
    page.text(
        "Both games sow and water a bed of 4 by 4 cells. Happy Flower is computed exactly. Fancy Flower \
         is simulated, but for its apples, its full bloom and its centre four. The pay tables were fitted to the \
         published payout rates, so those are no evidence, and several other figures do not match: the \
         machine has a rule that no source gives.",
    );
    page.heading("Happy Flower");
    let happy = happy(page)?;
    page.heading("Fancy Flower");
    let fancy = fancy(page)?;
    page.heading("Sprouts");
    let series = [
        ("Happy Flower", breakdown(&happy, BY_SPROUTS)?),
        ("Fancy Flower", breakdown(&fancy, BY_SPROUTS)?),
    ];
    show_breakdowns(page, "sprouts", "Payout rate by the sprouts that a card is dealt", &series)
}

/// The table of a game beside its other presets.
fn with_variants<G: Game + Rules>(
    page: &mut Page,
    name: &str,
    main: &Measures,
    quests: &[&str],
) -> Result<()> {
    let mut variants = Vec::new();
    for preset in &G::PRESETS[1..] {
        variants.push((
            preset.name(),
            G::preset(preset.name())?.measures(&Page::simulation(VARIANT_ROUNDS)?),
        ));
    }
    let rows: Vec<_> = [(name, main)]
        .into_iter()
        .chain(variants.iter().map(|(name, measures)| (*name, measures)))
        .collect();
    page.table(name, &measures_table("", &rows, quests)?);
    page.text("The pays were fitted to the first row's rules, so a variant's payout rate and stars mean little.");
    Ok(())
}

fn happy(page: &mut Page) -> Result<Measures> {
    let (game, rounds) = &*usual::HAPPY;
    let measures = usual::measures("happy-flower")?.clone();
    caveat(page, game);
    with_variants::<HappyFlower>(page, "happy-flower", &measures, &HAPPY_QUESTS)?;

    payout_figure(page, "happy.payout", &measures);
    for sprouts in 1..=4 {
        let dealt =
            rounds.given(|round| round.sprouts == sprouts).context("1 to 4 sprouts are dealt")?;
        let dealt = Measures::new(game, &dealt);
        payout_figure(page, &format!("happy.payout.{sprouts}"), &dealt);
        if matches!(sprouts, 1 | 4) {
            page.figure(&format!("happy.payout.{sprouts}.recalled"), payout_rate(&dealt));
        }
    }
    let spread = deviation(rounds, |round| game.prize(round).stars.unwrap_or(0).into());
    page.figure_with_spread("happy.stars", stars(&measures), spread);
    page.figure("happy.win", win_rate(&measures));
    page.figure("happy.apple", apple_rate(&measures));
    for name in HAPPY_QUESTS {
        page.figure(&format!("happy.{name}"), quest(&measures, name)?);
    }
    Ok(measures)
}

fn fancy(page: &mut Page) -> Result<Measures> {
    let game = FancyFlower::preset("fancy-flower")?;
    let measures = usual::measures("fancy-flower")?.clone();
    caveat(page, &game);
    with_variants::<FancyFlower>(
        page,
        "fancy-flower",
        &measures,
        &["centre-four", "full-bloom", "win-3x"],
    )?;

    for (sprouts, rate) in &breakdown(&measures, BY_SPROUTS)?.cases {
        page.figure(&format!("fancy.payout.{sprouts}"), Value::rate(rate.clone()));
    }
    let full_bloom = measures.quest("full-bloom")?.chance.as_exact().context("it is exact")?;
    for (id, value) in [
        ("payout", payout_rate(&measures)),
        ("win", win_rate(&measures)),
        ("stars", stars(&measures)),
        ("centre-four", quest(&measures, "centre-four")?),
        ("full-bloom", quest(&measures, "full-bloom")?),
        ("full-bloom.theory", quest(&measures, "full-bloom")?),
        ("full-bloom.per-100000", Value::number(full_bloom * ratio(100_000, 1))),
        (
            "stars.ratio",
            Value::number(page.input("fancy.stars.used")? / page.input("happy.stars.used")?),
        ),
        (
            "full-bloom.ratio",
            Value::number(
                page.input("fancy.full-bloom.used")? / page.input("happy.full-bloom.used")?,
            ),
        ),
    ] {
        page.figure(&format!("fancy.{id}"), value);
    }
    Ok(measures)
}
