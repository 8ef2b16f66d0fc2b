//! Arguments that the shell cut out of one expression, for want of quotes.

use anyhow::{Result, anyhow, bail};
use prob_core::text::excerpt;
use trpg_dice::{ErrorKind, Line, Parser};

use super::pointing_at;
use crate::text::printable;

/// Reads an argument after the first, which must be a line of its own.
pub(super) fn another_line(parser: &Parser, text: &str) -> Result<Line> {
    // The parser knows every spelling of an operator: see if the text would carry on from a number.
    if parser.line(&format!("0 {text}")).is_ok_and(|joined| joined.to_string() != "0") {
        bail!("{}, or this one in brackets to compare it", cut_off(text));
    }
    parser.line(text).map_err(|error| match error.kind() {
        ErrorKind::Syntax => anyhow!("{}\n{}", pointing_at(text, &error), cut_off(text)),
        _ => pointing_at(text, &error),
    })
}

pub(super) fn cut_off(text: &str) -> String {
    let text = printable(&excerpt(text));
    format!("`{text}` is an argument of its own; put the whole expression in quotes")
}
