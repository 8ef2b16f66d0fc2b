//! The chance that a bank of medals lasts.
//!
//! A round can be paid for if the bank and the pays so far come to all the bets up to its end. So
//! the state is that running total, counted in the largest unit that divides the bet and every pay.
//! It never falls, and once it covers every round the player is safe. The cards are taken one by one.

use num_integer::Integer;

use prob_core::{translatable, within};

use crate::{Error, Instructions, Pay};

/// A bank of medals, the bet on one card in each round, and how many rounds it should last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bank {
    /// The medals in the bank, measured in hundredths of the bet.
    hundredths_of_a_bet: u64,
    rounds: u32,
    cards: u32,
}

impl Bank {
    /// The most rounds that can be asked about. The work grows with their square.
    pub const MAX_ROUNDS: u32 = 1000;

    /// Makes a bank that bets on one card in each round. Winnings go back into the bank.
    ///
    /// # Errors
    ///
    /// If `bet` is zero, or `rounds` is zero or above [`MAX_ROUNDS`](Self::MAX_ROUNDS).
    pub fn new(medals: u32, bet: u32, rounds: u32) -> Result<Self, Error> {
        let bet = within(translatable!("the bet"), bet, 1..=u32::MAX)?;
        let rounds = within(translatable!("the number of rounds"), rounds, 1..=Self::MAX_ROUNDS)?;
        Ok(Self { hundredths_of_a_bet: u64::from(medals) * 100 / u64::from(bet), rounds, cards: 1 })
    }

    /// The same bank, with this many cards played in each round.
    ///
    /// # Errors
    ///
    /// If there is none, or the rounds come to more than 2,000 cards in all.
    pub fn with_cards(self, cards: u32) -> Result<Self, Error> {
        let most = 2 * Self::MAX_ROUNDS / self.rounds;
        Ok(Self { cards: within(translatable!("the number of cards"), cards, 1..=most)?, ..self })
    }
}

/// A bank as a problem of gambler's ruin: the running total that it starts on, what a card may add
/// to that, and the totals that it must reach in time.
pub(crate) struct RuinProblem {
    /// Each pay in units, with its chance.
    pays: Vec<(usize, f64)>,
    /// The total before the first card, in units.
    start: usize,
    /// For each card, the total that it takes to play it.
    needed: Vec<usize>,
    instructions: Instructions,
}

impl RuinProblem {
    pub(crate) fn new(pays: &[(Pay, f64)], bank: Bank) -> Self {
        let unit = pays.iter().fold(100, |unit, (pay, _)| pay.hundredths().gcd(&unit)) as usize;
        let (cards, rounds) = (bank.cards as usize, bank.rounds as usize);
        let stake = cards * 100 / unit;
        Self {
            pays: pays.iter().map(|(pay, p)| (pay.hundredths() as usize / unit, *p)).collect(),
            start: (bank.hundredths_of_a_bet / unit as u64).min((rounds * stake) as u64) as usize,
            needed: (0..rounds * cards).map(|card| (card / cards + 1) * stake).collect(),
            instructions: Instructions::detect(),
        }
    }

    /// The total that pays for every round, from which ruin is impossible.
    fn safe(&self) -> usize {
        self.needed.last().copied().unwrap_or(0)
    }

    /// The chance that the bank pays for all its rounds.
    pub(crate) fn survival(&self) -> f64 {
        self.work_back(|_| {})
    }

    /// The most that rounding can move the survival, if each pay's chance is the nearest `f64`.
    pub(crate) fn tolerance(&self) -> f64 {
        // Every term is positive, so relative errors only add: for each card, one rounding for a
        // pay's chance, one for its product, and one for each pay summed. Ruin is at most 1, and
        // taking it from 1 rounds once more. An epsilon is two roundings, which covers the errors
        // of the errors.
        (self.needed.len() * (self.pays.len() + 2) + 1) as f64 * f64::EPSILON
    }

    /// Finds the chance of ruin from each total, from the last card back, and gives the survival.
    /// `keep` sees those chances after each card, from the total that the card needs upwards.
    fn work_back(&self, mut keep: impl FnMut(&[f64])) -> f64 {
        let mut ruin = vec![0.0; self.safe()];
        for &needed in self.needed.iter().rev() {
            keep(&ruin[needed..]);
            let mut before = vec![0.0; self.safe()];
            before[..needed].fill(1.0);
            for &(pay, p) in &self.pays {
                let after = ruin.get(needed + pay..).unwrap_or_default();
                self.add_scaled(&mut before[needed..], after, p);
            }
            ruin = before;
        }
        (1.0 - ruin.get(self.start).unwrap_or(&0.0)).clamp(0.0, 1.0)
    }

