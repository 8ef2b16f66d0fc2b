//! The names of commands and flags, as a Japanese keyboard types them.

use std::ffi::OsString;

use prob_core::text::{narrow, narrow_char};

/// Narrows each full-width name of a command or a flag, such as `－－ｓｅｅｄ`, and nothing else.
pub(super) fn with_ascii_names(
    grammar: &mut clap::Command,
    mut args: Vec<OsString>,
) -> Vec<OsString> {
    // Building every command takes as long as most answers do.
    if args.iter().all(|arg| arg.is_ascii()) {
        return args;
    }
    grammar.build();
    let mut command = &*grammar;
    for arg in args.iter_mut().take_while(|arg| *arg != "--") {
        let Some(typed) = arg.to_str() else { continue };
        let (name, value) = match typed.split_once(|c| narrow_char(c) == '=') {
            Some((name, value)) => (narrow(name), format!("={value}")),
            None => (narrow(typed), String::new()),
        };
        let is_flag = |flag: &clap::Arg| {
            flag.get_long().is_some_and(|long| name == format!("--{long}"))
                || flag.get_short().is_some_and(|short| name == format!("-{short}"))
        };
        if let Some(inner) = command.find_subcommand(&name) {
            command = inner;
        } else if !command.get_arguments().any(is_flag) {
            continue;
        }
        *arg = (name + &value).into();
    }
    args
}
