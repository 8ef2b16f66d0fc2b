//! `odds rules`.

use std::path::Path;

use animalotta_games::GAMES;
use animalotta_jpc::{
    Dream, Heaven, Moonlight, Sapphire, Stardust, StardustWonder, Sunshine, SunshineWonder,
};
use anyhow::{Context, Result, bail};
use autochess::ShopRules;
use prob_core::{
    rules::{FORMAT, Preset, Rules, RulesError, Sheet},
    text::find_named,
};

use crate::{
    args::looks_like_a_path,
    files,
    report::{Report, Table, Value},
};

const EXAMPLES: &str = "\
Examples:
  odds rules list
  odds rules show tft-18
  odds rules show my-patch.toml
  odds rules show stardust --toml > my-stardust.toml";

/// The presets, and how each of their values is known
#[derive(Debug, clap::Subcommand)]
#[command(after_help = EXAMPLES)]
pub(crate) enum Command {
    /// List every preset, with how many of its values are sourced, fitted and assumed
    #[command(after_help = EXAMPLES)]
    List,
    /// Show every value of a preset or a rules file, with how it is known
    #[command(after_help = EXAMPLES)]
    Show {
        /// A preset, or a rules file
        name: String,
        /// Print the preset's own file, to start yours from
        #[arg(long)]
        toml: bool,
    },
}

type Reader = dyn Fn(&str) -> Result<Sheet, RulesError>;

/// The presets that one reader takes.
struct Family {
    command: &'static str,
    presets: &'static [Preset],
    read: Box<Reader>,
}

impl Family {
    fn of<R: Rules>(command: &'static str) -> Self {
        Self {
            command,
            presets: R::PRESETS,
            read: Box::new(|text| Ok(R::from_toml(text)?.sheet().clone())),
        }
    }

    fn all() -> Vec<Self> {
        let mut families = vec![
            Self::of::<ShopRules>("chess"),
            Self::of::<Stardust>("jpc"),
            Self::of::<Sunshine>("jpc"),
            Self::of::<Moonlight>("jpc"),
            Self::of::<Dream>("jpc"),
            Self::of::<Heaven>("jpc"),
            Self::of::<Sapphire>("jpc"),
            Self::of::<StardustWonder>("jpc"),
            Self::of::<SunshineWonder>("jpc"),
        ];
        for game in GAMES {
            if families.iter().all(|family| family.presets != game.presets()) {
                let read = Box::new(|text: &str| Ok(game.from_toml(text)?.sheet().clone()));
                families.push(Self { command: "game", presets: game.presets(), read });
            }
        }
        families
    }

    fn sheet(&self, preset: &Preset) -> Result<Sheet> {
        Ok((self.read)(&format!("format = {FORMAT}\nextends = '{}'", preset.name()))?)
    }
}

impl Command {
    pub(crate) fn run(self) -> Result<Report> {
        let families = Family::all();
        let presets = families
            .iter()
            .flat_map(|family| family.presets.iter().map(move |preset| (family, preset)));
        let Self::Show { name, toml } = self else { return list(presets) };
        match find_named("preset", &name, presets, |(_, preset)| preset.names()) {
            Ok((_, preset)) if toml => {
                Ok(Report::default().drawing(preset.toml()).data("toml", preset.toml()))
            }
            Ok((family, preset)) => Ok(show(&family.sheet(preset)?)),
            Err(_) if !toml && looks_like_a_path(&name) => {
                Ok(show(&read_any(&families, &files::read_text(Path::new(&name))?).context(name)?))
            }
            Err(unknown) => Err(unknown.into()),
        }
    }
}

/// A file belongs to the game whose preset it extends, or else to the one whose keys it has.
fn read_any(families: &[Family], text: &str) -> Result<Sheet> {
    let (mut errors, mut extended) = (Vec::new(), String::new());
    for family in families {
        match (family.read)(text) {
            Ok(sheet) => return Ok(sheet),
            Err(RulesError::UnknownPreset(unknown)) => unknown.name().clone_into(&mut extended),
            Err(error) => errors.push(error),
        }
    }
    errors.dedup();
    match errors.as_slice() {
        [] => {
            let presets = families.iter().flat_map(|family| family.presets);
            find_named("preset", &extended, presets, |preset| preset.names())
                .context("`extends`")?;
            bail!("it extends a preset that cannot be read")
        }
        [error] => Err(error.clone().into()),
        _ => bail!("it fits no game's rules; pass it to --rules of its game's command to see why"),
    }
}

fn list<'a>(presets: impl Iterator<Item = (&'a Family, &'a Preset)>) -> Result<Report> {
    const KINDS: [(&str, &str); 3] =
        [("sourced", "Sourced"), ("fitted", "Fitted"), ("assumed", "Assumed")];
    let columns = [("name", "Preset"), ("command", "For")]
        .into_iter()
        .chain(KINDS)
        .chain([("alias", "Also")]);
    let mut table = Table::new("", columns);
    for (family, preset) in presets {
        let sheet = family.sheet(preset)?;
        let count = |(kind, _)| {
            sheet.entries().iter().filter(|entry| entry.origin().kind() == kind).count().into()
        };
        let alias = preset.names().find(|name| !name.is_ascii());
        let first: [Value; 2] = [preset.name().into(), family.command.into()];
        table = table.row(first.into_iter().chain(KINDS.map(count)).chain([alias.into()]));
    }
    Ok(Report::new("The presets, with how their values are known.")
        .table("presets", table.clone())
        .csv(table))
}

fn show(sheet: &Sheet) -> Report {
    let columns = [("key", "Key"), ("value", "Value"), ("origin", "Known as"), ("detail", "From")];
    let row = |entry: &prob_core::rules::Entry, detail: Option<&str>| -> [Value; 4] {
        [entry.key().into(), entry.value().into(), entry.origin().kind().into(), detail.into()]
    };
    let entries = sheet.entries();
    let whole = Table::new("", columns)
        .rows(entries.iter().map(|entry| row(entry, entry.origin().detail())));
    // People see a source once for a run of values that share it.
    let runs = entries.chunk_by(|a, b| a.origin() == b.origin());
    let brief = runs.flat_map(|run| {
        (0..).zip(run).map(|(n, e)| row(e, e.origin().detail().filter(|_| n == 0)))
    });
    Report::new(format!("The rules of {}.", sheet.name()))
        .data("name", sheet.name())
        .data("values", whole.clone())
        .shown_table(Table::new("", columns).rows(brief))
        .csv(whole)
}
