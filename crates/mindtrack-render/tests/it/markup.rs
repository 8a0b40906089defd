//! Markdown and OPML, through parsers.

use mindtrack_render::Format;
use proptest::prelude::*;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::samples::{self, ANY_TEXT, AWKWARD, shown};
use crate::tools::xml;

/// The text of each block, which may hold no markup but emphasis.
fn blocks(markdown: &str) -> Vec<String> {
    let mut blocks = vec![String::new()];
    for event in Parser::new_ext(markdown, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
        match event {
            Event::Text(text) => blocks.last_mut().unwrap().push_str(&text),
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => {}
            Event::Start(Tag::Heading { .. } | Tag::Paragraph | Tag::Item) => {
                blocks.push("".into())
            }
            Event::Start(Tag::List(None)) | Event::End(_) => {}
            other => panic!("{other:?} in\n{markdown}"),
        }
    }
    blocks.retain(|block| !block.is_empty());
    blocks
}

fn stays_text(text: &str) {
    let (sample, words) = (samples::made_of(&[text]), shown(text));
    let said = mindtrack_core::single_spaced(&format!("Well, {text} {text} {text}."));
    let point = format!("{} — {words} 0:00", shown(&said));
    let node = format!("{words} → {words}");

    let (root, segment) =
        (format!("{words} (0:00–0:10 · {words})"), format!("{words} (0:00–0:10)"));
    assert_eq!(
        blocks(&sample.render(Format::Markdown)),
        [root, segment, point.clone(), node.clone()]
    );

    let opml = sample.render(Format::Opml);
    let opml = xml(&opml);
    let outlines = opml.descendants().filter(|node| node.has_tag_name("outline"));
    let read: Vec<_> = outlines
        .map(|it| {
            (
                html_escape::decode_html_entities(it.attribute("text").unwrap()),
                it.attribute("_note"),
            )
        })
        .collect();
    let (note, point) = (format!("0:00–0:10 · {words}"), format!("• {point}"));
    let expected =
        [(&*words, Some(&*note)), (&words, Some("0:00–0:10")), (&point, None), (&node, None)];
    assert_eq!(read, expected.map(|(text, note)| (text.into(), note)));

    xml(&sample.render(Format::Svg));
}

#[test]
fn awkward_text_stays_text() {
    AWKWARD.iter().copied().for_each(stays_text);
}

proptest! {
    #![proptest_config(samples::seeded())]

    #[test]
    fn any_text_stays_text(text in ANY_TEXT) {
        prop_assume!(!shown(&text).is_empty());
        stays_text(&text);
    }
}

#[test]
fn markdown_reads_as_minutes() {
    let expected = "\
# Product launch (0:00–5:10 · Ana, Raj, Mei)

## In general

- firmware needs testing — *Mei 0:50*

## battery supply (0:00–0:40)

- Well, launch depends on battery. — *Ana 0:00*
- **supplier** ← budget
  - ✓ supplier delays launch — *Ana 0:20*
  - ☐ supplier is in Malmö — *Raj 0:30*

## costs (1:00–5:10)

- **↩ supplier** (1:00)

## Marks

- *✓ decision, ☐ action. There may be others, unmarked or not shown.*
";
    assert_eq!(samples::minutes().render(Format::Markdown), expected);
}

#[test]
fn opml_has_each_point_under_its_topic() {
    let opml = samples::minutes().render(Format::Opml);
    let opml = xml(&opml);
    let is_decision = |text: &str| text == "✓ supplier delays launch — Ana 0:20";
    let decision = opml.descendants().find(|it| it.attribute("text").is_some_and(is_decision));
    let path: Vec<_> =
        decision.unwrap().ancestors().filter_map(|it| it.attribute("text")).collect();
    assert_eq!(path[1..], ["supplier ← budget", "battery supply", "Product launch"]);
}

#[test]
fn opml_keeps_each_node_of_a_long_chain_under_its_parent() {
    let opml = samples::chain(500).render(Format::Opml);
    let opml = xml(&opml);
    let number = |outline: roxmltree::Node<'_, '_>| {
        let mut words = outline.attribute("text")?.split(' ');
        words.find_map(|word| word.strip_prefix('n')?.parse::<usize>().ok())
    };
    let pairs: Vec<_> =
        opml.descendants().filter_map(|node| number(node.parent()?).zip(number(node))).collect();
    assert_eq!(pairs, (1..500).map(|node| (node - 1, node)).collect::<Vec<_>>());
    assert!(opml.descendants().all(|node| node.ancestors().count() < 40));
}

#[test]
fn opml_holds_no_markup_for_an_outliner_that_reads_html() {
    let opml = samples::made_of(&["<b>R&D</b> &lt; x < 3"]).render(Format::Opml);
    let opml = xml(&opml);
    let text = opml.descendants().find_map(|node| node.attribute("text"));
    assert_eq!(text, Some("&lt;b>R&D&lt;/b> &amp;lt; x < 3"));
}
