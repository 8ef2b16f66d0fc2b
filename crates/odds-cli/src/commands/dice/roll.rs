//! `odds roll`.

use anyhow::{Context, Result, bail};
use prob_core::{Sampler, text};
use trpg_dice::{Fate, Outcome, RolledDie, RolledTerm};

use super::{NotationArgs, identity, pointing_at, title, words};
use crate::{
    args::fresh_seed,
    report::{Report, Value},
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
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Use these faces, in the order rolled; CC takes its tens dice, then its units, with 10 for 0
    #[arg(long, value_name = "3,4,...", conflicts_with = "seed", allow_hyphen_values = true)]
    faces: Option<String>,
    #[command(flatten)]
    notation: NotationArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<Report> {
        if let Some(word) = self.unquoted.first() {
            bail!(words::cut_off(word));
        }
        let line = self.notation.parser()?.line(&self.text);
        let line = line.map_err(|error| pointing_at(&self.text, &error))?;
        let (roll, seed) = if let Some(faces) = &self.faces {
            (line.replay(&read_faces(faces)?)?, None)
        } else {
            let seed = self.seed.unwrap_or_else(fresh_seed);
            (line.roll(&mut Sampler::new(seed)), Some(seed))
        };
        let outcome = roll.outcome();
        let flags = match outcome {
            Outcome::Grade(grade) if grade.is_critical() && grade.is_special() => " and special",
            Outcome::Grade(grade) if grade.is_fumble() && grade.is_malfunction() => {
                " and malfunction"
            }
            _ => "",
        };
        let report = Report::new(format!("{}: {outcome}{flags}", title(&line)));
        let mut report = identity(&line).into_iter().fold(report, |r, (key, v)| r.data(key, v));
        if !roll.terms().is_empty() {
            let terms: Vec<String> = roll.terms().iter().map(ToString::to_string).collect();
            report = report.drawing(terms.join("\n"));
        }
        let report = report
            .data("faces", Value::list(roll.faces().iter().copied()))
            .data(
                "outcome",
                outcome.number().map_or_else(|| outcome.to_string().into(), Value::from),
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
        Ok(report
            .data("terms", Value::list(roll.terms().iter().map(term)))
            .field("seed", "Seed", seed)
            .notes(line.notes().iter().map(ToString::to_string))
            .notes(roll.was_capped().then(|| self.notation.cap_note() + " That stopped one here.")))
    }
}

fn read_faces(faces: &str) -> Result<Vec<i64>> {
    let faces = text::narrow(faces).replace(['−', 'ー'], "-");
    let face = |face: &str| {
        let hint = "give whole numbers, as in `--faces 3,4`";
        face.parse().ok().with_context(|| format!("`{}` is no face; {hint}", text::excerpt(face)))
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
