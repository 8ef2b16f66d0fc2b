//! AnimaLotta's jackpot chances, Wonder Chances and Heaven Challenge.

use animalotta_jpc::{
    Base, Card, Dream, Heaven, Item, Moonlight, Odds, Payout, Sapphire, Stardust, StardustWonder,
    Sunshine, SunshineWonder, published, ranking,
};
use anyhow::{Context, Result};
use odds_app::views::jackpots::{standings, tails};
use odds_report::{
    Table, Value,
    chart::{Axis, Bars, Lines},
};
use prob_core::{Dist, Estimate, Ratio, ratio, rules::Rules, to_f64};

use crate::page::Page;

const SUNSHINE_WONDER_TRIALS: u64 = 2_700_000;

pub(super) fn build(page: &mut Page) -> Result<()> {
    page.text(
        "Pays are medals at a base of 500. The posts print figures but few rules, so some rules were \
         fitted to those figures; each section says which. A fitted rule reproduces the blogger's \
         model, and nothing here was checked against a real machine.",
    );
    page.heading("The six jackpots");
    page.table("ranking", &standings("game", "Game", &ranking()));
    page.text(
        "The rules of Fantasy and Complete are unknown, so their figures are shown as published.",
    );
    sunshine(page)?;
    stardust(page)?;
    moonlight(page)?;
    dream(page)?;
    heaven(page)?;
    stardust_wonder(page)?;
    sunshine_wonder(page)?;
    page.figure("sapphire.jackpot", Value::chance(Sapphire::preset("sapphire")?.jackpot()));
    Ok(())
}

fn section(page: &mut Page, heading: &str, rules: &impl Rules) {
    page.heading(heading);
    rules.sheet().caveat().into_iter().for_each(|caveat| page.text(caveat));
}

/// A mean that a post simulated, with the spread that gives that simulation's noise.
///
/// Only the trials in which `counted` holds went into it, so it is noisier than their own spread.
fn simulated_mean<T: Ord + Clone>(
    page: &mut Page,
    id: &str,
    games: &Dist<T>,
    counted: impl Fn(&T) -> bool,
    pay: impl Fn(&T) -> Ratio,
) -> Result<()> {
    let given = games.condition(&counted)?;
    let mean = given.expect(&pay);
    let variance = to_f64(&(given.expect(|game| pay(game).pow(2)) - mean.pow(2)));
    let spread = (variance / games.prob_that(counted).to_f64()).sqrt();
    page.figure_with_spread(id, Value::number(mean), spread);
    Ok(())
}

fn medals(payout: &Payout) -> Ratio {
    ratio(payout.medals, 1)
}

fn on_a_miss(odds: &Odds) -> Result<Value> {
    Ok(Value::number(odds.mean_miss().context("the game can be missed")?.clone()))
}

fn sunshine(page: &mut Page) -> Result<()> {
    let game = Sunshine::preset("sunshine")?;
    section(page, "Sunshine", &game);
    let (odds, rounds) = (game.odds(), game.rounds()?);
    page.table(
        "sunshine-jackpots",
        &tails("jackpots", "Jackpots in one game", &rounds.map(|r| r.jackpots)),
    );
    let hits = rounds.map(|round| round.hits);
    page.data("sunshine-hits", &tails("hits", "Hits", &hits).titled("hits in the jackpot pockets"));

    page.figure("sunshine.jackpot", Value::chance(odds.jackpot().clone()));
    page.figure("sunshine.miss.exact", on_a_miss(&odds)?);
    let pay = |round: &_| game.mean_pay(round);
    for id in ["sunshine.miss", "sunshine.miss.phos"] {
        simulated_mean(page, id, &rounds, |round| round.jackpots == 0, pay)?;
    }
    for id in ["sunshine.win", "sunshine.win.phos"] {
        simulated_mean(page, id, &rounds, |round| round.jackpots > 0, pay)?;
    }
    simulated_mean(page, "sunshine.mean", &rounds, |_| true, pay)?;
    for (id, band) in
        [("8", 8..=41), ("11", 11..=12), ("13", 13..=14), ("15", 15..=41), ("sum", 11..=41)]
    {
        page.figure(
            &format!("sunshine.hits.{id}"),
            Value::chance(hits.prob_that(|n| band.contains(n))),
        );
    }
    Ok(())
}

