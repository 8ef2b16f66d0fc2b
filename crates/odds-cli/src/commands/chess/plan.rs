//! `odds chess plan`.

use anyhow::Result;
use autochess::{Action, Error, Plan, Purse, Strategy};
use prob_core::{Proportion, Run};

use super::{
    default_trials,
    position::{BLACKLIST_NOTE, PositionArgs},
};
use crate::{
    Screen,
    args::SimulationArgs,
    report::{Report, Value},
};

const EXAMPLES: &str = "\
Examples:
  odds chess plan --rules tft-18 --level 7 --gold 60 --xp 44 --want 3:2:7 --want 4:1:2
  odds chess plan --rules tft-18 --level 6 --gold 50 --want 2:6:3 --rounds 5";

/// Should you roll, level or wait? The best policy, beside the simple ones
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Your gold
    #[arg(long, value_name = "N")]
    gold: u32,
    /// The XP that you hold towards the next level
    #[arg(long, value_name = "N", default_value_t = 0)]
    xp: u32,
    /// Succeed by the end of this many rounds, this one included
    #[arg(long, value_name = "N", default_value_t = 1)]
    rounds: u32,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    simulation: SimulationArgs,
}

impl Args {
    pub(crate) fn run(mut self, screen: &Screen) -> Result<Report> {
        self.simulation = self.simulation.with_fixed_seed();
        let (rules, position) = (self.position.rules.load()?, self.position.position()?);
        let purse = Purse::new(self.gold).with_xp(self.xp).with_rounds(self.rounds);

        let best = rules.plan(&position, purse, Strategy::Best)?;
        let ((success, run), action, obstacles) =
            (self.success(&best, screen)?, best.action(), best.obstacles());
        drop(best);
        let (advice, action_gold) = match action {
            Action::Roll => ("Roll.".to_owned(), None),
            Action::Level { gold } => (format!("Level: spend {gold} gold on XP."), Some(gold)),
            Action::Wait => ("Wait for the next round.".to_owned(), None),
            _ => ("There is nothing to gain by spending.".to_owned(), None),
        };
        let mut report =
            Report::new(format!("{advice} With the best play the chance is {success}."))
                .data("action", action.to_string())
                .data("action_gold", action_gold)
                .field("success", "Best play", success);

        let simple = [
            (Strategy::Stay, "stay", "Stay at this level"),
            (Strategy::LevelNow, "level_now", "Level now"),
            (Strategy::SlowRoll, "slow_roll", "Slow roll above full interest"),
            (Strategy::AllIn, "all_in", "All in, now and every round"),
        ];
        for &(strategy, key, label) in &simple[..if self.rounds > 1 { 4 } else { 2 }] {
            match rules.plan(&position, purse, strategy) {
                Err(Error::CannotLevel) => {}
                plan => report = report.field(key, label, self.success(&plan?, screen)?.0),
            }
        }
        report = self.position.knockouts(report, ("success", "Best play"), |position| {
            Ok(self.success(&rules.plan(position, purse, Strategy::Best)?, screen)?.0)
        })?;
        if let Some(run) = run {
            report = report.simulated(&run);
        }
        if rules.has_blacklist() {
            report = report.notes([
                BLACKLIST_NOTE,
                "Each policy is the best for a shop without the blacklist.",
            ]);
        }
        let keys = ["reroll_gold", "xp", "income"];
        let caveat = self.position.caveat(&rules, &keys[..if self.rounds > 1 { 3 } else { 2 }]);
        Ok(report.notes(obstacles.iter().map(ToString::to_string)).notes(caveat))
    }

    fn success(&self, plan: &Plan, screen: &Screen) -> Result<(Value, Option<Run<Proportion>>)> {
        match plan.success() {
            Ok(chance) if !self.simulation.requested() => Ok((Value::chance(chance), None)),
            _ => {
                let trials = default_trials(2 * self.gold + 10 * self.rounds);
                let run = plan.simulate(&self.simulation.simulation(trials, screen)?);
                Ok((Value::chance(run.tally().estimate()), Some(run)))
            }
        }
    }
}
