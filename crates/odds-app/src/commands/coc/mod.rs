//! `odds coc`: a Keeper's questions in Call of Cthulhu, 7th edition.

mod check;
mod combat;
mod investigator;
mod map;
mod opposed;
mod sanity;

use odds_report::Report;

use crate::{context::Context, problem::Result};

const EXAMPLES: &str = "\
Examples:
  odds coc check 50 --bonus 1
  odds coc opposed 45 55 --both-fail reroll
  odds coc melee 45 --dodge 55
  odds coc sanity 45 1/1d6 --int 70

For the 6th edition, see `odds dice 'CCB<=65' --edition 6`.";

/// Call of Cthulhu, 7th edition: checks, opposed rolls, combat, Luck and Sanity
#[derive(Debug, clap::Subcommand)]
#[command(after_help = EXAMPLES)]
pub(crate) enum Command {
    Check(check::LevelsArgs),
    Push(check::PushArgs),
    Luck(check::LuckArgs),
    Combined(check::CombinedArgs),
    Opposed(opposed::OpposedArgs),
    Map(map::MapArgs),
    Characteristics(opposed::CharacteristicsArgs),
    Melee(combat::MeleeArgs),
    FullAuto(combat::FullAutoArgs),
    Sanity(sanity::SanityArgs),
}

impl Command {
    pub(crate) fn answer(self, context: &Context) -> Result<Report> {
        match self {
            Self::Check(args) => args.answer(),
            Self::Push(args) => args.answer(),
            Self::Luck(args) => args.answer(),
            Self::Combined(args) => args.answer(),
            Self::Opposed(args) => args.answer(),
            Self::Map(args) => args.answer(),
            Self::Characteristics(args) => args.answer(context),
            Self::Melee(args) => args.answer(),
            Self::FullAuto(args) => args.answer(),
            Self::Sanity(args) => args.answer(),
        }
    }
}
