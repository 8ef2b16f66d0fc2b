//! Opposed rolls, between known values or rolled ones.

use odds_report::{Report, Table, Value};
use prob_core::{Message, Prob, message};
use trpg_dice::{
    Parser,
    coc7::{BothFail, Check, Opposed, OpposedOdds, TieBreak},
};

use super::investigator::{described, skill};
use crate::{
    Choice,
    context::Context,
    notation::{HouseRulesArgs, problem_in},
    problem::Result,
    values::whole,
};

const POLICIES: Choice<BothFail> = Choice(&[
    ("reroll", BothFail::Reroll),
    ("compare", BothFail::Compare),
    ("lose", BothFail::Lose),
]);
const TIE_BREAKS: Choice<TieBreak> =
    Choice(&[("skill", TieBreak::Skill), ("roll", TieBreak::Roll)]);
const REROLLS_LISTED: u32 = 5;

/// Two sides roll against each other
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  odds coc opposed 45 55 --both-fail reroll
  odds coc opposed 50 50 --both-fail lose --bonus-a 1 --tie-break roll")]
pub(crate) struct OpposedArgs {
    /// Side A's skill
    #[arg(value_parser = skill())]
    a: u32,
    /// Side B's skill
    #[arg(value_parser = skill())]
    b: u32,
    #[command(flatten)]
    terms: TermsArgs,
}

/// All of an opposed roll but the two skills.
#[derive(Debug, clap::Args)]
pub(super) struct TermsArgs {
    /// When both fail: roll again (ties too), compare the failures, or both lose
    #[arg(long, value_name = "POLICY", value_parser = POLICIES)]
    both_fail: BothFail,
    /// Side A's bonus dice; a negative number is penalty dice
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = whole::<i32>)]
    bonus_a: i32,
    /// Side B's bonus dice
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = whole::<i32>)]
    bonus_b: i32,
    /// Who wins at equal levels: the higher skill, or the higher roll
    #[arg(long, value_name = "BY", default_value = "skill", value_parser = TIE_BREAKS)]
    tie_break: TieBreak,
    #[command(flatten)]
    house_rules: HouseRulesArgs,
}

impl TermsArgs {
    /// The two sides' checks at these skills.
    fn checks(&self, a: u32, b: u32) -> Result<[Check; 2]> {
        Ok([self.house_rules.check(a, self.bonus_a)?, self.house_rules.check(b, self.bonus_b)?])
    }

    pub(super) fn odds(&self, a: u32, b: u32) -> Result<OpposedOdds> {
        let [a, b] = self.checks(a, b)?;
        Ok(Opposed::new(a, b, self.both_fail).with_tie_break(self.tie_break).odds())
    }
}

impl OpposedArgs {
    pub(super) fn answer(self) -> Result<Report> {
        let [a, b] = self.terms.checks(self.a, self.b)?.map(|check| described(&check));
        Ok(report(&a, &b, &self.terms.odds(self.a, self.b)?, self.terms.both_fail))
    }
}

/// An opposed roll between characteristics that are themselves rolled
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  odds coc characteristics --both-fail reroll
  odds coc characteristics '(2d6+6)*5' 65 --both-fail lose")]
pub(crate) struct CharacteristicsArgs {
    /// The dice for side A's value
    #[arg(default_value = "3d6*5")]
    a: String,
    /// The dice for side B's value
    #[arg(default_value = "3d6*5")]
    b: String,
    /// When both fail: roll again (ties too), compare the failures, or both lose
    #[arg(long, value_name = "POLICY", value_parser = POLICIES)]
    both_fail: BothFail,
}

impl CharacteristicsArgs {
    pub(super) fn answer(self, context: &Context) -> Result<Report> {
        let parser = Parser::new().with_limits(context.host.dice_limits());
        let read = |text: &str| {
            let cancelled = &context.cancelled();
            let values = parser.expression(text).and_then(|dice| {
                let values = dice.distribution_unless(cancelled)?;
                Ok((dice.to_string(), values, dice.explosions_unless(cancelled)?))
            });
            values.map_err(|error| problem_in(text, &error))
        };
        let ((a, values_a, cap_a), (b, values_b, cap_b)) = (read(&self.a)?, read(&self.b)?);
        let odds = Opposed::rolled(&values_a, &values_b, self.both_fail)?;
        let depth = Parser::DEFAULT_EXPLODE_DEPTH;
        let capped =
            cap_a.or(cap_b).map(|_| message!("A die explodes at most {depth} times here.", depth));
        Ok(report(&a.into(), &b.into(), &odds, self.both_fail).notes(capped))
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
