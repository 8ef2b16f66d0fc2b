//! The distribution of outcomes that a stratified simulation finds.

use std::hash::Hash;

use prob_core::{Estimate, Histogram};

use super::counts::{Counts, histogram_of};
use super::influence::{self, Influences};

/// The sampled rounds of each stratum, or those of them that met a condition.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stratified<O> {
    strata: Vec<Stratum<O>>,
    /// The chance that a round is among those kept.
    kept_chance: f64,
}

/// The sampled rounds of one stratum.
#[derive(Clone, Debug, PartialEq)]
struct Stratum<O> {
    /// The stratum's exact chance in ordinary play.
    chance: f64,
    /// The rounds played. They are more than those `kept`, once a condition has left some out.
    played: u64,
    kept: Histogram<O>,
}

impl<O: Ord + Clone> Stratum<O> {
    /// Each outcome kept, with its chance among all rounds of the game.
    fn chances(&self) -> impl Iterator<Item = (&O, f64)> {
        let of_a_round = self.chance / self.played as f64;
        self.kept.iter().map(move |(outcome, count)| (outcome, count as f64 * of_a_round))
    }

    /// The same stratum with these outcomes and counts in place of those kept.
    fn keeping<T: Ord>(&self, kept: impl Iterator<Item = (T, u64)>) -> Stratum<T> {
        Stratum { chance: self.chance, played: self.played, kept: histogram_of(kept) }
    }
}

impl<O: Ord + Clone> Stratified<O> {
    /// Takes each stratum's chance, and its counts.
    pub(crate) fn new<'a>(chances: &[f64], counts: impl IntoIterator<Item = &'a Counts<O>>) -> Self
    where
        O: Hash + 'a,
    {
        let stratum = |(&chance, counts): (&f64, &Counts<O>)| {
            let kept = counts.histogram();
            Stratum { chance, played: kept.trials(), kept }
        };
        Self::of(chances.iter().zip(counts).map(stratum).collect())
    }

    fn of(strata: Vec<Stratum<O>>) -> Self {
        let kept_chance = strata.iter().flat_map(Stratum::chances).map(|(_, chance)| chance).sum();
        Self { strata, kept_chance }
    }

    fn trials(&self) -> u64 {
        self.strata.iter().map(|stratum| stratum.kept.trials()).sum()
    }

    /// Each outcome with its share of the rounds kept. An outcome may come more than once.
    pub(super) fn shares(&self) -> impl Iterator<Item = (&O, f64)> {
        let chances = self.strata.iter().flat_map(Stratum::chances);
        chances.map(|(outcome, chance)| (outcome, chance / self.kept_chance))
    }

    pub(super) fn map<T: Ord>(&self, f: impl Fn(&O) -> T) -> Stratified<T> {
        let map = |stratum: &Stratum<O>| {
            stratum.keeping(stratum.kept.iter().map(|(outcome, count)| (f(outcome), count)))
        };
        Stratified { strata: self.strata.iter().map(map).collect(), kept_chance: self.kept_chance }
    }

    /// Keeps only the rounds that meet a condition. It is `None` if none does.
    pub(super) fn given(&self, event: &dyn Fn(&O) -> bool) -> Option<Self> {
        let filter = |stratum: &Stratum<O>| {
            let kept = stratum.kept.iter().filter(|(outcome, _)| event(outcome));
            stratum.keeping(kept.map(|(outcome, count)| (outcome.clone(), count)))
        };
        Some(Self::of(self.strata.iter().map(filter).collect())).filter(|given| given.trials() > 0)
    }

    /// The most rounds of ordinary play in which no stratum would come up more than it was sampled.
    pub(super) fn rounds_of_evidence(&self) -> f64 {
        let rounds = self.strata.iter().map(|stratum| stratum.played as f64 / stratum.chance);
        (rounds.fold(f64::INFINITY, f64::min) * self.kept_chance).max(1.0)
    }

    /// The mean of `f` over the rounds kept.
    ///
    /// It is a ratio of two sums, so its error is found by the delta method: a kept round moves the
    /// mean by its distance from it, and any other round does not move it.
    pub(super) fn mean(&self, f: &dyn Fn(&O) -> f64) -> Estimate {
        // Measuring from one of the values keeps the mean of a constant exact.
        let origin = self.shares().next().map_or(0.0, |(outcome, _)| f(outcome));
        let offsets = self.shares().map(|(outcome, share)| share * (f(outcome) - origin));
        let mean = origin + offsets.sum::<f64>();

        let influences = |stratum: &Stratum<O>| -> Influences {
            let weight = stratum.chance / self.kept_chance;
            let kept = stratum.kept.iter().map(|(o, count)| (weight * (f(o) - mean), count as f64));
            kept.chain([(0.0, (stratum.played - stratum.kept.trials()) as f64)]).collect()
        };
        let samples: Vec<_> = self.strata.iter().map(influences).collect();
        influence::estimate(mean, &samples, self.trials())
    }

    /// The chance of an event, with Wilson's interval for as many ordinary rounds as would give the
    /// same error.
    pub(super) fn chance(&self, event: &dyn Fn(&O) -> bool) -> Estimate {
        let mean = self.mean(&|outcome| u8::from(event(outcome)).into());
        let chance = mean.value().clamp(0.0, 1.0);
        // The least sampled stratum may hide an event that it never showed, so one such is allowed for.
        let evidence = self.rounds_of_evidence();
        let variance = mean.stderr().powi(2) + evidence.powi(-2);
        let worth = evidence.max(chance * (1.0 - chance) / variance);
        Estimate::wilson(chance * worth, worth, self.trials())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A common stratum of 0, 0, 0 and 4, and a rare one of 10 and 30.
    fn sample() -> Stratified<u8> {
        let mut counts = [Counts::default(), Counts::default()];
        for (stratum, value) in [(0, 0), (0, 0), (0, 0), (0, 4), (1, 10), (1, 30)] {
            counts[stratum].add(value, 1);
        }
        Stratified::new(&[0.9, 0.1], &counts)
    }

    #[test]
    fn a_mean_weighs_each_stratum_by_its_chance() {
        let mean = sample().mean(&|&value| value.into());
        assert!((mean.value() - (0.9 * 1.0 + 0.1 * 20.0)).abs() < 1e-12);
        assert!((mean.stderr().powi(2) - (0.81 * 4.0 / 4.0 + 0.01 * 200.0 / 2.0)).abs() < 1e-12);
        assert!((sample().rounds_of_evidence() - 4.0 / 0.9).abs() < 1e-12);
    }

    #[test]
    fn strata_that_are_each_constant_show_no_spread_at_all() {
        let mut counts = [Counts::default(), Counts::default()];
        counts[0].add(0_u8, 7);
        (1..4).for_each(|value| counts[1].add(value, 11));
        let mean =
            Stratified::new(&[0.3, 0.7], &counts).mean(&|&value| f64::from(value.min(1)) / 3.0);
        assert_eq!(mean.stderr().to_bits(), 0);
    }

    #[test]
    fn a_condition_weighs_each_stratum_by_what_is_left_of_it() {
        let paid = sample().given(&|&value| value > 0).unwrap();
        let expected = (0.9 * 1.0 + 0.1 * 20.0) / (0.9 / 4.0 + 0.1);
        assert!((paid.mean(&|&value| value.into()).value() - expected).abs() < 1e-12);
        assert_eq!(paid.chance(&|&value| value > 0).ci95()[1].to_bits(), 1f64.to_bits());
        assert_eq!(sample().given(&|&value| value > 30), None);
    }
}
