//! Whether a thread takes up an earlier one's topic: a softmax over earlier threads and "none".

use std::ops::Range;

use mindtrack_net::{Backend, Count, Log, Pooling, Rows, argmax, features, sigmoid, softmax};
use mindtrack_outline::Name;

use super::context::ANSWER_UNITS;
use super::mention_features::Recurrence;
use super::{Context, Logits, Text};

/// How many earlier threads are considered.
const REACH: usize = 40;
/// A thread is a return if it has this chance of being one.
const LEAST_CHANCE: f32 = 0.28;
/// The earlier thread's name must also fit it this well, since it will be called by that name.
const LEAST_FIT: f32 = 0.05;

/// What people say as they take a subject up again.
const CUE_WORDS: [&str; 3] = [
    "back return returning revisit",
    "again already before earlier mentioned previous previously",
    "clarify clarification follow follow-up followup",
];

features! {
    /// A thread, and one that it may return to.
    struct ReturnFeatures {
        words: Count,
        /// The chances that a thread, and a main subject, start about here and where the last one did.
        cut: [Log; 2],
        last_cut: [Log; 2],
        /// Whether its opening has one of each group of [`CUE_WORDS`].
        cues: [bool; CUE_WORDS.len()],
        fit_of_best_name: f32,
        best_name_before: Recurrence,
        overlap_with_last: f32,
        similarity_to_last: f32,
        is_last: bool,
        has_speaker: bool,
        earlier: Option<Resemblance>,
    }

    struct Resemblance {
        threads_between: Count,
        is_first: bool,
        /// The cosine of the two threads' content words, and that of their states.
        overlap: f32,
        overlap_against_best: f32,
        overlap_with_what_followed: f32,
        similarity: f32,
        /// How far the two would get the same name.
        shared_fit: Log,
        likeness_of_names: f32,
        fit_of_its_name_here: Log,
        fit_of_our_name_there: Log,
        fit_of_its_name: f32,
        its_name_here: Recurrence,
        its_name_in_opening: Recurrence,
        its_name_between: Recurrence,
        our_name_there: Recurrence,
    }
}

/// The question of which threads are returns.
#[derive(Debug)]
pub struct Returning {
    threads: Vec<Range<usize>>,
    /// By thread: the earlier threads that are its options. Each is a row, and so is "none" after them.
    pub options: Vec<Range<usize>>,
    features: Rows<ReturnFeatures>,
}

