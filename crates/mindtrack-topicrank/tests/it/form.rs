use std::collections::BTreeSet;

use mindtrack_core::{Join, JoinReason};
use mindtrack_topicrank::{Clustering, EXACT_PAIRS};
use proptest::prelude::*;

use crate::{assert_partition, members, seeded};

fn clusters(phrases: &[&str]) -> Vec<Vec<usize>> {
    members(&Clustering::Form.cluster(phrases, ""))
}

#[test]
fn a_quarter_of_the_stems_is_enough() {
    assert_eq!(clusters(&["small solar panel", "wall panels"]), [[0, 1]]);
    assert_eq!(clusters(&["small solar panel", "old wall panels"]), [[0], [1]]);
}

#[test]
fn endings_case_and_stop_words_make_no_difference() {
    assert_eq!(clusters(&["Mice", "learning", "mouse", "learned"]), [[0, 2], [1, 3]]);
    assert_eq!(clusters(&["the cat", "the dog", "it", "they", ""]), [[0], [1], [2], [3], [4]]);
    assert_eq!(Clustering::Form.cluster(&[], ""), []);
}

#[test]
fn a_join_names_the_closest_phrases() {
    let clusters = Clustering::Form.cluster(&["tax", "wind farm", "wind", "big wind farm"], "");
    let join = |member, with| Join { member, with, reason: JoinReason::SameStem };
    assert_eq!(clusters[1].members, [1, 2, 3]);
    assert_eq!(clusters[1].joins, [join(1, 0), join(2, 0)]);
}

#[test]
fn past_the_exact_size_a_common_stem_is_clustered_in_groups() {
    let count = (4 * EXACT_PAIRS).isqrt();
    let phrases: Vec<_> = (0..count).map(|number| format!("k{number} pump")).collect();
    let mut phrases: Vec<_> = phrases.iter().map(String::as_str).collect();
    phrases.insert(0, "red valve");
    phrases.push("valves");
    let clusters = Clustering::Form.cluster(&phrases, "");
    assert_partition(&clusters, count + 2);
    assert_eq!(clusters[0].members, [0, count + 1], "a rare stem still joins at any distance");
    assert_eq!(clusters.iter().map(|c| c.members.len()).collect::<Vec<_>>(), [2, 1000, 1000]);
}

/// Average linkage as a textbook has it, in exact fractions, with ties to the earliest pair.
fn plain_clusters(phrases: &[BTreeSet<String>]) -> Vec<Vec<usize>> {
    const WHOLE: usize = 2520;
    let overlap = |a: usize, b: usize| {
        WHOLE * (&phrases[a] & &phrases[b]).len() / (&phrases[a] | &phrases[b]).len()
    };
    let mut clusters: Vec<_> = (0..phrases.len()).map(|phrase| vec![phrase]).collect();
    loop {
        let mut best: Option<(usize, usize, usize, usize)> = None;
        for (a, first) in clusters.iter().enumerate() {
            for (b, second) in clusters.iter().enumerate().skip(a + 1) {
                let sum =
                    first.iter().flat_map(|&i| second.iter().map(move |&j| overlap(i, j))).sum();
                let pairs = first.len() * second.len();
                let is_best = best.is_none_or(|best| sum * best.1 > best.0 * pairs);
                if 4 * sum >= WHOLE * pairs && is_best {
                    best = Some((sum, pairs, a, b));
                }
            }
        }
        let Some((_, _, a, b)) = best else { return clusters };
        let gone = clusters.remove(b);
        clusters[a].extend(gone);
        clusters[a].sort_unstable();
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn sparse_linkage_equals_the_plain_method(
        sets in prop::collection::vec(prop::collection::btree_set("[kq][0-7]", 1..=5), 0..24),
    ) {
        let phrases: Vec<_> = sets.iter().map(|set| Vec::from_iter(set.clone()).join(" ")).collect();
        let clusters = Clustering::Form.cluster(&Vec::from_iter(phrases.iter().map(String::as_str)), "");
        assert_partition(&clusters, phrases.len());
        prop_assert_eq!(members(&clusters), plain_clusters(&sets));
        for cluster in &clusters {
            for join in &cluster.joins {
                let [a, b] = [join.member, join.with].map(|at| &sets[cluster.members[at]]);
                prop_assert!(!a.is_disjoint(b));
            }
        }
    }
}
