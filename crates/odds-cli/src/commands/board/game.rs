//! `odds game`.

use std::path::PathBuf;

use animalotta_games::{
    AnyGame, Breakdown, Error, Listing, Measures, Rules,
    balloon::BingoBalloon,
    bomber::ChainBomber,
    flower::{FancyFlower, HappyFlower},
    garden::{BingoGarden, Pattern},
    honey::Honey,
    tree::Tree,
};
use anyhow::{Context, Result, ensure};

use super::{apple_note, apple_worths};
use crate::{
    Screen,
    args::{SimulationArgs, fresh_seed, load_rules},
    files,
    report::{Report, Table, Value},
};

const DEFAULT_TRIALS: u64 = 1_000_000;
/// A longer table shows people only every fifth case.
const MOST_CASES_SHOWN: usize = 20;

const EXAMPLES: &str = "\
Games:
  honey-eight, honey-five, happy-flower, fancy-flower, chain-bomber, bingo-elixir, bingo-garden,
  bingo-balloon, anima-tree, heaven-tree, or their Japanese names

A Chain Bomber card is nine rows of six cells, such as R, R12 or *7 for a bomb; the first picture of
--show is one. A Bingo Garden card is five rows of five numbers, with an F on each FREE one: F12.

Examples:
  odds game honey-eight --seed 1
  odds game happy-flower --sprouts 4
  odds game chain-bomber --rules chain-bomber-b --precision 0.002
  odds game chain-bomber --card-file my-card.txt
  odds game bingo-garden --card 5
  odds game fancy-flower --show --seed 7";

/// An AnimaLotta board game's payout rate, apples, stars and quests
///
/// The answer is exact where the game has an exact solver, unless --trials or --precision asks for a
/// simulation. Where the player has a choice, it is played for the best mean pay.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The game
    name: String,
    /// A preset, or a rules file [default: the game's name]
    #[arg(long, value_name = "NAME_OR_FILE")]
    rules: Option<String>,
    /// Draw one round, ball by ball
    #[arg(long, conflicts_with_all = ["trials", "precision"])]
    show: bool,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    simulation: SimulationArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "For some games only")]
struct Setup {
    /// The Flowers: deal every card this many sprouts
    #[arg(long, value_name = "N")]
    sprouts: Option<u32>,
    /// Chain Bomber and Bingo Garden: play on the card in this text file
    #[arg(long, value_name = "FILE", group = "which_card")]
    card_file: Option<PathBuf>,
    /// Bingo Garden: play on this card (1, 2, 5 or 8)
    #[arg(long, value_name = "N", group = "which_card")]
    card: Option<u32>,
    /// Bingo Garden: play on a card with these four FREE cells, such as 1,11,19,23
    #[arg(long, value_name = "CELLS", group = "which_card")]
    free: Option<Pattern>,
    /// Bingo Balloon: have this many balloons in every round (0 to 4)
    #[arg(long, value_name = "N")]
    balloons: Option<u32>,
    /// The Trees: the first floor's special number climbs this many floors (2 or 3)
    #[arg(long, value_name = "N")]
    jump: Option<u32>,
    /// Honey, with --show: begin the round after this many wins in a row
    #[arg(long, value_name = "N", requires = "show", conflicts_with_all = ["trials", "precision"])]
    streak: Option<u32>,
}

