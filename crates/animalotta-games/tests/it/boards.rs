use animalotta_games::bomber::Card;
use animalotta_games::elixir::{Form, Position};
use animalotta_games::prob_core::laws::Laws;
use animalotta_games::prob_core::proptest::prelude::*;
use animalotta_games::{Drawn, Error, balloon, garden};

use crate::bomber::CARD;
use crate::solvers::ELIXIR;

const GARDEN: &str = "1 2 3 4 5 / 6 7 8 9 10 / 11 12 13 14 15 / 16 17 18 19 20 / 21 22 23 24 25";

#[test]
fn a_board_may_be_typed_in_any_of_these_ways() {
    let clean: Position = ELIXIR.parse().unwrap();
    let full_width = |c: char| match c {
        ' ' => '\u{3000}',
        _ => char::from_u32(c as u32 + 0xFEE0).unwrap(),
    };
    for typed in [
        ELIXIR.replace('/', "\r\n\r\n"),
        ELIXIR.replace('/', " # a row / a comment: 1\n"),
        ELIXIR.replace(' ', ",\t"),
        ELIXIR.replace(' ', "、"),
        ELIXIR.replace(" 0 ", " F "),
        ELIXIR.replace(" 0 ", " free ").replace("drawn:", "Drawn ="),
        ELIXIR.replacen('/', "", 6),
        ELIXIR.chars().map(full_width).collect(),
        format!("\u{FEFF}{ELIXIR}"),
    ] {
        assert_eq!(typed.parse(), Ok(clean.clone()), "{typed}");
    }
}

#[test]
fn the_form_comes_from_its_name_or_the_glowing_numbers() {
    let form =
        |line: &str| format!("{ELIXIR}\n{line}").parse().map(|position: Position| position.form());
    assert_eq!(form(""), Ok(Form::Small));
    assert_eq!(form("form: LARGE"), Ok(Form::Large));
    assert_eq!(form("glow: 5, 6"), Ok(Form::Medium));
    assert!(form("glow: 5, 6\nform: large").is_err());
    assert_eq!(form("form：緑FREE"), Ok(Form::Medium));
}

#[test]
fn what_a_paste_brings_along_is_passed_over() {
    let clean: Position = ELIXIR.parse().unwrap();
    let (board, drawn) = ELIXIR.rsplit_once(" / ").unwrap();
    let table = format!("| {} |", board.replace(" / ", "|\n|").replace(' ', " | "));
    for typed in [
        format!("Bingo Elixir\nMonday, card 2\n{ELIXIR}"),
        format!("今日の盤面\n{}", ELIXIR.replacen('/', "", 6)),
        format!("2026年12月25日の盤面\n{ELIXIR}"),
        format!("```text\n{ELIXIR}\n```"),
        format!("{}\n{drawn}", table.replacen('\n', "\n|:--|---|:-:|--:|\n", 1)),
        format!("| a | b | c | d |\n|-|-|-|-|\n{table}\n{drawn}"),
        format!("\u{FEFF}sep=;\r\n{}", ELIXIR.replace(' ', ";")),
        ELIXIR.replace(" 2 ", " 2.0 ").replace(" 0 ", " 0.00 "),
    ] {
        assert_eq!(typed.parse(), Ok(clean.clone()), "{typed}");
    }
    assert_eq!(format!("Chain Bomber\n{CARD}").parse(), Ok(CARD.parse::<Card>().unwrap()));
    let error = ELIXIR.replacen(" 2 ", " 2.5 ", 1).parse::<Position>().unwrap_err();
    assert!(error.to_string().starts_with("row 2, cell 2: `2.5` is not a number"), "{error}");
}

