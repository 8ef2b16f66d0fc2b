//! The presets against figures that separate programs computed.

use animalotta_jpc::{
    Base, Dream, Heaven, Item, Luck, Moonlight, Prob, Ratio, Rules, Sapphire, Stardust,
    StardustWonder, Sunshine, SunshineWonder,
    prob_core::{ratio, rules::Origin, to_f64},
    ranking,
};

use crate::{p, preset};

#[track_caller]
fn assert_rounds_to(value: &Ratio, figure: &str) {
    let places = figure.split_once('.').map_or(0, |(_, places)| places.len());
    assert_eq!(format!("{:.places$}", to_f64(value)), figure);
}

#[track_caller]
fn assert_percent(chance: &Prob, figure: &str) {
    assert_rounds_to(&(chance.as_ratio() * ratio(100, 1)), figure);
}

#[test]
fn sunshine() {
    let (game, odds) = (preset::<Sunshine>(), preset::<Sunshine>().odds());
    assert_percent(odds.jackpot(), "37.0862");
    assert_rounds_to(odds.mean_miss().unwrap(), "178.281736584533");
    assert_rounds_to(odds.mean_win().unwrap(), "598.803");
    assert_rounds_to(odds.at_base(&Base::new(ratio(1000, 1)).unwrap()).mean(), "668.5");
    assert_percent(&game.rounds().unwrap().prob_that(|round| round.hits >= 8), "58.932");
}

#[test]
fn stardust() {
    let game = preset::<Stardust>();
    assert_percent(game.odds().jackpot(), "19.6736");
    assert_rounds_to(game.odds().mean_miss().unwrap(), "209.804");
    assert_percent(&game.dark_pockets().prob(&1), "36.675");
    for (&item, jackpot) in Item::ALL.iter().zip(["21.141", "27.286", "35.307", "28.003", "19.674"])
    {
        assert_percent(game.clone().with_item(item).odds().jackpot(), jackpot);
    }
    assert_rounds_to(game.with_item(Item::Double).odds().mean(), "365.264");
}

#[test]
fn moonlight() {
    let game = preset::<Moonlight>();
    assert_percent(game.odds().jackpot(), "33.759");
    assert_rounds_to(game.odds().mean_win().unwrap(), "1080.43");
    assert_eq!(game.payouts().max().medals, 14_250);
}

#[test]
fn dream() {
    assert_percent(preset::<Dream>().odds().jackpot(), "28.544");
    assert_rounds_to(preset::<Dream>().odds().mean(), "319.36");
    assert_percent(Dream::preset("dream-2022").unwrap().odds().jackpot(), "25.837");
}

#[test]
fn the_smaller_games() {
    assert_percent(&preset::<Heaven>().rounds().prob_that(|round| round.most_hits == 4), "41.100");
    assert_percent(&preset::<Heaven>().rounds().prob_that(|round| round.apples == 5), "0.0446");
    assert_percent(&preset::<StardustWonder>().clear(6).unwrap(), "8.478");
    assert_percent(&preset::<Sapphire>().jackpot(), "32.914");
}

#[test]
fn the_ranking_labels_what_is_published() {
    let shown: Vec<_> = ranking().iter().map(|s| (s.name, s.mean.as_exact().is_some())).collect();
    let [exact, published] = [true, false];
    assert_eq!(
        shown,
        [
            ("moonlight", exact),
            ("fantasy", published),
            ("sunshine", exact),
            ("dream", exact),
            ("stardust", exact),
            ("complete", published)
        ]
    );
}

#[test]
fn a_long_record_is_summed_in_floating_point() {
    let luck = Luck::new(143, 2_000_000, &p("63/1062600")).unwrap();
    assert!(luck.at_least().as_exact().is_none());
    assert!((0.015..0.017).contains(&luck.at_least().value()));
}

#[test]
fn every_value_of_every_preset_says_how_it_is_known() {
    fn check<R: Rules>() {
        for preset in R::PRESETS {
            let game = R::preset(preset.name()).unwrap();
            assert!(game.sheet().entries().iter().all(|entry| *entry.origin() != Origin::User));
        }
    }
    check::<Stardust>();
    check::<Sunshine>();
    check::<Moonlight>();
    check::<Dream>();
    check::<Heaven>();
    check::<Sapphire>();
    check::<StardustWonder>();
    check::<SunshineWonder>();
}
