//! One suite, run over every game and over the rule variants that take another path through it.

use animalotta_games::balloon::BingoBalloon;
use animalotta_games::bomber::ChainBomber;
use animalotta_games::elixir::BingoElixir;
use animalotta_games::flower::{FancyFlower, HappyFlower};
use animalotta_games::garden::BingoGarden;
use animalotta_games::honey::Honey;
use animalotta_games::prob_core::laws::Laws;
use animalotta_games::prob_core::{Ending, Sampler, ratio};
use animalotta_games::tree::Tree;
use animalotta_games::{GAMES, Game, Instructions, Listing, laws};

use crate::{changed, preset, simulation};

fn obeys_the_laws<G: Game>(game: &G, rounds: u32) {
    laws::tuned_equals_plain(Laws::default().with_cases(200), game).unwrap();
    laws::sample_fits_plain(game, 1, rounds).unwrap();
    laws::plain_fits_exact(game, 2, rounds).unwrap();

    let sample = |instructions| {
        let mut outcomes = Vec::new();
        game.sample(&mut Sampler::new(3), instructions, 700, |outcome| outcomes.push(outcome));
        outcomes
    };
    let portable = sample(Instructions::PORTABLE);
    assert_eq!(portable.len(), 700);
    assert_eq!(portable, sample(Instructions::detect()));

    let with_threads =
        |threads| game.simulated_measures(&simulation(4200).with_threads(threads).unwrap());
    let measures = with_threads(1);
    assert_eq!(measures, with_threads(3));
    assert!(measures.top_prize().is_some());
    assert!(serde_json::to_string(&measures).unwrap().contains("win_rate"));

    // A single round is too few to tell anything, but not too few to answer.
    let one = game.simulated_measures(&simulation(1));
    assert!(
        one.win_rate.value().is_finite()
            && one.payout_rate.is_none_or(|rate| rate.value().is_finite())
    );

    let frames = game.show(&game.deal(&mut Sampler::new(4)));
    assert!(frames.len() > 5 && frames.iter().any(|frame| frame.caption().starts_with("Ball 8")));
}

macro_rules! suite {
    ($($name:ident: $game:expr, $rounds:expr;)+) => {$(
        #[test]
        fn $name() {
            obeys_the_laws(&$game, $rounds);
        }
    )+};
}

suite! {
    honey: preset::<Honey>("honey-eight"), 100_000;
    honey_with_a_helper: preset::<Honey>("honey-five").with_streak(4).unwrap(), 100_000;
    honey_without_lucky: preset::<Honey>("honey-eight-no-lucky").with_streak(3).unwrap(), 50_000;
    honey_from_anywhere: changed::<Honey>("honey-eight", "start_within = 4"), 50_000;
    honey_from_the_centre: changed::<Honey>("honey-eight", "start_within = 0"), 20_000;
    happy_flower: preset::<HappyFlower>("happy-flower"), 100_000;
    happy_flower_changed: changed::<HappyFlower>(
        "happy-flower-24-numbers",
        "sprout_weights = [0, 3, 0, 1]\napple_on_diagonal_percent = '1/3'",
    ), 50_000;
    happy_flower_with_lucky_sprouts: preset::<HappyFlower>("happy-flower-lucky-sprouts"), 10_000;
    happy_flower_with_miss_sprouts: preset::<HappyFlower>("happy-flower-miss-sprouts"), 10_000;
    fancy_flower: preset::<FancyFlower>("fancy-flower"), 100_000;
    fancy_flower_crowded: preset::<FancyFlower>("fancy-flower").with_sprouts(8).unwrap(), 30_000;
    fancy_flower_bare_wet: preset::<FancyFlower>("fancy-flower-bare-wet"), 10_000;
    chain_bomber: preset::<ChainBomber>("chain-bomber"), 40_000;
    chain_bomber_b: preset::<ChainBomber>("chain-bomber-b"), 20_000;
    chain_bomber_in_three_colours: changed::<ChainBomber>(
        "chain-bomber",
        "blocks.colours = 3\nodds_ups = { columns = 'any', from_chain = 2 }",
    ), 10_000;
    chain_bomber_with_coloured_bombs: changed::<ChainBomber>(
        "chain-bomber",
        "bombs = { count_weights = [1, 1, 1], fallen_weights = [85, 8, 7, 5] }\n\
         blocks = { colours = 7, neighbours_differ = false, number_row_weights = [1, 3, 2, 1, 1, 0, 0, 0, 0] }",
    ), 5000;
    bingo_elixir: preset::<BingoElixir>("bingo-elixir"), 3000;
    bingo_garden: preset::<BingoGarden>("bingo-garden").with_card(8).unwrap(), 6000;
    bingo_balloon: preset::<BingoBalloon>("bingo-balloon").with_balloons(2).unwrap(), 50_000;
    anima_tree: preset::<Tree>("anima-tree"), 30_000;
    heaven_tree: preset::<Tree>("heaven-tree").with_jump(3).unwrap(), 20_000;
}

#[test]
fn every_preset_loads_and_every_game_has_a_japanese_name() {
    for listing in GAMES {
        for preset in listing.presets() {
            let game = listing.from_toml(preset.toml()).unwrap();
            let unexplained =
                game.sheet().entries().iter().find(|entry| entry.origin().kind() == "user");
            assert!(preset.toml().contains("extends") || unexplained.is_none(), "{unexplained:?}");
        }
        let japanese = listing.names().find(|name| !name.is_ascii()).unwrap();
        assert_eq!(Listing::find(japanese).unwrap().name(), listing.name());
        assert_eq!(listing.game().sheet().name(), listing.name());
    }
    assert_eq!(Listing::find("honey-eigth").unwrap_err().nearest(), Some("honey-eight"));
}

#[test]
fn a_run_to_a_precision_watches_the_payout_rate() {
    let to = |margin| simulation(100_000_000).with_precision(margin).unwrap();
    for name in ["honey-five", "fancy-flower"] {
        let measures = Listing::find(name).unwrap().game().measures(&to(0.01));
        assert_eq!(measures.run.unwrap().ending(), Ending::Precise);
        assert!((0.004..0.0052).contains(&crate::stderr(&measures.payout_rate.unwrap())), "{name}");
    }
}

#[test]
fn apples_are_counted_in_with_their_covariance() {
    let game: FancyFlower = preset("fancy-flower");
    let outcomes = game.simulate(&simulation(50_000));
    let together = outcomes.mean_pay(|round| {
        game.prize(round).pay.unwrap() + animalotta_games::Pay::times(7) * round.apple.into()
    });
    let measures = animalotta_games::Measures::new(&game, &outcomes);
    let counted_in = measures.payout_rate_with_apples(&ratio(7, 1)).unwrap();
    assert!((counted_in.value() - together.value()).abs() < 1e-12);
    assert!((crate::stderr(&counted_in) / crate::stderr(&together) - 1.0).abs() < 1e-3);
}
