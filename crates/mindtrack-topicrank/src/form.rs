//! Average-linkage clustering by shared stems (Bougouin, Boudin and Daille, 2013, §3.1).
//!
//! Phrases without a common stem have no similarity, so only the pairs that share one are stored.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use mindtrack_core::{Join, JoinReason};
use rustc_hash::FxHashMap;

use crate::clustering::{Phrase, stems};

/// Form clustering is exact while at most this many pairs of phrases share a stem.
///
/// Past that, the phrases of the commonest stems are compared only within groups of neighbours in
/// the list. The groups are as large as this number allows, and hold at least 16 phrases.
pub const EXACT_PAIRS: usize = 1_000_000;

const SMALLEST_GROUP: usize = 16;

/// A full overlap. It has every divisor up to 16, so sums are exact and ties are true ties.
const FULL: u64 = 720_720;
const THRESHOLD: u64 = FULL / 4;

/// What two clusters have in common.
#[derive(Clone, Copy)]
struct Link {
    /// The total overlap of each phrase of one with each of the other.
    sum: u64,
    /// The greatest of those overlaps, and the earliest two phrases that have it.
    closest: (u32, Reverse<[u32; 2]>),
}

/// Two clusters that may merge. The best has the highest mean overlap, then the earliest phrases.
#[derive(PartialEq, Eq)]
struct Merge {
    sum: u64,
    /// Each cluster is named by its first phrase.
    clusters: [u32; 2],
    sizes: [u32; 2],
}

impl Merge {
    fn pairs(&self) -> u64 {
        u64::from(self.sizes[0]) * u64::from(self.sizes[1])
    }
}

impl Ord for Merge {
    fn cmp(&self, other: &Self) -> Ordering {
        let scaled = |a: &Self, b: &Self| u128::from(a.sum) * u128::from(b.pairs());
        let key = |a: &Self, b: &Self| (scaled(a, b), Reverse(a.clusters), a.sizes);
        key(self, other).cmp(&key(other, self))
    }
}

impl PartialOrd for Merge {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

struct Linkage {
    links: Vec<FxHashMap<u32, Link>>,
    /// A cluster that has merged into another has size 0.
    sizes: Vec<u32>,
    merges: BinaryHeap<Merge>,
}

/// One join for each merge: the closest two phrases of the two clusters.
pub(crate) fn joins(phrases: &[Phrase<'_>]) -> Vec<Join> {
    let (stems, holders) = index(phrases);
    let mut linkage = Linkage {
        links: vec![FxHashMap::default(); phrases.len()],
        sizes: vec![1; phrases.len()],
        merges: BinaryHeap::new(),
    };
    let size = group_size(&holders);
    for group in holders.iter().flat_map(|holders| holders.chunks(size)) {
        for (at, &b) in group.iter().enumerate() {
            for &a in &group[..at] {
                if !linkage.links[a as usize].contains_key(&b) {
                    let sum = overlap(&stems[a as usize], &stems[b as usize]);
                    linkage.set(a, b, Link { sum, closest: (sum as u32, Reverse([a, b])) });
                }
            }
        }
    }
    std::iter::from_fn(|| linkage.merge_best()).collect()
}

/// The numbered stems of each phrase, and the phrases that hold each stem.
fn index(phrases: &[Phrase<'_>]) -> (Vec<Vec<usize>>, Vec<Vec<u32>>) {
    let mut numbers = FxHashMap::default();
    let mut holders: Vec<Vec<u32>> = Vec::new();
    let numbered = phrases.iter().zip(0..).map(|(phrase, place)| {
        let number = |stem| {
            let number = *numbers.entry(stem).or_insert(holders.len());
            holders.resize_with(numbers.len(), Vec::new);
            holders[number].push(place);
            number
        };
        stems(phrase.text).into_iter().map(number).collect()
    });
    (numbered.collect(), holders)
}

/// How many holders of one stem are compared with one another.
fn group_size(holders: &[Vec<u32>]) -> usize {
    let pairs = |size: usize| -> usize {
        let groups = holders.iter().flat_map(|holders| holders.chunks(size));
        groups.map(|group| group.len() * (group.len() - 1) / 2).sum()
    };
    let mut size = holders.iter().map(Vec::len).max().unwrap_or(1);
    while size > SMALLEST_GROUP && pairs(size) > EXACT_PAIRS {
        size = (size / 2).max(SMALLEST_GROUP);
    }
    size
}

/// The share of all their stems that both have (the Jaccard index), out of [`FULL`].
fn overlap(a: &[usize], b: &[usize]) -> u64 {
    let shared = a.iter().filter(|stem| b.contains(stem)).count();
    FULL * shared as u64 / (a.len() + b.len() - shared) as u64
}

impl Linkage {
    fn set(&mut self, a: u32, b: u32, link: Link) {
        self.links[a as usize].insert(b, link);
        self.links[b as usize].insert(a, link);
        let clusters = [a.min(b), a.max(b)];
        let merge = Merge { sum: link.sum, clusters, sizes: self.sizes_of(clusters) };
        if merge.sum >= THRESHOLD * merge.pairs() {
            self.merges.push(merge);
        }
    }

    fn sizes_of(&self, clusters: [u32; 2]) -> [u32; 2] {
        clusters.map(|cluster| self.sizes[cluster as usize])
    }

    fn merge_best(&mut self) -> Option<Join> {
        // A merge is out of date once either of its clusters has changed in size.
        let [kept, gone] = loop {
            let merge = self.merges.pop()?;
            if merge.sizes == self.sizes_of(merge.clusters) {
                break merge.clusters;
            }
        };
        self.sizes[kept as usize] += std::mem::take(&mut self.sizes[gone as usize]);
        let mut links = std::mem::take(&mut self.links[kept as usize]);
        let Reverse([with, member]) = links.remove(&gone)?.closest.1;
        for (other, link) in std::mem::take(&mut self.links[gone as usize]) {
            if other != kept {
                self.links[other as usize].remove(&gone);
                let both = links.entry(other).or_insert(Link { sum: 0, ..link });
                *both = Link { sum: both.sum + link.sum, closest: both.closest.max(link.closest) };
            }
        }
        links.into_iter().for_each(|(other, link)| self.set(kept, other, link));
        Some(Join { member: member as usize, with: with as usize, reason: JoinReason::SameStem })
    }
}
