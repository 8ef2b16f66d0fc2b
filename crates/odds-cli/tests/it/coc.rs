//! `odds coc`.

use crate::{assert_refused, json};

/// Asserts each key's exact value, given as `key=value`.
#[track_caller]
fn assert_exact(line: &str, figures: &str) {
    let answer = json(&format!("coc {line}"));
    for (key, exact) in figures.split(' ').filter_map(|figure| figure.split_once('=')) {
        assert_eq!(answer[key]["exact"], exact, "{line}: {key}");
    }
}

#[test]
fn a_check_has_six_disjoint_levels() {
    let levels = "critical=1/100 extreme=2/25 hard=13/100 regular=23/100 failure=1/2 fumble=1/20";
    assert_exact("check 45", levels);
    assert_exact("check ５０ --bonus -1", "success=1/4 fumble=19/1000");
    assert_exact("check 60 --difficulty hard", "success=3/10 regular=0 fumble=1/20");
    assert_exact("check 40 --critical 3 --fumble 98", "critical=3/100 fumble=3/100");
}

#[test]
fn an_opposed_roll_follows_its_policy() {
    let rerolled = "a=13/35 b=22/35 tie=0 both_fail=99/400 mean_rounds=400/301";
    assert_exact("opposed 45 55 --both-fail reroll", rerolled);
    assert_exact("opposed 45 55 --both-fail compare", "a=569/2000 both_fail=99/400 mean_rounds=1");
    assert_exact("opposed 50 50 --both-fail lose", "a=821/2500 tie=233/2500 both_fail=1/4");
    assert_exact("opposed 50 50 --both-fail compare --tie-break roll", "tie=1/100");
    assert_exact("opposed 50 50 --both-fail lose --bonus-a 1 --bonus-b -1", "both_fail=3/16");
    assert_eq!(
        json("coc opposed 50 50 --both-fail reroll")["rerolls"][0]["p"]["exact"],
        "821/1250"
    );
    assert_exact("characteristics --both-fail reroll", "a=1/2 both_fail=361/1600");
}

#[test]
fn the_other_rules_have_their_commands() {
    assert_exact("melee 45 --dodge 55", "hit=559/2000");
    assert_exact("melee 45 --fight-back 55", "hit=233/625 counter_hit=3797/10000");
    assert_exact("melee 45 --undefended", "hit=19/20");
    assert_exact("push 50", "success=149/200 push_failure=49/200");
    assert_exact("luck 45 --spend 20", "success=13/20 mean_spend=21/10");
    assert_exact("combined 50 60", "success=1/2 partial=1/10 failure=2/5");
    assert_exact("sanity 45 1/1d6 --int 70", "mean_loss=5/2 five_or_more=13/60 temporary=91/600");
    assert_exact("full-auto 70 --bullets 7 --malfunction 98", "jam=3/100 mean_impales=21/50");
    assert!(json("coc sanity 45 1/1d6").get("temporary").is_none());
}

#[test]
fn bad_input_names_the_value_and_what_is_allowed() {
    assert_refused("coc check -5", "-5 is out of range; give from 0 to 999");
    assert_refused("coc check 1000", "1000 is out of range; give from 0 to 999");
    assert_refused("coc check 50 --bonus 101", "cannot be 101; use -100 to 100");
    assert_refused("coc opposed 45 55", "--both-fail");
    assert_refused("coc melee 45", "--dodge");
    assert_refused("coc sanity 45 1d6", "as in `1/1d6`");
    assert_refused("coc characteristics 3d6*100 --both-fail lose", "cannot be 1800");
    assert_refused("coc full-auto 70 --bullets 101", "use 1 to 100");
}

#[test]
fn an_exploding_sanity_loss_owns_up_to_the_cap() {
    assert_refused("coc sanity 45 1/1d6!", "`min(1d6!,12)`");
    let answer = json("coc sanity 50 1d2!/1d6");
    assert_eq!(answer["cap_chance"]["exact"], "1/2048");
    assert!(answer["notes"].to_string().contains("at most 9 times"));
}

#[test]
fn a_cell_of_the_map_is_that_opposed_roll() {
    let terms = "--both-fail lose --bonus-a 1 --tie-break roll";
    let map = json(&format!("coc map {terms}"));
    let cells = map["cells"].as_array().unwrap();
    let cell = cells.iter().find(|cell| cell["a"] == 45 && cell["b"] == 80).unwrap();
    assert_eq!(cell["p"], json(&format!("coc opposed 45 80 {terms}"))["a"]);
    assert_eq!(cells.len(), 19 * 19);
}
