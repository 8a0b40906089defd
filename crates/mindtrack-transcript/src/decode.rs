use crate::{Error, FileKind, plain};

/// Turns bytes into text: UTF-8, or UTF-16 if a byte-order mark says so. The mark is left out.
///
/// Any other encoding is an error that gives the line, and a file that is not text (a PDF, a
/// recording) is one that names its kind.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    // These two can be valid UTF-8 from end to end.
    let is_document = bytes.starts_with(b"%PDF-") || bytes.starts_with(b"{\\rtf");
    if is_document || text.contains('\0') {
        return Err(Error::Unsupported(FileKind::of_binary(bytes)));
    }
    if is_malformed {
        if text.contains(|c| ('\u{1}'..='\u{8}').contains(&c)) {
            return Err(Error::Unsupported(FileKind::of_binary(bytes)));
        }
        let valid = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let line = plain::with_line_feeds(valid).matches('\n').count() + 1;
        return Err(Error::Encoding { line, encoding: encoding.name() });
    }
    Ok(text.into_owned())
}
