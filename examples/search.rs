//! Search by concept: the sentences about a thing, even those that call it "it" or by another name.
//!
//! `cargo run --example search [FILE [PHRASE]]`

use anyhow::Context;
use mindtrack::{Keep, MindTrack, single_spaced};

fn main() -> anyhow::Result<()> {
    let phrase = std::env::args().nth(2).unwrap_or("chlorine".into());
    // An index wants every mention, not only each sentence's best.
    let engine = MindTrack::builder().per_sentence(Keep::All).build()?;
    let map = engine.map(mindtrack_examples::document()?)?;
    let node = map.find(&phrase).with_context(|| format!("the text never mentions {phrase}"))?;

    let path: Vec<_> = map.path_to_root(node).map(|node| map.nodes[node].label.as_str()).collect();
    println!("Where it came from\n  {}", path.join(" ← "));

    println!("\nWhere it is mentioned");
    for mention in map.mentions_of(node) {
        let sentence = single_spaced(map.sentence_text(mention.sentence));
        println!("  [{}] {sentence}", single_spaced(mention.span.of(&map.text)));
    }

    println!("\nWhat is said of it");
    let label = &map.nodes[node].label;
    for triple in map.triples().filter(|triple| triple.source == label || triple.phrase == label) {
        if let Some(relation) = triple.relation {
            println!("  {} — {relation} — {}", triple.source, triple.phrase);
        }
    }
    Ok(())
}
