//! The distribution of a round's outcome, however it was found.

mod counts;
mod influence;
mod regression;
mod roughness;
mod strata;
mod stratified;
mod streaks;
mod watched;

use std::collections::BTreeMap;

pub(crate) use counts::Counts;
use counts::histogram_of;
use prob_core::{Dist, Histogram, Quantity, Run, ratio};
pub(crate) use regression::Regression;
pub(crate) use roughness::FEWEST_RARE_ROUNDS;
pub(crate) use strata::Strata;
pub(crate) use stratified::Stratified;
pub(crate) use streaks::{LONGEST_STREAK, Streaks, Streaky};
pub(crate) use watched::Watched;

use crate::Pay;

/// The distribution of a round's outcome: exact, or simulated. Ask it any question.
///
/// ```
/// use animalotta_games::prob_core::rules::Rules;
/// use animalotta_games::{Game, flower::HappyFlower};
///
/// let outcomes = HappyFlower::preset("happy-flower")?.exact().unwrap();
/// let lucky = outcomes.chance(|round| round.lucky);
/// assert_eq!(lucky.as_exact().unwrap().to_string(), "3/20");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Outcomes<O> {
    basis: Basis<O>,
    run: Option<Run<()>>,
}

/// What a distribution of outcomes rests on, which decides how the error of a figure is found.
#[derive(Clone, Debug, PartialEq)]
enum Basis<O> {
    /// The exact distribution.
    Exact(Dist<O>),
    /// A sample of independent rounds.
    Sampled(Histogram<O>),
    /// A sample of each of several kinds of round, whose chances are known.
    Stratified(Stratified<O>),
    /// Samples of rounds that depend on the winning streak, with the long run solved from them.
    Streaks(Streaks<O>),
}

impl<O> From<Dist<O>> for Outcomes<O> {
    fn from(dist: Dist<O>) -> Self {
        Self { basis: Basis::Exact(dist), run: None }
    }
}

impl<O> From<Run<Histogram<O>>> for Outcomes<O> {
    fn from(run: Run<Histogram<O>>) -> Self {
        Self::of_run(run.map(Basis::Sampled))
    }
}

impl<O> Outcomes<O> {
    pub(crate) fn of_streaks(run: Run<Streaks<O>>) -> Self {
        Self::of_run(run.map(Basis::Streaks))
    }

    pub(crate) fn of_strata(run: Run<Stratified<O>>) -> Self {
        Self::of_run(run.map(Basis::Stratified))
    }

    /// Separates what a run found from the record of its seed and length.
    fn of_run(run: Run<Basis<O>>) -> Self {
        let mut basis = None;
        let run = run.map(|tally| basis = Some(tally));
        Self { basis: basis.expect("`map` hands over the tally"), run: Some(run) }
    }

    /// The distribution, if it is exact.
    pub fn as_exact(&self) -> Option<&Dist<O>> {
        match &self.basis {
            Basis::Exact(dist) => Some(dist),
            _ => None,
        }
    }

    /// The seed and length of the simulation, if there was one.
    pub fn run(&self) -> Option<&Run<()>> {
        self.run.as_ref()
    }
}

impl<O: Ord + Clone> Outcomes<O> {
    /// The chance that a round meets a condition.
    pub fn chance(&self, event: impl Fn(&O) -> bool) -> Quantity {
        self.chance_of(&event)
    }

    /// Does the work of [`chance`](Self::chance). It takes a trait object, so that it is compiled
    /// once for a game and not again for every event.
    #[inline(never)]
    fn chance_of(&self, event: &dyn Fn(&O) -> bool) -> Quantity {
        match &self.basis {
            Basis::Exact(dist) => dist.prob_that(event).into(),
            Basis::Sampled(histogram) => histogram.proportion(event).estimate().into(),
            Basis::Stratified(sample) => sample.chance(event).into(),
            Basis::Streaks(streaks) => {
                let chance = streaks.mean(&|outcome| u8::from(event(outcome)).into());
                chance.rough_if(roughness::is_compounded(&chance)).bounded(0.0, 1.0).into()
            }
        }
    }

    /// The mean of a whole number, per round.
    pub fn mean(&self, f: impl Fn(&O) -> i64) -> Quantity {
        self.mean_of(&f)
    }

    /// Does the work of [`mean`](Self::mean). It takes a trait object, as `chance_of` does.
    #[inline(never)]
    fn mean_of(&self, f: &dyn Fn(&O) -> i64) -> Quantity {
        match &self.basis {
            Basis::Exact(dist) => dist.mean_of(f).into(),
            Basis::Sampled(histogram) => {
                let seen =
                    histogram.iter().map(|(outcome, count)| (f(outcome) as f64, count as f64));
                let is_rough = prob_core::is_skewed(&[seen.collect()]);
                histogram.mean_of(f).estimate().rough_if(is_rough).into()
            }
            Basis::Stratified(sample) => sample.mean(&|outcome| f(outcome) as f64).into(),
            Basis::Streaks(streaks) => streaks.mean(&|outcome| f(outcome) as f64).into(),
        }
    }

