use animalotta_games::bomber::Card;
use animalotta_games::elixir::{Form, Position};
use animalotta_games::prob_core::laws::Laws;
use animalotta_games::prob_core::proptest::prelude::*;
use animalotta_games::{Drawn, Error, balloon, garden};

use crate::solvers::ELIXIR;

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
    let plain = "1 2 3 4 5 / 6 7 8 9 10 / 11 12 13 14 15 / 16 17 18 19 20 / 21 22 23 24 25";
    let read = |text: &str| garden::Position::read(text, Drawn::new(&[1, 2, 3, 4, 5]).ok());
    let listed = read(&format!("{plain} / free: 1 11 19 23")).unwrap();
    let marked = plain
        .replacen('1', "F1", 1)
        .replace("11", "11f")
        .replace("19", "FREE19")
        .replace("23", "F");
    assert_eq!(read(&marked), Ok(listed));
    assert!(read(plain).unwrap_err().to_string().starts_with("0 cells are FREE"));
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
