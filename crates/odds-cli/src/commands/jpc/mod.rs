//! `odds jpc`.

mod chances;
mod side_games;
mod standings;

use animalotta_jpc::{
    Base, Dream, Heaven, Item, Moonlight, Sapphire, Stardust, StardustWonder, Sunshine,
    SunshineWonder,
};
use anyhow::{Result, bail};
use prob_core::{Ratio, parse_ratio, rules::Rules, text::find_named};

use crate::{
    Screen,
    args::{SimulationArgs, load_rules},
    report::Report,
};

const EXAMPLES: &str = "\
Examples:
  odds jpc sunshine --base 1000
  odds jpc stardust --item plus-10
  odds jpc stardust --lit 19 --balls-left 25
  odds jpc heaven --animas 1,2
  odds jpc ranking";

const UNKNOWN: [&str; 9] = [
    "moonlight-wonder",
    "dream-wonder",
    "fantasy-wonder",
    "complete-wonder",
    "happiness",
    "ruby",
    "topaz",
    "emerald",
    "amethyst",
];

/// The odds of an AnimaLotta jackpot chance, Wonder Chance or Heaven Challenge
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// stardust, sunshine, moonlight, dream, dream-2022, fantasy, complete, heaven, sapphire,
    /// stardust-wonder or sunshine-wonder; or `ranking` for all six jackpots, or `items` for Crystal's
    game: String,
    /// A preset, or a rules file
    #[arg(long, value_name = "NAME|FILE")]
    rules: Option<String>,
    /// The jackpot's value in medals [default: 500]
    #[arg(long, value_name = "N", value_parser = parse_ratio)]
    base: Option<Ratio>,
    /// Stardust and Sunshine: the balls in a game
    #[arg(long, value_name = "N")]
    balls: Option<u32>,
    /// Stardust: the Crystal item (reach-ball, plus-5, plus-10, five-lit or double)
    #[arg(long)]
    item: Option<Item>,
    /// Stardust: its multiplier. Dream: the multiplier so far
    #[arg(long, value_name = "N")]
    multiplier: Option<u32>,
    /// Heaven: the animas bet on, from 1 to 5 [default: all]
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    animas: Option<Vec<u32>>,
    /// Stardust Wonder: the card's open cells, from 1 to 9 row by row
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    open: Option<Vec<u32>>,
    /// Sunshine Wonder: the cells that hold two animas [default: every board]
    #[arg(long, value_name = "N")]
    doubles: Option<u32>,
    /// Also list every payout with its chance
    #[arg(long)]
    distribution: bool,
    #[command(flatten)]
    position: Position,
    #[command(flatten)]
    simulation: SimulationArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "From the middle of a game")]
struct Position {
    /// Stardust: how many pockets are lit
    #[arg(long, value_name = "N", requires = "balls_left", conflicts_with_all = ["hits", "distribution"])]
    lit: Option<u32>,
    /// The hits so far in each pocket (Stardust), jackpot pocket (Sunshine) or anima (Heaven)
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    hits: Option<Vec<u32>>,
    /// Stardust, Sunshine and Sapphire: the balls still to come
    #[arg(long, value_name = "N")]
    balls_left: Option<u32>,
    /// Moonlight: the rounds cleared
    #[arg(long, value_name = "N")]
    cleared: Option<u32>,
    /// Dream: the pockets that are lit, from 1 to 25 round the ring
    #[arg(long, value_name = "N,...", value_delimiter = ',', requires = "pairs_left")]
    lit_pockets: Option<Vec<u32>>,
    /// Dream: the pairs still to come
    #[arg(long, value_name = "N")]
    pairs_left: Option<u32>,
    /// Stardust Wonder: the games still to come
    #[arg(long, value_name = "N")]
    games_left: Option<u32>,
}

/// One thing that can be asked about, with the flags that mean something for it.
struct Question {
    names: Vec<&'static str>,
    flags: &'static str,
    answer: fn(&Args, &str, &Screen) -> Result<Report>,
}

