#![doc = include_str!("../README.md")]

mod cohesion;
mod cuts;
mod judge;
mod origins;
mod overview;
mod points;
mod positions;
mod sections;
mod segments;
mod steady;
mod threads;

pub use cohesion::Cohesion;
pub use judge::{Judge, Name, NodeRating, Origin, SentenceRating, Themes};
use mindtrack_core::TopicMap;
pub use overview::{DEFAULT_MAX_NODES, NoMatch, about, overview};
pub use positions::Positions;
pub use steady::SteadyTopic;

use crate::origins::Tree;
use crate::sections::Sections;

/// Gives `map` its threads, segments and points, and its root a label, in place of any that it had.
/// If `themes` tells origins, they become the tree, and the nodes get its scores.
pub fn outline(map: &mut TopicMap, themes: &dyn Themes) {
    let (positions, sections) = (Positions::new(map), Sections::new(map));
    let judge = themes.judge(map);
    let threads = threads::find(map, &*judge, &positions, &sections);
    let title = threads::title(map, &*judge, &sections, &threads);
    let tree = Tree::new(map, &*judge, &sections, &threads);
    let ranges = segments::divide(&*judge, &positions, &sections, &threads);
    let points = points::choose(map, &*judge, &positions, &sections, &threads, &ranges);
    drop(judge);

    if let Some(tree) = tree {
        tree.plant(map);
    }
    if let Some(root) = map.nodes.get_mut(TopicMap::ROOT) {
        root.label = title;
    }
    (map.threads, map.points) = (threads, points);
    map.segments = segments::describe(map, &positions, &sections, ranges);
}

/// Where [`outline`] would cut `map` into threads, before any is named.
pub fn stretches(map: &TopicMap, judge: &dyn Judge) -> Vec<std::ops::Range<usize>> {
    threads::stretches(map, judge, &Positions::new(map), &Sections::new(map))
}
