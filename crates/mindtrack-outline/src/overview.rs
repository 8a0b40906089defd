//! The few dozen nodes that a person takes in at a glance.

use std::ops::Range;

use mindtrack_core::{CrossLink, Edge, Item, Mention, Point, Segment, Subject, TopicMap, View};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::concepts::Concepts;
use crate::words::Words;

/// How many items an [`overview`] has unless the user asks for another number.
pub const DEFAULT_MAX_NODES: usize = 40;

/// An edge less sure than this is not shown.
const SURE_ENOUGH: f32 = 0.5;
/// How many concepts may hang from another.
const MOST_DETAILS: usize = 3;

/// At most `max_nodes` items that say what an [outlined](crate::outline) map covers.
///
/// A map with no more nodes than that shows all its subjects. Otherwise the root holds the segments in order,
/// each segment its main concepts, and each concept what the segment attaches to it. If the
/// segments alone would be too many, the longest are shown. The root is always there.
pub fn overview(map: &TopicMap, max_nodes: usize) -> View {
    if map.nodes.len() <= max_nodes.max(1) {
        return without_speakers(View::whole(map), map);
    }
    let words = Words::new(map);
    let is_divided = map.segments.len() > 1;
    let ranges: Vec<_> = if is_divided {
        map.segments.iter().map(Segment::range).collect()
    } else {
        std::iter::once(0..map.sentences.len()).collect()
    };
    let concepts = Concepts::new(map, &words, &ranges);
    let root = &map.nodes[TopicMap::ROOT].label;
    let room = max_nodes.saturating_sub(1);

    let length = |segment: usize| words.of(ranges[segment].clone()).len();
    let mut shown: Vec<_> = (0..ranges.len()).collect();
    shown.sort_by_key(|&segment| std::cmp::Reverse(length(segment)));
    shown.truncate(room);
    shown.sort_unstable();
    let mut edges = edges_by_segment(map, &words, &ranges);
    let mut branches: Vec<_> = (shown.into_iter())
        .map(|segment| {
            let label = if is_divided { map.segments[segment].label.as_str() } else { "" };
            let named = words.stems_of(label).into_iter().collect();
            Branch::new(segment, length(segment), named, std::mem::take(&mut edges[segment]))
        })
        .collect();
    let theme = if is_divided { words.stems_of(root) } else { Vec::new() };
    let mut room = room - if is_divided { branches.len() } else { 0 };
    // Each place goes to the segment that has the fewest for its length.
    let mut queue: std::collections::BinaryHeap<_> =
        branches.iter().enumerate().map(|(number, branch)| (branch.claim(), number)).collect();
    while let Some((_, number)) = queue.pop() {
        let added = branches[number].grow(&concepts, &theme, room);
        if added > 0 {
            room -= added;
            queue.push((branches[number].claim(), number));
        }
    }

    let item = |label: &str, subject, parent| Item {
        label: label.to_owned(),
        subject,
        parent,
        ..Item::default()
    };
    let mut view = View { items: vec![item(root, Subject::Root, None)], cross_links: Vec::new() };
    for branch in branches {
        if is_divided {
            let label = &map.segments[branch.segment].label;
            let point = |&sentence: &usize| Point {
                sentence,
                spans: vec![map.sentences[sentence].span],
                ..Point::default()
            };
            let points = map.segments[branch.segment].key_sentences.iter().map(point).collect();
            view.items
                .push(Item { points, ..item(label, Subject::Segment(branch.segment), Some(0)) });
        }
        branch.show(map, &mut view);
    }
    view
}

/// Leaves out "I", "we" and "you". What hung from them hangs from the root.
fn without_speakers(whole: View, map: &TopicMap) -> View {
    let (mut items, mut kept) = (Vec::new(), Vec::new());
    for item in whole.items {
        let is_speaker = matches!(item.subject, Subject::Node(node) if map.nodes[node].attribution);
        kept.push((!is_speaker).then_some(items.len()));
        match item.parent.map(|parent| kept[parent]) {
            _ if is_speaker => {}
            Some(None) => items.push(Item { parent: Some(0), relation: None, ..item }),
            parent => items.push(Item { parent: parent.flatten(), ..item }),
        }
    }
    let renumbered =
        |link: CrossLink| Some(CrossLink { from: kept[link.from]?, to: kept[link.to]?, ..link });
    View { items, cross_links: whole.cross_links.into_iter().filter_map(renumbered).collect() }
}

