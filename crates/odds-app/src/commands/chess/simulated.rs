//! What the shop commands share when an answer has to be simulated.

use odds_report::Value;
use prob_core::{Message, message};

use crate::{context::Context, problem::Result};

pub(super) const BLACKLIST_NOTE: Message = message!(
    "The blacklist can only be simulated. The other copies taken are assumed to be spread evenly over the unwanted units."
);

/// The trials to run where each sees about this many shops. They are enough for about ±0.2 point,
/// but fewer where each is long, so that the run takes seconds.
pub(super) fn default_trials(shops: u32) -> u64 {
    (10_000_000 / u64::from(shops.max(1))).clamp(4_000, 250_000)
}

/// Works out a figure to set beside the main one. It is left out if the user stops before it is
/// done, since one from a few trials could well come out above the best.
pub(super) fn unless_stopped(
    context: &Context,
    figure: impl FnOnce() -> Result<Value>,
) -> Result<Option<Value>> {
    if context.simulator.stopped_early() {
        return Ok(None);
    }
    Ok(Some(figure()?).filter(|_| !context.simulator.stopped_early()))
}
