//! Exact distributions, game rules written once, and reproducible Monte Carlo.
//!
//! # Cookbook
//!
//! Build a [`Dist`] and ask it questions. Every answer is an exact fraction.
//!
//! ```
//! use prob_core::Dist;
//!
//! let three_d6 = Dist::uniform(1..=6_i64)?.sum_of(3)?;
//! assert_eq!(three_d6.at_least(&16).to_string(), "5/108");
//! assert_eq!(three_d6.mean().to_string(), "21/2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Write a rule once, against [`Chance`]. Then enumerate it, simulate it, or replay it.
//!
//! ```
//! use prob_core::{Chance, Proportion, Simulation, enumerate, replay};
//!
//! /// A come-out roll in craps, and the point that may follow.
//! fn pass_line_wins(chance: &mut impl Chance) -> bool {
//!     match chance.die(6) + chance.die(6) {
//!         7 | 11 => true,
//!         2 | 3 | 12 => false,
//!         point => {
//!             let settled = chance.retry(|chance| {
//!                 let total = chance.die(6) + chance.die(6);
//!                 (total == point || total == 7).then_some(total)
//!             });
//!             settled == Some(point)
//!         }
//!     }
//! }
//!
//! let exact = enumerate(pass_line_wins)?.prob(&true);
//! assert_eq!(exact.to_string(), "244/495");
//!
//! let run = Simulation::new(7, 100_000)?
//!     .run(|chance, wins: &mut Proportion| wins.record(pass_line_wins(chance)));
//! assert!(run.tally().estimate().covers(exact.to_f64()));
//!
//! // A tape counts from 0: these are a 3 and a 4.
//! assert!(replay(&[2, 3], pass_line_wins)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! | Feature | Gives |
//! |---|---|
//! | `parallel` (default) | simulations on every core, with the same results |
//! | `proptest` | the `laws` module, to property-test your own rules |
//! | `rules` | the `rules` module, which reads rules files |
//! | `serde` | `Serialize` for results |

mod chance;
mod dist;
pub mod fit;
#[cfg(feature = "proptest")]
pub mod laws;
mod message;
mod number;
mod range;
#[cfg(feature = "rules")]
pub mod rules;
mod simulation;
pub mod text;

pub use chance::{
    Chance, EnumerateError, Enumerator, Outcome, Replay, ReplayError, Sampler, Step, enumerate,
    enumerate_within, replay,
};
pub use dist::{Dist, DistError, Geometric, choose};
pub use message::{Message, ToMessage, Translator};
pub use num_bigint::{BigInt, BigUint};
pub use number::{NumberError, Prob, Quantity, Ratio, parse_ratio, ratio, to_f64};
#[cfg(feature = "proptest")]
pub use proptest;
pub use rand;
#[doc(hidden)]
pub use range::{OutOfRange, within};
pub use simulation::{
    Ending, Estimate, Histogram, Mean, Progress, Proportion, Run, Simulation, SimulationError,
    Tally,
};
