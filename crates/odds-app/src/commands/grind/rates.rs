//! The rates of `odds grind`.

use animalotta_jpc::{
    Wonder,
    grind::{Goal, Rates},
};
use prob_core::{Message, Prob, Ratio, message, ratio};

use crate::{
    Problem,
    problem::{Result, ensure},
    values::{List, fraction, parsed, whole},
};

const DEFAULTS: Message = message!(
    "The rates that you did not give are published inputs: a blogger's pace, his Happy Flower unless you gave --game, and the Wonder Chances that he saw (https://monnpare.blogspot.com/2026/04/jp.html)."
);
const JACKPOTS: Message = message!(
    "Fantasy's chances are published inputs, since its rules are unknown. Sunshine's and Dream's rest on fitted rules."
);
/// A payout rate above this is surely a percentage without its sign.
const MAX_PAYOUT_RATE: u32 = 10;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Rates")]
pub(super) struct RateArgs {
    /// Cards played at once [default: 14]
    #[arg(long, value_name = "N", value_parser = whole::<u32>)]
    cards: Option<u32>,
    /// Minutes a round [default: 2]
    #[arg(long, value_name = "N", value_parser = fraction)]
    minutes: Option<Ratio>,
    /// Medals bet on each card [default: 10]
    #[arg(long, value_name = "N", value_parser = fraction)]
    bet: Option<Ratio>,
    /// The share of the bet that comes back [default: 86.3%]
    #[arg(long, value_name = "RATE", value_parser = fraction)]
    pub(super) payout_rate: Option<Ratio>,
    /// The chance of an apple on a card [default: 9.6%]
    #[arg(long, value_name = "P", value_parser = parsed::<Prob>)]
    pub(super) apple_rate: Option<Prob>,
    /// Stars a card [default: 0.042]
    #[arg(long, value_name = "P", value_parser = parsed::<Prob>)]
    pub(super) star_rate: Option<Prob>,
    /// Apples that start a Wonder Chance [default: 7]
    #[arg(long, value_name = "N", value_parser = whole::<u32>)]
    apples_per_wonder: Option<u32>,
    /// Heaven Challenges an hour [default: 1]
    #[arg(long, value_name = "N", value_parser = fraction)]
    heavens_per_hour: Option<Ratio>,
    /// Yen a medal [default: 2.8]
    #[arg(long, value_name = "N", value_parser = fraction)]
    yen: Option<Ratio>,
    /// How often a kind of Wonder Chance comes [default: stardust=3, and 1 for the rest]
    #[arg(long, value_name = "KIND=N", value_parser = List::of(|text| by_kind(text, whole::<u32>)))]
    mix: Vec<List<ByKind<u32>>>,
    /// The chance of clearing a kind [default: 1/8 for stardust and fantasy, and 1/7 for the rest]
    #[arg(long, value_name = "KIND=P", value_parser = List::of(|text| by_kind(text, parsed::<Prob>)))]
    clear_rate: Vec<List<ByKind<Prob>>>,
    /// The chance of then winning its jackpot [default: as `odds jpc` gives it]
    #[arg(long, value_name = "KIND=P", value_parser = List::of(|text| by_kind(text, parsed::<Prob>)))]
    jackpot_rate: Vec<List<ByKind<Prob>>>,
}

/// A rate for one kind of jackpot, with its text to quote.
#[derive(Clone, Debug)]
struct ByKind<T> {
    kind: Wonder,
    rate: T,
    typed: String,
}

fn by_kind<T>(text: &str, read: fn(&str) -> Result<T>) -> Result<ByKind<T>> {
    let (kind, rate) =
        text.split_once('=').ok_or(message!("write the kind and its value, as in dream=1"))?;
    Ok(ByKind { kind: kind.parse()?, rate: read(rate)?, typed: rate.trim().to_owned() })
}

/// What a flag gives for one kind, in the order given. The last is the one that counts.
fn given_for<T>(flag: &[List<ByKind<T>>], kind: Wonder) -> Vec<&ByKind<T>>
where
    T: Clone + Send + Sync + 'static,
{
    flag.iter().flat_map(List::items).filter(|given| given.kind == kind).collect()
}

/// A note for each kind that the flag of this name gives more than once.
fn repeats<T: Clone + Send + Sync + 'static>(
    flag: &str,
    given: &[List<ByKind<T>>],
) -> Vec<Message> {
    let note = |&kind: &Wonder| match given_for(given, kind)[..] {
        [_, .., last] => Some(message!(
            "--{flag} gives {kind} more than once. The last, {value}, is used.",
            flag,
            kind,
            value = last.typed,
        )),
        _ => None,
    };
    Wonder::ALL.iter().filter_map(note).collect()
}

impl RateArgs {
    /// The rates that were given, over these.
    pub(super) fn over(&self, mut rates: Rates) -> Result<Rates> {
        fn set<T: Clone>(rate: &mut T, given: Option<&T>) {
            if let Some(given) = given {
                rate.clone_from(given);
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
        for (&kind, wonder) in &mut rates.wonders {
            set(&mut wonder.weight, given_for(&self.mix, kind).last().map(|it| &it.rate));
            set(&mut wonder.clear, given_for(&self.clear_rate, kind).last().map(|it| &it.rate));
            set(&mut wonder.jackpot, given_for(&self.jackpot_rate, kind).last().map(|it| &it.rate));
        }
        ensure!(
            rates.payout_rate <= ratio(MAX_PAYOUT_RATE, 1),
            Problem::of_flag(
                "payout-rate",
                message!(
                    "--payout-rate is over {most}%; write it as 86.3% or as 0.863",
                    most = 100 * MAX_PAYOUT_RATE
                ),
            ),
        );
        Ok(rates)
    }

    pub(super) fn notes(&self, goal: &Goal) -> Vec<Message> {
        let given = |kind| !given_for(&self.jackpot_rate, kind).is_empty();
        let doubtful = [Wonder::Fantasy, Wonder::Sunshine, Wonder::Dream];
        let uses = |kind: Wonder| match goal {
            Goal::Jackpot(wanted) => *wanted == kind && !given(kind),
            Goal::PerJackpotChance(wanted, _) => *wanted == kind,
            Goal::EveryKind { won } | Goal::AllKindsButOne { won } => {
                !won.contains(&kind) && !given(kind)
            }
            _ => false,
        };
        let mut notes = vec![DEFAULTS];
        notes.extend(doubtful.into_iter().any(uses).then_some(JACKPOTS));
        notes.extend(repeats("mix", &self.mix));
        notes.extend(repeats("clear-rate", &self.clear_rate));
        notes.extend(repeats("jackpot-rate", &self.jackpot_rate));
        notes
    }
}
