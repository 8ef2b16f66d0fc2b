//! `odds quests`.

use std::collections::BTreeMap;

use animalotta_games::{GAMES, Listing, Measures, QuestOdds};
use odds_report::{Report, Table, Value};
use prob_core::{Message, Quantity, Ratio, message, parse_ratio, ratio, text::narrow};

use super::{
    setup::quest_caveat,
    shared::{WIN_3X, describe_runs, find},
};
use crate::{
    Problem,
    context::Context,
    input::rules::load_game,
    problem::{Result, ensure},
    simulator::SimulationArgs,
    values::whole_in,
    views::named,
};

const DEFAULT_TRIALS: u64 = 200_000;
const MAX_REWARD: u32 = 1_000_000_000;

const EXAMPLES: &str = "\
Examples:
  odds quests happy-flower --rounds 5
  odds quests all:win-3x
  odds quests happy-flower:four-at-once=400 fancy-flower:centre-four=1000 --rounds 10 --cards 14";

/// The chance of each AnimaLotta quest, and which one on offer to take
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// GAME for all its quests, or GAME:QUEST for one; add =REWARD to rank by chance times reward.
    /// GAME may be `all` [default: all]
    offers: Vec<String>,
    /// How many rounds a quest allows
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = whole_in(1..=1_000_000))]
    rounds: u32,
    /// How many cards you play in each round
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = whole_in(1..=100))]
    cards: u32,
    /// A preset or a rules file, if every offer is for one game
    #[arg(long, value_name = "NAME_OR_FILE")]
    rules: Option<String>,
    #[command(flatten)]
    simulation: SimulationArgs,
}

struct Offer {
    games: &'static [Listing],
    quest: Option<String>,
    reward: Option<Ratio>,
}

impl Offer {
    fn parse(text: &str) -> Result<Self> {
        let text = narrow(text);
        let (what, reward) =
            text.split_once('=').map_or((&*text, None), |(what, n)| (what, Some(n)));
        let (game, quest) =
            what.split_once(':').map_or((what, None), |(game, quest)| (game, Some(quest)));
        let reward = reward
            .map(parse_ratio)
            .transpose()
            .map_err(|error| Problem::from(error).about(message!("the reward")))?;
        let allowed = ratio(0, 1)..=ratio(MAX_REWARD, 1);
        ensure!(
            reward.iter().all(|reward| allowed.contains(reward)),
            message!("give a reward from 0 to {MAX_REWARD}", MAX_REWARD),
        );
        let games = if game == "all" { GAMES } else { std::slice::from_ref(find(game)?) };
        Ok(Self { games, quest: quest.map(str::to_owned), reward })
    }

    /// Its quests, each with its game. Of several games, those that lack the quest are passed over.
    fn quests<'a>(
        &self,
        measures: &'a BTreeMap<&str, Measures>,
    ) -> Result<Vec<(&'static str, &'a QuestOdds)>> {
        let (mut found, mut lacking) = (Vec::new(), None);
        for game in self.games.iter().map(Listing::name) {
            match self.quest.as_ref().map(|name| measures[game].quest(name)) {
                None => found.extend(measures[game].quests.iter().map(|quest| (game, quest))),
                Some(Ok(quest)) => found.push((game, quest)),
                Some(Err(unknown)) if unknown.name() == WIN_3X => {
                    let cause = message!(
                        "the pays of {game} are unknown, so it has no win-3x",
                        game = named(game)
                    );
                    lacking = lacking.or(Some(cause.into()));
                }
                Some(Err(unknown)) => {
                    lacking = lacking.or(Some(Problem::from(unknown).about(named(game))));
                }
            }
        }
        lacking.filter(|_| found.is_empty()).map_or(Ok(found), Err)
    }
}

struct Ranked<'a> {
    game: &'static str,
    quest: &'a QuestOdds,
    within: Quantity,
    reward: Option<&'a Ratio>,
}

impl Ranked<'_> {
    fn mean_reward(&self) -> Option<Quantity> {
        Some(self.within.times(self.reward?))
    }

    /// Over many rounds several chances round to 1, and the one-round chance still tells them apart.
    fn rank(&self) -> [f64; 2] {
        [self.mean_reward().map_or(0.0, |mean| mean.value()), self.quest.chance.value()]
    }
}

