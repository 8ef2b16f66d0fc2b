//! `odds dice`.

mod bins;
mod levels;
mod listing;
mod question;
mod totals;

use odds_report::{Report, Value};
use prob_core::message;
use question::QuestionArgs;
use totals::Totals;
use trpg_dice::{Expression, Line, Outcome};

use crate::{
    context::Context,
    notation::{
        NotationArgs,
        figures::{self, Figure},
        problem_in, unquoted,
    },
    problem::{Result, ensure},
    values::svg_flag,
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
#[command(after_help = EXAMPLES, arg = svg_flag())]
pub(crate) struct Args {
    /// What you would type at the table; quote it, since the shell reads < > ! * and brackets
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    first: String,
    /// More expressions, to compare with the first
    #[arg(value_name = "OTHERS")]
    others: Vec<String>,
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    notation: NotationArgs,
}

impl Args {
    pub(crate) fn answer(self, context: &Context) -> Result<Report> {
        ensure!(
            self.others.len() < MOST_COMPARED,
            message!("compare at most {MOST_COMPARED} expressions", MOST_COMPARED),
        );
        let parser = self.notation.parser(context.host)?;
        let first = parser.line(&self.first).map_err(|error| problem_in(&self.first, &error));
        let others =
            self.others.iter().map(|text| unquoted::another_line(&parser, text, context.host));
        let lines = [first].into_iter().chain(others).collect::<Result<Vec<_>>>()?;
        let texts = [&self.first].into_iter().chain(&self.others);

        let (mut totals, mut levels) = (Vec::new(), Vec::new());
        for (text, line) in texts.zip(&lines) {
            let placed = |error| problem_in(text, &error);
            if let Some(expression) = line.expression() {
                let dist = expression.distribution_unless(&context.cancelled()).map_err(placed)?;
                totals.push(Totals::new(line, dist, self.explosion_figures(expression, context)));
                continue;
            }
            let outcomes = line.distribution().map_err(placed)?;
            if outcomes.min().number().is_some() {
                let dist = outcomes.map(|outcome| outcome.number().unwrap_or_default());
                let bursts = outcomes.repeat_until(|outcome| match outcome {
                    Outcome::Burst(burst) => Some(*burst),
                    _ => None,
                });
                let extras = bursts.map(|bursts| figures::of_bursts(&bursts)).unwrap_or_default();
                totals.push(Totals::new(line, dist, extras));
            } else {
                levels.push((line, outcomes));
            }
        }

        let report = if levels.is_empty() {
            totals::report(&totals, &self.question)
        } else {
            ensure!(
                totals.is_empty(),
                message!("totals cannot be compared with levels of success; remove one kind"),
            );
            ensure!(
                !self.question.is_about_totals(),
                message!(
                    "`{line}` gives levels, not totals; ask with no more flags",
                    line = lines[0].to_string(),
                ),
            );
            levels::report(&levels)
        };
        Ok(report.notes(lines.iter().flat_map(Line::notes)))
    }

    /// What the cap on explosions changes, if any die explodes.
    fn explosion_figures(&self, expression: &Expression, context: &Context) -> Vec<Figure> {
        let Some(explosions) = expression.explosions_unless(&context.cancelled()).transpose()
        else {
            return Vec::new();
        };
        context.note(self.notation.cap_note());
        match explosions {
            Ok(explosions) => {
                let mean = explosions.uncapped_mean().cloned().map(Value::number);
                let mean = Figure::new("uncapped_mean", message!("Mean with no cap"), mean);
                vec![figures::of_cap(&explosions), mean]
            }
            Err(error) => {
                context.note(message!("How often that matters is left out: {error}.", error));
                Vec::new()
            }
        }
    }
}
