//! `odds coc fight`.

use std::fs;

use serde_json::Value;

use crate::{assert_refused, json, odds, value};

const A: &str = "hp=10 skill=50 damage=1d6+1 bonus=1d4 weapon=impaling dodge=25 dex=60";
const B: &str = "hp=8 skill=50 damage=1d6+2 bonus=1d4 armour=1";

fn line(investigator: &str, monster: &str, flags: &str) -> String {
    format!("coc fight --investigator '{investigator}' --monster '{monster}' {flags}")
}

fn fight(investigator: &str, monster: &str, flags: &str) -> Value {
    json(&line(investigator, monster, flags))
}

#[test]
fn a_duel_is_exact_in_both_editions() {
    let seventh = fight(A, B, "");
    assert_eq!(
        seventh["investigators_win"]["exact"],
        "10412196498953577545179125246061555813411/23788069707947971351790739015000000000000"
    );
    assert!((value(&seventh["anyone_dies"]) - 0.196_236 - 0.160_283).abs() < 1e-6);
    let sixth = fight(A, B, "--edition 6");
    assert_eq!(sixth["fighters"][0]["dead"]["exact"], "516001/4392300");
    assert_eq!(sixth["mean_rounds"]["exact"], "165845/95832");
}

#[test]
fn each_defence_is_the_fight_in_which_everyone_takes_it() {
    let defences = &fight(A, B, "")["defences"];
    for (row, defence) in ["dodge", "fight-back"].into_iter().enumerate() {
        let alone = fight(&format!("{A} defence={defence}"), B, "");
        assert_eq!(defences[row]["defence"], defence);
        assert_eq!(defences[row]["investigators_win"], alone["investigators_win"]);
    }
}

#[test]
fn a_simulation_covers_the_exact_figure() {
    let party = format!("{A} count=2");
    let exact = value(&fight(&party, B, "--rounds 1")["undecided"]);
    let simulated = &fight(&party, B, "--rounds 1 --trials 20000 --seed 1")["undecided"];
    let [low, high] = [0, 1].map(|end| simulated["ci95"][end].as_f64().unwrap());
    assert!(low < exact && exact < high, "{exact} is outside {simulated}");
}

#[test]
fn a_file_in_either_language_gives_what_the_flags_do() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fighters.txt");
    let text = "＃ 地下室\r\n探索者：Ａ　耐久力＝１０、技能＝５０、ダメージ＝１ｄ６ ＋ １、STR=80 SIZ=60 \
                武器=貫通 回避=25 DEX=60\r\n\r\nMonster\tZ ";
    fs::write(&path, format!("{text}{B}")).unwrap();
    let from_file = json(&format!("coc fight '{}'", path.display()));
    assert_eq!(from_file["investigators_win"], fight(A, B, "")["investigators_win"]);

    fs::write(&path, format!("investigator {A}\n{B}")).unwrap();
    assert_refused(&format!("coc fight '{}'", path.display()), "line 2: it does not say whose");
}

#[test]
fn a_comment_changes_nothing_and_a_name_may_hold_its_signs() {
    let plain = fight(A, "hp=8 skill=50 damage=1d6", "");
    let written = fight(A, "ジョン＝スミス #2 hp=8 skill=50 damage=1d6 db=なし # armour=3", "");
    assert_eq!(written["investigators_win"], plain["investigators_win"]);
    assert_eq!(written["fighters"][1]["name"], "ジョン＝スミス #2");
}

#[test]
fn the_round_at_which_it_is_stopped_is_listed_as_in_a_whole_fight() {
    assert_eq!(fight(A, B, "--rounds 2")["rounds"][1], fight(A, B, "")["rounds"][1]);
}

#[test]
fn the_other_editions_characteristics_are_pointed_out() {
    let is_doubted = |flags| odds(&line(A, B, flags)).stderr.contains("check --edition");
    assert!(is_doubted("--edition 6") && !is_doubted(""));
}

#[test]
fn the_assumptions_are_printed() {
    assert!(odds(&line(A, B, "")).stderr.contains("attacks the first standing enemy"));
    assert!(odds(&line(A, B, "--edition 6")).stderr.contains("which is a house rule"));
}

#[test]
fn an_impossible_fighter_or_fight_is_named() {
    for (monster, words) in [
        ("Ghoul hp=0 skill=40 damage=1d6", "Ghoul: the hit points cannot be 0"),
        ("Ghoul hp=13 skill=40", "Ghoul: `damage` is missing"),
        ("hp=3 damage=1d6", "`hp=3 damage=1d6`: `skill` is missing"),
        ("Ghoul hp=13 skil=40 damage=1d6", "`skill`"),
        ("Ghoul hp=13 hp=14 skill=40 damage=1d6", "`hp` is given twice"),
        ("Ghoul hp=13 skill=40 damage=1d6 impaling", "`impaling` is not part of the dice"),
        ("Ghoul hp=13 skill=40 damage=1d6! ", "no highest damage"),
        ("Ghoul hp=13 skill=40 damage=1d6 str=80", "both `str` and `siz`"),
        ("Ghoul hp=13 skill=40 damage=1d6 count=13", "give from 1 to 12"),
        ("Ghoul hp=13 skill=40 damage=4d6/2d6/1d6", "the damage at several ranges"),
        ("Ghoul hp=13 skill=40 damage=1d6+DB", "give it apart"),
        ("Wall hp=13 skill=40 damage=0 armour=99", "no attack gets through to A or Wall"),
    ] {
        assert_refused(&line(A, monster, ""), words);
    }
    assert_refused(&line(A, B, "--rounds 0"), "1 to 200");
    assert_refused(&format!("coc fight --monster '{B}'"), "needs an investigator and a monster");
}