#[test]
fn a_row_that_may_be_the_boards_own_is_shown_and_never_passed_over() {
    // Each is followed by a whole board, so that passing over it would succeed.
    for first in ["1 2 3 4 5", "1 2 3 4", "l 2 3 4 s", "12345", "f f x f", "1x2x3x4x5"] {
        let text = format!("{first} / {GARDEN} / free: 1 11 19 23");
        let error = garden::Pattern::of_card(&text).unwrap_err().to_string();
        assert!(error.contains(&format!("as `{first}`")), "{error}");
    }
    let error = format!("a b c d e\n{CARD}").parse::<Card>().unwrap_err().to_string();
    assert!(error.ends_with("this row was read as `a b c d e`"), "{error}");
    // A title that leaves the board a row short is a row.
    let error = ELIXIR.replace("1 6 7 8", "my board").parse::<Position>().unwrap_err();
    assert!(error.to_string().ends_with("this row was read as `my board`"), "{error}");
}

#[test]
fn an_error_names_the_row_and_the_cell() {
    for (old, new, message) in [
        ("9 2 10 0 11", "9 2 10 0", "row 2, cell 5: the row has only 4 of its 5 cells"),
        ("16 17", "16 17 18", "row 3, cell 7: the row has 7 cells, not 6"),
        ("21 22", "26 22", "row 4, cell 6: `26` is not a number from 1 to 25"),
        ("21 22", "+2 22", "row 4, cell 6: `+2` is not a number"),
        ("0 11 12 3 /", "", "row 7: this row is missing"),
        ("/ drawn:", "/", "row 8: one row too many"),
        ("3 4 5", "3 4 3", "drawn balls: 3 comes twice, in places 3 and 5"),
        ("3 4 5", "3 4", "drawn balls: there are 4; give exactly 5"),
        ("3 4 5", "3 4 0", "drawn balls: `0`, in place 5, is not a number from 1 to 25"),
        ("drawn", "drwan", "`drwan` is no setting; choose from: drawn, form, glow"),
        ("drawn: 1 2 3 4 5", "", "the first five balls are missing"),
    ] {
        let error = ELIXIR.replacen(old, new, 1).parse::<Position>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    let Err(Error::Board(error)) = ELIXIR.replace("24", "x").parse::<Position>() else { panic!() };
    assert_eq!((error.row(), error.cell()), (Some(5), Some(2)));
    assert!(
        " ".repeat(70_000).parse::<Position>().unwrap_err().to_string().contains("at most 65536")
    );
}

#[test]
fn a_garden_card_marks_its_free_cells_either_way() {
    let read = |text: &str| garden::Position::read(text, Drawn::new(&[1, 2, 3, 4, 5]).ok());
    let listed = read(&format!("{GARDEN} / free: 1 11 19 23")).unwrap();
    let marked = GARDEN
        .replacen('1', "F1", 1)
        .replace("11", "11f")
        .replace("19", "FREE19")
        .replace("23", "F");
    assert_eq!(read(&marked), Ok(listed));
    assert!(read(GARDEN).unwrap_err().to_string().starts_with("0 cells are FREE"));
    let two_unknown = marked.replace("11f", "F");
    assert!(
        read(&two_unknown)
            .unwrap_err()
            .to_string()
            .starts_with("row 5, cell 3: a FREE cell's number")
    );
    assert!(garden::Pattern::of_card(&two_unknown).unwrap().cells().eq([1, 11, 19, 23]));
    assert!(
        read(&marked.replace("24", "25"))
            .unwrap_err()
            .to_string()
            .contains("25 is also in row 5, cell 4")
    );
}

proptest! {
    #![proptest_config(Laws::default().with_cases(500).config())]

    #[test]
    fn no_text_makes_a_reader_panic(
        noise in "([0-9]{1,3}|[ /,#:=*F\n]|drawn|form|glow|free|balloons|\\PC){0,12}",
        place in 0..ELIXIR.len(),
    ) {
        let text = format!("{}{noise}{}", &ELIXIR[..place], &ELIXIR[place..]);
        if let Ok(position) = text.parse::<Position>() {
            prop_assert!(position.cells().iter().flatten().all(|number| (1..=25).contains(number)));
        }
        for cells in [25, 54] {
            let text = format!("{noise} ").repeat(cells);
            prop_assert!(text.parse::<garden::Position>().is_err());
            prop_assert!(text.parse::<balloon::Position>().is_err());
            prop_assert!(text.parse::<Card>().is_err());
        }
    }
}
