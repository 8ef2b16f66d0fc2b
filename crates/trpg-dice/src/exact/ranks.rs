//! The total of any run of ranks, in a pool of any dice.
//!
//! The walk goes down the faces and decides how many dice show each. Its state is how many dice of
//! each kind are placed so far, and holds the running totals of the kept ones as a polynomial. Once
//! the last kept rank is placed, the other dice only have to be lower, and are counted at once.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::iter::successors;
use std::mem;
use std::ops::Range;

use num_traits::{One, Pow, Zero};
use prob_core::{BigUint, Dist};

use super::Calculator;
use super::budget::{Bulk, CELL, Effort, product, words};
use super::highest::{binomials, few_below};
use super::series::Series;
use crate::error::Result;

/// What some dice add to the total: each amount, with its weight.
type Worth = Vec<(i64, BigUint)>;

/// One face of one kind of die.
struct Face {
    kind: usize,
    weight: BigUint,
    worth: Worth,
}

struct State {
    placed: Vec<u32>,
    /// For each kind, the state with one more such die, unless that places every kept rank.
    next: Vec<Option<usize>>,
}

/// The dice of one kind that have not shown a face yet. Its tables go by how many have.
struct Unplaced {
    count: u32,
    /// The weight of the faces not yet visited.
    unseen: BigUint,
    /// The ways to choose 0, 1, 2 and more of them.
    choices: Vec<Vec<BigUint>>,
    /// The weight with which all of them show a face not yet visited.
    all_later: Vec<BigUint>,
}

impl Unplaced {
    fn new(die: &Dist<i64>, count: u32, end: u32) -> Self {
        let choices = (0..=count.min(end - 1)).map(|n| binomials(count - n, end - n)).collect();
        let mut kind = Self { count, unseen: die.total().clone(), choices, all_later: Vec::new() };
        kind.update_all_later();
        kind
    }

    fn update_all_later(&mut self) {
        let fewest = Pow::pow(&self.unseen, self.count + 1 - self.choices.len() as u32);
        self.all_later = powers(fewest, &self.unseen, self.choices.len());
        self.all_later.reverse();
    }
}

pub(super) struct Walk<'a> {
    dice: &'a [(Dist<i64>, u32)],
    /// In the order visited.
    faces: Vec<Face>,
    /// Counted from the first face visited.
    kept: Range<u32>,
    /// A state leads only to later ones.
    states: Vec<State>,
    /// The least and the most that one die adds.
    amounts: [i64; 2],
    bits: f64,
}

impl<'a> Walk<'a> {
    /// `worths` says what a kept die adds to the total, for each value that it can show.
    pub(super) fn plan(
        calculator: &mut Calculator<'_>,
        dice: &'a [(Dist<i64>, u32)],
        kept: Range<u32>,
        worths: &BTreeMap<i64, Dist<i64>>,
    ) -> Result<Self> {
        // Every kept die must multiply the total weight alike.
        let mut scale = BigUint::one();
        worths.values().try_for_each(|worth| calculator.widen(&mut scale, worth.total()))?;

        let mut faces = Vec::new();
        for (kind, (die, _)) in dice.iter().enumerate() {
            faces.extend(die.weights().map(|(value, weight)| {
                let (worth, weight) = (&worths[value], weight.clone());
                let factor = &scale / worth.total();
                let worth = worth.weights().map(|(&amount, w)| (amount, w * &factor)).collect();
                (Reverse(*value), Face { kind, weight, worth })
            }));
        }
        faces.sort_by_key(|(value, _)| *value);

        // Start from whichever end reaches the last kept rank sooner.
        let size: u32 = dice.iter().map(|(_, count)| count).sum();
        let kept = if size - kept.start < kept.end {
            faces.reverse();
            size - kept.end..size - kept.start
        } else {
            kept
        };

        let rolled: f64 = dice.iter().map(|(die, n)| Bulk::of(die).bits * f64::from(*n)).sum();
        let scaled = if scale.is_one() { 0.0 } else { scale.bits() as f64 * kept.len() as f64 };
        let ends = |worth: &Dist<i64>| [*worth.min(), *worth.max()];
        let amounts = worths.values().map(ends).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        Ok(Self {
            dice,
            faces: faces.into_iter().map(|(_, face)| face).collect(),
            states: states(calculator, dice, kept.end)?,
            kept,
            amounts: amounts.unwrap_or_default(),
            bits: rolled + scaled,
        })
    }