    /// The mean of a pay, in bets per round.
    pub fn mean_pay(&self, pay: impl Fn(&O) -> Pay) -> Quantity {
        match self.mean(|outcome| pay(outcome).hundredths().into()) {
            Quantity::Simulated(hundredths) => hundredths.map(|pay| pay / 100.0).into(),
            Quantity::Exact(hundredths) => (hundredths / ratio(100, 1)).into(),
            other => other,
        }
    }

    /// The distribution among only the rounds that meet a condition.
    ///
    /// It is `None` if there are none, or if the rounds depend on each other, as Honey's do.
    pub fn given(&self, event: impl Fn(&O) -> bool) -> Option<Self> {
        let basis = match &self.basis {
            Basis::Exact(dist) => Basis::Exact(dist.condition(event).ok()?),
            Basis::Sampled(histogram) => {
                let kept = histogram.iter().filter(|(outcome, _)| event(outcome));
                let kept = histogram_of(kept.map(|(outcome, count)| (outcome.clone(), count)));
                Basis::Sampled(Some(kept).filter(|kept| kept.trials() > 0)?)
            }
            Basis::Stratified(sample) => Basis::Stratified(sample.given(&event)?),
            Basis::Streaks(_) => return None,
        };
        Some(Self { basis, run: self.run.clone() })
    }

    /// The distribution of something that follows from the outcome.
    pub fn map<T: Ord>(&self, f: impl Fn(&O) -> T) -> Outcomes<T> {
        let basis = match &self.basis {
            Basis::Exact(dist) => Basis::Exact(dist.map(f)),
            Basis::Sampled(histogram) => Basis::Sampled(histogram_of(
                histogram.iter().map(|(outcome, count)| (f(outcome), count)),
            )),
            Basis::Stratified(sample) => Basis::Stratified(sample.map(f)),
            Basis::Streaks(streaks) => Basis::Streaks(streaks.map(f)),
        };
        Outcomes { basis, run: self.run.clone() }
    }

    /// The rounds that begin after this many wins in a row. Only Honey's differ from the rest.
    #[must_use]
    pub fn after_streak(&self, streak: u32) -> Self {
        let Basis::Streaks(streaks) = &self.basis else { return self.clone() };
        let seen = streaks.after(streak).map(|(outcome, count)| (outcome.clone(), count));
        Self { basis: Basis::Sampled(histogram_of(seen)), run: self.run.clone() }
    }

    /// How many rounds of ordinary play would tell as much as the simulation did, at the least. It
    /// is infinite if the distribution is exact.
    pub fn rounds_of_evidence(&self) -> f64 {
        match &self.basis {
            Basis::Exact(_) => f64::INFINITY,
            Basis::Sampled(histogram) => histogram.trials() as f64,
            Basis::Stratified(sample) => sample.rounds_of_evidence(),
            Basis::Streaks(streaks) => streaks.rounds_of_evidence(),
        }
    }

    /// The share of rounds with each value of `key`, in floating point and with no interval.
    pub fn shares<K: Ord>(&self, key: impl Fn(&O) -> K) -> BTreeMap<K, f64> {
        let mut shares = BTreeMap::new();
        let mut add = |key: K, share: f64| *shares.entry(key).or_default() += share;
        match &self.basis {
            Basis::Exact(dist) => {
                let by_key = dist.map(key);
                let chances: Vec<f64> = by_key.iter().map(|(_, chance)| chance.to_f64()).collect();
                by_key.into_weights().zip(chances).for_each(|((key, _), chance)| add(key, chance));
            }
            Basis::Sampled(histogram) => {
                let trials = histogram.trials() as f64;
                histogram
                    .iter()
                    .for_each(|(outcome, count)| add(key(outcome), count as f64 / trials));
            }
            Basis::Stratified(sample) => sample.shares().for_each(|(o, share)| add(key(o), share)),
            Basis::Streaks(streaks) => streaks.shares().for_each(|(o, share)| add(key(o), share)),
        }
        shares
    }

    /// Some outcome that can happen.
    pub(crate) fn any(&self) -> &O {
        let first = match &self.basis {
            Basis::Exact(dist) => Some(dist.min()),
            Basis::Sampled(histogram) => histogram.iter().next().map(|(outcome, _)| outcome),
            Basis::Stratified(sample) => sample.shares().next().map(|(outcome, _)| outcome),
            Basis::Streaks(streaks) => streaks.shares().next().map(|(outcome, _)| outcome),
        };
        first.expect("a simulation records at least one round")
    }
}
