//! The long run of a game whose rounds depend on the current winning streak.
//!
//! Rounds are sampled in two strata, with and without the help that a streak brings. The streak is
//! then a Markov chain whose steps are known from those samples, and it is solved, not simulated.
//! So a 16-streak, which no run of a practical length would see often, gets a close estimate.

use prob_core::{Estimate, Histogram};

use super::influence;

/// A streak is counted up to here. A longer one stays at this length.
pub(crate) const LONGEST_STREAK: u8 = 64;
/// The wins in a stratum that show that its rules allow no loss: a chance of 1 in 64 to lose would
/// hide through so many less than 2% of the time.
const FEWEST_UNBEATEN: u64 = 250;

/// An outcome that knows its streak.
pub(crate) trait Streaky: Sized {
    fn won(&self) -> bool;

    /// The same round, had it begun on this streak.
    fn after(&self, streak: u8) -> Self;
}

/// One distinct outcome in a stratum's sample.
#[derive(Clone, Copy, Debug, PartialEq)]
struct SampledRound {
    count: u64,
    /// Its share of the sample.
    share: f64,
    is_won: bool,
}

/// The sampled rounds of one stratum.
#[derive(Clone, Debug, PartialEq)]
struct Stratum {
    rounds: Vec<SampledRound>,
    trials: u64,
    win_rate: f64,
}

/// The rounds that begin on one length of streak.
#[derive(Clone, Debug, PartialEq)]
struct StreakState<O> {
    /// Their share of all rounds, in the long run.
    share: f64,
    /// The index of the stratum that these rounds are sampled from.
    stratum: usize,
    /// The outcome of each of the stratum's rounds.
    outcomes: Vec<O>,
}

/// The long-run distribution of a game's outcomes: the samples, and a state for each length of
/// streak from 0 to [`LONGEST_STREAK`].
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Streaks<O> {
    strata: Vec<Stratum>,
    states: Vec<StreakState<O>>,
}

impl<O: Ord + Streaky> Streaks<O> {
    /// Solves the long run. `samples` are the rounds without help, and then those with it, which
    /// begin on a streak of `helped_from` or more. The second sample is ignored if it has fewer
    /// than two rounds.
    ///
    /// A streak is reached only by winning on the one before it. So its share of all rounds is in
    /// proportion to the product of the win rates up to it.
    pub(crate) fn new(samples: &[Histogram<O>; 2], helped_from: u8) -> Self {
        let samples = &samples[..if samples[1].trials() < 2 { 1 } else { 2 }];
        let stratum = |sample: &Histogram<O>| {
            let trials = sample.trials();
            let share = |count: u64| count as f64 / trials as f64;
            let seen = |(round, count): (&O, u64)| SampledRound {
                count,
                share: share(count),
                is_won: round.won(),
            };
            let rounds = sample.iter().map(seen).collect();
            Stratum { rounds, trials, win_rate: share(sample.proportion(O::won).hits()) }
        };
        let strata: Vec<Stratum> = samples.iter().map(stratum).collect();

        let mut states = Vec::new();
        let mut reached = 1.0;
        for streak in 0..=LONGEST_STREAK {
            let stratum = usize::from(streak >= helped_from).min(strata.len() - 1);
            let outcomes = samples[stratum].iter().map(|(round, _)| round.after(streak)).collect();
            let stays =
                if streak == LONGEST_STREAK { rounds_at_longest(&strata[stratum]) } else { 1.0 };
            states.push(StreakState { share: reached * stays, stratum, outcomes });
            reached *= strata[stratum].win_rate;
        }
        let total: f64 = states.iter().map(|state| state.share).sum();
        for state in &mut states {
            state.share /= total;
        }
        Self { strata, states }
    }
}

/// The mean number of rounds spent at the longest streak: vast, but finite, if none is ever lost.
fn rounds_at_longest(stratum: &Stratum) -> f64 {
    1.0 / (1.0 - stratum.win_rate).max(f64::EPSILON)
}

