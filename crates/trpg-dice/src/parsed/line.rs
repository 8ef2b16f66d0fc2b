//! Everything that a player may type into a dice bot.

use std::fmt;

use prob_core::{Chance, Dist};

use super::Command;
use crate::base::Result;
use crate::roll::{Given, Source, Thrown};
use crate::{Expression, Note, Outcome, Roll};

/// An expression or a command, with its comment. `Display` gives its canonical
/// reading, without the comment.
///
/// ```
/// use trpg_dice::Line;
///
/// let line: Line = "ｃｃ１＜＝５０ 【目星】".parse()?;
/// assert_eq!(line.to_string(), "CC(1)<=50");
/// assert_eq!(line.comment(), Some("【目星】"));
/// // Tens 00 and 30, units 0.
/// assert_eq!(line.replay(&[10, 3, 10])?.outcome().to_string(), "regular");
/// # Ok::<(), trpg_dice::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    body: Body,
    comment: Option<String>,
    notes: Vec<Note>,
}

/// What a line rolls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Body {
    Expression(Expression),
    Command(Command),
}

impl Line {
    pub(crate) fn new(body: Body, comment: Option<String>, notes: Vec<Note>) -> Self {
        Self { body, comment, notes }
    }

    /// Whether it is BCDice's `choice` among numbers.
    pub(crate) fn is_choice(&self) -> bool {
        matches!(&self.body, Body::Expression(expression) if expression.is_choice())
    }

    /// The labels among the dice and the text after them, as they were typed.
    pub fn comment(&self) -> Option<&str> {
        self.comment.as_deref()
    }

    /// Where the line may not mean what it seems to.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The expression, unless the line is a Call of Cthulhu command.
    pub fn expression(&self) -> Option<&Expression> {
        if let Body::Expression(expression) = &self.body { Some(expression) } else { None }
    }

    pub(crate) fn into_expression(self) -> Option<Expression> {
        if let Body::Expression(expression) = self.body { Some(expression) } else { None }
    }

    /// The exact chance of every outcome.
    ///
    /// # Errors
    ///
    /// As for [`Expression::distribution`].
    pub fn distribution(&self) -> Result<Dist<Outcome>> {
        Ok(match &self.body {
            Body::Expression(expression) => expression.distribution()?.map(|&total| total.into()),
            Body::Command(command) => command.distribution(),
        })
    }

    /// Rolls it, and shows each die.
    pub fn roll(&self, chance: &mut impl Chance) -> Roll {
        self.roll_from(&mut Thrown(chance))
    }

    /// Works out a roll from the faces that real dice showed, in the order rolled.
    ///
    /// A term throws all its dice first, and then each modifier goes over them from the left. The
    /// 7th edition's `CC` throws its tens dice and then its units die, each from 1 to 10 with 10
    /// for zero. `d66` throws two d6. BCDice's other commands throw their dice in its order.
    ///
    /// # Errors
    ///
    /// If there are too few faces or too many, or one is not on its die.
    pub fn replay(&self, faces: &[i64]) -> Result<Roll> {
        let mut given = Given::new(faces);
        let roll = self.roll_from(&mut given);
        given.finish().map(|()| roll)
    }

    pub(crate) fn roll_from(&self, source: &mut impl Source) -> Roll {
        match &self.body {
            Body::Expression(expression) => expression.roll_from(source),
            Body::Command(command) => command.roll(source),
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.body {
            Body::Expression(expression) => expression.fmt(f),
            Body::Command(command) => f.pad(&command.to_string()),
        }
    }
}
