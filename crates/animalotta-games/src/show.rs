//! Pictures of a round, in plain text.

use std::fmt::{self, Write};

/// One moment of a round: what has just happened, and the board after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Frame {
    caption: String,
    picture: String,
}

impl Frame {
    /// `picture` is lines of text for a fixed-width font, and may be empty.
    pub fn new(caption: impl Into<String>, picture: impl Into<String>) -> Self {
        Self { caption: caption.into(), picture: picture.into() }
    }

    /// What has just happened.
    pub fn caption(&self) -> &str {
        &self.caption
    }

    /// The board, as lines of text for a fixed-width font.
    pub fn picture(&self) -> &str {
        &self.picture
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.caption, self.picture)
    }
}

/// Draws rows of these lengths about a common centre. Cells are counted from 0, row by row.
pub(crate) fn centred_rows(rows: &[usize], label: impl Fn(usize) -> String) -> String {
    const WIDTH: usize = 6;
    let longest = rows.iter().copied().max().unwrap_or(0);
    let (mut picture, mut cells) = (String::new(), 0..);
    for &length in rows {
        let mut row = " ".repeat((longest - length) * WIDTH / 2);
        for cell in cells.by_ref().take(length) {
            let _ = write!(row, "{:^WIDTH$}", label(cell));
        }
        picture += row.trim_end();
        picture.push('\n');
    }
    picture
}

/// Numbers with commas between.
pub(crate) fn listed<T: fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// How a caption starts: `Ball 6 is 12`, or `Balls 1 to 3 are 7, 20, 4`.
pub(crate) fn balls_caption(balls: &[u8], group: std::ops::Range<usize>) -> String {
    let numbers = listed(&balls[group.clone()]);
    match group.len() {
        1 => format!("Ball {} is {numbers}", group.end),
        _ => format!("Balls {} to {} are {numbers}", group.start + 1, group.end),
    }
}
