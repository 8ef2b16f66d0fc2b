//! Turns an error in a line of dice into a problem, with its place and the flag that would lift it.

use prob_core::{Message, message};
use trpg_dice::{Error, ErrorKind, Limit};

use super::args::{EDITIONS, LIMITS, SYSTEMS};
use crate::{Place, Problem};

/// An error in a line, placed in the text as it was typed, with the flag that would lift it.
pub(crate) fn problem_in(text: &str, error: &Error) -> Problem {
    let flag = match error.kind() {
        ErrorKind::Limit(limit) => Some(format!("--limit {}=N", LIMITS.name_of(&limit))),
        ErrorKind::Edition(edition) => Some(format!("--edition {}", EDITIONS.name_of(&edition))),
        ErrorKind::System(system) => Some(format!("--system {}", SYSTEMS.name_of(&system))),
        _ => None,
    };
    let hint = error.hint_message();
    placed(text, error, flag.map_or(hint.clone(), |flag| message!("{hint} ({flag})", hint, flag)))
}

/// An error in dice that a command reads in one fixed way, so that no flag would lift it.
pub(crate) fn problem_in_fixed_notation(text: &str, error: &Error) -> Problem {
    let hint = match error.kind() {
        ErrorKind::Limit(Limit::Dice | Limit::Memory | Limit::Steps | Limit::Output) => {
            message!("use fewer or smaller dice")
        }
        _ => error.hint_message(),
    };
    placed(text, error, hint)
}

fn placed(text: &str, error: &Error, hint: Message) -> Problem {
    let place = error.span().map(|bytes| Place::Span { text: text.to_owned(), bytes });
    Problem::new(error.cause_message()).with_hint(hint).at(place.filter(|_| !text.is_empty()))
}

/// The [`problem_in`] a line, for a command that takes `--let`.
pub(crate) fn problem_with_names(text: &str, error: &Error) -> Problem {
    problem_with_definition(text, error, "--let NAME=VALUE")
}

/// The [`problem_in`] a line, where the hint for an unknown name shows the `definition` that would
/// give it a value.
pub(crate) fn problem_with_definition(text: &str, error: &Error, definition: &str) -> Problem {
    let problem = problem_in(text, error);
    if error.kind() != ErrorKind::UnknownName {
        return problem;
    }
    let hint = message!("{hint} ({flag})", hint = error.hint_message(), flag = definition);
    Problem::new(error.cause_message()).with_hint(hint).at(problem.place().cloned())
}
