//! What can go wrong, where, and how to fix it.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use crate::{Edition, Limit};

/// Bytes of the text as it was typed.
pub(crate) type Span = Range<usize>;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// A refusal: its cause, the fix, and the place in the text.
///
/// ```
/// use trpg_dice::{ErrorKind, Expression};
///
/// let text = "４Ｄ６ kh3";
/// let error = text.parse::<Expression>().unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Ambiguous);
/// assert_eq!(&text[error.span().unwrap()], "kh3");
/// assert!(error.hint().contains("4d6kh3"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}; {}", .0.cause, .0.hint)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    cause: String,
    hint: String,
    span: Option<Span>,
}

/// The class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is not dice notation.
    Syntax,
    /// The text has two readings, and guessing could give the wrong odds.
    Ambiguous,
    /// The command belongs to this edition, which is not the one being read.
    Edition(Edition),
    /// A die would explode or be rerolled for ever.
    Endless,
    /// A number is outside what the rules allow.
    OutOfRange,
    /// A divisor can be zero.
    DivisionByZero,
    /// A value may not fit in 64 bits.
    Overflow,
    /// The input is past one of the [`Limits`](crate::Limits).
    Limit(Limit),
    /// The faces given for a replay do not fit the dice.
    Faces,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, cause: impl Into<String>, hint: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, cause: cause.into(), hint: hint.into(), span: None }))
    }

    pub(crate) fn overflow() -> Self {
        Self::new(ErrorKind::Overflow, "this may not fit in 64 bits", "use smaller numbers")
    }

    /// Places the error, unless an inner part already has.
    pub(crate) fn at(mut self, span: Span) -> Self {
        self.0.span.get_or_insert(span);
        self
    }

    /// Places the error, wherever it was.
    pub(crate) fn over(mut self, span: Span) -> Self {
        self.0.span = Some(span);
        self
    }

    /// For an error in a part of the text that starts this many bytes in.
    pub(crate) fn shifted(mut self, bytes: usize) -> Self {
        self.0.span = self.0.span.map(|span| span.start + bytes..span.end + bytes);
        self
    }

    /// The class of the error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// How to fix it.
    pub fn hint(&self) -> &str {
        &self.0.hint
    }

    /// The bytes at fault in the text as it was typed, if the error came from a text.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.span.clone()
    }
}

/// Checks a rule's number, and narrows it to the type of its range.
pub(crate) fn in_range<T>(what: &str, value: impl Into<i64>, range: RangeInclusive<T>) -> Result<T>
where
    T: TryFrom<i64> + PartialOrd + Display,
{
    let value = value.into();
    T::try_from(value).ok().filter(|value| range.contains(value)).ok_or_else(|| {
        let hint = format!("use {} to {}", range.start(), range.end());
        Error::new(ErrorKind::OutOfRange, format!("{what} cannot be {value}"), hint)
    })
}