    /// How many of the first `placed` dice are kept.
    fn kept_among(&self, placed: u32) -> usize {
        placed.saturating_sub(self.kept.start) as usize
    }

    pub(super) fn effort(&self) -> Effort {
        let (size, span) = (words(self.bits), self.amounts[1].abs_diff(self.amounts[0]) as f64);
        let keep = self.kept.len() as f64;
        // The moves that keep dice of a random worth add many copies of a polynomial.
        let copies = |face: &Face| if face.worth.len() > 1 { keep * span + 1.0 } else { 1.0 };
        let mut effort = Bulk { outcomes: keep * span + 1.0, bits: self.bits }.writing();
        let mut visits = vec![0.0; self.dice.len()];
        for face in &self.faces {
            visits[face.kind] += copies(face);
            let powers = keep * copies(face) * face.worth.len() as f64 * product(size, size);
            effort.steps += powers + f64::from(self.kept.end) * product(size, 1.0);
        }
        for state in &self.states {
            let placed: u32 = state.placed.iter().sum();
            let length = (self.kept_among(placed) as f64 * span + 1.0) * size;
            effort.bytes += 8.0 * length;
            for (kind, (die, count)) in self.dice.iter().enumerate() {
                let moves = f64::from((count - state.placed[kind]).min(self.kept.end - placed));
                let factor = words(moves * Bulk::of(die).bits / 2.0);
                let finish = length * size / 2.0 + self.dice.len() as f64 * product(size, size);
                effort.steps += visits[kind] * (moves * (CELL + length * factor / 2.0) + finish);
            }
        }
        effort
    }

    pub(super) fn run(self, calculator: &Calculator<'_>) -> Result<Dist<i64>> {
        let end = self.kept.end;
        let mut kinds: Vec<_> =
            self.dice.iter().map(|(die, n)| Unplaced::new(die, *n, end)).collect();
        let mut ways = vec![Series::zero(self.bits); self.states.len()];
        ways[0] = Series::one(self.bits);
        // Exponents count from the least that the kept dice can add.
        let (mut done, keep) = (Series::zero(self.bits), self.kept.len() as i64);
        done.cover(0..keep * (self.amounts[1] - self.amounts[0]) + 1);

        for face in &self.faces {
            calculator.poll()?;
            kinds[face.kind].unseen -= &face.weight;
            self.visit(face, &kinds, &mut ways, &mut done);
            if kinds.len() > 1 {
                kinds[face.kind].update_all_later();
            }
        }
        Ok(done.into_dist_by(|exponent| keep * self.amounts[0] + exponent))
    }

