//! The Auto Chess article's tables, by its own formula and by the exact model.

use anyhow::{Context, Result, ensure};
use autochess::{Budget, Position, Purse, ShopRules, Strategy, Want, article};
use odds_app::views::shops::{Grid, gold_curves};
use odds_report::{Table, Value, number::significant};
use prob_core::{Chance, Geometric, Pool, Prob, Quantity, Ratio, enumerate, ratio, rules::Rules};

use crate::page::Page;

/// For each cost, the players left and the other copies that each holds, as the article sets them.
const LOBBY: [Holders; 5] = [
    Holders { players: 10, each: 9 },
    Holders { players: 10, each: 9 },
    Holders { players: 10, each: 9 },
    Holders { players: 10, each: 6 },
    Holders { players: 6, each: 1 },
];
/// The players that the game really has.
const PLAYERS: u32 = 8;

/// Who holds copies of a cost's other units: so many players, with so many copies each.
#[derive(Clone, Copy)]
struct Holders {
    players: u32,
    each: u32,
}

/// A unit of some cost, at some level, with some of its copies taken.
#[derive(Clone, Copy)]
struct Case {
    cost: u32,
    level: u32,
    taken: u32,
    /// The copies taken of the cost's other units.
    others: u32,
}

impl Case {
    /// A case in the article's own lobby.
    fn new(cost: u32, level: u32, taken: u32) -> Self {
        let Holders { players, each } = LOBBY[cost as usize - 1];
        Self { cost, level, taken, others: players * each }
    }

    /// What the article's formula gives for one shop.
    fn formula(self, rules: &ShopRules) -> Result<Ratio, autochess::Error> {
        article::per_shop(rules, self.level, self.cost, self.taken, self.others)
    }

    fn position(self, need: u32) -> Position {
        Position::new(self.level)
            .with_want(Want::new(self.cost, need).with_taken(self.taken))
            .with_others(self.cost, self.others)
    }

    /// The exact chance that one shop shows the unit.
    fn exact(self, rules: &ShopRules) -> Result<Prob> {
        in_one_shop(rules, &self.position(1))
    }
}

fn in_one_shop(rules: &ShopRules, position: &Position) -> Result<Prob> {
    let chance = rules.roll_down(position)?.success(Budget::Shops(1))?;
    Ok(chance.as_exact().context("one shop is exact")?.clone().try_into()?)
}

pub(super) fn build(page: &mut Page) -> Result<()> {
    let rules = ShopRules::preset("autochess-0.4")?;
    page.text(
        "The article's tables and charts are images that we do not have, and it states no formula. This one gives \
         every figure that its text quotes:\n\n\
         \x20   5 x odds x (copies - taken) / (units x copies - other copies taken)\n\n\
         That is a mean number of copies and not a chance, which overstates; and it leaves the taken \
         copies in the denominator, which understates. Each table here sets it beside the exact \
         chance that a shop shows the unit. Both use the article's lobby: 90, 90, 90, 60 and 6 other \
         copies taken at costs 1 to 5.",
    );
    rule_tables(page, &rules)?;
    quoted_figures(page, &rules)?;
    first_shop(page, &rules)?;
    budgets(page, &rules)?;
    pairs(page, &rules)?;
    six_or_seven(page, &rules)?;
    strange_egg(page, &rules)?;
    by_cost(page, &rules)?;
    grids(page, &rules)
}

fn rule_tables(page: &mut Page, rules: &ShopRules) -> Result<()> {
    page.heading("The rules");
    let mut pools = Table::new([
        ("cost", "Cost"),
        ("units", "Units"),
        ("copies", "Copies of each"),
        ("total", "In all"),
    ]);
    for cost in rules.costs() {
        let (units, copies) = (rules.units(cost)?, rules.copies(cost)?);
        pools = pools.row([cost, units, copies, units * copies].map(Value::from));
        page.figure(&format!("autochess.pool.{cost}"), Value::number(ratio(units * copies, 1)));
    }
    page.table("pools", &pools);
    let costs = rules.costs().map(|cost| (format!("cost_{cost}"), format!("Cost {cost}")));
    let mut odds = Table::new([("level".into(), "Level".into())].into_iter().chain(costs));
    for level in rules.levels() {
        let row = rules.costs().map(|cost| Ok(Value::rate(rules.odds(level, cost)?)));
        odds = odds.row([Ok(level.into())].into_iter().chain(row).collect::<Result<Vec<_>>>()?);
    }
    page.table("odds", &odds);
    page.text("Both tables are the article's own, and are sound: every row sums to 100%.");
    Ok(())
}

