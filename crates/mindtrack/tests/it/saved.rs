//! What was saved opens again, also in later releases. The files in `tests/format-1` were written
//! by release 0.1.0, and are never to be made again. A later release may add fields to them.

use std::fs;
use std::path::{Path, PathBuf};

use mindtrack::{Error, Format, Input, InvalidMap, Preset, TopicMap};
use serde_json::Value;

use crate::{PRESETS, engine, opening};

fn format_1(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1").join(name)
}

fn saved_map(name: &str) -> TopicMap {
    match Input::open(format_1(name)).unwrap() {
        Input::Map(map) => map,
        Input::Document(_) => panic!("the map was read as a text"),
    }
}

/// Asserts that `now` holds every value of `saved` in its place. Objects may have gained fields.
fn assert_survives(saved: &Value, now: &Value, path: &str) {
    match (saved, now) {
        (Value::Object(saved), Value::Object(now)) => {
            for (name, value) in saved {
                let path = format!("{path}/{name}");
                assert_survives(value, now.get(name).unwrap_or_else(|| panic!("{path}")), &path);
            }
        }
        (Value::Array(saved), Value::Array(now)) => {
            assert_eq!(now.len(), saved.len(), "{path}");
            for (index, (saved, now)) in saved.iter().zip(now).enumerate() {
                assert_survives(saved, now, &format!("{path}/{index}"));
            }
        }
        _ => assert_eq!(now, saved, "{path}"),
    }
}

#[test]
fn a_map_opens_again_as_it_was() {
    for preset in PRESETS {
        let map = engine(preset).map(opening("meeting.vtt", 600)).unwrap();
        let opened = Input::from_reader(mindtrack::draw(&map, Format::Json).as_bytes(), "-");
        assert_eq!(opened.unwrap(), Input::Map(map));
    }
}

#[test]
fn maps_of_format_1_open_whole_and_draw() {
    for name in ["map.json", "map-paper.json"] {
        let (map, saved) = (saved_map(name), fs::read_to_string(format_1(name)).unwrap());
        let [saved, now] = [saved, mindtrack::draw(&map, Format::Json)]
            .map(|json| serde_json::from_str(&json).unwrap());
        assert_survives(&saved, &now, name);
        for format in Format::ALL {
            assert!(mindtrack::draw(&map, format).contains("battery"), "{name} as {format}");
        }
    }
}

#[test]
fn journals_of_format_1_resume_whole() {
    for name in ["journal.jsonl", "conversation.jsonl"] {
        let mut tracker = engine(Preset::Tuned).tracker();
        tracker.extend(mindtrack::read(format_1(name)).unwrap().to_turns()).unwrap();
        let saved = fs::read_to_string(format_1(name)).unwrap();
        let saved = saved.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let now = serde_json::to_value(Vec::from_iter(tracker.turns())).unwrap();
        assert_survives(&saved.collect(), &now, name);
        assert!(tracker.map().find("battery").is_some());
    }
}

#[test]
fn a_damaged_or_later_map_says_what_to_do() {
    let refusal = |pointer: &str, value: Value| {
        let mut json = serde_json::to_value(saved_map("map.json")).unwrap();
        *json.pointer_mut(pointer).unwrap() = value;
        Input::from_reader(json.to_string().as_bytes(), "map.json").unwrap_err()
    };
    assert!(refusal("/schema", 2.into()).to_string().contains("upgrade"));
    assert!(matches!(
        refusal("/nodes/1/parent", 1.into()),
        Error::InvalidMap(InvalidMap::NotATree)
    ));
    assert!(matches!(refusal("/mentions/0/span/1", 999_999.into()), Error::InvalidMap(_)));
    assert!(matches!(refusal("/edges", "none".into()), Error::MapJson(_)));
    assert!(
        mindtrack::read(format_1("absent.json")).unwrap_err().to_string().contains("absent.json")
    );
}
