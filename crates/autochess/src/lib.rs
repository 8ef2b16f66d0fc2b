//! Exact shop odds, roll-downs and level-or-roll plans for auto-battlers.