impl<O> Streaks<O> {
    /// Each outcome with its share of all rounds. An outcome may come more than once.
    pub(super) fn shares(&self) -> impl Iterator<Item = (&O, f64)> {
        self.states.iter().flat_map(|state| {
            let rounds = self.strata[state.stratum].rounds.iter();
            state
                .outcomes
                .iter()
                .zip(rounds)
                .map(|(outcome, round)| (outcome, state.share * round.share))
        })
    }

    pub(super) fn map<T>(&self, f: impl Fn(&O) -> T) -> Streaks<T> {
        let state = |state: &StreakState<O>| StreakState {
            share: state.share,
            stratum: state.stratum,
            outcomes: state.outcomes.iter().map(&f).collect(),
        };
        Streaks { strata: self.strata.clone(), states: self.states.iter().map(state).collect() }
    }

    /// The sampled rounds with their counts, as they turn out when begun on this streak.
    pub(super) fn after(&self, streak: u32) -> impl Iterator<Item = (&O, u64)> {
        let state = &self.states[streak.min(LONGEST_STREAK.into()) as usize];
        state.outcomes.iter().zip(self.strata[state.stratum].rounds.iter().map(|round| round.count))
    }

    /// The most rounds of ordinary play in which no stratum would come up more than it was sampled.
    pub(super) fn rounds_of_evidence(&self) -> f64 {
        let rounds = |(index, stratum): (usize, &Stratum)| {
            let states = self.states.iter().filter(|state| state.stratum == index);
            stratum.trials as f64 / states.map(|state| state.share).sum::<f64>()
        };
        self.strata.iter().enumerate().map(rounds).fold(f64::INFINITY, f64::min)
    }

    /// The long-run mean of `f`, with its error by the delta method.
    ///
    /// A sampled round moves the mean by its own value, and, if it is won, by the value of carrying
    /// the streak on. The variance of that influence within each stratum gives the error.
    pub(crate) fn mean(&self, f: &dyn Fn(&O) -> f64) -> Estimate {
        let mean: f64 = self.shares().map(|(outcome, share)| share * f(outcome)).sum();

        let mut influences: Vec<Vec<f64>> =
            self.strata.iter().map(|stratum| vec![0.0; stratum.rounds.len()]).collect();
        // What a streak one longer gains over the mean, from then until it ends.
        let mut gain_from_next = None;
        for state in self.states.iter().rev() {
            let stratum = &self.strata[state.stratum];
            let rounds = || state.outcomes.iter().map(f).zip(&stratum.rounds);
            let excess = rounds().map(|(value, round)| round.share * value).sum::<f64>() - mean;
            let carried = gain_from_next.unwrap_or(excess * rounds_at_longest(stratum));
            for (influence, (value, round)) in influences[state.stratum].iter_mut().zip(rounds()) {
                *influence += state.share * (value + if round.is_won { carried } else { 0.0 });
            }
            gain_from_next = Some(excess + stratum.win_rate * carried);
        }

        let sample = |(stratum, influences): (&Stratum, Vec<f64>)| {
            influences
                .into_iter()
                .zip(stratum.rounds.iter().map(|round| round.count as f64))
                .collect()
        };
        let samples: Vec<_> = self.strata.iter().zip(influences).map(sample).collect();
        let trials = self.strata.iter().map(|stratum| stratum.trials).sum();
        if self.may_hide_losses() {
            return Estimate::normal(mean, f64::INFINITY, trials).rough_if(true);
        }
        influence::estimate(mean, &samples, trials)
    }

    /// If no round on a long streak was lost, the chain never leaves its last state, and shows no
    /// error. That is believed only of a long run in which no round at all was lost.
    fn may_hide_losses(&self) -> bool {
        let never_lost = |stratum: &Stratum| stratum.win_rate >= 1.0;
        let is_believed =
            |stratum: &Stratum| never_lost(stratum) && stratum.trials >= FEWEST_UNBEATEN;
        self.strata.last().is_some_and(never_lost) && !self.strata.iter().all(is_believed)
    }
}
