//! What is said of a line of dice, whichever command reads it.

use odds_report::{Report, Value};
use prob_core::{Dist, Message, message};
use trpg_dice::{Explosions, Line, coc7::Burst};

/// A value with a key for programs and a label for people.
#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub(crate) key: &'static str,
    pub(crate) label: Message,
    pub(crate) value: Value,
}

impl Figure {
    pub(crate) fn new(key: &'static str, label: Message, value: impl Into<Value>) -> Self {
        Self { key, label, value: value.into() }
    }

    pub(crate) fn add_to(self, report: Report) -> Report {
        report.field(self.key, self.label, self.value)
    }
}

/// What programs are told of any line.
pub(crate) fn identity(line: &Line) -> [(&'static str, Value); 2] {
    [("reading", line.to_string().into()), ("comment", line.comment().into())]
}

/// The reading, with the comment after it.
pub(crate) fn title(line: &Line) -> Message {
    let reading = line.to_string();
    match line.comment() {
        Some(comment) => message!("{reading} ({comment})", reading, comment),
        None => reading.into(),
    }
}

/// Adds one line's keys at the top level, and several lines' in a list.
pub(crate) fn with_data(report: Report, mut lines: Vec<Vec<(&'static str, Value)>>) -> Report {
    if lines.len() > 1 {
        return report.data("expressions", Value::list(lines.into_iter().map(Value::object)));
    }
    let only = lines.pop().into_iter().flatten();
    only.fold(report, |report, (key, value)| report.data(key, value))
}

pub(crate) fn of_cap(explosions: &Explosions) -> Figure {
    let chance = Value::chance(explosions.cap_chance().clone());
    if explosions.cap_chance_is_exact() {
        Figure::new("cap_chance", message!("The cap matters"), chance)
    } else {
        Figure::new("cap_chance_at_most", message!("The cap matters at most"), chance)
    }
}

pub(crate) fn of_bursts(bursts: &Dist<Burst>) -> Vec<Figure> {
    let mean = |count: fn(&Burst) -> u32| Value::number(bursts.mean_of(count));
    let hits = bursts.prob_that(|burst| burst.hits() + burst.impales() > 0);
    vec![
        Figure::new("any_hit", message!("Any hit"), Value::chance(hits)),
        Figure::new("mean_normal_hits", message!("Mean normal hits"), mean(Burst::hits)),
        Figure::new("mean_impales", message!("Mean impales"), mean(Burst::impales)),
        Figure::new("mean_bullets_left", message!("Mean bullets left"), mean(Burst::bullets_left)),
        Figure::new("jam", message!("Jam"), Value::chance(bursts.prob_that(Burst::jammed))),
    ]
}
