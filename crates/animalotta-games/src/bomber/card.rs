//! A Chain Bomber card: how it is dealt, typed and drawn.

use std::fmt;
use std::str::FromStr;

use prob_core::{Chance, message};

use super::rules::Rules;
use crate::balls::NUMBERS;
use crate::board_text::{self, BoardText, Cell, Cells};
use crate::show::{centred_rows, listed};
use crate::{BoardError, Error};

pub(super) const COLUMNS: usize = 6;
pub(super) const ROWS: usize = 9;
/// The kernel keeps a colour in three bits, with zero for none.
pub(super) const MAX_COLOURS: u8 = 7;

/// Every column and row: the left column first, from the bottom up.
pub(super) fn places() -> impl Iterator<Item = (usize, usize)> {
    (0..COLUMNS).flat_map(|column| (0..ROWS).map(move |row| (column, row)))
}

/// A bomb's colour, which decides the shape of its blast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bomb {
    /// The common bomb.
    Black,
    /// A rare bomb.
    Red,
    /// A rare bomb.
    Blue,
    /// The rarest bomb.
    Rainbow,
}

impl Bomb {
    pub(super) const ALL: [Self; 4] = [Self::Black, Self::Red, Self::Blue, Self::Rainbow];

    /// What may follow the `*` of a typed bomb. The first is how it is drawn.
    const fn spellings(self) -> [&'static str; 3] {
        match self {
            Self::Black => ["", "black", "黒"],
            Self::Red => ["r", "red", "赤"],
            Self::Blue => ["b", "blue", "青"],
            Self::Rainbow => ["x", "rainbow", "虹"],
        }
    }
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// A coloured block.
    Block {
        /// Its colour, counted from 0.
        colour: u8,
        /// Its number, if it has one.
        number: Option<u8>,
    },
    /// A bomb, which matches nothing.
    Bomb {
        /// Its colour.
        kind: Bomb,
        /// Its number.
        number: u8,
    },
}

impl Piece {
    pub(super) fn number(self) -> Option<u8> {
        match self {
            Self::Block { number, .. } => number,
            Self::Bomb { number, .. } => Some(number),
        }
    }

    pub(super) fn colour(self) -> Option<u8> {
        match self {
            Self::Block { colour, .. } => Some(colour),
            Self::Bomb { .. } => None,
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Block { colour, .. } => write!(f, "{}", char::from(b'A' + colour % 26))?,
            Self::Bomb { kind, .. } => write!(f, "*{}", kind.spellings()[0])?,
        }
        self.number().map_or(Ok(()), |number| write!(f, "{number}"))
    }
}

/// A full card of 6 columns by 9 rows.
///
/// Its text is nine rows of six cells, from the top. A block is a word for its colour and then its
/// number, if it has one: `R`, `red12`, `青7`. A bomb is `*` and its number, with `red`, `blue` or
/// `rainbow` between them if it is not black. Each number from 1 to 25 comes once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    pub(super) pieces: [[Piece; ROWS]; COLUMNS],
}

impl Card {
    /// The columns from the left, each from the bottom up.
    pub fn columns(&self) -> &[[Piece; 9]; 6] {
        &self.pieces
    }

    pub(super) fn deal(rules: &Rules, chance: &mut impl Chance) -> Self {
        let mut colours = [[0; ROWS]; COLUMNS];
        for (column, row) in places() {
            let left = column.checked_sub(1).map(|left| colours[left][row]);
            let below = row.checked_sub(1).map(|below| colours[column][below]);
            let (mut allowed, mut count) = ([0; MAX_COLOURS as usize], 0);
            for colour in 0..rules.blocks.colours {
                if !rules.blocks.neighbours_differ
                    || (left != Some(colour) && below != Some(colour))
                {
                    allowed[count] = colour;
                    count += 1;
                }
            }
            colours[column][row] = *chance.pick(&allowed[..count]);
        }
        let mut pieces =
            colours.map(|column| column.map(|colour| Piece::Block { colour, number: None }));

        // The cells run along the rows from the bottom, and those that get a number move to the front.
        let mut cells: [usize; COLUMNS * ROWS] = std::array::from_fn(|cell| cell);
        let bombs = rules.bombs.count_weights.draw(chance);
        chance.partial_shuffle(&mut cells[..COLUMNS * usize::from(rules.bombs.rows)], bombs);
        if rules.blocks.numbers_lie_evenly() {
            chance.partial_shuffle(&mut cells[bombs..], NUMBERS - bombs);
        } else {
            let mut weights =
                cells.map(|cell| rules.blocks.number_row_weights.as_slice()[cell / COLUMNS]);
            for next in bombs..NUMBERS {
                let chosen = next + chance.weighted(&weights[next..]);
                cells.swap(next, chosen);
                weights.swap(next, chosen);
            }
        }
        for (number, cell) in (1..).zip(&cells[..NUMBERS]) {
            let (column, row) = (cell % COLUMNS, cell / COLUMNS);
            pieces[column][row] = if usize::from(number) <= bombs {
                Piece::Bomb { kind: Bomb::ALL[rules.bombs.dealt_weights.draw(chance)], number }
            } else {
                Piece::Block { colour: colours[column][row], number: Some(number) }
            };
        }
        Self { pieces }
    }

