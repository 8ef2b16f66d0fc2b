//! AnimaLotta's board games.

use crate::Race;

pub(crate) fn races() -> Vec<Race> {
    Vec::new()
}
