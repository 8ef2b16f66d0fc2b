//! The end of the line: a comment, or notation that lost its place.

use prob_core::{Message, message};

use super::scanner::is_operator;
use super::{Note, Reader};
use crate::error::Result;
use crate::{Error, ErrorKind};

/// The runs of letters that mean something in a line.
const NOTATION: [&str; 33] = [
    "abs", "b", "c", "cbr", "cc", "ccb", "ceil", "cs", "d", "df", "dh", "dl", "drop", "e",
    "explode", "f", "floor", "h", "k", "keep", "kh", "kl", "max", "min", "r", "reroll", "res",
    "ro", "round", "rr", "u", "x", "xo",
];

impl Reader<'_> {
    /// A command takes no dice, so those in its comment cannot have been meant for it.
    pub(super) fn comment(&mut self, takes_dice: bool) -> Result<Option<String>> {
        let end = self.text.position;
        let after_space = self.text.skip_spaces();
        if !self.text.eat("#") && !self.text.rest().is_empty() {
            let word = self.text.rest().split(|&byte| byte == b' ').next().unwrap_or_default();
            let is_stray = !after_space || matches!(word[0], b')' | b'}' | b'^' | b'%');
            if is_stray && let Some(hint) = self.mistake() {
                return Err(self.stray(hint));
            }
            if !is_stray && reads_as_notation(word) {
                return Err(self.lost_notation(end, word.len()));
            }
            let terms = self.lost_terms();
            if takes_dice && terms.iter().any(|term| term.is_meant || is_stray) {
                return Err(self.cut_off_by_label(end, &terms));
            }
            if is_stray {
                return Err(self.stray(message!("put a space or `#` before a comment")));
            }
            if !terms.is_empty() {
                self.note(Note::ArithmeticInComment);
            }
        }
        let comment = self.text.original_rest().trim();
        Ok((!comment.is_empty()).then(|| comment.to_owned()))
    }

    /// The fix, if what comes next is a known slip of notation.
    fn mistake(&self) -> Option<Message> {
        Some(match self.text.rest() {
            [b')' | b'}' | b']', ..] => message!("remove it, or add its opening bracket"),
            [b'^', ..] => message!("there are no powers; multiply with `*`"),
            [b'%', ..] => message!("`%` only names the percentile die, `d%`"),
            [b'.', ..] => message!("numbers are whole; for 1.5 times, write `*3/2`"),
            [b'(', ..] => message!("put `*` before the bracket to multiply"),
            [b'x', ..] => message!("multiply with `*`"),
            [b'd', ..] => {
                message!("drop dice with `dl` or `dh`; for dice of dice, write `(1d4)d6`")
            }
            [b'r' | b'u', b'0'..=b'9', ..] => message!("for exploding dice, write `2d6!`"),
            [b',', ..] => message!("put a list in braces, as in `{1d6,1d8}kh1`"),
            _ => return None,
        })
    }

    fn stray(&self, hint: Message) -> Error {
        let cause = message!("{found} does not belong here", found = self.text.found());
        Error::new(ErrorKind::Syntax, cause, hint).at(self.text.next_span())
    }

    fn lost_notation(&mut self, end_of_line: usize, length: usize) -> Error {
        let start = self.text.position;
        let line = self.text.between(0, end_of_line);
        let rest = self.text.between(start, start + self.text.rest().len());
        self.text.position += length;
        let word = self.text.between(start, self.text.position);

        let number = rest.split(|c: char| !c.is_ascii_digit()).find(|run| !run.is_empty());
        let number = number.unwrap_or("1");
        let end =
            |usual| ["low", "high"].into_iter().find(|end| rest.contains(end)).unwrap_or(usual);
        let write = |fix: String| message!("write `{fix}`, or start a comment with `#`", fix);
        let hint = match word.as_bytes() {
            b"drop" => write(format!("{line}d{}{number}", &end("low")[..1])),
            b"keep" => write(format!("{line}k{}{number}", &end("high")[..1])),
            b"reroll" => write(format!("{line}ro{number}")),
            b"explode" => write(format!("{line}!")),
            [b'x'] | [b'x', b'0'..=b'9', ..] => message!(
                "write `{line}*{number}` to multiply or `{line}!{number}` to explode, or start a \
                 comment with `#`",
                line,
                number
            ),
            [b'd', b'0'..=b'9', ..] if line.contains('d') => write(format!("{line}+{word}")),
            [b'0'..=b'9' | b'(' | b'{', ..] => write(format!("{line}+{word}")),
            _ => write(format!("{line}{}", closed_up(&rest))),
        };
        let cause = message!("`{word}` reads as dice notation, but a space cuts it off", word);
        Error::new(ErrorKind::Ambiguous, cause, hint).at(self.text.span_from(start))
    }
}

/// The notation that a text starts with, without its spaces: `k3` for `k 3 strength`.
fn closed_up(text: &str) -> String {
    let belongs = |word: &&str| reads_as_notation(word.as_bytes()) || word.bytes().all(is_operator);
    let notation: String = text.split(' ').take_while(belongs).collect();
    notation.trim_end_matches(|last| u8::try_from(last).is_ok_and(is_operator)).to_owned()
}

fn reads_as_notation(word: &[u8]) -> bool {
    let mut letters = word.split(|byte| !byte.is_ascii_alphabetic()).filter(|run| !run.is_empty());
    let is_known = |run: &[u8]| {
        // `4dFkh` runs two words together.
        let run = run.strip_prefix(b"df").filter(|rest| !rest.is_empty()).unwrap_or(run);
        NOTATION.iter().any(|known| known.as_bytes() == run)
    };
    word.iter().all(u8::is_ascii_graphic)
        && word.iter().any(|&byte| byte.is_ascii_alphanumeric() || byte == b'!')
        && letters.all(is_known)
}
