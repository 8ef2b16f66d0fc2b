//! A heat map in the shape of a game board.

use animalotta_games::{Objective, Solution, elixir};
use anyhow::Result;
use plotters::{prelude::*, style::text_anchor::HPos};
use prob_core::to_f64;

use super::{
    Axis, Chart, extent,
    palette::{self, INK, PAPER},
    svg::{self, font},
};
use crate::Screen;

/// From a hexagon's centre to its sides and to its top corner, in pixels.
const HALF_WIDTH: i32 = 40;
const RADIUS: i32 = 46;
const MARGIN: i32 = 20;
const LEGEND_WIDTH: i32 = 190;
const LEGEND_STEPS: u32 = 6;

/// Bingo Elixir's hexagon, with each cell shaded by its value as the anchor.
#[derive(Clone, Debug)]
pub struct BoardMap {
    title: String,
    scale: Axis,
    /// What each cell holds, and its value.
    cells: Vec<(String, f64)>,
    best: usize,
}

impl BoardMap {
    /// A hit number is shown in brackets, and a FREE cell as `F`.
    pub fn new(position: &elixir::Position, solution: &Solution<elixir::Anchor>) -> Self {
        let (figure, scale) = match solution.objective() {
            Objective::AtLeast(pay) => {
                (format!("Chance of {pay} or more"), Axis::percent("Chance"))
            }
            _ => ("Mean pay".to_owned(), Axis::number("Mean pay, in bets")),
        };
        let label = |cell: &Option<u8>| match cell {
            Some(number) if position.drawn().numbers().contains(number) => format!("[{number}]"),
            Some(number) => number.to_string(),
            None => "F".to_owned(),
        };
        let values = solution.values().map(|(_, value)| to_f64(&value));
        Self {
            title: format!("{figure} by anchor, with the {} potion", position.form()),
            scale,
            cells: position.cells().iter().map(label).zip(values).collect(),
            best: solution.best().cell() - 1,
        }
    }

    /// Where the best cell is, since its place in the count is not the number that it shows.
    pub fn whereabouts_of_best(&self) -> String {
        let mut rows = (1..).zip(Self::rows());
        let (row, (_, cells)) =
            rows.find(|(_, (_, cells))| cells.contains(&self.best)).unwrap_or_default();
        let (cell, place, shows) =
            (self.best + 1, self.best + 1 - cells.start, &self.cells[self.best].0);
        format!("Cell {cell} is in row {row}, place {place} from the left, and shows {shows}.")
    }

    /// Each row's indent in half cells, and its cells' indices.
    fn rows() -> impl Iterator<Item = (usize, std::ops::Range<usize>)> {
        elixir::ROWS.into_iter().scan(0, |next, length| {
            *next += length;
            Some((elixir::ROWS.len() - length, *next - length..*next))
        })
    }

    /// On a square-root scale, since one or two anchors are often worth many times the rest.
    fn heat(&self, value: f64) -> f64 {
        let (low, high) = self.range();
        ((value - low) / (high - low)).sqrt()
    }

    fn range(&self) -> (f64, f64) {
        extent(self.cells.iter().map(|cell| cell.1))
    }

    fn value_text(&self, value: f64) -> String {
        if self.scale.percent { self.scale.show(value) } else { format!("{value:.2}") }
    }
}

impl Chart for BoardMap {
    fn title(&self) -> &str {
        &self.title
    }

    fn terminal(&self, screen: &Screen) -> String {
        let width = (screen.width / elixir::ROWS.len()).clamp(5, 8);
        let mut text = String::new();
        for (indent, cells) in Self::rows() {
            let [mut labels, mut values] = [(); 2].map(|()| " ".repeat(indent * width / 2));
            for index in cells {
                let (label, value) = &self.cells[index];
                let shade = |text: String| {
                    let text: String = text.chars().take(width).collect();
                    palette::shaded(&format!("{text:^width$}"), self.heat(*value), screen)
                };
                labels +=
                    &shade(if index == self.best { format!(">{label}<") } else { label.clone() });
                values += &shade(self.value_text(*value));
            }
            text += &[labels.trim_end(), "\n", values.trim_end(), "\n"].concat();
        }
        text + "What a cell shows is over its value.\n[ ] is hit, and > < is best.\n"
    }

    fn svg(&self) -> Result<String> {
        let across = elixir::ROWS.len() as i32;
        let board = (2 * MARGIN + 2 * HALF_WIDTH * across, MARGIN + RADIUS * (3 * across + 1) / 2);
        let hexagon = |(x, y): (i32, i32)| {
            let corners = [(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1)];
            corners.map(|(right, down)| (x + right * HALF_WIDTH, y + down * RADIUS / 2)).to_vec()
        };
        svg::render(&self.title, ((board.0 + LEGEND_WIDTH) as u32, board.1 as u32), |canvas| {
            let mut best = Vec::new();
            for (row, (indent, cells)) in (0..).zip(Self::rows()) {
                for (place, index) in (0..).zip(cells) {
                    let x = MARGIN + HALF_WIDTH * (1 + indent as i32 + 2 * place);
                    let y = RADIUS + row * RADIUS * 3 / 2;
                    let ((label, value), outline) = (&self.cells[index], hexagon((x, y)));
                    let heat = self.heat(*value);
                    canvas.draw(&Polygon::new(outline.clone(), palette::shade(heat).filled()))?;
                    canvas.draw(&PathElement::new(outline.clone(), PAPER.stroke_width(2)))?;
                    let ink = |size| font(size, palette::ink_on(heat), HPos::Center);
                    svg::write(canvas, label, (x, y - 12), &ink(22))?;
                    svg::write(canvas, &self.value_text(*value), (x, y + 14), &ink(17))?;
                    if index == self.best {
                        best = outline;
                    }
                }
            }
            canvas.draw(&PathElement::new(best, palette::series(1, 2).stroke_width(5)))?;

            let (low, high) = self.range();
            let steps =
                (0..=LEGEND_STEPS).rev().map(|step| f64::from(step) / f64::from(LEGEND_STEPS));
            let swatch = |heat: f64| {
                (palette::shade(heat), self.value_text(low + heat * heat * (high - low)))
            };
            let notes = [
                (8, self.scale.label.as_str()),
                (200, "[ ] is a hit number."),
                (222, "The best is outlined."),
            ];
            for (y, note) in notes {
                svg::write(canvas, note, (board.0, y), &font(15, INK, HPos::Left))?;
            }
            svg::legend(canvas, (board.0, 24), steps.map(swatch))
        })
    }
}
