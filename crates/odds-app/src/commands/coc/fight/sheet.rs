//! Reads a fighter from one line, such as `Ghoul hp=13 skill=40 damage=1d6 bonus=1d4`.

use prob_core::{
    message,
    text::{excerpt, narrow},
};
use trpg_dice::{
    Edition, Expression, Limits, Parser,
    fight::{Fight, Fighter, Stance, Weapon, damage_bonus},
};

use crate::{
    Choice, Problem,
    input::keyed::{Keyed, split},
    notation::problem_in_fixed_notation,
    problem::{Result, ensure},
    values::whole,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Key {
    HitPoints,
    Skill,
    Damage,
    Bonus,
    Str,
    Siz,
    Weapon,
    Attacks,
    Armour,
    Dex,
    Con,
    Dodge,
    Defence,
    Count,
}

/// Each key's own name, and then its other spellings.
const KEYS: [(Key, &[&str]); 14] = [
    (Key::HitPoints, &["hp", "耐久力"]),
    (Key::Skill, &["skill", "技能", "技能値"]),
    (Key::Damage, &["damage", "ダメージ"]),
    (Key::Bonus, &["bonus", "db", "ダメージボーナス", "ダメージ・ボーナス"]),
    (Key::Str, &["str"]),
    (Key::Siz, &["siz"]),
    (Key::Weapon, &["weapon", "武器"]),
    (Key::Attacks, &["attacks", "攻撃回数"]),
    (Key::Armour, &["armour", "armor", "装甲"]),
    (Key::Dex, &["dex"]),
    (Key::Con, &["con"]),
    (Key::Dodge, &["dodge", "回避"]),
    (Key::Defence, &["defence", "defense", "防御"]),
    (Key::Count, &["count", "数"]),
];

const WEAPONS: Choice<Weapon> = Choice(&[
    ("blunt", Weapon::Blunt),
    ("impaling", Weapon::Impaling),
    ("gun", Weapon::Gun),
    ("非貫通", Weapon::Blunt),
    ("貫通", Weapon::Impaling),
    ("銃", Weapon::Gun),
]);

pub(super) const STANCES: Choice<Stance> = Choice(&[
    ("dodge", Stance::Dodge),
    ("fight-back", Stance::FightBack),
    ("none", Stance::Undefended),
    ("回避", Stance::Dodge),
    ("応戦", Stance::FightBack),
    ("なし", Stance::Undefended),
]);

/// A person's highest characteristic in the 6th edition, from 3d6+3. The 7th edition's seldom go
/// below it.
const HIGHEST_SIXTH_CHARACTERISTIC: u32 = 21;

/// The fighters that one line stands for.
pub(super) struct Entry {
    pub(super) fighters: Vec<Fighter>,
    /// Whether, for a person, its characteristics look like the other edition's.
    pub(super) suits_other_edition: bool,
}

/// Reads a line. A fighter with no name is called `unnamed`, but a refusal quotes its line, since
/// the user has not seen that name yet.
pub(super) fn read(line: &str, unnamed: &str, edition: Edition) -> Result<Entry> {
    let (name, pairs) = split(line);
    let (name, subject) = if name.is_empty() {
        (unnamed, format!("`{}`", excerpt(line)))
    } else {
        (name, excerpt(name))
    };
    let read = FighterValues::new(&pairs, &KEYS).and_then(|values| {
        let (fighter, count) = (values.fighter(name, edition)?, values.count()?);
        let numbered = |number| {
            let mut one = fighter.clone();
            one.name = format!("{name} {number}");
            one
        };
        let fighters = if count == 1 { vec![fighter] } else { (1..=count).map(numbered).collect() };
        Ok(Entry { fighters, suits_other_edition: values.suits_other_edition(edition) })
    });
    read.map_err(|problem| problem.about(subject))
}

/// The values of one line.
type FighterValues<'a> = Keyed<'a, Key>;

impl FighterValues<'_> {
    fn count(&self) -> Result<u32> {
        let (value, low, high) =
            (self.get(Key::Count, whole)?.unwrap_or(1), 1, Fight::MAX_FIGHTERS);
        let refusal =
            message!("{value} is out of range; give from {low} to {high}", value, low, high);
        if (low..=high).contains(&value) {
            Ok(value)
        } else {
            Err(Problem::new(refusal).about("count".to_owned()))
        }
    }

    fn fighter(&self, name: &str, edition: Edition) -> Result<Fighter> {
        let number = |key| self.get(key, whole::<u32>);
        let missing = |key: &str| {
            Problem::new(message!("`{key}` is missing", key))
                .with_hint(message!("write it as in `Ghoul hp=13 skill=40 damage=1d6`"))
        };
        let (hit_points, skill, damage) =
            (number(Key::HitPoints)?, number(Key::Skill)?, self.get(Key::Damage, dice)?);
        let hit_points = hit_points.ok_or_else(|| missing("hp"))?;
        let skill = skill.ok_or_else(|| missing("skill"))?;
        let damage = damage.ok_or_else(|| missing("damage"))?;
        let mut fighter = Fighter::new(edition, name, hit_points, skill, damage);
        fighter.weapon =
            self.get(Key::Weapon, |name| WEAPONS.read(name))?.unwrap_or(fighter.weapon);
        fighter.bonus = self.bonus(edition, fighter.weapon)?;
        fighter.attacks = number(Key::Attacks)?.unwrap_or(fighter.attacks);
        fighter.armour = number(Key::Armour)?.unwrap_or(fighter.armour);
        fighter.dex = number(Key::Dex)?.unwrap_or(fighter.dex);
        fighter.con = number(Key::Con)?.unwrap_or(fighter.con);
        fighter.dodge = number(Key::Dodge)?.unwrap_or(Fighter::base_dodge(edition, fighter.dex));
        if self.has(Key::Dodge) || (fighter.weapon == Weapon::Gun && edition == Edition::Seventh) {
            fighter.stance = Stance::Dodge;
        }
        fighter.stance =
            self.get(Key::Defence, |name| STANCES.read(name))?.unwrap_or(fighter.stance);
        Ok(fighter)
    }

    fn suits_other_edition(&self, edition: Edition) -> bool {
        let given = [Key::Str, Key::Siz, Key::Dex, Key::Con].map(|key| self.get(key, whole::<u32>));
        let highest = given.into_iter().flatten().flatten().max();
        highest
            .is_some_and(|it| (it <= HIGHEST_SIXTH_CHARACTERISTIC) != (edition == Edition::Sixth))
    }

    /// The damage bonus, as it was written or as STR and SIZ give it.
    fn bonus(&self, edition: Edition, weapon: Weapon) -> Result<Option<Expression>> {
        let build = (self.get(Key::Str, whole::<u32>)?, self.get(Key::Siz, whole::<u32>)?);
        let is_none = |text: &str| text == "なし" || text.eq_ignore_ascii_case("none");
        let written = self.get(Key::Bonus, |text| dice(if is_none(text) { "0" } else { text }))?;
        let bonus = match (written, build) {
            (bonus, (None, None)) => bonus,
            (None, (Some(strength), Some(size))) => {
                Some(damage_bonus(edition, strength.saturating_add(size))?)
            }
            _ => return Err(message!("give either `bonus`, or both `str` and `siz`").into()),
        };
        // Strength adds nothing to a bullet.
        Ok(bonus.filter(|_| weapon != Weapon::Gun))
    }
}

/// Reads the dice of a damage or a damage bonus.
fn dice(text: &str) -> Result<Expression> {
    let narrowed = narrow(text).to_ascii_lowercase();
    ensure!(
        !narrowed.contains("db"),
        message!("the damage bonus is added for you; give it apart, as in `damage=1d6 bonus=1d4`")
    );
    // The rulebook writes a shotgun's damage at each range with `/` between. That is no division.
    ensure!(
        !narrowed.split('/').skip(1).any(|divisor| divisor.contains('d')),
        message!("this is the damage at several ranges; give it for one, as in `damage=2d6`")
    );
    let parser = Parser::new().with_limits(Limits::for_bots());
    let problem = |error| problem_in_fixed_notation(text, &error);
    // Elsewhere this would be a comment, but here it is a key that has lost its `=`.
    if let Some(words) = parser.line(text).map_err(problem)?.comment() {
        let cause = message!("`{words}` is not part of the dice", words = excerpt(words));
        return Err(Problem::new(cause)
            .with_hint(message!("give each value a key, as in `weapon=impaling`")));
    }
    parser.expression(text).map_err(problem)
}
