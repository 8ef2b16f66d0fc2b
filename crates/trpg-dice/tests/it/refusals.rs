//! Bad input gets a typed error that points at the place and names the fix.

use trpg_dice::ErrorKind::{
    Ambiguous, DivisionByZero, Endless, Limit as Past, OutOfRange, Overflow, Syntax,
};
use trpg_dice::{Edition, Error, ErrorKind, Limit, Limits, Line, Parser, Sampler};

use crate::{dist, line};

fn refusal(text: &str) -> Error {
    let odds = text.parse::<Line>().and_then(|line| line.distribution());
    odds.map(|_| ()).expect_err(text)
}

#[test]
fn an_error_points_at_the_place_and_suggests_the_fix() {
    let cases = [
        ("4d6 kh3", Ambiguous, "kh3", "`4d6kh3`"),
        ("４ｄ６　ｋｈ３", Ambiguous, "ｋｈ３", "`4d6kh3`"),
        ("4d6 k 3", Ambiguous, "k", "`4d6k3`"),
        ("5d10 cs >= 8 - hits", Ambiguous, "cs", "`5d10cs>=8`"),
        ("1d8+3 slashing + 1d6 fire", Ambiguous, "+ 1d6", "`1d8+3+1d6`"),
        ("1d8 [fire] + 2d6 [cold] – 1", Ambiguous, "+ 2d6", "`1d8+2d6-1`"),
        ("1d8[fire]+2", Ambiguous, "+2", "`1d8+2`"),
        ("1d8 [fire]+2", Ambiguous, "+2", "`1d8+2`"),
        ("1d8 fire + 2", Ambiguous, "+ 2", "`1d8+2`"),
        ("1d8 fire +max(d4,2)", Ambiguous, "+max(d4,2)", "`1d8+max(d4,2)`"),
        ("1d8 fire + (1d6 cold)", Ambiguous, "+", "move the words"),
        ("1d20 to hit >= 1d20", Ambiguous, ">= 1d20", "`1d20>=1d20`"),
        ("１ｄ８　炎＋１ｄ６", Ambiguous, "＋１ｄ６", "`1d8+1d6`"),
        ("1d8[fire]", Syntax, "[", "a space"),
        ("2d6 x5", Ambiguous, "x5", "`2d6*5`"),
        ("4d6 drop lowest", Ambiguous, "drop", "`4d6dl1`"),
        ("4d6 keep highest 3", Ambiguous, "keep", "`4d6kh3`"),
        ("1d6 2", Ambiguous, "2", "`1d6+2`"),
        ("2 d6", Ambiguous, "d6", "`2d6`"),
        ("CC<=50 h", Ambiguous, "h", "`cc<=50h`"),
        ("1d6!=3", Ambiguous, "!=", "`1d6!3` to explode, or `1d6<>3`"),
        ("", Syntax, "", "2d6+3"),
        ("2d6＋×3", Syntax, "×", "2d6+3"),
        ("2d", Syntax, "", "2d6"),
        ("(1d6", Syntax, "", "add the `)`"),
        ("1d6 )", Syntax, ")", "opening bracket"),
        ("1d6*1.5", Syntax, ".", "*3/2"),
        ("1<2<3", Syntax, "<", "multiply"),
        ("1d6!p", Syntax, "!p", "`!!`"),
        ("{1d6,1d8}!", Syntax, "!", "inside"),
        ("abs(1,2)", Syntax, "2", "remove"),
        ("5d10cs", Syntax, "", "cs>=8"),
        ("CC<=50+10", Syntax, "CC<=50+", "CC<=(50+10)"),
        ("CC>=50", Syntax, ">=", "`<=`"),
        ("CC<=(1d6)", Syntax, "(1d6)", "roll them first"),
        ("CCB<=65", ErrorKind::Edition(Edition::Sixth), "CCB", "edition to 6"),
        ("CC(101)<=50", OutOfRange, "CC(101)", "-100 to 100"),
        ("CC<=1000", OutOfRange, "1000", "0 to 999"),
        ("1+1d0", OutOfRange, "0", "1 to"),
        ("1d(1d4-1)", OutOfRange, "(1d4-1)", "1 to"),
        ("(1d4-2)d6", OutOfRange, "(1d4-2)", "0 or more"),
        ("2+1d1!", Endless, "1d1!", "some face fails"),
        ("1d6rr<7", Endless, "1d6rr<7", "some face fails"),
        ("1d2r1r2", Endless, "1d2r1r2", "some face fails"),
        ("1d(1d6)!", Endless, "1d(1d6)!", "some face fails"),
        ("1d6/(1d2-1)", DivisionByZero, "(1d2-1)", "max(1,"),
        ("99999999999999999999", Overflow, "99999999999999999999", "smaller"),
        ("1+9223372036854775807*1d2", Overflow, "9223372036854775807*1d2", "smaller"),
    ];
    for (text, kind, place, fix) in cases {
        let error = refusal(text);
        assert_eq!((error.kind(), &text[error.span().unwrap()]), (kind, place), "{text}: {error}");
        assert!(error.hint().contains(fix), "{text}: {error}");
    }
}

