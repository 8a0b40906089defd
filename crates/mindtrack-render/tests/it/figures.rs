//! Rankings, topic graphs and heatmaps.

use mindtrack_core::Keyphrase;
use mindtrack_render::{
    Format, heatmap_svg, heatmap_text, keyphrases_text, topics_svg, topics_text,
};

use crate::samples::{self, AWKWARD, shown};
use crate::tools::{drawn_text, squeezed, xml};

#[test]
fn rankings_line_up_and_are_safe_to_print() {
    let topics = samples::topics(&["battery", "launch\x1b[2J"]);
    assert_eq!(topics_text(&topics), "12.000  battery\n 3.000  launch�[2J  (other)\n");
    assert_eq!(keyphrases_text(&[Keyphrase::new("a\u{9b}b", 0.5, vec![])]), "0.500  a�b\n");
    assert_eq!(keyphrases_text(&[]), "");
}

#[test]
fn a_heatmap_names_the_pad_and_blank_tokens() {
    let text = heatmap_text(&samples::heatmap(&[".", " Alice", "\n"]));
    assert!(text.starts_with("Attention at layer 11, head 10, with the pad\n"), "{text}");
    let rows: Vec<_> = text.lines().skip(3).collect();
    let expected =
        [". (pad) ██ → . (pad) 100%", "  Alice ██▓▓ → . (pad) 70%", "      ↵ ██··▓▓ → . (pad) 70%"];
    assert_eq!(rows, expected);
}

#[test]
fn a_heatmap_has_a_cell_for_each_weight_in_its_row_and_column() {
    let mut heatmap = samples::heatmap(&["a", "b", "c"]);
    heatmap.padded = false;
    let svg = heatmap_svg(&heatmap);
    let svg = xml(&svg);
    let titles = svg.descendants().filter(|node| node.has_tag_name("title"));
    let cells: Vec<_> = titles
        .map(|title| {
            let at = |name| title.parent().unwrap().attribute(name).unwrap_or("-");
            format!("{} at {} {}", title.text().unwrap(), at("x"), at("y"))
        })
        .collect();
    let expected = [
        "Attention at layer 11, head 10, without the pad at - -",
        "a → a: 1.000 at 0.0 0.0",
        "b → a: 0.700 at 0.0 28.0",
        "b → b: 0.300 at 28.0 28.0",
        "c → a: 0.700 at 0.0 56.0",
        "c → c: 0.300 at 56.0 56.0",
    ];
    assert_eq!(cells, expected);
}

#[test]
fn pictures_hold_every_label_in_full() {
    let map = samples::made_of(AWKWARD).render(Format::Svg);
    for svg in [map, topics_svg(&samples::topics(AWKWARD)), heatmap_svg(&samples::heatmap(AWKWARD))]
    {
        let drawn = drawn_text(&svg);
        for text in AWKWARD {
            assert!(drawn.contains(&squeezed(&shown(text))), "{text} in {drawn}");
        }
    }
}

#[test]
fn a_crowded_topic_graph_says_what_it_leaves_out() {
    let drawn = drawn_text(&topics_svg(&samples::topics(&["topic"; 40])));
    assert!(drawn.contains(&squeezed("The strongest 300 of 780 are drawn")), "{drawn}");
}

#[test]
fn missing_and_unsound_numbers_draw_nothing_unsound() {
    let mut heatmap = samples::heatmap(&["a", "b"]);
    heatmap.weights.fill(f32::NAN);
    heatmap.tokens.push("beyond the matrix".into());
    let mut topics = samples::topics(&["a", "b", "c"]);
    topics.topics.iter_mut().for_each(|topic| topic.score = 0.0);
    topics.edges[0].to = 9;
    let empty = [heatmap_svg(&samples::heatmap(&[])), topics_svg(&samples::topics(&[]))];
    for svg in [heatmap_svg(&heatmap), topics_svg(&topics)].iter().chain(&empty) {
        xml(svg);
        assert!(!svg.contains("NaN"), "{svg}");
    }
}
