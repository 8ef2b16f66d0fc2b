//! A dice expression whose outcome is a number.

use std::fmt;

use prob_core::{Chance, Dist};

use crate::base::{Result, Span};
use crate::bcdice::{Generic, SystemRoll};
use crate::evaluate::check;
use crate::exact::{Calculator, Cost, DistSize};
use crate::mechanics::operator::Operator;
use crate::roll::{Roller, Source, Thrown};
use crate::tree::{Dice, Kind, Node, Printer};
use crate::{Budget, Explosions, Limit, Limits, Roll};

/// A parsed expression, ready to be computed or rolled. `Display` gives its canonical reading.
///
/// Whatever could go wrong in a roll is refused by the parser, so rolling cannot fail.
///
/// ```
/// use trpg_dice::{Expression, Sampler};
///
/// let stat: Expression = "4D6 + 0".parse()?;
/// assert_eq!(stat.to_string(), "4d6+0");
/// assert_eq!(stat.distribution()?.mean().to_string(), "14");
/// assert!((4..=24).contains(&stat.total(&mut Sampler::new(1))));
/// # Ok::<(), trpg_dice::Error>(())
/// ```
#[derive(Clone)]
pub struct Expression {
    form: Form,
    span: Span,
    limits: Limits,
    /// The least that its exact odds can cost.
    estimate: Cost,
}

/// How an expression is rolled and computed.
#[derive(Clone, PartialEq, Eq)]
enum Form {
    Tree(Node),
    /// One of BCDice's generic commands, and the tree that has the same odds.
    Generic(Box<(Generic, Node)>),
    System(Box<SystemRoll>),
}

impl Expression {
    pub(crate) fn new(root: Node, limits: Limits) -> Result<Self> {
        let (estimate, span) = (check(&root, limits)?, root.span.clone());
        Ok(Self { form: Form::Tree(root), span, limits, estimate })
    }

    pub(crate) fn of_generic(command: Generic, span: Span, limits: Limits) -> Result<Self> {
        let tree = command.equivalent(&span).map_err(|error| error.at(span.clone()))?;
        let estimate = check(&tree, limits)?;
        Ok(Self { form: Form::Generic(Box::new((command, tree))), span, limits, estimate })
    }

    /// Whether it is BCDice's `choice` among numbers.
    pub(crate) fn is_choice(&self) -> bool {
        matches!(&self.form, Form::Generic(generic) if matches!(generic.0, Generic::Number { .. }))
    }

    pub(crate) fn of_system(roll: SystemRoll, span: Span, limits: Limits) -> Result<Self> {
        limits.allow(Limit::Dice, roll.dice().into()).map_err(|error| error.at(span.clone()))?;
        Ok(Self { estimate: roll.cost(), form: Form::System(Box::new(roll)), span, limits })
    }

    /// The tree that has its odds, or else the game system's roll, which knows its own.
    fn tree(&self) -> Result<&Node, &SystemRoll> {
        match &self.form {
            Form::Tree(root) => Ok(root),
            Form::Generic(generic) => Ok(&generic.1),
            Form::System(roll) => Err(roll),
        }
    }

    /// The exact chance of every total.
    ///
    /// # Errors
    ///
    /// If it would take more memory or steps than the parser's [`Limits`] allow. The size of every
    /// part is estimated before anything is computed, and each step is priced before it runs.
    pub fn distribution(&self) -> Result<Dist<i64>> {
        self.distribution_unless(&|| false)
    }

    /// The [`distribution`](Self::distribution), unless `cancelled` returns true first.
    ///
    /// It is asked on this thread before each step, which can be millions of times, so keep it
    /// cheap. A step that has begun, such as one sum of many dice, runs to its end.
    ///
    /// ```
    /// use std::sync::atomic::{AtomicBool, Ordering};
    /// use trpg_dice::{ErrorKind, Expression};
    ///
    /// // A signal handler or another thread would set this.
    /// let stop = AtomicBool::new(true);
    /// let dice: Expression = "100d20kh50".parse()?;
    /// let error = dice.distribution_unless(&|| stop.load(Ordering::Relaxed)).unwrap_err();
    /// assert_eq!(error.kind(), ErrorKind::Cancelled);
    /// # Ok::<(), trpg_dice::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for `distribution`, or [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
    pub fn distribution_unless(&self, cancelled: &dyn Fn() -> bool) -> Result<Dist<i64>> {
        Budget::new(self.limits, cancelled).distribution(self)
    }

