//! `odds coc`.

use crate::{assert_refused, json, odds, stdout};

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

#[test]
fn a_run_of_sanity_checks_has_the_keys_of_one_check() {
    let run = "sanity 55 0/1d3 1/1d6 0/1d4 1/1d10 --int 70";
    assert_exact(run, "mean_loss=18305373017/2400000000 indefinite=17618476189/72000000000");
    assert_exact(&format!("{run} --edition 6"), "temporary=1160931051/4000000000 permanent=0");
    // Passing at 50 costs 1, so the second roll is against 49. Only a failure costs 5.
    assert_exact("sanity 50 1/5 1/5", "success=49/200 five_or_more=151/200 insane=11/40");

    let answer = json("coc sanity 50 1/5 1/5");
    assert_eq!(answer["checks"][0]["mean_sanity"]["exact"], "47");
    assert_eq!(answer["checks"][1]["indefinite"], answer["indefinite"]);
    assert!(answer["notes"].to_string().contains("within one day"));
    assert!(stdout("coc sanity 50 1/5 1/5").contains("Sanity after each check"));
    assert_eq!(json("coc sanity 50 1d2!/1 1d2!/1")["cap_chance_at_most"]["exact"], "1/512");
}

#[test]
fn each_of_a_party_has_the_figures_of_their_own_run() {
    let party = json("coc sanity 55,12 1/1d6 1/1d10 --int 70,40 --lost-today 2 --bonus -1,0");
    let alone = ["55 --int 70 --bonus -1", "12 --int 40"];
    for (member, own) in party["investigators"].as_array().unwrap().iter().zip(alone) {
        let alone = json(&format!("coc sanity {own} 1/1d6 1/1d10 --lost-today 2"));
        for key in ["mean_loss", "temporary", "indefinite", "permanent", "checks", "outcomes"] {
            assert_eq!(member[key], alone[key], "{own}: {key}");
        }
    }
    // A failure is a fifth of 20, at 4 in 5. At 50 it takes the INT roll too, at 1 in 4.
    let figures = "any_insane=17/20 any_indefinite=4/5 any_temporary=11/20 mean_insane=21/20";
    assert_exact("sanity 20,50 0/5 --int 50", figures);
    assert_eq!(json("coc sanity 20,50 0/5 --int 50")["insane_counts"][2]["p"]["exact"], "1/5");
}

#[test]
fn a_party_checks_and_a_skill_grows() {
    assert_exact("party 65 50 25 40", "success=737/800 all=13/400 mean=9/5");
    assert_exact("party 65 50 25 40 --bonus 1,0,0,0", "success=311/320 all=7/160");
    assert_exact("party 60,40 --difficulty hard", "all=3/50");
    assert_exact("party 65 50 25 40 --group-luck", "success=1/4 all=1/4");
    assert_exact("party 0 0", "success=199/10000");
    assert_exact("party 0 0 --edition 6", "success=0");
    assert_exact("growth 85 --phases 3", "mean=174685373/2000000 reaches_90=24882543/100000000");
    assert_exact("growth 85 --phases 3 --edition 6", "mean=698732351/8000000");
    assert_exact("growth 99", "grows=1/20 reaches_90=1");
}

#[test]
fn a_roll_off_leaves_no_tie() {
    assert_exact("opposed 50 50 --both-fail lose --tie-break roll-off", "a=3/8 b=3/8 tie=0");
    assert_exact("characteristics --both-fail compare --tie-break roll-off", "a=1/2 tie=0");
    let map = json("coc map --both-fail compare --tie-break roll-off");
    assert_eq!(map["cells"][0]["p"]["exact"], "1/2");
}

