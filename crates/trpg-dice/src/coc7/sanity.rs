//! Sanity rolls, the points that they cost, and insanity.

use std::fmt;
use std::str::FromStr;

use prob_core::text::narrow_char;
use prob_core::{Chance, Dist, message, within};

use super::{Check, Level};
use crate::base::Result;
use crate::{Budget, Error, ErrorKind, Explosions, Expression};

/// Losing this much at once calls for an INT roll.
pub(crate) const SHOCK: u32 = 5;
const MOST_LOST: u32 = 1_000;

pub(crate) fn checked_lost_today(points: u32) -> Result<u32> {
    Ok(within(message!("the Sanity lost today"), points, 0..=99)?)
}

/// The loss on a success and on a failure, written as in `1/1d6`. A roll below 0 loses nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SanityLoss {
    on_success: Loss,
    on_failure: Loss,
}

/// One half of a [`SanityLoss`]: its dice, and the points that they cost.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Loss {
    dice: Expression,
    points: Dist<u32>,
}

impl SanityLoss {
    /// From its two halves.
    ///
    /// # Errors
    ///
    /// If either can be over 1,000, or is too costly to compute. A fumble loses the failure's
    /// maximum, so dice that explode there need a ceiling, as in `min(1d6!,12)`.
    pub fn new(on_success: Expression, on_failure: Expression) -> Result<Self> {
        Self::computed_by(on_success, on_failure, Expression::distribution)
    }

    /// Reads a loss as `parse` does, but pays for its odds from a budget that several can share.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new), or if the text is no loss, or the budget is spent or cancelled.
    pub fn parse_within(text: &str, budget: &mut Budget<'_>) -> Result<Self> {
        Self::read(text, |dice| budget.distribution(dice))
    }

    /// The dice after a Sanity roll that passed, or else failed.
    pub(crate) fn dice(&self, passed: bool) -> &Expression {
        if passed { &self.on_success.dice } else { &self.on_failure.dice }
    }

    /// The points that those dice cost.
    pub(crate) fn points(&self, passed: bool) -> &Dist<u32> {
        if passed { &self.on_success.points } else { &self.on_failure.points }
    }

    fn computed_by(
        on_success: Expression,
        on_failure: Expression,
        mut distribution: impl FnMut(&Expression) -> Result<Dist<i64>>,
    ) -> Result<Self> {
        let mut computed = |dice: Expression| {
            let points = distribution(&dice)?;
            within(message!("a Sanity loss"), (*points.max()).max(0), 0..=MOST_LOST.into())?;
            Ok::<_, Error>(Loss { dice, points: points.map(|&points| points.max(0) as u32) })
        };
        let (on_success, on_failure) = (computed(on_success)?, computed(on_failure)?);
        if !on_failure.dice.never_passes((*on_failure.points.max()).into()) {
            let cause = message!(
                "the loss on a failure needs a maximum, which a 7th-edition fumble loses, and \
                 exploding dice have none"
            );
            let hint = message!(
                "explode once with `xo`, or set a ceiling that the dice reach within the cap on \
                 explosions, as in `min(1d6!,12)`"
            );
            return Err(Error::new(ErrorKind::OutOfRange, cause, hint));
        }
        Ok(Self { on_success, on_failure })
    }

    fn read(
        text: &str,
        distribution: impl FnMut(&Expression) -> Result<Dist<i64>>,
    ) -> Result<Self> {
        let mut depth = 0_i64;
        let mut slashes = text.char_indices().filter(|&(_, character)| {
            let character = narrow_char(character);
            depth += i64::from("({".contains(character)) - i64::from(")}".contains(character));
            depth == 0 && character == '/'
        });
        let (Some((at, slash)), None) = (slashes.next(), slashes.next()) else {
            let cause = message!("a Sanity loss has one `/` outside brackets");
            let hint = message!("write the loss on a success and on a failure, as in `1/1d6`");
            return Err(Error::new(ErrorKind::Syntax, cause, hint).at(0..text.len()));
        };
        let after = at + slash.len_utf8();
        let on_failure = text[after..].parse().map_err(|error: Error| error.shifted(after));
        Self::computed_by(text[..at].parse()?, on_failure?, distribution)
            .map_err(|error| error.over(0..text.len()))
    }
}

impl FromStr for SanityLoss {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text, Expression::distribution)
    }
}

impl fmt::Display for SanityLoss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let halves = [&self.on_success, &self.on_failure].map(|half| match half.dice.to_string() {
            divides if divides.contains('/') => format!("({divides})"),
            plain => plain,
        });
        f.pad(&halves.join("/"))
    }
}

