//! The Sunshine Wonder Chance: walk a loop and collect animas.

use std::collections::BTreeMap;

use prob_core::lanes::InstructionSet;
use prob_core::{
    Chance, Histogram, Run, Simulation, preset,
    rules::{self, Invalid, Percent, Preset, Rules, RulesError, Sheet},
    translatable, within,
};

use super::sunshine_kernel::{Kernel, MAX_CELLS, Moves};
use crate::{Error, MAX_POCKETS};

const MAX_GAMES: u32 = 10;

/// The Sunshine Wonder Chance: over three games each ball moves a piece round a loop of 16 cells,
/// and collecting 20 animas clears it.
///
/// It is simulated: the result depends on how the three games' sets of visited cells overlap, which
/// has too many cases to sum. The model is only approximate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SunshineWonder {
    file: File,
    /// How many cells of this board hold two animas.
    doubles: usize,
    /// The file's `refill_percent` as whole-number weights.
    refill_weights: Vec<u32>,
    sheet: Sheet,
}

/// How a Sunshine Wonder Chance ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Walk {
    /// The animas collected.
    pub collected: u32,
    /// The animas left on the board.
    pub left: u32,
    /// The game, from 1, in which enough were collected to clear it.
    pub cleared_in: Option<u32>,
}

prob_core::wire!(struct Walk { collected, left, cleared_in });

/// The rules file. The comments in `presets/sunshine-wonder.toml` explain its keys.
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    cells: usize,
    animas: usize,
    boards: Vec<usize>,
    games: u32,
    balls: usize,
    moves: Vec<usize>,
    animas_to_clear: u32,
    refill_percent: BTreeMap<usize, Percent>,
}

impl File {
    /// How many cells can hold two animas, so that all of them are placed and fit.
    fn possible_doubles(&self) -> std::ops::RangeInclusive<usize> {
        self.animas.saturating_sub(self.cells)..=self.animas / 2
    }
}

impl Rules for SunshineWonder {
    const PRESETS: &'static [Preset] = &[preset!(
        "sunshine-wonder",
        "sunshine-wc",
        "サンシャインワンダー",
        "サンシャインワンダーチャンス"
    )];

    fn from_toml(text: &str) -> Result<Self, RulesError> {
        rules::load(text, Self::PRESETS, |file: File, sheet| {
            Invalid::unless_within("cells", file.cells, 1..=MAX_CELLS)?;
            Invalid::unless_within("animas", file.animas, 0..=2 * file.cells)?;
            Invalid::unless_length("boards", &file.boards, 1..=MAX_CELLS)?;
            for &doubles in &file.boards {
                Invalid::unless_within("boards", doubles, file.possible_doubles())?;
            }
            Invalid::unless_within("games", file.games, 1..=MAX_GAMES)?;
            Invalid::unless_length("moves", &file.moves, 1..=MAX_POCKETS as usize)?;
            for &cells in &file.moves {
                Invalid::unless_within("moves", cells, 0..=MAX_CELLS)?;
            }
            Invalid::unless_within("balls", file.balls, 0..=file.moves.len())?;
            let refill_weights = Percent::shares("refill_percent", file.refill_percent.values())?;
            Ok(Self { doubles: file.boards[0], file, refill_weights, sheet })
        })
    }

    fn sheet(&self) -> &Sheet {
        &self.sheet
    }
}

impl SunshineWonder {
    /// The same Wonder Chance on each of its boards. As loaded, it is on the first.
    pub fn boards(&self) -> impl Iterator<Item = Self> {
        self.file.boards.iter().map(|&doubles| Self { doubles, ..self.clone() })
    }

    /// The same Wonder Chance on a board where this many cells hold two animas.
    ///
    /// # Errors
    ///
    /// If the animas cannot be laid out so.
    pub fn with_doubles(self, doubles: u32) -> Result<Self, Error> {
        let possible = self.file.possible_doubles();
        Ok(Self {
            doubles: within(
                translatable!("the cells with two animas"),
                doubles as usize,
                possible,
            )?,
            ..self
        })
    }

    /// How many cells of this board hold two animas.
    pub fn doubles(&self) -> u32 {
        self.doubles as u32
    }

    /// How many animas clear it.
    pub fn animas_to_clear(&self) -> u32 {
        self.file.animas_to_clear
    }

    /// The plain rule: plays one Wonder Chance, and gives the number of animas collected.
    pub fn play(&self, chance: &mut impl Chance) -> u32 {
        self.play_in_full(chance).collected
    }

    /// [`play`](Self::play), with all that titles ask about.
    pub fn play_in_full(&self, chance: &mut impl Chance) -> Walk {
        let File { cells, animas, games, balls, .. } = self.file;
        let mut board = vec![0; cells];
        let mut places: Vec<usize> = (0..cells).collect();
        for (nth, &mut cell) in
            chance.partial_shuffle(&mut places, animas - self.doubles).iter_mut().enumerate()
        {
            board[cell] = if nth < self.doubles { 2 } else { 1 };
        }

        let mut moves = self.file.moves.clone();
        let (mut piece, mut collected, mut cleared_in) = (0, 0, None);
        for game in 0..games {
            if game > 0 {
                self.refill(&mut board, &mut places, chance);
            }
            for &mut step in chance.partial_shuffle(&mut moves, balls) {
                piece = (piece + step) % cells;
                collected += std::mem::take(&mut board[piece]);
            }
            cleared_in =
                cleared_in.or((collected >= self.file.animas_to_clear).then_some(game + 1));
        }
        Walk { collected, left: board.iter().sum(), cleared_in }
    }

    /// Puts one anima in each of a few random empty cells. `empty` is only room to work in.
    fn refill(&self, board: &mut [u32], empty: &mut Vec<usize>, chance: &mut impl Chance) {
        empty.clear();
        empty.extend((0..board.len()).filter(|&cell| board[cell] == 0));
        let wanted = self.file.refill_percent.keys().nth(chance.weighted(&self.refill_weights));
        let count = wanted.map_or(0, |&wanted| wanted.min(empty.len()));
        for &mut cell in chance.partial_shuffle(empty, count) {
            board[cell] = 1;
        }
    }

    /// Simulates the number of animas collected.
    pub fn simulate(&self, simulation: &Simulation) -> Run<Histogram<u32>> {
        let File { cells, animas, games, balls, .. } = self.file;
        let kernel = Kernel {
            cells: cells as u8,
            doubles: self.doubles as u8,
            singles: (animas - 2 * self.doubles) as u8,
            games,
            balls,
            moves: Moves::new(&self.file.moves, cells),
            refills: self.file.refill_percent.keys().map(|&count| count.min(cells) as u8).collect(),
            refill_weights: self.refill_weights.clone(),
        };
        let instructions = InstructionSet::detect();
        simulation.run_blocks_shared(|sampler, trials, collected| {
            kernel.play(sampler, instructions, trials, collected);
        })
    }
}
