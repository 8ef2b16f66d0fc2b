//! The items of Crystal Stardust.

use std::{fmt, str::FromStr};

use prob_core::{
    Message, ToMessage,
    text::{UnknownName, find_named},
    translatable,
};

/// The item drawn before a game of Crystal. The odds of the draw are unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Item {
    /// One more ball, if exactly one pocket is dark at the end.
    ReachBall,
    /// Five more balls.
    Plus5,
    /// Ten more balls.
    Plus10,
    /// Five pockets lit at the start.
    FiveLit,
    /// The jackpot doubled.
    Double,
}

impl Item {
    /// Every item.
    pub const ALL: &[Self] =
        &[Self::ReachBall, Self::Plus5, Self::Plus10, Self::FiveLit, Self::Double];

    pub(crate) fn names(self) -> &'static [&'static str] {
        match self {
            Self::ReachBall => &[translatable!("reach-ball"), "リーチ時+1球"],
            Self::Plus5 => &[translatable!("plus-5"), "+5球"],
            Self::Plus10 => &[translatable!("plus-10"), "+10球"],
            Self::FiveLit => &[translatable!("five-lit"), "はじめから5HIT"],
            Self::Double => &[translatable!("double"), "JP2倍", "JP*2倍", "JP×2倍"],
        }
    }

    pub(super) fn extra_balls(self) -> u32 {
        match self {
            Self::Plus5 => 5,
            Self::Plus10 => 10,
            _ => 0,
        }
    }

    pub(super) fn lit_pockets(self) -> u32 {
        if self == Self::FiveLit { 5 } else { 0 }
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.names()[0])
    }
}

impl ToMessage for Item {
    fn to_message(&self) -> Message {
        Message::new(self.names()[0])
    }
}

impl FromStr for Item {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        find_named(translatable!("item"), name, Self::ALL.iter().copied(), |item| {
            item.names().iter().copied()
        })
    }
}
