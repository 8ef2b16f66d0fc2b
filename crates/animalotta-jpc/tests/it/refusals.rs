use animalotta_jpc::{
    Base, Card, Dream, Error, Heaven, Item, Luck, Moonlight, Rules, Stardust, Sunshine,
    SunshineWonder, prob_core::ratio,
};

use crate::{changed, p, preset};

#[test]
fn a_number_out_of_range_is_named_with_what_is_allowed() {
    let error = preset::<Stardust>().with_balls(1001).unwrap_err();
    assert_eq!(error.to_string(), "the number of balls cannot be 1001; give from 0 to 1000");
    for error in [
        Base::new(ratio(-1, 1)).err(),
        Luck::new(4, 3, &p("1/2")).err(),
        Card::new(&[0]).err(),
        preset::<Stardust>().resumed(&[u32::MAX, 2]).err(),
        preset::<Stardust>().jackpot_from(19, 60).err(),
        preset::<Sunshine>().resumed(&[3], 39).err(),
        preset::<Moonlight>().resumed(6, 0).err(),
        preset::<Dream>().resumed(&[26], 1, 1).err(),
        preset::<Heaven>().with_bets_on(&[]).err(),
        preset::<SunshineWonder>().with_doubles(10).err(),
    ] {
        assert!(matches!(error, Some(Error::OutOfRange { .. })), "{error:?}");
    }
    assert_eq!("plus10".parse::<Item>().unwrap_err().nearest(), Some("plus-10"));
}

#[test]
fn a_mean_on_what_cannot_happen_is_absent() {
    let hopeless = preset::<Stardust>().with_balls(24).unwrap().odds();
    assert_eq!((hopeless.mean_win(), hopeless.mean_miss()), (None, Some(hopeless.mean())));
    assert_eq!(preset::<Sunshine>().resumed(&[4], 9).unwrap().odds().mean_miss(), None);
    assert!(serde_json::to_value(hopeless).unwrap().get("mean_win").is_none());
}

#[test]
fn a_distribution_that_is_too_large_is_refused_but_the_means_are_not() {
    let game: Stardust = changed("consolation = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]");
    assert_eq!(game.payouts(), Err(Error::TooLarge));
    assert_eq!(game.odds().jackpot(), preset::<Stardust>().odds().jackpot());
}

#[test]
fn rules_that_describe_no_game_are_refused() {
    let dream = Dream::from_toml("format = 1\nextends = 'dream'\npockets = 24").unwrap_err();
    assert!(dream.to_string().starts_with("line 3, `pockets`: opposite pockets"));
    let lines = "format = 1\nextends = 'sunshine-wonder'\nrefill_percent.4 = 5";
    assert!(SunshineWonder::from_toml(lines).unwrap_err().to_string().contains("sum to 105%"));
}
