//! The error of a mean that is worked out from several strata, by the delta method.
//!
//! Each stratum gives one independent sample of rounds. Near its true value, the mean moves as a sum
//! of averages, one for each sample. What a round puts into its sample's average is its *influence*:
//! at the simplest, the round's value times its stratum's chance. So the mean's variance is
//! `Σ variance(influences) / rounds`, over the samples.

use prob_core::{Estimate, is_skewed};

/// The influences in one sample, each with the number of rounds that have it.
pub(super) type Influences = Vec<(f64, f64)>;

/// A mean with its interval. It is rough if the influences are skewed or their spread is unknown.
pub(super) fn estimate(mean: f64, samples: &[Influences], trials: u64) -> Estimate {
    let stderr = samples.iter().map(variance_of_mean).sum::<f64>().sqrt();
    Estimate::normal(mean, stderr, trials).rough_if(stderr.is_infinite() || is_skewed(samples))
}

fn variance_of_mean(sample: &Influences) -> f64 {
    let size: f64 = sample.iter().map(|(_, count)| count).sum();
    // Measuring from one of the values gives a constant no spread at all, in spite of rounding.
    let origin = sample.first().map_or(0.0, |&(value, _)| value);
    let offsets = sample.iter().map(|(value, count)| (value - origin) * count);
    let centre = origin + offsets.sum::<f64>() / size;
    let spread: f64 = sample.iter().map(|(value, count)| count * (value - centre).powi(2)).sum();
    if size < 2.0 { f64::INFINITY } else { spread / size / (size - 1.0) }
}
