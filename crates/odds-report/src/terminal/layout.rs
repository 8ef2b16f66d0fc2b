//! Fits text into columns, by the width that each character takes on a terminal.
//!
//! The table crates break a cell only at spaces, which Japanese does not have. So `textwrap` breaks
//! the cells here, and this module only shares out the width.

use console::{Alignment, measure_text_width as width_of, pad_str};
use textwrap::{Options, WordSeparator, WordSplitter, core::Word};

const GAP: &str = "  ";
/// A longer word, such as an address, may be broken to fit. A number never is.
const LONGEST_WHOLE_WORD: usize = 28;
/// Japanese can break after any character, but is hard to read in a narrower column.
const NARROWEST_COLUMN: usize = 8;

/// Breaks text into lines of at most `width` columns.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let options = Options::new(width)
        .word_separator(WordSeparator::Custom(words))
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(Into::into).collect()
}

/// Wrapped text, in which a word that is longer than the line stays whole if it may be a number.
pub(super) fn paragraph(text: &str, width: usize) -> String {
    wrap(text, width.max(longest_word(text))).join("\n") + "\n"
}

/// Cuts at Unicode's line breaks, but only beside a space or a wide character, so that `tft-18` and
/// `1/1d6` stay whole.
fn words(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let may_break = move |&at: &usize| {
        let sides = line[..at].chars().last().zip(line[at..].chars().next());
        sides.is_none_or(|(before, after)| before == ' ' || parts_japanese(before, after))
    };
    let ends = unicode_linebreak::linebreaks(line).map(|(at, _)| at).filter(may_break);
    Box::new(ends.scan(0, |start, end| Some(Word::from(&line[std::mem::replace(start, end)..end]))))
}

/// Whether Japanese may be broken between two characters. A word in katakana stays whole, and so
/// does a number with its counter, or a range of two.
fn parts_japanese(before: char, after: char) -> bool {
    let is_wide = |c: char| width_of(c.encode_utf8(&mut [0; 4])) > 1;
    let is_katakana = |c: char| matches!(c, 'ァ'..='ヺ' | 'ー');
    let is_in_number = before.is_ascii_digit() && after != '（' || before == '〜';
    let is_in_word = is_katakana(before) && is_katakana(after);
    (is_wide(before) || is_wide(after)) && !is_in_number && !is_in_word
}

fn longest_word(text: &str) -> usize {
    words(text).map(|word| width_of(&word)).max().unwrap_or(0).min(LONGEST_WHOLE_WORD)
}

/// Columns with no rules between them. It is `None` if they do not fit without breaking a word.
pub(super) fn grid(
    rows: &[Vec<String>],
    on_the_right: impl Fn(usize) -> bool,
    width: usize,
) -> Option<String> {
    let widths = column_widths(rows, width)?;
    let mut text = String::new();
    for row in rows {
        let cells: Vec<_> = row.iter().zip(&widths).map(|(cell, &room)| wrap(cell, room)).collect();
        for line in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
            let padded = cells.iter().enumerate().map(|(column, cell)| {
                let side = if on_the_right(column) { Alignment::Right } else { Alignment::Left };
                pad_str(cell.get(line).map_or("", String::as_str), widths[column], side, None)
            });
            text += padded.collect::<Vec<_>>().join(GAP).trim_end();
            text.push('\n');
        }
    }
    Some(text)
}

/// Starts from each column's longest cell, and narrows the widest column until all fit.
fn column_widths(rows: &[Vec<String>], width: usize) -> Option<Vec<usize>> {
    let columns = rows.first()?.len();
    let widest = |column: usize, measure: fn(&str) -> usize| {
        rows.iter().map(|row| measure(&row[column])).max().unwrap_or(0)
    };
    let room = width.checked_sub(GAP.len() * columns.saturating_sub(1))?;
    let mut widths: Vec<usize> = (0..columns).map(|c| widest(c, width_of).min(room)).collect();
    let least: Vec<usize> =
        (0..columns).map(|c| widest(c, longest_word).max(NARROWEST_COLUMN)).collect();
    while widths.iter().sum::<usize>() > room {
        let can_narrow = (0..columns).filter(|&column| widths[column] > least[column]);
        let column = can_narrow.max_by_key(|&column| widths[column])?;
        widths[column] -= 1;
    }
    Some(widths)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn japanese_breaks_between_characters_but_not_in_a_number_or_before_a_stop() {
        assert_eq!(
            wrap("確率は37.14%で、2,243回です。", 11),
            ["確率は", "37.14%で、", "2,243回で", "す。"]
        );
        assert_eq!(wrap("use tft-18 or 1/1d6", 8), ["use", "tft-18", "or 1/1d6"]);
    }

    #[test]
    fn columns_line_up_beside_wide_characters() {
        let rows = [["成功", "5%"], ["miss", "10%"], ["イクストリーム成功", "85%"]];
        let rows = rows.map(|row| row.map(String::from).to_vec());
        let lines = |width| grid(&rows, |column| column == 1, width);
        let fitted = "成功              5%\nmiss             10%\nイクストリーム   85%\n成功\n";
        assert_eq!(lines(20).unwrap(), fitted);
        assert_eq!(lines(18), None);
    }
}
