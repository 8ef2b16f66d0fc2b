//! A bar chart.

use anyhow::Result;
use console::{Alignment, measure_text_width, pad_str};
use plotters::prelude::*;

use super::{Axis, Chart, extent, palette, range_from_zero, svg::Frame};
use crate::{Screen, text::printable};

const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// Blocks that fill this share of `room` columns.
pub(crate) fn bar(share: f64, room: usize) -> String {
    let eighths = (share * (8 * room) as f64).round() as usize;
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}

/// A bar chart of one or more series over the same categories.
#[derive(Clone, Debug)]
pub struct Bars {
    /// What it shows.
    pub title: String,
    /// What the categories are.
    pub x_label: String,
    /// Each category's name.
    pub categories: Vec<String>,
    /// What a bar's length measures.
    pub y: Axis,
    /// Each series' name, and its value in each category.
    pub series: Vec<(String, Vec<f64>)>,
}

impl Bars {
    fn values(&self) -> impl Iterator<Item = f64> {
        self.series.iter().flat_map(|(_, values)| values.iter().copied())
    }
}

impl Chart for Bars {
    fn title(&self) -> &str {
        &self.title
    }

    fn terminal(&self, screen: &Screen) -> String {
        let mut rows = Vec::new();
        for (index, category) in self.categories.iter().enumerate() {
            for (nth, (name, values)) in self.series.iter().enumerate() {
                let category = if nth == 0 { category.as_str() } else { "" };
                let name = if self.series.len() > 1 { name.as_str() } else { "" };
                let value = values.get(index).copied().unwrap_or(0.0);
                rows.push(([printable(category), printable(name), self.y.show(value)], value));
            }
        }
        let widths = [0, 1, 2].map(|column| {
            let widest = rows.iter().map(|(labels, _)| measure_text_width(&labels[column])).max();
            widest.unwrap_or(0).min(screen.width / 3)
        });
        let room = screen.width.saturating_sub(widths.iter().sum::<usize>() + 6).min(60);
        let longest = extent(self.values()).1.max(f64::MIN_POSITIVE);

        let mut text = String::new();
        for (labels, value) in &rows {
            let mut line = String::new();
            for (label, &width) in labels.iter().zip(&widths).filter(|&(_, &width)| width > 0) {
                let cut = (measure_text_width(label) > width).then_some("…");
                line += &pad_str(label, width, Alignment::Right, cut);
                line += "  ";
            }
            line += &bar(value / longest, room);
            text += line.trim_end();
            text.push('\n');
        }
        text
    }

    fn svg(&self) -> Result<String> {
        let name_at = |&x: &f64| match self.categories.get(x.round() as usize) {
            Some(name) if x > -1e-6 && (x - x.round()).abs() < 1e-6 => name.clone(),
            _ => String::new(),
        };
        let frame = Frame {
            title: &self.title,
            x_label: &self.x_label,
            x_range: -0.6..self.categories.len() as f64 - 0.4,
            x_tick: &name_at,
            y: &self.y,
            y_range: range_from_zero(self.values()),
            series: self.series.iter().map(|(name, _)| name.as_str()).collect(),
        };
        let width = 0.8 / self.series.len() as f64;
        frame.render(|plot| {
            for (nth, (_, values)) in self.series.iter().enumerate() {
                let fill = palette::series(nth, self.series.len()).filled();
                plot.draw_series(values.iter().enumerate().map(|(index, &value)| {
                    let left = index as f64 - 0.4 + nth as f64 * width;
                    Rectangle::new([(left, value), (left + width, 0.0)], fill)
                }))?;
            }
            Ok(())
        })
    }
}