    /// What the cap on explosions changes, or `None` if no die has one.
    ///
    /// # Errors
    ///
    /// As for [`distribution`](Self::distribution).
    pub fn explosions(&self) -> Result<Option<Explosions>> {
        self.explosions_unless(&|| false)
    }

    /// The [`explosions`](Self::explosions), unless `cancelled` returns true first.
    ///
    /// # Errors
    ///
    /// As for [`distribution_unless`](Self::distribution_unless).
    pub fn explosions_unless(&self, cancelled: &dyn Fn() -> bool) -> Result<Option<Explosions>> {
        Budget::new(self.limits, cancelled).explosions(self)
    }

    /// Whether it is a comparison, such as `2d6>7`: its total is 1 if that holds, and otherwise 0.
    pub fn is_comparison(&self) -> bool {
        self.tree().map_or_else(SystemRoll::is_comparison, |root| root.as_comparison().is_some())
    }

    /// Whether `highest`, its highest total under the cap on explosions, is sure to be so with no
    /// cap: either no die has one, or `min` sets that ceiling.
    pub(crate) fn never_passes(&self, highest: i64) -> bool {
        let is_ceiling = |node: &Node| node.kind == Kind::Number(highest);
        let Ok(root) = self.tree() else { return matches!(self.explosions(), Ok(None)) };
        match &root.kind {
            _ if !root.any_dice(&Dice::has_cap) => true,
            Kind::Chain(first, rest) if rest[0].0 == Operator::Min => {
                is_ceiling(first) || rest.iter().any(|(_, node)| is_ceiling(node))
            }
            _ => false,
        }
    }

    fn distribution_by(&self, calculator: &mut Calculator<'_>) -> Result<Dist<i64>> {
        self.tree().map_or_else(|roll| Ok(roll.distribution()), |root| calculator.answer(root))
    }

    fn explosions_by(&self, calculator: &mut Calculator<'_>) -> Result<Option<Explosions>> {
        self.tree().map_or_else(|roll| Ok(roll.explosions()), |root| calculator.explosions(root))
    }

    /// Rolls it, for the total alone. Except for BCDice's own commands, that allocates nothing
    /// while no term holds over 16 dice.
    pub fn total(&self, chance: &mut impl Chance) -> i64 {
        match &self.form {
            Form::Tree(root) => Roller::new(&mut Thrown(chance), false).whole(root),
            _ => self.roll(chance).outcome().number().unwrap_or_default(),
        }
    }

    /// Rolls it, and shows each die.
    pub fn roll(&self, chance: &mut impl Chance) -> Roll {
        self.roll_from(&mut Thrown(chance))
    }

    pub(crate) fn roll_from(&self, source: &mut impl Source) -> Roll {
        let roller = Roller::new(source, true);
        match &self.form {
            Form::Tree(root) => roller.tree(root),
            Form::Generic(generic) => generic.0.roll(roller),
            Form::System(roll) => roll.roll(roller),
        }
    }
}

impl Budget<'_> {
    /// The expression's [`distribution`](Expression::distribution).
    ///
    /// # Errors
    ///
    /// If it needs more than is left, or is cancelled.
    pub fn distribution(&mut self, expression: &Expression) -> Result<Dist<i64>> {
        self.calculate(expression.estimate, &expression.span, |calculator| {
            let dist = expression.distribution_by(calculator)?;
            Ok((DistSize::of(&dist), dist))
        })
    }

    /// The expression's [`explosions`](Expression::explosions).
    ///
    /// # Errors
    ///
    /// As for [`distribution`](Self::distribution).
    pub fn explosions(&mut self, expression: &Expression) -> Result<Option<Explosions>> {
        self.calculate(expression.estimate, &expression.span, |calculator| {
            let explosions = expression.explosions_by(calculator)?;
            Ok((DistSize { outcomes: 0.0, bits: 0.0 }, explosions))
        })
    }
}

/// Two expressions are equal when they have the same reading and depth.
impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.form == other.form
    }
}

impl Eq for Expression {}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match &self.form {
            Form::Tree(root) => Printer::new(root).to_string(),
            Form::Generic(generic) => generic.0.to_string(),
            Form::System(roll) => roll.to_string(),
        })
    }
}

impl fmt::Debug for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Expression({self})")
    }
}

/// As its canonical reading.
#[cfg(feature = "serde")]
impl serde::Serialize for Expression {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
