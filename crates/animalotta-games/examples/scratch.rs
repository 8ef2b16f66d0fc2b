#![allow(warnings, clippy::all, clippy::pedantic)]
use animalotta_games::prob_core::Sampler;
use animalotta_games::*;
use std::hint::black_box;
use std::time::Instant;
fn best(units: u32, mut f: impl FnMut()) -> f64 {
    let t0 = Instant::now();
    let mut b = 1e18f64;
    while t0.elapsed().as_millis() < 400 {
        let t = Instant::now();
        f();
        b = b.min(t.elapsed().as_nanos() as f64 / units as f64);
    }
    b
}
fn race<G: Game + Rules>(name: &str) {
    let g = G::preset(name).unwrap();
    let mut s = Sampler::new(1);
    let mut v = Vec::new();
    let p = best(512, || {
        v.clear();
        for _ in 0..512 {
            v.push(g.play(&g.deal(&mut s)));
        }
        black_box(&v);
    });
    let k = best(4096, || {
        v.clear();
        g.sample(&mut s, Instructions::detect(), 4096, |o| v.push(o));
        black_box(&v);
    });
    let q = best(4096, || {
        v.clear();
        g.sample(&mut s, Instructions::PORTABLE, 4096, |o| v.push(o));
        black_box(&v);
    });
    let sim = Simulation::new(1, 1 << 17).unwrap().on_threads(1).unwrap();
    let w = best(1 << 17, || {
        black_box(g.simulate(&sim));
    });
    println!("{name}: plain {p:.1} kernel {k:.1} ({:.1}x) portable {q:.1} simulate {w:.1}", p / k);
}
fn solve<S: Solver>(name: &str, g: &S, ps: Vec<S::Position>) {
    let n = ps.len() as u32;
    let p = best(n, || {
        for p in &ps {
            black_box(g.solve_plainly(p, Objective::MeanPay));
        }
    });
    let k = best(n, || {
        for p in &ps {
            black_box(g.solve(p, Objective::MeanPay));
        }
    });
    let a = best(n, || {
        for p in &ps {
            black_box(g.solve(p, Objective::AtLeast(Pay::times(3))));
        }
    });
    println!("{name}: plain {p:.0} fast {k:.0} ({:.0}x) at-least {a:.0}", p / k);
}
fn print(name: &str, f: impl FnOnce() -> Measures) {
    let t = Instant::now();
    let m = f();
    let v = |q: &Option<Quantity>| q.as_ref().map(|q| q.value());
    println!(
        "== {name} {:?} po {:.5?} win {:.5} apple {:.5?} stars {:.4?} sd {:.3?}",
        t.elapsed(),
        v(&m.payout_rate),
        m.win_rate.value(),
        v(&m.apple_rate),
        v(&m.stars),
        v(&m.volatility)
    );
    print!("  ");
    for q in &m.quests {
        print!(" {} {:.7}", q.name, q.chance.value());
    }
    println!();
    for b in &m.breakdowns {
        print!("   {}:", b.name);
        for (c, q) in &b.cases {
            if b.cases.len() < 20 || c.ends_with('0') {
                print!(" {c}={:.6}", q.value());
            }
        }
        println!();
    }
}
fn main() {
    let a = std::env::args().nth(1).unwrap();
    let mut s = Sampler::new(1);
    if a == "all" {
        let sim = Simulation::new(1, 1_000_000).unwrap();
        let mut seen = vec![];
        for g in GAMES {
            for p in g.presets() {
                if seen.contains(&p.name()) {
                    continue;
                }
                seen.push(p.name());
                if p.name().ends_with("bar") {
                    continue;
                }
                print(p.name(), || g.preset(p.name()).unwrap().measures(&sim));
            }
        }
        for n in ["anima-tree", "heaven-tree"] {
            for j in [2, 3] {
                print(n, || tree::Tree::preset(n).unwrap().with_jump(j).unwrap().measures(&sim));
            }
        }
        for c in [1, 2, 5, 8] {
            let m = garden::BingoGarden::preset("bingo-garden")
                .unwrap()
                .on_card(c)
                .unwrap()
                .measures(&sim);
            println!("{c} {}", m.top_prize().unwrap().chance.value() * 60568200.);
        }
    }
    let on = |n: &str| a == "speed" || a == n;
    if on("honey") {
        race::<honey::Honey>("honey-eight");
    }
    if on("fancy") {
        race::<flower::FancyFlower>("fancy-flower");
        race::<flower::HappyFlower>("happy-flower");
    }
    if on("bomber") {
        race::<bomber::ChainBomber>("chain-bomber");
    }
    if on("solve") {
        let g = elixir::BingoElixir::preset("bingo-elixir").unwrap();
        solve("elixir", &g, (0..16).map(|_| g.deal(&mut s).position()).collect());
        let g = garden::BingoGarden::preset("bingo-garden").unwrap();
        solve("garden", &g, (0..16).map(|_| g.deal(&mut s).position()).collect());
        let g = balloon::BingoBalloon::preset("bingo-balloon").unwrap().with_balloons(4).unwrap();
        solve("balloon", &g, (0..1).map(|_| g.deal(&mut s).position()).collect());
    }
    if a == "prof" {
        let n = std::env::args().nth(2).unwrap();
        let sim = Simulation::new(1, std::env::args().nth(3).unwrap().parse().unwrap())
            .unwrap()
            .on_threads(1)
            .unwrap();
        print(&n, || Listing::find(&n).unwrap().game().measures(&sim));
    }
}
