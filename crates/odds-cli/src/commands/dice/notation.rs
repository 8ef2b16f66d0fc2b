//! The flags that say how to read a line, and errors that point into it.

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use console::measure_text_width;
use prob_core::text::find_named;
use trpg_dice::{
    Dialect, Edition, Error, ErrorKind, Explosions, Expression, Limit, Limits, Parser,
};

use super::{Extras, Figure};
use crate::{commands::coc::HouseRulesArgs, report::Value, text::printable};

const DIALECTS: [(&str, Dialect); 4] = [
    ("default", Dialect::Default),
    ("roll20", Dialect::Roll20),
    ("foundry", Dialect::Foundry),
    ("bcdice", Dialect::BcDice),
];

const EDITIONS: [(&str, Edition); 2] = [("7", Edition::Seventh), ("6", Edition::Sixth)];

const LIMITS: [(&str, Limit); 5] = [
    ("length", Limit::Length),
    ("nesting", Limit::Nesting),
    ("dice", Limit::Dice),
    ("memory", Limit::Memory),
    ("steps", Limit::Steps),
];

/// Characters shown on each side of the start of an error.
const CONTEXT: usize = 36;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Notation")]
pub(super) struct NotationArgs {
    /// Whose habits to follow where tools differ
    #[arg(long, default_value = "default", ignore_case = true, value_parser = one_of(&DIALECTS))]
    dialect: Dialect,
    /// The edition of Call of Cthulhu
    #[arg(long, default_value = "7", value_parser = one_of(&EDITIONS))]
    edition: Edition,
    /// The most extra rolls that one exploding die leads to
    #[arg(long, value_name = "N", default_value_t = Parser::DEFAULT_EXPLODE_DEPTH)]
    explode_depth: u32,
    /// Change a limit: length, nesting, dice, memory or steps
    #[arg(long, value_name = "NAME=N", value_parser = limit)]
    limit: Vec<(Limit, u64)>,
    #[command(flatten)]
    house_rules: HouseRulesArgs,
}

/// Reads one of a library's enums by name.
pub(in crate::commands) fn one_of<T: Copy + Send + Sync>(
    names: &'static [(&str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names.iter().map(|&(name, _)| name)).try_map(move |name| {
        find_named("value", &name, names, |(name, _)| [*name]).map(|&(_, value)| value)
    })
}

fn limit(text: &str) -> Result<(Limit, u64)> {
    let (name, most) = text.split_once('=').context("write it as in `dice=20000`")?;
    Ok((find_named("limit", name, LIMITS, |(name, _)| [*name])?.1, most.parse()?))
}

impl NotationArgs {
    pub(super) fn parser(&self) -> Result<Parser> {
        let limits = self.limit.iter().fold(Limits::default(), |all, &(one, n)| all.with(one, n));
        let house_rules = self.house_rules.rules()?;
        ensure!(
            self.edition == Edition::Seventh || !self.house_rules.is_given(),
            "--critical and --fumble are for the 7th edition; in the 6th, choose CC or CCB"
        );
        Ok(Parser::new()
            .with_dialect(self.dialect)
            .with_edition(self.edition)
            .with_explode_depth(self.explode_depth)
            .with_house_rules(house_rules)
            .with_limits(limits))
    }

    pub(super) fn cap_note(&self) -> String {
        format!("A die explodes at most {} times (--explode-depth).", self.explode_depth)
    }

    pub(super) fn explosion_figures(&self, expression: &Expression) -> Extras {
        let explosions = match expression.explosions() {
            Ok(None) => return Extras::default(),
            Ok(Some(explosions)) => explosions,
            Err(error) => {
                let note =
                    format!("{} How often that matters is left out: {error}.", self.cap_note());
                return Extras { figures: Vec::new(), notes: vec![note] };
            }
        };
        let mut figures = vec![cap_figure(&explosions)];
        let mean = explosions.uncapped_mean().cloned().map(Value::number);
        figures.push(("uncapped_mean", "Mean with no cap", mean.into()));
        Extras { figures, notes: vec![self.cap_note()] }
    }
}

pub(in crate::commands) fn cap_figure(explosions: &Explosions) -> Figure {
    let chance = Value::chance(explosions.cap_chance().clone());
    if explosions.cap_chance_is_exact() {
        ("cap_chance", "The cap matters", chance)
    } else {
        ("cap_chance_at_most", "The cap matters at most", chance)
    }
}

fn name_of<T: PartialEq>(names: &[(&'static str, T)], value: &T) -> &'static str {
    names.iter().find(|(_, known)| known == value).map_or("", |(name, _)| name)
}

/// The error, then the text as typed with a mark under the place.
pub(in crate::commands) fn pointing_at(text: &str, error: &Error) -> anyhow::Error {
    let flag = match error.kind() {
        ErrorKind::Limit(limit) => format!(" (--limit {}=N)", name_of(&LIMITS, &limit)),
        ErrorKind::Edition(edition) => format!(" (--edition {})", name_of(&EDITIONS, &edition)),
        _ => String::new(),
    };
    let Some(span) = error.span().filter(|_| !text.is_empty()) else {
        return anyhow!("{error}{flag}");
    };
    let start = text[..span.start].char_indices().rev().nth(CONTEXT).map_or(0, |(at, _)| at);
    let rest = &text[span.start..];
    let end = span.start + rest.char_indices().nth(CONTEXT).map_or(rest.len(), |(at, _)| at);
    let dots = |cut: bool| if cut { "..." } else { "" };

    let before = format!("{}{}", dots(start > 0), printable(&text[start..span.start]));
    let marked = measure_text_width(&printable(&text[span.start..span.end.min(end)]));
    anyhow!(
        "{error}{flag}\n  {before}{}{}\n  {}{}",
        printable(&text[span.start..end]),
        dots(end < text.len()),
        " ".repeat(measure_text_width(&before)),
        "^".repeat(marked.max(1)),
    )
}
