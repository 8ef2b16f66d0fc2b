//! What `odds elixir solve`, `odds garden solve` and `odds balloon solve` share.

use std::{fmt::Display, path::PathBuf};

use animalotta_games::{Drawn, ENDINGS, Error, Objective, Pay, Rules, Solution, Solver, Way};
use anyhow::{Context, Result, ensure};
use prob_core::text::narrow;
use prob_core::{Ratio, ratio};

use crate::{
    args::load_rules,
    files,
    report::{Report, Table, Value},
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
    #[arg(long, value_name = "A,B,C,D,E")]
    pub(super) drawn: Option<Drawn>,
    /// Go for the best chance of this multiple of the bet or more, not for the best mean
    #[arg(long, value_name = "MULTIPLE")]
    at_least: Option<Pay>,
    /// Also give the mean in medals, for this bet
    #[arg(long, value_name = "MEDALS", value_parser = clap::value_parser!(u32).range(1..))]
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
    /// What to do, up to the choice: `Put the potion on`.
    pub(super) advice: &'static str,
    /// How many of the best choices people are shown, and programs given.
    pub(super) shown: usize,
    pub(super) listed: Option<usize>,
}

impl SolveArgs {
    pub(super) fn game<G: Rules>(&self, default: &str) -> Result<G> {
        load_rules(self.rules.as_deref().unwrap_or(default))
    }

    pub(super) fn has_board(&self) -> bool {
        self.file.is_some() || self.board.is_some()
    }

    pub(super) fn position<P>(
        &self,
        read: impl FnOnce(&str, Option<Drawn>) -> Result<P, Error>,
    ) -> Result<P> {
        if let Some(path) = &self.file {
            return read(&files::read_text(path)?, self.drawn)
                .with_context(|| path.display().to_string());
        }
        let board = self
            .board
            .as_ref()
            .context("the board is missing; give a file, or --board \"ROW / ROW / ...\"")?;
        let is_missing = self.drawn.is_none() && !narrow(board).to_lowercase().contains("drawn");
        ensure!(
            !is_missing,
            "the first five balls are missing; add --drawn, such as --drawn 3,8,12,19,25"
        );
        Ok(read(board, self.drawn)?)
    }

    pub(super) fn objective(&self) -> Objective {
        self.at_least.map_or(Objective::MeanPay, Objective::AtLeast)
    }

    /// The best choice, then whatever `picture` adds, then the next best and the endings that count.
    pub(super) fn report<S: Solver<Choice: Display>>(
        &self,
        solver: &S,
        position: &S::Position,
        naming: &Naming<S::Choice>,
        picture: impl FnOnce(Report, &Solution<S::Choice>) -> Result<Report>,
    ) -> Result<Report> {
        let solution = solver.solve(position, self.objective());
        let means = solver.solve(position, Objective::MeanPay);
        let medals = |mean: &Ratio| self.bet.map(|bet| Value::number(mean * ratio(bet, 1)));
        // Each choice with its chance, if that is the objective, its mean pay, and that in medals.
        let in_order: Vec<(S::Choice, [Value; 3])> = (solution.values().zip(means.values()))
            .map(|((choice, value), (_, mean))| {
                let (chance, medals) = (self.at_least.map(|_| Value::chance(value)), medals(&mean));
                (choice, [chance.into(), Value::number(mean), medals.into()])
            })
            .collect();
        let best = solution.ranked().take(naming.listed.unwrap_or(naming.shown));
        let choices: Vec<_> = best
            .filter_map(|(choice, _)| in_order.iter().find(|entry| entry.0 == choice).cloned())
            .collect();

        let [chance, mean, medals] = choices[0].1.clone();
        let worth = match (self.at_least, &medals) {
            (Some(pay), _) => format!("a {chance} chance of {pay} or more"),
            (None, Value::Absent) => format!("a mean pay of {mean} bets"),
            (None, medals) => format!("a mean pay of {mean} bets, or {medals} medals"),
        };
        let report = Report::new(format!("{} {}, for {worth}.", naming.advice, solution.best()))
            .data("best", (naming.value)(solution.best()))
            .data("chance", chance)
            .data("mean", mean)
            .data("medals", medals);

        let listed = if naming.listed.is_some() { &choices } else { &in_order };
        let listed = choice_table(naming.key, listed, naming.value);
        let shown = &choices[..naming.shown.min(choices.len())];
        let ways = solver.ways(position, solution.best(), self.objective());
        Ok(picture(report, &solution)?
            .shown_table(choice_table(naming.key, shown, |choice| choice.to_string().into()))
            .data(naming.list, listed.clone())
            .csv(listed)
            .data("endings", self.ways_table(&ways, usize::MAX))
            .shown_table(self.ways_table(&ways, WAYS_SHOWN)))
    }

    fn ways_table(&self, ways: &[Way], most: usize) -> Table {
        let (title, objective) =
            (format!("Which of the {ENDINGS} endings make its value"), self.objective());
        let adds = |value: Ratio| {
            if self.at_least.is_some() { Value::chance(value) } else { Value::number(value) }
        };
        let columns = [
            ("needs", "Needs"),
            ("lines", "Lines"),
            ("multiplier", "Multiplier"),
            ("pay", "Pay"),
            ("endings", "Endings"),
            ("adds", "Adds"),
        ];
        let (listed, rest) = ways.split_at(most.min(ways.len()));
        let rows = listed.iter().map(|way| {
            [
                Value::list(way.needs.iter().copied()),
                way.finish.lines.to_string().into(),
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
                "any other".into(),
                Value::Absent,
                Value::Absent,
                endings.into(),
                adds(value),
            ]
        });
        Table::new(title, columns).rows(rows.chain(others))
    }
}

/// Leaves out the figures that were not asked for.
fn choice_table<C: Copy>(
    key: &str,
    choices: &[(C, [Value; 3])],
    name: impl Fn(C) -> Value,
) -> Table {
    let figures = [("chance", "Chance"), ("mean", "Mean pay"), ("medals", "Medals")];
    let asked = || (0..figures.len()).filter(|&figure| choices[0].1[figure] != Value::Absent);
    let columns = [(key, "Choice")].into_iter().chain(asked().map(|figure| figures[figure]));
    Table::new("", columns).rows(choices.iter().map(|(choice, values)| {
        [name(*choice)]
            .into_iter()
            .chain(asked().map(|figure| values[figure].clone()))
            .collect::<Vec<_>>()
    }))
}
