//! Every game by name, behind one type.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use prob_core::rules::{Preset, Rules, RulesError, Sheet};
use prob_core::text::{UnknownName, find_named};
use prob_core::{Message, Sampler, Simulation, ToMessage, message, translatable};

use crate::balloon::BingoBalloon;
use crate::bomber::ChainBomber;
use crate::elixir::BingoElixir;
use crate::flower::{FancyFlower, HappyFlower};
use crate::garden::BingoGarden;
use crate::honey::Honey;
use crate::tree::Tree;
use crate::{Frame, Game, Measures};

/// The games. A new one is a module, an entry here and its type in `any_game_from`.
pub const GAMES: &[Listing] = {
    use Trust::{High, Low, Medium};
    const HONEY: &str = translatable!(
        "the spread of honey fits five published rates, but the pays and stars are stand-ins"
    );
    const TREE: &str = translatable!(
        "the climbing is fitted to some published figures, and matches others; the pays are unknown"
    );
    &[
        Listing::of::<Honey>("honey-eight", translatable!("Honey Eight"), Low, HONEY),
        Listing::of::<Honey>("honey-five", translatable!("Honey Five"), Low, HONEY),
        Listing::of::<HappyFlower>(
            "happy-flower",
            translatable!("Happy Flower"),
            Low,
            translatable!("the pays are fitted, and two published quest chances do not match"),
        ),
        Listing::of::<FancyFlower>(
            "fancy-flower",
            translatable!("Fancy Flower"),
            Low,
            translatable!("the pays are fitted, and the published win rate does not match"),
        ),
        Listing::of::<ChainBomber>(
            "chain-bomber",
            translatable!("Chain Bomber"),
            Medium,
            translatable!(
                "the pays are sourced; the colours and blasts are fitted, and the apple is a guess"
            ),
        )
        .taking(1_000_000),
        Listing::of::<BingoElixir>(
            "bingo-elixir",
            translatable!("Bingo Elixir"),
            Low,
            translatable!("the potions' shapes, the deal and five of the eleven pays are guesses"),
        )
        .taking(150_000),
        Listing::of::<BingoGarden>(
            "bingo-garden",
            translatable!("Bingo Garden"),
            High,
            translatable!(
                "the pays are sourced, and four cards fit published counts exactly; four more are \
                 unknown"
            ),
        ),
        Listing::of::<BingoBalloon>(
            "bingo-balloon",
            translatable!("Bingo Balloon"),
            Medium,
            translatable!(
                "it matches a published return that it was not fitted to, but how often balloons \
                 come is a guess"
            ),
        ),
        Listing::of::<Tree>("anima-tree", translatable!("Anima Tree"), High, TREE),
        Listing::of::<Tree>("heaven-tree", translatable!("Heaven Tree"), High, TREE),
    ]
};

/// How far a model's figures can be taken for the machine's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum Trust {
    /// The payout rate rests on pays that were guessed, or fitted to give it.
    Low,
    /// The pays are known, but a rule that moves the payout rate is fitted or guessed.
    Medium,
    /// What is given matches published figures closely.
    High,
}

impl fmt::Display for Trust {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_message().fmt(f)
    }
}

impl ToMessage for Trust {
    fn to_message(&self) -> Message {
        match self {
            Self::Low => message!(in "trust": "low"),
            Self::Medium => message!(in "trust": "medium"),
            Self::High => message!(in "trust": "high"),
        }
    }
}

/// One of the [`GAMES`].
#[derive(Clone, Copy, Debug)]
pub struct Listing {
    name: &'static str,
    title: &'static str,
    trust: Trust,
    evidence: &'static str,
    quick_trials: u64,
    presets: &'static [Preset],
    preset: fn(&str) -> Result<AnyGame, RulesError>,
    from_toml: fn(&str) -> Result<AnyGame, RulesError>,
}

impl Listing {
    const fn of<G: Rules + Into<AnyGame>>(
        name: &'static str,
        title: &'static str,
        trust: Trust,
        evidence: &'static str,
    ) -> Self {
        Self {
            name,
            title,
            trust,
            evidence,
            quick_trials: 4_000_000,
            presets: G::PRESETS,
            preset: |name| G::preset(name).map(G::into),
            from_toml: |text| G::from_toml(text).map(G::into),
        }
    }

    /// Sets the quick number of trials, for a game whose rounds are slower than most.
    const fn taking(self, quick_trials: u64) -> Self {
        Self { quick_trials, ..self }
    }

