//! Reads what a user gives: the values of flags, text files, and rules.

pub(crate) mod rules;
pub(crate) mod text;
pub(crate) mod values;
