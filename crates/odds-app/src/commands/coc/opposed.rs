//! Opposed rolls, between known values or rolled ones.

use odds_report::{Report, Table, Value};
use prob_core::{Message, Prob, ToMessage, message};
use trpg_dice::{
    Parser,
    coc7::{BothFail, Check, Opposed, OpposedOdds, TieBreak},
};

use super::{
    edition::EditionArgs,
    investigator::{described, skill},
    resistance,
};
use crate::{
    Choice, Problem,
    context::Context,
    notation::{HouseRulesArgs, problem_in_fixed_notation},
    problem::Result,
    values::whole,
};

const POLICIES: Choice<BothFail> = Choice(&[
    ("reroll", BothFail::Reroll),
    ("compare", BothFail::Compare),
    ("lose", BothFail::Lose),
]);
const TIE_BREAKS: Choice<TieBreak> = Choice(&[
    ("skill", TieBreak::Skill),
    ("roll", TieBreak::Roll),
    ("roll-off", TieBreak::RollOff),
]);
/// The tie-breaks between rolled values. The higher roll is not among them, since it would take too
/// long to compute.
const ROLLED_TIE_BREAKS: Choice<TieBreak> =
    Choice(&[("skill", TieBreak::Skill), ("roll-off", TieBreak::RollOff)]);
const REROLLS_LISTED: u32 = 5;

/// Two sides roll against each other; in the 6th edition, A rolls on the resistance table
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  odds coc opposed 45 55 --both-fail reroll
  odds coc opposed 50 50 --both-fail lose --bonus-a 1 --tie-break roll
  odds coc opposed 50 50 --both-fail compare --tie-break roll-off
  odds coc opposed 12 10 --edition 6")]
pub(crate) struct OpposedArgs {
    /// Side A's skill, or in the 6th edition the active characteristic
    #[arg(value_parser = skill())]
    a: u32,
    /// Side B's skill, or in the 6th edition the passive characteristic
    #[arg(value_parser = skill())]
    b: u32,
    #[command(flatten)]
    terms: TermsArgs,
}

/// All of an opposed roll but the two skills.
#[derive(Debug, clap::Args)]
pub(super) struct TermsArgs {
    /// When both fail: roll again (ties too), compare the failures, or both lose. The 7th
    /// edition needs it
    #[arg(long, value_name = "POLICY", value_parser = POLICIES)]
    both_fail: Option<BothFail>,
    /// Side A's bonus dice; a negative number is penalty dice
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = whole::<i32>)]
    bonus_a: i32,
    /// Side B's bonus dice
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = whole::<i32>)]
    bonus_b: i32,
    /// Who wins at equal levels: the higher skill, the higher roll, or the higher skill and then
    /// an even roll-off [default: skill]
    #[arg(long, value_name = "BY", value_parser = TIE_BREAKS)]
    tie_break: Option<TieBreak>,
    #[command(flatten)]
    house_rules: HouseRulesArgs,
    #[command(flatten)]
    pub(super) edition: EditionArgs,
}

impl TermsArgs {
    /// The two sides' checks at these skills.
    fn checks(&self, a: u32, b: u32) -> Result<[Check; 2]> {
        Ok([self.house_rules.check(a, self.bonus_a)?, self.house_rules.check(b, self.bonus_b)?])
    }

    fn odds(&self, a: u32, b: u32) -> Result<OpposedOdds> {
        let [a, b] = self.checks(a, b)?;
        let opposed = Opposed::new(a, b, required(self.both_fail)?);
        Ok(opposed.with_tie_break(self.tie_break.unwrap_or_default()).odds())
    }

    /// The chance that side A wins, in either edition.
    pub(super) fn chance_of_a(&self, a: u32, b: u32) -> Result<Prob> {
        if !self.edition.is_sixth() {
            return Ok(self.odds(a, b)?.a());
        }
        refuse_contest_in_sixth(self.edition, self.both_fail, self.tie_break)?;
        self.edition.refuse_bonus_in_sixth("bonus-a", self.bonus_a)?;
        self.edition.refuse_bonus_in_sixth("bonus-b", self.bonus_b)?;
        self.edition.refuse_house_rules_in_sixth(&self.house_rules)?;
        Ok(resistance::chance(a, b))
    }
}

/// The policy for a double failure, which the user must give, since our sources have no default.
fn required(policy: Option<BothFail>) -> Result<BothFail> {
    policy.ok_or_else(|| {
        let argument = "--both-fail <POLICY>";
        let choices = Message::list(POLICIES.0.iter().map(|(name, _)| *name));
        Problem::of_flag(
            "both-fail",
            message!("the question is not complete; add {argument}", argument),
        )
        .with_hint(message!("choose from {choices}", choices))
    })
}

fn refuse_contest_in_sixth(
    edition: EditionArgs,
    policy: Option<BothFail>,
    tie_break: Option<TieBreak>,
) -> Result<()> {
    let instead = message!("leave it out, since only A rolls on the resistance table");
    edition.refuse_in_sixth("both-fail", policy.is_some(), instead.clone())?;
    edition.refuse_in_sixth("tie-break", tie_break.is_some(), instead)
}

