//! The formats that a browser, or a library written for one, reads.

use mindtrack_render::{Format, heatmap_svg, topics_svg};

use crate::samples::{self, AWKWARD, shown};
use crate::tools::node;

/// What the awkward texts should read as.
pub fn awkward_texts() -> (&'static str, String) {
    let texts: Vec<_> = AWKWARD.iter().map(|text| shown(text)).collect();
    ("awkward.json", serde_json::to_string(&texts).unwrap())
}

#[test]
fn no_label_of_a_picture_is_clipped_or_overlaps_another() {
    let files = [
        ("meeting.svg", samples::meeting().render(Format::Svg)),
        ("minutes.svg", samples::minutes().render(Format::Svg)),
        ("awkward.svg", samples::made_of(AWKWARD).render(Format::Svg)),
        ("bushy.svg", samples::generated(150, |node| node / 3).render(Format::Svg)),
        ("empty.svg", samples::empty().render(Format::Svg)),
        ("topics.svg", topics_svg(&samples::topics(AWKWARD))),
        ("one-topic.svg", topics_svg(&samples::topics(&["battery"]))),
        ("large-heatmap.svg", heatmap_svg(&samples::heatmap(AWKWARD))),
        ("small-heatmap.svg", heatmap_svg(&samples::heatmap(&AWKWARD[..9]))),
    ];
    node("svg.js", &files);
}

#[test]
fn mermaid_draws_the_flowchart() {
    let files = [
        ("meeting.mmd", samples::meeting().render(Format::Mermaid)),
        ("minutes.mmd", samples::minutes().render(Format::Mermaid)),
        ("awkward.mmd", samples::made_of(AWKWARD).render(Format::Mermaid)),
        ("empty.mmd", samples::empty().render(Format::Mermaid)),
        awkward_texts(),
    ];
    node("mermaid.js", &files);
}

#[test]
fn markmap_reads_the_tree() {
    let files = [
        ("meeting.md", samples::meeting().render(Format::Markdown)),
        ("minutes.md", samples::minutes().render(Format::Markdown)),
        ("awkward.md", samples::made_of(AWKWARD).render(Format::Markdown)),
        ("chain.md", samples::chain(100).render(Format::Markdown)),
        awkward_texts(),
    ];
    node("markmap.js", &files);
}
