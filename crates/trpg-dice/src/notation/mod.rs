//! From text to a tree, and back.

mod arithmetic;
mod command;
mod comment;
mod dice;
mod labels;
mod modifiers;
mod note;
mod print;
mod scanner;

pub use note::Note;
pub(crate) use print::Spelt;

use prob_core::message;

use crate::error::Result;
use crate::line::Body;
use crate::tree::Node;
use crate::{Error, ErrorKind, Expression, Limit, Limits, Line, coc7};
use scanner::Scanner;

/// Whose habits to follow where tools read the same text differently.
///
/// | Text | `Default` | `Roll20` | `Foundry` | `BcDice` |
/// |---|---|---|---|---|
/// | `5d10>=8` | compares the total | counts dice | compares | compares |
/// | `2d6ro<2` | below 2 | 2 or less | below 2 | below 2 |
/// | `1d6r1` | repeats | repeats | once | repeats |
/// | `4d6kh3!` | as written | explodes first | as written | as written |
/// | `1d6/2` | floors at once | floors the total | floors the total | floors at once |
/// | `10/1d4R` | rerolls | rerolls | rerolls | rounds |
/// | `d66` | two digits | 66 sides | 66 sides | two digits |
/// | `4d6d1` | an error | drops the lowest | drops the lowest | an error |
/// | `2d` | an error | an error | an error | `2d6` |
/// | `1d6!=3` | an error | explodes on 3 | an error | not equal |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// The most common reading, with a [`Note`] where another is likely.
    #[default]
    Default,
    /// Roll20.
    Roll20,
    /// Foundry Virtual Tabletop.
    Foundry,
    /// BCDice, the dice bot of most Japanese online tables.
    BcDice,
}

/// The edition of Call of Cthulhu. `CC` and `CBR` mean different things in each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edition {
    /// `CC`, `CCB`, `RES`, `RESB`, `CBR` and `CBRB`.
    Sixth,
    /// `CC`, `CBR` and `FAR`.
    #[default]
    Seventh,
}

/// Reads dice notation. For the default settings, [`str::parse`] does the same.
///
/// ```
/// use trpg_dice::{Dialect, Parser};
///
/// let roll20 = Parser::new().with_dialect(Dialect::Roll20);
/// assert_eq!(roll20.expression("5d10>8")?.to_string(), "5d10cs>=8");
/// # Ok::<(), trpg_dice::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parser {
    dialect: Dialect,
    edition: Edition,
    explode_depth: u32,
    house_rules: coc7::HouseRules,
    limits: Limits,
}

impl Default for Parser {
    fn default() -> Self {
        Self {
            dialect: Dialect::default(),
            edition: Edition::default(),
            explode_depth: Self::DEFAULT_EXPLODE_DEPTH,
            house_rules: coc7::HouseRules::default(),
            limits: Limits::default(),
        }
    }
}

impl Parser {
    /// The extra rolls that one exploding die may lead to, unless told otherwise.
    pub const DEFAULT_EXPLODE_DEPTH: u32 = 9;

    /// The default dialect, the 7th edition, and the default depth and limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Follows another tool's habits.
    #[must_use]
    pub fn with_dialect(self, dialect: Dialect) -> Self {
        Self { dialect, ..self }
    }

    /// Reads Call of Cthulhu commands by this edition.
    #[must_use]
    pub fn with_edition(self, edition: Edition) -> Self {
        Self { edition, ..self }
    }

    /// Allows each exploding die this many extra rolls. The last one counts at face value.
    #[must_use]
    pub fn with_explode_depth(self, explode_depth: u32) -> Self {
        Self { explode_depth, ..self }
    }

    /// Grades the 7th edition's `CC` and `CBR` by these ranges.
    #[must_use]
    pub fn with_house_rules(self, house_rules: coc7::HouseRules) -> Self {
        Self { house_rules, ..self }
    }

    /// Refuses more, or less.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Reads what a player types: an expression or a Call of Cthulhu command, and then a comment.
    ///
    /// # Errors
    ///
    /// If the text is not notation, is ambiguous, is past a limit, or can go wrong when rolled.
    pub fn line(&self, text: &str) -> Result<Line> {
        let mut reader = Reader::new(*self, text)?;
        if let Some(command) = reader.command()? {
            return Ok(Line::new(Body::Command(command), reader.comment(false)?, reader.notes));
        }
        let (root, comment) = (reader.root()?, reader.comment(true)?);
        Ok(Line::new(Body::Expression(Expression::new(root, self.limits)?), comment, reader.notes))
    }

    /// Reads a line whose outcome is a number, and leaves out its comment and notes.
    ///
    /// # Errors
    ///
    /// As for [`line`](Self::line), and for a Call of Cthulhu command.
    pub fn expression(&self, text: &str) -> Result<Expression> {
        self.line(text)?.into_expression().ok_or_else(|| {
            let cause = message!("a Call of Cthulhu command is not a dice expression");
            Error::new(ErrorKind::Syntax, cause, message!("write dice, such as `1d6+1`"))
                .at(0..text.len())
        })
    }
}

/// The state of one parse. Its methods are the rules of the grammar.
struct Reader<'a> {
    settings: Parser,
    text: Scanner<'a>,
    notes: Vec<Note>,
    nesting: u32,
    /// Whether a bare `/` keeps its fraction here.
    exact_division: bool,
    /// Whether a rounding suffix could follow the term being read.
    in_divisor: bool,
}

impl<'a> Reader<'a> {
    fn new(settings: Parser, text: &'a str) -> Result<Self> {
        let longest = usize::try_from(settings.limits.get(Limit::Length)).unwrap_or(usize::MAX);
        if let Some((cut, _)) = text.char_indices().nth(longest) {
            return Err(settings.limits.refuse(Limit::Length).at(cut..text.len()));
        }
        let mut text = Scanner::new(text);
        text.skip_spaces();
        let exact_division = matches!(settings.dialect, Dialect::Roll20 | Dialect::Foundry);
        Ok(Self {
            settings,
            text,
            notes: Vec::new(),
            nesting: 0,
            exact_division,
            in_divisor: false,
        })
    }

    fn root(&mut self) -> Result<Node> {
        let node = self.expression()?;
        Ok(self.whole(node))
    }

    fn note(&mut self, note: Note) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    fn in_dialect(&self, dialect: Dialect) -> bool {
        self.settings.dialect == dialect
    }

    /// Reads something one level further in.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.nesting += 1;
        let allowed = self.settings.limits.allow(Limit::Nesting, self.nesting.into());
        allowed.map_err(|error| error.at(self.text.next_span()))?;
        let result = read(self);
        self.nesting -= 1;
        result
    }

    /// Reads items separated by commas, up to and including the closing bracket.
    fn list<T>(&mut self, close: &str, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.nested(|reader| {
            let mut items = vec![item(reader)?];
            while reader.text.eat_spaced(",") {
                items.push(item(reader)?);
            }
            reader.text.expect(close)?;
            Ok(items)
        })
    }
}