#[test]
fn the_sixth_edition_has_its_own_rules() {
    let levels = "critical=1/100 special=13/100 regular=13/25 failure=17/50 fumble=1/100";
    assert_exact("check 65 --edition 6", levels);
    assert_exact("check 65 --edition 6 --ccb", "critical=1/20 fumble=1/20 success=13/20");
    assert_exact("combined 0 60 --edition 6", "success=0 partial=3/5");
    assert_exact("opposed 12 10 --edition 6", "a=3/5 b=2/5");
    assert_exact("opposed 20 10 --edition 6", "a=1 b=0");
    assert_exact("characteristics --edition 6", "a=1/2");
    assert_exact("characteristics 3d6 2d6+6 --edition 6", "a=1951/5184");
    assert_exact("melee 50 --dodge 30 --edition 6", "hit=7/20 special_hit=7/100 miss=13/20");
    assert_exact("melee 50 --undefended --edition 6", "hit=1/2");
    let cell = &json("coc map --edition 6")["cells"][2];
    assert_eq!(
        (&cell["a"], &cell["b"], &cell["p"]["exact"]),
        (&5.into(), &3.into(), &"3/5".into())
    );
    let notes = json("coc sanity 50 1/1d6 --int 14 --edition 6")["notes"].to_string();
    assert!(notes.contains("five times as much") && notes.contains("we assume"), "{notes}");
}

#[test]
fn what_the_sixth_edition_lacks_is_refused_by_name() {
    let cases = [
        ("push 50", "no pushed rolls"),
        ("luck 50 --spend 5", "Luck cannot be spent"),
        ("full-auto 50 --bullets 5", "a rule of the 7th edition"),
        ("check 50 --bonus 1", "--bonus is not"),
        ("check 50 --difficulty hard", "--difficulty is not"),
        ("check 50 --critical 5", "--ccb"),
        ("combined 50 60 --fumble 96", "--fumble is not"),
        ("party 50 60 --bonus 0,1", "--bonus is not"),
        ("party 50 60 --group-luck", "--group-luck is not"),
        ("opposed 12 10 --both-fail lose", "--both-fail is not"),
        ("opposed 12 10 --bonus-b 1", "--bonus-b is not"),
        ("map --tie-break skill", "--tie-break is not"),
        ("characteristics --both-fail lose", "--both-fail is not"),
        ("melee 50 --fight-back 40", "use --dodge or --undefended"),
        ("melee 50 --dodge 40 --bonus-defender 1", "--bonus-defender is not"),
        ("sanity 50 0/1 --bonus 1", "--bonus is not"),
    ];
    for (question, words) in cases {
        assert_refused(&format!("coc {question} --edition 6"), words);
    }
    assert_refused("coc check 50 --ccb", "add --edition 6");
}

#[test]
fn a_scenario_that_does_not_add_up_is_refused() {
    assert_refused(&format!("coc sanity 50 {}", "0/1 ".repeat(31)), "cannot be 31; use 1 to 30");
    assert_refused(&format!("coc sanity 50{} 0/1", ",50".repeat(12)), "at most 12");
    assert_refused("coc sanity 50,1000 0/1", "1000 is out of range");
    assert_refused("coc sanity 50,60,70 0/1 --int 70,60", "--int has 2 values for a party of 3");
    assert_refused("coc sanity 50 0/1 1d6", "as in `1/1d6`");
    assert_refused("coc sanity 50 60 0/1", "put commas between");
    assert_refused("coc party 50 60 --group-luck --bonus 1,0", "a single roll");
    assert_refused("coc growth 50 --phases 0", "use 1 to 50");
}

#[test]
fn a_command_without_a_flag_for_limits_does_not_ask_to_raise_one() {
    let fighters =
        "--investigator 'hp=9 skill=50 damage=1d4' --monster 'hp=9 skill=50 damage=999d6'";
    for question in [
        "sanity 50 0/99999d6",
        "characteristics 99999d6 --both-fail lose",
        &format!("fight {fighters}"),
    ] {
        let refusal = odds(&format!("coc {question}")).stderr;
        assert!(refusal.contains("fewer or smaller dice"), "{refusal}");
        assert!(!refusal.contains("raise") && !refusal.contains("--limit"), "{refusal}");
    }
}
