//! The source of randomness that a rule is written against, and the three drivers that play it.

mod enumerator;
mod replay;
mod sampler;

pub use enumerator::{EnumerateError, Enumerator, enumerate, enumerate_within};
#[cfg(feature = "proptest")]
pub(crate) use replay::replay_wrapping;
pub use replay::{Replay, ReplayError, replay};
pub use sampler::Sampler;

use crate::Dist;

/// A driver that samples gives up on a `retry` after this many failures in a row.
const RETRY_LIMIT: u32 = 1 << 24;

mod sealed {
    /// Keeps [`Chance`](super::Chance) free to gain methods.
    pub trait Driver {}
}

/// A value that the enumerator can merge and keep: any ordered, cloneable, owned type.
pub trait Outcome: Ord + Clone + 'static {}

impl<T: Ord + Clone + 'static> Outcome for T {}

/// What one step of a game leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step<S, T = S> {
    /// The game goes on from this state.
    Next(S),
    /// The game is over, with this result.
    Done(T),
}

/// Where a rule gets its randomness.
///
/// A rule is a plain function that takes `&mut impl Chance` and has no other source of change.
/// Three drivers can play it:
///
/// | Driver | Gives |
/// |---|---|
/// | [`Sampler`] | one seeded playthrough, or many in a [`Simulation`](crate::Simulation) |
/// | [`enumerate`] | the exact distribution, by walking every branch |
/// | [`replay`] | the one playthrough that a tape of choices spells out |
///
/// A rule never loops on chance without a bound. For "roll until", use [`retry`](Self::retry);
/// for anything else endless, use [`steps`](Self::steps).
///
/// The trait is sealed. To play a rule on your own generator, use [`Sampler::from_rng`].
pub trait Chance: sealed::Driver + Sized {
    /// One of `0..n`, each equally likely.
    ///
    /// # Panics
    ///
    /// If `n` is zero.
    fn below(&mut self, n: u32) -> u32;

    /// An index into `weights`, with a chance in proportion to its weight.
    ///
    /// # Panics
    ///
    /// If no weight is above zero.
    fn weighted(&mut self, weights: &[u32]) -> usize;

