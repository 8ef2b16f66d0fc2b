//! Auto-battler shops.

use crate::Race;

pub(crate) fn races() -> Vec<Race> {
    Vec::new()
}