fn quoted_figures(page: &mut Page, rules: &ShopRules) -> Result<()> {
    page.heading("The figures that it quotes");
    page.text("The article seats ten players, but the game has eight. The last column has eight.");
    let columns = [
        ("cost", "Cost"),
        ("level", "Level"),
        ("taken", "Taken"),
        ("formula", "Its formula"),
        ("exact", "Exact"),
        ("eight_players", "Exact, eight players"),
    ];
    let mut table = Table::new(columns);
    for (cost, level, taken) in
        [(3, 8, 0), (1, 6, 17), (1, 7, 17), (1, 8, 17), (4, 8, 8), (5, 10, 8), (5, 8, 0), (3, 5, 2)]
    {
        let case = Case::new(cost, level, taken);
        let Holders { players, each } = LOBBY[cost as usize - 1];
        let eight = Case { others: players.min(PLAYERS) * each, ..case };
        let formula = Value::rate(case.formula(rules)?);
        page.figure(&format!("autochess.cost-{cost}.level-{level}.taken-{taken}"), formula.clone());
        let [exact, eight] = [case.exact(rules)?, eight.exact(rules)?].map(Value::rate);
        table = table.row([cost.into(), level.into(), taken.into(), formula, exact, eight]);
    }
    page.table("quoted", &table);
    page.figure("autochess.players", Value::number(ratio(PLAYERS, 1)));
    let gain = Case::new(4, 10, 0).formula(rules)? / Case::new(4, 8, 0).formula(rules)?;
    page.figure("autochess.cost-4.level-10-over-8", Value::number(gain));
    Ok(())
}

fn first_shop(page: &mut Page, rules: &ShopRules) -> Result<()> {
    page.heading("The first shop");
    page.text("The article takes powers of 5/12, which are not the chance of anything.");
    let case = Case { others: 0, ..Case::new(1, 1, 0) };
    // With one cost on offer, a shop is a hand of cards from a deck of that cost's units.
    ensure!(
        *rules.odds(case.level, case.cost)?.as_ratio() == ratio(1, 1),
        "the first shop has one cost"
    );
    let copies = rules.copies(case.cost)?;
    let deck = (0..rules.units(case.cost)?).map(|unit| (unit, copies));
    let shop = Pool::hands([rules.slots(case.level)?], deck)?;
    let most_alike =
        enumerate(|chance| chance.fold_from_highest(&shop, 0, |most, _, [count]| count.max(most)))?;
    let columns = [
        ("copies", "Copies, at least"),
        ("formula", "Its formula"),
        ("given_unit", "Of a given unit"),
        ("any_unit", "Of any unit"),
    ];
    let mut table = Table::new(columns);
    for copies in 1..=3_u32 {
        let formula = Value::rate(case.formula(rules)?.pow(copies as i32));
        let given = Value::chance(in_one_shop(rules, &case.position(copies))?);
        page.figure(&format!("autochess.first-shop.{copies}"), formula.clone());
        page.figure(&format!("autochess.first-shop.{copies}.exact"), given.clone());
        table =
            table.row([copies.into(), formula, given, Value::chance(most_alike.at_least(&copies))]);
    }
    page.table("first-shop", &table);
    page.figure("autochess.first-shop.triple", Value::chance(most_alike.at_least(&3)));
    Ok(())
}

fn budgets(page: &mut Page, rules: &ShopRules) -> Result<()> {
    page.heading("A mean is not a budget");
    let columns = [
        ("cost", "Cost"),
        ("shops", "The article's shops"),
        ("p", "Chance in that many"),
        ("shops_for_90", "Shops for 90%"),
    ];
    let mut table = Table::new(columns);
    for (case, shops) in
        [(Case::new(1, 8, 17), 15_u32), (Case::new(4, 8, 8), 20), (Case::new(5, 10, 8), 100)]
    {
        let wait = Geometric::new(case.exact(rules)?)?;
        table = table.row([
            case.cost.into(),
            shops.into(),
            Value::chance(wait.at_most(shops)),
            wait.quantile(&"90%".parse()?).into(),
        ]);
        page.figure(
            &format!("autochess.shops.cost-{}", case.cost),
            Value::number(case.formula(rules)?.recip()),
        );
    }
    page.table("budgets", &table);
    Ok(())
}

