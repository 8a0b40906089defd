//! How well segments and their labels agree with those of people.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::ensure;
use mindtrack_core::TopicMap;
use mindtrack_outline::content_stems;
use serde::Serialize;

use super::Meeting;

/// A cut finds a boundary within this many words: about a minute of speech.
const BOUNDARY_WORDS: usize = 150;

/// Percentages, averaged over meetings.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Scores {
    /// How often two turns half a mean segment apart are wrongly joined or parted.
    pub pk: f64,
    /// F1 of the cuts, each finding at most one boundary.
    pub boundary_f1: f64,
    /// F1 between the stems of each title and of the label of the segment that covers most of it.
    pub label_overlap: f64,
    /// The same for that segment's best stems by TF-IDF, as many as its label has.
    pub tf_idf_overlap: f64,
    /// The same with scikit-learn's smoothed IDF, which keeps the words that all segments use.
    pub smooth_tf_idf_overlap: f64,
}

/// Scores each map's segments against the meeting in the same place.
pub fn score(meetings: &[Meeting], maps: &[TopicMap]) -> anyhow::Result<Scores> {
    ensure!(!maps.is_empty() && maps.len() == meetings.len(), "each meeting needs one map");
    let mut sums = [0.0; 5];
    for (meeting, map) in meetings.iter().zip(maps) {
        let turns = meeting.turns.len();
        let titles = meeting.titles.iter().map(|title| &title.turn);
        let is_sound = meeting.boundaries.iter().chain(titles).all(|&turn| turn < turns);
        ensure!(is_sound, "{} has a boundary or title after its last turn", meeting.id);
        ensure!(map.sentences.iter().all(|s| s.turn < turns), "{} has another's map", meeting.id);
        let starts = map.segments.iter().skip(1).map(|s| map.sentences[s.sentences[0]].turn);
        let cuts = Vec::from_iter(starts.collect::<BTreeSet<_>>());
        let [labels, plain, smooth] = overlaps(meeting, map);
        let scores = [
            pk(&meeting.boundaries, &cuts, turns),
            boundary_f1(meeting, &cuts),
            labels,
            plain,
            smooth,
        ];
        sums.iter_mut().zip(scores).for_each(|(sum, score)| *sum += score);
    }
    let [pk, boundary_f1, label_overlap, tf_idf_overlap, smooth_tf_idf_overlap] =
        sums.map(|sum| 100.0 * sum / maps.len() as f64);
    Ok(Scores { pk, boundary_f1, label_overlap, tf_idf_overlap, smooth_tf_idf_overlap })
}

fn pk(gold: &[usize], cuts: &[usize], turns: usize) -> f64 {
    let k = ((turns as f64 / (gold.len() + 1) as f64 / 2.0).round_ties_even() as usize).max(1);
    let parted = |cuts: &[usize], turn| cuts.iter().any(|&cut| turn < cut && cut <= turn + k);
    let pairs = turns.saturating_sub(k);
    let errors = (0..pairs).filter(|&turn| parted(gold, turn) != parted(cuts, turn));
    errors.count() as f64 / pairs.max(1) as f64
}

fn boundary_f1(meeting: &Meeting, cuts: &[usize]) -> f64 {
    let words_before = |&turn: &usize| -> usize {
        meeting.turns[..turn].iter().map(|turn| turn.text.split_whitespace().count()).sum()
    };
    let mut unmatched: Vec<_> = cuts.iter().map(words_before).collect();
    for boundary in meeting.boundaries.iter().map(words_before) {
        if let Some(near) = unmatched.iter().position(|c| c.abs_diff(boundary) <= BOUNDARY_WORDS) {
            unmatched.remove(near);
        }
    }
    match meeting.boundaries.len() + cuts.len() {
        0 => 1.0,
        total => 2.0 * (cuts.len() - unmatched.len()) as f64 / total as f64,
    }
}

