use std::fs;
use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::{TEXT, command, finish, run, run_in, utf16};

fn record(id: impl Into<Value>) -> String {
    format!("{}\n", json!({"id": id.into(), "text": TEXT, "other": [1]}))
}

#[test]
fn a_bad_line_costs_only_itself() {
    let turns = json!({"id": 7, "turns": [{"speaker": "Ana", "text": "The pump leaks.", "seconds": 2}, {"text": "Which pump?"}]});
    let mut input = format!(
        "{}\nnot json\n{{\"id\": \"b\", \"text\": 5}}\n{{\"id\": \"c\"}}\n{turns}\n",
        record("a")
    )
    .into_bytes();
    input.extend(b"{\"id\": \"d\", \"text\": \"caf\xe9\"}");
    for name in ["map", "keyphrases", "topics"] {
        let run = run(&format!("{name} --batch"), &input);
        let answers: Vec<_> =
            run.lines().iter().map(|line| json!([line["id"], line["error"].is_string()])).collect();
        assert_eq!(
            Value::from(answers),
            json!([["a", false], [null, true], ["b", true], ["c", true], [7, false], ["d", true]])
        );
        assert_eq!(
            (run.status, &run.lines()[4]["text"]),
            (1, &json!("The pump leaks.\nWhich pump?"))
        );
        assert!(run.lines()[1]["error"].as_str().unwrap().starts_with("line 3: "));
    }
}

#[test]
fn a_file_from_windows_gives_the_same_answers() {
    let clean = record(1) + &record(2);
    let expected = run("topics --batch -", &clean).succeeded();
    let windows = clean.replace('\n', "\r\n\r\n");
    assert_eq!(run("topics --batch -", utf16(&windows)).succeeded(), expected);
    assert_eq!(run("topics --batch -", format!("\u{feff}{windows}")).succeeded(), expected);
}

#[test]
fn ids_come_back_in_order_and_as_written() {
    let ids: Vec<String> =
        (0..600).map(|number| format!("1234567890123456789012345{number}")).collect();
    let input: String =
        ids.iter().map(|id| format!("{{\"id\": {id}, \"text\": \"Pumps leak.\"}}\n")).collect();
    let output = run("topics --batch", input).succeeded();
    let answered: Vec<_> =
        output.lines().map(|line| line.split([':', ',']).nth(1).unwrap()).collect();
    assert_eq!(answered, ids);
}

#[test]
fn each_line_is_answered_before_the_next_is_written() {
    let mut child = command(".".as_ref(), "keyphrases --batch").spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for id in 0..2 {
        child.stdin.as_mut().unwrap().write_all(record(id).as_bytes()).unwrap();
        assert!(answers.next().unwrap().unwrap().starts_with(&format!("{{\"id\":{id},")));
    }
    finish(child, "").succeeded();
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = command(".".as_ref(), "topics --batch").spawn().unwrap();
    drop(child.stdout.take());
    let run = finish(child, record(1).repeat(50));
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
}

#[test]
fn a_line_past_the_limit_is_refused_and_the_next_is_read() {
    let run = run(
        "topics --batch",
        "x".repeat(2 * mindtrack::MAX_DOCUMENT_BYTES + 9) + "\n" + &record(1),
    );
    let lines = run.lines();
    assert!(
        lines[0]["error"].as_str().unwrap().contains("more than")
            && lines.len() == 2
            && lines[1]["id"] == 1
    );
}

#[test]
fn a_file_that_cannot_be_read_costs_only_itself() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("good"), record(1)).unwrap();
    for files in ["absent good", "good absent"] {
        let shown = run_in(folder.path(), &format!("topics --batch {files}"), "");
        assert!(
            shown.status == 1 && shown.stderr.contains("absent") && shown.lines()[0]["id"] == 1
        );
        fs::write(folder.path().join("out.jsonl"), "old").unwrap();
        run_in(folder.path(), &format!("topics --batch {files} -o out.jsonl"), "")
            .failed(1, "absent");
        assert_eq!(fs::read_to_string(folder.path().join("out.jsonl")).unwrap(), shown.stdout);
    }
}

#[test]
fn an_id_stays_valid_json_whatever_its_white_space() {
    let run = run("topics --batch", "{\"id\": [1,\t\"a\\tb\"], \"text\": \"Pumps leak.\"}");
    assert_eq!(run.lines()[0]["id"], json!([1, "a\tb"]));
}

#[test]
fn the_output_is_not_named_like_another_format() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "topics --batch -o x.html", record(1)).failed(2, ".jsonl");
    assert!(!folder.path().join("x.html").exists());
    run_in(folder.path(), "topics --batch -o x.ndjson", record(1)).succeeded();
}

#[test]
fn times_are_read_as_programs_write_them() {
    let line = |seconds| format!(r#"{{"turns":[{{"text":"Pumps leak.","seconds":{seconds}}}]}}"#);
    let run = run("map --batch", ["\"4.5\"", "NaN", "\"\""].map(line).join("\n"));
    let times: Vec<_> =
        run.lines().iter().map(|map| map["sentences"][0]["seconds"].as_f64()).collect();
    assert_eq!((run.status, times), (0, vec![Some(4.5), None, None]));
}

#[test]
fn an_error_keeps_its_id_and_names_its_field() {
    for (line, field) in [
        (r#"{"turns":[{"text":"a"},{"text":"b","seconds":"soon"}],"id":7}"#, "turns[1].seconds"),
        (r#"{"score":NaN,"text":["a"],"id":7}"#, "field text"),
        (r#"{"id":7,"turns":[{"speaker":"Ana"}]}"#, "turns[0] is wrong: missing field `text`"),
        (r#"{"id":7,"text":"The pu"#, "field text"),
    ] {
        let answer = &run("topics --batch", line).lines()[0];
        assert!(answer["id"] == 7 && answer["error"].as_str().unwrap().contains(field), "{answer}");
    }
}

#[test]
fn an_array_gets_one_message() {
    let array = json!([{"id": 1, "text": TEXT}]);
    for input in [format!("{array}"), format!("{array:#}")] {
        let run = run("topics --batch", input);
        assert_eq!(run.stderr.lines().count(), 1);
        run.failed(1, "is a JSON array");
    }
}

#[test]
fn colour_codes_and_entities_are_in_no_phrase() {
    for text in
        ["\x1b[32mHeat pumps need power.\x1b[0m", "<b>Heat&nbsp;pumps need power.</b>&nbsp;"]
    {
        let answer = &run("keyphrases --batch", json!({"text": text}).to_string()).lines()[0];
        let phrases = answer["keyphrases"].as_array().unwrap();
        let mut texts: Vec<_> =
            phrases.iter().map(|phrase| phrase["text"].as_str().unwrap()).collect();
        texts.sort_unstable();
        assert_eq!(texts, ["Heat pumps", "power"]);
    }
}
