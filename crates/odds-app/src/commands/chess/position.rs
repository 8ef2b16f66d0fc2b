//! The flags that describe a shop and a position.

use autochess::{Holding, Position, RulesError, ShopRules, Want};
use odds_report::{Report, Table, Value};
use prob_core::{Message, message, rules::Rules, text::narrow};

use crate::{
    Problem,
    context::Context,
    input::rules::{self, Source, extending},
    problem::{Result, ensure},
    values::{List, whole},
};

/// The keys that every answer about a shop rests on.
const SHOP_KEYS: [&str; 7] =
    ["draw", "blacklist", "slots", "slots_at", "copies", "units", "odds_percent"];
const MAX_RIVALS: usize = 7;

pub(super) const BLACKLIST_NOTE: Message = message!(
    "The blacklist can only be simulated. The other copies taken are assumed to be spread evenly over the unwanted units."
);

/// Enough trials for about ±0.2 point, but fewer where each is long, so that it takes seconds.
pub(super) fn default_trials(shops: u32) -> u64 {
    (10_000_000 / u64::from(shops.max(1))).clamp(4_000, 250_000)
}

#[derive(Debug, clap::Args)]
pub(super) struct RulesArgs {
    /// A preset (see `odds rules list`), or a rules file
    #[arg(long, value_name = "NAME|FILE")]
    rules: String,
    /// With a preset: how many different units a cost has, such as your Battlegrounds lobby's
    #[arg(long, value_name = "COST:N", value_parser = List::of(pair))]
    units: Vec<List<(u32, u32)>>,
}

impl RulesArgs {
    pub(super) fn load(&self, context: &Context) -> Result<ShopRules> {
        let Some(given) = List::joined(&self.units) else {
            return rules::load(context, &self.rules);
        };
        let refusal = |cause| Problem::of_flag("units", cause);
        let Source::Preset(preset) = Source::find(context, &self.rules, ShopRules::PRESETS)? else {
            return Err(refusal(message!(
                "--units goes with a preset; in a file, give them under `units`"
            )));
        };
        let units: toml::Table =
            given.iter().map(|(cost, n)| (cost.to_string(), (*n).into())).collect();
        ensure!(
            units.len() == given.len(),
            refusal(message!("--units gives a cost twice; give each once"))
        );
        let changes = toml::Table::from_iter([("units".to_owned(), units.into())]);
        ShopRules::from_toml(&extending(&preset, changes)).map_err(|error| match error {
            // The line and the key would be those of a file that the user never wrote.
            RulesError::Value { problem, .. } => {
                refusal(Message::from_english(problem)).about("--units")
            }
            other => other.into(),
        })
    }
}

/// The caveat for an answer that rests on the shop and on these other keys.
pub(super) fn caveat(rules: &ShopRules, more: &[&str]) -> Option<Message> {
    rules.sheet().caveat_message_for(&[&SHOP_KEYS, more].concat())
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "The position")]
pub(super) struct PositionArgs {
    #[command(flatten)]
    pub(super) rules: RulesArgs,
    /// Your level
    #[arg(long, value_parser = whole::<u32>)]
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
    #[arg(long, value_name = "M", conflicts_with = "any", value_parser = whole::<u32>)]
    at_least: Option<u32>,
    /// Your own units by star level, added to TAKEN and --others: want1:2 is a two-star of the first
    /// want, and cost4:1 a one-star of another 4-cost
    #[arg(long, value_name = "UNIT:STARS,...", value_parser = List::of(holding))]
    mine: Option<List<Holding>>,
    /// A rival's units, written as for --mine. Repeat it for each rival, to see what each one's
    /// defeat would change
    #[arg(long, value_name = "UNIT:STARS,...", value_parser = List::of(holding))]
    rival: Vec<List<Holding>>,
    /// Let the Strange Egg appear, which counts as a copy of any want
    #[arg(long)]
    pub(super) egg: bool,
}

impl PositionArgs {
    pub(super) fn position(&self) -> Result<Position> {
        ensure!(
            self.rival.len() <= MAX_RIVALS,
            message!("a lobby has at most {MAX_RIVALS} rivals; give fewer", MAX_RIVALS)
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
        position = position.with_holdings(boards.flat_map(|board| board.items().iter().copied()));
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
        context: &Context,
        (key, label): (&str, Message),
        figure: impl Fn(&Position) -> Result<Value>,
    ) -> Result<Report> {
        let mut table =
            Table::new([("rival", message!("If this rival is knocked out")), (key, label)]);
        for rival in 0..self.rival.len() {
            let value = unless_stopped(context, || figure(&self.without(Some(rival))))?;
            table = table.rows(value.map(|value| [(rival + 1).into(), value]));
        }
        Ok(if self.rival.is_empty() { report } else { report.table("knockouts", table) })
    }

    /// The caveat for an answer about this position that also rests on these keys.
    pub(super) fn caveat(&self, rules: &ShopRules, more: &[&str]) -> Option<Message> {
        caveat(rules, &[more, if self.egg { &["egg"] } else { &[] }].concat())
    }
}

/// A figure to set beside the main one, unless the user stops before it is done. One from a few
/// trials could well come out above the best.
pub(super) fn unless_stopped(
    context: &Context,
    figure: impl FnOnce() -> Result<Value>,
) -> Result<Option<Value>> {
    if context.simulator.stopped_early() {
        return Ok(None);
    }
    Ok(Some(figure()?).filter(|_| !context.simulator.stopped_early()))
}

fn numbers(text: &str) -> Option<Vec<u32>> {
    narrow(text).split(':').map(|part| part.trim().parse().ok()).collect()
}

fn want(text: &str) -> Result<Want> {
    match numbers(text).as_deref() {
        Some(&[cost, need]) => Ok(Want::new(cost, need)),
        Some(&[cost, need, taken]) => Ok(Want::new(cost, need).with_taken(taken)),
        _ => Err(message!("write two or three whole numbers, such as 4:3 or 4:3:2").into()),
    }
}

fn pair(text: &str) -> Result<(u32, u32)> {
    match numbers(text).as_deref() {
        Some(&[cost, count]) => Ok((cost, count)),
        _ => Err(message!("write two whole numbers, such as 4:13").into()),
    }
}

fn holding(text: &str) -> Result<Holding> {
    let text = text.trim().to_lowercase();
    let after = |kind| pair(text.strip_prefix(kind)?).ok();
    let wanted = after("want").map(|(want, stars)| Holding::Wanted { want, stars });
    let other = after("cost").map(|(cost, stars)| Holding::Other { cost, stars });
    Ok(wanted
        .or(other)
        .ok_or(message!("write each unit with its stars, such as want1:2,cost4:1"))?)
}
