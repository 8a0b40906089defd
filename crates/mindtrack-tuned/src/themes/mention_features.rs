//! How a name recurs around one of its mentions. A topic is a burst that starts somewhere.

use std::ops::Range;

use mindtrack_core::phrase_key;
use mindtrack_net::{Count, Rows, features};

use super::Text;
use super::sentence_features::FAR;
use super::text::NameMention;

/// How many words are searched on each side of a mention's sentence.
const REACHES: [usize; 3] = [60, 200, 600];

features! {
    pub(super) struct MentionFeatures {
        before: [Recurrence; REACHES.len()],
        after: [Recurrence; REACHES.len()],
        words_since_last: Count,
        words_until_next: Count,
        is_first: bool,
        is_last: bool,
        is_the_label: bool,
        has_source: bool,
        source_is_a_speaker: bool,
    }

    /// How often a node occurs in some stretch, itself and in the words of its label.
    pub(super) struct Recurrence {
        mentions: Count,
        rarest_word: Count,
        commonest_word: Count,
    }
}

impl Recurrence {
    pub fn new(text: &Text<'_>, node: usize, sentences: &Range<usize>) -> Self {
        // Beyond this, more says nothing new, and was seldom fitted.
        const MANY: usize = 60;
        let count = |count: usize| Count(count.min(MANY));
        let [rarest_word, commonest_word] = text.stem_counts(node, sentences).map(count);
        Self {
            mentions: count(text.entities[node].mentions.within(sentences)),
            rarest_word,
            commonest_word,
        }
    }
}

pub(super) fn rows(text: &Text<'_>) -> Rows<MentionFeatures> {
    let (map, positions) = (text.map, &text.positions);
    let describe = |&NameMention { mention, sentence, node, .. }: &NameMention| {
        let mention = &map.mentions[mention];
        let [last, next] = text.entities[node].mentions.neighbours(sentence);
        let source = mention.source.and_then(|source| map.mentions[source].node);
        MentionFeatures {
            before: REACHES
                .map(|reach| Recurrence::new(text, node, &positions.leading_to(sentence, reach))),
            after: REACHES.map(|reach| {
                Recurrence::new(text, node, &positions.following(sentence + 1, reach))
            }),
            words_since_last: Count(
                last.map_or(FAR, |last| positions.words_in(last..sentence).min(FAR)),
            ),
            words_until_next: Count(
                next.map_or(FAR, |next| positions.words_in(sentence..next).min(FAR)),
            ),
            is_first: last.is_none(),
            is_last: next.is_none(),
            is_the_label: phrase_key(mention.span.of(&map.text)) == map.nodes[node].key,
            has_source: source.is_some(),
            source_is_a_speaker: source.is_some_and(|source| map.nodes[source].attribution),
        }
    };
    text.names.iter().map(describe).collect()
}
