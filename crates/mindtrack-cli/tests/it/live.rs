use std::io::{BufRead, BufReader, Write};
use std::process::Command;

use serde_json::Value;
use tempfile::tempdir;

use crate::{command, finish, labels, run, run_in};

const FIRST_HALF: &str = "[00:05] Ana: The launch depends on the battery.\nBen: Yeah.\n\n";
const SECOND_HALF: &str = "Ben: The warehouse needs a new roof.\nAna: The battery is late.\n";

#[test]
fn each_turn_gets_an_update() {
    let conversation = format!("{FIRST_HALF}{SECOND_HALF}");
    let updates = run("live --format json", &conversation).lines();
    let movements: Vec<_> =
        updates.iter().map(|update| update["movement"].as_str().unwrap()).collect();
    assert_eq!(movements, ["new", "continues", "new", "returns"]);
    let text = run("live", &conversation).succeeded();
    assert!(text.contains("Ana │ returns to: battery ← (depends on) launch"), "{text}");
}

#[test]
fn an_update_comes_at_once_and_an_interrupt_keeps_the_map() {
    let folder = tempdir().unwrap();
    let mut child = command(folder.path(), "live -o map.json").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(FIRST_HALF.as_bytes()).unwrap();
    assert_eq!(BufReader::new(child.stdout.as_mut().unwrap()).lines().take(2).count(), 2);

    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    finish(child, "").succeeded();
    let map: Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("map.json")).unwrap()).unwrap();
    assert_eq!(labels(&map), ["launch", "battery"]);
}

#[test]
fn a_journal_resumes_a_conversation_in_another_process() {
    let folder = tempdir().unwrap();
    let live = |turns: &str| run_in(folder.path(), "live --journal turns.jsonl", turns).succeeded();
    assert_eq!(
        live(FIRST_HALF) + &live(SECOND_HALF),
        run("live", format!("{FIRST_HALF}{SECOND_HALF}")).succeeded()
    );
    run_in(folder.path(), "live --journal turns.jsonl -o turns.jsonl", "").failed(2, "is an input");
}

#[test]
fn a_bad_line_is_reported_and_the_conversation_goes_on() {
    let run = run("live --format json", [b"caf\xe9\n", FIRST_HALF.as_bytes()].concat());
    assert!(
        run.status == 1 && run.stderr.contains("line 1") && run.lines().len() == 2,
        "{}",
        run.stderr
    );
}
