//! The folder that `--out` names.

use std::{fs, io, path::Path};

use anyhow::{Context, Result, ensure};

/// Every build of the page has this file, and nobody else's site does.
const OUR_MANIFEST: &str = "odds.webmanifest";

/// Refuses a folder in which the page could replace files that are not its own.
pub(super) fn check(folder: &Path) -> Result<()> {
    let is_empty = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => true,
        entries => entries.with_context(|| cannot_write(folder))?.next().is_none(),
    };
    ensure!(
        is_empty || folder.join(OUR_MANIFEST).exists(),
        "{} holds other files; name a new or empty folder, or one that holds this page",
        folder.display()
    );
    Ok(())
}

/// Deletes nothing, since a tab that is open on the old page may still ask for its files.
pub(super) fn copy(built: &Path, folder: &Path) -> Result<()> {
    copy_all(built, folder).with_context(|| cannot_write(folder))?;
    eprintln!("Wrote the page to {}. Any static host can serve it.", folder.display());
    Ok(())
}

fn copy_all(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            copy_all(&entry.path(), &to.join(entry.file_name()))?;
        } else {
            // Unlike `fs::copy`, this does no harm where the two are one file.
            fs::write(to.join(entry.file_name()), fs::read(entry.path())?)?;
        }
    }
    Ok(())
}

fn cannot_write(folder: &Path) -> String {
    format!("cannot write to {}", folder.display())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_new_folder_or_our_own_is_written() {
        let scratch = tempfile::tempdir().unwrap();
        let [built, site] = ["built", "site"].map(|name| scratch.path().join(name));
        fs::create_dir_all(built.join("assets")).unwrap();
        fs::write(built.join("assets/page.js"), "new").unwrap();
        fs::write(built.join(OUR_MANIFEST), "{}").unwrap();

        check(&site).unwrap();
        copy(&built, &site).unwrap();
        assert_eq!(fs::read_to_string(site.join("assets/page.js")).unwrap(), "new");
        check(&site).unwrap();
        assert!(check(scratch.path()).unwrap_err().to_string().contains("holds other files"));
        assert!(check(&site.join(OUR_MANIFEST)).is_err());
    }
}
