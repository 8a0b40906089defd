//! From token scores to a document's ranked phrases.

use mindtrack_chunk::{Grammar, is_opaque, is_stop_word};
use mindtrack_core::{Candidate, Keyphrase, Span, Vocabulary, word_stem};
use mindtrack_driver::Line;
use rustc_hash::FxHashMap;

const MOST_WORDS: usize = 5;
const LEAST_LETTERS: usize = 3;

/// Phrases with equal stems, as one.
struct Phrase<'a> {
    written: &'a str,
    is_single_word: bool,
    spans: Vec<Span>,
    /// The window and score of each occurrence that counts.
    scores: Vec<(usize, f32)>,
}

/// Ranks the candidates of `lines`, given each token's score and how many tokens a window held.
pub(crate) fn rank(
    lines: &[Line],
    token_scores: &[f32],
    window: usize,
    grammar: &Grammar,
    vocabulary: &Vocabulary,
) -> Vec<Keyphrase> {
    let stems = numbered_stems(lines);
    let terms: Vec<_> = lines
        .iter()
        .map(|line| vocabulary.find_terms(&line.sentence.words, |span| line.text_of(span)))
        .collect();

    let mut phrases: Vec<Phrase<'_>> = Vec::new();
    let mut by_stems: FxHashMap<&[usize], usize> = FxHashMap::default();
    let mut by_name: FxHashMap<&str, usize> = FxHashMap::default();
    let mut term_at: FxHashMap<Span, usize> = FxHashMap::default();
    let mut longest = 0;
    for ((line, stems), terms) in lines.iter().zip(&stems).zip(&terms) {
        let chunks =
            grammar.find(&line.sentence).into_iter().filter(|chunk| is_candidate(line, chunk));
        for Candidate { span, words } in Candidate::yielding_to(terms, chunks.collect()) {
            let written = line.text_of(span);
            let Some((_, term)) = vocabulary.identify(written) else { continue };
            let next = phrases.len();
            let phrase = match term {
                Some(name) => term_at.entry(span).or_insert(*by_name.entry(name).or_insert(next)),
                None => by_stems.entry(&stems[words.clone()]).or_insert(next),
            };
            if *phrase == next {
                phrases.push(Phrase {
                    written: term.unwrap_or(written),
                    is_single_word: words.len() == 1,
                    spans: Vec::new(),
                    scores: Vec::new(),
                });
            }
            longest = longest.max(words.len());
        }
    }

    // A phrase counts wherever its words occur, chunked or not; a word, only outside longer phrases.
    // The words of a term count for that term alone.
    let mut offset = 0;
    for ((line, stems), terms) in lines.iter().zip(&stems).zip(&terms) {
        let mut covered_until = 0;
        for start in 0..stems.len() {
            for end in (start + 1..=stems.len().min(start + longest)).rev() {
                let span = line.sentence.span_of(start..end);
                let is_in_term = terms.iter().any(|term| term.span.overlaps(span));
                let found =
                    if is_in_term { term_at.get(&span) } else { by_stems.get(&stems[start..end]) };
                let Some(&phrase) = found else { continue };
                let phrase = &mut phrases[phrase];
                if phrase.spans.last().is_some_and(|last| last.overlaps(span)) {
                    continue;
                }
                phrase.spans.push(span);
                if end - start > 1 || start >= covered_until {
                    let tokens = line.tokens_of(start..end);
                    let score =
                        token_scores.iter().skip(offset + tokens.start).take(tokens.len()).sum();
                    phrase.scores.push(((offset + tokens.start) / window, score));
                }
                covered_until = covered_until.max(end);
            }
        }
        offset += line.tokens().len();
    }

    let mut ranked: Vec<_> = phrases
        .into_iter()
        .map(|phrase| Keyphrase::new(phrase.written, phrase.score(), phrase.spans))
        .collect();
    ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
    ranked
}

impl Phrase<'_> {
    /// Within a window a single word averages its occurrences and a phrase sums them; windows add.
    fn score(&self) -> f32 {
        let in_window = |scores: &[(usize, f32)]| {
            let sum: f32 = scores.iter().map(|(_, score)| score).sum();
            if self.is_single_word { sum / scores.len() as f32 } else { sum }
        };
        self.scores.chunk_by(|a, b| a.0 == b.0).map(in_window).fold(0.0, |sum, score| sum + score)
    }
}

fn is_candidate(line: &Line, chunk: &Candidate) -> bool {
    let is_content = |word: &str| word.chars().count() >= LEAST_LETTERS && !is_opaque(word);
    chunk.words.len() <= MOST_WORDS
        && !is_stop_word(line.word(chunk.words.start))
        && chunk.words.clone().all(|word| is_content(line.word(word)))
}

/// Each word of each line as a number, equal where the Porter stems are.
fn numbered_stems(lines: &[Line]) -> Vec<Vec<usize>> {
    let mut by_word: FxHashMap<&str, usize> = FxHashMap::default();
    let mut by_stem: FxHashMap<String, usize> = FxHashMap::default();
    let mut number = |word| {
        *by_word.entry(word).or_insert_with(|| {
            let next = by_stem.len();
            *by_stem.entry(word_stem(word)).or_insert(next)
        })
    };
    lines
        .iter()
        .map(|line| (0..line.word_count()).map(|word| number(line.word(word))).collect())
        .collect()
}
