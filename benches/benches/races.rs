//! Every race under criterion, one group for each domain:
//! `cargo bench -p benches --features criterion -- dice`.

use benches::{Baseline, DOMAINS, Work};
use criterion::{Criterion, Throughput};

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    for (domain, races) in DOMAINS {
        let mut group = criterion.benchmark_group(domain);
        for race in races() {
            let mut time = |side: &str, mut work: Work| {
                group.throughput(Throughput::Elements(work.units()));
                group.bench_function(format!("{}/{side}", race.name), |b| b.iter(|| work.run()));
            };
            time("ours", race.ours);
            for baseline in race.baselines {
                match baseline {
                    Baseline::Slower { label, work, .. } => time(label, work),
                    Baseline::Tenth { work, .. } => time("a tenth of the size", work),
                }
            }
            if let Some(words) = race.words {
                time("random words", words);
            }
        }
        group.finish();
    }
    criterion.final_summary();
}
