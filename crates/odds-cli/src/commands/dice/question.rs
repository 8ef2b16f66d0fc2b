//! Exactly, at least, or at most.

use prob_core::{Dist, Prob};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Show {
    #[default]
    Exactly,
    AtLeast,
    AtMost,
}

impl Show {
    pub(super) const ALL: [Self; 3] = [Self::Exactly, Self::AtLeast, Self::AtMost];

    pub(super) fn key(self) -> &'static str {
        ["exactly", "at_least", "at_most"][self as usize]
    }

    pub(super) fn label(self) -> &'static str {
        ["Exactly", "At least", "At most"][self as usize]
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
pub(super) struct Question {
    /// Ask for the chance of this total
    #[arg(long, value_name = "N")]
    exactly: Option<i64>,
    /// Ask for the chance of this total or more
    #[arg(long, value_name = "N")]
    at_least: Option<i64>,
    /// Ask for the chance of this total or less
    #[arg(long, value_name = "N")]
    at_most: Option<i64>,
}

impl Question {
    pub(super) fn asked(&self) -> impl Iterator<Item = (Show, i64)> {
        let totals = [self.exactly, self.at_least, self.at_most];
        Show::ALL.into_iter().zip(totals).filter_map(|(show, total)| Some((show, total?)))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.asked().next().is_none()
    }
}