impl OpposedArgs {
    pub(super) fn answer(self) -> Result<Report> {
        if self.terms.edition.is_sixth() {
            let overcomes = self.terms.chance_of_a(self.a, self.b)?;
            return Ok(resistance::report(&self.a.to_message(), &self.b.to_message(), overcomes));
        }
        let [a, b] = self.terms.checks(self.a, self.b)?.map(|check| described(&check));
        Ok(report(&a, &b, &self.terms.odds(self.a, self.b)?, required(self.terms.both_fail)?))
    }
}

/// An opposed roll between characteristics that are themselves rolled
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  odds coc characteristics --both-fail reroll
  odds coc characteristics '(2d6+6)*5' 65 --both-fail lose
  odds coc characteristics 3d6 2d6+6 --edition 6")]
pub(crate) struct CharacteristicsArgs {
    /// The dice for side A's value [default: 3d6*5, or 3d6 in the 6th edition]
    a: Option<String>,
    /// The dice for side B's value [default: 3d6*5, or 3d6 in the 6th edition]
    b: Option<String>,
    /// When both fail: roll again (ties too), compare the failures, or both lose. The 7th
    /// edition needs it
    #[arg(long, value_name = "POLICY", value_parser = POLICIES)]
    both_fail: Option<BothFail>,
    /// Who wins at equal levels: the higher value, or that and then an even roll-off [default:
    /// skill]
    #[arg(long, value_name = "BY", value_parser = ROLLED_TIE_BREAKS)]
    tie_break: Option<TieBreak>,
    #[command(flatten)]
    edition: EditionArgs,
}

impl CharacteristicsArgs {
    pub(super) fn answer(self, context: &Context) -> Result<Report> {
        refuse_contest_in_sixth(self.edition, self.both_fail, self.tie_break)?;
        let usual_dice = if self.edition.is_sixth() { "3d6" } else { "3d6*5" };
        let parser = Parser::new().with_limits(context.host.dice_limits());
        let read = |text: Option<&str>| {
            let text = text.unwrap_or(usual_dice);
            let cancelled = &context.cancelled();
            let values = parser.expression(text).and_then(|dice| {
                let values = dice.distribution_unless(cancelled)?;
                Ok((dice.to_string(), values, dice.explosions_unless(cancelled)?))
            });
            values.map_err(|error| problem_in_fixed_notation(text, &error))
        };
        let ((a, values_a, cap_a), (b, values_b, cap_b)) =
            (read(self.a.as_deref())?, read(self.b.as_deref())?);
        let depth = Parser::DEFAULT_EXPLODE_DEPTH;
        let capped =
            cap_a.or(cap_b).map(|_| message!("A die explodes at most {depth} times here.", depth));
        if self.edition.is_sixth() {
            let overcomes = resistance::chance_of_rolled(&values_a, &values_b)?;
            return Ok(resistance::report(&a.into(), &b.into(), overcomes).notes(capped));
        }
        let policy = required(self.both_fail)?;
        let odds = match self.tie_break {
            Some(TieBreak::RollOff) => Opposed::rolled_with_roll_off(&values_a, &values_b, policy)?,
            _ => Opposed::rolled(&values_a, &values_b, policy)?,
        };
        Ok(report(&a.into(), &b.into(), &odds, policy).notes(capped))
    }
}

fn report(a: &Message, b: &Message, odds: &OpposedOdds, policy: BothFail) -> Report {
    let (wins_a, wins_b) = (Value::chance(odds.a()), Value::chance(odds.b()));
    let headline = message!(
        "A ({a}) wins with a chance of {wins_a}, and B ({b}) {wins_b}.",
        a,
        wins_a,
        b,
        wins_b
    );
    let report = Report::new(headline)
        .field("a", message!("A wins"), wins_a)
        .field("b", message!("B wins"), wins_b)
        .field("tie", message!("A tie"), Value::chance(odds.tie()))
        .field("both_fail", message!("Both fail in a round"), Value::chance(odds.both_fail()))
        .field("mean_rounds", message!("Mean rounds"), Value::number(odds.mean_rounds()));
    if policy != BothFail::Reroll {
        return report;
    }
    let columns = [
        ("rerolls", message!("Rerolls")),
        ("p", message!("Exactly")),
        ("at_most", message!("At most")),
    ];
    let rows = (0..=REROLLS_LISTED).map(|n| {
        [n.into(), Value::chance(odds.rerolls(n)), Value::chance(odds.settled_within(n + 1))]
    });
    let nine_in_ten = Prob::new(9_u32, 10_u32).expect("9 in 10 is a chance");
    report
        .field("rounds_for_90", message!("Rounds to be 90% sure"), odds.rounds_for(&nine_in_ten))
        .table("rerolls", Table::new(columns).rows(rows))
}