/// What a Sanity roll did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Shock {
    loss: u32,
    temporary: bool,
    indefinite: bool,
    permanent: bool,
}

impl Shock {
    /// The points rolled, even if there were fewer left to lose.
    pub fn loss(&self) -> u32 {
        self.loss
    }

    /// Whether 5 or more were lost, which calls for an INT roll.
    pub fn calls_for_int_roll(&self) -> bool {
        self.loss >= SHOCK
    }

    /// Whether that INT roll succeeded, and so caused temporary insanity.
    pub fn is_temporary(&self) -> bool {
        self.temporary
    }

    /// Whether the day's losses now come to a fifth, rounded down, of the day's starting Sanity.
    pub fn is_indefinite(&self) -> bool {
        self.indefinite
    }

    /// Whether no Sanity is left.
    pub fn is_permanent(&self) -> bool {
        self.permanent
    }
}

/// A roll against current Sanity. A fumble loses the most that a failure can.
///
/// [`SanityRun`](crate::scenario::SanityRun) makes several in a row.
///
/// ```
/// use trpg_dice::coc7::{Check, SanityRoll};
///
/// let roll = SanityRoll::new(Check::new(45)?, "1/1d6".parse()?).with_intelligence(70)?;
/// let shocks = roll.distribution();
/// assert_eq!(shocks.mean_of(|shock| shock.loss()).to_string(), "5/2");
/// assert_eq!(shocks.prob_that(|shock| shock.is_temporary()).to_string(), "91/600");
/// # Ok::<(), trpg_dice::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SanityRoll {
    sanity: Check,
    loss: SanityLoss,
    intelligence: Option<Check>,
    lost_today: u32,
}

impl SanityRoll {
    /// The check's skill is the current Sanity.
    pub fn new(sanity: Check, loss: SanityLoss) -> Self {
        Self { sanity, loss, intelligence: None, lost_today: 0 }
    }

    /// Rolls against this INT after a loss of 5 or more. Without it, no insanity is temporary.
    ///
    /// # Errors
    ///
    /// If it is over [`MAX_SKILL`](super::MAX_SKILL).
    pub fn with_intelligence(self, intelligence: u32) -> Result<Self> {
        let check = Check::new(intelligence)?.with_house_rules(self.sanity.house_rules());
        Ok(Self { intelligence: Some(check), ..self })
    }

    /// Counts points lost earlier in the day towards indefinite insanity.
    ///
    /// # Errors
    ///
    /// If there are more than 99.
    pub fn with_lost_today(self, points: u32) -> Result<Self> {
        Ok(Self { lost_today: checked_lost_today(points)?, ..self })
    }

    /// Rolls Sanity, then the loss, then INT if that is called for.
    pub fn roll(&self, chance: &mut impl Chance) -> Shock {
        let loss = match self.sanity.roll(chance) {
            Level::Fumble => *self.loss.points(false).max(),
            level => self.loss.dice(level.is_success()).total(chance).max(0) as u32,
        };
        self.shock(loss, |intelligence| intelligence.roll(chance).is_success())
    }

    /// The exact chance of each result.
    pub fn distribution(&self) -> Dist<Shock> {
        let losses = self.sanity.distribution().flat_map(|&level| match level {
            Level::Fumble => Dist::constant(*self.loss.points(false).max()),
            level => self.loss.points(level.is_success()).clone(),
        });
        let understands = self.intelligence.map(|check| check.success()).unwrap_or_default();
        losses.combine(&Dist::bernoulli(&understands), |&loss, &does| self.shock(loss, |_| does))
    }

    /// How often the cap on explosions stops a die of the loss, or `None` if no die has one. It
    /// gives no uncapped mean.
    ///
    /// # Errors
    ///
    /// As for [`Expression::explosions`].
    pub fn explosions(&self) -> Result<Option<Explosions>> {
        // A fumble rolls no dice.
        let failure = self.sanity.distribution().prob(&Level::Failure);
        let mut cases = Vec::new();
        for (chance, passed) in [(self.sanity.success(), true), (failure, false)] {
            cases.extend(
                self.loss.dice(passed).explosions()?.map(|explosions| (chance, explosions)),
            );
        }
        Ok(Explosions::of_either(&cases))
    }

    fn shock(&self, loss: u32, understands: impl FnOnce(Check) -> bool) -> Shock {
        let sanity = self.sanity.skill();
        Shock {
            loss,
            temporary: loss >= SHOCK && self.intelligence.is_some_and(understands),
            indefinite: loss > 0 && loss + self.lost_today >= (sanity + self.lost_today) / 5,
            permanent: loss >= sanity,
        }
    }
}