/// The mean overlap of a meeting's titles with the labels, and with each TF-IDF's.
fn overlaps(meeting: &Meeting, map: &TopicMap) -> [f64; 3] {
    let plain = by_tf_idf(map, |segments, holders| (segments / holders).ln());
    let smooth =
        by_tf_idf(map, |segments, holders| ((segments + 1.0) / (holders + 1.0)).ln() + 1.0);
    let ends = meeting.titles.iter().skip(1).map(|next| next.turn).chain([meeting.turns.len()]);
    let mut sums = [0.0; 3];
    for (title, end) in meeting.titles.iter().zip(ends) {
        let covering = map.segments.iter().enumerate().max_by_key(|(_, segment)| {
            let sentences = map.sentences[segment.range()].iter();
            let covered = sentences.filter(|sentence| (title.turn..end).contains(&sentence.turn));
            covered.map(|sentence| sentence.span.len()).sum::<usize>()
        });
        let Some((number, segment)) = covering else { continue };
        let gold = BTreeSet::from_iter(content_stems(&title.title));
        let label = BTreeSet::from_iter(content_stems(&segment.label));
        let best = |ranked: &[String]| ranked.iter().take(label.len()).cloned().collect();
        let (plain, smooth) = (best(&plain[number]), best(&smooth[number]));
        for (sum, stems) in sums.iter_mut().zip([label, plain, smooth]) {
            let shared = stems.intersection(&gold).count();
            *sum += 2.0 * shared as f64 / (stems.len() + gold.len()).max(1) as f64;
        }
    }
    sums.map(|sum| sum / meeting.titles.len().max(1) as f64)
}

/// By segment: its stems, best first, each segment of the meeting being one document.
fn by_tf_idf(map: &TopicMap, idf: fn(f64, f64) -> f64) -> Vec<Vec<String>> {
    let mut counts = vec![BTreeMap::<String, f64>::new(); map.segments.len()];
    for (segment, counts) in map.segments.iter().zip(&mut counts) {
        for stem in segment.range().flat_map(|sentence| content_stems(map.sentence_text(sentence)))
        {
            *counts.entry(stem).or_default() += 1.0;
        }
    }
    let rank = |own: &BTreeMap<String, f64>| {
        let weigh = |(stem, count): (&String, &f64)| {
            let holders = counts.iter().filter(|counts| counts.contains_key(stem)).count();
            (count * idf(counts.len() as f64, holders as f64), stem.clone())
        };
        let mut weighed: Vec<_> = own.iter().map(weigh).collect();
        weighed.sort_by(|a, b| b.0.total_cmp(&a.0));
        weighed.into_iter().map(|(_, stem)| stem).collect()
    };
    counts.iter().map(rank).collect()
}

#[cfg(test)]
mod tests {
    use mindtrack_core::{Segment, Turn};

    use super::super::{Title, sentences_alone};
    use super::*;

    /// Eight turns of 100 words, on batteries and then on prices, cut before turn `cut`.
    fn scores(cut: usize) -> Scores {
        let turn = |word| Turn::written(format!("{}{word}.", "the ".repeat(99)));
        let turns: Vec<_> = ["battery", "price"].iter().flat_map(|w| vec![turn(w); 4]).collect();
        let titles = [(0, "Batteries"), (4, "The price list")];
        let titles = titles.map(|(turn, title)| Title { turn, title: title.into() }).into();
        let mut map = sentences_alone(turns.clone());
        let start = map.sentences.partition_point(|sentence| sentence.turn < cut);
        let segments = [([0, start], "battery"), ([start, map.sentences.len()], "charger")];
        map.segments = Vec::from(segments.map(|(sentences, label)| Segment {
            sentences,
            label: label.into(),
            ..Segment::default()
        }));
        score(&[Meeting { id: "test".into(), turns, boundaries: vec![4], titles }], &[map]).unwrap()
    }

    #[test]
    fn the_right_cut_is_perfect_and_labels_are_scored_by_their_stems() {
        let scores = scores(4);
        assert_eq!([scores.pk, scores.boundary_f1, scores.label_overlap], [0.0, 100.0, 50.0]);
        assert_eq!(scores.tf_idf_overlap.round(), 83.0);
    }

    #[test]
    fn a_cut_counts_only_near_its_boundary() {
        assert_eq!([scores(5).pk.round(), scores(5).boundary_f1], [33.0, 100.0]);
        assert_eq!([scores(6).pk.round(), scores(6).boundary_f1], [67.0, 0.0]);
    }
}
