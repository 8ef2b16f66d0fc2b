//! Reads text as people really save it, and writes a file whole or not at all.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};

/// The largest file that the command reads.
const MAX_BYTES: u64 = 256 * 1024;

/// Reads a text file, or standard input for `-`, in UTF-8, UTF-16 or Shift_JIS.
///
/// Every line ends in `\n` alone.
pub fn read_text(path: &Path) -> Result<String> {
    let read = || {
        let source: Box<dyn Read> = if path == Path::new("-") {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path)?)
        };
        let mut bytes = Vec::new();
        source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_BYTES, "it is over the limit of {MAX_BYTES} bytes");
        decode(&bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn decode(bytes: &[u8]) -> Result<String> {
    let (encodings, bytes): (&[&Encoding], _) = match Encoding::for_bom(bytes) {
        Some((encoding, mark)) => (&[encoding], &bytes[mark..]),
        // ASCII in UTF-16 is a zero byte beside each character, on the side that tells the order.
        None if bytes.contains(&0) => {
            let zeros =
                |side| bytes.iter().skip(side).step_by(2).filter(|&&byte| byte == 0).count();
            (&[if zeros(0) > zeros(1) { UTF_16BE } else { UTF_16LE }], bytes)
        }
        None => (&[UTF_8, SHIFT_JIS], bytes),
    };
    let mut texts =
        encodings.iter().map(|e| e.decode_without_bom_handling_and_without_replacement(bytes));
    match texts.find_map(|text| text) {
        Some(text) if !text.contains('\0') => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
        _ => bail!("it is not text in UTF-8, UTF-16 or Shift_JIS; save it as UTF-8"),
    }
}

/// Writes a file beside its place and then moves it there, so that no one sees half of it.
pub fn write_whole(path: &Path, contents: &str) -> Result<()> {
    let write = || -> Result<()> {
        // Moving a file onto a link would replace the link, and onto a device, the device.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        ensure!(path.is_file() || !path.exists(), "it is not a regular file; give a file's name");
        let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty());
        let mut draft = tempfile::Builder::new()
            .make_in(folder.unwrap_or(Path::new(".")), |draft| File::create_new(draft))?;
        draft.write_all(contents.as_bytes())?;
        draft.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let (text, saved) = ("a = 1 # 盤面\nb\n", "a = 1 # 盤面\r\nb\r");
        let utf16 =
            |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
        let marked = format!("\u{FEFF}{saved}");
        let files: [Vec<u8>; 7] = [
            saved.into(),
            marked.clone().into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(saved, u16::to_le_bytes),
            utf16(saved, u16::to_be_bytes),
            SHIFT_JIS.encode(saved).0.into(),
        ];
        for bytes in files {
            assert_eq!(decode(&bytes).unwrap(), text);
        }
    }

    #[test]
    fn what_is_not_text_is_refused() {
        assert!(decode(&[0xFF, 0xD8, 0xFF]).is_err());
        assert!(decode(&[0; 64]).is_err());
    }
}