    /// The survival, and a variance: if the pays' chances are estimated from `n` rounds, the
    /// survival has that variance over `n`.
    pub(crate) fn survival_and_variance(&self) -> (f64, f64) {
        // Single precision is enough for a variance, and halves the memory.
        let mut history: Vec<Vec<f32>> = Vec::new();
        let survival =
            self.work_back(|ruin| history.push(ruin.iter().map(|&chance| chance as f32).collect()));

        // A pay's influence is the ruin that follows it, summed over where it may come.
        let mut totals = vec![0.0; self.safe() + 1];
        totals[self.start] = 1.0;
        let mut influences = vec![0.0; self.pays.len()];
        for (&needed, ruin_after) in self.needed.iter().zip(history.iter().rev()) {
            let (alive, mut next) = (&totals[needed..], vec![0.0; self.safe() + 1]);
            for (influence, &(pay, p)) in influences.iter_mut().zip(&self.pays) {
                let after = ruin_after.get(pay..).unwrap_or_default();
                *influence += dot_product(alive, after);
                self.add_scaled(next.get_mut(needed + pay..).unwrap_or_default(), alive, p);
            }
            totals = next;
        }
        let weighted = || self.pays.iter().map(|&(_, p)| p).zip(&influences);
        let mean: f64 = weighted().map(|(p, influence)| p * influence).sum();
        (survival, weighted().map(|(p, i)| p * (i - mean) * (i - mean)).sum())
    }

    fn add_scaled(&self, sums: &mut [f64], terms: &[f64], scale: f64) {
        self.instructions.run(
            #[inline(always)]
            || {
                for (sum, term) in sums.iter_mut().zip(terms) {
                    *sum += scale * term;
                }
            },
        );
    }
}

/// Keeps eight sums, so that an addition need not wait for the one before it.
fn dot_product(first: &[f64], second: &[f32]) -> f64 {
    let length = first.len().min(second.len());
    let (first, first_rest) = first[..length].as_chunks::<8>();
    let (second, second_rest) = second[..length].as_chunks::<8>();
    let mut sums = [0.0; 8];
    let mut add = |first: &[f64], second: &[f32]| {
        for (sum, (a, &b)) in sums.iter_mut().zip(first.iter().zip(second)) {
            *sum += a * f64::from(b);
        }
    };
    first.iter().zip(second).for_each(|(a, b)| add(a, b));
    add(first_rest, second_rest);
    sums.iter().sum()
}

#[cfg(test)]
mod tests {
    use prob_core::{Chance, Ratio, Step, enumerate, to_f64};

    use super::*;

    const PAYS: [u32; 3] = [0, 50, 330];

    fn with_chances(chances: [f64; 3]) -> Vec<(Pay, f64)> {
        PAYS.map(Pay::from_hundredths).into_iter().zip(chances).collect()
    }

    #[test]
    fn survival_equals_playing_every_session() {
        for (bank, rounds, cards) in [
            (0, 1, 1),
            (99, 1, 1),
            (100, 1, 1),
            (255, 7, 1),
            (400, 12, 1),
            (1200, 12, 1),
            (299, 1, 3),
            (450, 4, 3),
        ] {
            let lasted = enumerate(|chance| {
                let end = chance.steps(rounds, bank, |bank: u32, chance| {
                    let Some(rest) = bank.checked_sub(100 * cards) else { return Step::Done(()) };
                    Step::Next(
                        rest + (0..cards).map(|_| PAYS[chance.weighted(&[5, 3, 2])]).sum::<u32>(),
                    )
                });
                matches!(end, Step::Next(_))
            });
            let bank = Bank::new(bank, 100, rounds).unwrap().with_cards(cards).unwrap();
            let ours = RuinProblem::new(&with_chances([0.5, 0.3, 0.2]), bank);
            let exact = Ratio::from(lasted.unwrap().prob(&true));
            let error = to_f64(&(Ratio::from_float(ours.survival()).unwrap() - exact)).abs();
            assert!(error <= ours.tolerance() && ours.tolerance() < 2e-14, "{bank:?}");
        }
    }

    #[test]
    fn the_variance_is_that_of_the_numerical_derivatives() {
        let (chances, nudge) = ([0.5, 0.3, 0.2], 1e-6);
        let bank = Bank::new(60, 10, 6).unwrap().with_cards(2).unwrap();
        let at = |chances| RuinProblem::new(&with_chances(chances), bank).survival_and_variance();
        let (survival, variance) = at(chances);
        let by_derivatives = (0..3).map(|index| {
            let mut nudged = chances.map(|p| p * (1.0 - nudge));
            nudged[index] += nudge;
            chances[index] * ((at(nudged).0 - survival) / nudge).powi(2)
        });
        assert!((by_derivatives.sum::<f64>() / variance - 1.0).abs() < 1e-4);
    }
}
