//! `odds chess plan`.

use autochess::{Action, Error, Plan, Position, Purse, Strategy};
use odds_report::{Report, Value};
use prob_core::{Message, Proportion, Run, message};

use super::position::{BLACKLIST_NOTE, PositionArgs, default_trials, unless_stopped};
use crate::{context::Context, problem::Result, simulator::SimulationArgs, values::whole};

const BEST_PLAY: Message = message!("Best play");
const FOR_ONE_ROUND: [(Strategy, &str, Message); 2] = [
    (Strategy::Stay, "stay", message!("Stay at this level")),
    (Strategy::LevelNow, "level_now", message!("Level now")),
];
const FOR_SEVERAL_ROUNDS: [(Strategy, &str, Message); 2] = [
    (Strategy::SlowRoll, "slow_roll", message!("Slow roll above full interest")),
    (Strategy::AllIn, "all_in", message!("All in, now and every round")),
];

const EXAMPLES: &str = "\
Examples:
  odds chess plan --rules tft-18 --level 7 --gold 60 --xp 44 --want 3:2:7 --want 4:1:2
  odds chess plan --rules tft-18 --level 6 --gold 50 --want 2:6:3 --rounds 5";

/// Should you roll, level or wait? The best policy, beside the simple ones
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Your gold
    #[arg(long, value_name = "N", value_parser = whole::<u32>)]
    gold: u32,
    /// The XP that you hold towards the next level
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = whole::<u32>)]
    xp: u32,
    /// Succeed by the end of this many rounds, this one included
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = whole::<u32>)]
    rounds: u32,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    simulation: SimulationArgs,
}

impl Args {
    pub(crate) fn answer(self, context: &Context) -> Result<Report> {
        let (rules, position) = (self.position.rules.load(context)?, self.position.position()?);
        let purse = Purse::new(self.gold).with_xp(self.xp).with_rounds(self.rounds);

        let plan = |position: &Position, strategy| {
            rules.plan_unless(position, purse, strategy, &context.cancelled())
        };

        let best = plan(&position, Strategy::Best)?;
        let ((success, run), action, obstacles) =
            (self.success(&best, context)?, best.action(), best.obstacles());
        drop(best);
        let (advice, action_gold) = match action {
            Action::Roll => (message!("Roll."), None),
            Action::Level { gold } => {
                (message!("Level: spend {gold} gold on XP.", gold), Some(gold))
            }
            Action::Wait => (message!("Wait for the next round."), None),
            _ => (message!("There is nothing to gain by spending."), None),
        };
        let headline =
            message!("{advice} With the best play the chance is {success}.", advice, success);
        let mut report = Report::new(headline)
            .data("action", action.to_string())
            .data("action_gold", action_gold)
            .field("success", BEST_PLAY, success);

        let has_later_rounds = self.rounds > 1;
        let later = FOR_SEVERAL_ROUNDS.into_iter().filter(|_| has_later_rounds);
        for (strategy, key, label) in FOR_ONE_ROUND.into_iter().chain(later) {
            let success = unless_stopped(context, || match plan(&position, strategy) {
                Err(Error::CannotLevel) => Ok(Value::Absent),
                plan => Ok(self.success(&plan?, context)?.0),
            })?;
            report = report.field(key, label, success);
        }
        report = self.position.knockouts(report, context, ("success", BEST_PLAY), |position| {
            Ok(self.success(&plan(position, Strategy::Best)?, context)?.0)
        })?;
        report = context.simulator.describe(report, &run);
        if rules.has_blacklist() {
            let policy = message!("Each policy is the best for a shop without the blacklist.");
            report = report.notes([BLACKLIST_NOTE, policy]);
        }
        let keys: &[_] = if has_later_rounds {
            &["reroll_gold", "xp", "income"]
        } else {
            &["reroll_gold", "xp"]
        };
        Ok(report.notes(obstacles).notes(self.position.caveat(&rules, keys)))
    }

    fn success(&self, plan: &Plan, context: &Context) -> Result<(Value, Option<Run<Proportion>>)> {
        match plan.success() {
            Ok(chance) if !self.simulation.requested() => Ok((Value::chance(chance), None)),
            _ => {
                let trials = default_trials(2 * self.gold + 10 * self.rounds);
                let run = plan.simulate(&context.simulator.simulation(&self.simulation, trials)?);
                Ok((Value::chance(run.tally().estimate()), Some(run)))
            }
        }
    }
}
