//! What can be wrong with a rules file.

use std::{fmt::Display, ops::RangeInclusive};

use super::{FORMAT, MAX_BYTES};
use crate::text::UnknownName;

/// Why a rules file was refused. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The file is past the size limit.
    #[error("the file has {0} bytes; a rules file has at most {MAX_BYTES}")]
    TooLarge(usize),
    /// The file is not TOML.
    #[error("{}this is not valid TOML: {problem}", place(*line, None))]
    Syntax {
        /// Where.
        line: Option<usize>,
        /// What is wrong.
        problem: String,
    },
    /// The file does not say which format it is in.
    #[error("the file does not give its format; start it with the line `format = {FORMAT}`")]
    NoFormat,
    /// The file is from a later release.
    #[error(
        "the file is in format {0}, but this release reads format {FORMAT}; upgrade to open it"
    )]
    NewerFormat(u64),
    /// No preset has the name that was asked for or extended.
    #[error(transparent)]
    UnknownPreset(#[from] UnknownName),
    /// A key is unknown or missing, or its value is not allowed.
    #[error("{}{problem}", place(*line, key.as_deref()))]
    Value {
        /// Where, if the file itself sets the key.
        line: Option<usize>,
        /// The dotted key, if one is at fault.
        key: Option<String>,
        /// What is wrong, and what is allowed.
        problem: String,
    },
}

impl RulesError {
    /// The line at fault, if there is one.
    pub fn line(&self) -> Option<usize> {
        match self {
            Self::Syntax { line, .. } | Self::Value { line, .. } => *line,
            _ => None,
        }
    }
}

fn place(line: Option<usize>, key: Option<&str>) -> String {
    match (line, key) {
        (Some(line), Some(key)) => format!("line {line}, `{key}`: "),
        (Some(line), None) => format!("line {line}: "),
        (None, Some(key)) => format!("`{key}`: "),
        (None, None) => String::new(),
    }
}

/// A value that a game refuses. [`load`](super::load) adds the line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid {
    pub(super) key: String,
    pub(super) problem: String,
}

impl Invalid {
    /// `key` is dotted, and `problem` names the value and what is allowed.
    pub fn new(key: impl Into<String>, problem: impl Into<String>) -> Self {
        Self { key: key.into(), problem: problem.into() }
    }

    /// Passes on a value that lies in `allowed`.
    ///
    /// # Errors
    ///
    /// If it does not.
    pub fn unless_within<T: PartialOrd + Display>(
        key: &str,
        value: T,
        allowed: RangeInclusive<T>,
    ) -> Result<T, Self> {
        if allowed.contains(&value) {
            return Ok(value);
        }
        let (low, high) = allowed.into_inner();
        Err(Self::new(key, format!("{value} is out of range; give from {low} to {high}")))
    }

    /// Checks the length of an array.
    ///
    /// # Errors
    ///
    /// If it is not in `allowed`.
    pub fn unless_length<T>(
        key: &str,
        items: &[T],
        allowed: RangeInclusive<usize>,
    ) -> Result<(), Self> {
        if allowed.contains(&items.len()) {
            return Ok(());
        }
        let wanted = match allowed.into_inner() {
            (low, high) if low == high => low.to_string(),
            (low, high) => format!("from {low} to {high}"),
        };
        Err(Self::new(key, format!("it has {} entries; give {wanted}", items.len())))
    }
}
