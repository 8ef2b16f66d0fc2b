//! One investigator's roll: plain, pushed, helped by Luck, or against two skills.

use anyhow::Result;
use trpg_dice::{
    Combined,
    coc7::{CombinedRoll, Level, LuckRoll, LuckSpent, Pushed, PushedRoll},
};

use super::{CheckArgs, HouseRulesArgs, described, shown, skill};
use crate::report::{Report, Value};

/// The chance of each level of success
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  odds coc check 50
  odds coc check 60 --bonus -1 --difficulty hard
  odds coc check 40 --critical 3 --fumble 98")]
pub(super) struct Levels {
    #[command(flatten)]
    check: CheckArgs,
}

impl Levels {
    pub(super) fn run(self) -> Result<Report> {
        const LABELS: [&str; 6] = ["Fumble", "Failure", "Regular", "Hard", "Extreme", "Critical"];
        let check = self.check.check()?;
        let (levels, success) = (check.distribution(), shown(&check.success()));
        let headline = format!("Skill {} succeeds with a chance of {success}.", described(&check));
        let report = Level::ALL.iter().zip(LABELS).rev().fold(
            Report::new(headline),
            |report, (level, label)| {
                report.field(level.name(), label, Value::chance(levels.prob(level)))
            },
        );
        Ok(report.field("success", "Any success", success))
    }
}

/// A check that is pushed if it fails
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  odds coc push 50
  odds coc push 70 --difficulty hard --push-fumbles

Combat, opposed, Sanity and Luck rolls cannot be pushed.")]
pub(super) struct Push {
    /// Allow a fumble to be pushed, as a house rule
    #[arg(long)]
    push_fumbles: bool,
    #[command(flatten)]
    check: CheckArgs,
}

impl Push {
    pub(super) fn run(self) -> Result<Report> {
        let check = self.check.check()?;
        let endings = PushedRoll::new(check).with_pushed_fumbles(self.push_fumbles).distribution();
        let success = Value::chance(endings.prob_that(|ending| ending.is_success()));
        let chance = |ending| Value::chance(endings.prob(&ending));
        let skill = described(&check);
        Ok(Report::new(format!("Skill {skill}, pushed, succeeds with a chance of {success}."))
            .field("success", "Any success", success)
            .field("first_success", "The first roll succeeds", chance(Pushed::Success))
            .field("push_success", "The push succeeds", chance(Pushed::PushSucceeded))
            .field("push_failure", "The push fails", chance(Pushed::PushFailed))
            .field("fumble", "A fumble, which is not pushed", chance(Pushed::Fumble)))
    }
}

/// A check on which Luck is spent whenever that makes it a success
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  odds coc luck 45 --spend 20
  odds coc luck 60 --spend 10 --difficulty hard

Luck cannot be spent on Luck, Sanity, damage or pushed rolls.")]
pub(super) struct Luck {
    /// The most Luck to spend
    #[arg(long, value_name = "POINTS", value_parser = skill())]
    spend: u32,
    /// The weapon's malfunction number; Luck cannot mend such a roll
    #[arg(long, value_name = "N")]
    malfunction: Option<u32>,
    #[command(flatten)]
    check: CheckArgs,
}

impl Luck {
    pub(super) fn run(self) -> Result<Report> {
        let check = self.check.check()?;
        let roll = LuckRoll::new(check, self.spend);
        let roll = self.malfunction.map_or(Ok(roll), |lowest| roll.with_malfunction(lowest))?;
        let endings = roll.distribution();
        let success = Value::chance(endings.prob_that(|end| end.level().is_success()));
        let unaided = endings.prob_that(|end| end.level().is_success() && end.points() == 0);
        let (skill, most) = (described(&check), self.spend);
        let headline = format!(
            "Skill {skill}, spending up to {most} Luck, succeeds with a chance of {success}."
        );
        Ok(Report::new(headline)
            .field("success", "Success", success)
            .field("without_luck", "Success with no Luck", Value::chance(unaided))
            .field("spends", "Luck is spent", Value::chance(endings.prob_that(|e| e.points() > 0)))
            .field(
                "mean_spend",
                "Mean Luck spent",
                Value::number(endings.mean_of(LuckSpent::points)),
            ))
    }
}

/// One roll against two skills
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  odds coc combined 50 60")]
pub(super) struct Both {
    /// One skill
    #[arg(value_parser = skill())]
    first: u32,
    /// The other
    #[arg(value_parser = skill())]
    second: u32,
    #[command(flatten)]
    house_rules: HouseRulesArgs,
}

impl Both {
    pub(super) fn run(self) -> Result<Report> {
        let Self { first, second, house_rules } = self;
        let roll = CombinedRoll::new(first, second)?.with_house_rules(house_rules.rules()?);
        let results = roll.distribution();
        let chance = |result| Value::chance(results.prob(&result));
        let both = chance(Combined::Success);
        Ok(Report::new(format!(
            "One roll passes both {first} and {second} with a chance of {both}."
        ))
        .field("success", "Both", both)
        .field("partial", "One", chance(Combined::Partial))
        .field("failure", "Neither", chance(Combined::Failure)))
    }
}
