//! `odds dice` and `odds roll`.

mod bins;
mod histogram;
mod levels;
mod notation;
mod question;
pub(super) mod roll;
mod totals;
mod words;

use anyhow::{Result, bail, ensure};
pub(super) use levels::burst_figures;
use notation::NotationArgs;
pub(super) use notation::{cap_figure, one_of, pointing_at};
use question::{Question, Show};
use totals::Totals;
use trpg_dice::{Line, Outcome};

use crate::{
    Screen,
    args::SvgArg,
    report::{Format, Report, Value},
};

const MOST_COMPARED: usize = 8;

const EXAMPLES: &str = "\
Examples:
  odds dice 4d6kh3
  odds dice '2d20kh1+5' --at-least 15
  odds dice 2d6 1d12 '1d8!' --show at-least --svg damage.svg
  odds dice '5d10>8' --dialect roll20
  odds dice 'CC(1)<=50h'
  odds dice 'CCB<=65' --edition 6

Notation:
  3d6  d%  4dF  2d[1,1,2]  d66  (1d4)d6     dice
  + - * /  < <= = <> >= >                   / rounds down, /2U up, /2R to the nearest
  min() max() abs() floor() ceil() round()  functions
  kh3 kl1 dh1 dl1                           keep or drop the highest or lowest
  ro1  rr<3                                 reroll once, or until the test fails
  !  !!  xo  !>=5                           explode: into new dice, the same die, or once
  min2  max5                                clamp each die
  cs>=8  cs>=8f1  5b10>=8                   count successes, less failures
  {1d8,1d6}kh1  {3d6+3d8}kh4                a group, or one pool of dice
  CC<=50  CBR(50,60)  FAR(25,70,98)         Call of Cthulhu; in the 6th edition also CCB, RES";

/// The exact odds of a dice expression, or of several side by side
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// What you would type at the table; quote it, since the shell reads < > ! * and brackets
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    first: String,
    /// More expressions, to compare with the first
    #[arg(value_name = "OTHERS")]
    others: Vec<String>,
    #[command(flatten)]
    question: Question,
    /// What the bars measure; JSON and CSV gain that column
    #[arg(long, value_enum, default_value_t)]
    show: Show,
    #[command(flatten)]
    svg: SvgArg,
    #[command(flatten)]
    notation: NotationArgs,
}

impl Args {
    pub(crate) fn run(self, screen: &Screen, format: Format) -> Result<Report> {
        ensure!(self.others.len() < MOST_COMPARED, "compare at most {MOST_COMPARED} expressions");
        let parser = self.notation.parser()?;
        let first = parser.line(&self.first).map_err(|error| pointing_at(&self.first, &error));
        let others = self.others.iter().map(|text| words::another_line(&parser, text));
        let lines = [first].into_iter().chain(others).collect::<Result<Vec<_>>>()?;
        let texts = || [&self.first].into_iter().chain(&self.others);

        let (mut totals, mut levels) = (Vec::new(), Vec::new());
        for (text, line) in texts().zip(&lines) {
            let placed = |error| pointing_at(text, &error);
            if let Some(expression) = line.expression() {
                let dist = expression.distribution().map_err(placed)?;
                let explosions = self.notation.explosion_figures(expression);
                totals.push(Totals::new(line, dist, explosions));
                continue;
            }
            let outcomes = line.distribution().map_err(placed)?;
            if outcomes.min().number().is_some() {
                let dist = outcomes.map(|outcome| outcome.number().unwrap_or_default());
                let bursts = outcomes.repeat_until(|outcome| match outcome {
                    Outcome::Burst(burst) => Some(*burst),
                    _ => None,
                });
                let figures = bursts.map(|bursts| burst_figures(&bursts)).unwrap_or_default();
                totals.push(Totals::new(line, dist, Extras { figures, notes: Vec::new() }));
            } else {
                levels.push((line, outcomes));
            }
        }
        let report = match (totals.is_empty(), levels.is_empty()) {
            (false, true) => {
                let view =
                    totals::View { question: &self.question, show: self.show, screen, format };
                view.report(&totals, &self.svg)?
            }
            (true, false) => {
                let plain = self.question.is_empty() && self.show == Show::Exactly;
                ensure!(plain, "`{}` gives levels, not totals; ask with no more flags", lines[0]);
                levels::report(&levels, &self.svg)?
            }
            _ => bail!("totals cannot be compared with levels of success; ask for each apart"),
        };
        Ok(report.notes(lines.iter().flat_map(Line::notes).map(ToString::to_string)))
    }
}

/// A key for programs, a label for people, and a value.
pub(super) type Figure = (&'static str, &'static str, Value);

/// What one kind of line has to say besides its distribution.
#[derive(Debug, Default)]
struct Extras {
    figures: Vec<Figure>,
    notes: Vec<String>,
}

/// What programs are told of any line.
fn identity(line: &Line) -> [(&'static str, Value); 2] {
    [("reading", line.to_string().into()), ("comment", line.comment().into())]
}

/// The reading, with the comment after it.
fn title(line: &Line) -> String {
    line.comment().map_or_else(|| line.to_string(), |comment| format!("{line} ({comment})"))
}

/// One line's keys stand at the top level, and several lines' in a list.
fn with_data(report: Report, mut lines: Vec<Vec<(&'static str, Value)>>) -> Report {
    if lines.len() > 1 {
        return report.data("expressions", Value::list(lines.into_iter().map(Value::object)));
    }
    let only = lines.pop().into_iter().flatten();
    only.fold(report, |report, (key, value)| report.data(key, value))
}
