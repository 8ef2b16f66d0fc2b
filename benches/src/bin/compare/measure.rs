//! Time and peak memory.

use std::time::{Duration, Instant};

use benches::Work;

use crate::heap;

/// Quick work is repeated until a sample is this long, so that the clock's grain does not show.
const SHORTEST_SAMPLE: Duration = Duration::from_micros(500);
const TIME_PER_RACE: Duration = Duration::from_secs(1);
const FEWEST_SAMPLES: usize = 5;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    /// The time of one round in the fastest sample.
    pub(crate) seconds: f64,
    /// The most heap that one call held at once.
    pub(crate) peak_bytes: usize,
}

impl Cost {
    pub(crate) fn memory_over(self, other: Self) -> f64 {
        self.peak_bytes.max(1) as f64 / other.peak_bytes.max(1) as f64
    }
}

/// Samples each side in turn, so that a busy spell on the machine falls on all of them alike.
pub(crate) fn in_turn(sides: &mut [&mut Work]) -> Vec<Cost> {
    let calls: Vec<u32> = sides.iter_mut().map(|work| calls_per_sample(work)).collect();
    let mut costs: Vec<Cost> = sides
        .iter_mut()
        .map(|work| Cost { seconds: f64::INFINITY, peak_bytes: heap::peak_during(|| work.run()) })
        .collect();
    let start = Instant::now();
    let mut samples = 0;
    while samples < FEWEST_SAMPLES || start.elapsed() < TIME_PER_RACE {
        for ((work, &calls), cost) in sides.iter_mut().zip(&calls).zip(&mut costs) {
            let rounds = f64::from(calls) * work.units() as f64;
            cost.seconds = cost.seconds.min(sample(work, calls).as_secs_f64() / rounds);
        }
        samples += 1;
    }
    costs
}

/// Also warms up caches, thread pools and tables built on first use.
fn calls_per_sample(work: &mut Work) -> u32 {
    work.run();
    let mut calls = 1;
    while sample(work, calls) < SHORTEST_SAMPLE {
        calls *= 2;
    }
    calls
}

fn sample(work: &mut Work, calls: u32) -> Duration {
    let start = Instant::now();
    (0..calls).for_each(|_| work.run());
    start.elapsed()
}