impl Returning {
    /// Any thread but the one just before may be returned to.
    pub fn new(
        text: &Text<'_>,
        threads: &[Range<usize>],
        names: &[Vec<Name>],
        logits: &Logits<Vec<f32>>,
    ) -> Self {
        const OPENING_WORDS: usize = 50;
        let options: Vec<_> = (0..threads.len())
            .map(|thread| thread.saturating_sub(REACH)..thread.saturating_sub(1))
            .collect();
        let best =
            |thread: usize| names[thread].first().copied().unwrap_or(Name { node: 0, fit: 0.0 });
        let fit = |thread: usize, node: usize| {
            names[thread].iter().find(|name| name.node == node).map_or(0.0, |name| name.fit)
        };
        let cut = |thread: &Range<usize>| {
            let near = text.positions.around(thread.start, OPENING_WORDS);
            [&logits.opens_thread, &logits.opens_segment]
                .map(|own| Log(own[near.clone()].iter().copied().map(sigmoid).sum()))
        };
        let (mut features, mut cosine) = (Rows::default(), text.stems.cosine());
        for (thread, own) in threads.iter().enumerate() {
            let (options, last) = (options[thread].clone(), &threads[thread.saturating_sub(1)]);
            let overlaps: Vec<f32> = threads[options.start..=options.end]
                .iter()
                .map(|earlier| cosine(earlier, own))
                .collect();
            let most_overlap = overlaps.iter().copied().fold(0.0, f32::max);
            let resemblance = |earlier: usize| {
                let (there, its_name) = (&threads[earlier], best(earlier));
                let overlap = overlaps[earlier - options.start];
                Resemblance {
                    threads_between: Count(thread - earlier - 1),
                    is_first: earlier == 0,
                    overlap,
                    overlap_against_best: overlap - most_overlap,
                    overlap_with_what_followed: overlaps[earlier + 1 - options.start],
                    similarity: text.gists.cosine(there, own),
                    shared_fit: Log(names[earlier]
                        .iter()
                        .map(|name| name.fit * fit(thread, name.node))
                        .sum()),
                    likeness_of_names: text.likeness(its_name.node, best(thread).node),
                    fit_of_its_name_here: Log(fit(thread, its_name.node)),
                    fit_of_our_name_there: Log(fit(earlier, best(thread).node)),
                    fit_of_its_name: its_name.fit,
                    its_name_here: Recurrence::new(text, its_name.node, own),
                    its_name_in_opening: Recurrence::new(
                        text,
                        its_name.node,
                        &text.positions.following(own.start, OPENING_WORDS),
                    ),
                    its_name_between: Recurrence::new(
                        text,
                        its_name.node,
                        &(there.end..own.start.max(there.end)),
                    ),
                    our_name_there: Recurrence::new(text, best(thread).node, there),
                }
            };
            let alone = ReturnFeatures {
                words: Count(text.positions.words_in(own.clone())),
                cut: cut(own),
                last_cut: cut(last),
                cues: cues(text, text.positions.following(own.start, OPENING_WORDS)),
                fit_of_best_name: best(thread).fit,
                best_name_before: Recurrence::new(text, best(thread).node, &(0..last.start)),
                overlap_with_last: overlaps[overlaps.len() - 1],
                similarity_to_last: text.gists.cosine(last, own),
                is_last: thread + 1 == threads.len(),
                has_speaker: text
                    .map
                    .sentences
                    .get(own.start)
                    .is_some_and(|first| first.speaker.is_some()),
                earlier: None,
            };
            for earlier in options.clone() {
                features.push(&ReturnFeatures { earlier: Some(resemblance(earlier)), ..alone });
            }
            features.push(&alone);
        }
        Self { threads: threads.to_vec(), options, features }
    }

    /// `[option, 1]`
    pub fn logits<B: Backend>(&self, net: &B, context: &Context<B::Matrix>) -> B::Matrix {
        const OPENING_SENTENCES: usize = 2;
        const OPENING_UNITS: usize = 8;
        let openings =
            self.threads.iter().map(|thread| thread.clone().take(OPENING_SENTENCES)).collect();
        let openings = net.dense(
            "openings",
            &[&net.pool(&context.sentences, &openings, Pooling::Max)],
            OPENING_UNITS,
        );
        let owners = self
            .options
            .iter()
            .enumerate()
            .flat_map(|(thread, options)| std::iter::repeat_n(thread, options.len() + 1));
        let hidden = net.hidden(
            "returning",
            &self.features,
            &[&net.select(&openings, owners)],
            ANSWER_UNITS / 2,
        );
        net.dense("return", &[&hidden], 1)
    }

    /// The thread that each returns to.
    pub fn decide(&self, names: &[Vec<Name>], mut logits: &mut [f32]) -> Vec<Option<usize>> {
        let decide = |(options, own): (&Range<usize>, &Vec<Name>)| {
            let chances = logits.split_off_mut(..=options.len())?;
            softmax(chances);
            let (none, chances) = chances.split_last()?;
            let earlier = (1.0 - none >= LEAST_CHANCE).then(|| options.start + argmax(chances))?;
            let topic = names[earlier].first()?.node;
            own.iter().any(|name| name.node == topic && name.fit >= LEAST_FIT).then_some(earlier)
        };
        self.options.iter().zip(names).map(decide).collect()
    }
}

fn cues(text: &Text<'_>, sentences: Range<usize>) -> [bool; CUE_WORDS.len()] {
    let words = sentences.flat_map(|sentence| text.map.sentence_text(sentence).split_whitespace());
    let words: Vec<&str> =
        words.map(|word| word.trim_matches(|mark: char| !mark.is_alphabetic())).collect();
    CUE_WORDS.map(|group| {
        group.split(' ').any(|cue| words.iter().any(|word| word.eq_ignore_ascii_case(cue)))
    })
}
