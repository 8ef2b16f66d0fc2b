//! Workers on rayon's threads.

use std::{
    error::Error,
    iter,
    num::NonZero,
    sync::{LazyLock, Mutex},
    thread,
};

use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

/// The address space that a thread may take. glibc maps this much to align a thread's heap.
const BYTES_PER_THREAD: usize = 128 << 20;

/// Whether rayon's global pool can be used. Left to start itself, it panics if it cannot.
static GLOBAL_POOL_RUNS: LazyLock<bool> = LazyLock::new(|| {
    // An error with no source says only that the pool was already started.
    let start = || ThreadPoolBuilder::new().build_global();
    let cores = cores();
    threads_that_fit(cores) == cores && start().err().is_none_or(|e| e.source().is_none())
});

pub(crate) enum Workers {
    ThisThread,
    /// The pool that the caller is in, or else the global one.
    AmbientPool,
    OwnPool(ThreadPool),
}

impl Workers {
    /// Takes fewer threads than were asked for if no more can start, since the result is the same.
    pub(crate) fn new(threads: Option<usize>) -> Self {
        if threads == Some(1) {
            return Self::ThisThread;
        }
        let has_pool = rayon::current_thread_index().is_some() || *GLOBAL_POOL_RUNS;
        if has_pool && threads.is_none_or(|threads| threads == rayon::current_num_threads()) {
            return Self::AmbientPool;
        }
        let most = threads_that_fit(threads.unwrap_or_else(cores));
        iter::successors(Some(most), |threads| Some(threads / 2))
            .take_while(|&threads| threads > 1)
            .find_map(|threads| ThreadPoolBuilder::new().num_threads(threads).build().ok())
            .map_or(Self::ThisThread, Self::OwnPool)
    }

    /// Gives each thread's result, in no set order.
    pub(crate) fn each<T: Send>(&self, job: impl Fn() -> T + Sync) -> Vec<T> {
        const UNPOISONED: &str = "no job runs while the lock is held";
        let results = Mutex::new(Vec::new());
        self.run(&|| {
            let result = job();
            results.lock().expect(UNPOISONED).push(result);
        });
        results.into_inner().expect(UNPOISONED)
    }

    /// Takes a trait object, so that rayon is compiled once and not again for every job.
    fn run(&self, job: &(dyn Fn() + Sync)) {
        let on_every_thread =
            || (0..rayon::current_num_threads()).into_par_iter().for_each(|_| job());
        match self {
            Self::ThisThread => job(),
            Self::AmbientPool => on_every_thread(),
            Self::OwnPool(pool) => pool.install(on_every_thread),
        }
    }
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// How many of the `wanted` threads the address space has room for.
///
/// Threads that only just fit would start, and then abort or hang when they allocate. So this
/// tries idle ones whose stacks stand for all that a thread needs. Each keeps its stack until
/// it is joined, and touches almost none of it.
fn threads_that_fit(wanted: usize) -> usize {
    let start = |_| thread::Builder::new().stack_size(BYTES_PER_THREAD).spawn(|| ()).ok();
    let started: Vec<_> = (0..wanted).map_while(start).collect();
    started.into_iter().filter_map(|thread| thread.join().ok()).count()
}
