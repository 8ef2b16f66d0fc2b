//! The simulations of one question: their flags, their one seed, and how they ended.

use std::{
    cell::{OnceCell, RefCell},
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

use odds_report::{Report, number::significant};
use prob_core::{Ending, Run, Simulation, message};

use crate::{
    Host, Problem,
    problem::Result,
    values::{decimal, whole},
};

/// A fresh seed is kept below this, so that it is short enough to type again.
const SEEDS: u64 = 1_000_000_000;
/// The trials that a precision needs are themselves an estimate, so it is refused only well past
/// the limit.
const OUT_OF_REACH: u64 = 2 * Simulation::MAX_TRIALS;

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Simulation")]
pub(crate) struct SimulationArgs {
    /// How many trials to simulate
    #[arg(long, value_name = "N", value_parser = whole::<u64>)]
    trials: Option<u64>,
    /// Simulate until the 95% interval is within this of the estimate, such as 0.001
    #[arg(long, value_name = "HALF_WIDTH", value_parser = decimal)]
    precision: Option<f64>,
    /// The seed, to repeat a simulation [default: a new one]
    #[arg(long, value_name = "N", value_parser = whole::<u64>)]
    pub(crate) seed: Option<u64>,
    /// How many threads to use; the result is the same [default: every core]
    #[arg(long, value_name = "N", value_parser = whole::<usize>)]
    threads: Option<usize>,
}

impl SimulationArgs {
    /// Whether the user asked for a simulation, even where there is an exact answer.
    pub(crate) fn requested(&self) -> bool {
        self.trials.is_some() || self.precision.is_some()
    }

    /// The answer from `solve`, or `None` where the caller must simulate: these flags ask for that,
    /// or the question is beyond the solver.
    pub(crate) fn try_to_solve<T, E: SolverError>(
        &self,
        solve: impl FnOnce() -> Result<T, E>,
    ) -> Result<Option<T>> {
        if self.requested() {
            return Ok(None);
        }
        match solve() {
            Err(error) if error.calls_for_simulation() => Ok(None),
            solved => solved.map(Some).map_err(Into::into),
        }
    }

    /// The same seed and threads, for a second simulation that the flags for length do not govern.
    pub(crate) fn of_any_length(&self) -> Self {
        Self { trials: None, precision: None, ..self.clone() }
    }

    /// Whether any of these flags was given.
    pub(crate) fn any_given(&self) -> bool {
        self.requested() || self.seed.is_some() || self.threads.is_some()
    }
}

/// A solver's refusal.
pub(crate) trait SolverError: Into<Problem> {
    /// Whether the question is sound, and a simulation can answer it.
    fn calls_for_simulation(&self) -> bool;
}

impl SolverError for autochess::Error {
    fn calls_for_simulation(&self) -> bool {
        matches!(self, Self::Blacklist | Self::TooLarge)
    }
}

impl SolverError for trpg_dice::Error {
    fn calls_for_simulation(&self) -> bool {
        matches!(self.kind(), trpg_dice::ErrorKind::Limit(_))
    }
}

/// Sets up every simulation of one question, and watches each.
pub(crate) struct Simulator<'a> {
    host: &'a dyn Host,
    fresh_seed: OnceCell<u64>,
    watched: RefCell<Vec<Arc<Watched>>>,
}

/// What has been seen of one simulation.
#[derive(Default)]
struct Watched {
    precision: Option<f64>,
    /// Whether the user limited the trials, and so expects that the precision may be missed.
    is_capped: bool,
    most_trials: u64,
    trials_done: AtomicU64,
    trials_needed: AtomicU64,
    was_cancelled: AtomicBool,
}

impl Watched {
    fn is_out_of_reach(&self) -> bool {
        !self.is_capped && self.trials_needed.load(Relaxed) > OUT_OF_REACH
    }

    fn stopped_early(&self) -> bool {
        self.was_cancelled.load(Relaxed) && self.trials_done.load(Relaxed) < self.most_trials
    }

    fn missed_its_precision(&self) -> bool {
        let trials = self.most_trials;
        self.trials_done.load(Relaxed) == trials && self.trials_needed.load(Relaxed) > trials
    }
}

impl<'a> Simulator<'a> {
    pub(crate) fn new(host: &'a dyn Host) -> Self {
        Self { host, fresh_seed: OnceCell::new(), watched: RefCell::default() }
    }

    /// The seed that was given, or else a fresh one. It is the same for the whole question, so that
    /// one flag repeats all of it.
    pub(crate) fn seed(&self, given: Option<u64>) -> u64 {
        given.unwrap_or_else(|| *self.fresh_seed.get_or_init(|| self.host.fresh_seed() % SEEDS))
    }

