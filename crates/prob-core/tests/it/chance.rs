use std::{cell::Cell, convert::Infallible};

use prob_core::{
    BigUint, Chance, Dist, EnumerateError, ReplayError, Sampler, Step, enumerate, enumerate_within,
    fit, rand::TryRng, replay,
};

use crate::p;

/// Uses every kind of draw, with later ones depending on earlier ones.
fn medley(chance: &mut impl Chance) -> u32 {
    let loaded = Dist::from_weights([(0, 1_u32), (3, 2)]).unwrap();
    let sides = chance.die(3) + 1;
    let not_one = chance.retry(|c| Some(c.die(sides)).filter(|&face| face > 1)).unwrap();
    let walk = chance.repeat(2, not_one, |at, c| at + c.weighted(&[2, 0, 1]) as u32);
    walk + chance.subset(2, 4)[0] + chance.pick(&[0, 5]) + chance.draw(&loaded)
}

#[test]
fn the_sampler_fits_the_enumerator() {
    fit::check(&enumerate(medley).unwrap(), 1, 100_000, medley).unwrap();
}

#[test]
fn selections_are_uniform_in_both_drivers() {
    fn shuffled(chance: &mut impl Chance) -> Vec<u32> {
        chance.partial_shuffle(&mut [0, 1, 2, 3, 4], 3).to_vec()
    }
    let triples = (0..125).map(|n| vec![n / 25, n / 5 % 5, n % 5]);
    let ordered = Dist::uniform(triples.filter(|t| t[0] != t[1] && t[1] != t[2] && t[0] != t[2]));
    let ordered = ordered.unwrap();
    let unordered = ordered.condition(|triple| triple.is_sorted()).unwrap();
    assert_eq!(enumerate(|c| c.distinct(3, 5)).unwrap(), ordered);
    assert_eq!(enumerate(shuffled).unwrap(), ordered);
    assert_eq!(enumerate(|c| c.subset(3, 5)).unwrap(), unordered);
    fit::check(&ordered, 2, 30_000, shuffled).unwrap();
    fit::check(&unordered, 3, 30_000, |c| c.subset(3, 5)).unwrap();
    assert_eq!(enumerate(|c| c.subset(0, 0)).unwrap(), Dist::constant(vec![]));
}

#[test]
fn draws_that_share_a_word_are_independent() {
    let exact = enumerate(|c| [c.below(7), c.below(1), c.below(5), c.below(3)]).unwrap();
    fit::check(&exact, 4, 100_000, |c| c.below_each([7, 1, 5, 3])).unwrap();
}

/// Near the top of a word's range, leaving out the rejection would favour one third of the values.
#[test]
fn large_bounds_are_unbiased() {
    let (thirds, bound) = (Dist::uniform(0..3).unwrap(), 3 << 30);
    fit::check(&thirds, 5, 30_000, |c| c.below(bound) % 3).unwrap();
    fit::check(&thirds, 6, 30_000, |c| c.weighted(&[u32::MAX; 3]) as u32).unwrap();
    let huge = Dist::from_weights((0..3).map(|i| (i, BigUint::from(7_u32).pow(40)))).unwrap();
    fit::check(&thirds, 7, 30_000, |c| *c.draw(&huge)).unwrap();
}

#[test]
fn a_biased_word_is_thrown_away() {
    struct Words(Vec<u64>);
    impl TryRng for Words {
        type Error = Infallible;
        fn try_next_u64(&mut self) -> Result<u64, Infallible> {
            Ok(self.0.remove(0))
        }
        fn try_next_u32(&mut self) -> Result<u32, Infallible> {
            unreachable!()
        }
        fn try_fill_bytes(&mut self, _: &mut [u8]) -> Result<(), Infallible> {
            unreachable!()
        }
    }
    assert_eq!(Sampler::from_rng(Words(vec![0, u64::MAX])).below_each([3, 5]), [2, 4]);
}

#[test]
fn seeded_draws_are_pinned() {
    assert_eq!(Sampler::new(2026).distinct(8, 25), [1, 15, 8, 6, 19, 0, 13, 5]);
}

#[test]
fn retry_conditions_only_its_own_attempt() {
    let rule = |c: &mut prob_core::Enumerator| match c.below(2) {
        0 => c.retry(|c| (c.die(6) == 6).then_some("six")),
        _ => Some("tails"),
    };
    assert_eq!(enumerate(rule).unwrap().prob(&Some("six")), p("1/2"));
    let hopeless = enumerate(|c| c.retry(|c| (c.die(6) == 7).then_some(())));
    assert_eq!(hopeless.unwrap(), Dist::constant(None));
}

#[test]
fn merging_changes_the_cost_and_not_the_answer() {
    let merged = |dice| enumerate_within(20_000, |c| c.repeat(dice, 0, |sum, c| sum + c.die(6)));
    let plain = |dice| enumerate_within(20_000, |c| (0..dice).map(|_| c.die(6)).sum::<u32>());
    assert_eq!(merged(4).unwrap(), plain(4).unwrap());
    assert_eq!(merged(20).unwrap().mean().to_string(), "70");
    assert_eq!(plain(20), Err(EnumerateError::OverBudget { budget: 20_000 }));
    assert_eq!(merged(2000), Err(EnumerateError::OverBudget { budget: 20_000 }));
}

#[test]
fn steps_report_the_mass_cut_off() {
    let exploding = enumerate(|c| {
        c.steps(3, 0, |sum, c| match c.die(6) {
            6 => Step::Next(sum + 6),
            face => Step::Done(sum + face),
        })
    });
    let exploding = exploding.unwrap();
    assert_eq!(exploding.prob(&Step::Next(18)), p("1/216"));
    assert_eq!(exploding.prob(&Step::Done(8)), p("1/36"));
}

#[test]
fn rules_that_cannot_be_enumerated_are_refused() {
    assert_eq!(enumerate(|c| while c.below(2) == 0 {}), Err(EnumerateError::Endless));
    assert!(matches!(enumerate(|c| c.subset(50, 100)), Err(EnumerateError::OverBudget { .. })));
    let calls = Cell::new(2);
    assert_eq!(enumerate(|c| c.below(calls.replace(calls.get() + 1))), Err(EnumerateError::Impure));
}

#[test]
fn a_tape_spells_out_one_playthrough() {
    // A d3 to reroll ones on, a one, a three, two steps, the pair {1, 3}, the 5 and the 3.
    assert_eq!(replay(&[1, 0, 2, 2, 0, 3, 1, 1, 1], medley), Ok(3 + 2 + 1 + 5 + 3));
}

#[test]
fn a_tape_that_does_not_fit_is_an_error() {
    assert_eq!(replay(&[1, 0, 0], medley), Err(ReplayError::RanOut { given: 3 }));
    assert_eq!(replay(&[1, 2], |c| c.die(6)), Err(ReplayError::LeftOver { used: 1, given: 2 }));
    let impossible =
        |position, choice, options| ReplayError::Impossible { position, choice, options };
    assert_eq!(replay(&[3], medley), Err(impossible(0, 3, 3)));
    assert_eq!(replay(&[1, 2, 1], medley), Err(impossible(2, 1, 3)));
}
