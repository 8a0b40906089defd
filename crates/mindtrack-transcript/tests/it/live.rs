use mindtrack_core::Turn;
use mindtrack_transcript::read_line;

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
