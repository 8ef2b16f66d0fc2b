//! `odds roll`.

use odds_report::{Report, Value};
use prob_core::{Message, Sampler, ToMessage, message, text};
use trpg_dice::{
    Expression, Fate, Item, Line, Outcome, Request, Results, Roll, RolledDie, RolledTerm,
};

use crate::{
    Problem,
    context::Context,
    notation::{
        NotationArgs,
        figures::{commented, item, notes, reading_data, with_data_of_lines},
        problem_with_names, unquoted,
    },
    problem::{Result, ensure},
    values::whole,
};

const MOST_LINES: usize = 8;

const EXAMPLES: &str = "\
Examples:
  odds roll 4d6kh3
  odds roll '3d6!+2' --seed 7
  odds roll 'CC(1)<=50' --faces 10,3,10
  odds roll 'x6 4d6kh3'
  odds roll 'K20+5@9' --system sword-world-2.5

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
        let (parser, names) = (self.notation.parser(context.host)?, self.notation.names.fixed()?);
        let texts = Request::split(&self.text);
        ensure!(
            texts.len() <= MOST_LINES,
            message!("roll at most {MOST_LINES} lines at once", MOST_LINES)
        );
        let read =
            |text| parser.request_with(text, &names).map_err(|it| problem_with_names(text, &it));
        let requests: Vec<Request> = texts.into_iter().map(read).collect::<Result<_>>()?;

        let (all, seed) = match (&self.faces, requests.as_slice()) {
            (Some(faces), [only]) => (vec![only.replay(&read_faces(faces)?)?], None),
            (Some(_), _) => {
                let cause = message!("faces are given for one line, and there are several");
                return Err(Problem::of_flag("faces", cause)
                    .with_hint(message!("read each line by itself")));
            }
            (None, _) => {
                let seed = context.simulator.seed(self.seed);
                let mut dice = Sampler::new(seed);
                (requests.iter().map(|request| request.roll(&mut dice)).collect(), Some(seed))
            }
        };
        let rolled = || requests.iter().zip(&all);
        let headlines = rolled().map(|(request, results)| headline(request, results));
        let report = Report::new(Message::join(message!("; "), headlines));
        let report = with_data_of_lines(
            report,
            rolled().map(|(request, results)| data(request, results)).collect(),
        );
        let working: Vec<Message> = all.iter().flat_map(working).collect();
        let report = if working.is_empty() {
            report
        } else {
            report.drawing(Message::join("\n".into(), working))
        };

        let was_capped = all.iter().flat_map(Results::rolls).any(Roll::was_capped);
        let cap_note = [self.notation.cap_note(), message!("That stopped one here.")];
        Ok(report
            .field("seed", message!("Seed"), seed)
            .notes(requests.iter().flat_map(notes))
            .notes(was_capped.then(|| Message::join(" ".into(), cap_note))))
    }
}

fn headline(request: &Request, results: &Results) -> Message {
    let is_comparison =
        request.line().and_then(Line::expression).is_some_and(Expression::is_comparison);
    let in_words = |item: &Item| match item {
        Item::Outcome(Outcome::Number(0)) if is_comparison => message!(in "comparison": "failure"),
        Item::Outcome(Outcome::Number(_)) if is_comparison => message!(in "comparison": "success"),
        Item::Outcome(outcome) => in_full(*outcome),
        other => other.to_message(),
    };
    let value = Message::join(", ".into(), results.items().iter().map(in_words));
    message!("{label}: {value}", label = commented(request.to_string(), request), value)
}

/// The lines that show the dice: each term of a single roll, and then the whole roll if that says
/// more. Repeats get a line each.
fn working(results: &Results) -> Vec<Message> {
    let [roll] = results.rolls() else {
        return results.rolls().iter().map(Roll::to_message).collect();
    };
    let terms = roll.terms().iter().map(|term| term.to_string().into());
    let says_more = match (roll.terms(), roll.outcome()) {
        ([only], Outcome::Number(total)) => {
            only.total() != total || roll.compared().or(roll.sum()).is_some()
        }
        (terms, outcome) => !terms.is_empty() && matches!(outcome, Outcome::Number(_)),
    };
    terms.chain(says_more.then(|| roll.to_message())).collect()
}

fn data(request: &Request, results: &Results) -> Vec<(&'static str, Value)> {
    let mut data = Vec::from(reading_data(request));
    data.push(("faces", Value::list(results.faces().iter().copied())));
    let single = results.rolls().first().filter(|_| request.repeats().is_none());
    // A choice among numbers has an outcome, and is also a pick like any other.
    if single.is_none() || request.is_choice() {
        data.push(("results", Value::list(results.items().iter().map(item))));
    }
    if let Some(roll) = single {
        let outcome = roll.outcome();
        data.extend([
            ("outcome", item(&Item::Outcome(outcome))),
            ("success", outcome.is_success().into()),
        ]);
        match outcome {
            Outcome::Grade(grade) => data.extend([
                ("special", grade.is_special().into()),
                ("malfunction", grade.is_malfunction().into()),
            ]),
            Outcome::Burst(burst) => data.extend([
                ("normal_hits", burst.hits().into()),
                ("impales", burst.impales().into()),
                ("bullets_left", burst.bullets_left().into()),
                ("jammed", burst.jammed().into()),
            ]),
            _ => {}
        }
        data.extend([("compared", roll.compared().into()), ("sum", roll.sum().into())]);
    }
    data.push(("terms", Value::list(results.rolls().iter().flat_map(Roll::terms).map(term))));
    data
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
            ("success", die.is_success().then_some(true).into()),
            ("failure", die.is_failure().then_some(true).into()),
        ])
    };
    Value::object([
        ("reading", term.reading().into()),
        ("dice", Value::list(term.dice().iter().map(die))),
        ("total", term.total().into()),
    ])
}
