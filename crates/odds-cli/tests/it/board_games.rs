//! `odds game`, `odds games`, `odds quests` and the three solvers.

use std::fs;

use crate::{assert_refused, json, odds, stdout, value};

const ELIXIR: &str = "1 6 7 8 / 9 2 10 0 11 / 12 13 14 15 16 17 / 3 18 19 0 20 21 22 / 23 24 4 5 25 6 / \
                      7 1 9 2 10 / 0 11 12 3";
const GARDEN: &str = "1 2 3 4 5/F6 F7 8 9 10/11 12 13 14 15/16 17 18 19 20/21 22 F23 24 F25";

#[test]
fn a_simulated_game_repeats_on_any_number_of_threads() {
    let honey = |more: &str| json(&format!("game honey-eight --trials 20000 --seed 5 {more}"));
    let report = honey("--threads 1");
    assert_eq!(report, honey("--threads 3"));
    assert_eq!((&report["seed"], &report["win_rate"]["trials"]), (&5.into(), &20_000.into()));
    assert!(value(&report["payout_rate_with_apples"]) > value(&report["payout_rate"]));
    assert!(report["notes"].to_string().contains("fitted rules"));
    assert_eq!(report, json("game ハニーエイト --trials ２００００ --seed 5"));
}

#[test]
fn an_exact_game_is_simulated_only_on_request() {
    let exact = json("game anima-tree --jump 2 --seed 1");
    assert!(exact["win_rate"]["exact"].is_string());
    assert!(exact.get("payout_rate").is_none() && exact.get("seed").is_none());
    assert_eq!(exact["run_reaches"][48]["case"], 50);
    assert!(json("game anima-tree --trials 100")["win_rate"]["ci95"].is_array());
    assert!(
        (value(&json("game bingo-balloon --balloons 0")["payout_rate"]) - 0.07553).abs() < 1e-5
    );
}

#[test]
fn a_garden_card_is_named_or_typed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("card.txt");
    fs::write(&path, GARDEN).unwrap();
    let rate = |card: &str| {
        json(&format!("game bingo-garden {card} --trials 300 --seed 1"))["payout_rate"].clone()
    };
    assert_eq!(rate("--card 5"), rate("--free 6,7,23,25"));
    assert_eq!(rate("--card 5"), rate(&format!("--card-file '{}'", path.display())));
    assert_ne!(rate("--card 5"), rate("--card 8"));
}

#[test]
fn every_game_shows_a_round_and_prints_in_every_format() {
    for game in animalotta_games::GAMES {
        let shown = stdout(&format!("game {} --show --seed 3", game.name()));
        assert!(shown.contains("The deal") && shown.contains("Ball 8"), "{shown}");
        assert!(stdout("game --help").contains(game.name()));
    }
    for format in ["table", "csv", "markdown"] {
        for command in [
            "game chain-bomber --trials 1",
            "game bingo-elixir --trials 2",
            "game honey-five --trials 3",
            "game heaven-tree --show",
            "quests fancy-flower --trials 1",
            "games honey-eight anima-tree --trials 1",
            "balloon solve --drawn 1,2,3,4,5 --balloons 0",
        ] {
            let printed = stdout(&format!("{command} --format {format}"));
            assert!(
                printed.lines().count() > 1 && !printed.contains("NaN"),
                "{command}: {printed}"
            );
        }
    }
}

#[test]
fn a_rules_file_changes_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    fs::write(&path, "format = 1\nextends = 'anima-tree'\nwin_from = 1").unwrap();
    let report = json(&format!("game anima-tree --rules '{}'", path.display()));
    assert_eq!(report["win_rate"]["exact"], "1027/1265");
    assert_refused(
        &format!("game honey-eight --rules '{}'", path.display()),
        "`anima-tree` is another game's preset",
    );
}

#[test]
fn the_elixir_solver_values_every_anchor() {
    let solve =
        |more: &str| json(&format!("elixir solve --board '{ELIXIR}' --drawn 1,2,3,4,5 {more}"));
    let report = solve("--form medium --bet 1140");
    assert_eq!((&report["best"], &report["anchors"][11]["cell"]), (&12.into(), &12.into()));
    assert_eq!(report["anchors"].as_array().unwrap().len(), 37);
    assert_eq!(report["anchors"][11]["mean"]["exact"], "176267/3800");
    assert_eq!(report["medals"]["exact"], "528801/10");
    let adds = report["endings"].as_array().unwrap().iter().map(|way| value(&way["adds"]));
    assert!((adds.sum::<f64>() - value(&report["mean"])).abs() < 1e-9);

    let safest = solve("--at-least 3");
    let chances =
        safest["anchors"].as_array().unwrap().iter().map(|anchor| value(&anchor["chance"]));
    assert_eq!(chances.reduce(f64::max), Some(value(&safest["chance"])));
}

#[test]
fn an_elixir_board_is_read_as_it_was_saved_and_drawn_as_svg() {
    let folder = tempfile::tempdir().unwrap();
    let (board, svg) = (folder.path().join("board.txt"), folder.path().join("map.svg"));
    let text = format!(
        "# 盤面\r\n{}\r\ndrawn： １、２、３、４、５\r\nform: 大\r\n",
        ELIXIR.replace('/', "\r\n")
    );
    let utf16 = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = json(&format!("elixir solve --board '{ELIXIR}' --drawn 1,2,3,4,5 --form large"));
    for bytes in [utf16, encoding_rs::SHIFT_JIS.encode(&text).0.into_owned()] {
        fs::write(&board, bytes).unwrap();
        assert_eq!(
            json(&format!("elixir solve '{}' --svg '{}'", board.display(), svg.display())),
            expected
        );
    }
    assert_eq!(fs::read_to_string(svg).unwrap().matches("<polygon").count(), 37);
}

