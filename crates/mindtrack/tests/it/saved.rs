//! What was saved opens again, also in later releases. The files in `tests/format-1` were written
//! by release 0.1.0, and are never to be made again.

use std::path::{Path, PathBuf};

use mindtrack::{Error, Format, Input, InvalidMap, Preset, TopicMap};
use serde_json::Value;

use crate::{PRESETS, engine, opening, triples};

fn format_1(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1").join(name)
}

fn saved_map() -> TopicMap {
    match Input::open(format_1("map.json")).unwrap() {
        Input::Map(map) => map,
        Input::Document(_) => panic!("the map was read as a text"),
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
fn a_map_of_format_1_opens_and_draws() {
    let map = saved_map();
    assert!(triples(&map).contains(&"launch|depends on|battery".to_owned()));
    assert_eq!(
        (map.sentences[0].speaker.as_deref(), map.sentences[0].seconds),
        (Some("Ana"), Some(1.5))
    );
    for format in Format::ALL {
        assert!(mindtrack::draw(&map, format).contains("battery"), "{format}");
    }
}

#[test]
fn a_conversation_of_format_1_resumes() {
    let mut tracker = engine(Preset::Tuned).tracker();
    tracker.extend(mindtrack::read(format_1("conversation.jsonl")).unwrap().to_turns()).unwrap();
    let spoken = |map: TopicMap| {
        (
            map.text,
            Vec::from_iter(
                map.sentences
                    .into_iter()
                    .map(|sentence| (sentence.span, sentence.speaker, sentence.seconds)),
            ),
        )
    };
    assert_eq!(spoken(tracker.map()), spoken(saved_map()));
}

#[test]
fn a_damaged_or_later_map_says_what_to_do() {
    let refusal = |pointer: &str, value: Value| {
        let mut json = serde_json::to_value(saved_map()).unwrap();
        *json.pointer_mut(pointer).unwrap() = value;
        Input::from_reader(json.to_string().as_bytes(), "map.json").unwrap_err()
    };
    assert!(refusal("/schema", 2.into()).to_string().contains("upgrade"));
    assert!(matches!(
        refusal("/nodes/1/parent", 1.into()),
        Error::InvalidMap(InvalidMap::NotATree)
    ));
    assert!(matches!(refusal("/mentions/0/span/1", 9999.into()), Error::InvalidMap(_)));
    assert!(matches!(refusal("/edges", "none".into()), Error::MapJson(_)));
    assert!(
        mindtrack::read(format_1("absent.json")).unwrap_err().to_string().contains("absent.json")
    );
}