fn pairs(page: &mut Page, rules: &ShopRules) -> Result<()> {
    page.heading("Three or four pairs");
    page.text(
        "The article says that pairs at 10% each come to about 40% for three, and over 50% for four. \
         Here each is a 3-cost at level 8 with 6 copies taken, which its formula puts at exactly 10%.",
    );
    let case = Case::new(3, 8, 6);
    let mut table = Table::new([("pairs", "Pairs"), ("p", "Chance that a shop completes one")]);
    for pairs in 1..=4 {
        // The other pairs' copies are among the article's 90, so the pool is the same size each time.
        let wants = (0..pairs).map(|_| Want::new(case.cost, 1).with_taken(case.taken));
        let position = wants.fold(Position::new(case.level), Position::with_want).with_needed(1);
        let position = position.with_others(case.cost, case.others - (pairs - 1) * case.taken);
        let chance = Value::chance(in_one_shop(rules, &position)?);
        if pairs >= 3 {
            page.figure(&format!("autochess.pairs.{pairs}"), chance.clone());
        }
        table = table.row([pairs.into(), chance]);
    }
    page.table("pairs", &table);
    Ok(())
}

fn six_or_seven(page: &mut Page, rules: &ShopRules) -> Result<()> {
    page.heading("Roll at 6, or save for 7?");
    page.text(
        "The article asks this of a 1-cost with 17 copies taken, and leans to saving. Here the player \
         is at level 6 with 45 gold and no XP, and needs 4 more copies. Saving is right: a few rounds \
         of interest are worth more than the odds that level 7 loses. But the level itself \
         costs 20 gold, so buy it for the fights and not for the shop. The economy is assumed, and \
         no health is counted.",
    );
    let strategies = [
        (Strategy::AllIn, 6, "all_in", "Roll at 6, in every round"),
        (Strategy::SlowRoll, 6, "slow_roll", "Save, then roll at 6"),
        (Strategy::SlowRoll, 7, "slow_roll_at_7", "The same at 7, were it free"),
        (Strategy::LevelNow, 6, "level_now", "Buy 7, save, then roll"),
        (Strategy::Best, 6, "best", "Best play"),
    ];
    let columns = strategies.map(|(.., key, label)| (key, label));
    let mut table = Table::new([("rounds", "Within rounds")].into_iter().chain(columns));
    for rounds in [1_u32, 3, 5, 8] {
        let mut row = vec![rounds.into()];
        for (strategy, level, ..) in strategies {
            let position = Case::new(1, level, 17).position(4);
            let plan = rules.plan(&position, Purse::new(45).with_rounds(rounds), strategy)?;
            row.push(Value::chance(plan.success()?));
        }
        table = table.row(row);
    }
    page.table("six-or-seven", &table);
    Ok(())
}

fn strange_egg(page: &mut Page, rules: &ShopRules) -> Result<()> {
    page.heading("The Strange Egg");
    page.text(
        "The article says that the egg is the faster way to a three-star 5-cost. That holds for the \
         last copy. Over all nine, at level 10, the egg about halves the gold. The egg is assumed to \
         take 0.3% of the slots, and to cost 5. It can be one of the three in any merge.",
    );
    let last_copy =
        |taken| Position::new(10).with_want(Want::new(5, 1).with_taken(taken).with_owned(8));
    let egg_alone = last_copy(10).with_egg();
    page.figure("autochess.egg", Value::chance(in_one_shop(rules, &egg_alone)?));
    let (last, nine) =
        (last_copy(8).with_others(5, Case::new(5, 10, 8).others), Case::new(5, 10, 0).position(9));
    let mut table =
        Table::new([("goal", "Goal"), ("mean", "Mean gold"), ("gold_for_90", "Gold for 90%")]);
    let mut curves: Vec<Vec<Quantity>> = Vec::new();
    for (name, position) in [
        ("The last copy, without the egg", last.clone()),
        ("The last copy, as an egg", egg_alone),
        ("The last copy, either way", last.with_egg()),
        ("Nine copies, without the egg", nine.clone()),
        ("Nine copies, with the egg", nine.with_egg()),
    ] {
        let needed = rules.roll_down(&position)?.gold_needed()?.context("the goal can be met")?;
        let figures = [needed.mean().cloned(), needed.gold_for(&"90%".parse()?)];
        table = table.row(
            [name.into()].into_iter().chain(figures.map(|gold| gold.map(Value::number).into())),
        );
        curves.push(needed.curve().iter().take(1201).cloned().collect());
    }
    page.table("egg", &table);
    let nine_copies =
        ["Without the egg", "With the egg"].into_iter().zip(curves[3..].iter().map(Vec::as_slice));
    page.chart(
        "egg",
        gold_curves("Auto Chess 0.4: nine copies of a 5-cost at level 10", nine_copies),
    )
}

