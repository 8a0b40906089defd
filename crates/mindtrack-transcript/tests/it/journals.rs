use mindtrack_transcript::{read, whole_lines};

const FIRST: &str = "{\"speaker\":\"Ana\",\"text\":\"It ships.\"}\n";
const LAST: &str = r#"{"speaker":"Zoë","text":"A \"set\" is {1}","seconds":7.5,"heading":true}"#;

#[test]
fn a_journal_gives_its_whole_lines_wherever_the_last_is_cut() {
    for before in ["", FIRST] {
        for length in 1..LAST.len() {
            for zeros in [0, 9] {
                let file =
                    [before.as_bytes(), &LAST.as_bytes()[..length], &vec![0; zeros]].concat();
                assert_eq!(whole_lines(&file), before.as_bytes(), "{length}");
                assert_eq!(read(&file, None).unwrap().turns().len(), before.lines().count());
            }
        }
    }
    assert_eq!(whole_lines(format!("{FIRST}\0\0").as_bytes()), FIRST.as_bytes());
}

#[test]
fn any_other_file_is_left_whole() {
    for file in [
        "",
        &format!("{FIRST}{LAST}"),
        &format!("{FIRST}{{\"text\":\"Hi\",\"seconds\":NaN}}"),
        &format!("{FIRST}{{\"text\n{FIRST}"),
        "Notes\n{unfinished",
        "[\n{\"text\":\"Hi\"},\n{\"text\":\"Hel",
        r#"{"text":"Hi","segments":[{"te"#,
    ] {
        assert_eq!(whole_lines(file.as_bytes()), file.as_bytes(), "{file}");
    }
}
