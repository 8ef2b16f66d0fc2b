//! A heat map. Its colours come in bands, so that a large one reads as a contour plot.

use anyhow::Result;
use plotters::{prelude::*, style::text_anchor::HPos};

use super::{
    Axis, Chart, extent,
    palette::{self, INK},
    round_step,
    svg::{self, Canvas, font},
};
use crate::{Screen, text::printable};

/// Pixels to the left of the grid, and to its right for the legend.
const LEFT: i32 = 64;
const RIGHT: i32 = 190;
/// A cell of this size has room for its number.
const LABELLED_CELL: (i32, i32) = (30, 28);
const MOST_LABELLED: (usize, usize) = (46, 20);
const TERMINAL_CELL: usize = 5;

/// A heat map over two whole-number axes.
#[derive(Clone, Debug)]
pub struct HeatMap {
    /// What it shows.
    pub title: String,
    /// What the columns are, and each one's number.
    pub columns: (String, Vec<i64>),
    /// What the rows are, and each one's number, from the bottom up.
    pub rows: (String, Vec<i64>),
    /// What the colour measures.
    pub scale: Axis,
    /// The values, by row and then by column. One that is not finite is left blank.
    pub cells: Vec<Vec<f64>>,
    /// The ascending values at which the colour changes. Left empty, they are round and even.
    pub bands: Vec<f64>,
}

impl HeatMap {
    fn edges(&self) -> Vec<f64> {
        if !self.bands.is_empty() {
            return self.bands.clone();
        }
        let (low, high) = extent(self.cells.iter().flatten().copied());
        let step = round_step(high - low, 12);
        let multiples = (1..=13).map(|n| ((low / step).floor() + f64::from(n)) * step);
        multiples.take_while(|&edge| edge < high).collect()
    }

    fn draw_cells(&self, canvas: &Canvas<'_>, size: (i32, i32), labelled: bool) -> Result<()> {
        let edges = self.edges();
        for (top, row) in (0..).map(|n| n * size.1).zip(self.cells.iter().rev()) {
            let mut left = LEFT;
            // One rectangle for a run of one colour keeps a large map small.
            for run in row.chunk_by(|&a, &b| heat(&edges, a) == heat(&edges, b)) {
                let right = left + size.0 * run.len() as i32;
                if let Some(heat) = heat(&edges, run[0]) {
                    let fill = palette::shade(heat).filled();
                    canvas.draw(&Rectangle::new([(left, top), (right, top + size.1)], fill))?;
                    let ink = font(13, palette::ink_on(heat), HPos::Center);
                    for (n, &value) in (0..).zip(run).filter(|_| labelled) {
                        let centre = (left + n * size.0 + size.0 / 2, top + size.1 / 2);
                        svg::write(canvas, &self.scale.show_briefly(value), centre, &ink)?;
                    }
                }
                left = right;
            }
        }
        Ok(())
    }

    fn draw_axes(&self, canvas: &Canvas<'_>, size: (i32, i32), grid: (i32, i32)) -> Result<()> {
        let ticks = |numbers: &[i64], pixels: i32| -> Vec<(i32, String)> {
            let every = if pixels >= 24 { 1 } else { round_step(40.0, pixels as u32) as i64 };
            let all = (0..).map(|n| n * pixels + pixels / 2).zip(numbers);
            all.filter(|(_, number)| *number % every == 0)
                .map(|(at, n)| (at, n.to_string()))
                .collect()
        };
        let centred = font(15, INK, HPos::Center);
        for (x, tick) in ticks(&self.columns.1, size.0) {
            svg::write(canvas, &tick, (LEFT + x, grid.1 + 14), &centred)?;
        }
        for (y, tick) in ticks(&self.rows.1, size.1) {
            svg::write(canvas, &tick, (LEFT - 8, grid.1 - y), &font(15, INK, HPos::Right))?;
        }
        svg::write(canvas, &self.columns.0, (LEFT + grid.0 / 2, grid.1 + 38), &centred)?;
        svg::write(
            canvas,
            &self.rows.0,
            (20, grid.1 / 2),
            &centred.transform(FontTransform::Rotate270),
        )
    }

    fn draw_legend(&self, canvas: &Canvas<'_>, left: i32) -> Result<()> {
        let edges = self.edges();
        let show = |band: Option<usize>| Some(self.scale.show(*edges.get(band?)?));
        let entries = (0..=edges.len()).rev().map(|band| {
            let meaning = match (show(band.checked_sub(1)), show(Some(band))) {
                (Some(low), Some(high)) => format!("{low} to {high}"),
                (Some(low), None) => format!("{low} and over"),
                (None, Some(high)) => format!("under {high}"),
                (None, None) => "every cell".to_owned(),
            };
            (palette::shade(band as f64 / edges.len().max(1) as f64), meaning)
        });
        svg::write(canvas, &self.scale.label, (left, 8), &font(15, INK, HPos::Left))?;
        svg::legend(canvas, (left, 24), entries)
    }
}

/// A value's band, from 0 for the lowest to 1 for the highest.
fn heat(edges: &[f64], value: f64) -> Option<f64> {
    // A value that is on an edge but for rounding belongs above it.
    let band = edges.partition_point(|&edge| edge <= value + 1e-12);
    value.is_finite().then(|| band as f64 / edges.len().max(1) as f64)
}

impl Chart for HeatMap {
    fn title(&self) -> &str {
        &self.title
    }

    fn terminal(&self, screen: &Screen) -> String {
        let edges = self.edges();
        let room = screen.width / TERMINAL_CELL - 1;
        let every = self.columns.1.len().div_ceil(room).max(1);
        let padded = |text: String| format!("{text:>TERMINAL_CELL$}");

        let unit = if self.scale.percent { ", in %" } else { "" };
        let key = format!("{} down, {} across{unit}", self.rows.0, self.columns.0.to_lowercase());
        let mut text = printable(&key) + "\n" + &padded(String::new());
        text.extend(self.columns.1.iter().step_by(every).map(|number| padded(number.to_string())));
        for (number, row) in self.rows.1.iter().zip(&self.cells) {
            text += "\n";
            text += &padded(format!("{number} "));
            text.extend(row.iter().step_by(every).map(|&value| match heat(&edges, value) {
                Some(heat) => {
                    palette::shaded(&padded(self.scale.show_briefly(value)), heat, screen)
                }
                None => padded("-".to_owned()),
            }));
        }
        text + "\n"
    }

    fn svg(&self) -> Result<String> {
        let (columns, rows) = (self.columns.1.len().max(1), self.rows.1.len().max(1));
        let labelled = columns <= MOST_LABELLED.0 && rows <= MOST_LABELLED.1;
        let least = if labelled { LABELLED_CELL } else { (1, 1) };
        let size = ((500 / columns as i32).max(least.0), (500 / rows as i32).clamp(least.1, 30));
        let grid = (size.0 * columns as i32, size.1 * rows as i32);
        let legend_height = 24 + 22 * (self.edges().len() as i32 + 1);
        let paper = ((LEFT + grid.0 + RIGHT) as u32, (grid.1 + 56).max(legend_height + 10) as u32);
        let svg = svg::render(&self.title, paper, |canvas| {
            self.draw_cells(canvas, size, labelled)?;
            self.draw_axes(canvas, size, grid)?;
            self.draw_legend(canvas, LEFT + grid.0 + 20)
        })?;
        // Smoothed edges would show as seams between the cells when the picture is scaled.
        Ok(svg.replacen("<svg ", "<svg shape-rendering=\"crispEdges\" ", 1))
    }
}
