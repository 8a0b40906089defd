//! The formats that a browser, or a library written for one, reads.

use mindtrack_render::{Format, Style, heatmap_svg, topics_svg};

use crate::samples::{self, AWKWARD, Sample, shown};
use crate::tools::node;

/// What the awkward texts should read as.
fn awkward_texts() -> (&'static str, String) {
    let texts: Vec<_> = AWKWARD.iter().map(|text| shown(text)).collect();
    ("awkward.json", serde_json::to_string(&texts).unwrap())
}

#[test]
fn the_page_works_in_chromium() {
    let private = Style { transcript: false, ..Style::default() };
    let mut titled = samples::made_of(AWKWARD);
    titled.view.items[0].label = "</title><b>".into();
    let mut article = samples::meeting();
    article.map.sentences[0].heading = true;
    article.map.segments[0].label = article.map.sentence_text(0).into();
    let files = [
        ("article.html", article.render(Format::Html)),
        ("meeting.html", samples::meeting().render(Format::Html)),
        ("private.html", samples::meeting().styled(Format::Html, private)),
        ("whole.html", Sample::whole(samples::meeting().map).render(Format::Html)),
        ("chain.html", samples::chain(3_000).render(Format::Html)),
        ("empty.html", samples::empty().render(Format::Html)),
        ("awkward.html", titled.render(Format::Html)),
        ("meeting.json", samples::meeting().render(Format::Json)),
        awkward_texts(),
    ];
    node("page.js", &files);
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
