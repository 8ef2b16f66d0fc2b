//! A progress bar for a simulation, and Ctrl-C to end one early.

use std::{
    ops::ControlFlow,
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use prob_core::Simulation;

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);
/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED_CODE: i32 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Shows a bar on stderr while the simulation runs, if that is a terminal, and minds Ctrl-C.
///
/// The bar goes when the simulation is dropped.
pub fn with_bar(simulation: Simulation) -> Simulation {
    let (start, bar) = (Instant::now(), OnceLock::new());
    simulation.with_watcher(move |progress| {
        if start.elapsed() > PATIENCE {
            bar.get_or_init(|| new_bar(progress.total)).set_position(progress.done);
        }
        if INTERRUPTED.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })
}

fn new_bar(trials: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left")
        .expect("the template is well formed");
    ProgressBar::new(trials).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// From here on Ctrl-C ends a simulation with its estimate so far, and a second one ends the process.
pub(crate) fn catch_ctrl_c() {
    // If no handler can be set, Ctrl-C keeps its usual meaning, which will do.
    let _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Relaxed) {
            std::process::exit(INTERRUPTED_CODE);
        }
    });
}
