//! The rates of `odds grind`.

use std::str::FromStr;

use animalotta_jpc::{
    Wonder,
    grind::{Goal, Rates, WonderRates},
};
use anyhow::{Context, Result, ensure};
use prob_core::{Prob, Ratio, parse_ratio, ratio, text::narrow};

const DEFAULTS: &str = "The rates that you did not give are published inputs: a blogger's pace, his \
    Happy Flower unless you gave --game, and the Wonder Chances that he saw (https://monnpare.blogspot.com/2026/04/jp.html).";
const JACKPOTS: &str = "Fantasy's chances are published inputs, since its rules are unknown. \
    Sunshine's and Dream's rest on fitted rules.";
/// A payout rate above this is surely a percentage without its sign.
const MAX_PAYOUT_RATE: u32 = 10;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Rates")]
pub(super) struct RateArgs {
    /// Cards played at once [default: 14]
    #[arg(long, value_name = "N")]
    cards: Option<u32>,
    /// Minutes a round [default: 2]
    #[arg(long, value_name = "N", value_parser = parse_ratio)]
    minutes: Option<Ratio>,
    /// Medals bet on each card [default: 10]
    #[arg(long, value_name = "N", value_parser = parse_ratio)]
    bet: Option<Ratio>,
    /// The share of the bet that comes back [default: 86.3%]
    #[arg(long, value_name = "RATE", value_parser = parse_ratio)]
    pub(super) payout_rate: Option<Ratio>,
    /// The chance of an apple on a card [default: 9.6%]
    #[arg(long, value_name = "P")]
    pub(super) apple_rate: Option<Prob>,
    /// Stars a card [default: 0.042]
    #[arg(long, value_name = "P")]
    pub(super) star_rate: Option<Prob>,
    /// Apples that start a Wonder Chance [default: 7]
    #[arg(long, value_name = "N")]
    apples_per_wonder: Option<u32>,
    /// Heaven Challenges an hour [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_ratio)]
    heavens_per_hour: Option<Ratio>,
    /// Yen a medal [default: 2.8]
    #[arg(long, value_name = "N", value_parser = parse_ratio)]
    yen: Option<Ratio>,
    /// How often a kind of Wonder Chance comes [default: stardust=3, and 1 for the rest]
    #[arg(long, value_name = "KIND=N", value_delimiter = ',', value_parser = by_kind::<u32>)]
    mix: Vec<(Wonder, u32)>,
    /// The chance of clearing a kind [default: 1/8 for stardust and fantasy, and 1/7 for the rest]
    #[arg(long, value_name = "KIND=P", value_delimiter = ',', value_parser = by_kind::<Prob>)]
    clear_rate: Vec<(Wonder, Prob)>,
    /// The chance of then winning its jackpot [default: as `odds jpc` gives it]
    #[arg(long, value_name = "KIND=P", value_delimiter = ',', value_parser = by_kind::<Prob>)]
    jackpot_rate: Vec<(Wonder, Prob)>,
}

fn by_kind<T: FromStr<Err: std::error::Error + Send + Sync + 'static>>(
    text: &str,
) -> Result<(Wonder, T)> {
    let text = narrow(text);
    let (kind, value) =
        text.split_once('=').context("write the kind and its value, as in dream=1")?;
    Ok((kind.parse()?, value.trim().parse()?))
}

impl RateArgs {
    /// The rates that were given, over these.
    pub(super) fn over(&self, mut rates: Rates) -> Result<Rates> {
        fn set<T: Clone>(rate: &mut T, given: Option<&T>) {
            if let Some(given) = given {
                rate.clone_from(given);
            }
        }
        fn set_by_kind<T: Clone>(
            rates: &mut Rates,
            given: &[(Wonder, T)],
            rate: fn(&mut WonderRates) -> &mut T,
        ) {
            for (kind, wonder) in &mut rates.wonders {
                set(
                    rate(wonder),
                    given.iter().rfind(|(other, _)| other == kind).map(|(_, value)| value),
                );
            }
        }
        set(&mut rates.cards_per_round, self.cards.as_ref());
        set(&mut rates.minutes_per_round, self.minutes.as_ref());
        set(&mut rates.bet, self.bet.as_ref());
        set(&mut rates.payout_rate, self.payout_rate.as_ref());
        set(&mut rates.apple_rate, self.apple_rate.as_ref());
        set(&mut rates.star_rate, self.star_rate.as_ref());
        set(&mut rates.apples_per_wonder, self.apples_per_wonder.as_ref());
        set(&mut rates.heavens_per_hour, self.heavens_per_hour.as_ref());
        set(&mut rates.yen_per_medal, self.yen.as_ref());
        set_by_kind(&mut rates, &self.mix, |wonder| &mut wonder.weight);
        set_by_kind(&mut rates, &self.clear_rate, |wonder| &mut wonder.clear);
        set_by_kind(&mut rates, &self.jackpot_rate, |wonder| &mut wonder.jackpot);
        ensure!(
            rates.payout_rate <= ratio(MAX_PAYOUT_RATE, 1),
            "--payout-rate is over {MAX_PAYOUT_RATE}00%; write it as 86.3% or as 0.863"
        );
        Ok(rates)
    }

    pub(super) fn notes(&self, goal: &Goal) -> Vec<&'static str> {
        let given = |kind| self.jackpot_rate.iter().any(|&(other, _)| other == kind);
        let doubtful = [Wonder::Fantasy, Wonder::Sunshine, Wonder::Dream];
        let uses = |kind: Wonder| match goal {
            Goal::Jackpot(wanted) => *wanted == kind && !given(kind),
            Goal::PerJackpotChance(wanted, _) => *wanted == kind,
            Goal::EveryKind { won } | Goal::AllKindsButOne { won } => {
                !won.contains(&kind) && !given(kind)
            }
            _ => false,
        };
        [Some(DEFAULTS), doubtful.into_iter().any(uses).then_some(JACKPOTS)]
            .into_iter()
            .flatten()
            .collect()
    }
}
