//! The driver that plays every branch of a rule.
//!
//! It plays the rule again and again from the start, and turns the choices like an odometer.

use std::{any::Any, mem, rc::Rc};

use num_bigint::BigUint;
use num_traits::One;

use super::{Chance, Outcome, Sampler, Step, possible, retry_in_turn, sealed, steps_in_turn};
use crate::{Dist, dist::Mixture};

const DEFAULT_BUDGET: u64 = 20_000_000;
const MAX_DEPTH: usize = 100_000;

/// Why a rule could not be enumerated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EnumerateError {
    /// The rule has too many branches.
    #[error(
        "the rule needs more than {budget} draws to enumerate; merge its states with `repeat` or \
         `steps`, raise the budget, or simulate it"
    )]
    OverBudget {
        /// The number of draws that was allowed.
        budget: u64,
    },
    /// One playthrough does not seem to end.
    #[error("one playthrough made over {MAX_DEPTH} draws; bound its loop with `retry` or `steps`")]
    Endless,
    /// The same choices led to different draws.
    #[error("the rule changed between playthroughs; it may depend on its `Chance` alone")]
    Impure,
}

/// The exact distribution of a rule's result, within a budget of 20 million draws.
///
/// # Errors
///
/// If the rule is too large, endless, or changes between playthroughs.
pub fn enumerate<T: Ord>(rule: impl Fn(&mut Enumerator) -> T) -> Result<Dist<T>, EnumerateError> {
    enumerate_within(DEFAULT_BUDGET, rule)
}

/// [`enumerate`] with your own budget, which counts the draws of every playthrough.
///
/// # Errors
///
/// If the rule is too large, endless, or changes between playthroughs.
pub fn enumerate_within<T: Ord>(
    budget: u64,
    rule: impl Fn(&mut Enumerator) -> T,
) -> Result<Dist<T>, EnumerateError> {
    let mut enumerator = Enumerator { walk: Walk::default(), budget, spent: 0, failure: None };
    let dist = enumerator.distribution(rule);
    enumerator.failure.map_or(Ok(dist), |(error, _)| Err(error))
}

/// The [`Chance`] that [`enumerate`] hands to a rule.
#[derive(Debug)]
pub struct Enumerator {
    walk: Walk,
    budget: u64,
    spent: u64,
    /// A draw cannot fail, so after an error the rule is played to its end at random.
    failure: Option<(EnumerateError, Box<Sampler>)>,
}

/// The playthrough under way: its forks, how far along it is, and its chance so far.
#[derive(Debug, Default)]
struct Walk {
    forks: Vec<Fork>,
    depth: usize,
    numer: Product,
    denom: Product,
}

#[derive(Debug)]
struct Fork {
    taken: u64,
    options: u64,
    /// The `Dist` of a `retry` or `steps`, which is worked out once and not for each branch of it.
    solved: Option<Rc<dyn Any>>,
}

impl Walk {
    /// Moves to the next playthrough, if there is one.
    fn advance(&mut self) -> bool {
        self.depth = 0;
        while let Some(last) = self.forks.last_mut() {
            last.taken += 1;
            if last.taken < last.options {
                return true;
            }
            self.forks.pop();
        }
        false
    }
}

/// A product that stays in one word for as long as it can.
#[derive(Debug)]
struct Product {
    small: u64,
    large: Option<BigUint>,
}

impl Default for Product {
    fn default() -> Self {
        Self { small: 1, large: None }
    }
}

impl Product {
    fn times(&mut self, factor: u64) {
        match self.small.checked_mul(factor) {
            Some(small) => self.small = small,
            None => {
                *self.large.get_or_insert_with(One::one) *= mem::replace(&mut self.small, factor);
            }
        }
    }

    fn times_large(&mut self, factor: &BigUint) {
        *self.large.get_or_insert_with(One::one) *= factor;
    }

    fn take(&mut self) -> BigUint {
        let Self { small, large } = mem::take(self);
        large.map_or_else(|| small.into(), |large| large * small)
    }
}

impl Enumerator {
    fn distribution<T: Ord>(&mut self, rule: impl Fn(&mut Self) -> T) -> Dist<T> {
        let mut mixture = Mixture::default();
        self.add_branches(rule, &BigUint::one(), &mut mixture);
        mixture.finish()
    }

    /// Adds every playthrough of `rule` to `mixture`, at `weight` times its chance.
    fn add_branches<T: Ord>(
        &mut self,
        rule: impl Fn(&mut Self) -> T,
        weight: &BigUint,
        mixture: &mut Mixture<T>,
    ) {
        let outer = mem::take(&mut self.walk);
        loop {
            let outcome = rule(self);
            mixture.add(outcome, self.walk.numer.take() * weight, self.walk.denom.take());
            if self.walk.depth < self.walk.forks.len() {
                self.fail(EnumerateError::Impure);
            }
            if self.failure.is_some() || !self.walk.advance() {
                break;
            }
        }
        self.walk = outer;
    }

    fn fail(&mut self, error: EnumerateError) -> &mut Sampler {
        &mut self.failure.get_or_insert_with(|| (error, Box::new(Sampler::new(0)))).1
    }

