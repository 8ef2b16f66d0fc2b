//! Payout rates, solvers and quests for AnimaLotta's board games.
