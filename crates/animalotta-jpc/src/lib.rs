//! Exact odds for AnimaLotta's jackpot chances, and what a goal will cost.
