//! Opposed rolls, between known values or rolled ones.

use anyhow::Result;
use prob_core::Prob;
use trpg_dice::{
    Expression, Parser,
    coc7::{BothFail, Opposed, OpposedOdds, TieBreak},
};

use super::{HouseRulesArgs, described, shown, skill};
use crate::{
    commands::dice::{one_of, pointing_at},
    report::{Report, Table, Value},
};

const POLICIES: [(&str, BothFail); 3] =
    [("reroll", BothFail::Reroll), ("compare", BothFail::Compare), ("lose", BothFail::Lose)];
const TIE_BREAKS: [(&str, TieBreak); 2] = [("skill", TieBreak::Skill), ("roll", TieBreak::Roll)];
const REROLLS_LISTED: u32 = 5;

/// Two sides roll against each other
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  odds coc opposed 45 55 --both-fail reroll
  odds coc opposed 50 50 --both-fail lose --bonus-a 1 --tie-break roll")]
pub(super) struct Fixed {
    /// Side A's skill
    #[arg(value_parser = skill())]
    a: u32,
    /// Side B's skill
    #[arg(value_parser = skill())]
    b: u32,
    /// When both fail: roll again (ties too), compare the failures, or both lose
    #[arg(long, value_name = "POLICY", value_parser = one_of(&POLICIES))]
    both_fail: BothFail,
    /// Side A's bonus dice; a negative number is penalty dice
    #[arg(long, value_name = "N", default_value_t = 0)]
    bonus_a: i32,
    /// Side B's bonus dice
    #[arg(long, value_name = "N", default_value_t = 0)]
    bonus_b: i32,
    /// Who wins at equal levels: the higher skill, or the higher roll
    #[arg(long, value_name = "BY", default_value = "skill", value_parser = one_of(&TIE_BREAKS))]
    tie_break: TieBreak,
    #[command(flatten)]
    house_rules: HouseRulesArgs,
}

impl Fixed {
    pub(super) fn run(self) -> Result<Report> {
        let a = self.house_rules.check(self.a, self.bonus_a)?;
        let b = self.house_rules.check(self.b, self.bonus_b)?;
        let odds = Opposed::new(a, b, self.both_fail).with_tie_break(self.tie_break).odds();
        Ok(report(&described(&a), &described(&b), &odds, self.both_fail))
    }
}

/// An opposed roll between characteristics that are themselves rolled
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  odds coc characteristics --both-fail reroll
  odds coc characteristics '(2d6+6)*5' 65 --both-fail lose")]
pub(super) struct Rolled {
    /// The dice for side A's value
    #[arg(default_value = "3d6*5")]
    a: String,
    /// The dice for side B's value
    #[arg(default_value = "3d6*5")]
    b: String,
    /// When both fail: roll again (ties too), compare the failures, or both lose
    #[arg(long, value_name = "POLICY", value_parser = one_of(&POLICIES))]
    both_fail: BothFail,
}

impl Rolled {
    pub(super) fn run(self) -> Result<Report> {
        let read = |text: &str| {
            let dice = text.parse::<Expression>();
            let values = dice
                .and_then(|dice| Ok((dice.to_string(), dice.distribution()?, dice.explosions()?)));
            values.map_err(|error| pointing_at(text, &error))
        };
        let ((a, values_a, cap_a), (b, values_b, cap_b)) = (read(&self.a)?, read(&self.b)?);
        let odds = Opposed::rolled(&values_a, &values_b, self.both_fail)?;
        let depth = Parser::DEFAULT_EXPLODE_DEPTH;
        let capped = cap_a.or(cap_b).map(|_| format!("A die explodes at most {depth} times here."));
        Ok(report(&a, &b, &odds, self.both_fail).notes(capped))
    }
}

fn report(a: &str, b: &str, odds: &OpposedOdds, policy: BothFail) -> Report {
    let (wins_a, wins_b) = (shown(&odds.a()), shown(&odds.b()));
    let report =
        Report::new(format!("A ({a}) wins with a chance of {wins_a}, and B ({b}) {wins_b}."))
            .field("a", "A wins", wins_a)
            .field("b", "B wins", wins_b)
            .field("tie", "A tie", Value::chance(odds.tie()))
            .field("both_fail", "Both fail in a round", Value::chance(odds.both_fail()))
            .field("mean_rounds", "Mean rounds", Value::number(odds.mean_rounds()));
    if policy != BothFail::Reroll {
        return report;
    }
    let columns = [("rerolls", "Rerolls"), ("p", "Exactly"), ("at_most", "At most")];
    let rows = (0..=REROLLS_LISTED).map(|n| {
        [n.into(), Value::chance(odds.rerolls(n)), Value::chance(odds.settled_within(n + 1))]
    });
    let nine_in_ten = Prob::new(9_u32, 10_u32).unwrap_or_default();
    report
        .field("rounds_for_90", "Rounds to be 90% sure", odds.rounds_for(&nine_in_ten))
        .table("rerolls", Table::new("", columns).rows(rows))
}
