use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::{Error, FileKind, plain};

const SIGNATURE_CHARACTERS: usize = 128;

/// Turns bytes into text: UTF-8, UTF-16 if a byte-order mark says so, or the legacy encoding that a
/// browser would take them for. The mark is left out.
///
/// A file that is not text (a PDF, a recording) is an error that names its kind.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    decode_and_name(bytes).map(|(text, _)| text)
}

/// The text, and the name of its encoding if that is a guess.
pub(crate) fn decode_and_name(bytes: &[u8]) -> Result<(String, Option<&'static str>), Error> {
    let (text, encoding, is_malformed) = UTF_8.decode(bytes);
    // These two can be valid UTF-8 from end to end.
    let is_document = bytes.starts_with(b"%PDF-") || bytes.starts_with(b"{\\rtf");
    let is_suspect = is_malformed || text.contains('\0');
    // Text may have caught a stray control character. A binary file shows them from its start.
    let controls = text.chars().take(SIGNATURE_CHARACTERS).filter(|&c| c < '\t').count();
    let has_binary_start = controls > usize::from(!is_malformed);
    if is_document || is_suspect && has_binary_start {
        return Err(Error::Unsupported(FileKind::of_binary(bytes)));
    }
    if let Some(offset) = text.find('\0') {
        return Err(Error::Nul { line: plain::line_at(&text, offset) });
    }
    if !is_malformed {
        return Ok((text.into_owned(), None));
    }
    if Encoding::for_bom(bytes).is_some() {
        return Err(malformed(&text, encoding));
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, _) = detector.guess(None, Utf8Detection::Deny).decode(bytes);
    Ok((text.into_owned(), Some(encoding.name())))
}

/// The error for a text in which bytes were replaced.
pub(crate) fn malformed(text: &str, encoding: &'static Encoding) -> Error {
    let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
    Error::Encoding { line: plain::line_at(text, offset), encoding: encoding.name() }
}
