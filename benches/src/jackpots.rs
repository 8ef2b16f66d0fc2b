//! AnimaLotta's jackpot chances.

use crate::Race;

pub(crate) fn races() -> Vec<Race> {
    Vec::new()
}
