use mindtrack_transcript::Error;

use crate::{check, check_transcript, shown, turns_of};

#[test]
fn columns_are_found_by_their_names() {
    let expected = ["Ana Lima@0| The boiler is leaking.", "Raj@25| Well, call a plumber."];
    for text in [
        "speaker,words,timestamp\nAna Lima,The boiler is leaking.,[0:00]\nRaj,\"Well, call a plumber.\",[0:25]",
        "sep=;\nID;Text;Start Time;Speaker Name\n1;The boiler is leaking.;0,0;Ana Lima\n;;;\n2;Well, call a plumber.;25,0;Raj",
        "start_ms, who, text\n0, Ana Lima, The boiler is leaking.\n25000, Raj, \"Well, call a plumber.\"",
        "Date,Time,Author,Message\n3/14/24,14:02:00,Ana Lima,\"The boiler\nis leaking.\"\n3/14/24,14:02:25,Raj,Well, call a plumber.",
        "| Time | Speaker | Text |\n|---|---|---|\n| 0:00 | Ana Lima | The boiler is leaking. |\n| 0:25 | Raj | Well, call a plumber. |",
    ] {
        println!("{text}");
        check_transcript(text, "a.csv", &expected);
    }
}

#[test]
fn whisper_counts_milliseconds_and_quotes_nothing() {
    let text =
        "start\tend\ttext\n0\t4200\t\"The boiler\n4200\t9100\tis leaking.\n9100\t12000\tCall me.\"";
    check_transcript(text, "a.tsv", &["@0| \"The boiler is leaking.", "@9.1| Call me.\""]);
    check(
        "start,end,text\n0,4,It leaks.\n4,9,Call me.",
        "a.csv",
        &["@0| It leaks.", "@4| Call me."],
    );
}

#[test]
fn a_table_that_cannot_be_read_is_an_error_with_its_line() {
    assert!(matches!(turns_of("a,b\n1,It leaks.", "a.csv"), Err(Error::Columns)));
    for (rows, expected) in
        [("Ana,1,One.\n\nRaj,2", 4), ("Ana,1,\"One.\nRaj,2,Two.", 2), ("Ana,soon,One.", 2)]
    {
        let error = turns_of(format!("speaker,start,text\n{rows}"), "a.csv").unwrap_err();
        assert!(
            matches!(error, Error::Row { line, .. } | Error::Time { line, .. } if line == expected),
            "{error}"
        );
    }
}

#[test]
fn an_article_with_a_table_is_an_article() {
    let text = "| Name | Message |\n|---|---|\n| E1 | No disk |\n\nMore follows.";
    assert_eq!(shown(text, "a.md"), ["Name", "Message", "E1", "No disk", "More follows."]);
    let text = "Time, value\n\nThese are scarce, sadly.";
    assert_eq!(shown(text, "a.txt").join("\n\n"), text);
}
