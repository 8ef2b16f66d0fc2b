//! A player who tries every move and every purchase, on shops enumerated copy by copy.
//!
//! It shares nothing with the solvers but the plain shop. It counts gold and not wealth, and buys XP
//! one purchase at a time.

use std::collections::BTreeMap;

use autochess::{
    Dist, Position, Rules, ShopRules, Slot, Strategy, Want,
    prob_core::{Ratio, enumerate, ratio},
};

pub(crate) const REROLL: u32 = 2;
const EGG_GOLD: u32 = 2;
const XP_TO_LEAVE: u32 = 5;
const XP_PER_PURCHASE: u32 = 2;
const XP_GOLD: u32 = 1;
const FREE_XP: u32 = 1;
const INCOME: u32 = 1;
const INTEREST_EVERY: u32 = 3;
const INTEREST_CAP: u32 = 2;
const TOP_LEVEL: u32 = 3;

#[derive(Clone, Debug)]
pub(crate) struct Game {
    pub(crate) slots: u32,
    pub(crate) copies: u32,
    pub(crate) wants: Vec<Want>,
    pub(crate) needed: u32,
    pub(crate) others: u32,
    pub(crate) egg: bool,
}

impl Game {
    pub(crate) fn rules(&self, more: &str) -> ShopRules {
        let Self { slots, copies, .. } = self;
        ShopRules::from_toml(&format!(
            "format = 1\n{more}\nslots = {slots}\nreroll_gold = {REROLL}\n\
             copies = {{ 1 = {copies}, 2 = {copies} }}\nunits = {{ 1 = 3, 2 = 2 }}\n\
             odds_percent = {{ 1 = [100, 0], 2 = ['2/3', '1/3'], 3 = [25, 75] }}\n\
             egg = {{ slot_percent = 10, gold = {EGG_GOLD} }}\n\
             xp = {{ to_leave = {{ 1 = {XP_TO_LEAVE}, 2 = {XP_TO_LEAVE} }}, per_purchase = {XP_PER_PURCHASE}, \
                     purchase_gold = {XP_GOLD}, free_per_round = {FREE_XP} }}\n\
             income = {{ per_round = {INCOME}, interest_every = {INTEREST_EVERY}, interest_cap = {INTEREST_CAP} }}"
        ))
        .unwrap()
    }

    /// The position after these purchases.
    pub(crate) fn position(&self, level: u32, bought: &[u32]) -> Position {
        let after = |(index, want): (usize, &Want)| {
            want.with_taken(want.taken + bought.get(index).unwrap_or(&0))
        };
        let position = self
            .wants
            .iter()
            .enumerate()
            .map(after)
            .fold(Position::new(level), Position::with_want);
        let position = position.with_others(1, self.others).with_needed(self.needed);
        if self.egg { position.with_egg() } else { position }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Player {
    pub(crate) rounds_left: u32,
    /// From the start of level 1.
    pub(crate) xp: u32,
    pub(crate) gold: u32,
    /// The copies of each want, and then the eggs.
    pub(crate) bought: Vec<u32>,
}

impl Player {
    pub(crate) fn new(game: &Game, level: u32, xp: u32, gold: u32, rounds: u32) -> Self {
        let bought = vec![0; game.wants.len() + 1];
        Self { rounds_left: rounds - 1, xp: (level - 1) * XP_TO_LEAVE + xp, gold, bought }
    }

    pub(crate) fn level(&self) -> u32 {
        TOP_LEVEL.min(1 + self.xp / XP_TO_LEAVE)
    }

    pub(crate) fn with_more_xp(&self) -> Option<Self> {
        let gold = self.gold.checked_sub(XP_GOLD).filter(|_| self.level() < TOP_LEVEL)?;
        Some(Self { gold, xp: self.xp + XP_PER_PURCHASE, ..self.clone() })
    }
}

pub(crate) struct BruteForce<'a> {
    game: &'a Game,
    rules: ShopRules,
    strategy: Strategy,
    shops: BTreeMap<(u32, Vec<u32>), Dist<Vec<usize>>>,
    values: BTreeMap<Player, Ratio>,
}

impl<'a> BruteForce<'a> {
    pub(crate) fn new(game: &'a Game, strategy: Strategy) -> Self {
        Self {
            game,
            rules: game.rules(""),
            strategy,
            shops: BTreeMap::new(),
            values: BTreeMap::new(),
        }
    }

    /// The least that the missing copies of enough wants add up to, at these prices.
    fn cheapest(&self, player: &Player, price: impl Fn(&Want) -> u32) -> u32 {
        let wants = &self.game.wants;
        let sets = (0..1_u32 << wants.len()).filter(|set| set.count_ones() == self.game.needed);
        let missing = |i: usize| wants[i].need.saturating_sub(player.bought[i]) * price(&wants[i]);
        sets.map(|set| (0..wants.len()).filter(|i| set >> i & 1 == 1).map(missing).sum())
            .min()
            .unwrap()
    }

    pub(crate) fn value(&mut self, player: &Player) -> Ratio {
        if self.cheapest(player, |_| 1) <= player.bought[self.game.wants.len()] {
            return ratio(1, 1);
        }
        if let Some(known) = self.values.get(player) {
            return known.clone();
        }
        let reserve = match self.strategy {
            Strategy::SlowRoll => Some(INTEREST_EVERY * INTEREST_CAP),
            Strategy::AllIn => Some(self.cheapest(player, |want| want.cost)),
            _ => None,
        };
        let reserve = reserve.filter(|_| player.rounds_left > 0);
        let rolls = player.gold >= REROLL + reserve.unwrap_or(0);
        let mut best = ratio(0, 1);
        if rolls {
            best = self.shop(&Player { gold: player.gold - REROLL, ..player.clone() });
        }
        if player.rounds_left > 0 && !(rolls && reserve.is_some()) {
            best = best.max(self.shop(&Player {
                rounds_left: player.rounds_left - 1,
                xp: player.xp + FREE_XP,
                gold: player.gold + INCOME + INTEREST_CAP.min(player.gold / INTEREST_EVERY),
                bought: player.bought.clone(),
            }));
        }
        if let Some(richer) = player.with_more_xp().filter(|_| self.strategy == Strategy::Best) {
            best = best.max(self.value(&richer));
        }
        self.values.insert(player.clone(), best.clone());
        best
    }

    fn shop(&mut self, player: &Player) -> Ratio {
        let eggs = self.game.wants.len();
        let shop = self
            .shops
            .entry((player.level(), player.bought[..eggs].to_vec()))
            .or_insert_with(|| {
                let roll_down = self
                    .rules
                    .roll_down(&self.game.position(player.level(), &player.bought))
                    .unwrap();
                let wanted = |slot| match slot {
                    Slot::Wanted(want) => Some(want as usize - 1),
                    Slot::Egg => Some(eggs),
                    _ => None,
                };
                enumerate(|chance| roll_down.deal(chance).into_iter().filter_map(wanted).collect())
                    .unwrap()
            });
        shop.clone().expect(|shown| self.purchase(player, shown))
    }

    fn purchase(&mut self, player: &Player, shown: &[usize]) -> Ratio {
        let Some((&index, rest)) = shown.split_first() else { return self.value(player) };
        let (price, need) =
            self.game.wants.get(index).map_or((EGG_GOLD, u32::MAX), |w| (w.cost, w.need));
        let mut best = self.purchase(player, rest);
        if price <= player.gold && player.bought[index] < need {
            let mut buyer = Player { gold: player.gold - price, ..player.clone() };
            buyer.bought[index] += 1;
            best = best.max(self.purchase(&buyer, rest));
        }
        best
    }
}
