//! Exactly, at least, or at most.

use odds_report::Value;
use prob_core::{Dist, Message, Prob, message};

use crate::{Choice, values::whole};

/// Which chance of a total is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Show {
    Exactly,
    AtLeast,
    AtMost,
}

impl Show {
    pub(super) const ALL: [Self; 3] = [Self::Exactly, Self::AtLeast, Self::AtMost];
    pub(super) const CHOICE: Choice<Self> = Choice(&[
        ("exactly", Self::Exactly),
        ("at-least", Self::AtLeast),
        ("at-most", Self::AtMost),
    ]);

    pub(super) fn key(self) -> &'static str {
        match self {
            Self::Exactly => "exactly",
            Self::AtLeast => "at_least",
            Self::AtMost => "at_most",
        }
    }

    pub(super) fn heading(self) -> Message {
        match self {
            Self::Exactly => message!("Exactly"),
            Self::AtLeast => message!("At least"),
            Self::AtMost => message!("At most"),
        }
    }

    pub(super) fn label(self, total: i64) -> Message {
        match self {
            Self::Exactly => message!("Exactly {total}", total),
            Self::AtLeast => message!("At least {total}", total),
            Self::AtMost => message!("At most {total}", total),
        }
    }

    pub(super) fn sentence(self, line: &Message, total: i64, chance: &Value) -> Message {
        match self {
            Self::Exactly => {
                message!(
                    "{line} is exactly {total} with a chance of {chance}.",
                    line,
                    total,
                    chance
                )
            }
            Self::AtLeast => {
                message!(
                    "{line} is at least {total} with a chance of {chance}.",
                    line,
                    total,
                    chance
                )
            }
            Self::AtMost => {
                message!(
                    "{line} is at most {total} with a chance of {chance}.",
                    line,
                    total,
                    chance
                )
            }
        }
    }

    pub(super) fn chart_title(self, has_ranges: bool) -> Message {
        match (self, has_ranges) {
            (Self::Exactly, false) => message!("Chance of each total"),
            (Self::Exactly, true) => message!("Chance of each range of totals"),
            (Self::AtLeast, false) => message!("Chance of at least each total"),
            (Self::AtLeast, true) => message!("Chance of at least each range of totals"),
            (Self::AtMost, false) => message!("Chance of at most each total"),
            (Self::AtMost, true) => message!("Chance of at most each range of totals"),
        }
    }

    pub(super) fn chance<T: Ord>(self, dist: &Dist<T>, outcome: &T) -> Prob {
        match self {
            Self::Exactly => dist.prob(outcome),
            Self::AtLeast => dist.at_least(outcome),
            Self::AtMost => dist.at_most(outcome),
        }
    }
}

#[derive(Debug, clap::Args)]
pub(super) struct QuestionArgs {
    /// Ask for the chance of this total
    #[arg(long, value_name = "N", value_parser = whole::<i64>)]
    exactly: Option<i64>,
    /// Ask for the chance of this total or more
    #[arg(long, value_name = "N", value_parser = whole::<i64>)]
    at_least: Option<i64>,
    /// Ask for the chance of this total or less
    #[arg(long, value_name = "N", value_parser = whole::<i64>)]
    at_most: Option<i64>,
    /// What the bars measure; JSON and CSV gain that column
    #[arg(long, default_value = "exactly", value_parser = Show::CHOICE)]
    pub(super) show: Show,
}

impl QuestionArgs {
    pub(super) fn asked(&self) -> impl Iterator<Item = (Show, i64)> {
        let totals = [self.exactly, self.at_least, self.at_most];
        Show::ALL.into_iter().zip(totals).filter_map(|(show, total)| Some((show, total?)))
    }

    /// Whether any of these flags, which are all about totals, was given.
    pub(super) fn is_about_totals(&self) -> bool {
        self.asked().next().is_some() || self.show != Show::Exactly
    }
}