#[test]
fn only_what_can_really_go_wrong_is_refused() {
    assert_eq!(*dist("6/(2*1d2-3)").min(), -6);
    assert_eq!(*dist("1d(abs(2*1d2-3)+1)!").min(), 1);
}

#[test]
fn input_past_a_limit_is_refused() {
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    let cases = [
        ("999999999d999999999".to_owned(), Limit::Dice),
        ("6000d6+6000d6".to_owned(), Limit::Dice),
        ("1d9!>1!>1!>1!>1!>1!>1!>1".to_owned(), Limit::Dice),
        (nested(10_000), Limit::Length),
        (nested(33), Limit::Nesting),
        ("-".repeat(500) + "1", Limit::Nesting),
        ("1+".repeat(500_000) + "1", Limit::Length),
        ("1d999999999".to_owned(), Limit::Memory),
        ("10000d10000".to_owned(), Limit::Memory),
        ("1d1000*1d1000*1d1000".to_owned(), Limit::Memory),
        ("300d20dl50dh50".to_owned(), Limit::Steps),
    ];
    for (text, limit) in cases {
        assert_eq!(refusal(&text).kind(), Past(limit), "{text:.40}");
    }
}

#[test]
fn what_is_too_large_to_compute_can_still_be_rolled() {
    let roll = line("10000d999999999").roll(&mut Sampler::new(1));
    assert_eq!(roll.faces().len(), 10_000);
}

#[test]
fn the_caller_can_change_the_limits() {
    let with = |limit, most| Parser::new().with_limits(Limits::default().with(limit, most));
    let hurried = with(Limit::Steps, 10_000).expression("100d6").unwrap();
    assert_eq!(hurried.distribution().unwrap_err().kind(), Past(Limit::Steps));

    let long = with(Limit::Length, 1 << 20).expression(&("1+".repeat(100_000) + "1")).unwrap();
    assert_eq!(long.total(&mut Sampler::new(1)), 100_001);

    let limits = Limits::default().with(Limit::Length, u64::MAX).with(Limit::Nesting, u64::MAX);
    let nested = |depth| format!("{}1d2{}", "{1+".repeat(depth), "}".repeat(depth));
    let deep = Parser::new().with_limits(limits);
    let in_the_documented_stack =
        std::thread::Builder::new().stack_size(3_000_000).spawn(move || {
            assert_eq!(*deep.expression(&nested(200)).unwrap().distribution().unwrap().min(), 201);
            assert_eq!(deep.line(&nested(10_000)).unwrap_err().kind(), Past(Limit::Nesting));
        });
    in_the_documented_stack.unwrap().join().unwrap();
}
