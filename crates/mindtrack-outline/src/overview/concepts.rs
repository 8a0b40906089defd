//! The few nodes that an overview names besides its topics.

use mindtrack_core::{Edge, How, Item, Node, Subject, TopicMap};
use rustc_hash::{FxHashMap, FxHashSet};

use super::best_spread;
use super::relations::is_statement;
use super::stems::{name_key, stems};
use super::topics::Topics;

/// What a concept is worth for each better one of its topic.
const CROWDING: f32 = 0.75;

/// A node, and what it hangs from.
pub(super) struct Concept {
    node: usize,
    /// An earlier concept of the same topic; none for the topic itself.
    holder: Option<usize>,
    relation: Option<String>,
}

/// By topic: its concepts, at most `room` in all. Each adds a word to what its topic already says.
pub(super) fn choose(
    map: &TopicMap,
    topics: &Topics,
    is_shown: &[bool],
    room: usize,
) -> Vec<Vec<Concept>> {
    let shown = topics.all.iter().zip(is_shown).filter(|(_, is_shown)| **is_shown);
    let mut names: FxHashSet<_> = shown.map(|(topic, _)| name_key(&topic.item.label)).collect();
    let mut said = FxHashMap::default();
    let mut edges_to = FxHashMap::<_, Vec<&Edge>>::default();
    map.edges.iter().for_each(|edge| edges_to.entry(edge.to).or_default().push(edge));

    let mut concepts: Vec<Vec<Concept>> = topics.all.iter().map(|_| Vec::new()).collect();
    let mut places = FxHashMap::default();
    for (node, topic) in candidates(map, topics, is_shown) {
        if places.len() == room {
            break;
        }
        let own = &map.nodes[node];
        let (said, words) =
            (said.entry(topic).or_insert_with(|| said_by(map, topics, topic)), stems(&own.label));
        if words.iter().all(|stem| said.contains(stem)) || !names.insert(name_key(&own.label)) {
            continue;
        }
        said.extend(words);

        let place = |node: usize| places.get(&(topic, node)).copied();
        let frame = &topics.all[topic];
        let statement = edges_to.get(&node).into_iter().flatten().find(|edge| {
            let is_from_topic = edge.from == frame.node && !frame.is_heading && topic != 0;
            (is_from_topic || place(edge.from).is_some()) && is_statement(map, edge)
        });
        let origin = own.parent.filter(|_| own.how == Some(How::Theme));
        let holder = statement.map(|edge| edge.from).or(origin).and_then(place);
        let relation = statement.and_then(|edge| edge.relation.clone());
        places.insert((topic, node), concepts[topic].len());
        concepts[topic].push(Concept { node, holder, relation });
    }
    concepts
}

/// Adds the concepts of the last of `items` after it.
pub(super) fn show(map: &TopicMap, concepts: Vec<Concept>, items: &mut Vec<Item>) {
    let first = items.len();
    items.extend(concepts.into_iter().map(|Concept { node, holder, relation }| Item {
        label: map.nodes[node].label.clone(),
        subject: Subject::Node(node),
        parent: Some(holder.map_or(first - 1, |holder| first + holder)),
        relation,
        ..Item::default()
    }));
}

/// Each subject with its topic, best first. That is the topic that it came from, if it is mentioned
/// there, or else the one that mentions it most.
fn candidates(map: &TopicMap, topics: &Topics, is_shown: &[bool]) -> Vec<(usize, usize)> {
    let mut mentions = vec![Vec::new(); map.nodes.len()];
    for mention in &map.mentions {
        if let Some(own) = mention.node.and_then(|node| mentions.get_mut(node)) {
            own.push(topics.at(mention.sentence));
        }
    }
    let has_branches = is_shown.iter().skip(1).any(|&is_shown| is_shown);
    let thing = map.about.as_deref().map(stems);
    let can_hold = |topic: usize, concept: &Node| {
        let frame = &topics.all[topic];
        match &thing {
            // Much else is mentioned beside the thing that an excerpt is on.
            Some(thing) if topic == 0 => {
                let own = stems(&concept.label);
                frame.node != TopicMap::ROOT && concept.parent == Some(frame.node)
                    || thing.iter().all(|stem| own.contains(stem))
            }
            // A root with branches leaves its concepts to them.
            None if topic == 0 => !has_branches,
            // A thread that names nothing has none.
            _ => is_shown[topic] && (frame.node != TopicMap::ROOT || frame.item.threads.is_empty()),
        }
    };
    let placed = mentions.into_iter().enumerate().skip(1).filter_map(|(node, mut mentions)| {
        let own = &map.nodes[node];
        let total = mentions.len() as f32;
        mentions.sort_unstable();
        let (_, count, topic) = (mentions.chunk_by(|a, b| a == b).rev())
            .map(|run| {
                let is_origin = own.parent == Some(topics.all[run[0]].node);
                (is_origin && own.how == Some(How::Theme), run.len(), run[0])
            })
            .max_by_key(|&(is_origin, count, _)| (is_origin, count))?;
        // What is mentioned everywhere says little about any one topic.
        let worth = own.score * (count as f32 / total).sqrt();
        (!own.attribution && worth > 0.0 && can_hold(topic, own)).then_some((
            (node, topic),
            Some(topic),
            worth,
        ))
    });
    best_spread(placed, CROWDING)
}

/// The stems of a topic's points, its label and the labels above it.
fn said_by(map: &TopicMap, topics: &Topics, topic: usize) -> FxHashSet<String> {
    let labels = topics.lineage(topic).flat_map(|above| stems(&topics.all[above].item.label));
    let points = topics.all[topic].item.points.iter();
    labels.chain(points.flat_map(|point| stems(&point.text(&map.text)))).collect()
}
