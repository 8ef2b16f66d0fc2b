//! Runs one job on each of several threads, or on this one where there are no others.

#[cfg(not(feature = "parallel"))]
mod alone;
#[cfg(feature = "parallel")]
mod threaded;

#[cfg(not(feature = "parallel"))]
pub(super) use alone::Workers;
#[cfg(feature = "parallel")]
pub(super) use threaded::Workers;
