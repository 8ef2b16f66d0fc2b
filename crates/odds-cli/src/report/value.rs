//! One value in a report.

use prob_core::Quantity;

use super::{Table, number};

/// How people are shown a quantity. Programs always get it as it is, so a chance is out of 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A percentage, with "1 in N" when it is rare.
    Chance,
    /// A percentage that may pass 100, such as a payout rate.
    Rate,
    /// A plain number.
    Number,
}

/// One value in a report.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A result, which says how it is known.
    Quantity(Quantity, Unit),
    /// A count or a label, such as a level or a seed.
    Integer(i128),
    /// Words.
    Text(String),
    /// Yes or no.
    Flag(bool),
    /// Several values.
    List(Vec<Value>),
    /// Values by key.
    Object(Vec<(String, Value)>),
    /// Something with no meaning here. Its key is left out of JSON.
    Absent,
}

impl Value {
    /// A chance.
    pub fn chance(quantity: impl Into<Quantity>) -> Self {
        Self::Quantity(quantity.into(), Unit::Chance)
    }

    /// A rate, such as a payout rate.
    pub fn rate(quantity: impl Into<Quantity>) -> Self {
        Self::Quantity(quantity.into(), Unit::Rate)
    }

    /// A plain number, such as a mean.
    pub fn number(quantity: impl Into<Quantity>) -> Self {
        Self::Quantity(quantity.into(), Unit::Number)
    }

    /// A list.
    pub fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    /// Values by key.
    pub fn object<'a>(pairs: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        Self::Object(pairs.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
    }

    /// The quantity, if it is one.
    pub fn quantity(&self) -> Option<&Quantity> {
        match self {
            Self::Quantity(quantity, _) => Some(quantity),
            _ => None,
        }
    }

    /// How it is known, in words. It is empty for anything but a quantity.
    pub(super) fn basis(&self) -> String {
        match self {
            Self::Quantity(quantity, unit) => number::basis(quantity, *unit),
            _ => String::new(),
        }
    }
}

/// As people are shown it.
impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let joined = |parts: Vec<String>| parts.join(", ");
        f.pad(&match self {
            Self::Quantity(quantity, unit) => number::quantity(quantity, *unit),
            Self::Integer(integer) => integer.to_string(),
            Self::Text(text) => text.clone(),
            Self::Flag(flag) => if *flag { "yes" } else { "no" }.to_owned(),
            Self::List(items) => joined(items.iter().map(Self::to_string).collect()),
            Self::Object(pairs) => joined(pairs.iter().map(|(k, v)| format!("{k} {v}")).collect()),
            Self::Absent => String::new(),
        })
    }
}

macro_rules! from_integers {
    ($($integer:ty),+) => {$(
        impl From<$integer> for Value {
            fn from(integer: $integer) -> Self {
                Self::Integer(integer.into())
            }
        }
    )+};
}

from_integers!(u8, u16, u32, u64, i8, i16, i32, i64);

impl From<usize> for Value {
    fn from(integer: usize) -> Self {
        (integer as u64).into()
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Absent, Into::into)
    }
}

/// A list with an object for each row.
impl From<Table> for Value {
    fn from(table: Table) -> Self {
        let keys = || table.columns.iter().map(|column| column.key.clone());
        Self::List(
            table.rows.into_iter().map(|row| Self::Object(keys().zip(row).collect())).collect(),
        )
    }
}
