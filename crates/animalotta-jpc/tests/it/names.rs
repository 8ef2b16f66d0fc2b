use animalotta_jpc::grind::Event;
use animalotta_jpc::{Item, Wonder};

#[test]
fn the_names_that_players_use_are_read() {
    assert_eq!("ＪＰ＊２倍".parse(), Ok(Item::Double));
    assert_eq!("はじめから5hit".parse(), Ok(Item::FiveLit));
    assert_eq!("ムーンライトレジェンド".parse(), Ok(Event::MoonlightAllRounds));
    assert_eq!("シーフ".parse(), Ok(Event::HeavenSevenHits));
}

#[test]
fn a_far_fetched_name_gets_no_guess() {
    assert_eq!(
        "crystal".parse::<Wonder>().unwrap_err().to_string(),
        "unknown kind of jackpot `crystal`. Choose from: stardust, moonlight, sunshine, dream, \
         fantasy"
    );
}
