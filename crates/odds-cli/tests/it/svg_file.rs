//! The file that `--svg` writes.

use std::{fs, path::Path};

use crate::{assert_refused, stdout};

fn chart_in(path: &Path) -> String {
    format!("dice 2d6 --svg '{}'", path.display())
}

#[test]
fn a_chart_does_not_replace_another_kind_of_file() {
    let folder = tempfile::tempdir().unwrap();
    let board = folder.path().join("board.txt");
    fs::write(&board, "typed by hand").unwrap();
    assert_refused(&chart_in(&board), "would replace");
    assert_eq!(fs::read_to_string(board).unwrap(), "typed by hand");
    assert_refused(&chart_in(folder.path()), "not a regular file");
}

#[test]
fn a_chart_is_not_given_another_formats_name() {
    let folder = tempfile::tempdir().unwrap();
    assert_refused(&chart_in(&folder.path().join("a.PNG")), "names another format");
    assert_refused("dice 2d6 --svg -", "not standard output");
    assert!(fs::read_dir(&folder).unwrap().next().is_none() && !Path::new("-").exists());

    // A script may make the name with `mktemp`.
    let unnamed = folder.path().join("tmp.Xq3");
    fs::write(&unnamed, "").unwrap();
    stdout(&chart_in(&unnamed));
    assert!(fs::read_to_string(unnamed).unwrap().starts_with("<svg"));
}

#[cfg(unix)]
#[test]
fn a_link_is_judged_by_where_it_leads() {
    use std::os::unix::fs::symlink;

    let folder = tempfile::tempdir().unwrap();
    let [notes, old, to_notes, to_old, to_nothing] =
        ["notes.txt", "old.svg", "a.svg", "b.svg", "c.svg"].map(|name| folder.path().join(name));
    fs::write(&notes, "typed by hand").unwrap();
    fs::write(&old, "<svg/>").unwrap();
    symlink(&notes, &to_notes).unwrap();
    symlink(&old, &to_old).unwrap();
    symlink("gone.txt", &to_nothing).unwrap();

    assert_refused(&chart_in(&to_notes), "notes.txt, whose name does not");
    assert_eq!(fs::read_to_string(notes).unwrap(), "typed by hand");
    assert_refused(&chart_in(&to_nothing), "not a regular file");
    stdout(&chart_in(&to_old));
    assert!(to_old.is_symlink() && to_nothing.is_symlink());
    assert!(fs::read_to_string(old).unwrap().contains("2d6"));
}

#[cfg(unix)]
#[test]
fn a_replaced_chart_keeps_its_mode() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let private = folder.path().join("private.svg");
    fs::write(&private, "<svg/>").unwrap();
    fs::set_permissions(&private, fs::Permissions::from_mode(0o640)).unwrap();
    stdout(&chart_in(&private));
    assert_eq!(private.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert!(fs::read_to_string(private).unwrap().contains("2d6"));
}

#[test]
fn an_answer_with_no_chart_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let svg = folder.path().join("curve.svg");
    let line = format!("chess gold --rules tft-18 --level 3 --want 5:1 --svg '{}'", svg.display());
    assert!(crate::odds(&line).stderr.contains("none was written") && !svg.exists());
}
