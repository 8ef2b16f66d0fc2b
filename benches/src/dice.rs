//! Dice expressions and Call of Cthulhu.

use crate::Race;

pub(crate) fn races() -> Vec<Race> {
    Vec::new()
}
