//! A question that has been read, and can be answered.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use clap::{ArgMatches, FromArgMatches, parser::ValueSource};
use odds_report::{Format, Report, Screen};
use prob_core::message;

use crate::{
    Host,
    commands::Command,
    context::Context,
    grammar::{self, Reading},
    problem::Result,
};

/// Answers the question that these arguments ask. They do not begin with the command's own name.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString>>, host: &dyn Host) -> Result<Report> {
    let args: Vec<OsString> = args.into_iter().map(Into::into).collect();
    let language = grammar::language_asked(&args).unwrap_or_else(|| host.language());
    match grammar::read(grammar::commands, args, language, Screen::PLAIN.width)? {
        Reading::Question(matches) => Request::new(&matches)?.answer(host),
        Reading::Help(help) | Reading::NoCommand(help) => {
            Ok(Report::default().drawing(help.to_string()))
        }
    }
}

/// A question that has been read, with how its answer is to be given.
#[derive(Debug)]
pub struct Request {
    command: Command,
    /// The command's own flags that were given, without their dashes.
    flags: Vec<String>,
    format: Format,
    svg: Option<PathBuf>,
}

impl Request {
    /// The question in arguments that were read by the grammar.
    pub fn new(matches: &ArgMatches) -> Result<Self> {
        let mut innermost = matches;
        while let Some((_, inner)) = innermost.subcommand() {
            innermost = inner;
        }
        let is_given_flag = |id: &&str| {
            innermost.value_source(id) == Some(ValueSource::CommandLine)
                && !grammar::GLOBAL_FLAGS.contains(id)
        };
        let ids = innermost.ids().map(clap::Id::as_str).filter(is_given_flag);
        Ok(Self {
            command: Command::from_arg_matches(matches)?,
            flags: ids.map(|id| id.replace('_', "-")).collect(),
            format: grammar::format_asked(matches),
            svg: innermost.try_get_one("svg").ok().flatten().cloned(),
        })
    }

    /// The file in which the report's picture is wanted.
    pub fn svg(&self) -> Option<&Path> {
        self.svg.as_deref()
    }

    /// Works the answer out.
    pub fn answer(self, host: &dyn Host) -> Result<Report> {
        let context = Context::new(host, self.flags);
        let report = context.finish(self.command.answer(&context))?;
        if let Some(refusal) = self.format.refusal(&report, host.most_listed_megabytes()) {
            return Err(refusal.into());
        }
        let has_nothing_to_draw = self.svg.is_some() && report.picture().is_none();
        Ok(report.notes(
            has_nothing_to_draw.then(|| message!("There is no chart, so none was written.")),
        ))
    }
}
