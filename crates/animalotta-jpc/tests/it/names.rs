use animalotta_jpc::grind::Event;
use animalotta_jpc::prob_core::ToMessage;
use animalotta_jpc::{Item, Wonder};

/// What the application prints for an English name.
fn in_japanese(name: &impl ToMessage) -> String {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../odds-app/locales/ja/",
        env!("CARGO_PKG_NAME"),
        ".po"
    );
    let catalogue = std::fs::read_to_string(path).unwrap();
    let entry = format!("\n\nmsgid \"{}\"\nmsgstr \"", name.to_message());
    catalogue.split_once(&entry).unwrap().1.split_once('"').unwrap().0.to_owned()
}

#[test]
fn a_name_that_is_printed_in_japanese_is_read_back() {
    for kind in Wonder::ALL {
        assert_eq!(in_japanese(kind).parse(), Ok(*kind));
    }
    for item in Item::ALL {
        assert_eq!(in_japanese(item).parse(), Ok(*item));
    }
    for event in Event::ALL {
        assert_eq!(in_japanese(&event.to_string()).parse(), Ok(*event));
    }
}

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
