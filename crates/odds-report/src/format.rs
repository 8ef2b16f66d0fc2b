//! The four formats that a report is written in.

use std::io::{self, Write};

use prob_core::{Message, message};

use crate::{Block, Report, Screen, csv, json, markdown, terminal};

/// A listing is streamed, so this bounds its time and not its memory. `1000d100` takes 400 MB.
const MOST_LISTED_MEGABYTES: u64 = 500;

/// How a report is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// For reading in a terminal.
    #[default]
    Table,
    /// One object, with exact fractions. It is the same in every language.
    Json,
    /// For a spreadsheet. It is the same in every language.
    Csv,
    /// For pasting into a page.
    Markdown,
}

impl Format {
    /// Why the report is too long to write in this format, if it is.
    pub fn refusal(self, report: &Report) -> Option<Message> {
        let megabytes = (report.listed_bytes() / 1e6).ceil() as u64;
        (matches!(self, Self::Json | Self::Csv) && megabytes > MOST_LISTED_MEGABYTES).then(|| {
            message!(
                "listing every chance takes {megabytes} MB, past the limit of {limit} MB; use `--format table`",
                megabytes,
                limit = MOST_LISTED_MEGABYTES,
            )
        })
    }

    /// Writes the report.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write(self, report: &Report, screen: &Screen, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Table => out.write_all(terminal::report(report, screen).as_bytes()),
            Self::Markdown => out.write_all(markdown::report(report, screen).as_bytes()),
            Self::Json => json::write(report, out),
            Self::Csv => csv::write(report, out),
        }
    }

    /// What the reader must be told apart from the report, since this format has no place for it.
    pub fn loose_notes(self, report: &Report) -> Vec<Message> {
        let mut notes = Vec::new();
        if self == Self::Csv && report.csv.is_some() {
            for block in &report.blocks {
                let Block::Fields(fields) = block else { continue };
                notes.extend(
                    fields.iter().map(|(label, value)| message!("{label}: {value}", label, value)),
                );
            }
        }
        if matches!(self, Self::Table | Self::Csv) {
            notes.extend(report.notes.iter().cloned());
        }
        notes
    }
}
