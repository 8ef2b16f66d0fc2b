//! `odds coc fight`.

mod report;
mod roster;
mod sheet;

use std::path::PathBuf;

use odds_report::Report;
use prob_core::Solver;
use roster::Roster;
use trpg_dice::fight::{FightOdds, Side, Stance};

use super::edition::EditionArgs;
use crate::{
    context::Context,
    input::text::parse_file,
    problem::Result,
    simulator::SimulationArgs,
    values::{svg_flag, whole},
};

/// The trials of a simulated fight, which give each chance to about a third of a point.
const TRIALS: u64 = 100_000;
/// The solver's budget for a fight of three or more. One that is too large runs out of it within
/// half a second, and is then simulated. A duel gets the solver's whole budget.
const GROUP_BUDGET: u64 = 4_000_000;

/// Is this fight lethal? Who wins, who dies, and how long it takes
#[derive(Debug, clap::Args)]
#[command(arg = svg_flag(), after_help = "\
Examples:
  odds coc fight --investigator 'hp=12 skill=50 damage=1d4+1 dodge=40' --monster 'Ghoul hp=13 skill=40 damage=1d6 bonus=1d4'
  odds coc fight cellar.txt --rounds 3

A fighter is a name, and then KEY=VALUE for hp, skill and damage.

It may also have bonus (or str and siz), weapon (blunt, impaling or gun), attacks, armour, dex, con, dodge, defence (dodge, fight-back or none) and count.")]
pub(crate) struct FightArgs {
    /// A file with a fighter on each line, after `investigator` or `monster`; `-` is standard input
    file: Option<PathBuf>,
    /// An investigator; give it again for each, in the order in which they are attacked
    #[arg(long, value_name = "FIGHTER")]
    investigator: Vec<String>,
    /// A monster; give it again for each, in the order in which they are attacked
    #[arg(long, value_name = "FIGHTER")]
    monster: Vec<String>,
    /// Stop the fight after this many rounds
    #[arg(long, value_name = "N", value_parser = whole::<u32>)]
    rounds: Option<u32>,
    #[command(flatten)]
    edition: EditionArgs,
    #[command(flatten)]
    simulation: SimulationArgs,
}

impl FightArgs {
    pub(super) fn answer(self, context: &Context) -> Result<Report> {
        let roster = self.roster(context)?;
        let odds = self.odds(&roster, context)?;
        let other_stance =
            if self.edition.is_sixth() { Stance::Undefended } else { Stance::FightBack };
        let mut defences = Vec::new();
        for stance in [Stance::Dodge, other_stance] {
            let defending = roster.defending(stance);
            let is_taken = defending.investigators.iter().any(|it| it.stance == stance);
            // A way of defending under which nobody can be hurt has no odds to compare.
            if is_taken && !context.simulator.stopped_early() && defending.fight(None).is_ok() {
                let odds = if defending == roster {
                    odds.clone()
                } else {
                    self.odds(&defending, context)?
                };
                defences.push((stance, odds));
            }
        }
        let report = report::of(&roster, self.rounds, &odds, &defences);
        let runs = defences.iter().map(|(_, odds)| odds).chain([&odds]).filter_map(FightOdds::run);
        Ok(context.simulator.describe(report, runs))
    }

    fn roster(&self, context: &Context) -> Result<Roster> {
        let mut roster = Roster::new(self.edition.get());
        if let Some(file) = &self.file {
            parse_file(context.host, file, |text| roster.add_file(text))?;
        }
        let sides = [(Side::Investigators, &self.investigator), (Side::Monsters, &self.monster)];
        for (side, lines) in sides {
            lines.iter().try_for_each(|line| roster.add(side, line))?;
        }
        Ok(roster)
    }

    /// A fight's odds: solved if that fits the budget, and else simulated.
    fn odds(&self, roster: &Roster, context: &Context) -> Result<FightOdds> {
        let fight = roster.fight(self.rounds)?;
        let cancelled = context.cancelled();
        let solver = Solver::new().unless(&cancelled);
        let is_duel = roster.fighters().count() == 2;
        let solver = if is_duel { solver } else { solver.with_budget(GROUP_BUDGET) };
        if let Some(odds) = self.simulation.try_to_solve(|| fight.solve(solver))? {
            return Ok(odds);
        }
        Ok(fight.simulate(&context.simulator.simulation(&self.simulation, TRIALS)?))
    }
}
