//! Flags that several commands share.

use std::{
    hash::{BuildHasher, RandomState},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use prob_core::{Simulation, rules::Rules};

use crate::{Screen, chart::Chart, files, progress};

/// Loads what `--rules` names: a preset, or else a file.
pub(crate) fn load_rules<R: Rules>(name_or_path: &str) -> Result<R> {
    match R::preset(name_or_path) {
        Err(_) if looks_like_a_path(name_or_path) => {
            let text = files::read_text(Path::new(name_or_path))?;
            R::from_toml(&text).with_context(|| name_or_path.to_owned())
        }
        preset => Ok(preset?),
    }
}

pub(crate) fn looks_like_a_path(name: &str) -> bool {
    let path = Path::new(name);
    let is_toml = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    name == "-" || is_toml || path.components().count() > 1 || path.exists()
}

/// A seed that is short enough to type again.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Simulation")]
pub(crate) struct SimulationArgs {
    /// How many trials to simulate
    #[arg(long, value_name = "N")]
    pub(crate) trials: Option<u64>,
    /// Simulate until the 95% interval is within this of the estimate, such as 0.001
    #[arg(long, value_name = "HALF_WIDTH")]
    pub(crate) precision: Option<f64>,
    /// The seed, to repeat a simulation [default: a new one]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// How many threads to use; the result is the same [default: every core]
    #[arg(long, value_name = "N")]
    pub(crate) threads: Option<usize>,
}

impl SimulationArgs {
    /// Whether the user asked for a simulation, even where there is an exact answer.
    pub(crate) fn requested(&self) -> bool {
        self.trials.is_some() || self.precision.is_some()
    }

    /// Whether any of these flags was given.
    pub(crate) fn any_given(&self) -> bool {
        self.requested() || self.seed.is_some() || self.threads.is_some()
    }

    /// The same with its seed settled, for several runs that one seed must repeat.
    pub(crate) fn with_fixed_seed(&self) -> Self {
        Self { seed: Some(self.seed.unwrap_or_else(fresh_seed)), ..self.clone() }
    }

    pub(crate) fn simulation(&self, default_trials: u64, screen: &Screen) -> Result<Simulation> {
        let most = if self.precision.is_some() { Simulation::MAX_TRIALS } else { default_trials };
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let mut simulation = Simulation::new(seed, self.trials.unwrap_or(most))?;
        if let Some(margin) = self.precision {
            simulation = simulation.with_precision(margin)?;
        }
        if let Some(threads) = self.threads {
            simulation = simulation.with_threads(threads)?;
        }
        if screen.live {
            progress::catch_ctrl_c();
            simulation = progress::with_bar(simulation);
        }
        Ok(simulation)
    }
}

#[derive(Clone, Debug, Default, clap::Args)]
pub(crate) struct SvgArg {
    /// Also write the chart to this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

impl SvgArg {
    pub(crate) fn is_asked(&self) -> bool {
        self.svg.is_some()
    }

    pub(crate) fn write(&self, chart: &impl Chart) -> Result<()> {
        let Some(path) = &self.svg else { return Ok(()) };
        let is_svg =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
        let holds_something = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        ensure!(
            is_svg || !holds_something,
            "--svg would replace {}; give a name that ends in .svg",
            path.display()
        );
        files::write_whole(path, &chart.svg()?)
    }
}
