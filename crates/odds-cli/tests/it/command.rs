//! What every command shares.

use crate::{assert_refused, stdout};

#[test]
fn completions_name_the_flags() {
    assert!(stdout("completions bash").contains("--format"));
    assert_refused("completions cmd", "possible values");
}
