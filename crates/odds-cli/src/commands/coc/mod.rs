//! `odds coc`: a Keeper's questions in Call of Cthulhu, 7th edition.

mod check;
mod combat;
mod opposed;
mod sanity;

use anyhow::Result;
use clap::builder::RangedI64ValueParser;
use prob_core::Prob;
use trpg_dice::coc7::{Check, Difficulty, HouseRules, MAX_SKILL};

use super::dice::one_of;
use crate::report::{Report, Value};

const EXAMPLES: &str = "\
Examples:
  odds coc check 50 --bonus 1
  odds coc opposed 45 55 --both-fail reroll
  odds coc melee 45 --dodge 55
  odds coc sanity 45 1/1d6 --int 70

For the 6th edition, see `odds dice 'CCB<=65' --edition 6`.";

const DIFFICULTIES: [(&str, Difficulty); 4] = [
    ("regular", Difficulty::Regular),
    ("hard", Difficulty::Hard),
    ("extreme", Difficulty::Extreme),
    ("critical", Difficulty::Critical),
];

/// Call of Cthulhu, 7th edition: checks, opposed rolls, combat, Luck and Sanity
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(subcommand)]
    question: Question,
}

#[derive(Debug, clap::Subcommand)]
enum Question {
    Check(check::Levels),
    Push(check::Push),
    Luck(check::Luck),
    Combined(check::Both),
    Opposed(opposed::Fixed),
    Characteristics(opposed::Rolled),
    Melee(combat::Close),
    FullAuto(combat::Automatic),
    Sanity(sanity::Args),
}

impl Args {
    pub(crate) fn run(self) -> Result<Report> {
        match self.question {
            Question::Check(args) => args.run(),
            Question::Push(args) => args.run(),
            Question::Luck(args) => args.run(),
            Question::Combined(args) => args.run(),
            Question::Opposed(args) => args.run(),
            Question::Characteristics(args) => args.run(),
            Question::Melee(args) => args.run(),
            Question::FullAuto(args) => args.run(),
            Question::Sanity(args) => args.run(),
        }
    }
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "House rules")]
pub(super) struct HouseRulesArgs {
    /// Make every roll up to N a critical [default: 1]
    #[arg(long, value_name = "N")]
    critical: Option<u32>,
    /// Make every roll from N up a fumble [default: 100, or 96 under a target of 50]
    #[arg(long, value_name = "N")]
    fumble: Option<u32>,
}

impl HouseRulesArgs {
    pub(super) fn is_given(&self) -> bool {
        self.critical.or(self.fumble).is_some()
    }

    pub(super) fn rules(&self) -> Result<HouseRules> {
        let rules = HouseRules::default();
        let rules = self.fumble.map_or(Ok(rules), |lowest| rules.with_fumble(lowest))?;
        Ok(self.critical.map_or(Ok(rules), |highest| rules.with_critical(highest))?)
    }

    fn check(&self, skill: u32, bonus: i32) -> Result<Check> {
        Ok(Check::new(skill)?.with_bonus(bonus)?.with_house_rules(self.rules()?))
    }
}

#[derive(Debug, clap::Args)]
struct CheckArgs {
    /// The skill or characteristic
    #[arg(value_parser = skill())]
    skill: u32,
    /// Bonus dice; a negative number is penalty dice
    #[arg(long, value_name = "N", default_value_t = 0)]
    bonus: i32,
    /// The level that the task calls for
    #[arg(long, default_value = "regular", value_parser = one_of(&DIFFICULTIES))]
    difficulty: Difficulty,
    #[command(flatten)]
    house_rules: HouseRulesArgs,
}

impl CheckArgs {
    fn check(&self) -> Result<Check> {
        Ok(self.house_rules.check(self.skill, self.bonus)?.with_difficulty(self.difficulty))
    }
}

/// Names the range even for a negative number, which never reaches the library.
fn skill() -> RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(0..=i64::from(MAX_SKILL))
}

/// Such as "50 with 1 bonus die at hard difficulty".
fn described(check: &Check) -> String {
    let bonus = check.dice().bonus();
    let kind = if bonus < 0 { "penalty" } else { "bonus" };
    let dice = match bonus.abs() {
        0 => String::new(),
        1 => format!(" with 1 {kind} die"),
        count => format!(" with {count} {kind} dice"),
    };
    let harder = DIFFICULTIES[1..].iter().find(|(_, known)| *known == check.difficulty());
    let difficulty = harder.map(|(name, _)| format!(" at {name} difficulty")).unwrap_or_default();
    format!("{}{dice}{difficulty}", check.skill())
}

/// A chance, for a sentence.
fn shown(chance: &Prob) -> Value {
    Value::chance(chance.clone())
}
