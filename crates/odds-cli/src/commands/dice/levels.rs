//! The report on Call of Cthulhu commands, whose outcome has a name.

use anyhow::Result;
use prob_core::{Dist, Prob};
use trpg_dice::{Line, Outcome, coc6::Grade, coc7::Burst};

use super::{Figure, identity, title, with_data};
use crate::{
    args::SvgArg,
    chart::{Axis, Bars},
    report::{Report, Table, Value},
};

pub(super) fn report(all: &[(&Line, Dist<Outcome>)], svg: &SvgArg) -> Result<Report> {
    let success = |outcomes: &Dist<Outcome>| {
        Value::chance(outcomes.prob_that(|outcome| outcome.is_success() == Some(true)))
    };
    let answers = all.iter().map(|(line, outcomes)| {
        format!("{} succeeds with a chance of {}.", title(line), success(outcomes))
    });
    let chances: Vec<_> =
        all.iter().map(|(line, dist)| (line.to_string(), by_name(dist))).collect();
    let chart = level_chart(&chances);
    svg.write(&chart)?;

    let several = all.len() > 1;
    let columns = several.then_some("reading").into_iter().chain(["outcome", "p"]);
    let rows = chances.iter().flat_map(|(reading, levels)| {
        levels.iter().map(move |(name, p)| {
            let reading = several.then(|| reading.as_str().into());
            reading.into_iter().chain([name.as_str().into(), Value::chance(p.clone())])
        })
    });
    let csv = Table::new("", columns.map(|key| (key, key))).rows(rows);

    let data = all.iter().zip(&chances).map(|((line, outcomes), (_, levels))| {
        let level = |(name, p): &(String, Prob)| {
            Value::object([("outcome", name.as_str().into()), ("p", Value::chance(p.clone()))])
        };
        // In the 6th edition these overlap with a critical and a fumble.
        let flag = |flag: fn(&Grade) -> bool| -> Value {
            let chance = outcomes.prob_that(|o| matches!(o, Outcome::Grade(grade) if flag(grade)));
            (!chance.is_zero()).then(|| Value::chance(chance)).into()
        };
        let figures = [
            ("success", success(outcomes)),
            ("special", flag(Grade::is_special)),
            ("malfunction", flag(Grade::is_malfunction)),
            ("outcomes", Value::list(levels.iter().map(level))),
        ];
        identity(line).into_iter().chain(figures).collect()
    });
    let report = Report::new(answers.collect::<Vec<_>>().join(" ")).chart(chart).csv(csv);
    Ok(with_data(report, data.collect()))
}

/// From best to worst.
fn by_name(outcomes: &Dist<Outcome>) -> Vec<(String, Prob)> {
    let mut names: Vec<String> = outcomes.outcomes().rev().map(Outcome::to_string).collect();
    names.dedup();
    let chance = |name: &str| outcomes.prob_that(|outcome| outcome.to_string() == name);
    names.into_iter().map(|name| (name.clone(), chance(&name))).collect()
}

/// For each series, its name and the chance of each of its levels.
fn level_chart(all: &[(String, Vec<(String, Prob)>)]) -> Bars {
    let mut categories: Vec<String> = Vec::new();
    for (_, levels) in all {
        // A level that the earlier series lack goes after the one that it follows here.
        let mut place = 0;
        for (name, _) in levels {
            place = 1 + categories.iter().position(|known| known == name).unwrap_or_else(|| {
                categories.insert(place, name.clone());
                place
            });
        }
    }
    let series = all.iter().map(|(name, levels)| {
        let chance = |category| levels.iter().find(|(level, _)| level == category);
        let chances = categories.iter().map(|c| chance(c).map_or(0.0, |(_, p)| p.to_f64()));
        (name.clone(), chances.collect())
    });
    Bars {
        title: "Exact chance of each result".into(),
        x_label: "Result".into(),
        y: Axis::percent("Chance"),
        series: series.collect(),
        categories,
    }
}

pub(in crate::commands) fn burst_figures(bursts: &Dist<Burst>) -> Vec<Figure> {
    let mean = |count: fn(&Burst) -> u32| Value::number(bursts.mean_of(count));
    let hits = bursts.prob_that(|burst| burst.hits() + burst.impales() > 0);
    vec![
        ("any_hit", "Any hit", Value::chance(hits)),
        ("mean_normal_hits", "Mean normal hits", mean(Burst::hits)),
        ("mean_impales", "Mean impales", mean(Burst::impales)),
        ("mean_bullets_left", "Mean bullets left", mean(Burst::bullets_left)),
        ("jam", "Jam", Value::chance(bursts.prob_that(Burst::jammed))),
    ]
}
