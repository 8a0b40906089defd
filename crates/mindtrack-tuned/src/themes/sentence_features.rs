//! Where a sentence stands: among turns and speakers, and between the words before and after it.

use mindtrack_net::{Count, Log, Rows, features};
use rustc_hash::FxHashMap;

use super::Text;

/// How many words are compared on the two sides of a sentence's start.
const REACHES: [usize; 4] = [30, 80, 200, 500];
/// Any greater distance, in words, is as far as this. So a long text looks like those fitted.
pub(super) const FAR: usize = 2000;

features! {
    pub(super) struct SentenceFeatures {
        words: Count,
        content_words: Count,
        is_question: bool,
        has_end_mark: bool,
        has_speaker: bool,
        opens_turn: bool,
        opens_paragraph: bool,
        changes_speaker: bool,
        turn_words: Count,
        words_of_turn_before: Count,
        words_since_speaker_spoke: Count,
        speakers_share: Log,
        words_before: Count,
        words_after: Count,
        /// The cosine of the content words before it and from it on, at each reach.
        overlap: [f32; REACHES.len()],
        overlap_against_mean: [f32; REACHES.len()],
        /// The same for their states.
        similarity: [f32; REACHES.len()],
        /// The shares of its own content words that occur shortly before it and after it.
        own_words_before: f32,
        own_words_after: f32,
        /// The share of the next few words that were used lately, and of the last few that go on.
        next_words_known: f32,
        last_words_continued: f32,
    }
}

pub(super) fn rows(text: &Text<'_>) -> Rows<SentenceFeatures> {
    const NEAR: usize = 60;
    const LATELY: usize = 400;
    let (sentences, positions) = (&text.map.sentences, &text.positions);
    let sides = |sentence: usize, reach: usize| {
        (positions.leading_to(sentence, reach), positions.following(sentence, reach))
    };
    let mut cosine = text.stems.cosine();
    let mut overlap = |(before, after)| cosine(&before, &after);
    let overlaps: Vec<_> = text
        .sentences()
        .map(|sentence| REACHES.map(|reach| overlap(sides(sentence, reach))))
        .collect();
    let mean_overlap: [f32; REACHES.len()] = std::array::from_fn(|reach| {
        overlaps.iter().map(|own| own[reach]).sum::<f32>() / overlaps.len().max(1) as f32
    });

    let mut spoken = FxHashMap::<_, usize>::default();
    for (index, sentence) in sentences.iter().enumerate() {
        *spoken.entry(&sentence.speaker).or_default() += positions.words_in(index..index + 1);
    }
    let (mut rows, mut last_spoke, mut start) = (Rows::default(), FxHashMap::default(), 0);
    for turn in sentences.chunk_by(|a, b| a.turn == b.turn) {
        let (speaker, turn) = (&turn[0].speaker, start..start + turn.len());
        for index in turn.clone() {
            let (cues, own) = (text.cues[index], index..index + 1);
            let silence = last_spoke
                .insert(speaker, own.end)
                .map_or(FAR, |end| positions.words_in(end..index));
            let ((just_before, just_after), (lately, soon)) =
                (sides(index, NEAR), sides(index, LATELY));
            rows.push(&SentenceFeatures {
                words: Count(positions.words_in(own.clone())),
                content_words: Count(cues.stems.len()),
                is_question: cues.is_question,
                has_end_mark: !text.map.sentence_text(index).ends_with(char::is_alphanumeric),
                has_speaker: speaker.is_some(),
                opens_turn: index == turn.start,
                opens_paragraph: index == turn.start && silence == 0,
                changes_speaker: index > 0 && sentences[index - 1].speaker != *speaker,
                turn_words: Count(positions.words_in(turn.clone()).min(FAR)),
                words_of_turn_before: Count(positions.words_in(turn.start..index).min(FAR)),
                words_since_speaker_spoke: Count(silence.min(FAR)),
                speakers_share: Log(spoken[speaker] as f32 / positions.total().max(1) as f32),
                words_before: Count(positions.before(index).min(FAR)),
                words_after: Count((positions.total() - positions.before(index)).min(FAR)),
                overlap: overlaps[index],
                overlap_against_mean: std::array::from_fn(|reach| {
                    overlaps[index][reach] - mean_overlap[reach]
                }),
                similarity: REACHES
                    .map(|reach| sides(index, reach))
                    .map(|(before, after)| text.gists.cosine(&before, &after)),
                own_words_before: text.stems.share_in(&own, &positions.leading_to(index, 2 * NEAR)),
                own_words_after: text.stems.share_in(&own, &positions.following(own.end, 2 * NEAR)),
                next_words_known: text.stems.share_in(&just_after, &lately),
                last_words_continued: text.stems.share_in(&just_before, &soon),
            });
        }
        start = turn.end;
    }
    rows
}
