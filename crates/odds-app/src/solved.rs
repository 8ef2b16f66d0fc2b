//! Board games that have been solved, for a host that answers many questions.

use std::sync::{Mutex, PoisonError};

use animalotta_games::{AnyGame, Listing, Measures};
use prob_core::Simulation;

/// Several times the presets that have an exact answer.
const MOST_KEPT: usize = 32;

/// The measures of games that were solved exactly. Each takes up to seconds, and is the same for
/// any bank, quest or goal.
#[derive(Debug, Default)]
pub struct SolvedGames(Mutex<Vec<(Key, Measures)>>);

/// A game's name, and every value of its rules.
type Key = (&'static str, Vec<(String, String)>);

impl SolvedGames {
    /// None yet.
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    /// Whether none has been solved.
    pub fn is_empty(&self) -> bool {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).is_empty()
    }

    /// `game` must be as its rules made it, with no flag applied, since they are all that is compared.
    pub(crate) fn measures(
        &self,
        listing: &Listing,
        game: &AnyGame,
        simulation: &Simulation,
    ) -> Measures {
        let values = game.sheet().entries().iter().map(|it| (it.key().into(), it.value().into()));
        let key = (listing.name(), values.collect());
        let mut solved = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, measures)) = solved.iter().find(|(known, _)| *known == key) {
            return measures.clone();
        }
        let measures = game.measures(simulation);
        if measures.run.is_none() {
            solved.insert(0, (key, measures.clone()));
            solved.truncate(MOST_KEPT);
        }
        measures
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_exact_game_is_kept_and_only_for_its_own_rules() {
        let (solved, simulation) = (SolvedGames::new(), Simulation::new(1, 100).unwrap());
        let honey = Listing::find("honey-five").unwrap();
        solved.measures(honey, &honey.game(), &simulation);
        assert!(solved.is_empty());

        let tree = Listing::find("anima-tree").unwrap();
        let changed = tree.from_toml("format = 1\nextends = 'anima-tree'\nwin_from = 4").unwrap();
        for game in [tree.game(), changed, tree.game()] {
            assert_eq!(solved.measures(tree, &game, &simulation), game.measures(&simulation));
        }
        assert_eq!(solved.0.lock().unwrap().len(), 2);
    }
}
