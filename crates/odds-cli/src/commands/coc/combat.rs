//! Close combat and automatic fire.

use anyhow::Result;
use trpg_dice::coc7::{Blow, Defence, Difficulty, FullAuto, Melee};

use super::{DIFFICULTIES, HouseRulesArgs, described, skill};
use crate::{
    commands::dice::{burst_figures, one_of},
    report::{Report, Table, Value},
};

/// An attack in close combat
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  odds coc melee 45 --dodge 55
  odds coc melee 45 --fight-back 55 --bonus 1
  odds coc melee 45 --undefended")]
#[command(group = clap::ArgGroup::new("defence").required(true))]
pub(super) struct Close {
    /// The attacker's skill
    #[arg(value_parser = skill())]
    skill: u32,
    /// The target dodges, with this skill
    #[arg(long, value_name = "SKILL", group = "defence", value_parser = skill())]
    dodge: Option<u32>,
    /// The target fights back, with this skill
    #[arg(long, value_name = "SKILL", group = "defence", value_parser = skill())]
    fight_back: Option<u32>,
    /// The target does nothing, so only a fumble misses
    #[arg(long, group = "defence", conflicts_with = "bonus_defender")]
    undefended: bool,
    /// The attacker's bonus dice; a negative number is penalty dice
    #[arg(long, value_name = "N", default_value_t = 0)]
    bonus: i32,
    /// The target's bonus dice
    #[arg(long, value_name = "N", default_value_t = 0)]
    bonus_defender: i32,
    #[command(flatten)]
    house_rules: HouseRulesArgs,
}

impl Close {
    pub(super) fn run(self) -> Result<Report> {
        let attack = self.house_rules.check(self.skill, self.bonus)?;
        let defender = |skill| self.house_rules.check(skill, self.bonus_defender);
        let (defence, target) = if let Some(check) = self.dodge.map(defender).transpose()? {
            (Defence::Dodge(check), format!("who dodges at {}", described(&check)))
        } else if let Some(check) = self.fight_back.map(defender).transpose()? {
            (Defence::FightBack(check), format!("who fights back at {}", described(&check)))
        } else {
            (Defence::Undefended, "who does nothing".to_owned())
        };
        let blows = Melee::new(attack, defence).distribution();
        let chance = |blow| Value::chance(blows.prob(&blow));
        let (skill, hit) = (described(&attack), Value::chance(blows.prob_that(|b| b.is_hit())));
        let countered = self.fight_back.map(|_| chance(Blow::CounterHit));
        Ok(Report::new(format!("Skill {skill} hits a target {target} with a chance of {hit}."))
            .field("hit", "The target is hit", hit)
            .field("extreme_hit", "...with an extreme success", chance(Blow::ExtremeHit))
            .field("counter_hit", "The attacker is hit", countered)
            .field("miss", "Nobody is hit", chance(Blow::Miss)))
    }
}

/// A burst of automatic fire, as BCDice's FAR rolls it
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  odds coc full-auto 70 --bullets 25 --malfunction 98
  odds coc full-auto 70 --bullets 30 --bonus 1 --stop hard --volley 4")]
pub(super) struct Automatic {
    /// The shooter's skill
    #[arg(value_parser = skill())]
    skill: u32,
    /// The bullets to fire
    #[arg(long, value_name = "N")]
    bullets: u32,
    /// The lowest roll that jams the gun
    #[arg(long, value_name = "N", default_value_t = 100)]
    malfunction: u32,
    /// The first volley's bonus dice, from -2 to 2
    #[arg(long, value_name = "N", default_value_t = 0)]
    bonus: i32,
    /// The last difficulty to attempt
    #[arg(long, default_value = "critical", value_parser = one_of(&DIFFICULTIES))]
    stop: Difficulty,
    /// The bullets in a volley, if fewer than a tenth of the skill
    #[arg(long, value_name = "N")]
    volley: Option<u32>,
}

impl Automatic {
    pub(super) fn run(self) -> Result<Report> {
        let gun = FullAuto::new(self.bullets, self.skill, self.malfunction)?;
        let gun = gun.with_bonus(self.bonus)?.with_stop(self.stop);
        let gun = self.volley.map_or(Ok(gun), |bullets| gun.with_volley(bullets))?;
        let bursts = gun.distribution();
        let hits = bursts.map(|burst| burst.hits() + burst.impales());
        let mean = Value::number(hits.mean());

        let report = Report::new(format!("{gun} hits with {mean} bullets on average."));
        let figures = burst_figures(&bursts).into_iter();
        let report = figures
            .fold(report.field("mean", "Mean hits", mean), |report, (key, label, value)| {
                report.field(key, label, value)
            });
        let rows = hits
            .iter()
            .map(|(&n, p)| [n.into(), Value::chance(p), Value::chance(hits.at_least(&n))]);
        let columns = [("outcome", "Hits"), ("p", "Exactly"), ("at_least", "At least")];
        Ok(report.table("outcomes", Table::new("", columns).rows(rows)))
    }
}
