//! Whatever a player sends to a dice bot, which may come to a list or a word.

use std::fmt;

use prob_core::{Chance, Message, Prob, ToMessage};

use crate::base::Result;
use crate::bcdice::Listing;
use crate::roll::{Given, Source, Thrown};
use crate::{Item, Line, Note, Roll};

/// A [`Line`], or one of BCDice's lists and choices, perhaps repeated and perhaps in secret.
/// `Display` gives its canonical reading, without the comment.
///
/// ```
/// use trpg_dice::Request;
///
/// let scores: Request = "x2 4d6kh3".parse()?;
/// let results = scores.replay(&[5, 1, 6, 3, 2, 2, 2, 4])?;
/// assert_eq!(results.to_string(), "[5, (1), 6, 3] = 14\n[2, 2, (2), 4] = 8");
///
/// let lunch: Request = "choice[うどん,そば]".parse()?;
/// assert_eq!(lunch.replay(&[2])?.to_string(), "そば");
/// # Ok::<(), trpg_dice::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    subject: Subject,
    repeats: Option<u32>,
    is_secret: bool,
}

/// What a request rolls each time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Line(Line),
    Listing { listing: Listing, comment: Option<String>, notes: Vec<Note> },
}

impl Request {
    pub(crate) fn new(subject: Subject, repeats: Option<u32>, is_secret: bool) -> Self {
        Self { subject, repeats, is_secret }
    }

    /// What is rolled each time, unless that is a list of faces or a choice of words.
    pub fn line(&self) -> Option<&Line> {
        if let Subject::Line(line) = &self.subject { Some(line) } else { None }
    }

    /// The line, if the request is no more than that.
    pub(crate) fn into_line(self) -> Option<Line> {
        match (self.subject, self.repeats) {
            (Subject::Line(line), None) => Some(line),
            _ => None,
        }
    }

    /// Whether it is BCDice's `choice`, among words or numbers. It is not part of the API.
    #[doc(hidden)]
    pub fn is_choice(&self) -> bool {
        match &self.subject {
            Subject::Line(line) => line.is_choice(),
            Subject::Listing { listing, .. } => matches!(listing, Listing::Choice(_)),
        }
    }

    /// The count in a prefix such as `x3`.
    pub fn repeats(&self) -> Option<u32> {
        self.repeats
    }

    /// Whether the other players are not to see it, as with BCDice's `S` or `/gmroll`.
    pub fn is_secret(&self) -> bool {
        self.is_secret
    }

    /// As [`Line::comment`].
    pub fn comment(&self) -> Option<&str> {
        match &self.subject {
            Subject::Line(line) => line.comment(),
            Subject::Listing { comment, .. } => comment.as_deref(),
        }
    }

    /// As [`Line::notes`].
    pub fn notes(&self) -> &[Note] {
        match &self.subject {
            Subject::Line(line) => line.notes(),
            Subject::Listing { notes, .. } => notes,
        }
    }

    /// The exact chance that each item is among the results of one repeat. Where that has several
    /// results, as `3B6` and `choice2` do, the chances add up to more than 1.
    ///
    /// # Errors
    ///
    /// As for [`Line::distribution`], or if a list of faces has over 200 dice or sides.
    pub fn chances(&self) -> Result<Vec<(Item, Prob)>> {
        match &self.subject {
            Subject::Line(line) => Ok(line
                .distribution()?
                .iter()
                .map(|(&it, chance)| (Item::Outcome(it), chance))
                .collect()),
            Subject::Listing { listing, .. } => listing.chances(),
        }
    }

    /// Rolls it, as often as it is repeated.
    pub fn roll(&self, chance: &mut impl Chance) -> Results {
        self.roll_from(&mut Thrown(chance))
    }

    /// Works out its results from the faces that real dice showed, as [`Line::replay`] does. Each
    /// pick of a `choice` is a face, from 1 to the number of items that are left.
    ///
    /// # Errors
    ///
    /// If there are too few faces or too many, or one is not on its die.
    pub fn replay(&self, faces: &[i64]) -> Result<Results> {
        let mut given = Given::new(faces);
        let results = self.roll_from(&mut given);
        given.finish().map(|()| results)
    }

    fn roll_from(&self, source: &mut impl Source) -> Results {
        let mut results = Results { items: Vec::new(), faces: Vec::new(), rolls: Vec::new() };
        for _ in 0..self.repeats.unwrap_or(1) {
            match &self.subject {
                Subject::Line(line) => {
                    let roll = line.roll_from(source);
                    results.items.push(Item::Outcome(roll.outcome()));
                    results.faces.extend(roll.faces());
                    results.rolls.push(roll);
                }
                Subject::Listing { listing, .. } => {
                    let items = listing.roll(source, &mut results.faces);
                    if self.repeats.is_none() || listing.is_one_pick() {
                        results.items.extend(items);
                    } else {
                        results.items.push(Item::List(items));
                    }
                }
            }
        }
        results
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = self.repeats.map(|times| format!("x{times} ")).unwrap_or_default();
        match &self.subject {
            Subject::Line(line) => f.pad(&format!("{prefix}{line}")),
            Subject::Listing { listing, .. } => f.pad(&format!("{prefix}{listing}")),
        }
    }
}

/// What a [`Request`] came to. `Display` gives each roll on a line of its own, or else the items.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Results {
    items: Vec<Item>,
    faces: Vec<i64>,
    rolls: Vec<Roll>,
}

impl Results {
    /// One item for each repeat. Without a repeat: the outcome, the faces of `3B6`, or the picks.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// Every face thrown, in order. [`Request::replay`] takes the same list.
    pub fn faces(&self) -> &[i64] {
        &self.faces
    }

    /// The roll of each repeat, if the request has a [`line`](Request::line).
    pub fn rolls(&self) -> &[Roll] {
        &self.rolls
    }
}

impl ToMessage for Results {
    fn to_message(&self) -> Message {
        if self.rolls.is_empty() {
            Message::join(", ".into(), &self.items)
        } else {
            Message::join("\n".into(), &self.rolls)
        }
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_message().fmt(f)
    }
}
