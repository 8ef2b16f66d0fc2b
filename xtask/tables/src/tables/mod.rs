//! `cargo xtask tables`: builds every topic, checks its ledger, and writes `docs/tables/`.

mod figures;
mod folder;
mod page;

use std::{collections::BTreeSet, fs, time::Instant};

use anyhow::{Context, Result, ensure};
use figures::Audited;
use folder::Folder;
pub(crate) use page::Page;
use prob_core::text::find_named;

use crate::{
    ledger::Ledger,
    topics::{self, Topic},
};

/// Regenerate docs/tables/ from the rules, and check the ledger against it
#[derive(Debug, clap::Parser)]
#[command(name = "cargo xtask tables", bin_name = "cargo xtask tables")]
pub(crate) struct Args {
    /// Write nothing, and fail if docs/tables/ is stale
    #[arg(long)]
    check: bool,
    /// Do only this topic, and leave the front page and figures.json alone
    #[arg(long, value_name = "TOPIC")]
    only: Option<String>,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let path = crate::root().join("docs/tables");
        let stored = Folder::read(&path)?;
        let (chosen, mut fresh) = match &self.only {
            Some(name) => {
                let topic = find_named("topic", name, topics::ALL, |topic| [topic.name])?;
                (std::slice::from_ref(topic), stored.without(topic.name))
            }
            None => (topics::ALL, Folder::default()),
        };

        let mut audits = Vec::new();
        let (mut faults, mut ids) = (Vec::new(), BTreeSet::new());
        for (number, topic) in (1..).zip(chosen) {
            eprintln!("[{number}/{}] {}", chosen.len(), topic.title);
            let start = Instant::now();
            let audit = build(topic, &mut fresh).with_context(|| topic.name)?;
            eprintln!("      {} figures in {:.1?}", audit.ledger.figures.len(), start.elapsed());
            faults.extend(audit.ledger.faults(&audit.computed));
            let repeats =
                audit.ledger.figures.iter().filter(|figure| !ids.insert(figure.id.clone()));
            faults.extend(repeats.map(|figure| format!("{}: the id is used twice", figure.id)));
            audits.push(audit);
        }
        ensure!(faults.is_empty(), "the ledger is no longer true:\n  {}", faults.join("\n  "));
        if self.only.is_none() {
            fresh.add("README.md", figures::front_page(&audits));
            fresh.add("figures.json", figures::json(&audits)?);
        }

        if self.check {
            let stale = stored.differences(&fresh).join("\n  ");
            ensure!(
                stale.is_empty(),
                "docs/tables/ is stale; run `cargo xtask tables`:\n  {stale}"
            );
            eprintln!("docs/tables/ is up to date.");
        } else {
            fresh.replace(&path)?;
            eprintln!("Wrote docs/tables/. Start at docs/tables/README.md.");
        }
        Ok(())
    }
}

fn build(topic: &'static Topic, folder: &mut Folder) -> Result<Audited> {
    let path = crate::root().join(format!("xtask/tables/ledger/{}.toml", topic.name));
    let ledger = Ledger::parse(&fs::read_to_string(path).context("cannot read its ledger")?)?;
    let mut page = Page::new(topic.name, ledger.inputs());
    (topic.build)(&mut page)?;
    let (body, computed) = page.finish(folder);
    let audit = Audited { topic, ledger, computed };
    folder.add(&format!("{}.md", topic.name), audit.page(&body));
    Ok(audit)
}
