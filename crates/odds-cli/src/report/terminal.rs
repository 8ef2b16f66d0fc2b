//! A report for reading in a terminal.

use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, TableStyle, Width};
use console::measure_text_width;

use super::{Block, Report, Table, Value};
use crate::{
    Screen,
    text::{printable, printable_lines},
};

const GAP: usize = 2;
/// A longer word, such as an address, may be broken to fit. A number never is.
const LONGEST_WHOLE_WORD: usize = 28;

pub(super) fn report(report: &Report, screen: &Screen) -> String {
    let headline = report.headline.as_ref().map(|headline| paragraph(headline, screen));
    let blocks = report.blocks.iter().map(|block| match block {
        Block::Fields(shown) => fields(shown, screen),
        Block::Table(shown) => table(shown, screen),
        Block::Chart(chart) => paragraph(chart.title(), screen) + &chart.terminal(screen),
        Block::Paragraph(text) => paragraph(text, screen),
        Block::Drawing(lines) => printable_lines(lines),
    });
    headline.into_iter().chain(blocks).collect::<Vec<_>>().join("\n")
}

fn fields(fields: &[(String, Value)], screen: &Screen) -> String {
    let rows: Vec<_> =
        fields.iter().map(|(label, v)| vec![label.clone(), v.to_string(), v.basis()]).collect();
    let has_text = fields.iter().any(|(_, value)| matches!(value, Value::Text(_)));
    grid(&rows, |column| column == 1 && !has_text, screen).unwrap_or_else(|| {
        let line = |(label, value): &(String, Value)| match value.basis() {
            basis if basis.is_empty() => format!("{label}: {value}"),
            basis => format!("{label}: {value}; {basis}"),
        };
        fields.iter().map(|field| paragraph(&line(field), screen)).collect()
    })
}

fn table(table: &Table, screen: &Screen) -> String {
    let header: Vec<String> = table.columns.iter().map(|column| column.label.clone()).collect();
    let cells = table.rows.iter().map(|row| row.iter().map(Value::to_string).collect());
    let rows: Vec<Vec<String>> = [header].into_iter().chain(cells).collect();
    let title = (!table.title.is_empty()).then(|| paragraph(&table.title, screen));
    let body = grid(&rows, |column| table.is_numeric(column), screen)
        .unwrap_or_else(|| records(&rows, screen));
    let legend = table.legend().map(|legend| paragraph(&legend, screen));
    title.into_iter().chain([body]).chain(legend).collect()
}

/// A table that is too wide for the screen, with a line for each cell under its header's label.
fn records(rows: &[Vec<String>], screen: &Screen) -> String {
    let line = |(label, cell): (&String, &String)| {
        paragraph(&if label.is_empty() { cell.clone() } else { format!("{label}: {cell}") }, screen)
    };
    let record = |row: &Vec<String>| {
        rows[0].iter().zip(row).filter(|(_, cell)| !cell.is_empty()).map(line).collect::<String>()
            + "\n"
    };
    rows[1..].iter().map(record).collect()
}

/// One cell, so that it wraps as the tables do.
fn paragraph(text: &str, screen: &Screen) -> String {
    grid(&[vec![text.to_owned()]], |_| false, screen).unwrap_or_else(|| printable(text) + "\n")
}

/// Columns with no rules between them, wrapped to the screen by the true width of each character.
///
/// It is `None` if they do not fit without breaking a word.
fn grid(
    rows: &[Vec<String>],
    on_the_right: impl Fn(usize) -> bool,
    screen: &Screen,
) -> Option<String> {
    let mut grid = comfy_table::Table::new();
    grid.load_style(TableStyle::new())
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_width(screen.width as u16)
        .add_rows(rows.iter().map(|row| row.iter().map(|cell| printable(cell))));
    let mut least_width = 0;
    for (index, column) in grid.column_iter_mut().enumerate() {
        let gap = if index == 0 { 0 } else { GAP };
        let words = rows.iter().flat_map(|row| row[index].split(' ')).map(measure_text_width);
        let least = gap + words.max().unwrap_or(0).min(LONGEST_WHOLE_WORD);
        least_width += least;
        column.set_padding((gap as u16, 0));
        column.set_constraint(ColumnConstraint::LowerBoundary(Width::Fixed(least as u16)));
        if on_the_right(index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    (least_width <= screen.width).then(|| grid.trim_fmt() + "\n")
}
