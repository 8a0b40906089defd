use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::{TEXT, command, finish, run, utf16};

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
