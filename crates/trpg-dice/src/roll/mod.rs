//! Rolling: the plain rule that defines what every expression means.

mod roller;
mod source;

use std::fmt;

pub(crate) use roller::Roller;
pub(crate) use source::{Given, Source, Thrown};

use crate::Outcome;

/// One roll of a line, with every die that it threw.
///
/// ```
/// use trpg_dice::Line;
///
/// let roll = "4d6kh3+1".parse::<Line>()?.replay(&[5, 1, 6, 3])?;
/// assert_eq!(roll.outcome().number(), Some(15));
/// assert_eq!(roll.terms()[0].to_string(), "4d6kh3 [5, (1), 6, 3] = 14");
/// # Ok::<(), trpg_dice::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Roll {
    outcome: Outcome,
    faces: Vec<i64>,
    terms: Vec<RolledTerm>,
    capped: bool,
}

impl Roll {
    /// What it came to.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// Every face thrown, in order. [`Line::replay`](crate::Line::replay) takes the same list.
    pub fn faces(&self) -> &[i64] {
        &self.faces
    }

    /// Each dice term and group, inner ones first.
    pub fn terms(&self) -> &[RolledTerm] {
        &self.terms
    }

    /// Whether the depth limit stopped a die that would have exploded again.
    pub fn was_capped(&self) -> bool {
        self.capped
    }
}

/// One dice term or group of a [`Roll`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct RolledTerm {
    reading: String,
    dice: Vec<RolledDie>,
    total: i64,
}

impl RolledTerm {
    /// The term, in canonical notation.
    pub fn reading(&self) -> &str {
        &self.reading
    }

    /// Its dice. For percentile dice, the number that each tens die makes with the units die.
    pub fn dice(&self) -> &[RolledDie] {
        &self.dice
    }

    /// Its sum, or its count of successes.
    pub fn total(&self) -> i64 {
        self.total
    }
}

impl fmt::Display for RolledTerm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dice: Vec<String> = self.dice.iter().map(RolledDie::to_string).collect();
        write!(f, "{} [{}] = {}", self.reading, dice.join(", "), self.total)
    }
}

/// One die of a [`RolledTerm`]. It prints as `4`, `6!` if it exploded, `(1)` if it was dropped, and
/// `(1r)` if it was rerolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct RolledDie {
    value: i64,
    fate: Fate,
    exploded: bool,
}

impl RolledDie {
    fn new(value: i64) -> Self {
        Self { value, fate: Fate::Kept, exploded: false }
    }

    fn is_kept(&self) -> bool {
        self.fate == Fate::Kept
    }

    /// Its value, after any clamp and with any compounded rolls.
    pub fn value(&self) -> i64 {
        self.value
    }

    /// Whether it counts.
    pub fn fate(&self) -> Fate {
        self.fate
    }

    /// Whether it led to another roll.
    pub fn exploded(&self) -> bool {
        self.exploded
    }
}

impl fmt::Display for RolledDie {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (value, mark) = (self.value, if self.exploded { "!" } else { "" });
        match self.fate {
            Fate::Kept => write!(f, "{value}{mark}"),
            Fate::Dropped => write!(f, "({value}{mark})"),
            Fate::Rerolled => write!(f, "({value}{mark}r)"),
        }
    }
}

/// What became of a die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Fate {
    /// It counts.
    Kept,
    /// A keep or drop left it out.
    Dropped,
    /// The next die replaced it.
    Rerolled,
}
