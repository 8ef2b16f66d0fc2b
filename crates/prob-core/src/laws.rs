//! Strategies and laws for property-testing your own rules.
//!
//! A law runs on generated inputs, and a failure shrinks to a small counter-example.
//!
//! ```
//! use prob_core::{Chance, Dist, laws::Laws};
//!
//! let fair = |&sides: &u32| Dist::uniform(1..=sides).unwrap();
//! Laws::default().same_distribution(1..=20_u32, fair, |&sides, chance| chance.die(sides))?;
//!
//! // A d12 taken modulo the sides is fair for a d2, d3 and d4, but no further.
//! let broken = Laws::default()
//!     .same_distribution(2..=20_u32, fair, |&sides, chance| chance.below(12) % sides + 1)
//!     .unwrap_err();
//! assert!(broken.input().is_some_and(|sides| 12 % sides != 0));
//! # Ok::<(), prob_core::laws::Broken<u32>>(())
//! ```

use std::fmt::{self, Debug};

use proptest::{
    collection::vec,
    prelude::*,
    test_runner::{Config, RngSeed, TestCaseResult, TestError, TestRunner},
};

use crate::{
    Dist, Enumerator, Prob, Replay, ReplayError, Sampler, chance::replay_wrapping, enumerate, fit,
};

/// A generated tape of choices, which fits any rule that draws no more often than it is long.
///
/// Each entry wraps round the options on offer. It shrinks towards always taking the first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tape(Vec<u32>);

impl Tape {
    /// Plays a rule from this tape.
    ///
    /// # Errors
    ///
    /// If the tape runs out.
    pub fn play<'t, T>(
        &'t self,
        rule: impl FnOnce(&mut Replay<'t>) -> T,
    ) -> Result<T, ReplayError> {
        replay_wrapping(&self.0, rule)
    }
}

/// Tapes of `draws` choices.
pub fn tapes(draws: usize) -> impl Strategy<Value = Tape> + Clone {
    vec(any::<u32>(), draws).prop_map(Tape)
}

/// What a random rule gives, such as a deal, when it draws at most `draws` times.
pub fn results_of<T: Debug>(
    draws: usize,
    rule: impl Fn(&mut Replay<'_>) -> T,
) -> impl Strategy<Value = T> {
    tapes(draws).prop_filter_map("the tape ran out", move |tape| tape.play(&rule).ok())
}

/// Chances with small denominators, 0 and 1 among them.
pub fn probs() -> impl Strategy<Value = Prob> + Clone {
    (0..=12_u32, 0..=12_u32).prop_filter_map("0 in 0 is no chance", |(wins, losses)| {
        Prob::new(wins, wins + losses).ok()
    })
}

/// Distributions over up to eight of these outcomes.
pub fn dists<T: Ord + Debug>(outcomes: impl Strategy<Value = T>) -> impl Strategy<Value = Dist<T>> {
    vec((outcomes, 1..=20_u32), 1..=8)
        .prop_filter_map("no weight is above 0", |weights| Dist::from_weights(weights).ok())
}

/// Runs laws on seeded inputs. The default is 64 cases from seed 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Laws {
    seed: u64,
    cases: u32,
}

impl Default for Laws {
    fn default() -> Self {
        Self { seed: 0, cases: 64 }
    }
}

impl Laws {
    /// Generates the inputs from another seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Tries this many inputs, and at least one.
    #[must_use]
    pub fn with_cases(self, cases: u32) -> Self {
        Self { cases: cases.max(1), ..self }
    }

    /// The same seed and cases, for a `proptest!` block of your own.
    pub fn config(self) -> Config {
        Config {
            cases: self.cases,
            rng_seed: RngSeed::Fixed(self.seed),
            failure_persistence: None,
            max_shrink_iters: 20_000,
            ..Config::default()
        }
    }

