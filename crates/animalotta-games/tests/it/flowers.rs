use animalotta_games::flower::{FancyFlower, HappyFlower, Target};
use animalotta_games::prob_core::{ratio, replay};
use animalotta_games::{Game, Pay, Quantity};

use crate::{assert_near, changed, fraction, preset, simulation};

#[test]
fn happy_flower_meets_its_closed_forms() {
    let measures = preset::<HappyFlower>("happy-flower").measures(&simulation(1));
    let chance = |quest| measures.quest(quest).unwrap().chance.clone();
    assert_eq!(fraction(&chance("lucky")), "3/20");
    // The four special cells and any other ball, and then Lucky.
    assert_eq!(chance("full-bloom"), Quantity::from(ratio(21 * 3, 53_130 * 20)));
    assert!((measures.apple_rate.as_ref().unwrap().value() - 0.09275).abs() < 5e-6);
    assert_eq!(fraction(&measures.quest("lucky").unwrap().within(2)), "111/400");

    let by_sprouts = &measures.breakdowns[0].cases;
    let mean = by_sprouts.iter().map(|(_, rate)| rate.as_exact().unwrap() / ratio(4, 1)).sum();
    assert_eq!(measures.payout_rate, Some(Quantity::Exact(mean)));
}

#[test]
fn fancy_flower_has_two_exact_quests() {
    let game: FancyFlower = preset("fancy-flower");
    let measures = game.measures(&simulation(1));
    let chance = |quest| measures.quest(quest).unwrap().chance.as_exact().unwrap().clone();
    assert_eq!(chance("full-bloom"), ratio(1142, 1_081_575));
    assert_eq!(chance("centre-four"), ratio(35_871, 1_081_575));
}

#[test]
fn the_exact_quests_fit_the_plain_rule() {
    for lines in ["", "growth.special_sows = 'row-and-column'\nsprout_weights = [0, 0, 1, 0, 0, 2]"]
    {
        let game: FancyFlower = changed("fancy-flower", lines);
        let outcomes = game.simulate(&simulation(200_000));
        for quest in game.quests() {
            assert_near(
                &outcomes.chance(|round| quest.is_met_by(round)),
                quest.odds(&outcomes).chance.value(),
            );
        }
    }
}

#[test]
fn a_round_of_fancy_flower_by_hand() {
    let game: FancyFlower = preset("fancy-flower");
    // One sprout on cell 2, the apple on cell 1, and then each ball's offset in a partial shuffle.
    let deal =
        replay(&[0, 0, 1, 0, 0, 15, 18, 21, 11, 0, 0, 0], |chance| game.deal(chance)).unwrap();
    let (cell, lucky) = (Target::Cell, Target::LuckyCan);
    let balls = [
        cell(1),
        Target::RowCan(1),
        Target::ColumnCan(1),
        lucky,
        cell(16),
        cell(6),
        cell(7),
        cell(8),
    ];
    assert_eq!(deal.balls(), balls);

    // Row 1 ends with 3, 3, 2 and 2 flowers, and row 2 with 1, 1, 2 and 2. Row 4 has 4, but is not linked.
    let round = game.play(&deal);
    assert_eq!((round.score, round.cells, round.apple, round.centre_four), (16, 12, true, false));
    assert_eq!(game.prize(&round).pay, Some(Pay::times(3)));
}
