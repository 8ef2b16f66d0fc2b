//! A report as Markdown.

use super::{Block, Report, Table};
use crate::{
    Screen,
    text::{markdown, printable_lines},
};

pub(super) fn report(report: &Report) -> String {
    let paragraph = |text: &str| markdown(text) + "\n";
    let blocks = report.blocks.iter().map(|block| match block {
        Block::Fields(fields) => {
            let rows = fields.iter().map(|(label, value)| {
                row([markdown(label), value_text(value), markdown(&value.basis())])
            });
            row(["Figure", "Value", "How it is known"].map(str::to_owned))
                + "|---|--:|---|\n"
                + &rows.collect::<String>()
        }
        Block::Table(shown) => table(shown),
        Block::Chart(chart) => {
            paragraph(chart.title()) + "\n" + &fenced(&chart.terminal(&Screen::PLAIN))
        }
        Block::Paragraph(text) => paragraph(text),
        Block::Drawing(lines) => fenced(lines),
    });
    let notes = report.notes.iter().map(|note| format!("> {}", paragraph(note)));
    let parts: Vec<String> =
        report.headline.as_deref().map(paragraph).into_iter().chain(blocks).chain(notes).collect();
    parts.join("\n")
}

pub(super) fn table(table: &Table) -> String {
    let mut text = String::new();
    if !table.title.is_empty() {
        text += &["**", &markdown(table.title.trim()), "**\n\n"].concat();
    }
    text += &row(table.columns.iter().map(|column| markdown(&column.label)));
    for index in 0..table.columns.len() {
        text += if table.is_numeric(index) { "|--:" } else { "|---" };
    }
    text += "|\n";
    text.extend(table.rows.iter().map(|cells| row(cells.iter().map(value_text))));
    text.extend(table.legend().map(|legend| format!("\n{legend}\n")));
    text
}

fn value_text(value: &super::Value) -> String {
    match value {
        super::Value::Quantity(..) | super::Value::Integer(_) => value.to_string(),
        other => markdown(&other.to_string()),
    }
}

fn row(cells: impl IntoIterator<Item = String>) -> String {
    format!("| {} |\n", cells.into_iter().collect::<Vec<_>>().join(" | "))
}

/// A fence longer than any run of backticks inside, which could otherwise close it.
fn fenced(lines: &str) -> String {
    let longest_run = lines.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}text\n{}{fence}\n", printable_lines(lines))
}
