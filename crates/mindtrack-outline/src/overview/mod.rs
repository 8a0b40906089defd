//! What a person reads instead of the text: its topics, where they came from, and what was said.

mod about;
mod concepts;
mod points;
mod relations;
mod stems;
mod topics;

use std::cmp::Reverse;

pub use about::{NoMatch, about};
use mindtrack_core::{CrossLink, How, Item, Subject, TopicMap, View};
use rustc_hash::{FxHashMap, FxHashSet};

use self::points::Quote;
use self::stems::{name_key, stems};
use self::topics::Topics;

/// How many items an [`overview`] has at most, unless the user asks for another number.
pub const DEFAULT_MAX_NODES: usize = 40;

/// The bytes of text in an hour's talk, about 9,000 words.
const HOUR: f32 = 48_000.0;
/// The bytes of a few sentences, about 120 words.
const FEW_SENTENCES: usize = 700;
/// The words of points for each node allowed, in a text of an hour or more.
const WORDS_PER_NODE: f32 = 9.0;
/// A text earns a concept for this many bytes, at the default size.
const BYTES_PER_CONCEPT: usize = 900;
/// The same where there are no points, and concepts alone tell what was said.
const BYTES_PER_UNQUOTED_CONCEPT: usize = 250;

/// At most `max_nodes` items that say what `map` covers, with the best points on each.
///
/// The root holds the segments in order, and each segment its threads and a few concepts. An
/// article's headings nest by their levels. Of too many topics, the segments come first, then the
/// threads with the best points, then the longest. The points grow with `max_nodes`: by default an
/// hour's meeting comes to about 500 words in all.
///
/// A text of a few sentences shows as its tree of relations instead. The root is always there.
pub fn overview(map: &TopicMap, max_nodes: usize) -> View {
    let mut topics = Topics::new(map);
    let (length, is_excerpt) = (topics.all[0].length, map.about.is_some());
    let is_little = length <= FEW_SENTENCES && map.segments.len() <= 1 && !is_excerpt;
    if is_little && map.nodes.len() <= max_nodes.max(1) {
        return little_tree(map);
    }

    // A short text gets a larger share of its words than a long one.
    let share = if is_excerpt { 1.0 } else { (length as f32 / HOUR).powf(0.4).min(1.0) };
    let words = (WORDS_PER_NODE * max_nodes as f32 * share) as usize;
    let (ranked, room) = (points::ranked(map, &topics), max_nodes.saturating_sub(1));
    let is_shown = choose_topics(&topics, points::within(ranked.iter(), words), room);
    for quote in points::within(ranked.iter().filter(|quote| is_shown[quote.topic]), words) {
        topics.all[quote.topic].item.points.push(quote.point.clone());
    }
    trace_origins(map, &mut topics, &is_shown);

    let left = room + 1 - is_shown.iter().filter(|&&is_shown| is_shown).count();
    let price = if ranked.is_empty() { BYTES_PER_UNQUOTED_CONCEPT } else { BYTES_PER_CONCEPT };
    let earned = length.saturating_mul(max_nodes).div_ceil(price * DEFAULT_MAX_NODES);
    let concepts = concepts::choose(map, &topics, &is_shown, left.min(earned));

    let (mut items, mut item_of) = (Vec::new(), Vec::new());
    for ((topic, concepts), is_shown) in topics.all.into_iter().zip(concepts).zip(is_shown) {
        item_of.push(items.len());
        if is_shown {
            let mut item = Item { parent: topic.item.parent.map(|at| item_of[at]), ..topic.item };
            item.points.sort_by_key(|point| point.sentence);
            items.push(item);
            concepts::show(map, concepts, &mut items);
        }
    }
    View { items, cross_links: Vec::new() }
}