fn by_cost(page: &mut Page, rules: &ShopRules) -> Result<()> {
    page.heading("By cost, at 2, 8 and 17 copies taken");
    page.text("At level 8, but level 10 for cost 5, as in the article.");
    let columns =
        [("cost", "Cost"), ("taken", "Taken"), ("formula", "Its formula"), ("exact", "Exact")];
    let mut table = Table::new(columns);
    for cost in rules.costs() {
        for taken in [2, 8, 17] {
            // A pool with fewer copies than that is simply empty.
            let case =
                Case::new(cost, if cost == 5 { 10 } else { 8 }, taken.min(rules.copies(cost)?));
            table = table.row([
                cost.into(),
                taken.into(),
                Value::rate(case.formula(rules)?),
                Value::rate(case.exact(rules)?),
            ]);
        }
    }
    page.table("by-cost", &table);
    Ok(())
}

fn grids(page: &mut Page, rules: &ShopRules) -> Result<()> {
    let mut errors = Vec::new();
    for cost in rules.costs() {
        page.heading(&format!("Cost {cost}, by level and copies taken"));
        let formula = Grid::new(rules, cost, |level, taken| {
            Ok(Case::new(cost, level, taken).formula(rules)?.into())
        })?;
        let exact = Grid::per_shop(rules, cost, Case::new(cost, 1, 0).others)?;
        for (name, title, grid) in
            [("formula", "the article's formula", &formula), ("exact", "the exact chance", &exact)]
        {
            let title = format!("Auto Chess 0.4, cost {cost}: {title}");
            page.chart(
                &format!("cost-{cost}-{name}-map"),
                grid.heat_map(format!("{title}, in %")),
            )?;
            page.chart(&format!("cost-{cost}-{name}-lines"), grid.lines(title))?;
        }
        let mut table = Table::new([
            ("level", "Level"),
            ("taken", "Taken"),
            ("formula", "Formula"),
            ("exact", "Exact"),
        ])
        .titled("both, cell by cell");
        for ((level, taken, formula), (.., exact)) in formula.iter().zip(exact.iter()) {
            table = table.row([
                level.into(),
                taken.into(),
                Value::rate(formula.clone()),
                Value::rate(exact.clone()),
            ]);
            if let (Some(formula), Some(exact), false) =
                (formula.as_exact(), exact.as_exact(), rules.odds(level, cost)?.is_zero())
            {
                errors.push((formula - exact, level));
            }
        }
        page.data(&format!("cost-{cost}"), &table);
    }

    page.heading("How far off the formula is");
    errors.sort();
    let point = ratio(1, 100);
    let count = |from_level| {
        let cells = errors.iter().filter(move |(_, level)| *level >= from_level);
        format!(
            "{} of {}",
            cells.clone().filter(|(error, _)| *error > point || *error < -&point).count(),
            cells.count()
        )
    };
    let [lowest, highest] = [&errors[0].0, &errors[errors.len() - 1].0];
    let [low, high] =
        [lowest, highest].map(|error| significant(100.0 * prob_core::to_f64(error), 2));
    page.text(format!(
        "Its two errors mostly cancel. Of the cells with any odds, {} miss the article's own tolerance \
         of one point, and the errors run from {low} to +{high} points. From level 6 up only {} do, \
         so its advice for the middle of the game survives.",
        count(1),
        count(6),
    ));
    page.figure("autochess.tolerance", Value::rate(highest.clone()));
    Ok(())
}
