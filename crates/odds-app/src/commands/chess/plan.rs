//! `odds chess plan`.

use autochess::{Action, Error, Plan, Position, ShopRules, Strategy};
use odds_report::{Report, Value};
use prob_core::{Message, Proportion, Quantity, Run, Simulation, message};

use super::{
    position::PositionArgs,
    purse::PurseArgs,
    simulated::{BLACKLIST_NOTE, default_trials, unless_stopped},
    steps,
};
use crate::{Problem, context::Context, problem::Result, simulator::SimulationArgs};

const BEST_PLAY: Message = message!("Best play");
/// The strategies that are always set beside the best play, each with its key and its label.
const FOR_ONE_ROUND: [(Strategy, &str, Message); 2] = [
    (Strategy::Stay, "stay", message!("Stay at this level")),
    (Strategy::LevelNow, "level_now", message!("Level now")),
];
/// The strategies that are added where the plan has later rounds.
const FOR_SEVERAL_ROUNDS: [(Strategy, &str, Message); 2] = [
    (Strategy::SlowRoll, "slow_roll", message!("Slow roll above full interest")),
    (Strategy::AllIn, "all_in", message!("All in, now and every round")),
];

const EXAMPLES: &str = "\
Examples:
  odds chess plan --rules tft-18 --level 7 --gold 60 --xp 44 --want 3:2:7 --want 4:1:2
  odds chess plan --rules tft-18 --level 6 --gold 50 --want 2:6:3 --rounds 5
  odds chess plan --rules tft --level 7 --gold 50 --want 'cost=3 own=4 rivals=2 stars=3' \\
    --rounds 5 --stage 4-1 --health 30 --damage 3 --win-chance 40% --streak -2";

/// Should you roll, level or wait? A plan in a few steps, beside the best play
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    purse: PurseArgs,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    simulation: SimulationArgs,
}

impl Args {
    pub(crate) fn answer(mut self, context: &Context) -> Result<Report> {
        self.position.count_mine();
        let (rules, position) = (self.position.rules.load(context)?, self.position.position()?);
        let purse = self.purse.purse();
        let plan = |position: &Position, strategy| {
            rules.plan_unless(position, purse, strategy, &context.cancelled())
        };
        let best = plan(&position, Strategy::Best).map_err(|error| match error {
            Error::TooLarge => self.too_large(&rules, &position),
            other => other.into(),
        })?;
        let ((success, run), action) = (self.success(&best, context)?, best.action());
        let simple = best.simplified_unless(&context.cancelled())?;
        let by_steps = unless_stopped(context, || {
            Ok(self.solved_or(simple.success(), |it| simple.simulate(it), context)?.0)
        })?;
        // Where the two begin differently, the headline must not contradict the steps under it.
        let first = simple.steps()[0].action();
        let advice = advice(if by_steps.is_some() { first } else { action });
        let headline = match &by_steps {
            Some(chance) if first != action => {
                message!("{advice} By the plan below the chance is {chance}.", advice, chance)
            }
            _ => message!("{advice} With the best play the chance is {success}.", advice, success),
        };
        let action_gold = if let Action::Level { gold } = action { Some(gold) } else { None };
        let policy = message!("Each policy is the best for a shop without the blacklist.");
        let report = Report::new(headline)
            .notes([BLACKLIST_NOTE, policy].into_iter().filter(|_| rules.has_blacklist()))
            .notes(best.obstacles());
        let words =
            (action != Action::Stop).then(|| steps::in_words(&simple, &self.position, &self.purse));
        let report = words.into_iter().fold(report, Report::paragraph);
        let report = report.paragraph(self.purse.in_words(self.position.level));

        let (has_later_rounds, has_choice) = (self.purse.rounds > 1, action != Action::Stop);
        let can_level = || {
            rules
                .gold_to_level(self.position.level, self.purse.xp)
                .is_ok_and(|it| it <= self.purse.gold)
        };
        let xp = (has_later_rounds || can_level()).then_some("xp");
        let keys: Vec<_> = self.purse.keys().chain(xp).chain(["reroll_gold"]).collect();
        let mut report = self
            .position
            .restate(report, &rules, &keys)?
            .data("action", action.to_string())
            .data("action_gold", action_gold)
            .data("steps", steps::as_data(&simple))
            .data("rolls_when_in_danger", simple.rolls_when_in_danger())
            .field("success", BEST_PLAY, success)
            .field("steps_success", message!("Following the plan"), by_steps)
            .notes(self.purse.notes().into_iter().filter(|_| has_choice));
        // A plan can be large, so this one is freed before the next is solved.
        drop(best);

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
        Ok(context.simulator.describe(report, &run))
    }

    fn success(&self, plan: &Plan, context: &Context) -> Result<(Value, Option<Run<Proportion>>)> {
        self.solved_or(plan.success(), |simulation| plan.simulate(simulation), context)
    }

    /// The solved chance, or else a simulated one with its run.
    fn solved_or(
        &self,
        solved: Result<Quantity, Error>,
        simulate: impl FnOnce(&Simulation) -> Run<Proportion>,
        context: &Context,
    ) -> Result<(Value, Option<Run<Proportion>>)> {
        if let Some(chance) = self.simulation.try_to_solve(|| solved)? {
            return Ok((Value::chance(chance), None));
        }
        let PurseArgs { gold, rounds, free_rerolls, .. } = self.purse;
        // This is a rough count of the shops that one trial sees.
        let trials = default_trials(2 * gold + 10 * rounds + 4 * free_rerolls);
        let run = simulate(&context.simulator.simulation(&self.simulation, trials)?);
        Ok((Value::chance(run.tally().estimate()), Some(run)))
    }

    /// The refusal of a plan that is too large, with each single change that would make it small
    /// enough.
    fn too_large(&self, rules: &ShopRules, position: &Position) -> Problem {
        let fits = |change: &dyn Fn(&mut PurseArgs)| {
            let mut purse = self.purse.clone();
            change(&mut purse);
            rules.can_plan(position, purse.purse())
        };
        let rounds = (1..self.purse.rounds).rev().find(|&rounds| fits(&|it| it.rounds = rounds));
        let halves = std::iter::successors(Some(self.purse.gold / 2), |gold| Some(gold / 2));
        let gold = halves.take_while(|&gold| gold >= 10).find(|&gold| fits(&|it| it.gold = gold));
        let fits_without =
            |&want: &usize| rules.can_plan(&self.position.without_want(want), self.purse.purse());
        let want = (0..self.position.want.len()).rev().find(fits_without);
        let fixes = [
            rounds.map(|rounds| message!("plan for {rounds} rounds or fewer", rounds)),
            fits(&|it| it.streak = None).then(|| message!("drop {what}", what = "--streak")),
            fits(&|it| it.free_rerolls = 0)
                .then(|| message!("drop {what}", what = "--free-rerolls")),
            want.map(|want| message!("drop {what}", what = self.position.name_of(want))),
            gold.map(|gold| message!("give {gold} gold", gold)),
        ];
        if fixes.iter().all(Option::is_none) {
            return Error::TooLarge.into();
        }
        let fixes = Message::join(message!(", or "), fixes.into_iter().flatten());
        Problem::new(message!("this plan is too large to solve")).with_hint(fixes)
    }
}

fn advice(action: Action) -> Message {
    match action {
        Action::Roll => message!("Roll."),
        Action::Level { gold } => message!("Level: spend {gold} gold on XP.", gold),
        Action::Wait => message!("Wait for the next round."),
        _ => message!("There is nothing to gain by spending."),
    }
}
