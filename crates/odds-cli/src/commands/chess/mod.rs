//! `odds chess`.

mod gold;
mod map;
mod plan;
mod position;
mod roll;

use anyhow::{Result, anyhow};

use crate::{Screen, report::Report};

const EXAMPLES: &str = "\
Examples:
  odds chess roll --rules tft-18 --level 8 --want 4:3 --gold 50
  odds chess gold --rules tft-18 --level 8 --want 4:3
  odds chess plan --rules tft-18 --level 7 --want 4:2 --gold 60 --xp 44
  odds chess map --rules autochess-0.4 --cost 4";

/// Auto-battler shops: roll-downs, the gold that they take, and whether to roll or level
#[derive(Debug, clap::Subcommand)]
#[command(after_help = EXAMPLES)]
pub(crate) enum Command {
    Roll(roll::Args),
    Gold(gold::Args),
    Plan(plan::Args),
    Map(map::Args),
}

impl Command {
    pub(crate) fn run(self, screen: &Screen) -> Result<Report> {
        let report = match self {
            Self::Roll(args) => args.run(screen),
            Self::Gold(args) => args.run(screen),
            Self::Plan(args) => args.run(screen),
            Self::Map(args) => args.run(),
        };
        report.map_err(|error| match error.downcast_ref() {
            Some(autochess::Error::Missing(key)) if key.starts_with("units.") => {
                anyhow!(
                    "{error}, or give every tier up to your level with --units, such as 1:12,2:20"
                )
            }
            _ => error,
        })
    }
}

/// Enough trials for about ±0.2 point, but fewer where each is long, so that it takes seconds.
fn default_trials(shops: u32) -> u64 {
    (10_000_000 / u64::from(shops.max(1))).clamp(4_000, 250_000)
}
