//! A number together with how it is known.

use super::{Prob, Ratio, to_f64};
use crate::Estimate;

/// A number that says what it is.
///
/// With the `serde` feature it serializes as one of:
///
/// ```json
/// {"value": 0.371428, "exact": "13/35"}
/// {"value": 0.509, "tolerance": 1e-9}
/// {"value": 0.784, "stderr": 0.001, "ci95": [0.782, 0.786], "trials": 1000000}
/// {"value": 0.289, "published": true}
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum Quantity {
    /// An exact fraction.
    Exact(Ratio),
    /// The result of deterministic floating-point arithmetic.
    Approximate {
        /// The computed value.
        value: f64,
        /// The true value is no further away than this.
        tolerance: f64,
    },
    /// The result of a simulation.
    Simulated(Estimate),
    /// Someone else's figure, which cannot be computed from any known rule.
    Published(f64),
}

impl Quantity {
    /// The value, as the nearest `f64`.
    pub fn value(&self) -> f64 {
        match self {
            Self::Exact(ratio) => to_f64(ratio),
            Self::Approximate { value, .. } | Self::Published(value) => *value,
            Self::Simulated(estimate) => estimate.value(),
        }
    }

    /// The ends of a simulation's 95% interval. For any other kind, both are the value.
    pub fn ci95(&self) -> [f64; 2] {
        match self {
            Self::Simulated(estimate) => estimate.ci95(),
            _ => [self.value(); 2],
        }
    }

    /// The fraction, if the value is exact.
    pub fn as_exact(&self) -> Option<&Ratio> {
        match self {
            Self::Exact(ratio) => Some(ratio),
            _ => None,
        }
    }
}

impl From<Ratio> for Quantity {
    fn from(ratio: Ratio) -> Self {
        Self::Exact(ratio)
    }
}

impl From<Prob> for Quantity {
    fn from(prob: Prob) -> Self {
        Self::Exact(prob.into())
    }
}

impl From<Estimate> for Quantity {
    fn from(estimate: Estimate) -> Self {
        Self::Simulated(estimate)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Quantity {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;

        let keys = if matches!(self, Self::Simulated(_)) { 4 } else { 2 };
        let mut map = serializer.serialize_map(Some(keys))?;
        map.serialize_entry("value", &self.value())?;
        match self {
            Self::Exact(ratio) => map.serialize_entry("exact", &ratio.to_string())?,
            Self::Approximate { tolerance, .. } => map.serialize_entry("tolerance", tolerance)?,
            Self::Simulated(estimate) => {
                map.serialize_entry("stderr", &estimate.stderr())?;
                map.serialize_entry("ci95", &estimate.ci95())?;
                map.serialize_entry("trials", &estimate.trials())?;
            }
            Self::Published(_) => map.serialize_entry("published", &true)?,
        }
        map.end()
    }
}
