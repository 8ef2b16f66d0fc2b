//! Rows of values under named columns.

use prob_core::Quantity;

use super::{Value, number::tolerance};

/// Rows of values under named columns.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Table {
    pub(super) title: String,
    pub(super) columns: Vec<Column>,
    pub(super) rows: Vec<Vec<Value>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Column {
    pub(super) key: String,
    pub(super) label: String,
}

impl Table {
    /// Each column is a key for programs and a label for people. The title may be empty.
    pub fn new(
        title: impl Into<String>,
        columns: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Self {
        let column =
            |(key, label): (_, _)| Column { key: Into::into(key), label: Into::into(label) };
        Self {
            title: title.into(),
            columns: columns.into_iter().map(column).collect(),
            rows: vec![],
        }
    }

    /// Adds a row.
    ///
    /// # Panics
    ///
    /// If it has not one value for each column.
    pub fn row(mut self, row: impl IntoIterator<Item = Value>) -> Self {
        let row: Vec<Value> = row.into_iter().collect();
        assert_eq!(row.len(), self.columns.len(), "a row of `{}` has the wrong length", self.title);
        self.rows.push(row);
        self
    }

    /// Adds many rows.
    pub fn rows(self, rows: impl IntoIterator<Item = impl IntoIterator<Item = Value>>) -> Self {
        rows.into_iter().fold(self, Self::row)
    }

    /// The same table under another title.
    pub fn titled(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Its title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// As CSV, with a header.
    pub fn to_csv(&self) -> String {
        super::csv::table(self)
    }

    /// As Markdown.
    pub fn to_markdown(&self) -> String {
        super::markdown::table(self)
    }

    pub(super) fn cells(&self, column: usize) -> impl Iterator<Item = &Value> {
        self.rows.iter().map(move |row| &row[column])
    }

    /// Numbers line up on the right.
    pub(super) fn is_numeric(&self, column: usize) -> bool {
        self.cells(column).any(|cell| matches!(cell, Value::Quantity(..) | Value::Integer(_)))
    }

    /// A line that says how the table's quantities are known, since its cells have no room to.
    pub(super) fn legend(&self) -> Option<String> {
        let quantities = || self.rows.iter().flatten().filter_map(Value::quantity);
        let has = |kind: fn(&Quantity) -> bool| quantities().any(kind);
        let mut parts = Vec::new();
        if has(|q| matches!(q, Quantity::Simulated(_))) {
            parts.push("± or a range gives the 95% interval of a simulation".to_owned());
        }
        if has(|q| matches!(q, Quantity::Published(_))) {
            parts.push("† marks a published input".to_owned());
        }
        let tolerances = quantities().filter_map(|quantity| match quantity {
            Quantity::Approximate { tolerance, .. } => Some(*tolerance),
            _ => None,
        });
        let unmarked =
            match (has(|q| q.as_exact().is_some()), tolerances.reduce(f64::max).map(tolerance)) {
                (true, None) => Some("exact".to_owned()),
                (true, Some(widest)) => Some(format!("exact, or computed to within {widest}")),
                (false, Some(widest)) => Some(format!("computed to within {widest}")),
                (false, None) => None,
            };
        let subject = if parts.is_empty() { "Figures are" } else { "the rest is" };
        parts.extend(unmarked.map(|basis| format!("{subject} {basis}")));
        (!parts.is_empty()).then(|| parts.join("; ") + ".")
    }
}
