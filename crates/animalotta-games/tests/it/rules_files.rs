use std::cell::Cell;

use animalotta_games::prob_core::laws::Laws;
use animalotta_games::prob_core::proptest::prelude::*;
use animalotta_games::prob_core::proptest::sample::{Index, select};
use animalotta_games::prob_core::proptest::test_runner::TestRunner;
use animalotta_games::{GAMES, Listing};

use crate::simulation;

#[test]
fn a_file_that_no_kernel_could_play_is_refused_with_its_line() {
    for (game, line, problem) in [
        ("honey-eight", "fixed_cells = [1, 2]", "list exactly 18"),
        ("honey-eight", "fixed_cells = [31]", "is the centre"),
        ("honey-eight", "pays = [[20, 1], [12, 2]]", "lowest first"),
        ("honey-eight", "pays = [[12, 0.125]]", "two decimals at most"),
        ("honey-eight", "pays = [[12, 1001]]", "from 0 to 1000x"),
        ("honey-eight", "pays = [[10, 1]]", "lower `win_from`"),
        ("honey-eight", "streak_bonus = [[65, 1]]", "give from 1 to 64"),
        ("honey-eight", "win_form = 3", "unknown key `win_form`"),
        ("happy-flower", "sprout_weights = [0, 0]", "add up to 0"),
        ("happy-flower", "sprout_weights = [1, 1, 1, 1, 1, 1, 1, 1, 1]", "8 at most"),
        ("happy-flower", "apple_on_diagonal_percent = 33.33", "too fine"),
        ("fancy-flower", "misses = { numbers = 1, sow = 'never' }", "no ball misses"),
        ("chain-bomber", "blocks.colours = 2", "give from 3 to 7"),
        ("chain-bomber", "blocks.colours = 8", "give from 3 to 7"),
        ("chain-bomber", "blocks.number_row_weights = [1, 1, 1, 1, 0, 0, 0, 0, 0]", "do not fit"),
        ("chain-bomber", "blasts.red = 'star'", "unknown variant `star`"),
        ("chain-bomber", "column_pays = [1, 2]", "each of the 6 columns"),
        ("bingo-elixir", "pays.3 = [1]", "the lengths are 4, 5, 6, 7"),
        ("bingo-elixir", "pays.7 = [1, 2, 3, 4]", "give from 1 to 3"),
        ("bingo-elixir", "forms.small = [[7, 0]]", "give from -6 to 6"),
        ("bingo-garden", "cards.9 = [1, 2, 3, 4]", "from 1 to 8"),
        ("bingo-garden", "cards.3 = [1, 2, 3, 3]", "listed twice"),
        ("bingo-balloon", "marked_weights = [1, 1, 1, 1]", "1, 2 and 3 marked"),
        ("anima-tree", "numbers_per_floor = [9, 9, 9, 9, 9, 9, 9, 9]", "give from 1 to 5"),
    ] {
        let file = format!("format = 1\nextends = '{game}'\n{line}");
        let error = Listing::find(game).unwrap().from_toml(&file).unwrap_err();
        assert!(error.to_string().contains(problem) && error.line() == Some(3), "{line}: {error}");
    }
}

/// Puts an extreme number in the place of one digit of a preset.
#[test]
fn whatever_loads_can_be_played() {
    let listings: Vec<_> = GAMES.iter().filter(|game| game.name() != "bingo-balloon").collect();
    let numbers = ["0", "1", "2", "5", "7", "30", "61", "200", "255", "1000"];
    let changes = (select(listings), any::<Index>(), select(numbers.to_vec()));
    let loaded = Cell::new(0);
    let mut runner = TestRunner::new(Laws::default().with_cases(150).config());
    let played = runner.run(&changes, |(listing, place, number)| {
        let values = listing.presets()[0].toml().split("[provenance]").next().unwrap();
        let lines: Vec<&str> = values.lines().filter(|line| !line.starts_with('#')).collect();
        let mut text = lines.join("\n");
        let digits: Vec<usize> =
            text.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at).collect();
        let at = *place.get(&digits);
        text.replace_range(at..=at, number);
        if let Ok(game) = listing.from_toml(&text) {
            prop_assert!(game.simulated_measures(&simulation(300)).win_rate.value() <= 1.0 + 1e-9);
            prop_assert!(game.show(1).len() > 5);
            loaded.set(loaded.get() + 1);
        }
        Ok(())
    });
    played.unwrap();
    assert!(loaded.get() >= 75, "only {} of 150 files load", loaded.get());
}
