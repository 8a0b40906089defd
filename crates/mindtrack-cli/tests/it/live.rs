use std::fs::{self, File};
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
    let column = |path: &str| {
        Vec::from_iter(updates.iter().map(|update| update.pointer(path).and_then(Value::as_str)))
    };
    assert_eq!(column("/movement"), ["new", "continues", "continues", "continues"].map(Some));
    let (topic, detail) = (column("/topic/label")[0].unwrap(), column("/detail/label")[2].unwrap());
    assert!(["launch", "battery"].contains(&topic) && ["warehouse", "new roof"].contains(&detail));
    let text = run("live", &conversation).succeeded();
    assert!(text.contains(&format!("Ana │ new: {topic}")), "{text}");
    assert!(text.contains(&format!("Ben │ {topic}\nBen │ {topic} › {detail}\n")), "{text}");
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
        serde_json::from_slice(&fs::read(folder.path().join("map.json")).unwrap()).unwrap();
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

#[test]
fn a_journal_whose_last_line_was_cut_gives_its_whole_lines() {
    let folder = tempdir().unwrap();
    let whole = "{\"speaker\":\"Ana\",\"text\":\"The battery is late.\"}\n";
    fs::write(folder.path().join("j"), format!("{whole}{{\"speaker\":\"Ben\",\"te")).unwrap();
    for call in ["map j", "live --journal j"] {
        let run = run_in(folder.path(), call, "Ben: The battery leaks.\n");
        assert!(run.stderr.contains("warning: the last line was cut"), "{}", run.stderr);
        assert!(run.succeeded().contains("battery"));
    }
    assert_eq!(
        fs::read_to_string(folder.path().join("j")).unwrap(),
        format!("{whole}{{\"speaker\":\"Ben\",\"text\":\"The battery leaks.\"}}\n")
    );
}

#[test]
fn a_file_that_is_no_journal_is_left_as_it_is() {
    let folder = tempdir().unwrap();
    for content in ["Ana: Hello.", "{\"other\":1}\n{\"oth"] {
        fs::write(folder.path().join("j"), content).unwrap();
        run_in(folder.path(), "live --journal j", FIRST_HALF).failed(1, "as a journal");
        assert_eq!(fs::read_to_string(folder.path().join("j")).unwrap(), content);
    }
}

#[test]
fn a_journal_has_one_writer_and_is_not_its_own_input() {
    let folder = tempdir().unwrap();
    let live = || command(folder.path(), "live --journal j");
    let mut first = live().spawn().unwrap();
    first.stdin.as_mut().unwrap().write_all(FIRST_HALF.as_bytes()).unwrap();
    assert_eq!(BufReader::new(first.stdout.as_mut().unwrap()).lines().take(2).count(), 2);
    finish(live().spawn().unwrap(), SECOND_HALF).failed(1, "another mindtrack");
    finish(first, "").succeeded();

    let journal = || File::options().read(true).append(true).open(folder.path().join("j")).unwrap();
    finish(live().stdin(journal()).spawn().unwrap(), "").failed(2, "standard input");
    finish(live().stdout(journal()).spawn().unwrap(), SECOND_HALF).failed(2, "standard output");
    assert_eq!(BufReader::new(journal()).lines().count(), 2);
}

#[test]
fn files_get_every_turn_though_nobody_reads_the_updates() {
    let folder = tempdir().unwrap();
    for (option, file) in [("-o", "map.json"), ("--journal", "j")] {
        let mut child = command(folder.path(), &format!("live {option} {file}")).spawn().unwrap();
        drop(child.stdout.take());
        finish(child, SECOND_HALF.repeat(40)).succeeded();
        let text = mindtrack::read(folder.path().join(file)).unwrap();
        assert_eq!(text.text().lines().count(), 80);
    }
}

#[test]
fn broken_json_fails_and_any_line_end_ends_a_turn() {
    for newline in ["\n", "\r\n", "\r"] {
        let lines = format!("{FIRST_HALF}{{\"text\": \"The ro\n{SECOND_HALF}");
        let run = run("live --format json", lines.replace('\n', newline));
        assert_eq!((run.status, run.lines().len()), (1, 4), "{}", run.stderr);
        assert!(run.stderr.contains("line 4"), "{}", run.stderr);
    }
}

#[test]
fn a_foreign_first_turn_has_the_same_fate_at_any_pace() {
    let german =
        "Ana: Der Ausschuss hat gestern lange über den Haushalt beraten und sich nicht geeinigt.\n";
    let english = SECOND_HALF.repeat(3);
    let piped = run("live", format!("{german}{english}"));
    assert!(piped.stderr.contains("line 1: this text looks like German"), "{}", piped.stderr);

    let mut child = command(".".as_ref(), "live").spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(german.as_bytes()).unwrap();
    BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let typed = finish(child, english);
    assert_eq!((piped.status, piped.stdout.lines().count()), (1, 6));
    assert_eq!((typed.status, typed.stdout), (piped.status, piped.stdout));
}

#[test]
fn times_of_day_count_from_the_first() {
    let lines = "[11:59 PM] Ana: The battery is late.\n[12:01 AM] Ben: It leaks.\n";
    assert_eq!(run("live --format json", lines).lines()[1]["seconds"], 120.0);
}
