//! Tables of jackpots and of what they cost.

use animalotta_jpc::{Standing, Wonder};
use prob_core::{Dist, Quantity};

use crate::report::{Table, Value};

/// The key and label of each of a jackpot's [`figures`].
pub const FIGURES: [(&str, &str); 4] = [
    ("jackpot", "Jackpot"),
    ("mean", "Mean pay"),
    ("mean_win", "Mean on a win"),
    ("mean_miss", "Mean on a miss"),
];

/// A jackpot's chance and its three means.
pub fn figures(standing: &Standing) -> [Value; 4] {
    [
        Value::chance(standing.jackpot.clone()),
        Value::number(standing.mean.clone()),
        standing.mean_win.clone().map(Value::number).into(),
        standing.mean_miss.clone().map(Value::number).into(),
    ]
}

/// Jackpots or items side by side, under a first column with this key and label.
pub fn standings(first: (&str, &str), standings: &[Standing]) -> Table {
    let row = |standing: &Standing| [standing.name.into()].into_iter().chain(figures(standing));
    Table::new("", [first].into_iter().chain(FIGURES)).rows(standings.iter().map(row))
}

/// A count's chances, exactly and at least.
pub fn tails(key: &str, label: &str, counts: &Dist<u32>) -> Table {
    let rows = counts.iter().map(|(&count, exactly)| {
        [count.into(), Value::chance(exactly), Value::chance(counts.at_least(&count))]
    });
    Table::new("", [(key, label), ("exactly", "Exactly"), ("at_least", "At least")]).rows(rows)
}

/// Which kind of jackpot is the last to be won.
pub fn last_kind(chances: Vec<(Wonder, Quantity)>) -> Table {
    let row = |(kind, chance): (Wonder, Quantity)| [kind.to_string().into(), Value::chance(chance)];
    Table::new("", [("kind", "Kind"), ("p", "Chance that it is the last")])
        .rows(chances.into_iter().map(row))
}
