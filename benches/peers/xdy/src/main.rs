//! Times xdy on the job that the argument names.
//!
//! Prints the fastest time in seconds, and then the answer as `outcome:weight` pairs.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::hint::black_box;
use std::time::{Duration, Instant};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;
use xdy::{Budget, Evaluator, Unobserved};

const ROLLS: u32 = 10_000;

fn main() {
    let job = std::env::args().nth(1).expect("the argument names a job");
    let text = match job.as_str() {
        "roll" => return roll("4D6 drop lowest"),
        "4d6kh3" => "4D6 drop lowest",
        "20d10kh10" => "20D10 drop lowest 10",
        "100d20kh50" => "100D20 drop lowest 50",
        "middle" => "30D20 drop lowest 10 drop highest 10",
        "count" => "30D[0,0,0,0,0,0,0,1,1,1]",
        "dice-of-dice" => "(4D10)D12",
        plain => plain,
    };
    let distribution = || {
        let evaluator = compile(black_box(text));
        let plan = evaluator.plan_distribution([]).expect("it takes no arguments");
        plan.build(Budget::UNLIMITED, &Unobserved).expect("the budget is unlimited")
    };
    println!("{}", fastest(distribution));
    print_weights(distribution().iter());
}

fn compile(text: &str) -> Evaluator {
    Evaluator::new(xdy::compile(text).expect("the text is xdy's notation"))
}

/// The answer is a count of each total, for a test of fit.
fn roll(text: &str) {
    let (mut evaluator, mut rng) = (compile(text), ChaCha8Rng::seed_from_u64(1));
    let mut roll = || evaluator.evaluate([], &mut rng).expect("it takes no arguments").result;
    println!("{}", fastest(|| (0..ROLLS).map(|_| roll()).sum::<i32>()) / f64::from(ROLLS));
    let mut counts = BTreeMap::<i32, u32>::new();
    (0..10 * ROLLS).for_each(|_| *counts.entry(roll()).or_default() += 1);
    print_weights(counts);
}

fn fastest<T>(mut job: impl FnMut() -> T) -> f64 {
    let (start, mut best) = (Instant::now(), Duration::MAX);
    while start.elapsed() < Duration::from_millis(300) {
        let sample = Instant::now();
        drop(black_box(job()));
        best = best.min(sample.elapsed());
    }
    best.as_secs_f64()
}

fn print_weights(weights: impl IntoIterator<Item = (impl Display, impl Display)>) {
    let pairs = weights.into_iter().map(|(outcome, weight)| format!("{outcome}:{weight}"));
    println!("{}", pairs.collect::<Vec<_>>().join(" "));
}
