use mindtrack_transcript::{Error, MAX_BYTES, MAX_LINES, decode};

use crate::word::{docx, paragraphs};
use crate::{shown, turns_of};

#[test]
fn another_kind_of_file_is_named_with_what_to_give_instead() {
    let files: [(&[u8], _, _); 13] = [
        (b"%PDF-1.4\n1 0 obj\n", "a PDF file", "pdftotext"),
        (b"ID3\x04\0\0\0\0\0\0", "an audio file (.mp3)", "transcript"),
        (b"\xff\xfb\x90\x64\0\0", "an audio file (.mp3)", "transcript"),
        (b"RIFF\x24\0\0\0WAVEfmt ", "an audio file (.wav)", "transcript"),
        (b"\0\0\0\x18ftypmp42\0\0\0\0", "a video file (.mp4)", "transcript"),
        (b"\x89PNG\r\n\x1a\n\0\0", "an image (.png)", "its text"),
        (b"{\\rtf1 Hello}", "a .rtf document", "plain text"),
        (b"\x1f\x8b\x08\0\0\0", "a .gz archive", "Unpack"),
        (b"\n<!DOCTYPE html><p>Hello", "an HTML file", "Markdown"),
        (b"<!-- saved page -->\n<html><body>Hello", "an HTML file", "Markdown"),
        (b"<cite>Ana:</cite>\n<p>Hello.</p>\n", "an HTML file", "Markdown"),
        (b"H\0e\0l\0l\0o\0", "UTF-16 without a byte-order mark", "UTF-8"),
        (b"\x01\x02\xfe", "a binary file", "UTF-8"),
    ];
    for (bytes, kind, advice) in files {
        let message = turns_of(bytes, "a.txt").unwrap_err().to_string();
        assert!(message.contains(kind) && message.contains(advice), "{message}");
    }
}

#[test]
fn a_legacy_encoding_is_read() {
    assert_eq!(decode(b"The caf\xe9 doesn\x92t open.").unwrap(), "The café doesn’t open.");
    let text = "Ana: The sign says Добро пожаловать в наш город.";
    assert_eq!(decode(&encoding_rs::WINDOWS_1251.encode(text).0).unwrap(), text);
}

#[test]
fn damaged_text_is_an_error_with_its_line() {
    let error = decode(b"\xef\xbb\xbfBMW\r\nand\rcaf\xe9").unwrap_err();
    assert_eq!(error.to_string(), "line 3 is not valid UTF-8. Save the file as UTF-8");
    assert!(matches!(
        decode(b"\xff\xfeH\0i"),
        Err(Error::Encoding { line: 1, encoding: "UTF-16LE" })
    ));
    for lines in [1, 50] {
        let error = decode(("Line.\n".repeat(lines) + "\0").as_bytes());
        assert!(matches!(error, Err(Error::Nul { line }) if line == lines + 1));
    }
    assert_eq!(decode("\u{feff}a\u{fffd}\r\n".as_bytes()).unwrap(), "a\u{fffd}\r\n");
}

#[test]
fn a_file_past_a_limit_is_refused() {
    for bytes in [vec![b'a'; MAX_BYTES + 1], vec![b'\n'; MAX_LINES + 1]] {
        assert!(matches!(turns_of(bytes, ""), Err(Error::TooLarge { .. })));
    }
}

#[test]
fn a_small_file_cannot_multiply_itself() {
    let cue = format!("00:01.000 --> 00:02.000\n<v {}>Hello.", "A".repeat(10_000));
    assert_eq!(shown(cue, ""), [format!("{}@1| Hello.", "A".repeat(100))]);
    let table = format!("{}\n{}\n{}", "|a".repeat(2000), "|-".repeat(2000), "|b\n".repeat(2000));
    assert_eq!(shown(table, "a.md").len(), 1);
}

#[test]
fn deep_nesting_and_long_lines_do_not_overflow_the_stack() {
    let nested = |open: &str, inside: &str, close: &str| {
        format!("{}{inside}{}", open.repeat(100_000), close.repeat(100_000))
    };
    assert_eq!(shown(nested("> ", "Deep.", ""), "a.md"), ["Deep."]);
    assert_eq!(shown(docx(&nested("<w:sdt>", &paragraphs(&["Deep."]), "</w:sdt>")), ""), ["Deep."]);
    assert_eq!(
        shown(format!(r#"{{"text": "Deep.", "x": {}}}"#, nested("[", "", "]")), ""),
        ["Deep."]
    );
    let cue = |text: String| shown(format!("00:01.000 --> 00:02.000\n{text}"), "");
    assert_eq!(cue(nested("<i>", "Deep.", "</i>")), ["@1| Deep."]);
    assert_eq!(cue(nested("é", "<i>", "é")), [format!("@1| {}", nested("é", "", "é"))]);
}
