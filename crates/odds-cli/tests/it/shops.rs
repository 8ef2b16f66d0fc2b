//! `odds chess` and `odds rules`.

use std::fs;

use crate::{assert_refused, json, odds, stdout, value};

const FOUR_COST: &str = "--rules tft-18 --level 8 --want 4:3";

fn percent(quantity: &serde_json::Value) -> String {
    format!("{:.1}", 100.0 * value(quantity))
}

#[test]
fn a_roll_down_is_exact_with_its_copies() {
    let roll = json(&format!("chess roll {FOUR_COST} --gold 50"));
    assert_eq!(percent(&roll["success"]), "28.0");
    assert_eq!(roll["copies"][3]["at_least"]["exact"], roll["success"]["exact"]);
    assert_eq!(
        percent(
            &json("chess roll --rules オートチェス --level １ --want １：１ --shops 1")["success"]
        ),
        "35.4"
    );
}

#[test]
fn eggs_are_listed_beside_the_copies() {
    let roll = json("chess roll --rules autochess-0.4 --level 3 --want 5:1 --shops 10 --egg");
    assert_eq!(
        (&roll["copies"][2]["want"], &roll["copies"][2]["at_least"]),
        (&"egg".into(), &roll["success"])
    );
}

#[test]
fn any_and_some_lie_above_all() {
    let chance = |goal| {
        value(
            &json(&format!("chess roll {FOUR_COST} --want 3:3 --want 2:3 --gold 60 {goal}"))["success"],
        )
    };
    assert!(chance("") < chance("--at-least 2") && chance("--at-least 2") < chance("--any"));
}

#[test]
fn a_rivals_defeat_returns_their_copies() {
    let contested =
        json(&format!("chess roll {FOUR_COST} --gold 50 --mine want1:1 --rival want1:2,cost4:3"));
    let by_copies = |flags| {
        json(&format!("chess roll --rules tft-18 --level 8 --gold 50 {flags}"))["success"].clone()
    };
    assert_eq!(contested["success"], by_copies("--want 4:3:4 --others 4:9"));
    assert_eq!(contested["knockouts"][0]["success"], by_copies("--want 4:3:1"));
}

#[test]
fn what_cannot_be_solved_is_simulated_and_says_so() {
    let underlords = "--rules underlords --level 7 --want 3:2 --seed 1";
    let roll = json(&format!("chess roll {underlords} --shops 2"));
    assert!(
        roll["success"]["ci95"].is_array()
            && roll["notes"][0].as_str().unwrap().contains("blacklist")
    );
    assert!(
        json(&format!("chess plan {underlords} --gold 20 --trials 2000"))["success"]["ci95"]
            .is_array()
    );
    assert!(
        json(&format!("chess gold {underlords} --trials 2000"))["gold_for"][0]["gold"]["ci95"]
            .is_array()
    );
}

#[test]
fn a_want_that_cannot_be_met_has_no_chance_and_a_note() {
    let roll = json("chess roll --rules tft-18 --level 3 --want 5:1 --shops 9");
    assert_eq!(
        (&roll["success"]["exact"], roll["notes"][0].as_str()),
        (&"0".into(), Some("Want 1 costs 5, which is not offered at level 3."))
    );
    let above_the_tavern =
        json("chess roll --rules battlegrounds --units 1:12 --level 1 --want 3:1 --shops 4");
    assert_eq!(above_the_tavern["success"]["exact"], "0");
    assert_eq!(json("chess gold --rules tft-18 --level 3 --want 5:1")["reachable"], false);
}

#[test]
fn a_plan_sets_the_strategies_side_by_side() {
    let position = "--rules tft-18 --level 7 --gold 60 --xp 44 --want 3:2:7 --want 4:1:2 --others 3:45 --others 4:13";
    let plan = json(&format!("chess plan {position}"));
    assert_eq!(
        ["stay", "level_now", "success"].map(|key| percent(&plan[key])),
        ["42.9", "40.1", "50.9"]
    );
    assert_eq!((plan["action"].as_str(), plan.get("slow_roll")), (Some("roll"), None));
    let later = json(&format!("chess plan {position} --rounds 4"));
    assert!(
        value(&later["all_in"]) < value(&later["slow_roll"])
            && value(&later["slow_roll"]) < value(&later["success"])
    );
}

#[test]
fn gold_needed_and_the_map_are_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let svg = folder.path().join("図１.svg");
    let gold = json(&format!("chess gold {FOUR_COST} --spent ５０ --svg '{}'", svg.display()));
    assert_eq!(percent(&gold["still_short"]), "72.0");
    assert!(fs::read_to_string(&svg).unwrap().contains("Chance of success"));
    assert!(stdout("chess map --rules autochess-0.4 --cost 1").contains("35.4"));
    assert_eq!(
        json("chess map --rules battlegrounds --units 1:12,2:20 --cost 2")["cells"]
            .as_array()
            .unwrap()
            .len(),
        32
    );
}

#[test]
fn a_three_line_file_patches_a_preset() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("patch.toml");
    let roll = format!("chess roll --rules '{}' --level 8 --want 4:1 --shops 1", path.display());
    fs::write(&path, "format = 1\nextends = 'tft-18'\nodds_percent.8 = [50, 50, 0, 0, 0]").unwrap();
    assert_eq!(json(&roll)["success"]["exact"], "0");
    let shown = json(&format!("rules show '{}'", path.display()));
    let changed =
        shown["values"].as_array().unwrap().iter().filter(|entry| entry["origin"] == "user");
    assert_eq!(changed.map(|entry| &entry["key"]).collect::<Vec<_>>(), ["odds_percent.8"]);

    fs::write(&path, "format = 1\nextends = 'tft-18'\nodds_percent.8 = [50, 49, 0, 0, 0]").unwrap();
    assert_refused(&roll, "line 3, `odds_percent.8`: the chances sum to 99%");
    assert_refused(&format!("rules show '{}'", path.display()), "the chances sum to 99%");
}

#[test]
fn every_preset_is_listed_and_shown() {
    for preset in json("rules list")["presets"].as_array().unwrap() {
        let name = preset["name"].as_str().unwrap();
        assert_eq!(json(&format!("rules show {name}"))["name"], name);
        assert!(odds(&format!("rules show {name} --toml")).stdout.contains("format = 1"));
    }
}

#[test]
fn bad_input_names_the_cause() {
    assert_refused(
        "chess roll --rules tft-19 --level 8 --want 4:3 --gold 5",
        "unknown preset `tft-19`",
    );
    assert_refused("chess roll --rules tft-18 --level 8 --want 4 --gold 5", "such as 4:3");
    assert_refused(
        "chess roll --rules tft-18 --level 8 --want 4:1:11 --gold 5",
        "give from 0 to 10",
    );
    assert_refused(
        &format!("chess roll {FOUR_COST} --others 4:1 --others 4:2 --gold 5"),
        "given twice",
    );
    assert_refused(&format!("chess roll {FOUR_COST} --gold 5 --shops 5"), "cannot be used with");
    assert_refused(&format!("chess roll {FOUR_COST} --gold 10001"), "give from 0 to 10000");
    assert_refused("chess roll --rules battlegrounds --level 1 --want 1:1 --shops 5", "`units.1`");
    assert_refused("chess plan --rules tft-14 --level 7 --want 4:1 --gold 50", "`xp.to_leave.7`");
}
