//! Runs one job on each of several threads, or on this one where there are no others.

#[cfg(feature = "parallel")]
pub(super) enum Workers {
    ThisThread,
    AmbientPool,
    OwnPool(rayon::ThreadPool),
}

#[cfg(feature = "parallel")]
impl Workers {
    pub(super) fn new(threads: Option<usize>) -> Self {
        match threads {
            Some(1) => Self::ThisThread,
            Some(threads) if threads != rayon::current_num_threads() => {
                // The result is the same on one thread, so a refusal to start more is no error.
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
                pool.map_or(Self::ThisThread, Self::OwnPool)
            }
            _ => Self::AmbientPool,
        }
    }

    pub(super) fn each<T: Send>(&self, job: impl Fn() -> T + Sync) -> Vec<T> {
        use rayon::prelude::*;

        let on_every_thread =
            || (0..rayon::current_num_threads()).into_par_iter().map(|_| job()).collect();
        match self {
            Self::ThisThread => vec![job()],
            Self::AmbientPool => on_every_thread(),
            Self::OwnPool(pool) => pool.install(on_every_thread),
        }
    }
}

#[cfg(not(feature = "parallel"))]
pub(super) struct Workers;

#[cfg(not(feature = "parallel"))]
impl Workers {
    pub(super) fn new(_threads: Option<usize>) -> Self {
        Self
    }

    #[expect(clippy::unused_self, reason = "it mirrors the threaded version")]
    pub(super) fn each<T>(&self, job: impl Fn() -> T) -> Vec<T> {
        vec![job()]
    }
}