/// Sorts (thing, group, worth) from best to worst, where each loses by the factor `crowding` for
/// every better one in its group, if it has one.
fn best_spread<T>(things: impl Iterator<Item = (T, Option<usize>, f32)>, crowding: f32) -> Vec<T> {
    let mut things: Vec<_> = things.collect();
    things.sort_by(|a, b| b.2.total_cmp(&a.2));
    let mut factors = FxHashMap::default();
    for (_, group, worth) in &mut things {
        let Some(group) = group else { continue };
        let factor = factors.entry(*group).or_insert(1.0);
        *worth *= *factor;
        *factor *= crowding;
    }
    things.sort_by(|a, b| b.2.total_cmp(&a.2));
    things.into_iter().map(|(thing, ..)| thing).collect()
}

/// By topic: whether it is the root, or one of the `room` others. A topic's parent is shown if it is.
fn choose_topics<'a>(
    topics: &Topics,
    best: impl Iterator<Item = &'a Quote>,
    room: usize,
) -> Vec<bool> {
    let mut has_points = vec![false; topics.all.len()];
    best.flat_map(|quote| topics.lineage(quote.topic)).for_each(|topic| has_points[topic] = true);
    let is_main = |topic: usize| {
        let item = &topics.all[topic].item;
        item.parent == Some(0) && matches!(item.subject, Subject::Segment(_))
    };
    let mut order: Vec<_> = (1..topics.all.len()).collect();
    order.sort_by_key(|&at| {
        Reverse((is_main(at), is_main(at) || has_points[at], topics.all[at].length))
    });
    // Threads with nothing to quote leave some room for concepts.
    let is_needed = |&&at: &&usize| is_main(at) || has_points[at] || topics.all[at].is_heading;
    order.truncate(order.iter().filter(is_needed).count().clamp(room - room / 6, room));

    let mut is_shown = vec![false; topics.all.len()];
    order.into_iter().chain([0]).for_each(|topic| is_shown[topic] = true);
    is_shown
}

/// Notes of each shown topic what it returns to, or else where it came from.
fn trace_origins(map: &TopicMap, topics: &mut Topics, is_shown: &[bool]) {
    let thread_nodes: FxHashSet<_> = map.threads.iter().map(|thread| thread.node).collect();
    let mut first_threads = FxHashMap::default();
    for at in (0..topics.all.len()).filter(|&at| is_shown[at]) {
        let topic = &topics.all[at];
        // An author's headings say for themselves how they hang together, and a text has no origin.
        let is_given = topic.is_heading || at == 0 && map.about.is_none();
        let Some(node) = map.nodes.get(topic.node).filter(|_| !is_given && topic.node != 0) else {
            continue;
        };
        let first = *first_threads.entry(topic.node).or_insert(topic.item.threads[0]);
        if first < topic.item.threads[0] {
            topics.all[at].item.returns_to = Some(first);
            continue;
        }
        // A source in a sentence is an origin only if it is a topic itself.
        let is_thematic = matches!(node.how, Some(How::Theme | How::Thread));
        let says_more = |origin: &str| {
            let (key, own) = (name_key(origin), stems(&topic.item.label));
            !stems(origin).iter().all(|stem| own.contains(stem))
                && topics.lineage(at).all(|above| name_key(&topics.all[above].item.label) != key)
        };
        topics.all[at].item.origin = node.parent.filter(|&parent| {
            parent != TopicMap::ROOT
                && (is_thematic || node.how.is_some() && thread_nodes.contains(&parent))
                && map.nodes.get(parent).is_some_and(|it| !it.attribution && says_more(&it.label))
        });
    }
}

/// The whole tree without "I", "we" and "you", whose children hang from the root, and without the
/// relations that would mislead.
fn little_tree(map: &TopicMap) -> View {
    let mut sound = map.clone();
    sound.edges.retain(|edge| !relations::is_undercut(map, edge));
    for (number, node) in sound.nodes.iter_mut().enumerate() {
        let mut own = map.edges.iter().filter(|edge| {
            (Some(edge.from), edge.to, &edge.relation) == (node.parent, number, &node.relation)
        });
        if own.next().is_some_and(|edge| relations::is_undercut(map, edge)) {
            node.relation = None;
        }
    }
    let whole = View::whole(&sound);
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
