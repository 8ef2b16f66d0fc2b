//! Everything that the page offers a choice of, in the reader's language.

use animalotta_games::GAMES;
use odds_app::{Language, game_flags, presets};
use prob_core::{Message, rules::Preset};
use serde::Serialize;

use crate::forms::{Form, forms};

#[derive(Serialize)]
pub(crate) struct Catalogue {
    forms: Vec<Form>,
    games: Vec<Game>,
    families: Vec<Family>,
}

/// A name that `odds game` or `odds jpc` takes.
#[derive(Serialize)]
struct Game {
    command: &'static str,
    name: &'static str,
    title: String,
    flags: Vec<&'static str>,
}

/// The presets that share one kind of rules file.
#[derive(Serialize)]
struct Family {
    command: &'static str,
    presets: Vec<NamedPreset>,
}

#[derive(Serialize)]
struct NamedPreset {
    name: &'static str,
    /// Its Japanese name, for a Japanese reader.
    alias: Option<&'static str>,
}

impl Catalogue {
    pub(crate) fn new(language: Language) -> Self {
        let games = game_flags().into_iter().map(|game| {
            let listing = GAMES.iter().find(|listing| listing.name() == game.game);
            let title = Message::from_english(listing.map_or(game.game, |it| it.title()));
            let (command, name, flags) = (game.command, game.game, game.flags);
            Game { command, name, title: title.translated(&language), flags }
        });
        let named = |preset: &Preset| {
            let alias = preset.names().find(|name| !name.is_ascii());
            let alias = alias.filter(|_| language == Language::Japanese);
            NamedPreset { name: preset.name(), alias }
        };
        let families = presets()
            .map(|(command, all)| Family { command, presets: all.iter().map(named).collect() });
        Self { forms: forms(language), games: games.collect(), families: families.collect() }
    }
}
