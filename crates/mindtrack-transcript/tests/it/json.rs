use mindtrack_transcript::Error;

use crate::{check, check_transcript, shown, turns_of};

#[test]
fn each_whisper_gives_the_same_turns() {
    let texts = [
        (1.0, 2.0, " The battery"),
        (2.0, 3.5, " is late."),
        (3.5, 4.0, " [BLANK_AUDIO]"),
        (4.0, 5.0, " Pity."),
    ];
    type Segment = fn(f64, f64) -> String;
    let implementations: [(&str, Segment); 5] = [
        (r#"{"text": "all of it", "segments": LIST, "language": "en"}"#, |start, end| {
            format!(r#""id": 0, "start": {start}, "end": {end}, "tokens": [1, 2]"#)
        }),
        (r#"{"text": "all of it", "chunks": LIST}"#, |start, _| {
            format!(r#""timestamp": [{start}, null]"#)
        }),
        (r#"{"transcription": LIST}"#, |start, end| {
            format!(r#""offsets": {{"from": {}, "to": {}}}"#, start * 1e3, end * 1e3)
        }),
        ("LIST", |start, end| format!(r#""start": "{start}", "end": "{end}""#)),
        ("LIST", |start, _| format!(r#""start": "00:{start:06.3}""#)),
    ];
    for (envelope, segment) in implementations {
        let segments = texts.map(|(start, end, text)| {
            format!("{{{},\n\"text\": \"{text}\"}}", segment(start, end))
        });
        let text = envelope.replace("LIST", &format!("[\n{}\n]", segments.join(",\n")));
        check_transcript(&text, "a.json", &["@1| The battery is late.", "@4| Pity."]);
    }
}

#[test]
fn segments_may_have_speakers() {
    let text = r#"{"segments": [{"start": 0, "speaker": "SPEAKER_00", "text": "Hello."},
        {"start": 1, "text": "Ready?"}, {"start": 2, "speaker": 1, "text": "Yes."}]}"#;
    check(text, "a.json", &["SPEAKER_00@0| Hello.", "SPEAKER_00@1| Ready?", "Speaker 1@2| Yes."]);
}

#[test]
fn saved_turns_come_back_untouched() {
    let lines = [
        r#"{"text": "Power", "heading": true, "level": 3}"#,
        r#"{"speaker": "Ana", "text": " We [laughs] need", "seconds": 1.5}"#,
        r#"{"speaker": null, "text": "Note: it.", "timestamp": "2024-05-03"}"#,
    ];
    let list = format!("[{}]", lines.join(","));
    for text in [lines.join("\n"), format!(r#"{{"id": 1, "turns": {list}}}"#), list] {
        check(&text, "a.jsonl", &["### Power", "Ana@1.5|  We [laughs] need", "Note: it."]);
    }
}

#[test]
fn broken_json_is_an_error_with_its_line() {
    for (text, expected) in [
        ("{\"text\": \"One.\"}\r{\"text\": \"Tw", 2),
        ("{\"text\": \"One.\"}\n\n{\"content\": \"Two.\"}", 3),
        ("{\"segments\": [\n{\"start\": \"soon\", \"text\": \"One.\"}]}", 2),
        ("[\n{\"text\": 3}]", 2),
        ("Just words.", 1),
    ] {
        let error = turns_of(text, "a.json").unwrap_err();
        assert!(matches!(error, Error::Json { line, .. } if line == expected), "{error:?}");
    }
    assert!(matches!(
        turns_of("{\"turns\": []}\n{\"turns\": []}", ""),
        Err(Error::SeveralDocuments)
    ));
}

#[test]
fn a_negative_time_is_no_time() {
    assert_eq!(shown(r#"{"speaker": "Ana", "text": "One.", "seconds": -1.5}"#, ""), ["Ana| One."]);
    let segments = r#"[{"start": -1, "end": -1, "text": "One."}, {"start": 2, "text": "Two."}]"#;
    assert_eq!(shown(segments, ""), ["One.", "@2| Two."]);
}