impl Setup {
    /// Sets the game up with each flag that it has, and refuses any flag that is left.
    fn game(mut self, listing: &Listing, rules: Option<&str>) -> Result<AnyGame> {
        fn with<G: Rules>(
            rules: &str,
            flag: &mut Option<u32>,
            set: fn(G, u32) -> Result<G, Error>,
        ) -> Result<G> {
            Ok(flag.take().into_iter().try_fold(load_rules(rules)?, set)?)
        }
        let name = rules.unwrap_or(listing.name());
        let game = match listing.name() {
            "honey-eight" | "honey-five" => {
                AnyGame::from(with(name, &mut self.streak, Honey::with_streak)?)
            }
            "happy-flower" => {
                AnyGame::from(with(name, &mut self.sprouts, HappyFlower::with_sprouts)?)
            }
            "fancy-flower" => {
                AnyGame::from(with(name, &mut self.sprouts, FancyFlower::with_sprouts)?)
            }
            "bingo-balloon" => {
                AnyGame::from(with(name, &mut self.balloons, BingoBalloon::with_balloons)?)
            }
            "anima-tree" | "heaven-tree" => {
                AnyGame::from(with(name, &mut self.jump, Tree::with_jump)?)
            }
            "chain-bomber" => {
                let game: ChainBomber = load_rules(name)?;
                AnyGame::from(
                    self.read_card(|text| game.clone().with_card(text.parse()?))?.unwrap_or(game),
                )
            }
            "bingo-garden" => {
                let game = with(name, &mut self.card, BingoGarden::with_card)?;
                let pattern = self.read_card(Pattern::of_card)?.or(self.free.take());
                AnyGame::from(pattern.into_iter().fold(game, BingoGarden::with_pattern))
            }
            _ => super::load(listing, rules)?,
        };
        for (flag, is_left) in [
            ("sprouts", self.sprouts.is_some()),
            ("card-file", self.card_file.is_some()),
            ("card", self.card.is_some()),
            ("free", self.free.is_some()),
            ("balloons", self.balloons.is_some()),
            ("jump", self.jump.is_some()),
            ("streak", self.streak.is_some()),
        ] {
            ensure!(
                !is_left,
                "--{flag} does not apply to {}; `odds game --help` says which games take it",
                listing.name()
            );
        }
        Ok(game)
    }

    fn read_card<T>(&mut self, read: impl FnOnce(&str) -> Result<T, Error>) -> Result<Option<T>> {
        let Some(path) = self.card_file.take() else { return Ok(None) };
        Ok(Some(read(&files::read_text(&path)?).with_context(|| path.display().to_string())?))
    }
}

impl Args {
    pub(crate) fn run(self, screen: &Screen) -> Result<Report> {
        let listing = super::find(&self.name)?;
        let card = self.setup.card.map(|card| format!("cards.{card}"));
        let has_own_card =
            card.is_some() || self.setup.free.is_some() || self.setup.card_file.is_some();
        let game = self.setup.game(listing, self.rules.as_deref())?;
        let report = if self.show {
            show(listing, &game, self.simulation.seed.unwrap_or_else(fresh_seed))
        } else {
            let simulation = self.simulation.simulation(DEFAULT_TRIALS, screen)?;
            let measure = if self.simulation.requested() {
                AnyGame::simulated_measures
            } else {
                AnyGame::measures
            };
            report(listing, game.sheet().name(), &measure(&game, &simulation))
        };
        let is_garden = listing.name() == "bingo-garden";
        let caveat = if is_garden && has_own_card {
            game.sheet().caveat_for(&["pays", card.as_deref().unwrap_or("pays")])
        } else {
            game.sheet().caveat()
        };
        Ok(report
            .data("game", listing.name())
            .data("rules", game.sheet().name())
            .notes(caveat)
            .notes(
                is_garden
                    .then_some([
                        super::garden::FITTED,
                        "The apple is assumed to mark a random line.",
                    ])
                    .into_iter()
                    .flatten(),
            ))
    }
}

fn show(listing: &Listing, game: &AnyGame, seed: u64) -> Report {
    let frames = game.show(seed);
    let table = Table::new("", [("caption", "Caption"), ("picture", "Picture")]);
    let table =
        table.rows(frames.iter().map(|frame| [frame.caption().into(), frame.picture().into()]));
    let mut report = Report::new(format!("A round of {}, from seed {seed}.", listing.title()));
    for frame in &frames {
        report = report.drawing(frame.to_string());
    }
    report.data("seed", seed).data("frames", table)
}

