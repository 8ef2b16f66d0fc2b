//! What `odds elixir solve`, `odds garden solve` and `odds balloon solve` share.

use std::path::PathBuf;

use animalotta_games::{Drawn, ENDINGS, Error, Objective, Pay, Rules, Solution, Solver, Way};
use odds_report::{Report, Table, Value};
use prob_core::{Message, Ratio, ToMessage, message, ratio, text::narrow};

use crate::{
    Problem,
    context::Context,
    input::{rules, text::parse_file},
    problem::{Result, ensure},
    values::{parsed, whole_in},
};

const WAYS_SHOWN: usize = 8;

#[derive(Debug, clap::Args)]
pub(crate) struct SolveArgs {
    /// A text file with the board, or - for standard input
    #[arg(conflicts_with = "board")]
    file: Option<PathBuf>,
    /// The board itself, with / between its rows
    #[arg(long, value_name = "ROWS")]
    board: Option<String>,
    /// The first five balls, unless the board has a line such as "drawn: 1 2 3 4 5"
    #[arg(long, value_name = "A,B,C,D,E", value_parser = parsed::<Drawn>)]
    pub(super) drawn: Option<Drawn>,
    /// Go for the best chance of this multiple of the bet or more, not for the best mean
    #[arg(long, value_name = "MULTIPLE", value_parser = parsed::<Pay>)]
    at_least: Option<Pay>,
    /// Also give the mean in medals, for this bet
    #[arg(long, value_name = "MEDALS", value_parser = whole_in(1..=u32::MAX))]
    bet: Option<u32>,
    /// A preset, or a rules file [default: the game's name]
    #[arg(long, value_name = "NAME_OR_FILE")]
    rules: Option<String>,
}

/// How a game's choices are named for programs.
pub(super) struct Naming<C> {
    /// The key of the list of choices, and of the choice in each entry.
    pub(super) list: &'static str,
    pub(super) key: &'static str,
    pub(super) value: fn(C) -> Value,
    /// The sentence that tells the player to make a choice.
    pub(super) advice: fn(C) -> Message,
    /// How many of the best choices people are shown, and programs given.
    pub(super) shown: usize,
    pub(super) listed: Option<usize>,
}

/// A choice of cells, after the numbers that they show, which are what the player sees.
pub(super) fn with_numbers(
    cells: impl ToMessage,
    numbers: impl IntoIterator<Item = impl ToMessage>,
) -> Message {
    message!("{numbers}, on {cells}", numbers = Message::list(numbers), cells)
}

/// A choice with its mean pay, and with the other figures that were asked for.
#[derive(Clone)]
struct Valued<C> {
    choice: C,
    chance: Option<Value>,
    mean: Value,
    medals: Option<Value>,
}

impl SolveArgs {
    pub(super) fn game<G: Rules>(&self, default: &str, context: &Context) -> Result<G> {
        rules::load(context, self.rules.as_deref().unwrap_or(default))
    }

    pub(super) fn has_board(&self) -> bool {
        self.file.is_some() || self.board.is_some()
    }

    pub(super) fn position<P>(
        &self,
        context: &Context,
        read: impl FnOnce(&str, Option<Drawn>) -> Result<P, Error>,
    ) -> Result<P> {
        if let Some(path) = &self.file {
            return parse_file(context.host, path, |text| read(text, self.drawn));
        }
        let Some(board) = &self.board else {
            let cause =
                message!("the board is missing; give a file, or --board \"ROW / ROW / ...\"");
            return Err(Problem::of_flag("board", cause));
        };
        let is_missing = self.drawn.is_none() && !narrow(board).to_lowercase().contains("drawn");
        ensure!(
            !is_missing,
            Problem::of_flag(
                "drawn",
                message!(
                    "the first five balls are missing; add --drawn, such as --drawn 3,8,12,19,25"
                )
            ),
        );
        Ok(read(board, self.drawn)?)
    }

    pub(super) fn objective(&self) -> Objective {
        self.at_least.map_or(Objective::MeanPay, Objective::AtLeast)
    }

