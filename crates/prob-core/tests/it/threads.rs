//! Which threads a simulation runs on.

use prob_core::{Chance, Mean, Run, Sampler, Simulation};

fn simulation() -> Simulation {
    Simulation::new(1, 50_000).unwrap()
}

fn roll(chance: &mut Sampler, mean: &mut Mean) {
    mean.record(chance.die(6).into());
}

#[test]
fn a_caller_inside_a_pool_keeps_to_that_pool() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for simulation in [simulation(), simulation().with_threads(3).unwrap()] {
        pool.install(|| {
            simulation.run(|chance, mean| {
                assert!(pool.current_thread_index().is_some());
                roll(chance, mean);
            })
        });
    }
}

#[test]
fn a_caller_outside_any_pool_gets_a_pool_of_the_size_asked_for() {
    simulation().with_threads(5).unwrap().run(|chance, mean| {
        assert!(rayon::current_thread_index().is_some() && rayon::current_num_threads() == 5);
        roll(chance, mean);
    });
}

#[test]
fn any_number_of_threads_gives_the_result_of_one() {
    let on = |threads| -> Run<Mean> { simulation().with_threads(threads).unwrap().run(roll) };
    assert_eq!(simulation().run(roll), on(1));
    assert_eq!(on(64), on(1));
}

/// Runs the test above in a process of its own, since a limit holds for a whole process.
#[cfg(target_os = "linux")]
#[test]
fn a_simulation_runs_where_threads_cannot_start() {
    for limit in [
        // There is room for no thread, and then for some of the 64.
        "ulimit -v 30000; export RAYON_NUM_THREADS=64",
        "ulimit -v 600000",
        // No thread can start, as under `ulimit -u`, which would not bind root.
        "export RUST_MIN_STACK=1000000000000000000",
    ] {
        let child = std::process::Command::new("sh")
            .args(["-ec", &format!("{limit}; exec \"$0\" \"$@\"")])
            .arg(std::env::current_exe().unwrap())
            .args(["--test-threads=1", "any_number_of_threads_gives_the_result_of_one"])
            .env("RUST_BACKTRACE", "0")
            .output()
            .unwrap();
        let passed = String::from_utf8_lossy(&child.stdout).contains(" 1 passed");
        assert!(child.status.success() && passed, "{limit}: {child:?}");
    }
}
