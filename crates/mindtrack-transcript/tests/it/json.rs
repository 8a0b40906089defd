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
        ("{\"text\": \"One.\"}\r{\"text\": Two}", 2),
        ("{\"text\": \"One.\"}\n\n{\"txt\": \"Two.\"}", 3),
        ("{\"segments\": [\n{\"start\": \"soon\", \"text\": \"One.\"}]}", 2),
        ("[\n{\"text\": \"One.\",}]", 2),
        ("Just words.", 1),
    ] {
        let error = turns_of(text, "a.json").unwrap_err();
        assert!(
            matches!(error, Error::Json { line, .. } | Error::NoText { line } | Error::Time { line, .. } if line == expected),
            "{error:?}"
        );
    }
    assert!(matches!(
        turns_of(r#"{"turns": [{"text": "One."}]}"#.repeat(2), ""),
        Err(Error::SeveralDocuments)
    ));
}

#[test]
fn a_negative_time_is_no_time() {
    assert_eq!(shown(r#"{"speaker": "Ana", "text": "One.", "seconds": -1.5}"#, ""), ["Ana| One."]);
    let segments = r#"[{"start": -1, "end": -1, "text": "One."}, {"start": 2, "text": "Two."}]"#;
    assert_eq!(shown(segments, ""), ["One.", "@2| Two."]);
}

#[test]
fn the_best_list_is_found_wherever_it_is_nested() {
    for text in [
        // Milliseconds, and the same words three times.
        r#"{"text": "It leaks. Pity.", "words": [{"text": "It", "start": 500, "end": 700, "speaker": "A"},
            {"text": "leaks.", "start": 700, "end": 900, "speaker": "A"}, {"text": "Pity.", "start": 2000, "end": 2400, "speaker": "B"}],
            "utterances": [{"speaker": "A", "start": 500, "end": 900, "text": "It leaks."},
            {"speaker": "B", "start": 2000, "end": 2400, "text": "Pity."}]}"#,
        r#"{"segments": [{"speaker": "A", "startTime": 0.5, "endTime": 1, "body": "It leaks"},
            {"speaker": "A", "startTime": 1, "body": "."}, {"speaker": "B", "startTime": 2, "body": "Pity."}]}"#,
        r#"{"results": {"channels": [{"alternatives": [{"transcript": "It leaks. Pity.", "words": [
            {"word": "it", "punctuated_word": "It", "start": 0.5, "speaker": "A"},
            {"word": "leaks", "punctuated_word": "leaks.", "start": 0.7, "speaker": "A"},
            {"word": "pity", "punctuated_word": "Pity.", "start": 2, "speaker": "B"}]}]}]}}"#,
        // Who spoke when is a list of its own.
        r#"{"results": {"transcripts": [{"transcript": "It leaks. Pity."}], "speaker_labels": {"segments": [
            {"start_time": "0.5", "speaker_label": "A"}, {"start_time": "1.9", "speaker_label": "B"}]}, "items": [
            {"start_time": "0.5", "alternatives": [{"content": "It"}, {"content": "Eat"}]},
            {"start_time": "0.7", "alternatives": [{"content": "leaks"}]}, {"alternatives": [{"content": "."}]},
            {"start_time": "2.0", "alternatives": [{"content": "Pity"}]}, {"alternatives": [{"content": "."}]}]}}"#,
        // One side of a call after the other, each named once.
        r#"{"monologues": [{"speaker": "B", "elements": [{"value": "Pity.", "ts": 2}]},
            {"speaker": "A", "elements": [{"value": "It", "ts": 0.5}, {"value": " "}, {"value": "leaks.", "ts": 0.7}]}]}"#,
    ] {
        check(text, "a.json", &["A@0.5| It leaks.", "B@2| Pity."]);
    }
}

#[test]
fn speakers_and_times_may_be_missing() {
    let whole = r#"{"jobName": "call", "results": {"transcripts": [{"transcript": "It leaks."}], "items": []}}"#;
    check(whole, "a.json", &["It leaks."]);
    let events = r#"{"events": [{"tStartMs": 0, "id": 1},
        {"tStartMs": 1500, "dDurationMs": 900, "segs": [{"utf8": "It"}, {"utf8": " leaks."}]}]}"#;
    check(events, "a.json3", &["@1.5| It leaks."]);
    let messages = r#"{"messages": [{"role": "user", "content": "It leaks."},
        {"role": "assistant", "content": [{"type": "text", "text": "Pity."}]}]}"#;
    check(messages, "a.json", &["user| It leaks.", "assistant| Pity."]);
    check(r#"{"segments": []}"#, "a.json", &[]);
    assert!(matches!(turns_of(r#"{"size": 3, "tags": []}"#, ""), Err(Error::NoText { line: 1 })));
}

#[test]
fn a_chat_counts_from_its_oldest_message() {
    for [old, new] in [
        [r#""2024-03-14T23:59:30Z""#, r#""2024-03-15T00:00:30Z""#],
        ["1710460770", "1710460830"],
        ["1710460770000", "1710460830000"],
    ] {
        let text = format!(
            r#"[{{"author": {{"name": "Raj"}}, "timestamp": {new}, "content": "pity"}},
                {{"author": {{"name": "Ana"}}, "timestamp": {old}, "content": "it leaks"}}]"#
        );
        assert_eq!(shown(text, ""), ["Ana@0| it leaks", "Raj@60| pity"]);
    }
}

#[test]
fn a_field_that_is_not_used_may_hold_anything() {
    for value in [&b"NaN"[..], b"-Infinity", b"-nan", b"\"\xe2\x80\"", br#""\udc80""#, b"1e999"] {
        let text =
            [r#"[{"start": 1, "text": "Café, NaN.", "p": "#.as_bytes(), value, b"}]"].concat();
        assert_eq!(shown(text, ""), ["@1| Café, NaN."]);
    }
    assert!(matches!(
        turns_of(b"{\"text\":\n\"caf\xe9\"}", ""),
        Err(Error::Encoding { line: 2, .. })
    ));
}
