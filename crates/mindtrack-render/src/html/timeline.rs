//! Where each sentence lies along the page's timeline.

use mindtrack_core::{MapSentence, TopicMap};

/// A recording's last turn has no end, so it is taken to be spoken at this pace.
const BYTES_PER_SECOND: f64 = 15.0;

pub(super) struct Timeline {
    /// Where each sentence starts, from 0 to 1. It ends where the next one starts.
    pub starts: Vec<f64>,
    /// The times at 0 and at 1. Without them the timeline measures the text's length.
    pub seconds: Option<[f64; 2]>,
}

impl Timeline {
    pub fn new(map: &TopicMap) -> Self {
        let times = times(&map.sentences);
        let is_timed = times.is_some();
        let mut marks = times.unwrap_or_else(|| lengths(&map.sentences));
        let end = marks.pop().unwrap_or_default();
        let start = marks.first().copied().unwrap_or_default();
        let share = |mark: &f64| ((mark - start) / (end - start).max(1e-9) * 1e5).round() / 1e5;
        Self {
            starts: marks.iter().map(share).collect(),
            seconds: is_timed.then_some([start, end]),
        }
    }
}

/// The bytes before each sentence, and in all.
fn lengths(sentences: &[MapSentence]) -> Vec<f64> {
    let ends = sentences.iter().scan(0.0, |total, sentence| {
        *total += sentence.span.len() as f64;
        Some(*total)
    });
    [0.0].into_iter().chain(ends).collect()
}

/// When each sentence starts and the last one ends, if the text has times.
///
/// Only turns have times. Sentences up to the next later time share the wait by their lengths, which
/// also places those whose time is missing or out of order.
fn times(sentences: &[MapSentence]) -> Option<Vec<f64>> {
    let time = |sentence: &MapSentence| sentence.seconds.filter(|s| (0.0..1e9).contains(s));
    let mut now = sentences.iter().find_map(time)?;
    let mut times = Vec::with_capacity(sentences.len() + 1);
    let mut rest = sentences;
    while !rest.is_empty() {
        let later = rest.iter().position(|sentence| time(sentence).is_some_and(|time| time > now));
        let (run, after) = rest.split_at(later.unwrap_or(rest.len()));
        let before = lengths(run);
        let bytes = before[run.len()].max(1.0);
        let next = after.first().and_then(time).unwrap_or(now + bytes / BYTES_PER_SECOND);
        times.extend(before[..run.len()].iter().map(|before| now + (next - now) * before / bytes));
        (now, rest) = (next, after);
    }
    times.push(now);
    Some(times)
}

#[cfg(test)]
mod tests {
    use mindtrack_core::Span;

    use super::*;

    fn timeline(seconds: &[Option<f64>]) -> Timeline {
        let sentence =
            |&seconds| MapSentence { span: Span::new(0, 150), seconds, ..<_>::default() };
        Timeline::new(&TopicMap {
            sentences: seconds.iter().map(sentence).collect(),
            ..<_>::default()
        })
    }

    #[test]
    fn sentences_share_their_turn_and_never_go_back() {
        let timeline = timeline(&[Some(10.0), Some(10.0), None, Some(2.0), Some(50.0)]);
        assert_eq!(timeline.seconds, Some([10.0, 60.0]));
        assert_eq!(timeline.starts, [0.0, 0.2, 0.4, 0.6, 0.8]);
    }

    #[test]
    fn a_text_without_times_is_measured_by_its_length() {
        let timeline = timeline(&[None, None]);
        assert_eq!((timeline.seconds, timeline.starts), (None, vec![0.0, 0.5]));
    }
}
