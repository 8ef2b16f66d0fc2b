//! Every measured workload, defined once.
//!
//! Each domain's module lists its [`Race`]s. `cargo bench --features criterion` times them, and
//! `cargo xtask compare` holds them against their targets and writes `docs/performance.md`.

mod dice;
mod games;
mod jackpots;
mod peer;
mod race;
mod shops;

pub use dice::LARGE_DICE;
pub use peer::{MeanTarget, Peer, PeerJob, Verify};
pub use race::{Baseline, Race, Work};

/// Builds a domain's races.
pub type Races = fn() -> Vec<Race>;

/// The domains, in the order of the table.
pub const DOMAINS: [(&str, Races); 4] = [
    ("dice", dice::races),
    ("shops", shops::races),
    ("jackpots", jackpots::races),
    ("games", games::races),
];
