//! What `odds dice`, `odds roll`, `odds palette` and `odds coc` share: the flags that say how to
//! read a line, and how a line and its problems are shown.
//!
//! A *line* is one roll as it was typed, and a `Request` is that line parsed. Its *reading* is the
//! line written back in standard notation, which shows how it was understood.

mod args;
pub(crate) mod bins;
pub(crate) mod figures;
mod house_rules;
pub(crate) mod names;
pub(crate) mod odds;
mod problems;
pub(crate) mod show;
pub(crate) mod unquoted;

pub(crate) use args::{EDITIONS, LimitArgs, NotationArgs};
pub(crate) use house_rules::HouseRulesArgs;
pub(crate) use problems::{
    problem_in, problem_in_fixed_notation, problem_with_definition, problem_with_names,
};
