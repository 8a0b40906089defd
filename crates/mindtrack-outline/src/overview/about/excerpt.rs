//! Cuts a map down to some of its sentences.

use mindtrack_core::{Edge, MapSentence, Mention, Node, Point, Segment, Span, Thread, TopicMap};

/// Sentences of one thread, in order, that become a thread and a segment of the excerpt.
pub(super) struct Passage {
    pub sentences: Vec<usize>,
    pub node: usize,
    pub label: String,
}

/// The map of `passages` alone, numbered afresh. Its nodes keep their lines of origin.
pub(super) fn excerpt(map: &TopicMap, passages: &[Passage], points: &[Point]) -> TopicMap {
    let mut cut = TopicMap { nodes: Vec::new(), ..TopicMap::default() };
    let mut sentence_of = vec![None; map.sentences.len()];
    for &sentence in passages.iter().flat_map(|passage| &passage.sentences) {
        sentence_of[sentence] = Some(cut.sentences.len());
        let own = &map.sentences[sentence];
        if let Some(last) = cut.sentences.last() {
            cut.text.push(if last.turn == own.turn { ' ' } else { '\n' });
        }
        let start = cut.text.len();
        cut.text += map.sentence_text(sentence);
        cut.sentences.push(MapSentence { span: Span::new(start, cut.text.len()), ..own.clone() });
    }
    let sentence_of = |sentence: usize| *sentence_of.get(sentence)?;
    let starts: Vec<_> = cut.sentences.iter().map(|sentence| sentence.span.start).collect();
    let moved = |span: Span, sentence: usize| {
        let (own, start) = (map.sentences.get(sentence)?.span, starts[sentence_of(sentence)?]);
        let offset = span.start.checked_sub(own.start).filter(|_| own.contains(span))?;
        Some(Span::new(offset, offset + span.len()).shifted(start))
    };

    let mentions = map.mentions.iter().filter(|mention| sentence_of(mention.sentence).is_some());
    let named = (mentions.filter_map(|mention| mention.node))
        .chain(passages.iter().map(|passage| passage.node))
        .chain(points.iter().map(|point| point.node));
    let node_of = keep_nodes(map, named, &mut cut.nodes);
    let node_of = |node: usize| *node_of.get(node)?;
    cut.sentences.iter_mut().for_each(|sentence| sentence.topic = sentence.topic.and_then(node_of));

    let mut mention_of: Vec<Option<usize>> = Vec::with_capacity(map.mentions.len());
    for mention in &map.mentions {
        let place = moved(mention.span, mention.sentence).zip(sentence_of(mention.sentence));
        mention_of.push(place.map(|_| cut.mentions.len()));
        let earlier = |link: Option<usize>| *mention_of.get(link?)?;
        let source = earlier(mention.source);
        cut.mentions.extend(place.map(|(span, sentence)| Mention {
            span,
            sentence,
            node: mention.node.and_then(node_of),
            score: mention.score,
            same_as: earlier(mention.same_as),
            source,
            relation: source.and(mention.relation).and_then(|span| moved(span, mention.sentence)),
        }));
    }
    let edge = |edge: &Edge| {
        let mention = (*mention_of.get(edge.mention)?)?;
        cut.mentions[mention].source?;
        Some(Edge { from: node_of(edge.from)?, to: node_of(edge.to)?, mention, ..edge.clone() })
    };
    cut.edges = map.edges.iter().filter_map(edge).collect();
    let point = |point: &Point| {
        let spans = point.spans.iter().map(|&span| moved(span, point.sentence));
        let (sentence, node) = (sentence_of(point.sentence)?, node_of(point.node)?);
        Some(Point { sentence, node, spans: spans.collect::<Option<_>>()?, ..*point })
    };
    cut.points = points.iter().filter_map(point).collect();

    for passage in passages {
        let start = cut.threads.last().map_or(0, |last| last.range().end);
        let sentences = [start, start + passage.sentences.len()];
        let node = node_of(passage.node).unwrap_or(TopicMap::ROOT);
        cut.threads.push(Thread { sentences, node, label: passage.label.clone() });
        let key_sentences = key_sentences(&cut.points, sentences);
        cut.segments.push(Segment { sentences, key_sentences, ..segment(map, passage) });
    }
    cut
}

/// Copies the root, the `named` nodes and their origins, and returns each node's new number.
fn keep_nodes(
    map: &TopicMap,
    named: impl Iterator<Item = usize>,
    nodes: &mut Vec<Node>,
) -> Vec<Option<usize>> {
    let mut node_of = vec![None; map.nodes.len()];
    for node in named.chain([TopicMap::ROOT]) {
        for above in map.path_to_root(node) {
            // Above a kept node, all are kept already.
            if node_of.get_mut(above).is_none_or(|number| number.replace(0).is_some()) {
                break;
            }
        }
    }
    node_of.iter_mut().flatten().enumerate().for_each(|(count, number)| *number = count);
    let kept = map.nodes.iter().zip(&node_of).filter(|(_, number)| number.is_some());
    nodes.extend(kept.map(|(node, _)| Node {
        parent: node.parent.and_then(|parent| *node_of.get(parent)?),
        ..node.clone()
    }));
    node_of
}

/// The sentences of the two best points from `start` to `end`, in order.
fn key_sentences(points: &[Point], [start, end]: [usize; 2]) -> Vec<usize> {
    let from = |sentence: usize| points.partition_point(|point| point.sentence < sentence);
    let mut own: Vec<_> = points[from(start)..from(end)].iter().collect();
    own.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut best: Vec<_> = own.into_iter().take(2).map(|point| point.sentence).collect();
    best.sort_unstable();
    best
}

/// A passage's label, times and speakers, within those of the segment that it lay in.
fn segment(map: &TopicMap, passage: &Passage) -> Segment {
    let (first, end) = (passage.sentences[0], passage.sentences[passage.sentences.len() - 1] + 1);
    let mut segment = Segment { label: passage.label.clone(), ..Segment::default() };
    let number = map.segments.partition_point(|segment| segment.range().end <= first);
    let Some(whole) = map.segments.get(number) else { return segment };
    let began = |sentence: usize| map.sentences.get(sentence)?.seconds;
    segment.seconds = whole.seconds.map(|[opening, close]| {
        let start = began(first).unwrap_or(opening).max(opening);
        [start, began(end).filter(|_| end < whole.range().end).unwrap_or(close).max(start)]
    });
    let speaks = |name: &&String| {
        passage.sentences.iter().any(|&at| map.sentences[at].speaker.as_ref() == Some(name))
    };
    segment.speakers = whole.speakers.iter().filter(speaks).cloned().collect();
    segment
}
