//! The sum of two distributions.

use num_bigint::BigUint;
use num_traits::Zero;

use super::{CELL, Dist, Shape};

#[derive(Clone, Copy)]
pub(super) enum Method {
    Pairs,
    /// Kronecker substitution.
    Packed,
    /// A sliding window, when the first is a plain die.
    SlideFirst,
    SlideSecond,
}

impl Method {
    pub(super) fn add(self, a: &Dist<i64>, b: &Dist<i64>) -> Dist<i64> {
        match self {
            Self::Pairs => a.combine(b, |a, b| a + b),
            Self::Packed => packed(a, b),
            Self::SlideFirst => slide(b, a),
            Self::SlideSecond => slide(a, b),
        }
    }
}

pub(super) fn fastest(a: &Dist<i64>, b: &Dist<i64>) -> (Method, f64) {
    let (shape_a, shape_b) = (Shape::of(a), Shape::of(b));
    let sliding =
        (shape_a.span + shape_b.span) * (CELL + 2.0 * shape_a.words().max(shape_b.words()));
    let if_plain = |die| if is_plain(die) { sliding } else { f64::INFINITY };
    let methods = [
        (Method::Packed, packed_steps(shape_a, shape_b)),
        (Method::SlideFirst, if_plain(a)),
        (Method::SlideSecond, if_plain(b)),
    ];
    let pairs = (Method::Pairs, pairs_steps(shape_a, shape_b));
    methods.into_iter().fold(pairs, |best, other| if other.1 < best.1 { other } else { best })
}

pub(super) fn pairs_steps(a: Shape, b: Shape) -> f64 {
    a.outcomes * b.outcomes * (4.0 * CELL + a.words() * b.words())
}

/// `num-bigint` multiplies by Toom-3, whose exponent is 1.465.
pub(super) fn packed_steps(a: Shape, b: Shape) -> f64 {
    let slot = ((a.bits + b.bits) / 32.0).ceil() / 2.0;
    let (short, long) = (a.span.min(b.span) * slot, a.span.max(b.span) * slot);
    (a.span + b.span) * (CELL + 4.0 * slot) + long * short.min(20.0 * short.powf(0.465))
}

/// Whether its outcomes are consecutive and equally likely.
fn is_plain(die: &Dist<i64>) -> bool {
    let even = die.cells.iter().all(|(_, weight)| *weight == die.cells[0].1);
    even && die.max().abs_diff(*die.min()) == die.cells.len() as u64 - 1
}

/// Each total's weight is that of a window of the other's outcomes, as wide as the die.
fn slide(dist: &Dist<i64>, die: &Dist<i64>) -> Dist<i64> {
    let sides = die.cells.len() as u64;
    let offsets = || dist.weights().map(|(n, weight)| (n.abs_diff(*dist.min()), weight)).peekable();
    let (mut entering, mut leaving, mut window) = (offsets(), offsets(), BigUint::zero());
    let weights = (0..dist.max().abs_diff(*dist.min()) + sides).map(|index| {
        if let Some((_, weight)) = entering.next_if(|&(offset, _)| offset == index) {
            window += weight;
        }
        if let Some((_, weight)) = leaving.next_if(|&(offset, _)| offset + sides == index) {
            window -= weight;
        }
        window.clone()
    });
    Dist::from_run(dist.min() + die.min(), 1, weights)
}

/// Packs each into one integer, with slots too wide to carry into each other, and multiplies once.
fn packed(a: &Dist<i64>, b: &Dist<i64>) -> Dist<i64> {
    let slot = (a.total.bits() + b.total.bits()).div_ceil(32) as usize;
    let pack = |dist: &Dist<i64>| {
        let mut digits = Vec::new();
        for (outcome, weight) in dist.weights() {
            digits.resize(outcome.abs_diff(*dist.min()) as usize * slot, 0);
            digits.extend(weight.iter_u32_digits());
        }
        BigUint::new(digits)
    };
    let product = (pack(a) * pack(b)).to_u32_digits();
    Dist::from_run(a.min() + b.min(), 1, product.chunks(slot).map(BigUint::from_slice))
}