fn report(listing: &Listing, rules: &str, measures: &Measures) -> Report {
    let under =
        if rules == listing.name() { String::new() } else { format!(" under the rules {rules}") };
    let (title, win_rate) =
        (listing.title().to_owned() + &under, Value::chance(measures.win_rate.clone()));
    let payout_rate = measures.payout_rate.clone().map(Value::rate);
    let headline = match &payout_rate {
        Some(rate) => {
            format!("{title} pays back {rate} of the bet, and wins {win_rate} of its rounds.")
        }
        None => format!("{title} wins {win_rate} of its rounds. Its pays are unknown."),
    };
    let worths = apple_worths();
    let [by_post, by_means] =
        worths.each_ref().map(|worth| measures.payout_rate_with_apples(worth).map(Value::rate));
    let top_prize = measures.top_prize();
    let top_label = top_prize.map(|prize| format!("Top: {}", prize.name)).unwrap_or_default();

    let mut report = Report::new(headline)
        .notes(by_post.is_some().then(|| apple_note(&worths)))
        .field("payout_rate", "Payout rate", payout_rate)
        .field("win_rate", "Win rate", win_rate)
        .field("volatility", "Volatility, in bets", measures.volatility.clone().map(Value::number))
        .field("apple_rate", "Apple rate", measures.apple_rate.clone().map(Value::chance))
        .field("stars", "Stars a round", measures.stars.clone().map(Value::number))
        .field(
            "top_prize_rate",
            top_label,
            top_prize.map(|prize| Value::chance(prize.chance.clone())),
        )
        .field("payout_rate_with_apples_by_post", "With apples (post)", by_post)
        .field("payout_rate_with_apples", "With apples", by_means);
    if let Some(run) = &measures.run {
        report = report.simulated(run);
    }

    let quests =
        Table::new("", [("quest", "Quest"), ("description", "Condition"), ("chance", "Chance")]);
    report = report.table(
        "quests",
        quests.rows(measures.quests.iter().map(|quest| {
            [
                quest.name.as_str().into(),
                quest.description.as_str().into(),
                Value::chance(quest.chance.clone()),
            ]
        })),
    );
    for alike in measures.breakdowns.chunk_by(|a, b| a.by == b.by) {
        report =
            alike.iter().fold(report, |report, one| report.data(one.name, breakdown_data(one)));
        report = report.shown_table(breakdown_table(alike));
    }
    let trust =
        format!("Trust in the default rules is {}: {}.", listing.trust(), listing.evidence());
    report.data("trust", listing.trust().to_string()).notes(unknown_parts(measures)).note(trust)
}

fn unknown_parts(measures: &Measures) -> Option<String> {
    let parts = [("apples", &measures.apple_rate), ("stars", &measures.stars)];
    let unknown: Vec<&str> =
        parts.iter().filter(|part| part.1.is_none()).map(|part| part.0).collect();
    (!unknown.is_empty())
        .then(|| format!("No source says how this game gives {}.", unknown.join(" or ")))
}

fn case_value(case: &str) -> Value {
    case.parse::<u32>().map_or_else(|_| case.into(), Value::from)
}

fn breakdown_data(breakdown: &Breakdown) -> Table {
    let rows = breakdown
        .cases
        .iter()
        .map(|(case, figure)| [case_value(case), Value::rate(figure.clone())]);
    Table::new("", [("case", ""), ("figure", "")]).rows(rows)
}

/// Breakdowns over the same cases, side by side.
fn breakdown_table(alike: &[Breakdown]) -> Table {
    let capitalised = |label: &str| (label.to_owned(), label[..1].to_uppercase() + &label[1..]);
    let columns =
        [alike[0].by].into_iter().chain(alike.iter().map(|one| one.figure)).map(capitalised);
    let cases = &alike[0].cases;
    let is_shown = |case: &&str| cases.len() <= MOST_CASES_SHOWN || case.ends_with(['0', '5']);
    Table::new("", columns).rows(cases.iter().map(|(case, _)| case.as_str()).filter(is_shown).map(
        |case| {
            let figures = alike.iter().map(|one| one.case(case).cloned().map(Value::rate).into());
            [case_value(case)].into_iter().chain(figures).collect::<Vec<_>>()
        },
    ))
}
