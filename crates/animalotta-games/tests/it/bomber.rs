use std::collections::BTreeSet;

use animalotta_games::bomber::{Bomb, Card, ChainBomber};
use animalotta_games::prob_core::{Sampler, replay};
use animalotta_games::{Game, Instructions};

use crate::{changed, preset, simulation};

pub(crate) const CARD: &str = "
    A9  B10 C11 D12 E13 A14
    B15 C16 D17 E18 A19 B20
    C21 D22 E23 A24 B25 C8
    D   E   A   B   C7  D6
    E   A   B   C   D5  E4
    A   B   C   D   E   A3
    B   C   D   E   A   B2
    *1  D   E   A   B   C
    D   E   A   B   C   D";

#[test]
fn a_round_by_hand() {
    let game = preset::<ChainBomber>("chain-bomber").with_card(CARD.parse().unwrap()).unwrap();
    // Three picks for odds-ups, the balls 1 to 8 in order, and the apple in column 1.
    let deal = replay(&[0; 12], |chance| game.deal(chance)).unwrap();
    let frames = game.show(&deal);
    let rows = |frame: usize| -> Vec<String> {
        let row = |row: &str| row.split_whitespace().collect::<Vec<_>>().join(" ");
        frames[frame].picture().lines().map(row).collect()
    };
    // The bomb takes the three blocks that touch it, and balls 2 and 3 their own.
    assert_eq!(rows(1)[5..], ["A B C D E .", ". C D E A .", ". . E A B C", ". E A B C D"]);
    // Balls 4 and 5 bring four pairs together, and then one more. Their numbers land as bombs.
    assert_eq!(frames[6].caption(), "All lands after a chain of 3");
    assert_eq!(rows(6)[1..4], [". B10 D17 . *13 .", ". C16 E23 . *19 .", "A9 D22 A *12 *25 A14"]);
    // Ball 7 sets off all ten bombs, which empties column 6 and leaves nothing for ball 8.
    assert_eq!(frames.last().unwrap().caption(), "Ball 8 is 8: nothing is hit");
    let round = game.play(&deal);
    assert_eq!((round.multipliers, round.longest_chain), ([0, 0, 0, 0, 0, 1], 3));
    assert_eq!(game.prize(&round).to_string(), "Pays 1.5x");
    assert_eq!(game.play(&deal), game.play_tuned(&deal, Instructions::PORTABLE));
}

#[test]
fn a_block_lands_as_the_bomb_that_the_deal_names() {
    let game: ChainBomber = changed("chain-bomber", "bombs.fallen_weights = [1, 1, 1, 1]");
    let game = game.with_card(CARD.parse().unwrap()).unwrap();
    let (mut sampler, mut landed) = (Sampler::new(1), BTreeSet::new());
    for _ in 0..20 {
        let deal = game.deal(&mut sampler);
        let pictures: Vec<_> =
            game.show(&deal).iter().map(|frame| frame.picture().to_owned()).collect();
        let bombs = pictures.iter().flat_map(|picture| picture.split_whitespace());
        // Number 1 is the bomb that was dealt.
        for bomb in bombs.filter(|&cell| cell.starts_with('*') && cell != "*1") {
            let (mark, number) = bomb.split_at(bomb.find(|c: char| c.is_ascii_digit()).unwrap());
            let named = match deal.fallen_bombs()[number.parse::<usize>().unwrap() - 1] {
                Bomb::Black => "*",
                Bomb::Red => "*r",
                Bomb::Blue => "*b",
                Bomb::Rainbow => "*x",
            };
            assert_eq!(mark, named, "number {number}");
            landed.insert(named);
        }
    }
    assert_eq!(landed.len(), 4, "every kind of bomb is seen to land");
}

#[test]
fn a_card_reads_back_from_its_own_picture() {
    let game: ChainBomber = preset("chain-bomber");
    let card = game.deal(&mut Sampler::new(9)).card().clone();
    let typed: Card = card.to_string().parse().unwrap();
    let value = |card| game.clone().with_card(card).unwrap().measures(&simulation(3000));
    assert_eq!(value(card), value(typed));
}

#[test]
fn a_malformed_card_is_refused_where_it_is_wrong() {
    let refusal = |old: &str, new: &str| {
        let game = preset::<ChainBomber>("chain-bomber");
        CARD.replacen(old, new, 1)
            .parse()
            .and_then(|card| game.with_card(card))
            .unwrap_err()
            .to_string()
    };
    assert!(refusal("B10", "B26").starts_with("row 1, cell 2: `b26` is not numbered from 1 to 25"));
    assert!(refusal("B10", "B9").starts_with("row 1, cell 2: 9 is also in row 1, cell 1"));
    assert!(refusal("B10", "B").contains("the card lacks 10"));
    assert!(refusal("*1", "*green1").starts_with("row 8, cell 1: `*green1` is not a block"));
    assert!(refusal("B10", "A10").contains("this block has the colour of the one"));
    assert!(refusal("A9  B10 C11", "X9 Y10 Z11").contains("first 7 colours"));
}
