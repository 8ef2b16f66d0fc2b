//! Reads a text file, in whichever encoding it was saved.

use std::{io::Read, path::Path};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use prob_core::message;

use crate::{
    Host, Problem,
    problem::{Result, ensure},
};

/// The largest file that is read.
const MAX_BYTES: u64 = 256 * 1024;

/// Reads a file and hands its text to `parse`. A problem with either names the file.
pub(crate) fn parse_file<T, E: Into<Problem>>(
    host: &dyn Host,
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T> {
    let file = path.display().to_string();
    let text = read(host, path).map_err(|it| it.about(message!("cannot read {file}", file)))?;
    parse(&text).map_err(|error| error.into().about(file))
}

fn read(host: &dyn Host, path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let read = host.open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    let length = read.map_err(|error| Problem::of_io(&error))? as u64;
    ensure!(length <= MAX_BYTES, message!("it is over the limit of {MAX_BYTES} bytes", MAX_BYTES));
    decode(&bytes)
}

/// The text, with every line ending in `\n` alone.
fn decode(bytes: &[u8]) -> Result<String> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let guess = || detector.guess(Some(b"jp"), Utf8Detection::Allow);
    // `decode` follows a byte-order mark, whatever the guess.
    let (text, _, is_malformed) = unmarked_utf16(bytes).unwrap_or_else(guess).decode(bytes);
    ensure!(
        !is_malformed && !text.contains('\0'),
        message!("it is not text; save it as plain text, in UTF-8"),
    );
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The detector does not know UTF-16, which a release read even with no byte-order mark. ASCII in it
/// has a zero byte beside each character, on the side that tells the order.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros = |side| bytes.iter().skip(side).step_by(2).filter(|&&byte| byte == 0).count();
    bytes.contains(&0).then(|| if zeros(0) > zeros(1) { UTF_16BE } else { UTF_16LE })
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_JP, SHIFT_JIS, WINDOWS_1252};

    use super::*;

    #[test]
    fn shift_jis_is_known_by_a_single_word() {
        let words = [
            "大",
            "中",
            "小",
            "フリー",
            "ﾌﾘｰ",
            "１",
            "、",
            "1､2､3",
            "　",
            "盤面",
            "パッチ",
            "自分用",
            "緑FREE",
            "最大進化",
            "①",
            "表",
            "ｱﾆﾏﾛｯﾀ",
            "％",
        ];
        for word in words {
            let text = format!("format = 1\nform: {word}\n");
            assert_eq!(decode(&SHIFT_JIS.encode(&text).0).unwrap(), text);
        }
    }

    #[test]
    fn other_legacy_encodings_are_read_too() {
        for (encoding, text) in [(EUC_JP, "# きのうの盤面\n"), (WINDOWS_1252, "# café – 5 €\n")]
        {
            assert_eq!(decode(&encoding.encode(text).0).unwrap(), text);
        }
    }

    #[test]
    fn what_is_not_text_is_refused() {
        assert!(decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01").is_err());
        assert!(decode(&[0; 64]).is_err());
    }
}
