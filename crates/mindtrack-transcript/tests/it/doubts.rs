use std::cell::RefCell;

use crate::shown;

thread_local! {
    static WARNINGS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

struct Recorder;

impl log::Log for Recorder {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        WARNINGS.with_borrow_mut(|warnings| warnings.push(record.args().to_string()));
    }

    fn flush(&self) {}
}

fn warnings(file: impl AsRef<[u8]>) -> String {
    static START: std::sync::Once = std::sync::Once::new();
    START.call_once(|| {
        log::set_logger(&Recorder).unwrap();
        log::set_max_level(log::LevelFilter::Warn);
    });
    assert!(!shown(file, "").is_empty());
    WARNINGS.take().concat()
}

#[test]
fn a_layout_that_was_not_understood_is_reported_with_its_line() {
    for text in [
        "Weekly sync\nAna - It leaks.\nRaj - Since when?\nAna - Since May.\nRaj - Pity.",
        "\n{Ana} It leaks.\n{Raj} Since when?\n{Ana} Since May.",
        "\n#1/0:03/Ana/It leaks.\n#2/0:09/Raj/Since when?",
        "\nAna 0m03s It leaks.\nRaj 0m09s Since when?",
        "\n0.50 2.25 It leaks.\n2.25 4.00 Since when?",
        "text,start,orator\nIt leaks.,0,Ana\nSince when?,2,Raj",
        "[\n{\"text\": \"It leaks.\", \"cue_time\": 1}, {\"text\": \"Pity.\", \"cue_time\": 2}]",
    ] {
        let warning = warnings(text);
        assert!(
            warning.starts_with("line 2 seems") && warning.contains("text`"),
            "{text}: {warning}"
        );
    }
}

#[test]
fn a_guessed_encoding_is_reported() {
    assert!(warnings(b"The caf\xe9 doesn\x92t open.").contains("windows-1252"));
}

#[test]
fn files_that_were_understood_get_no_warning() {
    for text in [
        include_str!("../../../../fixtures/meeting.vtt"),
        include_str!("../../../../fixtures/article.md"),
        "Ana: We meet at 10:30.\nRaj: Or at 11:00?\nAna: No, by 10:45.",
        "Anode: The negative side.\nCathode: The positive side.\nCell: One unit.\nPack: Many cells.",
    ] {
        assert_eq!(warnings(text), "", "{text}");
    }
}
