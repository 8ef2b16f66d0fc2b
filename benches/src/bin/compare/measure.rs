//! Time and peak memory.

use std::time::{Duration, Instant};

use benches::Work;

use crate::heap;

/// Quick work is repeated until a sample is this long, so that the clock's grain does not show.
const SHORTEST_SAMPLE: Duration = Duration::from_micros(500);
const TIME_PER_RACE: Duration = Duration::from_secs(1);
const FEWEST_SAMPLES: usize = 5;
const FEWEST_FOR_A_MEDIAN: usize = 41;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    /// The time of one round in the fastest sample, or the median one.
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
pub(crate) fn in_turn(sides: &mut [&mut Work], by_median: bool) -> Vec<Cost> {
    let calls: Vec<u32> = sides.iter_mut().map(|work| calls_per_sample(work)).collect();
    let peaks: Vec<usize> = sides.iter_mut().map(|work| heap::peak_during(|| work.run())).collect();
    let fewest = if by_median { FEWEST_FOR_A_MEDIAN } else { FEWEST_SAMPLES };

    let (start, mut samples) = (Instant::now(), vec![Vec::new(); sides.len()]);
    while samples[0].len() < fewest || start.elapsed() < TIME_PER_RACE {
        for ((work, &calls), samples) in sides.iter_mut().zip(&calls).zip(&mut samples) {
            let rounds = f64::from(calls) * work.units() as f64;
            samples.push(sample(work, calls).as_secs_f64() / rounds);
        }
    }
    let cost = |(mut samples, peak_bytes): (Vec<f64>, usize)| {
        samples.sort_by(f64::total_cmp);
        Cost { seconds: samples[if by_median { samples.len() / 2 } else { 0 }], peak_bytes }
    };
    samples.into_iter().zip(peaks).map(cost).collect()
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
