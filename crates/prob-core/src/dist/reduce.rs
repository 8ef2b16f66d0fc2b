//! Puts many fractions with one denominator in lowest terms.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Pow, Zero};

/// Trial division stops here. Games multiply small counts, so little is ever left over.
const LARGEST_TRIAL_DIVISOR: u32 = 1021;

/// A denominator split into small primes and the rest.
///
/// A greatest common divisor of two huge numbers takes quadratic time. Dividing out the few primes
/// that the denominator is known to have takes linear time.
#[derive(Clone)]
pub(super) struct Reducer {
    denom: BigUint,
    /// Each small prime factor, with its exponent.
    primes: Vec<(u32, u64)>,
    rest: BigUint,
}

impl Reducer {
    pub(super) fn new(denom: &BigUint) -> Self {
        let mut rest = denom.clone();
        let mut primes = Vec::new();
        // One machine word is reduced faster than it is factored.
        if denom.bits() > u64::BITS.into() {
            for divisor in [2].into_iter().chain((3..=LARGEST_TRIAL_DIVISOR).step_by(2)) {
                if rest.is_one() {
                    break;
                }
                match divide_out(&mut rest, divisor, u64::MAX) {
                    0 => {}
                    exponent => primes.push((divisor, exponent)),
                }
            }
        }
        Self { denom: denom.clone(), primes, rest }
    }

    /// `numer` over the denominator, in lowest terms.
    pub(super) fn reduce(&self, mut numer: BigUint) -> (BigUint, BigUint) {
        if numer.is_zero() {
            return (numer, BigUint::one());
        }
        let mut common = BigUint::one();
        if !self.rest.is_one() {
            common = gcd(&(&numer % &self.rest), &self.rest);
            numer /= &common;
        }
        for &(prime, exponent) in &self.primes {
            common *= Pow::pow(BigUint::from(prime), divide_out(&mut numer, prime, exponent));
        }
        (numer, &self.denom / common)
    }
}

fn gcd(a: &BigUint, b: &BigUint) -> BigUint {
    match (u64::try_from(a), u64::try_from(b)) {
        (Ok(a), Ok(b)) => a.gcd(&b).into(),
        _ => a.gcd(b),
    }
}

/// Divides `n` by `prime` as often as it goes, but at most `limit` times, and says how often.
fn divide_out(n: &mut BigUint, prime: u32, limit: u64) -> u64 {
    if prime == 2 {
        let times = n.trailing_zeros().unwrap_or(0).min(limit);
        *n >>= times;
        return times;
    }
    let mut times = 0;
    // Whole words of factors first, then single ones.
    for stride in [u32::MAX.ilog(prime), 1] {
        let power = prime.pow(stride);
        while limit - times >= stride.into() && (&*n % power).is_zero() {
            *n /= power;
            times += u64::from(stride);
        }
    }
    times
}
