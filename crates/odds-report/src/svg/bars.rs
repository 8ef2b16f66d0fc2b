//! A bar chart as SVG.

use plotters::prelude::*;

use super::canvas::{AXIS_TYPE, Frame, Result};
use crate::{
    Screen,
    chart::{Bars, range_from_zero},
    palette,
};

/// The axis names at most this many categories, and has room for this many columns of its type.
const MOST_NAMED: usize = 10;
const AXIS_COLUMNS: usize = 80;
const SMALLEST_TYPE: u32 = 10;

/// Smaller type where the names would touch, as Japanese ones may.
fn type_size(chart: &Bars, screen: &Screen) -> u32 {
    let widths =
        chart.categories.iter().map(|name| console::measure_text_width(&screen.line(name)));
    let needed = widths.max().unwrap_or(0) * chart.categories.len().min(MOST_NAMED);
    ((AXIS_TYPE as usize * AXIS_COLUMNS / needed.max(1)) as u32).clamp(SMALLEST_TYPE, AXIS_TYPE)
}

pub(super) fn draw(chart: &Bars, screen: &Screen) -> Result<String> {
    let name_at = |&x: &f64| match chart.categories.get(x.round() as usize) {
        Some(name) if x > -1e-6 && (x - x.round()).abs() < 1e-6 => screen.words(name),
        _ => String::new(),
    };
    let frame = Frame {
        title: &chart.title,
        x_label: &chart.x_label,
        x_range: -0.6..chart.categories.len() as f64 - 0.4,
        x_tick: &name_at,
        x_type: type_size(chart, screen),
        y: &chart.y,
        y_range: range_from_zero(chart.series.iter().flat_map(|(_, values)| values).copied()),
        series: chart.series.iter().map(|(name, _)| name).collect(),
    };
    let width = 0.8 / chart.series.len() as f64;
    frame.render(screen, |plot| {
        for (nth, (_, values)) in chart.series.iter().enumerate() {
            let fill = palette::series(nth, chart.series.len()).filled();
            plot.draw_series(values.iter().enumerate().map(|(index, &value)| {
                let left = index as f64 - 0.4 + nth as f64 * width;
                Rectangle::new([(left, value), (left + width, 0.0)], fill)
            }))?;
        }
        Ok(())
    })
}
