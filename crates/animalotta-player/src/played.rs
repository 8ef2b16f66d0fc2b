//! A board game under the rules in use, measured once for every question about it.
//!
//! A card's "run" is what it carries from one round to the next: Honey's wins in a row, or the
//! floors that a Tree has climbed.

use std::collections::BTreeMap;

use animalotta_games::{AnyGame, Carry, Listing, Measures, Round, Trust};
use prob_core::rules::Sheet;
use prob_core::{Estimate, Message, Quantity, Simulation, message};

use crate::Error;
use crate::wait::{Gain, Gains};

/// A board game under the rules in use, with the measures of one card.
#[derive(Clone, Debug)]
pub struct Played {
    listing: &'static Listing,
    sheet: Sheet,
    trust: Trust,
    trust_reason: &'static str,
    has_default_rules: bool,
    measures: Measures,
    /// The rounds with their chances, for each run that changes them.
    rounds_by_run: Vec<Vec<(Round, f64)>>,
}

impl Played {
    /// A game with its measures. A rate in them that you have replaced, such as `apple_rate`, is
    /// used for titles in place of the game's own.
    pub fn new(listing: &'static Listing, game: &AnyGame, measures: Measures) -> Self {
        let carry = measures.carry();
        let runs = 0..=if carry == Carry::Streak { carry.longest_run() } else { 0 };
        let rounds =
            |run| measures.rounds().after_streak(run).shares(|&round| round).into_iter().collect();
        let (sheet, rounds_by_run) = (game.sheet().clone(), runs.map(rounds).collect());
        let (trust, trust_reason) = listing.trust_in(&sheet);
        let has_default_rules = listing.is_default(&sheet);
        Self { listing, sheet, trust, trust_reason, has_default_rules, measures, rounds_by_run }
    }

    /// A game under its default rules. The simulation is run only if it has no exact solver.
    pub fn usual(listing: &'static Listing, simulation: &Simulation) -> Self {
        let game = listing.game();
        Self::new(listing, &game, game.measures(simulation))
    }

    /// The game's entry in the list of games.
    pub fn listing(&self) -> &'static Listing {
        self.listing
    }

    /// Every value of the game's rules, with how it is known.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// How far the game's rules can be trusted, and why.
    pub fn trust(&self) -> (Trust, Message) {
        (self.trust, Message::new(self.trust_reason))
    }

    /// The measures of one card.
    pub fn measures(&self) -> &Measures {
        &self.measures
    }

    /// The run of a card on this streak or floor. A Tree's run is its floors above the first.
    pub(crate) fn run_at(&self, reached: u32) -> u32 {
        if self.measures.carry() == Carry::Streak { reached } else { reached.saturating_sub(1) }
    }

    /// Whether the game is under its default rules, which are the only ones that the listing's own
    /// evidence is given for.
    pub(crate) fn has_default_rules(&self) -> bool {
        self.has_default_rules
    }

    /// The game's name, as it stands in a sentence.
    pub(crate) fn title(&self) -> Message {
        Message::new(self.listing.title())
    }

    pub(crate) fn payout_rate(&self) -> Result<&Quantity, Error> {
        let why = || {
            message!(
                "the pays of {game} are unknown; give them in a rules file",
                game = self.title()
            )
        };
        self.measures.payout_rate.as_ref().ok_or_else(|| Error::Unanswerable(why()))
    }

    pub(crate) fn apple_rate(&self) -> Result<&Quantity, Error> {
        let why = || message!("no source says how {game} gives apples", game = self.title());
        self.measures.apple_rate.as_ref().ok_or_else(|| Error::Unanswerable(why()))
    }

    pub(crate) fn stars(&self) -> Result<&Quantity, Error> {
        let why = || message!("no source says how {game} gives stars", game = self.title());
        self.measures.stars.as_ref().ok_or_else(|| Error::Unanswerable(why()))
    }

    /// For each run that changes them, the rounds with their chances. The last serves for longer
    /// runs.
    pub(crate) fn rounds_by_run(&self) -> &[Vec<(Round, f64)>] {
        &self.rounds_by_run
    }

    /// What a card gains from round to round. Streaks that gain alike from there on are one state.
    pub(crate) fn gains(&self, amount: impl Fn(&Round) -> u64) -> Gains {
        let by_win = |rounds: &Vec<(Round, f64)>| {
            let mut by_win = BTreeMap::<bool, BTreeMap<u64, f64>>::new();
            for (round, chance) in rounds {
                let goes_on = round.win && self.rounds_by_run.len() > 1;
                *by_win.entry(goes_on).or_default().entry(amount(round)).or_default() += chance;
            }
            by_win
        };
        let mut runs: Vec<_> = self.rounds_by_run.iter().map(by_win).collect();
        while runs.last_chunk().is_some_and(|[shorter, longer]| shorter == longer) {
            runs.pop();
        }
        let states = runs.len();
        let moves = runs.into_iter().enumerate().flat_map(|(from, by_win)| {
            by_win.into_iter().map(move |(goes_on, amounts)| Gain {
                from,
                to: if goes_on { (from + 1).min(states - 1) } else { 0 },
                amounts: amounts.into_iter().collect(),
            })
        });
        Gains { states, moves: moves.collect() }
    }

    /// The chance that this many cards pay back their bets between them, in the long run.
    pub(crate) fn returns_bets(&self, cards: u32) -> Quantity {
        let (rounds, stake) = (self.measures.rounds(), 100 * cards as usize);
        let pays = rounds.shares(|round| round.pay.hundredths() as usize);
        // Entry `n` is the chance that the other cards pay `n` hundredths of a bet or more.
        let mut others = vec![0.0; stake + 1];
        others[0] = 1.0;
        for _ in 1..cards {
            let with_one_more = |total: usize| {
                pays.iter().map(|(&pay, chance)| chance * others[total.saturating_sub(pay)]).sum()
            };
            others = (0..=stake).map(with_one_more).collect();
        }
        let given = |pay: usize| others[stake.saturating_sub(pay)];
        let value: f64 = pays.iter().map(|(&pay, chance)| chance * given(pay)).sum();
        let Some(run) = rounds.run() else { return crate::uncertain::rounded(value, value) };
        // Every card's chances come from one sample, so their errors add.
        let spread: f64 =
            pays.iter().map(|(&pay, chance)| chance * (given(pay) - value).powi(2)).sum();
        let stderr = f64::from(cards) * (spread / rounds.rounds_of_evidence()).sqrt();
        let is_rough = self.measures.payout_rate.as_ref().is_some_and(Quantity::is_rough);
        Estimate::normal(value, stderr, run.trials()).bounded(0.0, 1.0).rough_if(is_rough).into()
    }
}
