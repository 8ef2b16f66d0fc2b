//! The kinds of table that the rules files share. Each is checked as it is read.

use std::fmt::Display;

use prob_core::rules::Invalid;
use prob_core::{Chance, Message, message};
use serde::Deserialize;

use crate::Pay;

/// A table with rows of `[from, value]`, which are called rungs. A score gets the value of the last
/// rung that it reaches.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Vec<(K, V)>")]
#[serde(bound = "K: Deserialize<'de> + Ord + Display, V: Deserialize<'de>")]
pub(crate) struct Ladder<K, V>(Vec<(K, V)>);

/// How many stars each pay earns.
pub(crate) type StarsByPay = Ladder<Pay, u8>;

impl<K: Ord + Display, V> TryFrom<Vec<(K, V)>> for Ladder<K, V> {
    type Error = String;

    fn try_from(rows: Vec<(K, V)>) -> Result<Self, String> {
        match rows.windows(2).find(|pair| pair[0].0 >= pair[1].0) {
            Some([(first, _), (second, _)]) => Err(message!(
                "the row for {second} follows the row for {first}; list each once, lowest first",
                first = first.to_string(),
                second = second.to_string()
            )
            .into()),
            _ => Ok(Self(rows)),
        }
    }
}

impl<K: Ord + Copy, V: Copy + Default> Ladder<K, V> {
    /// The value for this score. Below the first rung it is zero.
    pub(crate) fn at(&self, score: K) -> V {
        self.0
            .iter()
            .rfind(|&&(from, _)| from <= score)
            .map_or_else(V::default, |&(_, value)| value)
    }

    /// The score at which the first rung starts.
    pub(crate) fn first_rung(&self) -> Option<K> {
        self.0.first().map(|&(from, _)| from)
    }

    /// The score at which the last rung starts.
    pub(crate) fn last_rung(&self) -> Option<K> {
        self.0.last().map(|&(from, _)| from)
    }
}

/// Whole-number odds among a few options, small enough for a kernel to draw in one byte.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Vec<u32>")]
pub(crate) struct Weights(Vec<u32>);

impl TryFrom<Vec<u32>> for Weights {
    type Error = String;

    fn try_from(weights: Vec<u32>) -> Result<Self, String> {
        match weights.iter().copied().map(u64::from).sum::<u64>() {
            1..=255 => Ok(Self(weights)),
            sum => {
                Err(message!("the weights add up to {sum}; their sum must be from 1 to 255", sum)
                    .into())
            }
        }
    }
}

impl Weights {
    /// Weights under which the option at `index` always comes up.
    pub(crate) fn only(index: usize) -> Self {
        Self((0..=index).map(|other| u32::from(other == index)).collect())
    }

    /// Refuses a list whose length is not allowed. `problem` is given that length.
    pub(crate) fn check_len(
        &self,
        key: &str,
        allowed: impl std::ops::RangeBounds<usize>,
        problem: fn(usize) -> Message,
    ) -> Result<(), Invalid> {
        if allowed.contains(&self.0.len()) {
            return Ok(());
        }
        Err(Invalid::new(key, problem(self.0.len())))
    }

    /// Draws the index of an option. It uses no randomness if only one can come up.
    pub(crate) fn draw(&self, chance: &mut impl Chance) -> usize {
        self.sole().unwrap_or_else(|| chance.weighted(&self.0))
    }

    /// The only option that can come up, if there is just one.
    pub(crate) fn sole(&self) -> Option<usize> {
        let mut possible = self.possible();
        possible.next().filter(|_| possible.next().is_none()).map(|(index, _)| index)
    }

    /// Each option that can come up, with its weight.
    pub(crate) fn possible(&self) -> impl Iterator<Item = (usize, u32)> {
        self.0.iter().copied().enumerate().filter(|&(_, weight)| weight > 0)
    }

    pub(crate) fn as_slice(&self) -> &[u32] {
        &self.0
    }

    pub(crate) fn total(&self) -> u8 {
        self.0.iter().sum::<u32>() as u8
    }
}

/// Checks a rules file's list of `N` distinct cells, which are numbered from 1 to `cells` and must
/// not include the centre. Returns their indices.
pub(crate) fn off_centre_cells<const N: usize>(
    key: &str,
    numbers: &[usize],
    cells: usize,
) -> Result<[usize; N], Invalid> {
    let refuse = |problem: Message| Err(Invalid::new(key, problem));
    for (index, &number) in numbers.iter().enumerate() {
        Invalid::unless_within(key, number, 1..=cells)?;
        if number == cells.div_ceil(2) {
            return refuse(message!("cell {number} is the centre; list only other cells", number));
        } else if numbers[..index].contains(&number) {
            return refuse(message!("cell {number} is listed twice; list each once", number));
        }
    }
    match <[usize; N]>::try_from(numbers) {
        Ok(numbers) => Ok(numbers.map(|number| number - 1)),
        Err(_) => refuse(message!(
            "there are {count} cells; list exactly {wanted}",
            count = numbers.len(),
            wanted = N
        )),
    }
}
