//! `odds quests`.

use std::collections::BTreeMap;

use animalotta_games::{GAMES, Listing, Measures, QuestOdds};
use anyhow::{Context, Result, ensure};
use prob_core::{Quantity, Ratio, parse_ratio, ratio, text::narrow, to_f64};

use super::Measurer;
use crate::{
    Screen,
    args::SimulationArgs,
    report::{Report, Table, Value},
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
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    rounds: u32,
    /// How many cards you play in each round
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=100))]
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
        let reward = reward.map(parse_ratio).transpose().context("a reward is a number")?;
        let allowed = ratio(0, 1)..=ratio(MAX_REWARD, 1);
        ensure!(
            reward.iter().all(|reward| allowed.contains(reward)),
            "give a reward from 0 to {MAX_REWARD}"
        );
        let games = if game == "all" { GAMES } else { std::slice::from_ref(super::find(game)?) };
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
                Some(Err(unknown)) if unknown.name() == "win-3x" => {
                    lacking = lacking.or(Some(anyhow::anyhow!(
                        "the pays of {game} are unknown, so it has no win-3x"
                    )));
                }
                Some(Err(unknown)) => {
                    lacking = lacking.or(Some(anyhow::Error::new(unknown).context(game)));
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
        let reward = self.reward?;
        let scaled = |chance: f64| chance * to_f64(reward);
        Some(match &self.within {
            Quantity::Exact(chance) => (chance * reward).into(),
            Quantity::Simulated(estimate) => estimate.map(scaled).into(),
            other => {
                Quantity::Approximate { value: scaled(other.value()), tolerance: scaled(1e-12) }
            }
        })
    }

    /// Over many rounds several chances round to 1, and the one-round chance still tells them apart.
    fn rank(&self) -> [f64; 2] {
        [self.mean_reward().map_or(0.0, |mean| mean.value()), self.quest.chance.value()]
    }
}

impl Args {
    pub(crate) fn run(self, screen: &Screen) -> Result<Report> {
        let texts = if self.offers.is_empty() { vec!["all".to_owned()] } else { self.offers };
        let offers: Vec<Offer> =
            texts.iter().map(|text| Offer::parse(text)).collect::<Result<_>>()?;
        let rewarded = offers[0].reward.is_some();
        ensure!(
            offers.iter().all(|offer| offer.reward.is_some() == rewarded),
            "give every offer a reward, or none"
        );
        let games: BTreeMap<_, _> =
            offers.iter().flat_map(|offer| offer.games).map(|game| (game.name(), game)).collect();
        ensure!(
            self.rules.is_none() || games.len() == 1,
            "--rules needs every offer to be for one game"
        );

        let gauge = Measurer::new(self.simulation, DEFAULT_TRIALS, screen);
        let (mut measures, mut notes) = (BTreeMap::new(), Vec::new());
        for (&name, listing) in &games {
            let game = super::load(listing, self.rules.as_deref())?;
            measures.insert(name, gauge.measure(&game)?);
            notes.extend(game.sheet().caveat());
        }
        if notes.len() > 1 {
            notes = vec!["These rest on fitted or assumed rules. `odds game NAME` says which, and how to replace them.".into()];
        }
        if games.keys().any(|name| name.starts_with("honey")) {
            notes.push(
                "Honey's chances are those of a round in the long run, not of one after a loss."
                    .into(),
            );
        }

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
            (1, 1) => "1 round".to_owned(),
            (rounds, 1) => format!("{rounds} rounds"),
            (rounds, cards) => format!("{rounds} x {cards} cards"),
        };
        let runs = measures.values().filter_map(|measures| measures.run.as_ref());
        let report = report(&ranking, &span).simulated_each(runs);
        Ok(report.data("rounds", self.rounds).data("cards", self.cards).notes(notes))
    }
}

fn report(ranking: &[Ranked<'_>], span: &str) -> Report {
    let Ranked { game, quest, within, .. } = &ranking[0];
    let chance = format!("{} within {span}", Value::chance(within.clone()));
    let headline = match ranking[0].mean_reward().map(Value::number) {
        Some(mean) => format!("Take {game}:{}: {chance}, for a mean reward of {mean}.", quest.name),
        None => format!("The likeliest is {game}:{}: {chance}.", quest.name),
    };

    let columns = [
        ("game", "Game"),
        ("quest", "Quest"),
        ("chance", "On one card"),
        ("within", &format!("Within {span}")),
        ("mean_reward", "Mean reward"),
        ("description", "Condition"),
        ("difficulty", "Stars"),
    ];
    let row = |ranked: &Ranked<'_>| {
        [
            ranked.game.into(),
            ranked.quest.name.as_str().into(),
            Value::chance(ranked.quest.chance.clone()),
            Value::rate(ranked.within.clone()),
            ranked.mean_reward().map(Value::number).into(),
            ranked.quest.description.as_str().into(),
            ranked.quest.difficulty.into(),
        ]
    };
    let last = if ranking[0].reward.is_some() { 4 } else { 5 };
    let shown = [0, 1, 2, 3, last];
    let cells = |row: [Value; 7]| shown.map(|column| row[column].clone());
    let all = Table::new("", columns).rows(ranking.iter().map(row));
    Report::new(headline)
        .shown_table(
            Table::new("", shown.map(|column| columns[column]))
                .rows(ranking.iter().map(row).map(cells)),
        )
        .data("quests", all.clone())
        .csv(all)
}
