//! `odds jpc`, `odds grind` and `odds luck`.

use crate::{assert_refused, json, odds, stdout, value};

fn assert_near(quantity: &serde_json::Value, figure: f64) {
    assert!((value(quantity) / figure - 1.0).abs() < 1e-4, "{quantity} is not {figure}");
}

#[test]
fn a_jackpot_gives_its_chance_and_three_means() {
    let sunshine = json("jpc sunshine");
    assert!((value(&sunshine["mean_miss"]) - 178.281_736_584_5).abs() < 1e-10);
    assert!(sunshine["jackpot"]["exact"].is_string());
    assert!(sunshine["notes"][0].as_str().unwrap().contains("fitted"));
    assert_near(&json("jpc サンシャイン --base １０００")["mean_win"], 2.0 * 598.803);
    assert_near(&json("jpc stardust --item double")["mean"], 365.264);
    assert_eq!(
        json("jpc stardust --balls 80")["mean"],
        json("jpc stardust --item plus-10")["mean"]
    );
}

#[test]
fn what_the_rules_do_not_determine_is_absent_or_published() {
    assert!(json("jpc stardust --balls 24").get("mean_win").is_none());
    assert!(json("jpc sapphire").get("mean").is_none());
    assert_eq!(
        json("jpc fantasy")["jackpot"],
        serde_json::json!({"value": 0.289, "published": true})
    );
    assert!(odds("jpc ranking").stderr.contains("published inputs"));
}

#[test]
fn a_game_can_be_joined_in_the_middle() {
    let by_count = json("jpc stardust --lit 2 --balls-left 67");
    assert_eq!(by_count["jackpot"], json("jpc stardust --hits 2,1")["jackpot"]);
    assert_eq!(json("jpc sunshine --hits 2,2,1 --balls-left 1")["jackpot"]["exact"], "2/25");
    assert_eq!(json("jpc moonlight --cleared 4")["mean"]["exact"], "1096/5");
    assert_eq!(
        json("jpc dream --pairs-left 1")["jackpot"]["value"].as_f64().map(|p| p < 1e-12),
        Some(true)
    );
    assert_eq!(json("jpc stardust-wonder --open 5 --games-left 1")["clear"]["exact"], "8/25");
}

#[test]
fn a_distribution_sums_to_one() {
    for game in ["stardust", "moonlight", "dream", "dream-2022"] {
        let report = json(&format!("jpc {game} --distribution"));
        let payouts = report["payouts"].as_array().unwrap();
        assert!((payouts.iter().map(|row| value(&row["p"])).sum::<f64>() - 1.0).abs() < 1e-12);
        assert_near(
            &report["mean"],
            payouts.iter().map(|row| value(&row["p"]) * value(&row["medals"])).sum(),
        );
    }
}

#[test]
fn the_sunshine_wonder_is_simulated_from_its_seed() {
    let command = "jpc sunshine-wonder --trials 5000 --seed 3";
    assert_eq!(stdout(command), stdout(&format!("{command} --threads 1")));
    assert_eq!(json(command)["boards"][5]["clear"]["trials"], 5000);
}

#[test]
fn the_planner_gives_a_mean_and_percentiles() {
    let plan = json("grind --event fantasy-x25 --hours 1495.7");
    assert_near(&plan["mean"]["hours"], 1495.7);
    assert_near(&plan["median"]["hours"], 1495.7 * 2_f64.ln());
    assert_near(&plan["within_hours"], 1.0 - (-1_f64).exp());
    assert_eq!(
        json("grind --complete --won dream,ムーンライト")["last_kind"].as_array().unwrap().len(),
        3
    );
    assert_eq!(json("grind --jackpot dream --mix dream=0")["reachable"], false);
}

#[test]
fn luck_is_said_in_a_sentence() {
    assert_eq!(json("luck --wins 1 --tries 3 --p 0.5")["at_least"]["exact"], "7/8");
    let sentence = stdout("luck --wins 3 --tries 32 --p 37.1%");
    assert!(
        sentence.starts_with(
            "In 32 tries you would expect 11.872 wins; 3 or fewer has a chance of 0.04"
        )
    );
}

#[test]
fn bad_input_names_the_cause() {
    assert_refused("jpc stardst", "did you mean `stardust`?");
    assert_refused("jpc stardust --item plus10", "did you mean `plus-10`?");
    assert_refused("jpc sunshine --item double", "--item does not apply to sunshine");
    assert_refused("jpc stardust --base -5", "the base cannot be -5");
    assert_refused("jpc sunshine --balls 1001", "give from 0 to 1000");
    assert_refused("jpc stardust --hits 1,2 --balls-left 3", "leave 67 balls");
    assert_refused("luck --wins 4 --tries 3 --p 0.5", "the number of wins cannot be 4");
    assert_refused("luck --wins 1 --tries 3 --p 1.5", "`1.5` is not a chance");
    assert_refused("grind", "--jackpot");
    assert_refused("grind --stars 5 --won dream", "go with --complete");
    assert_refused("grind --stars 5 --payout-rate 86.3", "86.3%");
}

#[test]
fn the_planner_takes_its_rates_from_a_board_game() {
    let bloom = json("grind --game happy-flower --event full-bloom");
    assert_eq!(bloom["mean"]["cards"]["exact"], "50600/3");
    let streak = json("grind --game honey-eight --event streak-16 --seed 1 --trials 200000");
    let hours = &streak["mean"]["hours"];
    assert!(
        hours["ci95"][0].as_f64().unwrap() < value(hours) && (300.0..700.0).contains(&value(hours))
    );
    assert_eq!(streak["seed"], 1);
    let line = json("grind --game bingo-elixir --event win-3x --trials 2000 --seed 1");
    assert!(line["mean"]["hours"]["ci95"].is_array() && line["mean"].get("wonders").is_none());
    assert_refused("grind --jackpot dream --trials 5", "only --game is simulated");
    assert_refused("grind --game anima-tree --jackpot dream", "do not determine --payout-rate");
    assert_refused("grind --game happy-flower --event ful-bloom", "did you mean `full-bloom`?");
}
