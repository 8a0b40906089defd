//! How much of a whole text a node takes up.

use mindtrack_net::{Count, Log, OneHot, Rows, features};
use rustc_hash::FxHashMap;

use super::Text;
use super::mention_features::Recurrence;
use super::sentence_features::FAR;

/// A longer text is described as if it had this many words, which is the most that was fitted.
const LONGEST_FITTED: usize = 13_000;

features! {
    pub(super) struct NodeFeatures {
        in_text: Recurrence,
        in_first_sentence: Recurrence,
        in_opening: Recurrence,
        /// Counts against the largest that any node or word of the text has.
        mentions_against_most: Log,
        rarest_word_against_most: Log,
        commonest_word_against_most: Log,
        score_against_best: Log,
        pronouns: Count,
        dependants: Count,
        /// The share of its head word's uses that are its own, and how many nodes end in that word.
        share_of_head: Log,
        nodes_with_head: Count,
        label_words: OneHot<4>,
        words_before: Count,
        share_of_text_before: f32,
        share_of_text_spanned: f32,
        text_words: Count,
        has_speakers: bool,
        is_a_speakers_name: bool,
    }
}

pub(super) fn rows(text: &Text<'_>) -> Rows<NodeFeatures> {
    const OPENING_WORDS: usize = 150;
    const MANY: usize = 30;
    let (map, positions, all) = (text.map, &text.positions, text.sentences());
    let subjects = || text.entities.iter().filter(|entity| !entity.names.is_empty());
    let most_mentions = subjects().map(|entity| entity.mentions.len()).max().unwrap_or(1) as f32;
    let most_uses = text.stems.occurrences.iter().map(|stem| stem.len()).max().unwrap_or(1) as f32;
    let best_score = map.nodes.iter().map(|node| node.score).fold(f32::EPSILON, f32::max);
    let length = positions.total().max(1) as f32;

    let (mut with_head, mut dependants) =
        (FxHashMap::<_, usize>::default(), vec![0; map.nodes.len()]);
    subjects().for_each(|entity| *with_head.entry(entity.stems.last()).or_default() += 1);
    map.edges.iter().for_each(|edge| dependants[edge.from] += 1);
    let speakers: rustc_hash::FxHashSet<&str> = map
        .sentences
        .iter()
        .filter_map(|sentence| sentence.speaker.as_deref())
        .flat_map(|name| name.split(' '))
        .collect();

    let describe = |(node, entity): (usize, &super::text::Entity)| {
        let mentions = entity.mentions.len();
        let [first, last] = [entity.mentions.0.first(), entity.mentions.0.last()]
            .map(|sentence| positions.before(sentence.copied().unwrap_or(0)));
        let [rarest, commonest] = text.stem_counts(node, &all);
        let head_uses = entity.stems.last().map_or(0, |&stem| text.stems.occurrences[stem].len());
        let label = &map.nodes[node].label;
        NodeFeatures {
            in_text: Recurrence::new(text, node, &all),
            in_first_sentence: Recurrence::new(text, node, &(0..all.end.min(1))),
            in_opening: Recurrence::new(text, node, &positions.following(0, OPENING_WORDS)),
            mentions_against_most: Log(mentions as f32 / most_mentions),
            rarest_word_against_most: Log(rarest as f32 / most_uses),
            commonest_word_against_most: Log(commonest as f32 / most_uses),
            score_against_best: Log(map.nodes[node].score.max(0.0) / best_score),
            pronouns: Count((mentions - entity.names.len()).min(MANY)),
            dependants: Count(dependants[node].min(MANY)),
            share_of_head: Log(
                entity.names.len() as f32 / head_uses.max(entity.names.len()).max(1) as f32
            ),
            nodes_with_head: Count(
                with_head.get(&entity.stems.last()).map_or(0, |&nodes| nodes.min(MANY)),
            ),
            label_words: OneHot(label.split(' ').count() - 1),
            words_before: Count(first.min(FAR)),
            share_of_text_before: first as f32 / length,
            share_of_text_spanned: (last - first) as f32 / length,
            text_words: Count(positions.total().min(LONGEST_FITTED)),
            has_speakers: !speakers.is_empty(),
            is_a_speakers_name: label.split(' ').any(|word| speakers.contains(word)),
        }
    };
    text.entities.iter().enumerate().map(describe).collect()
}
