use std::fs;
use std::io::{Seek, SeekFrom, Write};

use tempfile::{TempDir, tempdir};

use crate::{TEXT, command, finish, labels, run_in, utf16};

fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

fn content(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn a_saved_map_draws_again_without_any_model() {
    let folder = folder_with(&[("talk.txt", TEXT.as_bytes())]);
    run_in(folder.path(), "map talk.txt -o saved.JSON", "").succeeded();
    let again = command(folder.path(), "map saved.JSON -o map.mmd --offline")
        .env("MINDTRACK_CACHE", "none")
        .env_remove("MINDTRACK_MODELS")
        .spawn();
    finish(again.unwrap(), "").succeeded();
    assert_eq!(
        content(&folder, "map.mmd"),
        run_in(folder.path(), "map talk.txt --format mermaid", "").succeeded()
    );
}

#[test]
fn an_input_is_never_overwritten_under_any_name() {
    let folder = folder_with(&[("talk.txt", TEXT.as_bytes()), ("stop.txt", b"salad")]);
    fs::hard_link(folder.path().join("talk.txt"), folder.path().join("link.txt")).unwrap();
    for call in [
        "talk.txt -o ./talk.txt",
        "talk.txt -o link.txt",
        "talk.txt -o .",
        "talk.txt --stop stop.txt -o stop.txt",
    ] {
        run_in(folder.path(), &format!("map {call}"), "").failed(2, "is an input");
    }
    let redirected = command(folder.path(), "map - -o talk.txt")
        .stdin(fs::File::open(folder.path().join("talk.txt")).unwrap())
        .spawn();
    finish(redirected.unwrap(), "").failed(2, "is an input");
    assert_eq!(content(&folder, "talk.txt"), TEXT);
}

#[test]
fn a_failure_leaves_the_old_output_and_nothing_else() {
    let folder = folder_with(&[("old.json", b"precious")]);
    run_in(folder.path(), "map absent.txt -o old.json", "").failed(1, "absent.txt");
    run_in(folder.path(), "map --batch absent.jsonl -o old.json", "").failed(1, "absent.jsonl");
    run_in(folder.path(), "map - -o nowhere/map.svg", TEXT)
        .failed(1, "cannot write nowhere/map.svg");
    run_in(folder.path(), "map - -o map.png", TEXT).failed(2, ".svg");
    assert_eq!(
        (content(&folder, "old.json").as_str(), folder.path().read_dir().unwrap().count()),
        ("precious", 1)
    );
}

#[test]
fn several_files_each_get_a_result_and_a_bad_one_costs_only_itself() {
    let folder = folder_with(&[("a.txt", TEXT.as_bytes()), ("b.v2.md", b"Heat pumps need power.")]);
    let run = run_in(folder.path(), "keyphrases a.txt absent.txt b.v2.md --format json", "");
    let ids: Vec<_> = run.lines().iter().map(|line| line["id"].clone()).collect();
    assert!(
        run.status == 1 && run.stderr.contains("absent.txt") && ids == ["a.txt", "b.v2.md"],
        "{}",
        run.stdout
    );

    run_in(folder.path(), "map a.txt b.v2.md --format svg", "").failed(2, "folder");
    run_in(folder.path(), "map a.txt b.v2.md --format svg -o .", "").succeeded();
    assert!(
        content(&folder, "a.svg").contains("burger")
            && content(&folder, "b.v2.svg").contains("power")
    );
}

#[test]
fn lists_are_read_as_people_save_them() {
    let folder = folder_with(&[
        ("stop.txt", &utf16("\r\nSalads\r\n")),
        ("terms.txt", "\u{feff}hamburger = burger\r\n".as_bytes()),
    ]);
    let run = run_in(folder.path(), "map - --format json --stop stop.txt --terms terms.txt", TEXT);
    assert_eq!(labels(&run.lines()[0]), ["Alice", "hamburger"]);
}

#[test]
fn a_fetched_folder_serves_a_machine_without_a_cache() {
    let folder = tempdir().unwrap();
    let bare = |call| {
        finish(
            command(folder.path(), call)
                .env("MINDTRACK_CACHE", "none")
                .env_remove("MINDTRACK_MODELS")
                .spawn()
                .unwrap(),
            TEXT,
        )
    };
    bare("topics - --offline").failed(1, "mindtrack fetch");
    run_in(folder.path(), "fetch models --offline", "").succeeded();
    assert!(bare("topics - --offline --models models").succeeded().contains("burger"));
}

#[test]
fn a_damaged_checkpoint_is_an_error_until_fetch_mends_it() {
    let folder = tempdir().unwrap();
    let apart = |call| {
        let mut command = command(folder.path(), call);
        finish(command.env("MINDTRACK_CACHE", "cache").spawn().unwrap(), TEXT)
    };
    let map = || apart("map - --offline --models models");
    run_in(folder.path(), "fetch models --offline", "").succeeded();
    let sound = map().succeeded();
    assert!(folder.path().join("cache/derived").read_dir().unwrap().count() > 1);

    // Its size and its time of modification stay as they were.
    let path = folder.path().join("models/gpt2/model.safetensors");
    let mut file = fs::File::options().write(true).open(path).unwrap();
    let modified = file.metadata().unwrap().modified().unwrap();
    file.seek(SeekFrom::Start(200_000_000)).unwrap();
    file.write_all(&[0; 4096]).unwrap();
    file.set_modified(modified).unwrap();
    map().failed(1, "Run `mindtrack fetch`");

    run_in(folder.path(), "fetch models --offline", "").succeeded();
    assert_eq!(map().succeeded(), sound);
}

#[test]
fn an_open_descriptor_is_written_through() {
    for name in ["/dev/stdout", "/dev/fd/1", "/dev/stderr"] {
        let folder = folder_with(&[("log", b"earlier\n")]);
        let log = || fs::File::options().append(true).open(folder.path().join("log")).unwrap();
        let mut command = command(folder.path(), &format!("topics - -o {name}"));
        finish(command.stdout(log()).stderr(log()).spawn().unwrap(), TEXT).succeeded();
        let log = content(&folder, "log");
        assert!(log.starts_with("earlier\n") && log.contains("burger"), "{log}");
    }
}

#[test]
fn a_dangling_link_is_written_through() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("links")).unwrap();
    for (link, target) in [("out", "links/next"), ("links/next", "../new"), ("loop", "loop")] {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
    }
    run_in(folder.path(), "topics - -o out", TEXT).succeeded();
    assert!(folder.path().join("out").is_symlink() && content(&folder, "new").contains("burger"));
    run_in(folder.path(), "topics - -o loop", TEXT).failed(1, "form a loop");
}