    /// Refuses a colour too many, and points at the rarest, which is likely a slip of the finger.
    pub(super) fn check_colours(&self, allowed: u8) -> Result<(), BoardError> {
        let blocks =
            |colour| places().filter(move |&(c, r)| self.pieces[c][r].colour() == Some(colour));
        let used = (0..MAX_COLOURS).filter(|&colour| blocks(colour).next().is_some());
        let count = used.clone().count();
        match used
            .min_by_key(|&colour| blocks(colour).count())
            .and_then(|rarest| blocks(rarest).next())
        {
            Some((column, row)) if count > allowed.into() => {
                let problem = message!(
                    "the card has {count} colours but the rules have {allowed}, and this block's \
                     is the rarest; check it, or set `blocks.colours` in a rules file",
                    count,
                    allowed
                );
                Err(BoardError::at(ROWS - row, column + 1, problem))
            }
            _ => Ok(()),
        }
    }

    /// Refuses touching blocks of one colour, which on a real card are a slip of the finger.
    pub(super) fn check_neighbours_differ(&self) -> Result<(), BoardError> {
        for (column, row) in places() {
            let colour = self.pieces[column][row].colour();
            let alike = |piece: &Piece| colour.is_some() && piece.colour() == colour;
            let problem = if column > 0 && alike(&self.pieces[column - 1][row]) {
                message!(
                    "this block has the colour of the one to its left; check it, or set \
                     `blocks.neighbours_differ = false` in a rules file"
                )
            } else if self.pieces[column].get(row + 1).is_some_and(alike) {
                message!(
                    "this block has the colour of the one above it; check it, or set \
                     `blocks.neighbours_differ = false` in a rules file"
                )
            } else {
                continue;
            };
            return Err(BoardError::at(ROWS - row, column + 1, problem));
        }
        Ok(())
    }
}

impl FromStr for Card {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let board = BoardText::read(text, &[COLUMNS; ROWS], Cells::Words, &[])?;
        let mut colours = Vec::new();
        let typed: Vec<Piece> = board
            .cells
            .iter()
            .map(|cell| read_piece(cell, &mut colours))
            .collect::<Result<_, _>>()?;
        let numbers: Vec<_> = typed.iter().map(|piece| piece.number()).collect();
        board.check_distinct(&numbers)?;
        let missing =
            listed((1..=NUMBERS as u8).filter(|&number| !numbers.contains(&Some(number))));
        if !missing.is_empty() {
            let problem =
                message!("the card lacks {missing}; it has each number from 1 to 25 once", missing);
            return Err(BoardError::new(problem).into());
        }
        let piece = |column, row| typed[(ROWS - 1 - row) * COLUMNS + column];
        Ok(Self {
            pieces: std::array::from_fn(|column| std::array::from_fn(|row| piece(column, row))),
        })
    }
}

fn read_piece<'a>(cell: &'a Cell, colours: &mut Vec<&'a str>) -> Result<Piece, BoardError> {
    let malformed = || {
        cell.error(message!(
            "`{text}` is not a block such as `R` or `R12`, or a bomb such as `*7` or `*red7`",
            text = cell.quoted()
        ))
    };
    let word = cell.text.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = match &cell.text[word.len()..] {
        "" => None,
        digits => Some(board_text::number(digits).ok_or_else(|| {
            cell.error(message!("`{text}` is not numbered from 1 to 25", text = cell.quoted()))
        })?),
    };
    if let Some(name) = word.strip_prefix('*') {
        let kind = Bomb::ALL.into_iter().find(|kind| kind.spellings().contains(&name));
        return kind
            .zip(number)
            .map(|(kind, number)| Piece::Bomb { kind, number })
            .ok_or_else(malformed);
    }
    if word.is_empty() || !word.chars().all(char::is_alphabetic) {
        return Err(malformed());
    }
    colours.extend((!colours.contains(&word)).then_some(word));
    match colours.iter().take_while(|&&other| other != word).count() as u8 {
        colour @ ..MAX_COLOURS => Ok(Piece::Block { colour, number }),
        _ => Err(cell.error(message!(
            "`{text}` is not one of the first 7 colours, and a card has no more",
            text = cell.quoted()
        ))),
    }
}

/// As text that reads back as the same card, but for the names of the colours.
impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&picture(|column, row| Some(self.pieces[column][row])))
    }
}

pub(super) fn picture(piece: impl Fn(usize, usize) -> Option<Piece>) -> String {
    centred_rows(&[COLUMNS; ROWS], |cell| {
        let piece = piece(cell % COLUMNS, ROWS - 1 - cell / COLUMNS);
        format!("{:<4}", piece.map_or_else(|| ".".into(), |piece| piece.to_string()))
    })
}
