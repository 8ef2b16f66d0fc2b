//! Writes a parsed value back as TOML, on one line.

use std::{collections::BTreeMap, fmt};

use toml::de::DeValue;
use toml_writer::{ToTomlValue, TomlStringBuilder, TomlWrite, WriteTomlKey, WriteTomlValue};

pub(super) fn as_toml(value: &DeValue<'_>) -> String {
    Value(value).to_toml_value()
}

/// Unlike `toml::Value`, this keeps a number's own digits, which an `f64` would round.
struct Value<'a>(&'a DeValue<'a>);

impl WriteTomlValue for Value<'_> {
    fn write_toml_value<W: TomlWrite + ?Sized>(&self, writer: &mut W) -> fmt::Result {
        match self.0 {
            DeValue::String(text) => writer.value(TomlStringBuilder::new(text).as_basic()),
            DeValue::Integer(number) => write!(writer, "{number}"),
            DeValue::Float(number) => write!(writer, "{number}"),
            DeValue::Boolean(truth) => writer.value(truth),
            DeValue::Datetime(time) => write!(writer, "{time}"),
            DeValue::Array(items) => {
                writer.value(items.iter().map(|item| Value(item.get_ref())).collect::<Vec<_>>())
            }
            DeValue::Table(table) => {
                let pairs = table.iter().enumerate().map(|(place, (name, value))| {
                    (Key { place, name: name.get_ref() }, Value(value.get_ref()))
                });
                writer.value(pairs.collect::<BTreeMap<_, _>>())
            }
        }
    }
}

/// A key that sorts by its place, so that a table keeps the order of the file.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Key<'a> {
    place: usize,
    name: &'a str,
}

impl WriteTomlKey for Key<'_> {
    fn write_toml_key<W: TomlWrite + ?Sized>(&self, writer: &mut W) -> fmt::Result {
        writer.key(self.name)
    }
}