/// By segment, then by the node that they lead to: the edges fit to show, surest first.
fn edges_by_segment<'a>(
    map: &'a TopicMap,
    words: &Words<'_>,
    ranges: &[Range<usize>],
) -> Vec<Incoming<'a>> {
    // An edge from or to a pronoun is only as good as the guess at what that means.
    let is_named = |mention: &Mention| !words.stems_of(mention.span.of(&map.text)).is_empty();
    let mut edges: Vec<_> = (map.edges.iter())
        .filter(|edge| {
            edge.from != edge.to && edge.relation.is_some() && edge.confidence >= SURE_ENOUGH
        })
        .collect();
    edges.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
    let mut incoming = vec![Incoming::default(); ranges.len()];
    for edge in edges {
        let Some(mention) = map.mentions.get(edge.mention) else { continue };
        let segment = ranges.partition_point(|range| range.end <= mention.sentence);
        let source = mention.source.and_then(|source| map.mentions.get(source));
        if let Some(incoming) =
            incoming.get_mut(segment).filter(|_| is_named(mention) && source.is_none_or(is_named))
        {
            incoming.entry(edge.to).or_default().push(edge);
        }
    }
    incoming
}

type Incoming<'a> = FxHashMap<usize, Vec<&'a Edge>>;

/// What is shown under one segment.
struct Branch<'a> {
    segment: usize,
    length: usize,
    /// The stems of the segment's label.
    named: FxHashSet<usize>,
    incoming: Incoming<'a>,
    /// How many of the segment's concepts have been considered.
    considered: usize,
    /// The nodes that hang from the segment, each with the edges to its details.
    heads: Vec<(usize, Vec<&'a Edge>)>,
    /// Each node shown, with its place among the heads if it is one.
    placed: FxHashMap<usize, Option<usize>>,
    /// The stems of the nodes shown.
    said: FxHashSet<usize>,
}

impl<'a> Branch<'a> {
    fn new(segment: usize, length: usize, named: FxHashSet<usize>, incoming: Incoming<'a>) -> Self {
        let (heads, placed, said) = Default::default();
        Self { segment, length, named, incoming, considered: 0, heads, placed, said }
    }

    fn claim(&self) -> usize {
        (1_000_000 * self.length).isqrt() / (self.placed.len() + 1)
    }

    /// Shows the next concept that says something new, and returns how many items that took.
    fn grow(&mut self, concepts: &Concepts, theme: &[usize], room: usize) -> usize {
        let (ranked, before) = (&concepts.ranked[self.segment], self.placed.len());
        while room > 0 && self.placed.len() == before && self.considered < ranked.len() {
            let node = ranked[self.considered];
            self.considered += 1;
            let is_known = |stem| {
                self.named.contains(stem) || self.said.contains(stem) || theme.contains(stem)
            };
            if concepts.stems[node].iter().all(is_known) {
                continue;
            }
            // A concept of the label is repeated below it only to carry a relation.
            let is_named = |node: usize| {
                let stems = concepts.stems.get(node).map_or(&[][..], Vec::as_slice);
                stems.iter().all(|stem| self.named.contains(stem))
                    && !stems.iter().all(|s| theme.contains(s))
            };
            let can_carry = |edge: &&Edge| match self.placed.get(&edge.from) {
                Some(head) => head.is_some_and(|head| self.heads[head].1.len() < MOST_DETAILS),
                None => room > 1 && is_named(edge.from),
            };
            let edge = self.incoming.get(&node).into_iter().flatten().copied().find(can_carry);
            let head = self.head(edge.map_or(node, |edge| edge.from));
            if let Some(edge) = edge {
                self.heads[head].1.push(edge);
                self.placed.insert(node, None);
            }
            self.said.extend(&concepts.stems[node]);
        }
        self.placed.len() - before
    }

    /// The place of `node` among the heads, to which it is added if need be.
    fn head(&mut self, node: usize) -> usize {
        self.placed.get(&node).copied().flatten().unwrap_or_else(|| {
            self.placed.insert(node, Some(self.heads.len()));
            self.heads.push((node, Vec::new()));
            self.heads.len() - 1
        })
    }

    /// Hangs the concepts from the last item of `view`.
    fn show(&self, map: &TopicMap, view: &mut View) {
        let (top, mut item_of) = (view.items.len() - 1, FxHashMap::default());
        let mut add = |node: usize, parent, relation| {
            let label = map.nodes[node].label.clone();
            item_of.insert(node, view.items.len());
            view.items.push(Item {
                label,
                subject: Subject::Node(node),
                parent: Some(parent),
                relation,
                ..Item::default()
            });
            view.items.len() - 1
        };
        for (node, details) in &self.heads {
            let head = add(*node, top, None);
            for edge in details {
                add(edge.to, head, edge.relation.clone());
            }
        }
        for (to, item) in view.items.iter().enumerate().skip(top + 1) {
            let Subject::Node(node) = item.subject else { continue };
            let link = self.incoming.get(&node).into_iter().flatten().find_map(|edge| {
                let from = *item_of.get(&edge.from)?;
                let is_in_tree = item.parent == Some(from) || view.items[from].parent == Some(to);
                (!is_in_tree).then(|| CrossLink { from, to, relation: edge.relation.clone() })
            });
            view.cross_links.extend(link);
        }
    }
}
