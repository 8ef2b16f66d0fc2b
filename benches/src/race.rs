//! What a race is: our code, what it is held against, and the target.

use std::fmt;
use std::hint::black_box;

use crate::PeerJob;

/// One call's worth of something to time. Aim for a few milliseconds at most: the fastest of many
/// short samples is steadier than a few long ones.
pub struct Work {
    call: Box<dyn FnMut()>,
    units: u64,
}

impl Work {
    /// Times `call`. Its result is kept from the optimiser, and dropped inside the timing.
    pub fn new<T>(call: impl FnMut() -> T + 'static) -> Self {
        Self::batch(1, call)
    }

    /// Like [`Work::new`] for a call that does `units` rounds; the time is reported per round, so
    /// the two sides of a race may use batches of different sizes.
    pub fn batch<T>(units: u64, mut call: impl FnMut() -> T + 'static) -> Self {
        Self { call: Box::new(move || drop(black_box(call()))), units }
    }

    /// Does the work once.
    pub fn run(&mut self) {
        (self.call)();
    }

    /// How many rounds one call does.
    pub fn units(&self) -> u64 {
        self.units
    }
}

impl fmt::Debug for Work {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Work").field("units", &self.units).finish_non_exhaustive()
    }
}

/// What our code is held against.
#[derive(Debug)]
pub enum Baseline {
    /// Other code in this process, which ours should beat.
    Slower {
        /// What it is, such as "plain rule".
        label: &'static str,
        /// The same job as ours.
        work: Work,
        /// The least that its time over ours may be, if there is a target.
        speedup: Option<f64>,
    },
    /// Our own code on a job a tenth of the size.
    Tenth {
        /// The smaller job.
        work: Work,
        /// The most that our time over its time may be.
        time_growth: f64,
        /// The most that our peak memory over its peak memory may be.
        memory_growth: f64,
    },
}

/// A workload and its baselines: one row of the table for each baseline.
pub struct Race {
    /// The name in the table, and in criterion's report.
    pub name: String,
    /// Our code.
    pub ours: Work,
    /// What it is held against.
    pub baselines: Vec<Baseline>,
    /// The same job in other libraries. Only `cargo xtask compare` runs them.
    pub peers: Option<PeerJob>,
    /// Drawing as many random words as ours does, and nothing else.
    pub words: Option<Work>,
    /// The most that our peak heap use may be, in bytes.
    pub memory_limit: Option<usize>,
    /// Whether to keep the median sample and not the fastest. On shared cores, one thread often
    /// finds its core idle and two seldom find both so, which tilts the fastest samples.
    pub by_median: bool,
    /// Whether the two sides give the same answer; asked before any time is reported.
    pub agrees: Option<Box<dyn Fn() -> bool>>,
}

impl Race {
    /// A workload with no baseline yet.
    pub fn new(name: impl Into<String>, ours: Work) -> Self {
        let name = name.into();
        Self {
            name,
            ours,
            baselines: Vec::new(),
            peers: None,
            words: None,
            memory_limit: None,
            by_median: false,
            agrees: None,
        }
    }

    /// `job(2)` against `job(1)`, where the argument is the number of threads. The two results
    /// must be identical.
    pub fn threads<T: PartialEq>(
        name: impl Into<String>,
        speedup: f64,
        job: impl Fn(usize) -> T + Clone + 'static,
    ) -> Self {
        let (one, two) = (job.clone(), job.clone());
        Self { by_median: true, ..Self::new(name, Work::new(move || two(2))) }
            .against("one thread", Work::new(move || one(1)), speedup)
            .agreeing(move || job(1) == job(2))
    }

    /// Ours should be at least `speedup` times as fast as `work`. Pass `None` for no target.
    #[must_use]
    pub fn against(
        mut self,
        label: &'static str,
        work: Work,
        speedup: impl Into<Option<f64>>,
    ) -> Self {
        self.baselines.push(Baseline::Slower { label, work, speedup: speedup.into() });
        self
    }

    /// Ours should take at most `time_growth` times the time, and `memory_growth` times the peak
    /// memory, of `work`: the same job at a tenth of the size.
    #[must_use]
    pub fn against_tenth(mut self, work: Work, time_growth: f64, memory_growth: f64) -> Self {
        self.baselines.push(Baseline::Tenth { work, time_growth, memory_growth });
        self
    }

    /// Also holds ours against other libraries.
    #[must_use]
    pub fn against_peers(mut self, job: PeerJob) -> Self {
        self.peers = Some(job);
        self
    }

    /// Also shows what the random words alone cost.
    #[must_use]
    pub fn words(mut self, work: Work) -> Self {
        self.words = Some(work);
        self
    }

    /// Our peak heap use should be at most `bytes`; 0 means that it must not allocate.
    #[must_use]
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.memory_limit = Some(bytes);
        self
    }

    /// The comparison fails, with no time reported, unless `check` holds.
    #[must_use]
    pub fn agreeing(mut self, check: impl Fn() -> bool + 'static) -> Self {
        self.agrees = Some(Box::new(check));
        self
    }
}

impl fmt::Debug for Race {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Race").field("name", &self.name).finish_non_exhaustive()
    }
}
