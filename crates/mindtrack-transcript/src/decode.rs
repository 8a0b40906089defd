use crate::{Error, FileKind, plain};

const SIGNATURE_CHARACTERS: usize = 128;

/// Turns bytes into text: UTF-8, or UTF-16 if a byte-order mark says so. The mark is left out.
///
/// Any other encoding is an error that gives the line, and a file that is not text (a PDF, a
/// recording) is one that names its kind.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    // These two can be valid UTF-8 from end to end.
    let is_document = bytes.starts_with(b"%PDF-") || bytes.starts_with(b"{\\rtf");
    let is_suspect = is_malformed || text.contains('\0');
    // Text may have caught a stray control character. A binary file shows them from its start.
    let controls = text.chars().take(SIGNATURE_CHARACTERS).filter(|&c| c < '\t').count();
    let has_binary_start = controls > usize::from(!is_malformed);
    if is_document || is_suspect && has_binary_start {
        return Err(Error::Unsupported(FileKind::of_binary(bytes)));
    }
    let line_of = |fault| {
        let before = text.split(fault).next().unwrap_or_default();
        plain::with_line_feeds(before).matches('\n').count() + 1
    };
    if is_malformed {
        return Err(Error::Encoding {
            line: line_of(char::REPLACEMENT_CHARACTER),
            encoding: encoding.name(),
        });
    }
    if is_suspect {
        return Err(Error::Nul { line: line_of('\0') });
    }
    Ok(text.into_owned())
}