fn stardust(page: &mut Page) -> Result<()> {
    let game = Stardust::preset("stardust")?;
    section(page, "Stardust and the Crystal items", &game);
    page.table("crystal-items", &standings("item", "Item", &game.item_ranking()));
    let mut curve = Vec::new();
    for balls in 40..=160 {
        curve.push((
            f64::from(balls),
            game.clone().with_balls(balls)?.dark_pockets().prob(&0).to_f64(),
        ));
    }
    let chart = Lines {
        title: "Stardust: the chance of the jackpot, by the number of balls".into(),
        x: Axis::number("Balls (the game has 70)"),
        y: Axis::percent("Chance of the jackpot"),
        series: vec![("".into(), curve)],
    };
    page.chart("stardust-balls", chart)?;

    let (odds, payouts, dark) = (game.odds(), game.payouts()?, game.dark_pockets());
    for id in [
        "stardust.jackpot",
        "stardust.jackpot.simulated",
        "stardust.jackpot.wiki",
        "stardust.jackpot.phos",
    ] {
        page.figure(id, Value::chance(odds.jackpot().clone()));
    }
    for (id, pockets) in
        [("stardust.one-dark", 1), ("stardust.one-dark.wiki", 1), ("stardust.two-dark.wiki", 2)]
    {
        page.figure(id, Value::chance(dark.prob(&pockets)));
    }
    let missed = |payout: &Payout| !payout.jackpot;
    simulated_mean(page, "stardust.miss", &payouts, missed, medals)?;
    simulated_mean(page, "stardust.mean", &payouts, |_| true, medals)?;
    let doubled_base = Base::new(ratio(1000, 1))?;
    let at_1000 = |payout: &Payout| doubled_base.scale(&medals(payout));
    simulated_mean(page, "stardust.miss.phos", &payouts, missed, at_1000)?;
    simulated_mean(page, "stardust.mean.phos", &payouts, |_| true, at_1000)?;
    let mean_win = odds.mean_win().context("the game can be won")?;
    page.figure(
        "stardust.multiplied-win",
        Value::number(mean_win * published::stardust_multipliers().mean()),
    );

    let with = |item| game.clone().with_item(item);
    for item in [Item::ReachBall, Item::Plus5, Item::FiveLit, Item::Plus10] {
        page.figure(
            &format!("crystal.{item}.jackpot"),
            Value::chance(with(item).odds().jackpot().clone()),
        );
    }
    simulated_mean(page, "crystal.plus-10.miss", &with(Item::Plus10).payouts()?, missed, medals)?;
    let doubled = with(Item::Double).payouts()?;
    simulated_mean(page, "crystal.double.mean", &doubled, |_| true, medals)?;
    simulated_mean(page, "crystal.double.win", &doubled, |payout| payout.jackpot, medals)?;
    let fantasy = page.input("fantasy.mean")? / odds.mean() - ratio(1, 1);
    page.figure("fantasy.over-stardust", Value::rate(fantasy));
    Ok(())
}

fn moonlight(page: &mut Page) -> Result<()> {
    let game = Moonlight::preset("moonlight")?;
    section(page, "Moonlight", &game);
    let cleared = game.rounds().map(|round| round.cleared);
    page.table("moonlight-rounds", &tails("rounds", "Rounds cleared", &cleared));
    for round in 1..=game.round_count() {
        let given_reached = cleared.condition(|&rounds| rounds + 1 >= round)?;
        page.figure(
            &format!("moonlight.round.{round}"),
            Value::chance(given_reached.at_least(&round)),
        );
    }
    for id in ["moonlight.jackpot", "moonlight.jackpot.wiki"] {
        page.figure(id, Value::chance(game.odds().jackpot().clone()));
    }
    page.figure("moonlight.all-rounds", Value::chance(cleared.at_least(&game.round_count())));
    simulated_mean(page, "moonlight.mean", &game.payouts(), |_| true, medals)
}

fn dream(page: &mut Page) -> Result<()> {
    let (game, old) = (Dream::preset("dream")?, Dream::preset("dream-2022")?);
    section(page, "Dream", &game);
    let (rounds, old_rounds) = (game.rounds(30), old.rounds(0));
    let lit = [&rounds, &old_rounds].map(|rounds| rounds.map(|round| round.lit));
    let series = ["Today's rules", "2022 rules"].into_iter().zip(&lit);
    let chart = Bars {
        title: "Dream: the pockets lit at the end".into(),
        x_label: "Pockets lit (25 wins)".into(),
        categories: (8..=25).map(|count| count.to_string().into()).collect(),
        y: Axis::percent("Chance"),
        series: series
            .map(|(name, lit)| (name.into(), (8..=25).map(|n| lit.prob(&n).to_f64()).collect()))
            .collect(),
    };
    page.chart("dream-lit", chart)?;
    page.data("dream-lit", &tails("lit", "Pockets lit", &lit[0]).titled("pockets lit"));

    let odds = game.odds();
    let spread = to_f64(&rounds.map(|round| round.payout.medals).variance()).sqrt();
    page.figure("dream.jackpot", Value::chance(odds.jackpot().clone()));
    page.figure_with_spread("dream.mean", Value::number(odds.mean().clone()), spread);
    page.figure("dream-2022.jackpot", Value::chance(old.odds().jackpot().clone()));
    simulated_mean(page, "dream-2022.mean", &old_rounds, |_| true, |round| medals(&round.payout))?;
    for count in 11..=24 {
        page.figure(&format!("dream-2022.lit.{count}"), Value::chance(lit[1].prob(&count)));
    }
    let two_fifths =
        old_rounds.prob_that(|round| 5 * round.payout.medals >= 2 * u64::from(Base::STANDARD));
    page.figure("dream-2022.pays-40", Value::chance(two_fifths));
    Ok(())
}

