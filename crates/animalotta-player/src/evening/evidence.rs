//! Intervals for an evening's figures, which allow for a game that was itself only simulated.

use prob_core::{Estimate, Histogram, Proportion, Quantity, is_skewed};

use super::Evening;
use super::tally::AccountTally;

/// How much the simulated evenings can tell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Evidence {
    evenings: u64,
    /// The number of evenings that would tell as much, if their games were known exactly.
    effective_evenings: f64,
    is_rough: bool,
}

impl Evidence {
    /// Weighs the evenings against the rounds that their games were measured on.
    ///
    /// A game that was measured on `n` rounds, and is drawn from `m` times in an evening, can tell
    /// no less than `n / m` real evenings would (the Cramér–Rao bound). That error and the
    /// evenings' own add.
    pub(super) fn new(evening: &Evening<'_>, tally: &AccountTally) -> Self {
        let (evenings, rounds) =
            (tally.rounds.trials(), tally.rounds.mean_of(|&n| n as i64).estimate().value());
        let share = |game: &crate::Played| {
            let cards =
                evening.cards.iter().filter(|it| it.game.listing().name() == game.listing().name());
            let cards: usize = cards.map(|it| it.runs.len()).sum();
            rounds * cards as f64 / game.measures().rounds().rounds_of_evidence()
        };
        let games = || evening.cards.iter().map(|cards| cards.game);
        let effective_evenings =
            1.0 / (1.0 / evenings as f64 + games().map(share).fold(0.0, f64::max));
        let is_rough = games().any(|game| game.payout_rate().is_ok_and(Quantity::is_rough));
        Self { evenings, effective_evenings: effective_evenings.max(1.0), is_rough }
    }

    /// Wilson's interval for a share, at the effective number of evenings.
    fn interval(&self, share: f64) -> [f64; 2] {
        let worth = self.effective_evenings;
        Estimate::wilson(share * worth, worth, self.evenings).ci95()
    }

    pub(super) fn chance(&self, seen: Proportion) -> Quantity {
        let share = seen.estimate().value();
        Estimate::with_interval(share, self.interval(share), self.evenings)
            .rough_if(self.is_rough)
            .into()
    }

    /// The mean of some counts, which can lie only within `bounds`, in units of `unit`.
    pub(super) fn mean(
        &self,
        seen: &Histogram<u64>,
        unit: f64,
        [least, most]: [f64; 2],
    ) -> Quantity {
        let scale = self.effective_evenings / self.evenings as f64;
        let counts: Vec<(f64, f64)> = seen
            .iter()
            .map(|(&value, count)| (value as f64 / unit, count as f64 * scale))
            .collect();
        let mean = counts.iter().map(|(value, count)| value * count).sum::<f64>()
            / self.effective_evenings;
        let squares: f64 = counts.iter().map(|(value, count)| count * (value - mean).powi(2)).sum();
        let estimate = Estimate::normal(
            mean,
            squares.sqrt() / self.effective_evenings,
            self.effective_evenings as u64,
        )
        .bounded(least.min(mean), most.max(mean));
        let estimate = Estimate::with_interval(mean, estimate.ci95(), self.evenings);
        estimate.rough_if(self.is_rough || is_skewed(&[counts])).into()
    }

    /// A quantile of some counts, in units of `unit`. Its interval runs between the quantiles at
    /// the two ends of the level's own interval.
    pub(super) fn quantile(&self, seen: &Histogram<u64>, unit: f64, level: f64) -> Quantity {
        let at = |level: f64| {
            let mut below = 0;
            let enough = seen.iter().find(|&(_, count)| {
                below += count;
                below as f64 >= level * self.evenings as f64
            });
            enough.map_or(0.0, |(&value, _)| value as f64 / unit)
        };
        let level = level.clamp(0.0, 1.0);
        Estimate::with_interval(at(level), self.interval(level).map(at), self.evenings)
            .rough_if(self.is_rough)
            .into()
    }
}
