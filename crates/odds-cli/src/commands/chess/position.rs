//! The flags that describe a shop and a position.

use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};
use autochess::{Holding, Position, ShopRules, Want};
use prob_core::{
    rules::{FORMAT, Rules},
    text::narrow,
};

use crate::{
    args::load_rules,
    report::{Report, Table, Value},
};

/// The keys that every answer about a shop rests on.
const SHOP_KEYS: [&str; 7] =
    ["draw", "blacklist", "slots", "slots_at", "copies", "units", "odds_percent"];
const MAX_RIVALS: usize = 7;

pub(super) const BLACKLIST_NOTE: &str = "The blacklist can only be simulated. The other copies taken \
    are assumed to be spread evenly over the unwanted units.";

#[derive(Debug, clap::Args)]
pub(super) struct RulesArgs {
    /// A preset (see `odds rules list`), or a rules file
    #[arg(long, value_name = "NAME|FILE")]
    rules: String,
    /// With a preset: how many different units a cost has, such as your Battlegrounds lobby's
    #[arg(long, value_name = "COST:N", value_delimiter = ',', value_parser = pair)]
    units: Vec<(u32, u32)>,
}

impl RulesArgs {
    pub(super) fn load(&self) -> Result<ShopRules> {
        let rules: ShopRules = load_rules(&self.rules)?;
        if self.units.is_empty() {
            return Ok(rules);
        }
        let preset = ShopRules::preset(&self.rules).map_err(|_| {
            anyhow!("--units goes with a preset; in a file, give them under `units`")
        })?;
        let units: Vec<String> =
            self.units.iter().map(|(cost, n)| format!("{cost} = {n}")).collect();
        let (name, units) = (preset.sheet().name(), units.join(", "));
        let text = format!("format = {FORMAT}\nextends = '{name}'\nunits = {{ {units} }}");
        ShopRules::from_toml(&text).map_err(|error| match error {
            autochess::RulesError::Value { problem, .. } => anyhow!("--units: {problem}"),
            _ => anyhow!("--units gives a cost twice; give each once"),
        })
    }
}

/// The caveat for an answer that rests on the shop and on these other keys.
pub(super) fn caveat(rules: &ShopRules, more: &[&str]) -> Option<String> {
    rules.sheet().caveat_for(&[&SHOP_KEYS, more].concat())
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "The position")]
pub(super) struct PositionArgs {
    #[command(flatten)]
    pub(super) rules: RulesArgs,
    /// Your level
    #[arg(long)]
    level: u32,
    /// A unit to roll for. NEED is the copies still to buy; TAKEN counts everyone's copies of it,
    /// yours included. Repeat it for more units
    #[arg(long, value_name = "COST:NEED[:TAKEN]", required = true, value_parser = want)]
    pub(super) want: Vec<Want>,
    /// Copies taken of a cost's unwanted units, not counting the wanted ones. Once for each cost
    #[arg(long, value_name = "COST:N", value_parser = pair)]
    others: Vec<(u32, u32)>,
    /// Any one of the wants is enough
    #[arg(long)]
    any: bool,
    /// This many of the wants are enough
    #[arg(long, value_name = "M", conflicts_with = "any")]
    at_least: Option<u32>,
    /// Your own units by star level, added to TAKEN and --others: want1:2 is a two-star of the first
    /// want, and cost4:1 a one-star of another 4-cost
    #[arg(long, value_name = "UNIT:STARS,...")]
    mine: Option<Board>,
    /// A rival's units, written as for --mine. Repeat it for each rival, to see what each one's
    /// defeat would change
    #[arg(long, value_name = "UNIT:STARS,...")]
    rival: Vec<Board>,
    /// Let the Strange Egg appear, which counts as a copy of any want
    #[arg(long)]
    pub(super) egg: bool,
}

impl PositionArgs {
    pub(super) fn position(&self) -> Result<Position> {
        ensure!(
            self.rival.len() <= MAX_RIVALS,
            "a lobby has at most {MAX_RIVALS} rivals; give fewer"
        );
        Ok(self.without(None))
    }

    fn without(&self, rival: Option<usize>) -> Position {
        let mut position =
            self.want.iter().copied().fold(Position::new(self.level), Position::with_want);
        for &(cost, copies) in &self.others {
            position = position.with_others(cost, copies);
        }
        let rivals = self.rival.iter().enumerate().filter(|(index, _)| Some(*index) != rival);
        let boards = rivals.map(|(_, board)| board).chain(&self.mine);
        position = position.with_holdings(boards.flat_map(|board| board.0.iter().copied()));
        position = self
            .at_least
            .or(self.any.then_some(1))
            .into_iter()
            .fold(position, Position::with_needed);
        if self.egg { position.with_egg() } else { position }
    }

    /// Adds what `figure` comes to after each rival is knocked out, if there are any.
    pub(super) fn knockouts(
        &self,
        report: Report,
        (key, label): (&str, &str),
        figure: impl Fn(&Position) -> Result<Value>,
    ) -> Result<Report> {
        let mut table = Table::new("", [("rival", "If this rival is knocked out"), (key, label)]);
        for rival in 0..self.rival.len() {
            table = table.row([(rival + 1).into(), figure(&self.without(Some(rival)))?]);
        }
        Ok(if self.rival.is_empty() { report } else { report.table("knockouts", table) })
    }

    /// The caveat for an answer about this position that also rests on these keys.
    pub(super) fn caveat(&self, rules: &ShopRules, more: &[&str]) -> Option<String> {
        caveat(rules, &[more, if self.egg { &["egg"] } else { &[] }].concat())
    }
}

fn numbers(text: &str) -> Option<Vec<u32>> {
    narrow(text).split(':').map(|part| part.trim().parse().ok()).collect()
}

fn want(text: &str) -> Result<Want> {
    match numbers(text).as_deref() {
        Some(&[cost, need]) => Ok(Want::new(cost, need)),
        Some(&[cost, need, taken]) => Ok(Want::new(cost, need).with_taken(taken)),
        _ => bail!("write two or three whole numbers, such as 4:3 or 4:3:2"),
    }
}

pub(super) fn pair(text: &str) -> Result<(u32, u32)> {
    match numbers(text).as_deref() {
        Some(&[cost, count]) => Ok((cost, count)),
        _ => bail!("write two whole numbers, such as 4:13"),
    }
}

/// One player's units.
#[derive(Clone, Debug)]
struct Board(Vec<Holding>);

impl FromStr for Board {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let unit = |unit: &str| {
            let (kind, rest) = unit.trim().split_at_checked(4)?;
            match (kind, pair(rest).ok()?) {
                ("want", (want, stars)) => Some(Holding::Wanted { want, stars }),
                ("cost", (cost, stars)) => Some(Holding::Other { cost, stars }),
                _ => None,
            }
        };
        let units = narrow(text).to_lowercase().split(',').map(unit).collect::<Option<_>>();
        units.map(Self).context("write each unit with its stars, such as want1:2,cost4:1")
    }
}
