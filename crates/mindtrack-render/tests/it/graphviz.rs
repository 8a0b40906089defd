use mindtrack_render::{Format, topics_dot};

use crate::samples::{self, AWKWARD, shown};
use crate::tools::{drawn_text, graphviz, squeezed};

#[test]
fn graphviz_draws_the_tree_with_relations_times_and_cross_links() {
    let svg = graphviz(&samples::meeting().render(Format::Dot));
    let count = |what| svg.matches(what).count();
    assert_eq!([count("class=\"node\""), count("class=\"edge\""), count("dasharray")], [10, 10, 1]);
    for words in ["battery supply 0:00–0:40", "depends on", "delays", "drains battery. — Mei 0:40"]
    {
        assert!(drawn_text(&svg).contains(&squeezed(words)), "{words}");
    }
    let minutes = drawn_text(&graphviz(&samples::minutes().render(Format::Dot)));
    assert!(minutes.contains("✓supplierdelayslaunch") && minutes.contains("unmarked"), "{minutes}");
    assert_eq!(drawn_text(&graphviz(&samples::empty().render(Format::Dot))), "Notopics");
}

#[test]
fn graphviz_draws_awkward_text_as_it_is() {
    let map = drawn_text(&graphviz(&samples::made_of(AWKWARD).render(Format::Dot)));
    for texts in AWKWARD.chunks(7) {
        let topics = drawn_text(&graphviz(&topics_dot(&samples::topics(texts))));
        for text in texts.iter().map(|text| squeezed(&shown(text))) {
            assert!(map.matches(&text).count() >= 3, "{text} in {map}");
            assert!(topics.contains(&text), "{text} in {topics}");
        }
    }
}

#[test]
fn graphviz_draws_every_edge_of_the_topic_graph() {
    let svg = graphviz(&topics_dot(&samples::topics(&["a", "b", "c", "d"])));
    assert_eq!(svg.matches("class=\"edge\"").count(), 6);
    assert_eq!(drawn_text(&graphviz(&topics_dot(&samples::topics(&[])))), "");
}

#[test]
fn graphviz_draws_a_hundred_topics() {
    let names: Vec<_> = (0..100).map(|number| format!("topic {number}")).collect();
    let dot = topics_dot(&samples::topics(&Vec::from_iter(names.iter().map(String::as_str))));
    // `circo` would not end on a complete graph of this size.
    assert!(dot.contains("layout=neato"));
    assert_eq!(graphviz(&dot).matches("class=\"node\"").count(), 100);
}
