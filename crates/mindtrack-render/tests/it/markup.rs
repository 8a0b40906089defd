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
            Event::Start(Tag::List(None) | Tag::BlockQuote(None)) | Event::End(_) => {}
            other => panic!("{other:?} in\n{markdown}"),
        }
    }
    blocks.retain(|block| !block.is_empty());
    blocks
}

fn stays_text(text: &str) {
    let (sample, words) = (samples::made_of(&[text]), shown(text));
    let quote = format!("{words}: “{}”", shown(&format!("Well, {text} {text} {text}.")));
    let node = format!("{words} → {words}");

    let expected = [&words, &format!("{words} (0:00–0:10)"), &words, &quote, &node];
    assert_eq!(blocks(&sample.render(Format::Markdown)), expected.map(String::clone));

    let opml = sample.render(Format::Opml);
    let opml = xml(&opml);
    let outlines = opml.descendants().filter(|node| node.has_tag_name("outline"));
    let read: Vec<_> =
        outlines.map(|it| (it.attribute("text").unwrap(), it.attribute("_note"))).collect();
    let note = format!("0:00–0:10 · {words}\n{quote}");
    assert_eq!(read, [(&*words, None), (&*words, Some(&*note)), (&*node, None)]);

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
fn markdown_has_a_section_for_each_segment() {
    let markdown = samples::meeting().render(Format::Markdown);
    let expected = "\
# Product launch

## battery supply (0:00–0:40)

*Ana, Raj*

> Ana: “Well, launch depends on battery.”

- launch
  - *depends on* → battery
- supplier (↪ *delays* → launch)

## firmware work";
    assert!(markdown.starts_with(expected), "{markdown}");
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
