//! `odds coc sanity`: one check or a run of them, for one investigator or a party.

mod course;
mod reports;

use odds_report::Report;
use prob_core::message;
use trpg_dice::{
    Budget, Parser,
    coc7::{Difficulty, SanityLoss},
    scenario::{MAX_PARTY, SanityRun},
};

use self::course::Course;
use super::{edition::EditionArgs, investigator::read_skill, members::for_each_member};
use crate::{
    context::Context,
    notation::{HouseRulesArgs, figures, problem_in_fixed_notation},
    problem::{Result, ensure},
    values::{List, svg_flag, whole},
};

/// The points that Sanity checks cost, and the chance of insanity, for one investigator or a party
#[derive(Debug, clap::Args)]
#[command(arg = svg_flag(), after_help = "\
Examples:
  odds coc sanity 45 1/1d6 --int 70
  odds coc sanity 52 1d10/1d100 --int 65 --lost-today 8
  odds coc sanity 55 0/1d3 1/1d6 0/1d4 1/1d10 --int 70 --edition 6
  odds coc sanity 55,70,40 1/1d6 1/1d10 --int 70,60,85

For a party, --int, --lost-today and --bonus take one number for everyone, or one for each.")]
pub(crate) struct SanityArgs {
    /// The current Sanity, or each investigator's, as in 55,70,40
    #[arg(value_parser = List::of(read_skill))]
    sanity: List<u32>,
    /// The loss on a success and on a failure, such as 1/1d6, for each check in turn
    #[arg(required = true)]
    loss: Vec<String>,
    /// INT, for the chance of temporary insanity; in the 6th edition, Idea (INT x 5)
    #[arg(long, value_name = "N", value_parser = List::of(read_skill))]
    int: Option<List<u32>>,
    /// Sanity already lost today (this hour, in the 6th edition), which counts towards
    /// indefinite insanity
    #[arg(long, value_name = "POINTS", default_value = "0", value_parser = List::of(whole::<u32>))]
    lost_today: List<u32>,
    /// Bonus dice on the Sanity roll; a negative number is penalty dice
    #[arg(
        long,
        value_name = "N",
        default_value = "0",
        allow_hyphen_values = true,
        value_parser = List::of(whole::<i32>)
    )]
    bonus: List<i32>,
    #[command(flatten)]
    house_rules: HouseRulesArgs,
    #[command(flatten)]
    edition: EditionArgs,
}

/// A 6th-edition `--int` up to this is more likely to be INT itself than Idea, which is five times
/// that.
const HIGHEST_SIXTH_INT: u32 = 21;

impl SanityArgs {
    pub(super) fn answer(self, context: &Context) -> Result<Report> {
        let size = self.sanity.items().len();
        ensure!(
            size <= MAX_PARTY,
            message!("a party of {size} is too large; give at most {most}", size, most = MAX_PARTY)
        );
        let losses = self.losses(context)?;
        let readings: Vec<String> = losses.iter().map(ToString::to_string).collect();
        let bonuses = for_each_member("bonus", &self.bonus, size)?;
        let lost_today = for_each_member("lost-today", &self.lost_today, size)?;
        let ints = self.int.as_ref().map(|ints| for_each_member("int", ints, size)).transpose()?;

        // Every run is made before any is computed, so that a refusal comes at once.
        let mut runs = Vec::new();
        for (member, &sanity) in self.sanity.items().iter().enumerate() {
            let check = self.edition.check(
                sanity,
                bonuses[member],
                Difficulty::Regular,
                &self.house_rules,
            )?;
            let mut run =
                SanityRun::new(check, losses.clone())?.with_lost_today(lost_today[member])?;
            if let Some(ints) = &ints {
                run = run.with_intelligence(ints[member])?;
            }
            runs.push((check, run));
        }
        let cancelled = &context.cancelled();
        let courses = runs.iter().map(|(check, run)| {
            Ok(Course::new(*check, run.after_each_unless(cancelled)?, ints.is_some()))
        });
        let mut report = match courses.collect::<Result<Vec<_>>>()?.as_slice() {
            [alone] if losses.len() == 1 => reports::of_check(alone, &readings[0]),
            [alone] => reports::of_run(alone, &readings),
            party => reports::of_party(party, &readings),
        };
        report = self.with_notes(report);

        if let Some(explosions) = runs[0].1.explosions_unless(cancelled)? {
            let depth = Parser::DEFAULT_EXPLODE_DEPTH;
            report = report.note(message!(
                "A die explodes at most {depth} times. The figures assume that cap.",
                depth
            ));
            // Each member of a party has a chance of their own.
            if size == 1 {
                report = figures::of_cap(&explosions).add_to(report);
            }
        }
        Ok(report)
    }

    fn losses(&self, context: &Context) -> Result<Vec<SanityLoss>> {
        let cancelled = context.cancelled();
        let mut budget = Budget::new(context.host.dice_limits(), &cancelled);
        let losses = self.loss.iter().map(|text| {
            // A lone loss keeps the limits that it was released with, which are for each half.
            let is_lone = self.loss.len() == 1;
            let loss =
                if is_lone { text.parse() } else { SanityLoss::parse_within(text, &mut budget) };
            loss.map_err(|error| {
                let problem = problem_in_fixed_notation(text, &error);
                if !is_lone && read_skill(text).is_ok() {
                    problem.with_hint(message!("for a party, put commas between the Sanity values"))
                } else {
                    problem
                }
            })
        });
        losses.collect()
    }

    fn with_notes(&self, report: Report) -> Report {
        let (is_sixth, is_run) = (self.edition.is_sixth(), self.loss.len() > 1);
        let ints = self.int.iter().flat_map(List::items);
        let has_low_idea = is_sixth && ints.min().is_some_and(|&idea| idea <= HIGHEST_SIXTH_INT);
        let give_int = if is_run || self.sanity.items().len() > 1 {
            message!("Temporary insanity is not counted. Give --int to count it.")
        } else {
            message!("Give --int for the chance of temporary insanity.")
        };
        let notes = [
            (self.int.is_none(), give_int),
            (
                has_low_idea,
                message!(
                    "--int was read as the Idea percentage. If you gave INT, give five times as \
                     much."
                ),
            ),
            (
                is_run && !is_sixth,
                message!(
                    "This assumes that the checks fall within one day, that no Sanity is \
                     regained, and that insanity spares nobody a check."
                ),
            ),
            (
                is_run && is_sixth,
                message!(
                    "This assumes that the checks fall within one hour, that no Sanity is \
                     regained, and that insanity spares nobody a check."
                ),
            ),
            (
                is_sixth,
                message!(
                    "In the 6th edition we assume that a fumble costs no more than a failure, and \
                     that the fifth for indefinite insanity is not rounded down."
                ),
            ),
        ];
        report.notes(notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)))
    }
}