impl Args {
    pub(crate) fn answer(self, context: &Context) -> Result<Report> {
        let texts = if self.offers.is_empty() { vec!["all".to_owned()] } else { self.offers };
        let offers: Vec<Offer> =
            texts.iter().map(|text| Offer::parse(text)).collect::<Result<_>>()?;
        let rewarded = offers[0].reward.is_some();
        ensure!(
            offers.iter().all(|offer| offer.reward.is_some() == rewarded),
            message!("give every offer a reward, or none"),
        );
        let games: BTreeMap<_, _> =
            offers.iter().flat_map(|offer| offer.games).map(|game| (game.name(), game)).collect();
        ensure!(
            self.rules.is_none() || games.len() == 1,
            message!("--rules needs every offer to be for one game"),
        );

        let (mut measures, mut notes) = (BTreeMap::new(), Vec::new());
        for (&name, listing) in &games {
            let game = load_game(context, listing, self.rules.as_deref())?;
            let simulation = context.simulator.simulation(&self.simulation, DEFAULT_TRIALS)?;
            measures.insert(name, context.measures(listing, &game, &simulation));
            notes.extend(game.sheet().caveat_message());
        }
        if notes.len() > 1 {
            notes = vec![message!(
                "These rest on fitted or assumed rules. `odds game NAME` says which, and how to replace them."
            )];
        }
        notes.extend(games.values().filter_map(|listing| quest_caveat(listing)));

        let mut ranking = Vec::new();
        for offer in &offers {
            ranking.extend(offer.quests(&measures)?.into_iter().map(|(game, quest)| Ranked {
                game,
                quest,
                within: quest.within(self.rounds * self.cards),
                reward: offer.reward.as_ref(),
            }));
        }
        ranking
            .sort_by(|a, b| b.rank().partial_cmp(&a.rank()).unwrap_or(std::cmp::Ordering::Equal));

        let span = match (self.rounds, self.cards) {
            (1, 1) => message!("1 round"),
            (rounds, 1) => message!("{rounds} rounds", rounds),
            (rounds, cards) => message!("{rounds} x {cards} cards", rounds, cards),
        };
        let report =
            describe_runs(report(&ranking, &span), measures.values(), &self.simulation, context);
        Ok(report.data("rounds", self.rounds).data("cards", self.cards).notes(notes))
    }
}

fn report(ranking: &[Ranked<'_>], span: &Message) -> Report {
    let best = &ranking[0];
    let (game, quest, chance) =
        (named(best.game), &best.quest.name, Value::chance(best.within.clone()));
    let (headline, figures): (_, &[_]) = match best.mean_reward().map(Value::number) {
        Some(mean) => (
            message!(
                "Take {game}:{quest}: {chance} within {span}, for a mean reward of {mean}.",
                game,
                quest,
                chance,
                span,
                mean,
            ),
            &["chance", "within", "mean_reward"],
        ),
        None => (
            message!(
                "The likeliest is {game}:{quest}: {chance} within {span}.",
                game,
                quest,
                chance,
                span
            ),
            &["chance", "within"],
        ),
    };

    let columns = [
        ("game", message!("Game")),
        ("quest", message!("Quest")),
        ("chance", message!("On one card")),
        ("within", message!("Within {span}", span)),
        ("mean_reward", message!("Mean reward")),
        ("description", message!("Condition")),
        ("difficulty", message!("Difficulty")),
    ];
    let all = Table::new(columns).rows(ranking.iter().map(|ranked| {
        [
            named(ranked.game).into(),
            ranked.quest.name.as_str().into(),
            Value::chance(ranked.quest.chance.clone()),
            Value::rate(ranked.within.clone()),
            ranked.mean_reward().map(Value::number).into(),
            ranked.quest.description_message().into(),
            ranked.quest.difficulty.into(),
        ]
    }));
    Report::new(headline)
        .shown_table(all.only(&[&["game", "quest"], figures, &["description"]].concat()))
        .data("quests", all.clone())
        .csv(all)
}
