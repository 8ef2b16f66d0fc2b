//! `odds roll`.

use odds_report::{Report, Value};
use prob_core::{Message, Sampler, ToMessage, message, text};
use trpg_dice::{Fate, Outcome, RolledDie, RolledTerm};

use crate::{
    Problem,
    context::Context,
    notation::{
        NotationArgs,
        figures::{identity, title, with_data},
        problem_in, unquoted,
    },
    problem::Result,
    values::whole,
};

const EXAMPLES: &str = "\
Examples:
  odds roll 4d6kh3
  odds roll '3d6!+2' --seed 7
  odds roll 'CC(1)<=50' --faces 10,3,10
  odds roll 'RES(12-10)' --edition 6

A die shows as 6! if it exploded, (1) if it was dropped, and (1r) if it was rerolled.
`odds dice --help` lists the notation.";

/// Roll a dice expression, and show each die
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// What you would type at the table; quote it, since the shell reads < > ! * and brackets
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    text: String,
    /// Taken only to say that the quotes are missing.
    #[arg(hide = true)]
    unquoted: Vec<String>,
    /// The seed, to repeat a roll [default: a new one]
    #[arg(long, value_name = "N", value_parser = whole::<u64>)]
    seed: Option<u64>,
    /// Use these faces, in the order rolled; CC takes its tens dice, then its units, with 10 for 0
    #[arg(long, value_name = "3,4,...", conflicts_with = "seed", allow_hyphen_values = true)]
    faces: Option<String>,
    #[command(flatten)]
    notation: NotationArgs,
}

impl Args {
    pub(crate) fn answer(self, context: &Context) -> Result<Report> {
        if let Some(word) = self.unquoted.first() {
            return Err(unquoted::cut_off(word));
        }
        let line = self.notation.parser(context.host)?.line(&self.text);
        let line = line.map_err(|error| problem_in(&self.text, &error))?;
        let (roll, seed) = if let Some(faces) = &self.faces {
            (line.replay(&read_faces(faces)?)?, None)
        } else {
            let seed = context.simulator.seed(self.seed);
            (line.roll(&mut Sampler::new(seed)), Some(seed))
        };
        let outcome = roll.outcome();
        let headline = message!("{label}: {value}", label = title(&line), value = in_full(outcome));
        let mut report = with_data(Report::new(headline), vec![identity(&line).into()]);
        if !roll.terms().is_empty() {
            let terms: Vec<String> = roll.terms().iter().map(ToString::to_string).collect();
            report = report.drawing(terms.join("\n"));
        }
        let report = report
            .data("faces", Value::list(roll.faces().iter().copied()))
            .data(
                "outcome",
                outcome.number().map_or_else(|| outcome.to_message().into(), Value::from),
            )
            .data("success", outcome.is_success());
        let report = match outcome {
            Outcome::Grade(grade) => report
                .data("special", grade.is_special())
                .data("malfunction", grade.is_malfunction()),
            Outcome::Burst(burst) => report
                .data("normal_hits", burst.hits())
                .data("impales", burst.impales())
                .data("bullets_left", burst.bullets_left())
                .data("jammed", burst.jammed()),
            _ => report,
        };
        let was_capped = [self.notation.cap_note(), message!("That stopped one here.")];
        Ok(report
            .data("terms", Value::list(roll.terms().iter().map(term)))
            .field("seed", message!("Seed"), seed)
            .notes(line.notes())
            .notes(roll.was_capped().then(|| Message::join(" ".into(), was_capped))))
    }
}

/// An outcome's name, with what the 6th edition can add to it.
fn in_full(outcome: Outcome) -> Message {
    match outcome {
        Outcome::Grade(grade) if grade.is_critical() && grade.is_special() => {
            message!("critical and special")
        }
        Outcome::Grade(grade) if grade.is_fumble() && grade.is_malfunction() => {
            message!("fumble and malfunction")
        }
        _ => outcome.to_message(),
    }
}

fn read_faces(faces: &str) -> Result<Vec<i64>> {
    let faces = text::narrow(faces).replace(['−', 'ー'], "-");
    let face = |face: &str| {
        face.parse().map_err(|_| {
            Problem::of_flag("faces", message!("`{face}` is no face", face = text::excerpt(face)))
                .with_hint(message!("give whole numbers, as in `--faces 3,4`"))
        })
    };
    faces.split([',', '、', ' ']).filter(|face| !face.is_empty()).map(face).collect()
}

fn term(term: &RolledTerm) -> Value {
    let die = |die: &RolledDie| {
        Value::object([
            ("value", die.value().into()),
            ("kept", (die.fate() == Fate::Kept).into()),
            ("rerolled", (die.fate() == Fate::Rerolled).into()),
            ("exploded", die.exploded().into()),
        ])
    };
    Value::object([
        ("reading", term.reading().into()),
        ("dice", Value::list(term.dice().iter().map(die))),
        ("total", term.total().into()),
    ])
}
