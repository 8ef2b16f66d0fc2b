//! What follows the dice: keep, reroll, explode, clamp and count. Most dialects differ here.

use prob_core::message;

use super::{Dialect, Note, Reader};
use crate::dice::{Explode, Keep, Modifier, Reroll, Score, Style, Test};
use crate::error::Result;
use crate::tree::Comparison;
use crate::{Error, ErrorKind};

type KeepBy = fn(u32) -> Keep;

const KEEPS: [(&str, KeepBy); 5] = [
    ("kh", Keep::Highest),
    ("kl", Keep::Lowest),
    ("k", Keep::Highest),
    ("dh", Keep::DropHighest),
    ("dl", Keep::DropLowest),
];

const EXPLOSIONS: [(&str, Style); 4] =
    [("!!", Style::Compound), ("!", Style::Separate), ("xo", Style::Once), ("x", Style::Separate)];

impl Reader<'_> {
    pub(super) fn modifiers(&mut self) -> Result<(Vec<Modifier>, Score)> {
        let (mut modifiers, mut score) = (Vec::new(), Score::Value);
        loop {
            let start = self.text.position;
            if let Some(modifier) = self.modifier()? {
                modifiers.push(modifier);
            } else if let Some(count) = self.count()? {
                if score != Score::Value {
                    let hint = message!("subtract failures with `f`, as in `cs>=8f1`");
                    let error =
                        Error::new(ErrorKind::Syntax, message!("dice are counted only once"), hint);
                    return Err(error.at(self.text.span_from(start)));
                }
                score = count;
            } else {
                self.arrange(&mut modifiers);
                return Ok((modifiers, score));
            }
        }
    }

    fn arrange(&mut self, modifiers: &mut Vec<Modifier>) {
        let keeps = |modifier: &Modifier| modifier.keep().is_some();
        if self.in_dialect(Dialect::Roll20) {
            modifiers.sort_by_key(keeps);
        } else if self.in_dialect(Dialect::Default) && !modifiers.is_sorted_by_key(keeps) {
            self.note(Note::AppliesInOrder);
        }
        // Whoever writes `r1r2` wants neither face, but one after the other could end on a 1.
        modifiers.dedup_by(|next, first| match (first, next) {
            (Modifier::Reroll(first), Modifier::Reroll(next)) if !first.once && !next.once => {
                first.tests.append(&mut next.tests);
                true
            }
            _ => false,
        });
    }

    fn modifier(&mut self) -> Result<Option<Modifier>> {
        let drops_with_d = matches!(self.settings.dialect, Dialect::Roll20 | Dialect::Foundry);
        let modifier = if let Some(keep) = self.text.eat_any(&KEEPS) {
            Modifier::Keep(keep(self.how_many()?))
        } else if drops_with_d && self.text.eat("d") {
            Modifier::Keep(Keep::DropLowest(self.how_many()?))
        } else if self.text.eat("min") {
            self.text.integer()?.map_or(Modifier::Keep(Keep::Lowest(1)), Modifier::AtLeast)
        } else if self.text.eat("max") {
            self.text.integer()?.map_or(Modifier::Keep(Keep::Highest(1)), Modifier::AtMost)
        } else if self.may_round() && self.in_dialect(Dialect::BcDice) {
            return Ok(None);
        } else if self.text.sees("r") {
            Modifier::Reroll(self.reroll()?)
        } else {
            return Ok(self.explode()?.map(Modifier::Explode));
        };
        Ok(Some(modifier))
    }

    /// Keeping more dice than exist keeps them all, so a huge count may saturate.
    fn how_many(&mut self) -> Result<u32> {
        Ok(self.text.integer()?.map_or(1, |count| count.try_into().unwrap_or(u32::MAX)))
    }

    /// Whether an `r` comes next that could be the rounding suffix, as in `10/1d4R`.
    fn may_round(&self) -> bool {
        self.in_divisor
            && self.text.sees("r")
            && !matches!(self.text.rest(), [_, b'o' | b'r' | b'0'..=b'9', ..])
    }

    fn reroll(&mut self) -> Result<Reroll> {
        if self.may_round() {
            self.note(Note::RerollsDivisor);
        }
        self.text.eat("r");
        let once = self.text.eat_any(&[("o", true), ("r", false)]).unwrap_or_else(|| {
            if !self.in_dialect(Dialect::Roll20) && !self.in_dialect(Dialect::Foundry) {
                self.note(Note::RerollRepeats);
            }
            self.in_dialect(Dialect::Foundry)
        });
        Ok(Reroll { once, tests: vec![self.test()?] })
    }

    fn explode(&mut self) -> Result<Option<Explode>> {
        let start = self.text.position;
        if self.text.sees("!=") && !self.text.sees("!==") {
            match self.settings.dialect {
                Dialect::Roll20 => {}
                Dialect::BcDice => return Ok(None),
                Dialect::Default | Dialect::Foundry => return Err(self.explodes_or_differs()),
            }
        }
        let spelt_x = self.text.sees("x");
        let Some(style) = self.text.eat_any(&EXPLOSIONS) else { return Ok(None) };
        if self.text.eat("p") {
            let hint =
                message!("use `!` or `!!`, which explode without taking 1 from each extra roll");
            let error =
                Error::new(ErrorKind::Syntax, message!("penetrating dice are not supported"), hint);
            return Err(error.at(self.text.span_from(start)));
        }
        if spelt_x && self.text.sees_digit() && !self.in_dialect(Dialect::Foundry) {
            self.note(Note::XExplodes);
        }
        let depth = if style == Style::Once { 1 } else { self.settings.explode_depth };
        Ok(Some(Explode { style, test: self.test()?, depth }))
    }

    fn explodes_or_differs(&mut self) -> Error {
        let start = self.text.position;
        self.text.eat("!=");
        let span = self.text.span_from(start);
        let (dice, face) = (self.text.between(0, start), self.text.signed_integer().unwrap_or(3));
        let hint = message!(
            "write `{dice}!{face}` to explode, or `{dice}<>{face}` to compare",
            dice,
            face
        );
        let cause =
            message!("`!=` after dice explodes them in Roll20, and means \"not equal\" in BCDice");
        Error::new(ErrorKind::Ambiguous, cause, hint).at(span)
    }

    fn count(&mut self) -> Result<Option<Score>> {
        let success = if self.text.eat("cs") {
            let hint = message!("say which dice count, as in `cs>=8`");
            self.test()?.ok_or_else(|| self.text.expected(&message!("a test"), hint))?
        } else if let Some(test) = self.roll20_target()? {
            test
        } else {
            return Ok(None);
        };
        let before_f = self.text.position;
        let failure = if self.text.eat("f") { self.test()? } else { None };
        if failure.is_none() {
            // An `f` with no test rounds the division that these dice end.
            self.text.position = before_f;
        }
        Ok(Some(Score::Count { success, failure }))
    }

    /// In Roll20, comparing dice with a plain number counts them.
    fn roll20_target(&mut self) -> Result<Option<Test>> {
        if !self.in_dialect(Dialect::Roll20) {
            return Ok(None);
        }
        let start = self.text.position;
        let compared = self.text.comparison().is_some();
        let number = compared && self.text.signed_integer().is_ok() && !self.text.sees("d");
        self.text.position = start;
        if number { self.test() } else { Ok(None) }
    }

    fn test(&mut self) -> Result<Option<Test>> {
        let written = self.text.comparison();
        let Some(written) = written else { return Ok(self.text.integer()?.map(Test::equals)) };
        let comparison = match (self.settings.dialect, written) {
            (Dialect::Roll20, Comparison::Less) => Comparison::AtMost,
            (Dialect::Roll20, Comparison::Greater) => Comparison::AtLeast,
            (Dialect::Default, Comparison::Less | Comparison::Greater) => {
                self.note(Note::StrictTest);
                written
            }
            _ => written,
        };
        Ok(Some(Test { comparison, target: self.text.signed_integer()? }))
    }
}