    /// An outcome of a distribution. A tape holds its rank, from 0 for the lowest.
    fn draw<'a, T>(&mut self, dist: &'a Dist<T>) -> &'a T;

    /// One of `1..=sides`, each equally likely. A tape holds the face less one.
    ///
    /// # Panics
    ///
    /// If `sides` is zero.
    #[inline]
    fn die(&mut self, sides: u32) -> u32 {
        self.below(sides) + 1
    }

    /// One of the items, each equally likely.
    ///
    /// # Panics
    ///
    /// If there is none.
    #[inline]
    fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(count(items)) as usize]
    }

    /// Whether something with a chance of `k` in `n` happens. A tape holds 1 if it does, else 0.
    ///
    /// # Panics
    ///
    /// If `n` is zero or less than `k`.
    #[inline]
    fn happens(&mut self, k: u32, n: u32) -> bool {
        assert!(k <= n, "a chance of {k} in {n} is more than certain");
        self.weighted(&[n - k, k]) == 1
    }

    /// Moves `k` of the items to the front, in random order, and returns them.
    ///
    /// # Panics
    ///
    /// If there are fewer than `k`.
    #[inline]
    fn partial_shuffle<'a, T>(&mut self, items: &'a mut [T], k: usize) -> &'a mut [T] {
        for placed in 0..k {
            let offset = self.below(count(&items[placed..]));
            items.swap(placed, placed + offset as usize);
        }
        &mut items[..k]
    }

    /// `k` different numbers from `0..n`, in the order drawn.
    ///
    /// A tape holds each one's rank among the numbers not yet drawn.
    ///
    /// # Panics
    ///
    /// If `k` exceeds `n`.
    fn distinct(&mut self, k: u32, n: u32) -> Vec<u32> {
        assert!(k <= n, "cannot draw {k} different numbers from {n}");
        let mut ascending = Vec::new();
        (0..k).map(|drawn| take_nth_free(&mut ascending, self.below(n - drawn))).collect()
    }

    /// `k` different numbers from `0..n`, ascending.
    ///
    /// Where order does not matter, this gives the enumerator `k!` times fewer branches than
    /// [`distinct`](Self::distinct). A tape holds the same as for `distinct`.
    ///
    /// # Panics
    ///
    /// If `k` exceeds `n`.
    fn subset(&mut self, k: u32, n: u32) -> Vec<u32> {
        let mut numbers = self.distinct(k, n);
        numbers.sort_unstable();
        numbers
    }

    /// Repeats `attempt` until it gives `Some`. The enumerator conditions on that instead.
    ///
    /// It gives `None` for an attempt that never succeeds: the enumerator knows this exactly, and
    /// the other drivers give up after 2²⁴ failures.
    fn retry<T: Outcome>(&mut self, attempt: impl Fn(&mut Self) -> Option<T>) -> Option<T> {
        retry_in_turn(self, attempt)
    }

    /// Plays `step` from `start` until it is done, but at most `depth` times.
    ///
    /// A game that the depth cut off gives [`Step::Next`], so its chance is the mass cut off. The
    /// enumerator merges equal states after each step, so keep in the state only what matters.
    fn steps<S: Outcome, T: Outcome>(
        &mut self,
        depth: u32,
        start: S,
        step: impl Fn(S, &mut Self) -> Step<S, T>,
    ) -> Step<S, T> {
        steps_in_turn(self, depth, start, step)
    }

    /// Plays `step` from `start` exactly `times` times, merging as [`steps`](Self::steps) does.
    ///
    /// ```
    /// use prob_core::{Chance, enumerate};
    ///
    /// // 6^100 playthroughs, but never more than 501 states.
    /// let total = enumerate(|chance| chance.repeat(100, 0, |sum, chance| sum + chance.die(6)))?;
    /// assert_eq!(total.mean().to_string(), "350");
    /// # Ok::<(), prob_core::EnumerateError>(())
    /// ```
    #[inline]
    fn repeat<S: Outcome>(&mut self, times: u32, start: S, step: impl Fn(S, &mut Self) -> S) -> S {
        let (Step::Next(end) | Step::Done(end)) =
            self.steps(times, start, |state, chance| Step::Next(step(state, chance)));
        end
    }
}

#[inline]
fn count<T>(items: &[T]) -> u32 {
    u32::try_from(items.len()).expect("a choice is among fewer than 2^32 items")
}

/// Adds to `taken` the number with `rank` free numbers below it, and returns that number.
fn take_nth_free(taken: &mut Vec<u32>, rank: u32) -> u32 {
    let below = taken.iter().zip(0..).take_while(|&(&number, i)| number <= rank + i).count();
    let number = rank + below as u32;
    taken.insert(below, number);
    number
}

/// The indices that a weighted choice can give.
fn possible(weights: &[u32]) -> impl Iterator<Item = usize> + Clone {
    assert!(weights.iter().any(|&weight| weight > 0), "a weighted choice needs a weight above 0");
    (0..weights.len()).filter(|&index| weights[index] > 0)
}

#[inline]
fn retry_in_turn<C, T>(chance: &mut C, attempt: impl Fn(&mut C) -> Option<T>) -> Option<T> {
    (0..RETRY_LIMIT).find_map(|_| attempt(chance))
}

#[inline]
fn steps_in_turn<C, S, T>(
    chance: &mut C,
    depth: u32,
    mut state: S,
    step: impl Fn(S, &mut C) -> Step<S, T>,
) -> Step<S, T> {
    for _ in 0..depth {
        match step(state, chance) {
            Step::Next(next) => state = next,
            done @ Step::Done(_) => return done,
        }
    }
    Step::Next(state)
}