    /// Which of `options` this playthrough takes, or a sampler to finish with after an error.
    fn fork(&mut self, options: u64) -> Result<u64, &mut Sampler> {
        assert!(options > 0, "cannot choose among 0 options");
        let depth = self.walk.depth;
        if self.failure.is_some() || options > self.budget || self.spent >= self.budget {
            return Err(self.fail(EnumerateError::OverBudget { budget: self.budget }));
        }
        if depth >= MAX_DEPTH {
            return Err(self.fail(EnumerateError::Endless));
        }
        if depth == self.walk.forks.len() {
            self.walk.forks.push(Fork { taken: 0, options, solved: None });
        } else if self.walk.forks[depth].options != options {
            return Err(self.fail(EnumerateError::Impure));
        }
        self.spent += 1;
        self.walk.depth += 1;
        Ok(self.walk.forks[depth].taken)
    }

    /// Forks over the distribution that `solve` gives. It is `None` after an error.
    fn fork_solved<T: Outcome>(&mut self, solve: impl FnOnce(&mut Self) -> Dist<T>) -> Option<T> {
        let depth = self.walk.depth;
        let solved = match self.walk.forks.get(depth) {
            _ if self.failure.is_some() => return None,
            Some(fork) => fork.solved.clone().and_then(|any| any.downcast::<Dist<T>>().ok()),
            None => Some(Rc::new(solve(self))),
        };
        let Some(dist) = solved else {
            self.fail(EnumerateError::Impure);
            return None;
        };
        let outcome = self.draw(&dist).clone();
        self.walk.forks.get_mut(depth)?.solved = Some(dist);
        self.failure.is_none().then_some(outcome)
    }

    fn merged_steps<S: Outcome, T: Outcome>(
        &mut self,
        depth: u32,
        start: S,
        step: impl Fn(S, &mut Self) -> Step<S, T>,
    ) -> Dist<Step<S, T>> {
        let mut states = Dist::constant(Step::Next(start));
        for _ in 0..depth {
            // `Next` sorts first, so this means that every game is over.
            if matches!(states.min(), Step::Done(_)) || self.failure.is_some() {
                break;
            }
            let mut next = Mixture::default();
            for (state, weight) in states.into_weights() {
                match state {
                    Step::Next(state) => {
                        self.add_branches(|chance| step(state.clone(), chance), &weight, &mut next);
                    }
                    done @ Step::Done(_) => next.add(done, weight, BigUint::one()),
                }
            }
            states = next.finish();
        }
        states
    }
}

impl sealed::Driver for Enumerator {}

impl Chance for Enumerator {
    fn below(&mut self, n: u32) -> u32 {
        let taken =
            self.fork(n.into()).map_or_else(|sampler| sampler.below(n), |taken| taken as u32);
        self.walk.denom.times(n.into());
        taken
    }

    fn weighted(&mut self, weights: &[u32]) -> usize {
        let mut indices = possible(weights);
        let index = match self.fork(indices.clone().count() as u64) {
            Ok(taken) => indices.nth(taken as usize).expect("a fork stays within its options"),
            Err(sampler) => return sampler.weighted(weights),
        };
        self.walk.numer.times(weights[index].into());
        self.walk.denom.times(weights.iter().copied().map(u64::from).sum());
        index
    }

    fn draw<'a, T>(&mut self, dist: &'a Dist<T>) -> &'a T {
        let (outcome, weight) = match self.fork(dist.cells().len() as u64) {
            Ok(taken) => &dist.cells()[taken as usize],
            Err(sampler) => return sampler.draw(dist),
        };
        self.walk.numer.times_large(weight);
        self.walk.denom.times_large(dist.total());
        outcome
    }

    fn subset(&mut self, k: u32, n: u32) -> Vec<u32> {
        assert!(k <= n, "cannot draw {k} different numbers from {n}");
        let subsets = subsets(n, k);
        let mut rank = match self.fork(subsets) {
            Ok(taken) => taken,
            Err(sampler) => return sampler.subset(k, n),
        };
        self.walk.denom.times(subsets);
        let mut numbers = Vec::with_capacity(k as usize);
        for number in 0..n {
            let Some(others) = k.checked_sub(numbers.len() as u32 + 1) else { break };
            match rank.checked_sub(self::subsets(n - number - 1, others)) {
                Some(rest) => rank = rest,
                None => numbers.push(number),
            }
        }
        numbers
    }

    fn retry<T: Outcome>(&mut self, attempt: impl Fn(&mut Self) -> Option<T>) -> Option<T> {
        let solve = |chance: &mut Self| {
            let attempts = chance.distribution(&attempt);
            attempts.condition(Option::is_some).unwrap_or(attempts)
        };
        self.fork_solved(solve).unwrap_or_else(|| retry_in_turn(self, attempt))
    }

    fn steps<S: Outcome, T: Outcome>(
        &mut self,
        depth: u32,
        start: S,
        step: impl Fn(S, &mut Self) -> Step<S, T>,
    ) -> Step<S, T> {
        self.fork_solved(|chance| chance.merged_steps(depth, start.clone(), &step))
            .unwrap_or_else(|| steps_in_turn(self, depth, start, step))
    }
}

/// `C(n, k)` for `k <= n`, or `u64::MAX` when it is more, which is past any budget.
fn subsets(n: u32, k: u32) -> u64 {
    let step = |ways: u64, taken: u32| {
        u64::try_from(u128::from(ways) * u128::from(n - taken) / u128::from(taken + 1)).ok()
    };
    (0..k.min(n - k)).try_fold(1, step).unwrap_or(u64::MAX)
}