fn questions() -> Vec<Question> {
    type Answer = fn(&Args, &str, &Screen) -> Result<Report>;
    fn game<R: Rules>(flags: &'static str, answer: Answer) -> Vec<Question> {
        let question = |preset: &prob_core::rules::Preset| Question {
            names: preset.names().collect(),
            flags,
            answer,
        };
        R::PRESETS.iter().map(question).collect()
    }
    let other =
        |names: &[_], flags, answer| vec![Question { names: names.to_vec(), flags, answer }];
    [
        game::<Stardust>(
            "rules base balls item multiplier distribution lit hits balls-left",
            chances::stardust,
        ),
        game::<Sunshine>("rules base balls distribution hits balls-left", chances::sunshine),
        game::<Moonlight>("rules base distribution cleared", chances::moonlight),
        game::<Dream>("rules base distribution multiplier lit-pockets pairs-left", chances::dream),
        other(&["fantasy", "ファンタジー"], "base", standings::fantasy),
        other(&["complete", "コンプリート"], "base", standings::complete),
        game::<Heaven>("rules animas hits", side_games::heaven),
        game::<Sapphire>("rules balls-left", side_games::sapphire),
        game::<StardustWonder>("rules open games-left", side_games::stardust_wonder),
        game::<SunshineWonder>(
            "rules doubles trials precision seed threads",
            side_games::sunshine_wonder,
        ),
        other(&["ranking", "all"], "base", standings::ranking),
        other(&["items"], "rules base balls", standings::items),
    ]
    .into_iter()
    .flatten()
    .collect()
}

impl Args {
    pub(crate) fn run(self, screen: &Screen) -> Result<Report> {
        if let Ok(name) = find_named("game", &self.game, UNKNOWN, |name| [*name]) {
            bail!(
                "the rules of {name} are unknown, so it has no odds here; `odds jpc --help` lists the rest"
            );
        }
        let question =
            find_named("game", &self.game, questions(), |question| question.names.clone())?;
        let (name, allowed) = (question.names[0], question.flags.split(' '));
        if let Some(flag) =
            self.flags_given().find(|flag| !allowed.clone().any(|other| other == *flag))
        {
            let allowed = allowed.collect::<Vec<_>>().join(", --");
            bail!("--{flag} does not apply to {name}, which takes --{allowed}");
        }
        let scaled = self.base()? != Base::default();
        let scaling =
            scaled.then_some("Pays are assumed to scale with the base, without rounding.");
        Ok((question.answer)(&self, name, screen)?.notes(scaling))
    }

    fn flags_given(&self) -> impl Iterator<Item = &'static str> {
        let (position, simulation) = (&self.position, &self.simulation);
        let flags = [
            ("rules", self.rules.is_some()),
            ("base", self.base.is_some()),
            ("balls", self.balls.is_some()),
            ("item", self.item.is_some()),
            ("multiplier", self.multiplier.is_some()),
            ("animas", self.animas.is_some()),
            ("open", self.open.is_some()),
            ("doubles", self.doubles.is_some()),
            ("distribution", self.distribution),
            ("lit", position.lit.is_some()),
            ("hits", position.hits.is_some()),
            ("balls-left", position.balls_left.is_some()),
            ("cleared", position.cleared.is_some()),
            ("lit-pockets", position.lit_pockets.is_some()),
            ("pairs-left", position.pairs_left.is_some()),
            ("games-left", position.games_left.is_some()),
            ("trials", simulation.trials.is_some()),
            ("precision", simulation.precision.is_some()),
            ("seed", simulation.seed.is_some()),
            ("threads", simulation.threads.is_some()),
        ];
        flags.into_iter().filter_map(|(flag, given)| given.then_some(flag))
    }

    fn load<R: Rules>(&self, preset: &str) -> Result<R> {
        load_rules(self.rules.as_deref().unwrap_or(preset))
    }

    fn base(&self) -> Result<Base> {
        Ok(self.base.clone().map(Base::new).transpose()?.unwrap_or_default())
    }
}

/// Applies a change for a flag that may not have been given.
fn with<G, T>(
    game: G,
    flag: Option<T>,
    change: impl FnOnce(G, T) -> Result<G, animalotta_jpc::Error>,
) -> Result<G> {
    match flag {
        Some(value) => Ok(change(game, value)?),
        None => Ok(game),
    }
}
