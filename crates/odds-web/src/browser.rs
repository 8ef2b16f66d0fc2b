//! The host that a page is: a few files held in memory, a phone's limits, and drafts.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    io,
    ops::ControlFlow,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use odds_app::{Host, Language, SolvedGames, Watcher};
use trpg_dice::{Limit, Limits};

/// A phone's browser ends a tab that holds a few hundred megabytes, and a sum has several tables.
const MOST_BYTES_IN_A_TABLE: u64 = 64_000_000;
/// A third of a desktop's, since a step takes about three times as long on a phone.
const MOST_STEPS: u64 = 1_000_000_000;
/// An export is held in memory, more than once on its way to a file.
const MOST_LISTED_MEGABYTES: u64 = 30;

/// These last as long as the Worker does.
pub(crate) static SOLVED_GAMES: SolvedGames = SolvedGames::new();

pub(crate) struct Browser<'a> {
    pub(crate) language: Language,
    pub(crate) files: &'a BTreeMap<String, String>,
    pub(crate) seed: u64,
    pub(crate) drafting: Drafting,
}

/// Holds each simulation of a question to a few trials, and sees whether more would change it.
pub(crate) struct Drafting {
    most_trials: u64,
    /// Is told the trials run so far, over all the simulations.
    on_trials_run: fn(u64),
    trials_run: Arc<AtomicU64>,
    /// What the simulation that is being set up called for.
    wanted: Cell<u64>,
    simulations: RefCell<Vec<Arc<Seen>>>,
}

/// What has been seen of one simulation.
#[derive(Default)]
struct Seen {
    wanted: u64,
    done: AtomicU64,
    /// The trials that its precision is expected to take, or 0.
    needed: AtomicU64,
}

impl Drafting {
    pub(crate) fn new(most_trials: u64, on_trials_run: fn(u64)) -> Self {
        Self {
            most_trials,
            on_trials_run,
            trials_run: Arc::default(),
            wanted: Cell::default(),
            simulations: RefCell::default(),
        }
    }

    /// The trials that the whole answer takes, if this one was cut short of them.
    pub(crate) fn trials_in_full(&self) -> Option<u64> {
        let simulations = self.simulations.borrow();
        let was_cut = |seen: &Seen| {
            seen.wanted > self.most_trials && seen.done.load(Relaxed) == self.most_trials
        };
        let in_full = |seen: &Arc<Seen>| match seen.needed.load(Relaxed) {
            _ if !was_cut(seen) => seen.done.load(Relaxed),
            0 => seen.wanted,
            needed => needed.min(seen.wanted),
        };
        simulations.iter().any(|seen| was_cut(seen)).then(|| simulations.iter().map(in_full).sum())
    }
}

impl Host for Browser<'_> {
    fn fresh_seed(&self) -> u64 {
        self.seed
    }

    fn language(&self) -> Language {
        self.language
    }

    fn has_file(&self, path: &Path) -> bool {
        self.open(path).is_ok()
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn io::Read + '_>> {
        let text = path.to_str().and_then(|name| self.files.get(name));
        Ok(Box::new(text.ok_or(io::ErrorKind::NotFound)?.as_bytes()))
    }

    fn dice_limits(&self) -> Limits {
        Limits::default().with(Limit::Memory, MOST_BYTES_IN_A_TABLE).with(Limit::Steps, MOST_STEPS)
    }

    fn most_listed_megabytes(&self) -> u64 {
        MOST_LISTED_MEGABYTES
    }

    fn has_shell(&self) -> bool {
        false
    }

    fn solved_games(&self) -> Option<&SolvedGames> {
        Some(&SOLVED_GAMES)
    }

    fn trials_for(&self, wanted: u64) -> u64 {
        self.drafting.wanted.set(wanted);
        wanted.min(self.drafting.most_trials)
    }

    fn watcher(&self) -> Watcher {
        let Drafting { on_trials_run, ref trials_run, ref wanted, ref simulations, .. } =
            self.drafting;
        let seen = Arc::new(Seen { wanted: wanted.get(), ..Seen::default() });
        simulations.borrow_mut().push(Arc::clone(&seen));
        let trials_run = Arc::clone(trials_run);
        Box::new(move |progress| {
            let fresh = progress.done.saturating_sub(seen.done.fetch_max(progress.done, Relaxed));
            seen.needed.store(progress.trials_needed.unwrap_or(0), Relaxed);
            on_trials_run(trials_run.fetch_add(fresh, Relaxed) + fresh);
            ControlFlow::Continue(())
        })
    }
}
