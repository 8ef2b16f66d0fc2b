use std::ops::ControlFlow;

use prob_core::{
    Chance, Ending, Estimate, Histogram, Mean, Proportion, Run, Sampler, Simulation,
    SimulationError, Tally, enumerate, fit,
};

type Craps = (Proportion, Mean, Histogram<u32>);

fn two_dice(simulation: &Simulation) -> Run<Craps> {
    simulation.run(|chance, (sevens, mean, totals): &mut Craps| {
        let total = chance.die(6) + chance.die(6);
        sevens.record(total == 7);
        mean.record(total.into());
        totals.record(total);
    })
}

fn simulation(seed: u64, trials: u64) -> Simulation {
    Simulation::new(seed, trials).unwrap()
}

#[test]
fn the_result_depends_on_seed_and_trials_alone() {
    let run = two_dice(&simulation(1, 100_001));
    for threads in [1, 2, 3, 7] {
        assert_eq!(two_dice(&simulation(1, 100_001).with_threads(threads).unwrap()), run);
    }
    assert_ne!(two_dice(&simulation(2, 100_001)).tally(), run.tally());
    assert_eq!((run.trials(), run.ending()), (100_001, Ending::Completed));
}

#[test]
fn one_pass_gathers_statistics_that_agree() {
    let (sevens, mean, totals) = two_dice(&simulation(3, 50_000)).into_tally();
    assert_eq!(totals.trials(), 50_000);
    assert_eq!(totals.proportion(|&total| total == 7), sevens);
    assert_eq!(totals.mean_of(|&total| total.into()), mean);
    fit::check_counts(&enumerate(|c| c.die(6) + c.die(6)).unwrap(), &totals).unwrap();
}

#[test]
fn a_run_to_precision_stops_at_the_same_place_on_any_threads() {
    let precise = simulation(4, 1_000_000_000).with_precision(0.01).unwrap();
    let run = two_dice(&precise);
    assert_eq!(run.ending(), Ending::Precise);
    assert!(run.tally().margin() <= 0.01 && run.tally().margin() > 0.008);
    assert_eq!(two_dice(&precise.with_threads(3).unwrap()), run);
    assert_eq!(two_dice(&simulation(4, run.trials())).tally(), run.tally());
}

#[test]
fn a_run_to_precision_does_a_minimum_and_keeps_to_its_maximum() {
    assert_eq!(two_dice(&simulation(5, 1_000_000).with_precision(9.0).unwrap()).trials(), 65_536);
    let capped = two_dice(&simulation(5, 70_000).with_precision(1e-9).unwrap());
    assert_eq!((capped.trials(), capped.ending()), (70_000, Ending::Completed));
}

#[test]
fn a_cancelled_run_is_a_whole_prefix() {
    let watched = simulation(6, 1_000_000_000).with_threads(3).unwrap().with_watcher(|progress| {
        assert_eq!(progress.total, 1_000_000_000);
        if progress.done < 50_000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let run = two_dice(&watched);
    assert_eq!(run.ending(), Ending::Cancelled);
    assert!(run.trials() >= 50_000);
    assert_eq!(two_dice(&simulation(6, run.trials())).tally(), run.tally());
}

#[test]
fn impossible_settings_are_refused() {
    assert_eq!(Simulation::new(0, 0).unwrap_err(), SimulationError::Trials(0));
    assert_eq!(Simulation::new(0, u64::MAX).unwrap_err(), SimulationError::Trials(u64::MAX));
    assert_eq!(simulation(0, 1).with_threads(0).unwrap_err(), SimulationError::Threads(0));
    for margin in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(simulation(0, 1).with_precision(margin).is_err());
    }
}

/// Of 2,000 intervals, 95% give or take 0.5% should cover; counts are discrete, which adds a point.
fn assert_covers_95_percent<T: Tally>(
    exact: f64,
    trials: u64,
    trial: impl Fn(&mut Sampler, &mut T) + Sync,
    estimate: impl Fn(&T) -> Estimate,
) {
    let run = |seed| simulation(seed, trials).with_threads(1).unwrap().run(&trial);
    let covered = (0..2000).filter(|&seed| estimate(run(seed).tally()).covers(exact)).count();
    assert!((1860..=1950).contains(&covered), "{covered} of 2000 intervals cover {exact}");
}

#[test]
fn intervals_cover_a_common_event() {
    let trial = |c: &mut Sampler, sixes: &mut Proportion| sixes.record(c.die(6) == 6);
    assert_covers_95_percent(1.0 / 6.0, 1000, trial, Proportion::estimate);
}

#[test]
fn intervals_cover_an_event_with_five_expected_hits() {
    let trial = |c: &mut Sampler, hits: &mut Proportion| hits.record(c.below(1000) == 0);
    assert_covers_95_percent(0.001, 5000, trial, Proportion::estimate);
}

#[test]
fn intervals_cover_a_mean_from_many_trials_and_from_few() {
    let trial = |c: &mut Sampler, mean: &mut Mean| mean.record((c.die(6) + c.die(6)).into());
    assert_covers_95_percent(7.0, 2000, trial, Mean::estimate);
    assert_covers_95_percent(7.0, 5, trial, Mean::estimate);
}

#[test]
fn seeing_no_spread_is_not_certainty() {
    let mut mean = Mean::default();
    mean.record(0);
    assert!(mean.estimate().margin().is_infinite());
    assert!(mean.estimate().bounded(0.0, 50.0).covers(30.0));
    mean.record_many(0, 999);
    let [low, high] = mean.estimate().bounded(0.0, 50.0).ci95();
    assert!(low.abs() < 1e-12 && (0.1..0.2).contains(&high));
}

#[test]
fn a_mapped_estimate_keeps_its_interval_in_order() {
    let mapped = Estimate::normal(10.0, 1.0, 10_000).map(|x| 1.0 - x / 2.0);
    assert!((mapped.value() + 4.0).abs() < 1e-12 && (mapped.stderr() - 0.5).abs() < 1e-12);
    assert!(mapped.covers(-4.9) && !mapped.covers(-5.0));
}

#[test]
fn propagated_moves_add_up() {
    let estimate = Estimate::propagated(10.0, [[9.0, 12.0], [10.5, 9.5]], 100);
    assert_eq!(estimate, Estimate::with_interval(10.0, [8.5, 12.5], 100));
}

#[test]
fn a_watcher_learns_early_how_many_trials_a_precision_takes() {
    let simulation = Simulation::new(1, Simulation::MAX_TRIALS).unwrap().with_precision(1e-6);
    let simulation = simulation.unwrap().with_watcher(|progress| {
        let Some(needed) = progress.trials_needed else { return ControlFlow::Continue(()) };
        // A fair coin's margin is 1.96 x 0.5 over the root of the trials.
        assert!((needed as f64 / 0.98e6_f64.powi(2) - 1.0).abs() < 0.01, "{needed}");
        ControlFlow::Break(())
    });
    let run = simulation.run(|chance, heads: &mut Proportion| heads.record(chance.die(2) == 1));
    assert!(run.ending() == Ending::Cancelled && run.trials() < 1_000_000);
}