fn heaven(page: &mut Page) -> Result<()> {
    let game = Heaven::preset("heaven")?;
    section(page, "Heaven Challenge", &game);
    page.text("With a bet on all five animas. The post's figures mean \"exactly\", but the quests ask for \"or more\".");
    let rounds = game.rounds();
    let (best, apples) = (rounds.map(|round| round.most_hits), rounds.map(|round| round.apples));
    page.table("heaven-hits", &tails("hits", "Hits of the best anima", &best));
    page.table("heaven-apples", &tails("apples", "Apples", &apples));
    let one_anima = game.with_bets_on(&[1])?.rounds();
    for (id, chance) in [
        ("hits.4", best.prob(&4)),
        ("hits.5", best.prob(&5)),
        ("hits.7", best.prob(&7)),
        ("no-hit", rounds.prob_that(|round| round.fewest_hits == 0)),
        ("apples.2", apples.prob(&2)),
        ("apples.5", apples.prob(&5)),
        ("apples.5.odds", apples.prob(&5)),
        ("quest.hits.4", best.at_least(&4)),
        ("quest.hits.5", best.at_least(&5)),
        ("quest.apples.2", apples.at_least(&2)),
        ("crystal", one_anima.prob_that(|round| round.apples == 1)),
    ] {
        page.figure(&format!("heaven.{id}"), Value::chance(chance));
    }
    Ok(())
}

fn stardust_wonder(page: &mut Page) -> Result<()> {
    let game = StardustWonder::preset("stardust-wonder")?;
    section(page, "The Stardust Wonder Chance", &game);
    let mut cards = Table::new([("open", "Open cells"), ("clear", "Filled")]);
    for open in [6, 5, 4, 1] {
        let clear = Value::chance(game.clear(open)?);
        page.figure(&format!("stardust-wonder.open.{open}"), clear.clone());
        cards = cards.row([open.into(), clear]);
    }
    page.table("stardust-wonder", &cards);
    let no_line = |card| game.rounds(card).prob_that(|round| round.lines == 0);
    let worst = Card::all().filter(|card| card.open_cells() <= 6).map(no_line).max();
    page.figure("stardust-wonder.no-line.most", worst.map(Value::chance).into());
    let mut guessed = ratio(0, 1);
    for open in [6, 5, 4] {
        guessed +=
            page.input(&format!("stardust-wonder.share.{open}"))? * game.clear(open)?.as_ratio();
    }
    let guessed = Value::chance(guessed);
    page.text(format!(
        "With the post's guess at how often each card comes, {guessed} are cleared."
    ));
    Ok(())
}

fn sunshine_wonder(page: &mut Page) -> Result<()> {
    let game = SunshineWonder::preset("sunshine-wonder")?;
    section(page, "The Sunshine Wonder Chance", &game);
    let events = [
        ("clear", "Cleared", game.animas_to_clear()..=u32::MAX),
        ("10-to-12", "10 to 12 animas", 10..=12),
        ("at-most-9", "9 or fewer", 0..=9),
    ];
    let simulation = Page::simulation(SUNSHINE_WONDER_TRIALS)?;
    let simulate = |board: SunshineWonder| {
        let collected = board.simulate(&simulation).into_tally();
        (
            board.doubles(),
            events
                .each_ref()
                .map(|(.., range)| collected.proportion(|n| range.contains(n)).estimate()),
        )
    };
    let boards: Vec<(u32, [Estimate; 3])> = game.boards().map(simulate).collect();

    let columns =
        [("doubles", "Cells with two animas")].into_iter().chain(events.iter().map(|e| (e.0, e.1)));
    let rows = boards
        .iter()
        .map(|&(doubles, shares)| [doubles.into()].into_iter().chain(shares.map(Value::chance)));
    page.table("sunshine-wonder", &Table::new(columns).rows(rows));
    for (index, (event, ..)) in events.iter().enumerate() {
        let mut shares: Vec<Estimate> = boards.iter().map(|(_, shares)| shares[index]).collect();
        shares.sort_by(|a, b| a.value().total_cmp(&b.value()));
        page.figure(&format!("sunshine-wonder.{event}.least"), Value::chance(shares[0]));
        page.figure(
            &format!("sunshine-wonder.{event}.most"),
            Value::chance(shares[shares.len() - 1]),
        );
    }
    Ok(())
}