#[test]
fn garden_and_balloon_name_their_best_choices() {
    let garden = json(&format!("garden solve --board '{GARDEN}' --drawn 8,9,10,14,21"));
    let best = &garden["turns"][garden["best"].as_u64().unwrap() as usize];
    assert!(
        garden["turns"]
            .as_array()
            .unwrap()
            .iter()
            .all(|turn| value(&turn["mean"]) <= value(&best["mean"]))
    );

    let balloon = json("balloon solve --drawn 6,7,12,14,18 --balloons 4");
    assert_eq!(balloon["best"], serde_json::json!([2, 5, 9, 22]));
    assert_eq!(balloon["placements"][0]["cells"], balloon["best"]);
}

#[test]
fn quests_rank_by_chance_or_by_mean_reward() {
    let first = |offers: &str| {
        json(&format!("quests {offers} --rounds 2 --trials 100"))["quests"][0].clone()
    };
    assert_eq!(first("fancy-flower:full-bloom fancy-flower:centre-four")["quest"], "centre-four");
    let rich = first("fancy-flower:full-bloom=1000 fancy-flower:centre-four=10");
    let within = 1.0 - (1.0 - 1142.0 / 1_081_575.0_f64).powi(2);
    assert_eq!(rich["quest"], "full-bloom");
    assert!((value(&rich["mean_reward"]) - 1000.0 * within).abs() < 1e-9);
}

#[test]
fn games_are_ranked_with_the_chance_that_a_bank_lasts() {
    let games = |bank| {
        json(&format!(
            "games heaven-tree fancy-flower --bank {bank} --rounds 2 --trials 5000 --seed 1"
        ))
    };
    let report = games(10);
    assert_eq!(report["games"][1]["game"], "heaven-tree");
    let fancy = &report["games"][0];
    // One bet lasts two rounds only if the first pays it back.
    assert!(
        (value(&fancy["win_3x"])..value(&fancy["win_rate"])).contains(&value(&fancy["bank_lasts"]))
    );
    assert!((value(&games(20)["games"][0]["bank_lasts"]) - 1.0).abs() < 1e-12);
}

#[test]
fn bad_input_is_refused() {
    let elixir = |board: &str, more: &str| format!("elixir solve --board '{board}' {more}");
    for (line, words) in [
        ("game hony-eight", "did you mean `honey-eight`"),
        ("game honey-eight --trials 0", "cannot run 0 trials"),
        ("game honey-eight --card 5", "--card does not apply to honey-eight"),
        ("game bingo-garden --card 3", "choose from 1, 2, 5, 8"),
        ("game bingo-garden --free 1,2,3", "mark four"),
        ("game bingo-balloon --balloons 5", "give from 0 to 4"),
        ("game happy-flower --sprouts 0", "give from 1 to 8"),
        ("games --rounds 1001", "give from 1 to 1000"),
        ("games --bet 0", "the bet is 0"),
        ("quests anima-tree:win-3x", "the pays of anima-tree are unknown"),
        ("quests anima-tree=5 heaven-tree", "every offer a reward"),
        ("quests anima-tree=-5", "give a reward from 0"),
        ("elixir solve --drawn 1,2,3,4,5", "the board is missing"),
        (&elixir(ELIXIR, ""), "the first five balls are missing"),
        (&elixir(ELIXIR, "--drawn 1,2,3,4,4"), "4 comes twice"),
        (&elixir(ELIXIR, "--drawn 1,2,3,4,5 --at-least 0.001"), "is not a pay"),
        (&elixir(&ELIXIR.replace("14", "41"), "--drawn 1,2,3,4,5"), "row 3, cell 3"),
    ] {
        assert_refused(line, words);
    }
    assert!(!odds(&elixir(&ELIXIR.replace("14", "\u{1b}[2J"), "")).stderr.contains('\u{1b}'));
}

#[test]
fn a_run_of_one_trial_claims_no_certainty() {
    for game in ["honey-eight", "fancy-flower", "chain-bomber", "bingo-elixir"] {
        let printed = stdout(&format!("game {game} --trials 1 --seed 1 --format json"));
        assert!(!printed.contains("null") && !printed.contains("\"stderr\": 0.0,"), "{printed}");
    }
}

#[test]
fn a_mistyped_colour_is_not_a_new_colour() {
    let shown = json("game chain-bomber --show --seed 1");
    let rows = shown["frames"][0]["picture"].as_str().unwrap().lines().take(9);
    let card = rows.collect::<Vec<_>>().join("\n");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("card.txt");
    let command = format!("game chain-bomber --trials 10 --card-file '{}'", path.display());
    std::fs::write(&path, &card).unwrap();
    assert!(json(&command)["payout_rate"].is_object());
    std::fs::write(&path, card.replacen('B', "V", 1)).unwrap();
    assert_refused(&command, "the card has 6 colours but the rules have 5");
}
