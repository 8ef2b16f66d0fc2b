//! What players have reported of other dice tools, or asked of them.

use trpg_dice::coc7::{
    BothFail, Check, Defence, HouseRules, Level, Melee, Opposed, Round, TieBreak,
};
use trpg_dice::{ErrorKind, Expression, Line};

use crate::{dist, line, mean};

fn success(text: &str) -> String {
    let outcomes = line(text).distribution().unwrap();
    outcomes.prob_that(|outcome| outcome.is_success() == Some(true)).to_string()
}

fn refusal(text: &str) -> ErrorKind {
    text.parse::<Line>().unwrap_err().kind()
}

#[test]
fn tens_00_and_30_with_units_0_are_30_with_a_bonus_die_and_100_with_a_penalty_die() {
    for (text, roll, hundred) in [("CC1", 30, "1/1000"), ("CC-1", 100, "19/1000")] {
        assert_eq!(line(text).replay(&[10, 3, 10]).unwrap().outcome().number(), Some(roll));
        assert_eq!(line(text).distribution().unwrap().prob(&100.into()).to_string(), hundred);
    }
}

#[test]
fn a_hundred_fumbles_at_any_skill() {
    let levels = Check::new(100).unwrap().distribution();
    assert_eq!(levels.prob(&Level::Fumble).to_string(), "1/100");
    assert_eq!(success("CC<=100"), "99/100");
}

#[test]
fn critical_and_fumble_ranges_can_be_changed() {
    let rules = HouseRules::default().with_critical(3).unwrap().with_fumble(98).unwrap();
    for skill in [40, 60] {
        let levels = Check::new(skill).unwrap().with_house_rules(rules).distribution();
        assert_eq!(levels.prob(&Level::Critical).to_string(), "3/100");
        assert_eq!(levels.prob(&Level::Fumble).to_string(), "3/100");
    }
}

#[test]
fn half_a_damage_bonus_rounds_down() {
    let half = dist("floor(1d4/2)");
    assert_eq!((*half.min(), *half.max(), half.mean().to_string().as_str()), (0, 2, "1"));
}

#[test]
fn an_undefended_attack_misses_only_on_a_fumble() {
    for (skill, hits) in [(45, "19/20"), (55, "99/100")] {
        let blows = Melee::new(Check::new(skill).unwrap(), Defence::Undefended).distribution();
        assert_eq!(blows.prob_that(|blow| blow.is_hit()).to_string(), hits);
    }
}

#[test]
fn a_bonus_die_is_not_the_lower_of_two_d10_times_ten() {
    let suggested = dist("2d10kl1*10+1d10");
    assert_eq!((*suggested.min(), *suggested.max()), (11, 110));
    assert_eq!([success("CC1<=50"), success("CC-1<=50")], ["3/4", "1/4"]);
}

#[test]
fn the_mean_minds_keeps() {
    assert_eq!([mean("2d20k1"), mean("4d6kh3")], ["553/40", "15869/1296"]);
}

#[test]
fn dice_can_be_kept_first_and_exploded_afterwards() {
    assert!(*dist("8d4kh4!").max() > 16);
    let explosions = "8d4kh4!".parse::<Expression>().unwrap().explosions().unwrap().unwrap();
    assert_eq!(explosions.uncapped_mean().unwrap().to_string(), "61285/3072");
}

#[test]
fn full_width_text_is_the_same_as_ascii() {
    assert_eq!(line("２Ｄ６"), line("2D6"));
}

#[test]
fn endless_and_huge_rolls_are_refused() {
    assert_eq!(refusal("1d1!"), ErrorKind::Endless);
    assert!(matches!(refusal("999999999d6"), ErrorKind::Limit(_)));
}

#[test]
fn nothing_is_silently_zeroed_dropped_or_clipped() {
    assert_eq!(refusal("1d6/0"), ErrorKind::DivisionByZero);
    assert_eq!(mean("201d6"), "1407/2");
    assert_eq!(mean("2D6 +3"), "10");
    assert_eq!(refusal("1d10^10"), ErrorKind::Syntax);
}

#[test]
fn opposed_ties_can_go_to_the_higher_roll() {
    let opposed = Opposed::new(Check::new(45).unwrap(), Check::new(55).unwrap(), BothFail::Lose);
    let by_roll = opposed.with_tie_break(TieBreak::Roll);
    assert_eq!([opposed.grade(44, 30), by_roll.grade(44, 30)], [Round::B, Round::A]);
    assert_eq!(by_roll.grade(30, 30), Round::Tie);
}
