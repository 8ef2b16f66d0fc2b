//! How a simulation, or exact work, begins and ends.

use std::{
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
};

use odds_app::{Host, Watcher};
use serde_json::Value;

use crate::{assert_refused, json, run, words};

/// A user who presses Ctrl-C once so many blocks of trials have been played.
struct Impatient(Arc<AtomicU32>);

impl Host for Impatient {
    fn fresh_seed(&self) -> u64 {
        5
    }

    fn watcher(&self) -> Watcher {
        let blocks_left = Arc::clone(&self.0);
        Box::new(move |_| {
            match blocks_left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)) {
                Ok(_) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            }
        })
    }
}

fn stopped_after(blocks: u32, line: &str) -> Value {
    let host = Impatient(Arc::new(blocks.into()));
    let output = run(words(&format!("{line} --threads 1 --format json")), &host, 100);
    serde_json::from_str(&output.stdout).unwrap()
}

const PLAN: &str = "chess plan --rules underlords --level 7 --want 3:1 --gold 6 --rival want1:2";

#[test]
fn a_stopped_run_says_so_and_how_to_repeat_what_it_shows() {
    for (line, figure) in [(PLAN, "success"), ("game honey-five", "payout_rate")] {
        let stopped = stopped_after(1, line);
        assert_eq!((&stopped["stopped_early"], &stopped["trials"]), (&true.into(), &8192.into()));
        assert!(stopped["notes"].to_string().contains("`--seed 5 --trials 8192` repeats"));
        let repeated = json(&format!("{line} --seed 5 --trials 8192"));
        assert_eq!(repeated[figure], stopped[figure]);
        assert!(repeated.get("stopped_early").is_none());
    }
}

#[test]
fn a_stopped_plan_sets_no_rough_figure_beside_the_best() {
    let during_best = stopped_after(1, PLAN);
    assert!(during_best.get("stay").is_none() && during_best["knockouts"][0].is_null());

    let during_stay = stopped_after(2, &format!("{PLAN} --trials 8000"));
    assert_eq!(
        (&during_stay["stopped_early"], &during_stay["trials"]),
        (&true.into(), &8000.into())
    );
    assert!(during_stay.get("stay").is_none());
    assert!(!during_stay["notes"].to_string().contains("repeats"));
}

#[test]
fn games_that_were_stopped_claim_no_one_number_of_trials() {
    let both = stopped_after(1, "games honey-five honey-eight");
    assert!(both["stopped_early"] == true && both["seed"] == 5 && both.get("trials").is_none());
}

#[test]
fn a_stop_in_the_last_block_is_no_early_one() {
    assert!(stopped_after(0, "game honey-five --trials 100").get("stopped_early").is_none());
}

#[test]
fn a_precision_that_is_out_of_reach_is_refused_at_its_first_check() {
    assert_refused("game honey-five --precision 1e-9", "--precision 1e-9 is out of reach");
    assert_refused("games honey-five honey-eight --precision 1e-9", "out of reach");
    let capped = json("game honey-five --precision 1e-9 --trials 70000");
    assert!(capped["trials"] == 70_000 && capped["notes"].to_string().contains("ran out"));
    assert!(!json("game honey-five --precision 0.5")["notes"].to_string().contains("ran out"));
}

#[test]
fn games_side_by_side_stay_exact_and_say_so() {
    let both = json("games anima-tree honey-five --trials 100");
    assert!(both["games"][1]["win_rate"]["exact"].is_string());
    assert!(both["notes"].to_string().contains("is not simulated here"));
    assert!(!json("games anima-tree")["notes"].to_string().contains("is not simulated here"));
}

#[test]
fn exact_work_stops_when_the_host_cancels_it() {
    struct Gone;

    impl Host for Gone {
        fn fresh_seed(&self) -> u64 {
            0
        }

        fn is_cancelled(&self) -> bool {
            true
        }
    }

    let position = "--rules tft-18 --level 8 --want 4:3";
    for line in [
        "dice 100d20kh50".to_owned(),
        format!("chess roll {position} --gold 50"),
        format!("chess gold {position}"),
        format!("chess plan {position} --gold 50"),
    ] {
        let problem = odds_app::run(words(&line), &Gone).unwrap_err();
        assert!(problem.to_string().contains("was cancelled"), "{line}: {problem}");
    }
}
