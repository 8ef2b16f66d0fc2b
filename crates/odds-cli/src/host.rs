//! The machine that the command runs on.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use odds_app::{Host, Language, Watcher};

use crate::progress;

/// The host of a process, with its files, its locale, a progress bar and Ctrl-C.
#[derive(Clone, Copy, Debug)]
pub struct Native;

impl Host for Native {
    fn fresh_seed(&self) -> u64 {
        fastrand::u64(..)
    }

    fn language(&self) -> Language {
        sys_locale::get_locale()
            .as_deref()
            .and_then(Language::of_locale)
            .unwrap_or(Language::English)
    }

    fn has_file(&self, path: &Path) -> bool {
        path.exists()
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
    }

    fn watcher(&self) -> Watcher {
        progress::bar_and_ctrl_c()
    }
}
