use mindtrack_core::Turn;
use mindtrack_transcript::{LineReader, read_line};

#[test]
fn a_line_is_a_turn() {
    let ana = Turn::spoken("Ana", "It ships.");
    for (line, expected) in [
        ("Ana: It ships.\r\n", ana.clone()),
        ("\u{feff}Ana: [coughs] It ships.", ana.clone()),
        ("\x1b[32mAna: It\x1b[0m ships.", ana.clone()),
        ("[01:05] Ana: It ships.", ana.clone().at(65.0)),
        ("Ana (0:01:05): It ships.", ana.clone().at(65.0)),
        (r#"{"speaker": "Ana", "text": "It ships.", "seconds": 65}"#, ana.clone().at(65.0)),
        (r#"{"speaker": "Ana", "text": "It ships.", "start": 65, "end": 66}"#, ana.at(65.0)),
        ("<ana> it ships", Turn::spoken("ana", "it ships")),
        (r#"{"role": "user", "content": "Hi."}"#, Turn::spoken("user", "Hi.")),
        (r#"{"text": "Power", "heading": true, "level": 2}"#, Turn::written("Power").with_level(2)),
        ("ana: it ships", Turn::spoken("ana", "it ships")),
        ("[01:05.000 --> 01:06.000] It ships.", Turn::written("It ships.").at(65.0)),
    ] {
        assert_eq!(read_line(line).unwrap(), Some(expected), "{line}");
    }
}

#[test]
fn prose_is_bare_text() {
    for line in [
        "Note: bring water",
        "The problem is: cost",
        "Next steps: ship it",
        "Around 10:30",
        "10:30 suits me",
        "{curly} words",
    ] {
        assert_eq!(read_line(line).unwrap(), Some(Turn::written(line)));
    }
}

#[test]
fn a_line_without_words_is_nothing() {
    for line in ["", " \r", "Ana:", "Ana: [laughs]", "[BLANK_AUDIO]"] {
        assert_eq!(read_line(line).unwrap(), None, "{line}");
    }
}

#[test]
fn broken_json_is_an_error() {
    for line in [
        "{",
        r#"{"text": "It sh"#,
        r#"{"text": "One."} {"text": "Two."}"#,
        r#"{"txt": "One."}"#,
        r#"[{"text": "One."}]"#,
        "{'text': 'One.'}",
        r#"{text: "One."}"#,
        r#"aker": "Ana", "text": "One."}"#,
    ] {
        assert!(read_line(line).is_err(), "{line}");
    }
}

#[test]
fn times_of_day_count_from_the_first_or_from_the_saved_turns() {
    let seconds = |mut reader: LineReader, lines: [&str; 2]| {
        lines.map(|line| reader.read(line).unwrap().unwrap().seconds.unwrap())
    };
    for lines in [
        ["23:59:00 Ana: One.", "00:01:00 Raj: Two."],
        ["14/03/2024, 09:25 - Ana: One.", "14/03/2024, 09:27 - Raj: Two."],
        [r#"{"text": "One.", "ts": 1710408300}"#, r#"{"text": "Two.", "ts": 1710408420}"#],
    ] {
        assert_eq!(seconds(LineReader::default(), lines), [0.0, 120.0]);
        assert_eq!(
            seconds(LineReader::after(&[Turn::written("Hi.").at(7.0)]), lines),
            [7.0, 127.0]
        );
    }
    let recording = ["4:00:00 Ana: One.", "6:00:00 Raj: Two."];
    assert_eq!(seconds(LineReader::default(), recording), [14_400.0, 21_600.0]);
}