    /// The game of this name, in English or Japanese.
    ///
    /// # Errors
    ///
    /// If there is none. The error lists the choices.
    pub fn find(name: &str) -> Result<&'static Self, UnknownName> {
        find_named(translatable!("game"), name, GAMES, |game| game.names())
    }

    /// Its name, which is also that of its default preset.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// Its name, then its Japanese name and any other.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        let name = self.name;
        self.presets.iter().filter(move |preset| preset.name() == name).flat_map(Preset::names)
    }

    /// Its name as it is written in a sentence.
    pub const fn title(&self) -> &'static str {
        self.title
    }

    /// How far its default preset can be trusted.
    pub const fn trust(&self) -> Trust {
        self.trust
    }

    /// Why it can be trusted that far.
    pub const fn evidence(&self) -> &'static str {
        self.evidence
    }

    /// Whether these rules have every value of the default preset. It is not part of the API.
    #[doc(hidden)]
    pub fn is_default(&self, rules: &Sheet) -> bool {
        let values = |sheet: &Sheet| -> BTreeMap<String, String> {
            sheet.entries().iter().map(|entry| (entry.key().into(), entry.value().into())).collect()
        };
        values(rules) == values(self.game().sheet())
    }

    /// How far a game under these rules can be trusted, and why. Only the default preset has been
    /// held to published figures.
    pub fn trust_in(&self, rules: &Sheet) -> (Trust, &'static str) {
        if self.is_default(rules) {
            return (self.trust, self.evidence);
        }
        (
            Trust::Low,
            translatable!(
                "these are not the default rules, so no published figure vouches for them"
            ),
        )
    }

    /// As many trials as it runs in well under a second on one core, if it must be simulated.
    pub const fn quick_trials(&self) -> u64 {
        self.quick_trials
    }

    /// The presets that it can be played by.
    pub const fn presets(&self) -> &'static [Preset] {
        self.presets
    }

    /// The game under its default preset.
    #[expect(clippy::missing_panics_doc, reason = "the tests load every preset")]
    pub fn game(&self) -> AnyGame {
        self.preset(self.name).expect("a game's name is that of a valid preset")
    }

    /// The game under one of its presets.
    ///
    /// # Errors
    ///
    /// If it has no preset of this name.
    pub fn preset(&self, name: &str) -> Result<AnyGame, RulesError> {
        (self.preset)(name)
    }

    /// The game under the rules in a file.
    ///
    /// # Errors
    ///
    /// If the file is malformed, or describes no possible game.
    pub fn from_toml(&self, text: &str) -> Result<AnyGame, RulesError> {
        (self.from_toml)(text)
    }
}

/// A game whose type is forgotten, for code that treats every game alike.
#[derive(Clone)]
pub struct AnyGame(Arc<dyn Erased>);

/// The methods of a game that do not name its types, so that they can be called on a trait object.
trait Erased: Send + Sync {
    fn sheet(&self) -> &Sheet;
    fn measures(&self, simulation: &Simulation) -> Measures;
    fn simulated_measures(&self, simulation: &Simulation) -> Measures;
    fn show(&self, seed: u64) -> Vec<Frame>;
}

impl<G: Game + Rules + Send> Erased for G {
    fn sheet(&self) -> &Sheet {
        Rules::sheet(self)
    }

    fn measures(&self, simulation: &Simulation) -> Measures {
        Game::measures(self, simulation)
    }

    fn simulated_measures(&self, simulation: &Simulation) -> Measures {
        Game::simulated_measures(self, simulation)
    }

    fn show(&self, seed: u64) -> Vec<Frame> {
        let deal = self.deal(&mut Sampler::new(seed));
        let mut frames = Game::show(self, &deal);
        frames.push(Frame::worded(self.prize(&self.play(&deal)).to_message(), ""));
        frames
    }
}

impl AnyGame {
    /// Forgets a game's type.
    pub fn new(game: impl Game + Rules + Send + 'static) -> Self {
        Self(Arc::new(game))
    }

    /// Every value of its rules, with how it is known.
    pub fn sheet(&self) -> &Sheet {
        self.0.sheet()
    }

    /// As [`Game::measures`].
    pub fn measures(&self, simulation: &Simulation) -> Measures {
        self.0.measures(simulation)
    }

    /// As [`Game::simulated_measures`].
    pub fn simulated_measures(&self, simulation: &Simulation) -> Measures {
        self.0.simulated_measures(simulation)
    }

    /// The round that this seed deals, ball by ball, and last its prize.
    pub fn show(&self, seed: u64) -> Vec<Frame> {
        self.0.show(seed)
    }
}

/// [`AnyGame::new`] for this crate's games, compiled here once and not again by every caller.
macro_rules! any_game_from {
    ($($game:ty),+) => {$(
        impl From<$game> for AnyGame {
            fn from(game: $game) -> Self {
                Self::new(game)
            }
        }
    )+};
}

any_game_from!(
    Honey,
    HappyFlower,
    FancyFlower,
    ChainBomber,
    BingoElixir,
    BingoGarden,
    BingoBalloon,
    Tree
);

impl fmt::Debug for AnyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AnyGame").field(&self.sheet().name()).finish()
    }
}
