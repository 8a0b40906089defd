//! An extractive summary: the few sentences that together cover most of what matters in the map.
//!
//! `cargo run --example summary [FILE]`

use std::collections::BTreeSet;

use mindtrack::{MindTrack, single_spaced};

const SENTENCES: usize = 6;

fn main() -> anyhow::Result<()> {
    let map = MindTrack::new()?.map(mindtrack_examples::document()?)?;

    let mut nodes_in = vec![BTreeSet::new(); map.sentences.len()];
    for mention in &map.mentions {
        // "I" and "we" say who is talking, not what about.
        nodes_in[mention.sentence]
            .extend(mention.node.filter(|&node| !map.nodes[node].attribution));
    }

    let (mut chosen, mut covered) = (BTreeSet::new(), BTreeSet::new());
    while chosen.len() < SENTENCES {
        let gains = nodes_in.iter().map(|nodes| {
            nodes.difference(&covered).map(|&node| map.nodes[node].score).sum::<f32>()
        });
        let best = gains.enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
        let Some((sentence, _)) = best.filter(|&(_, gain)| gain > 0.0) else { break };
        chosen.insert(sentence);
        covered.extend(&nodes_in[sentence]);
    }

    for sentence in chosen {
        println!("- {}", single_spaced(map.sentence_text(sentence)));
    }
    Ok(())
}
