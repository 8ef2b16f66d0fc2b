//! The six jackpots side by side.

use prob_core::{Quantity, ratio, rules::Rules, to_f64};

use crate::{Base, Dream, Item, Moonlight, Odds, Stardust, Sunshine, Wonder, published};

/// A jackpot's figures, each either exact or published.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Standing {
    /// The jackpot's name, or the item's.
    pub name: &'static str,
    /// The chance of winning it.
    pub jackpot: Quantity,
    /// The mean pay.
    pub mean: Quantity,
    /// The mean pay on a win, if it is known.
    pub mean_win: Option<Quantity>,
    /// The mean pay on a miss, if it is known.
    pub mean_miss: Option<Quantity>,
}

impl Standing {
    /// The standing of a game that has been solved.
    pub fn new(name: &'static str, odds: &Odds) -> Self {
        Self {
            name,
            jackpot: odds.jackpot().clone().into(),
            mean: odds.mean().clone().into(),
            mean_win: odds.mean_win().cloned().map(Quantity::from),
            mean_miss: odds.mean_miss().cloned().map(Quantity::from),
        }
    }

    /// These figures, which are at a base of 500, at another base.
    #[must_use]
    pub fn at_base(self, base: &Base) -> Self {
        let scale = |mean| match mean {
            Quantity::Exact(medals) => Quantity::Exact(base.scale(&medals)),
            other => Quantity::Published(other.value() * to_f64(&base.scale(&ratio(1, 1)))),
        };
        Self {
            mean: scale(self.mean),
            mean_win: self.mean_win.map(scale),
            mean_miss: self.mean_miss.map(scale),
            ..self
        }
    }
}

/// The six jackpots under their preset rules, at a base of 500, from the highest mean down.
pub fn ranking() -> Vec<Standing> {
    let solved =
        Wonder::ALL.iter().filter_map(|&kind| Some(Standing::new(kind.names()[0], &solve(kind)?)));
    by_mean(solved.chain([published::fantasy(), published::complete()]).collect())
}

impl Stardust {
    /// This game with each Crystal item, named for the item, from the highest mean down.
    pub fn item_ranking(&self) -> Vec<Standing> {
        let standing =
            |&item: &Item| Standing::new(item.names()[0], &self.clone().with_item(item).odds());
        by_mean(Item::ALL.iter().map(standing).collect())
    }
}

fn by_mean(mut standings: Vec<Standing>) -> Vec<Standing> {
    standings.sort_by(|a, b| b.mean.value().total_cmp(&a.mean.value()));
    standings
}

/// A game under its usual rules.
pub(crate) fn preset<R: Rules>() -> R {
    R::preset(R::PRESETS[0].name()).expect("the presets are valid")
}

/// A jackpot's odds under its preset rules, if it has any.
pub(crate) fn solve(kind: Wonder) -> Option<Odds> {
    match kind {
        Wonder::Stardust => Some(preset::<Stardust>().odds()),
        Wonder::Moonlight => Some(preset::<Moonlight>().odds()),
        Wonder::Sunshine => Some(preset::<Sunshine>().odds()),
        Wonder::Dream => Some(preset::<Dream>().odds()),
        Wonder::Fantasy => None,
    }
}
