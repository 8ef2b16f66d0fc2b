//! What the terminal can show.

use console::Term;

/// What the terminal can show.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    /// Its width, in columns.
    pub width: usize,
    /// Whether stdout takes colour.
    pub colour: bool,
    /// Whether this is a real process, which may show progress and catch Ctrl-C.
    pub live: bool,
}

impl Screen {
    /// What a pipe gets: no colour, and a width that does not depend on the terminal.
    pub const PLAIN: Self = Self { width: 100, colour: false, live: false };

    /// The real terminal, minding `COLUMNS` and `NO_COLOR`.
    pub fn detect() -> Self {
        let stdout = Term::stdout();
        let asked = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
        let measured = || stdout.size_checked().map(|(_, columns)| usize::from(columns));
        let no_colour = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        Self {
            width: asked.or_else(measured).unwrap_or(Self::PLAIN.width).clamp(30, 200),
            colour: !no_colour && console::colors_enabled(),
            live: true,
        }
    }
}
