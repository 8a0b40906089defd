use std::collections::HashSet;

use crate::map::depth_first;
use crate::{Point, TopicMap};

/// The part of a [`TopicMap`] that is shown to a person: all of it, or an overview.
#[derive(Debug, Clone, PartialEq)]
pub struct View {
    /// A tree. Item 0 is the root, and every other item comes after its parent.
    pub items: Vec<Item>,
    /// Links between items that are not parent and child.
    pub cross_links: Vec<CrossLink>,
}

/// One box of a [`View`]: a topic, with what was said about it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Item {
    /// What it is called.
    pub label: String,
    /// What it stands for. In an overview, one node may appear under several segments.
    pub subject: Subject,
    /// The item that it hangs from; none for the root alone.
    pub parent: Option<usize>,
    /// The words that join the parent to it.
    pub relation: Option<String>,
    /// The threads that it stands for, in order. Threads of one name in one segment share an item,
    /// and it is the segment's own if that has the same name.
    pub threads: Vec<usize>,
    /// The node that its topic came from, where its place in the view does not tell.
    pub origin: Option<usize>,
    /// The first thread on its topic, if it returns to that.
    pub returns_to: Option<usize>,
    /// Its points, in text order. Their sentences tell who said them, and when.
    pub points: Vec<Point>,
}

/// What an [`Item`] stands for in its map.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Subject {
    /// The whole text.
    #[default]
    Root,
    /// The segment with this number.
    Segment(usize),
    /// The thread with this number.
    Thread(usize),
    /// The node with this number.
    Node(usize),
}

/// A link of a [`View`] outside its tree.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct CrossLink {
    /// The item that it starts from.
    pub from: usize,
    /// The item that it leads to.
    pub to: usize,
    /// The words that join them.
    pub relation: Option<String>,
}

impl View {
    /// Every node of `map`, and each distinct cross-link once.
    pub fn whole(map: &TopicMap) -> Self {
        let mut item_of = vec![None; map.nodes.len()];
        let mut items = Vec::with_capacity(map.nodes.len());
        for (number, _) in map.walk() {
            let node = &map.nodes[number];
            let is_root = number == TopicMap::ROOT;
            item_of[number] = Some(items.len());
            items.push(Item {
                label: node.label.clone(),
                subject: if is_root { Subject::Root } else { Subject::Node(number) },
                parent: node.parent.filter(|_| !is_root).and_then(|parent| item_of[parent]),
                relation: node.relation.clone(),
                ..Item::default()
            });
        }
        let item = |node: usize| item_of.get(node).copied().flatten();
        let mut seen = HashSet::new();
        let cross_links = map
            .cross_links()
            .filter_map(|edge| {
                let (from, to) = item(edge.from).zip(item(edge.to))?;
                Some(CrossLink { from, to, relation: edge.relation.clone() })
            })
            .filter(|link| seen.insert(link.clone()))
            .collect();
        Self { items, cross_links }
    }

    /// Every item with its depth, from the root, each before its children.
    pub fn walk(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        depth_first(self.items.iter().map(|item| item.parent))
    }
}