    /// The best choice, then whatever `picture` adds, then the next best and the endings that count.
    /// `describe` names a choice in the table for people.
    pub(super) fn report<S: Solver>(
        &self,
        solver: &S,
        position: &S::Position,
        naming: &Naming<S::Choice>,
        describe: impl Fn(S::Choice) -> Message,
        picture: impl FnOnce(Report, &Solution<S::Choice>) -> Report,
    ) -> Report {
        let solution = solver.solve(position, self.objective());
        let means = solver.solve(position, Objective::MeanPay);
        let valued = |(choice, value): (S::Choice, Ratio)| {
            let mean = means.value(choice)?;
            Some(Valued {
                choice,
                chance: self.at_least.map(|_| Value::chance(value)),
                medals: self.bet.map(|bet| Value::number(&mean * ratio(bet, 1))),
                mean: Value::number(mean),
            })
        };
        let best = solution.ranked().take(naming.listed.unwrap_or(naming.shown));
        let ranked: Vec<_> = best.filter_map(valued).collect();

        let Valued { choice, chance, mean, medals } = ranked[0].clone();
        let worth = match (self.at_least.zip(chance.as_ref()), &medals) {
            (Some((pay, chance)), _) => {
                message!("That gives a {chance} chance of {pay} or more.", chance, pay)
            }
            (None, None) => message!("That pays {mean} bets on average.", mean),
            (None, Some(medals)) => {
                message!("That pays {mean} bets on average, or {medals} medals.", mean, medals)
            }
        };
        let headline = message!("{advice} {worth}", advice = (naming.advice)(choice), worth);
        let report = Report::new(headline)
            .data("best", (naming.value)(choice))
            .data("chance", chance)
            .data("mean", mean)
            .data("medals", medals);

        let listed = match naming.listed {
            Some(_) => ranked.clone(),
            None => solution.values().filter_map(valued).collect(),
        };
        let listed = self.choice_table(naming.key, &listed, naming.value);
        let shown = &ranked[..naming.shown.min(ranked.len())];
        let ways = solver.ways(position, choice, self.objective());
        picture(report, &solution)
            .shown_table(self.choice_table(naming.key, shown, |choice| describe(choice).into()))
            .data(naming.list, listed.clone())
            .csv(listed)
            .data("endings", self.ways_table(&ways, usize::MAX))
            .shown_table(self.ways_table(&ways, WAYS_SHOWN))
    }

    /// Leaves out the figures that were not asked for.
    fn choice_table<C: Copy>(
        &self,
        key: &str,
        choices: &[Valued<C>],
        name: impl Fn(C) -> Value,
    ) -> Table {
        let columns = [
            Some((key, message!("Choice"))),
            self.at_least.map(|_| ("chance", message!("Chance"))),
            Some(("mean", message!("Mean pay"))),
            self.bet.map(|_| ("medals", message!("Medals"))),
        ];
        Table::new(columns.into_iter().flatten()).rows(choices.iter().cloned().map(|it| {
            [Some(name(it.choice)), it.chance, Some(it.mean), it.medals].into_iter().flatten()
        }))
    }

    fn ways_table(&self, ways: &[Way], most: usize) -> Table {
        let (title, objective) =
            (message!("Which of the {ENDINGS} endings make its value", ENDINGS), self.objective());
        let adds = |value: Ratio| {
            if self.at_least.is_some() { Value::chance(value) } else { Value::number(value) }
        };
        let columns = [
            ("needs", message!("Needs")),
            ("lines", message!("Lines")),
            ("multiplier", message!("Multiplier")),
            ("pay", message!("Pay")),
            ("endings", message!("Endings")),
            ("adds", message!("Adds")),
        ];
        let (listed, rest) = ways.split_at(most.min(ways.len()));
        let rows = listed.iter().map(|way| {
            [
                Value::list(way.needs.iter().copied()),
                way.finish.lines.to_message().into(),
                way.finish.multiplier.into(),
                Value::number(way.finish.pay.to_ratio()),
                way.endings.into(),
                adds(way.value(objective)),
            ]
        });
        let others = (!rest.is_empty()).then(|| {
            let endings: u32 = rest.iter().map(|way| way.endings).sum();
            let value = rest.iter().map(|way| way.value(objective)).sum();
            [
                Value::Absent,
                message!("any other").into(),
                Value::Absent,
                Value::Absent,
                endings.into(),
                adds(value),
            ]
        });
        Table::new(columns).titled(title).rows(rows.chain(others))
    }
}