    /// Moves every state on by each number of dice that can show this face.
    fn visit(&self, face: &Face, kinds: &[Unplaced], ways: &mut [Series], done: &mut Series) {
        let (kind, end) = (&kinds[face.kind], self.kept.end);
        let showing = powers(BigUint::one(), &face.weight, kind.count.min(end) as usize + 1);
        let worths = self.worth_of_several(face);
        let mut finishes = BTreeMap::new();

        // Backwards, so that no state is moved on twice.
        for (index, state) in self.states.iter().enumerate().rev() {
            if ways[index].is_empty() {
                continue;
            }
            let source = mem::replace(&mut ways[index], Series::zero(self.bits));
            let (placed, own) = (state.placed.iter().sum::<u32>(), state.placed[face.kind]);
            let (left, need) = (kind.count - own, end - placed);
            let worth = |shown| &worths[self.kept_among(placed + shown) - self.kept_among(placed)];
            // On a kind's last face, all that are left of it must show.
            let possible = |shown| shown == left || !kind.unseen.is_zero();

            let targets = successors(state.next[face.kind], |&to| self.states[to].next[face.kind]);
            for (shown, target) in (1..).zip(targets).filter(|&(shown, _)| possible(shown)) {
                let choices = &kind.choices[own as usize][shown as usize];
                let factor = times(choices, &showing[shown as usize]);
                add(&mut ways[target], &source, worth(shown), &factor);
            }
            if let Some(spare) = left.checked_sub(need) {
                let most = end.min(kind.count - spare);
                let finish = finishes.entry(spare);
                let finish =
                    finish.or_insert_with(|| few_below(&face.weight, &kind.unseen, spare, most));
                let mut factor = Cow::Borrowed(&finish[need as usize]);
                for other in (0..kinds.len()).filter(|&other| other != face.kind) {
                    *factor.to_mut() *= &kinds[other].all_later[state.placed[other] as usize];
                }
                add(done, &source, worth(need), &factor);
            }
            if possible(0) {
                ways[index] = source;
            }
        }
    }

    /// What 0, 1, 2 and more kept dice that show this face add, above the least that they could.
    fn worth_of_several(&self, face: &Face) -> Vec<Worth> {
        let mut worths = vec![vec![(0, BigUint::one())]];
        for dice in 0..self.kept.len().min(self.dice[face.kind].1 as usize) {
            let pairs = worths[dice].iter().flat_map(|(sum, weight): &(i64, BigUint)| {
                face.worth.iter().map(move |(more, w)| (sum + (more - self.amounts[0]), weight * w))
            });
            worths.push(match face.worth.len() {
                1 => pairs.collect(),
                _ => super::weighted(pairs).into_weights().collect(),
            });
        }
        worths
    }
}

/// Every way to place fewer than `end` dice, in lexicographic order.
fn states(
    calculator: &mut Calculator<'_>,
    dice: &[(Dist<i64>, u32)],
    end: u32,
) -> Result<Vec<State>> {
    let mut all = vec![Vec::new()];
    let kinds = dice.len() as f64;
    for &(_, count) in dice {
        let room = |placed: &Vec<u32>| count.min(end - 1 - placed.iter().sum::<u32>());
        let states: f64 = all.iter().map(|placed| f64::from(room(placed) + 1)).sum();
        calculator.spend(Effort {
            steps: states * 10.0 * (CELL + kinds),
            bytes: states * (CELL * 4.0 + 20.0 * kinds),
        })?;
        let longer = |placed: &Vec<u32>| {
            (0..=room(placed)).map(|more| [placed.as_slice(), &[more]].concat()).collect::<Vec<_>>()
        };
        all = all.iter().flat_map(longer).collect();
    }
    let with_next = |placed: &Vec<u32>| {
        let mut probe = placed.clone();
        let next = (0..placed.len()).map(|kind| {
            probe[kind] += 1;
            let found = all.binary_search(&probe).ok();
            probe[kind] -= 1;
            found
        });
        State { next: next.collect(), placed: placed.clone() }
    };
    Ok(all.iter().map(with_next).collect())
}

/// `first`, `first · ratio`, `first · ratio²` and so on: `count` of them.
fn powers(first: BigUint, ratio: &BigUint, count: usize) -> Vec<BigUint> {
    successors(Some(first), |power| Some(power * ratio)).take(count).collect()
}

/// A product that costs nothing for a plain die, whose weights are all 1.
fn times<'a>(a: &'a BigUint, b: &BigUint) -> Cow<'a, BigUint> {
    if b.is_one() { Cow::Borrowed(a) } else { Cow::Owned(a * b) }
}

fn add(target: &mut Series, source: &Series, worth: &Worth, factor: &BigUint) {
    for (amount, weight) in worth {
        target.add_scaled(source, *amount, &times(factor, weight));
    }
}
