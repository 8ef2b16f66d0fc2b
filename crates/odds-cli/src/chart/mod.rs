//! Charts, each of which can be drawn in a terminal and as SVG.

mod bars;
mod board_map;
mod heat_map;
mod lines;
pub mod palette;
pub mod svg;

use std::fmt::Debug;

use anyhow::Result;
pub use bars::Bars;
pub(crate) use bars::bar;
pub use board_map::BoardMap;
pub use heat_map::HeatMap;
pub use lines::Lines;

use crate::{Screen, report::number::significant};

/// A picture of some figures.
pub trait Chart: Debug {
    /// What it shows.
    fn title(&self) -> &str;

    /// Lines that fit the screen, without the title, and with any user's text made printable.
    fn terminal(&self, screen: &Screen) -> String;

    /// A whole SVG file.
    fn svg(&self) -> Result<String>;
}

/// What an axis or a colour scale measures.
#[derive(Clone, Debug)]
pub struct Axis {
    label: String,
    percent: bool,
}

impl Axis {
    /// An axis of plain numbers.
    pub fn number(label: impl Into<String>) -> Self {
        Self { label: label.into(), percent: false }
    }

    /// An axis of shares of 1, shown as percentages.
    pub fn percent(label: impl Into<String>) -> Self {
        Self { label: label.into(), percent: true }
    }

    /// A value as a tick or a label shows it.
    pub fn show(&self, value: f64) -> String {
        if self.percent { significant(100.0 * value, 3) + "%" } else { significant(value, 4) }
    }

    /// The same to one decimal place and with no sign, for a crowded grid.
    fn show_briefly(&self, value: f64) -> String {
        let value = if self.percent { 100.0 * value } else { value };
        if value == 0.0 {
            "0".to_owned()
        } else if value.abs() < 0.05 {
            "<0.1".to_owned()
        } else {
            format!("{value:.places$}", places = usize::from(value.abs() < 99.95))
        }
    }
}

/// The smallest of 1, 2 or 5 times a power of ten that covers `span` in at most `steps` steps.
fn round_step(span: f64, steps: u32) -> f64 {
    let rounds = (-12..=18).flat_map(|power| [1, 2, 5].map(|digit| format!("{digit}e{power}")));
    let mut rounds = rounds.filter_map(|text| text.parse::<f64>().ok());
    rounds.find(|step| span > 0.0 && step * f64::from(steps) >= span).unwrap_or(span.max(1.0))
}

/// The lowest and highest of the finite values, or 0 and 0.
fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let finite = values.into_iter().filter(|value| value.is_finite()).map(|value| (value, value));
    finite.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
}

/// A range of whole steps that holds zero and every value.
fn range_from_zero(values: impl IntoIterator<Item = f64>) -> std::ops::Range<f64> {
    let (low, high) = extent(values.into_iter().chain([0.0]));
    let step = round_step(high - low, 10);
    (low / step).floor() * step..((high / step - 1e-9).ceil() * step).max(step)
}
