//! Random text through every entry point. `FUZZ_LINES=1000000` makes it a long run.

use trpg_dice::prob_core::Chance;
use trpg_dice::{Dialect, Edition, Limit, Limits, Parser, Sampler};

const NUMBERS: &str = "0 1 1 2 2 3 3 4 5 6 6 8 10 20 66 100 999 10000 4294967295 4294967296 \
                       3037000500 9223372036854775807";
const MODIFIERS: &str =
    "kh kl k dh dl d r ro rr ! !! x xo min max cs cs>= cs< f ro< rr> !> !!<= !=";
const OPERATORS: &str = "+ + - - * * / / < >= = <>";
const NOISE: &str =
    "( ) { } [ ] , # % F U R d b CC CCB CBR( RES FAR( <= h ２ Ｄ × ≦ ー 　 目 \u{1b} .";

fn one_of(words: &'static str, chance: &mut Sampler) -> &'static str {
    chance.pick::<&str>(&words.split(' ').collect::<Vec<_>>())
}

/// Mostly well formed, so that it gets past the parser.
fn expression(depth: u32, chance: &mut Sampler) -> String {
    let inner = |chance: &mut Sampler| expression(depth.saturating_sub(1), chance);
    let atom = |chance: &mut Sampler| match chance.below(8) {
        0 if depth > 0 => format!("({})", inner(chance)),
        _ => one_of(NUMBERS, chance).to_owned(),
    };
    let modifiers = |chance: &mut Sampler| -> String {
        let modifier = |chance: &mut Sampler| {
            let number = if chance.happens(2, 3) { one_of(NUMBERS, chance) } else { "" };
            one_of(MODIFIERS, chance).to_owned() + number
        };
        (0..chance.below(4)).map(|_| modifier(chance)).collect()
    };
    match chance.below(if depth == 0 { 5 } else { 12 }) {
        0 => atom(chance),
        1 => format!(
            "{}d[-{},{}]{}",
            atom(chance),
            one_of(NUMBERS, chance),
            one_of(NUMBERS, chance),
            modifiers(chance)
        ),
        2..=4 => format!("{}d{}{}", atom(chance), atom(chance), modifiers(chance)),
        5..=7 => format!("({}){}{}", inner(chance), one_of(OPERATORS, chance), inner(chance)),
        8 => format!("{}({})", one_of("floor ceil round abs -", chance), inner(chance)),
        9 => {
            format!("{}({},{})", one_of("min max CBR FAR(9,", chance), inner(chance), inner(chance))
        }
        10 => format!("{}<={}", one_of("CC CCB CC(2) CC-1 CC100", chance), atom(chance)),
        _ => format!(
            "{{{}{}{}}}{}",
            inner(chance),
            one_of("+ ,", chance),
            inner(chance),
            modifiers(chance)
        ),
    }
}

fn garbled(chance: &mut Sampler) -> String {
    let whole = expression(3, chance);
    let mut text: Vec<&str> = whole.split_inclusive(|_| true).collect();
    while chance.happens(1, 4) {
        let place = chance.below(text.len() as u32) as usize;
        text[place] = if chance.happens(1, 4) { " " } else { one_of(NOISE, chance) };
    }
    text.concat()
}

#[test]
fn no_text_panics_and_whatever_parses_is_consistent() {
    let lines = std::env::var("FUZZ_LINES").map_or(20_000, |lines| lines.parse().unwrap());
    let limits = Limits::default().with(Limit::Steps, 2_000_000).with(Limit::Dice, 1_000);
    let (chance, mut computed) = (&mut Sampler::new(lines), 0);
    for _ in 0..lines {
        let text = garbled(chance);
        let parser = Parser::new().with_limits(limits).with_explode_depth(chance.below(4));
        let parser = parser.with_edition(*chance.pick(&[Edition::Sixth, Edition::Seventh]));
        let dialects = [Dialect::Default, Dialect::Roll20, Dialect::Foundry, Dialect::BcDice];
        let line = match parser.with_dialect(*chance.pick(&dialects)).line(&text) {
            Ok(line) => line,
            Err(error) => {
                assert!(error.span().is_some_and(|span| text.get(span).is_some()), "{text}");
                assert!(!error.to_string().contains(char::is_control), "{text}");
                continue;
            }
        };
        let again =
            parser.line(&line.to_string()).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(
            (again.to_string(), again.expression()),
            (line.to_string(), line.expression()),
            "{text}"
        );

        let roll = line.roll(chance);
        assert_eq!(line.replay(roll.faces()).as_ref(), Ok(&roll), "{text}");
        if let Ok(outcomes) = line.distribution() {
            assert!(outcomes.outcomes().any(|&outcome| outcome == roll.outcome()), "{text}");
            computed += 1;
        }
        if let Some(Ok(explosions)) = line.expression().map(trpg_dice::Expression::explosions) {
            let can_be_capped = explosions.is_some_and(|found| !found.cap_chance().is_zero());
            assert!(can_be_capped || !roll.was_capped(), "{text}");
        }
    }
    assert!(computed > lines / 20, "only {computed} lines got as far as their odds");
}
