//! A line chart.

use anyhow::Result;
use plotters::prelude::*;

use super::{Axis, Chart, extent, palette, range_from_zero, svg::Frame};
use crate::{Screen, text::printable};

const TERMINAL_ROWS: usize = 11;
const MARKS: [char; 10] = ['*', 'o', '+', 'x', '#', '@', '%', '&', '=', '~'];

/// A line chart.
#[derive(Clone, Debug)]
pub struct Lines {
    /// What it shows.
    pub title: String,
    /// The horizontal axis.
    pub x: Axis,
    /// The vertical axis, which starts at zero.
    pub y: Axis,
    /// Each line's name and its points, from left to right.
    pub series: Vec<(String, Vec<(f64, f64)>)>,
}

impl Lines {
    fn points(&self) -> impl Iterator<Item = (f64, f64)> {
        self.series.iter().flat_map(|(_, points)| points.iter().copied())
    }

    fn x_range(&self) -> std::ops::Range<f64> {
        let (low, high) = extent(self.points().map(|(x, _)| x));
        low..if high > low { high } else { low + 1.0 }
    }
}

/// The height of a line at `x`, if it reaches there.
fn height_at(points: &[(f64, f64)], x: f64) -> Option<f64> {
    let next = points.partition_point(|point| point.0 < x - 1e-9);
    let (x1, y1) = *points.get(next)?;
    match next.checked_sub(1).map(|before| points[before]) {
        Some((x0, y0)) => Some(y0 + (y1 - y0) * (x - x0) / (x1 - x0)),
        None => (x1 - x < 1e-9).then_some(y1),
    }
}

impl Chart for Lines {
    fn title(&self) -> &str {
        &self.title
    }

    fn terminal(&self, screen: &Screen) -> String {
        let (xs, ys) = (self.x_range(), range_from_zero(self.points().map(|(_, y)| y)));
        let last_row = (TERMINAL_ROWS - 1) as f64;
        let tick = |row: usize| self.y.show(ys.end - (ys.end - ys.start) * row as f64 / last_row);
        let margin = (0..TERMINAL_ROWS).step_by(2).map(|row| tick(row).len()).max().unwrap_or(0);
        let columns = screen.width.saturating_sub(margin + 2).clamp(10, 70);

        let mut rows = vec![vec![' '; columns]; TERMINAL_ROWS];
        for ((_, points), mark) in self.series.iter().zip(MARKS.iter().cycle()) {
            for column in 0..columns {
                let x = xs.start + (xs.end - xs.start) * column as f64 / (columns - 1) as f64;
                let row =
                    height_at(points, x).map(|y| (ys.end - y) / (ys.end - ys.start) * last_row);
                if let Some(row) = row.and_then(|row| rows.get_mut(row.round() as usize)) {
                    row[column] = *mark;
                }
            }
        }

        let mut lines: Vec<String> = Vec::new();
        for (row, cells) in rows.iter().enumerate() {
            let tick = if row % 2 == 0 { tick(row) } else { String::new() };
            lines.push(format!("{tick:>margin$} │{}", cells.iter().collect::<String>()));
        }
        let (left, right) = (self.x.show(xs.start), self.x.show(xs.end));
        let between = columns.saturating_sub(left.len() + right.len());
        lines.push(format!("{:margin$} └{}", "", "─".repeat(columns)));
        lines.push(format!("{:margin$}  {left}{:^between$}{right}", "", printable(&self.x.label)));
        if self.series.len() > 1 {
            let names = self.series.iter().zip(MARKS.iter().cycle());
            lines.extend(names.map(|((name, _), mark)| format!("{mark} {}", printable(name))));
        }
        lines.iter().map(|line| line.trim_end().to_owned() + "\n").collect()
    }

    fn svg(&self) -> Result<String> {
        let frame = Frame {
            title: &self.title,
            x_label: &self.x.label,
            x_range: self.x_range(),
            x_tick: &|x| self.x.show(*x),
            y: &self.y,
            y_range: range_from_zero(self.points().map(|(_, y)| y)),
            series: self.series.iter().map(|(name, _)| name.as_str()).collect(),
        };
        frame.render(|plot| {
            for (index, (_, points)) in self.series.iter().enumerate() {
                let stroke = palette::series(index, self.series.len()).stroke_width(2);
                plot.draw_series(LineSeries::new(points.iter().copied(), stroke))?;
            }
            Ok(())
        })
    }
}