    /// The main law: `rule` has exactly the distribution of the reference, on every input.
    ///
    /// The rule may draw whatever it likes, in any order.
    ///
    /// # Errors
    ///
    /// With the smallest input found on which they differ, or the rule cannot be enumerated.
    pub fn same_distribution<I: Debug, T: Ord + Debug>(
        self,
        inputs: impl Strategy<Value = I>,
        reference: impl Fn(&I) -> Dist<T>,
        rule: impl Fn(&I, &mut Enumerator) -> T,
    ) -> Result<(), Broken<I>> {
        self.hold(&inputs, |input| {
            let (expected, got) = (reference(&input), enumerate(|chance| rule(&input, chance))?);
            let differing = (expected.outcomes().chain(got.outcomes()))
                .map(|outcome| (outcome, got.prob(outcome), expected.prob(outcome)))
                .find(|(_, got, expected)| got != expected);
            differing.map_or(Ok(()), |(outcome, got, expected)| {
                fail(format!("{outcome:?} has the chance {got}, but should have {expected}"))
            })
        })
    }

    /// The law for a pure rule, such as playing out a deal: the same result on every input.
    ///
    /// # Errors
    ///
    /// With the smallest input found on which they differ.
    pub fn same_result<I: Debug, T: PartialEq + Debug>(
        self,
        inputs: impl Strategy<Value = I>,
        reference: impl Fn(&I) -> T,
        rule: impl Fn(&I) -> T,
    ) -> Result<(), Broken<I>> {
        self.hold(&inputs, |input| agree(&rule(&input), &reference(&input)))
    }

    /// The same result on every tape of `draws` choices.
    ///
    /// This is stricter than being right: it holds only for code that draws in the same order as
    /// the reference. Use it where the rule is too large to enumerate.
    ///
    /// # Errors
    ///
    /// With the smallest input and tape found on which they differ.
    pub fn same_playthrough<I: Debug, T: PartialEq + Debug>(
        self,
        inputs: impl Strategy<Value = I>,
        draws: usize,
        reference: impl Fn(&I, &mut Replay<'_>) -> T,
        rule: impl Fn(&I, &mut Replay<'_>) -> T,
    ) -> Result<(), Broken<(I, Tape)>> {
        self.hold(&(inputs, tapes(draws)), |(input, tape)| {
            let expected = tape
                .play(|chance| reference(&input, chance))
                .map_err(|error| TestCaseError::reject(error.to_string()))?;
            agree(&tape.play(|chance| rule(&input, chance))?, &expected)
        })
    }

    /// The law for code that takes a `rand` generator: `samples` results fit the reference.
    ///
    /// Correct code fails each case at the [`fit::FALSE_ALARM_RATE`].
    ///
    /// # Errors
    ///
    /// With the smallest input found on which they do not fit.
    pub fn fits<I: Debug, T: Ord + Debug>(
        self,
        inputs: impl Strategy<Value = I>,
        samples: u64,
        reference: impl Fn(&I) -> Dist<T>,
        rule: impl Fn(&I, &mut Sampler) -> T,
    ) -> Result<(), Broken<I>> {
        self.hold(&inputs, |input| {
            Ok(fit::check(&reference(&input), self.seed, samples, |rng| rule(&input, rng))?)
        })
    }

    fn hold<S: Strategy>(
        self,
        inputs: &S,
        law: impl Fn(S::Value) -> TestCaseResult,
    ) -> Result<(), Broken<S::Value>> {
        TestRunner::new(self.config()).run(inputs, law).map_err(|error| match error {
            TestError::Fail(reason, input) => {
                Broken { input: Some(input), reason: reason.to_string() }
            }
            TestError::Abort(reason) => Broken { input: None, reason: reason.to_string() },
        })
    }
}

fn fail(reason: String) -> TestCaseResult {
    Err(TestCaseError::fail(reason))
}

fn agree<T: PartialEq + Debug>(got: &T, expected: &T) -> TestCaseResult {
    if got == expected { Ok(()) } else { fail(format!("got {got:?}, but expected {expected:?}")) }
}

/// A law that did not hold.
#[derive(Clone, PartialEq, Eq)]
pub struct Broken<I> {
    input: Option<I>,
    reason: String,
}

impl<I> Broken<I> {
    /// The shrunk counter-example. There is none if too few valid inputs could be generated.
    pub fn input(&self) -> Option<&I> {
        self.input.as_ref()
    }

    /// What went wrong.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

impl<I: Debug> fmt::Display for Broken<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.input {
            Some(input) => write!(f, "for {input:?}: {}", self.reason),
            None => write!(f, "the law could not be tried: {}", self.reason),
        }
    }
}

/// The same as `Display`, since a failing test shows its error through `Debug`.
impl<I: Debug> Debug for Broken<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<I: Debug> std::error::Error for Broken<I> {}
