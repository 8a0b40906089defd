//! The readers, through the public API.

mod articles;
mod captions;
mod chats;
mod doubts;
mod fuzz;
mod journals;
mod json;
mod live;
mod properties;
mod refusals;
mod tables;
mod typed;
mod word;

use std::path::Path;

use mindtrack_core::Turn;
use mindtrack_transcript::{Error, read};

fn turns_of(bytes: impl AsRef<[u8]>, name: &str) -> Result<Vec<Turn>, Error> {
    Ok(read(bytes.as_ref(), Some(Path::new(name)))?.to_turns().collect())
}

/// Each turn as "# heading" or "speaker@seconds| text", without the parts that it lacks.
fn shown(bytes: impl AsRef<[u8]>, name: &str) -> Vec<String> {
    let show = |turn: Turn| {
        let time = turn.seconds.map(|seconds| format!("@{seconds}")).unwrap_or_default();
        match turn.speaker.unwrap_or_default() + &time {
            _ if turn.heading => {
                format!("{} {}", "#".repeat(turn.level.unwrap_or(1).into()), turn.text)
            }
            label if label.is_empty() => turn.text,
            label => format!("{label}| {}", turn.text),
        }
    };
    turns_of(bytes, name).unwrap().into_iter().map(show).collect()
}

/// Checks a file as it is, with no name, and as other programs would save it.
#[track_caller]
fn check(text: &str, name: &str, expected: &[&str]) {
    let utf16 = |unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
    };
    assert_eq!(shown(text, name), expected);
    assert_eq!(shown(text, ""), expected, "with no name");
    for (variant, bytes) in [
        ("a byte-order mark", format!("\u{feff}{text}").into()),
        ("UTF-16LE", utf16(u16::to_le_bytes)),
        ("UTF-16BE", utf16(u16::to_be_bytes)),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("blank lines", format!("\n\n{}\n\n", text.replace("\n\n", "\n\n\n\n")).into()),
    ] {
        assert_eq!(shown(bytes, &name.to_uppercase()), expected, "with {variant}");
    }
}

/// A transcript also reads the same under a title.
#[track_caller]
fn check_transcript(text: &str, name: &str, expected: &[&str]) {
    check(text, name, expected);
    assert_eq!(shown(format!("```text\n{text}\n```\n"), ""), expected, "in a fence");
    for title in
        ["Weekly sync\n", "Project Wren: Weekly Review\nDate: 3 May 2024\n\n", "# Minutes\n\n"]
    {
        assert_eq!(shown(format!("{title}{text}"), name), expected, "under {title:?}");
    }
}
