//! A report as one JSON object.

use serde::{Serialize, Serializer};

use super::{Report, Value};

pub(super) fn report(report: &Report) -> String {
    let notes = ("notes".to_owned(), Value::list(report.notes.iter().map(String::as_str)));
    let object = Pairs(report.data.iter().chain([&notes]));
    serde_json::to_string_pretty(&object).expect("every key is a string") + "\n"
}

struct Pairs<I>(I);

impl<'a, I: Iterator<Item = &'a (String, Value)> + Clone> Serialize for Pairs<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let present = self.0.clone().filter(|(_, value)| *value != Value::Absent);
        serializer.collect_map(present.map(|(key, value)| (key, value)))
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Quantity(quantity, _) => quantity.serialize(serializer),
            Self::Integer(integer) => integer.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::Flag(flag) => flag.serialize(serializer),
            Self::List(items) => items.serialize(serializer),
            Self::Object(pairs) => Pairs(pairs.iter()).serialize(serializer),
            Self::Absent => serializer.serialize_none(),
        }
    }
}
