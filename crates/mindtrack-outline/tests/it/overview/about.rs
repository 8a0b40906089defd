use mindtrack_core::TopicMap;
use mindtrack_outline::about;

use super::drawn;
use super::script::{script, shed};

#[test]
fn a_thing_has_its_threads_and_what_is_said_of_it_elsewhere() {
    let roof = about(&shed(), "the Roofs").unwrap();
    assert_eq!(roof.validate(), Ok(()));
    let drawn = drawn(&roof);
    for said in ["A low roof needs", "A flat one", "roofing felt\n    • The felt only lasts"] {
        assert!(drawn.contains(said), "{drawn}");
    }
    assert!(!roof.text.contains("council") && !drawn.contains("planning"), "{drawn}");
    assert_eq!(roof.about.as_deref(), Some("the Roofs"));
}

#[test]
fn any_of_its_names_finds_it() {
    let expected =
        "metal sheets ← roofing felt\n  • Metal is twice the price.\n  • We go with it.\n";
    for name in ["metal sheets", "METAL", "metal-sheet"] {
        assert_eq!(drawn(&about(&shed(), name).unwrap()), expected, "{name}");
    }
}

#[test]
fn a_thing_without_points_has_the_sentences_that_name_it() {
    assert_eq!(drawn(&about(&shed(), "wifi").unwrap()), "Wi-Fi\n  • The Wi-Fi is weak there.\n");
    assert_eq!(drawn(&about(&shed(), "weak").unwrap()), "weak\n  • The Wi-Fi is weak there.\n");
}

#[test]
fn spans_still_cover_their_words() {
    let gutters = about(&shed(), "water butt").unwrap();
    assert_eq!(gutters.text, "The gutters feed a water butt.");
    let words = |span: mindtrack_core::Span| span.of(&gutters.text);
    let butt = &gutters.mentions[gutters.edges[0].mention];
    assert_eq!((words(butt.span), butt.relation.map(words)), ("water butt", Some("feed")));
    let path = gutters.path_to_root(butt.node.unwrap()).map(|node| &*gutters.nodes[node].label);
    assert_eq!(Vec::from_iter(path), ["water butt", "gutters", "roof", "water butt"]);
}

#[test]
fn a_heading_brings_its_whole_section() {
    let article = script(
        "Woodwork",
        "== Tools\n-- Tools\n## Tools\n~ 1\n-- Saws\n### Saws\n0.5 Keep them sharp.
         == Timber\n-- Timber\n## Timber\n0.5 Buy it dry.",
    );
    assert_eq!(drawn(&about(&article, "tool").unwrap()), "Tools\n  Saws\n    • Keep them sharp.\n");
}

#[test]
fn a_map_without_threads_is_cut_down_too() {
    let map = TopicMap { threads: Vec::new(), points: Vec::new(), ..shed() };
    let drawn = drawn(&about(&map, "permission").unwrap());
    assert!(
        drawn.contains("A low roof needs no permission.") && !drawn.contains("felt"),
        "{drawn}"
    );
}

#[test]
fn no_match_names_the_nearest_topics() {
    let error = about(&shed(), "gutterz").unwrap_err();
    assert_eq!((&*error.nearest[0], error.nearest.len()), ("gutters", 5));
    let message = error.to_string();
    assert!(
        message.starts_with(r#"nothing in the map is about "gutterz"; the nearest"#),
        "{message}"
    );
    for nothing in ["", "it", "we", "?"] {
        assert!(about(&shed(), nothing).is_err(), "{nothing}");
    }
    assert!(about(&TopicMap::default(), "roof").unwrap_err().to_string().ends_with("no topics"));
}
