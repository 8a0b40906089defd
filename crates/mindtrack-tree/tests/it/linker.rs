//! The paper's keyphrases, sources and relations, against its formulas written plainly.

use std::ops::Range;
use std::sync::Arc;

use mindtrack_chunk::Grammar;
use mindtrack_core::attention::ModelError;
use mindtrack_core::{Head, Span};
use mindtrack_driver::{Driver, Line, pad_token};
use mindtrack_tree::{PaperLinker, Phrase};
use ndarray::{Array2, Axis, s};
use proptest::prelude::*;

use crate::toy::{Toy, attention, seeded};

/// Its window holds the whole of any text here.
const MODEL: Toy = Toy { window: 1024 };

#[derive(Clone)]
struct Chunk {
    text: String,
    span: Span,
    positions: Range<usize>,
}

fn linked(linker: &PaperLinker, lines: &[Line]) -> Vec<Vec<Phrase>> {
    let (mut driver, mut linked) =
        (Driver::new(Arc::new(MODEL), linker.clone(), 1).unwrap(), Vec::new());
    let fed = driver.feed::<ModelError>(lines.to_vec(), |_, phrases| {
        linked.push(phrases);
        Ok(())
    });
    fed.map(|()| linked).unwrap()
}

fn chunks(grammar: &Grammar, line: &Line, offset: usize) -> Vec<Chunk> {
    let chunks = grammar.find(&line.sentence).into_iter().map(|found| {
        let tokens = line.tokens_of(found.words);
        let positions = offset + tokens.start..offset + tokens.end;
        Chunk { text: line.text_of(found.span).into(), span: found.span, positions }
    });
    chunks.collect()
}

/// The latest occurrence of the earlier text that receives most from the `senders`.
fn most_attended(
    a: &Array2<f32>,
    senders: &[&Chunk],
    from: &Chunk,
    targets: &[Chunk],
) -> Option<Span> {
    let earlier =
        || targets.iter().filter(|to| to.span.end <= from.span.start && to.text != from.text);
    let received = |text: &str| -> f32 {
        let pairs = earlier()
            .filter(|to| to.text == text)
            .flat_map(|to| senders.iter().map(move |from| (from, to)));
        pairs
            .map(|(from, to)| a.slice(s![from.positions.clone(), to.positions.clone()]).sum())
            .sum()
    };
    earlier().max_by(|x, y| received(&x.text).total_cmp(&received(&y.text))).map(|to| to.span)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn scores_and_links_are_the_papers(
        text in r"((cat|owl|red fox|heron)( (see|eat|near|and) (cat|owl|red fox|heron)){0,3}\.\n\n){1,5}",
        heads in [1..4usize, 1..4usize, 1..4usize],
    ) {
        let [keyphrase_head, source_head, relation_head] = heads.map(|head| Head::new(11, head));
        let linker = PaperLinker { keyphrase_head, source_head, relation_head, ..PaperLinker::default() };
        let lines = MODEL.lines(&text);
        let linked = linked(&linker, &lines);
        let (mut tokens, mut phrases, mut relations) = (vec![pad_token(&MODEL).unwrap()], Vec::new(), Vec::new());
        for (number, line) in lines.iter().enumerate() {
            let own = chunks(&linker.mentions, line, tokens.len());
            phrases.extend(own.clone());
            relations.extend(chunks(&linker.relations, line, tokens.len()));
            tokens.extend(line.tokens());

            let [a, by_source, by_relation] = [keyphrase_head, source_head, relation_head].map(|head| attention(head, &tokens));
            let global = a.sum_axis(Axis(0));
            let b = a.dot(&Array2::from_diag(&global));
            let scores = global + (&b / &b.sum_axis(Axis(0))).sum_axis(Axis(1));

            prop_assert_eq!(linked[number].len(), own.len());
            for (found, chunk) in linked[number].iter().zip(&own) {
                let alike: Vec<_> = own.iter().filter(|other| other.text == chunk.text).collect();
                let score: f32 = alike.iter().map(|chunk| scores.slice(s![chunk.positions.clone()]).sum()).sum();
                prop_assert!((found.score - score).abs() < 1e-4);
                let source = found.source.map(|link| linked[number - link.sentences_back][link.phrase].span);
                prop_assert_eq!(source, most_attended(&by_source, &alike, chunk, &phrases));
                prop_assert_eq!(found.relation, most_attended(&by_relation, &alike, chunk, &relations));
            }
        }
    }
}
