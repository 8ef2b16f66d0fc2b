//! A report as one CSV table.

use prob_core::Quantity;

use super::{Report, Table, Value, number::stable};
use crate::text::spreadsheet;

/// The columns that say how a quantity is known, as in its JSON.
const DETAILS: [&str; 7] =
    ["exact", "tolerance", "stderr", "ci95_low", "ci95_high", "trials", "published"];

pub(super) fn report(report: &Report) -> String {
    if let Some(main) = &report.csv {
        return table(main);
    }
    let header = ["name", "value"].into_iter().chain(DETAILS).map(str::to_owned).collect();
    let mut records = vec![header];
    for (key, value) in &report.data {
        flatten(key, value, &mut records);
    }
    write(records)
}

/// A row for each value, named by its path, such as `ranking.1.mean`.
fn flatten(path: &str, value: &Value, records: &mut Vec<Vec<String>>) {
    match value {
        Value::Absent => {}
        Value::List(items) => {
            for (n, item) in (1..).zip(items) {
                flatten(&format!("{path}.{n}"), item, records);
            }
        }
        Value::Object(pairs) => {
            for (key, item) in pairs {
                flatten(&format!("{path}.{key}"), item, records);
            }
        }
        _ => records
            .push([spreadsheet(path), cell(value)].into_iter().chain(details(value)).collect()),
    }
}

/// Each column is followed by those of its details that any of its cells has.
pub(super) fn table(table: &Table) -> String {
    let mut records = vec![Vec::new(); 1 + table.rows.len()];
    for (index, column) in table.columns.iter().enumerate() {
        let mut add = |header: String, cells: Vec<String>| {
            let cells = [spreadsheet(&header)].into_iter().chain(cells);
            records.iter_mut().zip(cells).for_each(|(record, cell)| record.push(cell));
        };
        add(column.key.clone(), table.cells(index).map(cell).collect());
        let mut all_details: Vec<_> = table.cells(index).map(details).collect();
        for (which, detail) in DETAILS.iter().enumerate() {
            if all_details.iter().any(|details| !details[which].is_empty()) {
                let cells =
                    all_details.iter_mut().map(|details| std::mem::take(&mut details[which]));
                add(format!("{}_{detail}", column.key), cells.collect());
            }
        }
    }
    write(records)
}

fn cell(value: &Value) -> String {
    match value {
        Value::Quantity(quantity, _) => float(quantity.value()),
        Value::Integer(integer) => integer.to_string(),
        Value::Flag(flag) => flag.to_string(),
        other => spreadsheet(&other.to_string()),
    }
}

fn details(value: &Value) -> [String; DETAILS.len()] {
    let mut details = <[String; DETAILS.len()]>::default();
    let [exact, within, stderr, low, high, trials, published] = &mut details;
    match value.quantity() {
        Some(Quantity::Exact(ratio)) => *exact = ratio.to_string(),
        Some(Quantity::Approximate { tolerance, .. }) => *within = float(*tolerance),
        Some(Quantity::Simulated(estimate)) => {
            *stderr = float(estimate.stderr());
            [*low, *high] = estimate.ci95().map(float);
            *trials = estimate.trials().to_string();
        }
        Some(Quantity::Published(_)) => *published = true.to_string(),
        None => {}
    }
    details
}

fn float(value: f64) -> String {
    let shown = format!("{:?}", stable(value));
    shown.strip_suffix(".0").unwrap_or(&shown).to_owned()
}

fn write(records: Vec<Vec<String>>) -> String {
    let mut bytes = Vec::new();
    let mut writer = csv::Writer::from_writer(&mut bytes);
    for record in records {
        writer.write_record(record).expect("the records are of one length, and go to memory");
    }
    drop(writer);
    String::from_utf8_lossy(&bytes).into_owned()
}
