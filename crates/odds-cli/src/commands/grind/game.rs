//! The rates that `odds grind` takes from a board game.

use animalotta_jpc::grind::{Event, Rates};
use anyhow::{Context, Result, ensure};
use prob_core::{Prob, Quantity, Ratio, Run, rules::Sheet};

use super::{goal::GoalArgs, rates::RateArgs};
use crate::{Screen, args::SimulationArgs, commands::board};

const TRIALS: u64 = 2_000_000;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Rates from a board game")]
pub(super) struct GameArgs {
    /// Take the payout rate, apples and stars from this game, as `odds game` gives them
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
    /// The game's preset, or a rules file
    #[arg(long, value_name = "NAME|FILE", requires = "game")]
    rules: Option<String>,
    #[command(flatten)]
    simulation: SimulationArgs,
}

/// A game's payout rate, apple rate, stars, and the chance of the quest that is the goal.
pub(super) type GameRates<T> = [Option<T>; 4];

#[derive(Debug, Default)]
pub(super) struct Measured {
    pub(super) rates: GameRates<Quantity>,
    /// The game's apples are unknown, and the goal can do without them.
    pub(super) has_no_apples: bool,
    pub(super) run: Option<Run<()>>,
    pub(super) sheet: Sheet,
}

impl GameArgs {
    /// Only the rates that the user did not give.
    pub(super) fn measure(
        &self,
        given: &RateArgs,
        goal: &GoalArgs,
        screen: &Screen,
    ) -> Result<Measured> {
        let Some(name) = &self.game else {
            ensure!(
                !self.simulation.any_given(),
                "only --game is simulated; add it, or drop the simulation's flags"
            );
            return Ok(Measured::default());
        };
        let listing = board::find(name)?;
        let game = board::load(listing, self.rules.as_deref())?;
        let measures = game.measures(&self.simulation.simulation(TRIALS, screen)?);
        let rate = |is_needed: bool, rate: &Option<Quantity>, flag: &str| {
            let unknown = || {
                format!(
                    "the rules of {} do not determine --{flag}; give it yourself",
                    listing.name()
                )
            };
            is_needed.then(|| rate.clone().with_context(unknown)).transpose()
        };
        let quest = goal.event.as_deref().filter(|event| event.parse::<Event>().is_err());
        let quest =
            quest.map(|quest| measures.quest(quest).map(|odds| odds.chance.clone())).transpose()?;
        let has_no_apples =
            given.apple_rate.is_none() && measures.apple_rate.is_none() && !goal.needs_apples();
        let rates = [
            rate(given.payout_rate.is_none(), &measures.payout_rate, "payout-rate")?,
            rate(given.apple_rate.is_none() && !has_no_apples, &measures.apple_rate, "apple-rate")?,
            rate(given.star_rate.is_none() && goal.stars.is_some(), &measures.stars, "star-rate")?,
            quest,
        ];
        let unseen =
            |rate: &Quantity| matches!(rate, Quantity::Simulated(seen) if seen.ci95()[0] <= 0.0);
        ensure!(
            !rates.iter().flatten().any(unseen),
            "a rate is too rare to measure in so few rounds; raise --trials"
        );
        Ok(Measured { rates, has_no_apples, run: measures.run, sheet: game.sheet().clone() })
    }
}

impl Measured {
    pub(super) fn best_guess(&self) -> GameRates<Ratio> {
        let fraction =
            |rate: &Quantity| rate.as_exact().cloned().or(Ratio::from_float(rate.value()));
        self.rates.each_ref().map(|rate| rate.as_ref().and_then(fraction))
    }

    /// For each simulated rate, the rates with that one moved to either end of its interval.
    pub(super) fn extremes(&self) -> impl Iterator<Item = [GameRates<Ratio>; 2]> {
        self.rates.iter().enumerate().filter_map(|(index, rate)| {
            let Some(Quantity::Simulated(estimate)) = rate else { return None };
            Some(estimate.ci95().map(|end| {
                let mut rates = self.best_guess();
                rates[index] = Ratio::from_float(end);
                rates
            }))
        })
    }
}

/// The default rates with the game's in their place, and the chance of its quest.
pub(super) fn apply(
    [payout_rate, apples, stars, quest]: GameRates<Ratio>,
) -> Result<(Rates, Option<Prob>)> {
    let chance = |rate: Option<Ratio>| {
        rate.map(Prob::try_from)
            .transpose()
            .context("the planner takes at most one apple or star a card")
    };
    let mut rates = Rates::default();
    rates.payout_rate = payout_rate.unwrap_or(rates.payout_rate);
    rates.apple_rate = chance(apples)?.unwrap_or(rates.apple_rate);
    rates.star_rate = chance(stars)?.unwrap_or(rates.star_rate);
    Ok((rates, chance(quest)?))
}
