//! Warnings that a line may not mean what its author thinks.

use std::fmt;

use prob_core::{Message, ToMessage, message};

/// A place where the text may not mean what it seems to. `Display` explains it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Note {
    /// `5d10>=8` compares the total, where Roll20 counts dice.
    ComparesTotal,
    /// `ro<2` leaves out 2, where Roll20 includes it.
    StrictTest,
    /// `r1` repeats, where Foundry rerolls once.
    RerollRepeats,
    /// `kh4!` keeps first, where Roll20 explodes first.
    AppliesInOrder,
    /// `x5` explodes on 5, and does not multiply.
    XExplodes,
    /// `d66` is two digits, where Roll20 and Foundry roll 66 sides.
    D66Digits,
    /// A fraction stood where a whole number is needed, and is rounded down.
    FloorsFraction,
    /// `2D6 +3` adds 3, where BCDice stops at the space.
    ReadsPastSpace,
    /// `1/1d6` divides, and is not a Sanity loss.
    DividesSanityLoss,
    /// `{3d6+2}kh1` keeps among one value, and not among the dice.
    GroupIsOneValue,
    /// `CC<=0` is a check against skill 0, where BCDice only rolls.
    SkillZero,
    /// `FAR` fires at most 100 bullets.
    BulletsCapped,
    /// `10/1d4R` rerolls the die, where BCDice rounds the division.
    RerollsDivisor,
    /// Roll20's `3d6>10` counts dice, and no face can pass.
    NoFacePasses,
    /// The `+1` of `1d8 longsword +1` is part of the comment.
    ArithmeticInComment,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_message().fmt(f)
    }
}

impl ToMessage for Note {
    fn to_message(&self) -> Message {
        match self {
            Self::ComparesTotal => {
                message!(
                    "This compares the total. Roll20 would count the dice that pass; to count \
                     them, use `cs`, as in `5d10cs>=8`."
                )
            }
            Self::StrictTest => {
                message!(
                    "`<` and `>` leave out the number itself. Roll20 includes it; for that, write \
                     `<=` or `>=`."
                )
            }
            Self::RerollRepeats => {
                message!(
                    "`r` rerolls until the test fails. Foundry rerolls once; write `ro` for once \
                     or `rr` to repeat."
                )
            }
            Self::AppliesInOrder => {
                message!(
                    "Modifiers apply in the order written. Roll20 rerolls and explodes before it \
                     keeps."
                )
            }
            Self::XExplodes => {
                message!("`x` explodes on that face, as in Foundry. To multiply, write `*`.")
            }
            Self::D66Digits => {
                message!(
                    "`d66` is two d6 read as tens and units. For a die with 66 sides, write `1d66`."
                )
            }
            Self::FloorsFraction => {
                message!(
                    "A fraction is rounded down where a whole number is needed. Roll20 and \
                     Foundry show the fraction; choose with `floor`, `ceil` or `round`."
                )
            }
            Self::ReadsPastSpace => {
                message!("What follows the space is counted. BCDice would take it for a comment.")
            }
            Self::DividesSanityLoss => {
                message!("`/` divides. It does not mean a Sanity loss here.")
            }
            Self::GroupIsOneValue => {
                message!(
                    "This group holds one value. It pools the dice only when it holds nothing but \
                     dice added together."
                )
            }
            Self::SkillZero => {
                message!("0 is a real skill here. BCDice would roll without grading.")
            }
            Self::BulletsCapped => message!("At most 100 bullets are fired, as in BCDice."),
            Self::RerollsDivisor => {
                message!(
                    "`R` after dice rerolls them. BCDice rounds the division; for that, put the \
                     dice in brackets, as in `/(1d4)R`."
                )
            }
            Self::NoFacePasses => {
                message!(
                    "This counts the dice that pass, and no face can. To compare the total, put \
                     the dice in brackets, as in `(3d6)>=10`."
                )
            }
            Self::ArithmeticInComment => {
                message!(
                    "The arithmetic in the comment is not counted. To count it, write it before \
                     the words."
                )
            }
        }
    }
}

/// As its explanation.
#[cfg(feature = "serde")]
impl serde::Serialize for Note {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
