//! Charts as SVG files.

mod bars;
mod board_map;
mod canvas;
mod heat_map;
mod lines;

use std::io;

use crate::{Screen, chart::Chart};

impl Chart {
    /// The chart as a whole SVG file, in the screen's language.
    ///
    /// # Errors
    ///
    /// If the chart cannot be laid out.
    pub fn to_svg(&self, screen: &Screen) -> io::Result<String> {
        let drawn = match self {
            Self::Bars(chart) => bars::draw(chart, screen),
            Self::Lines(chart) => lines::draw(chart, screen),
            Self::HeatMap(chart) => heat_map::draw(chart, screen),
            Self::BoardMap(chart) => board_map::draw(chart, screen),
        };
        drawn.map_err(io::Error::other)
    }
}
