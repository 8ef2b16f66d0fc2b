//! A command's answer, built once and printed in any of the four formats.

mod csv;
mod json;
mod markdown;
pub mod number;
mod table;
mod terminal;
mod value;

use prob_core::{Ending, Run};
pub use table::Table;
pub use value::{Unit, Value};

use crate::{Screen, chart::Chart, text::printable};

/// How a report is printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For reading in a terminal
    #[default]
    Table,
    /// One object, with exact fractions
    Json,
    /// For a spreadsheet
    Csv,
    /// For pasting into a page
    Markdown,
}

/// An answer: a headline, then figures, tables and charts in the order added, then notes.
///
/// People get the terminal and Markdown forms, and programs get JSON and CSV. All text is escaped
/// for its format when printed.
#[derive(Debug, Default)]
#[must_use]
pub struct Report {
    headline: Option<String>,
    blocks: Vec<Block>,
    data: Vec<(String, Value)>,
    csv: Option<Table>,
    notes: Vec<String>,
}

/// Something that people are shown.
#[derive(Debug)]
enum Block {
    Fields(Vec<(String, Value)>),
    Table(Table),
    Chart(Box<dyn Chart>),
    Paragraph(String),
    Drawing(String),
}

impl Report {
    /// A report that opens with the answer, in a sentence.
    pub fn new(headline: impl Into<String>) -> Self {
        Self { headline: Some(headline.into()), ..Self::default() }
    }

    /// A figure for both: `key` for programs and `label` for people. `None` leaves it out.
    pub fn field(mut self, key: &str, label: impl Into<String>, value: impl Into<Value>) -> Self {
        let value = value.into();
        if value == Value::Absent {
            return self;
        }
        let field = (label.into(), value.clone());
        match self.blocks.last_mut() {
            Some(Block::Fields(fields)) => fields.push(field),
            _ => self.blocks.push(Block::Fields(vec![field])),
        }
        self.data(key, value)
    }

    /// A value for programs alone. It may be a [`Table`], which becomes a list of objects.
    pub fn data(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.data.push((key.to_owned(), value.into()));
        self
    }

    /// A table for both.
    pub fn table(self, key: &str, table: Table) -> Self {
        self.data(key, table.clone()).shown_table(table)
    }

    /// A table for people alone, such as a summary of a long one.
    pub fn shown_table(self, table: Table) -> Self {
        self.block(Block::Table(table))
    }

    /// Makes this table the whole of the CSV. Without one, the CSV has a row for every value.
    pub fn csv(self, table: Table) -> Self {
        Self { csv: Some(table), ..self }
    }

    /// A chart for people.
    pub fn chart(self, chart: impl Chart + 'static) -> Self {
        self.block(Block::Chart(Box::new(chart)))
    }

    /// Prose for people.
    pub fn paragraph(self, text: impl Into<String>) -> Self {
        self.block(Block::Paragraph(text.into()))
    }

    /// Lines for people, in a fixed-width font.
    pub fn drawing(self, lines: impl Into<String>) -> Self {
        self.block(Block::Drawing(lines.into()))
    }

    /// A caveat. A repeat is dropped.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
        self
    }

    /// Any number of caveats, such as an `Option` of one.
    pub fn notes(self, notes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        notes.into_iter().fold(self, Self::note)
    }

    /// Says how to repeat the simulation behind the report.
    pub fn simulated<T>(self, run: &Run<T>) -> Self {
        let stopped = (run.ending() == Ending::Cancelled).then(|| {
            format!(
                "Stopped early. `--seed {} --trials {}` repeats this.",
                run.seed(),
                run.trials()
            )
        });
        self.field("seed", "Seed", run.seed())
            .field("trials", "Trials", run.trials())
            .notes(stopped)
    }

    /// The same for several simulations from one seed, such as one for each game.
    pub fn simulated_each<'a, T: 'a>(self, runs: impl IntoIterator<Item = &'a Run<T>>) -> Self {
        let runs: Vec<_> = runs.into_iter().collect();
        let was_stopped =
            runs.len() > 1 && runs.iter().any(|run| run.ending() == Ending::Cancelled);
        match runs.into_iter().max_by_key(|run| run.trials()) {
            Some(run) if was_stopped => self
                .field("seed", "Seed", run.seed())
                .note("Stopped early, so the games ran for different numbers of trials."),
            Some(run) => self.simulated(run),
            None => self,
        }
    }

    fn block(mut self, block: Block) -> Self {
        self.blocks.push(block);
        self
    }

    /// What goes to stdout.
    pub fn render(&self, format: Format, screen: &Screen) -> String {
        match format {
            Format::Table => terminal::report(self, screen),
            Format::Json => json::report(self),
            Format::Csv => csv::report(self),
            Format::Markdown => markdown::report(self),
        }
    }

    /// What goes to stderr, since this format has no place for it.
    pub fn loose_notes(&self, format: Format) -> impl Iterator<Item = String> {
        let mut notes = Vec::new();
        if format == Format::Csv && self.csv.is_some() {
            for block in &self.blocks {
                if let Block::Fields(fields) = block {
                    notes.extend(fields.iter().map(|(label, value)| format!("{label}: {value}")));
                }
            }
        }
        if matches!(format, Format::Table | Format::Csv) {
            notes.extend(self.notes.iter().cloned());
        }
        notes.into_iter().map(|note| printable(&note))
    }
}
