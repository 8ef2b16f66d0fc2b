//! A report for reading in a terminal.

use comfy_table::{CellAlignment, ContentArrangement, TableStyle};

use super::{Block, Report, Table, Value};
use crate::{
    Screen,
    text::{printable, printable_lines},
};

pub(super) fn report(report: &Report, screen: &Screen) -> String {
    let headline = report.headline.as_ref().map(|headline| paragraph(headline, screen));
    let blocks = report.blocks.iter().map(|block| match block {
        Block::Fields(fields) => {
            let rows =
                fields.iter().map(|(label, v)| vec![label.clone(), v.to_string(), v.basis()]);
            let has_text = fields.iter().any(|(_, value)| matches!(value, Value::Text(_)));
            grid(rows, |column| column == 1 && !has_text, screen)
        }
        Block::Table(shown) => table(shown, screen),
        Block::Chart(chart) => paragraph(chart.title(), screen) + &chart.terminal(screen),
        Block::Paragraph(text) => paragraph(text, screen),
        Block::Drawing(lines) => printable_lines(lines),
    });
    headline.into_iter().chain(blocks).collect::<Vec<_>>().join("\n")
}

fn table(table: &Table, screen: &Screen) -> String {
    let header = table.columns.iter().map(|column| column.label.clone()).collect();
    let rows = table.rows.iter().map(|row| row.iter().map(Value::to_string).collect());
    let title = (!table.title.is_empty()).then(|| paragraph(&table.title, screen));
    let body = grid([header].into_iter().chain(rows), |column| table.is_numeric(column), screen);
    let legend = table.legend().map(|legend| paragraph(&legend, screen));
    title.into_iter().chain([body]).chain(legend).collect()
}

/// One cell, so that it wraps as the tables do.
fn paragraph(text: &str, screen: &Screen) -> String {
    grid([vec![text.to_owned()]], |_| false, screen)
}

/// Columns with no rules between them, wrapped to the screen by the true width of each character.
fn grid(
    rows: impl IntoIterator<Item = Vec<String>>,
    on_the_right: impl Fn(usize) -> bool,
    screen: &Screen,
) -> String {
    let mut grid = comfy_table::Table::new();
    grid.load_style(TableStyle::new())
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_width(screen.width as u16)
        .add_rows(rows.into_iter().map(|row| row.iter().map(|c| printable(c)).collect::<Vec<_>>()));
    for (index, column) in grid.column_iter_mut().enumerate() {
        column.set_padding((if index == 0 { 0 } else { 2 }, 0));
        if on_the_right(index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    grid.trim_fmt() + "\n"
}