    pub(crate) fn simulation(
        &self,
        args: &SimulationArgs,
        default_trials: u64,
    ) -> Result<Simulation> {
        self.check_precision()?;
        let most = if args.precision.is_some() { Simulation::MAX_TRIALS } else { default_trials };
        let wanted = Simulation::new(self.seed(args.seed), args.trials.unwrap_or(most))?;
        let mut simulation = Simulation::new(wanted.seed(), self.host.trials_for(wanted.trials()))?;
        if let Some(margin) = args.precision {
            simulation = simulation.with_precision(margin)?;
        }
        if let Some(threads) = args.threads {
            simulation = simulation.with_threads(threads)?;
        }
        if let Some(team) = self.host.team() {
            simulation = simulation.with_team(Arc::clone(team));
        }

        let watched = Arc::new(Watched {
            precision: args.precision,
            is_capped: args.trials.is_some(),
            most_trials: simulation.trials(),
            ..Watched::default()
        });
        self.watched.borrow_mut().push(Arc::clone(&watched));
        let hosts_watcher = self.host.watcher();
        Ok(simulation.with_watcher(move |progress| {
            watched.trials_done.fetch_max(progress.done, Relaxed);
            watched.trials_needed.store(progress.trials_needed.unwrap_or(0), Relaxed);
            if watched.is_out_of_reach() {
                return ControlFlow::Break(());
            }
            let flow = hosts_watcher(progress);
            watched.was_cancelled.fetch_or(flow.is_break(), Relaxed);
            flow
        }))
    }

    /// Whether the user has stopped a simulation, or one has ended with this host's share of it, so
    /// that no more should be begun.
    pub(crate) fn stopped_early(&self) -> bool {
        self.watched.borrow().iter().any(|watched| watched.stopped_early())
            || self.host.team().is_some_and(|team| team.played_share().is_some())
    }

    /// Adds the seed and the trials that repeat the longest of these runs.
    pub(crate) fn describe<'r, T: 'r>(
        &self,
        report: Report,
        runs: impl IntoIterator<Item = &'r Run<T>>,
    ) -> Report {
        let runs: Vec<_> = runs.into_iter().collect();
        let Some(run) = runs.iter().max_by_key(|run| run.trials()) else { return report };
        let (seed, trials) = (run.seed(), run.trials());
        // Runs that were stopped have no one number of trials; each figure gives its own.
        let shared_trials = (runs.len() == 1 || !self.stopped_early()).then_some(trials);
        let report = report.field("seed", message!("Seed"), seed).field(
            "trials",
            message!("Trials"),
            shared_trials,
        );
        let watched = self.watched.borrow();
        let is_alone = watched.iter().filter(|it| it.trials_done.load(Relaxed) > 0).count() == 1;
        report.notes((run.ending() == Ending::Cancelled && is_alone).then(|| {
            message!("`--seed {seed} --trials {trials}` repeats the figures shown.", seed, trials)
        }))
    }

    /// [`describe`](Self::describe), for games that are simulated only if they have no exact solver.
    pub(crate) fn describe_games<'r>(
        &self,
        report: Report,
        runs: impl Iterator<Item = Option<&'r Run<()>>> + Clone,
        args: &SimulationArgs,
    ) -> Report {
        let has_exact_game = runs.clone().any(|run| run.is_none());
        self.describe(report, runs.flatten()).notes((has_exact_game && args.requested()).then_some(message!(
            "A game that has an exact answer is not simulated here. `odds game NAME --trials N` does that."
        )))
    }

    /// Refuses a precision that a run has shown to be out of reach.
    pub(crate) fn check_precision(&self) -> Result<()> {
        let watched = self.watched.borrow();
        let Some(run) = watched.iter().find(|run| run.is_out_of_reach()) else { return Ok(()) };
        let cause = message!(
            "--precision {precision} is out of reach of the limit of {limit} trials",
            precision = significant(run.precision.unwrap_or_default(), 3),
            limit = significant(Simulation::MAX_TRIALS as f64, 1),
        );
        let hint = message!("give a larger one, such as 0.001, or add --trials to stop sooner");
        Err(Problem::of_flag("precision", cause).with_hint(hint))
    }

    /// Says if any simulation ended before it should have.
    pub(crate) fn describe_endings(&self, mut report: Report) -> Report {
        if self.stopped_early() || self.host.is_cancelled() {
            report = report.data("stopped_early", true).note(message!(
                "Stopped early, so some figures rest on fewer trials, and some may be left out."
            ));
        }
        let missed = self.watched.borrow().iter().any(|run| run.missed_its_precision());
        report.notes(missed.then(|| message!("The trials ran out before --precision was reached.")))
    }
}
