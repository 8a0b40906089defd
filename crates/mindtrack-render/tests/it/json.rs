use mindtrack_core::TopicMap;
use mindtrack_render::Format;

use crate::samples::{self, AWKWARD};
use crate::tools::node;

#[test]
fn json_gives_back_the_whole_map_whatever_the_view() {
    for sample in [samples::meeting(), samples::made_of(AWKWARD), samples::empty()] {
        let json = sample.render(Format::Json);
        assert_eq!(json.lines().count(), 1);
        assert_eq!(serde_json::from_str::<TopicMap>(&json).unwrap(), sample.map);
    }
}

#[test]
fn json_follows_the_schema() {
    let mut flagged = samples::meeting();
    flagged.map.sentences[0].heading = true;
    flagged.map.nodes[1].attribution = true;
    let files = [
        ("meeting.json", flagged.render(Format::Json)),
        ("awkward.json", samples::made_of(AWKWARD).render(Format::Json)),
        ("empty.json", samples::empty().render(Format::Json)),
    ];
    node("schema.js", &files);
}
