//! Holds an outsider's shop against ours, and finds the usual bug: a pool that does not shrink.
//!
//! Run it with `cargo run -p autochess --example your_shop`.

use autochess::{
    Budget,
    prob_core::{Chance, laws::Laws},
    strategies::{SmallShop, small_shops},
};

/// The needed copies that one shop of yours shows.
fn your_shop(shop: &SmallShop, pool_shrinks: bool, chance: &mut impl Chance) -> u32 {
    let mut wanted = shop.copies - shop.want.taken;
    let mut others = (shop.units - 1) * shop.copies;
    let mut found = 0;
    for _ in 0..shop.slots {
        if chance.happens(shop.percent, 100) && wanted + others > 0 {
            let hit = chance.happens(wanted, wanted + others);
            found += u32::from(hit);
            *(if hit { &mut wanted } else { &mut others }) -= u32::from(pool_shrinks);
        }
    }
    found.min(shop.want.need)
}

fn main() {
    let ours = |shop: &SmallShop| {
        let roll_down = shop.rules().unwrap().roll_down(&shop.position()).unwrap();
        roll_down.hauls(Budget::Shops(1)).unwrap().map(|haul| haul.copies[0])
    };
    let check = |pool_shrinks| {
        Laws::default().same_distribution(small_shops(), ours, |shop, chance| {
            your_shop(shop, pool_shrinks, chance)
        })
    };
    check(true).unwrap();
    println!("a pool that shrinks: exactly the same distribution");
    println!("a pool that does not: {}", check(false).unwrap_err());
}

#[test]
fn the_right_shop_passes_and_the_wrong_one_fails() {
    main();
}
