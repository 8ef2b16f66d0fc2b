//! Sanity rolls.

use odds_report::{Report, Table, Value};
use prob_core::message;
use trpg_dice::{
    Parser,
    coc7::{SanityLoss, SanityRoll, Shock},
};

use super::investigator::{described, skill};
use crate::{
    notation::{HouseRulesArgs, figures, problem_in},
    problem::Result,
    values::whole,
};

/// Longer lists of losses are left to JSON and CSV.
const MOST_SHOWN: usize = 24;

/// The points that a Sanity roll costs, and the chance of insanity
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  odds coc sanity 45 1/1d6 --int 70
  odds coc sanity 52 1d10/1d100 --int 65 --lost-today 8")]
pub(crate) struct SanityArgs {
    /// The current Sanity
    #[arg(value_parser = skill())]
    sanity: u32,
    /// The loss on a success and on a failure, such as 1/1d6
    loss: String,
    /// INT, for the chance of temporary insanity
    #[arg(long, value_name = "N", value_parser = skill())]
    int: Option<u32>,
    /// Sanity already lost today, which counts towards indefinite insanity
    #[arg(long, value_name = "POINTS", default_value_t = 0, value_parser = whole::<u32>)]
    lost_today: u32,
    /// Bonus dice on the Sanity roll; a negative number is penalty dice
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = whole::<i32>)]
    bonus: i32,
    #[command(flatten)]
    house_rules: HouseRulesArgs,
}

impl SanityArgs {
    pub(super) fn answer(self) -> Result<Report> {
        let check = self.house_rules.check(self.sanity, self.bonus)?;
        let loss: SanityLoss = self.loss.parse().map_err(|error| problem_in(&self.loss, &error))?;
        let reading = loss.to_string();
        let mut roll = SanityRoll::new(check, loss).with_lost_today(self.lost_today)?;
        if let Some(intelligence) = self.int {
            roll = roll.with_intelligence(intelligence)?;
        }
        let shocks = roll.distribution();
        let chance = |event: fn(&Shock) -> bool| Value::chance(shocks.prob_that(event));
        let losses = shocks.map(Shock::loss);
        let mean = Value::number(losses.mean());
        let rows = losses.iter().map(|(&loss, p)| [loss.into(), Value::chance(p)]);
        let table =
            Table::new([("outcome", message!("Loss")), ("p", message!("Chance"))]).rows(rows);

        let sanity = described(&check);
        let headline = message!(
            "At Sanity {sanity}, {reading} costs {mean} points on average.",
            sanity,
            reading,
            mean
        );
        let mut report = Report::new(headline)
            .data("reading", reading)
            .field("mean_loss", message!("Mean loss"), mean)
            .field("success", message!("The roll succeeds"), Value::chance(check.success()))
            .field(
                "five_or_more",
                message!("5 or more are lost"),
                chance(Shock::calls_for_int_roll),
            )
            .field(
                "temporary",
                message!("Temporary insanity"),
                self.int.map(|_| chance(Shock::is_temporary)),
            )
            .field("indefinite", message!("Indefinite insanity"), chance(Shock::is_indefinite))
            .field("permanent", message!("Permanent insanity"), chance(Shock::is_permanent))
            .notes(
                self.int
                    .is_none()
                    .then_some(message!("Give --int for the chance of temporary insanity.")),
            );
        if let Some(explosions) = roll.explosions()? {
            let depth = Parser::DEFAULT_EXPLODE_DEPTH;
            let note = message!(
                "A die explodes at most {depth} times. The figures assume that cap.",
                depth
            );
            report = figures::of_cap(&explosions).add_to(report).note(note);
        }
        Ok(if losses.outcomes().len() <= MOST_SHOWN {
            report.table("outcomes", table)
        } else {
            report.data("outcomes", table)
        })
    }
}
