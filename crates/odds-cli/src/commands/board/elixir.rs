//! `odds elixir`.

use animalotta_games::{
    Rules,
    elixir::{Anchor, BingoElixir, Form, Position},
};
use anyhow::Result;

use super::solve::{Naming, SolveArgs};
use crate::{args::SvgArg, chart::BoardMap, report::Report};

const EXAMPLES: &str = "\
A board is seven rows of 4, 5, 6, 7, 6, 5 and 4 cells, each a number or F for FREE. Cells are
numbered from 1 to 37, row by row.

Examples:
  odds elixir solve board.txt --drawn 1,2,3,4,5 --form large --bet 1510
  odds elixir solve board.txt --at-least 3 --svg anchors.svg
  odds elixir solve --drawn 1,2,3,4,5 --board \\
    '1 6 7 8/9 2 10 F 11/12 13 14 15 16 17/3 18 19 F 20 21 22/23 24 4 5 25 6/7 1 9 2 10/F 11 12 3'
  odds game bingo-elixir     (its payout rate under best play)";

/// Bingo Elixir: where to put the potion
#[derive(Debug, clap::Subcommand)]
#[command(after_help = EXAMPLES)]
pub(crate) enum Command {
    /// The exact value of every anchor after ball 5
    #[command(after_help = EXAMPLES)]
    Solve {
        #[command(flatten)]
        solve: SolveArgs,
        /// The potion's form: small, medium or large [default: the board's "form:" line, or small]
        #[arg(long)]
        form: Option<Form>,
        #[command(flatten)]
        svg: SvgArg,
    },
}

const NAMING: Naming<Anchor> = Naming {
    list: "anchors",
    key: "cell",
    value: |anchor| anchor.cell().into(),
    advice: "Put the potion on",
    shown: 5,
    listed: None,
};

impl Command {
    pub(crate) fn run(self) -> Result<Report> {
        let Self::Solve { solve, form, svg } = self;
        let game: BingoElixir = solve.game("bingo-elixir")?;
        let position = form.into_iter().fold(solve.position(Position::read)?, Position::with_form);
        let report = solve.report(&game, &position, &NAMING, |report, solution| {
            let map = BoardMap::new(&position, solution);
            svg.write(&map)?;
            Ok(report.paragraph(map.whereabouts_of_best()).chart(map))
        })?;
        let shape = format!("forms.{}", position.form());
        let caveat = game.sheet().caveat_for(&[shape.as_str(), "pays", "earlier_ball_doubles"]);
        Ok(report.data("form", position.form().to_string()).notes(caveat))
    }
}
