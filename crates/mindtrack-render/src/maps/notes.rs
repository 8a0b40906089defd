//! What is said of an item beyond its label: when, by whom, from where, and its points.

use std::collections::HashSet;
use std::fmt;

use mindtrack_core::{Item, Point, PointKind, Segment, Subject, TopicMap, View};

use super::outline::words;
use crate::escape::plain;

/// Beside the title, speakers whose names take more bytes than this are only counted.
const LONGEST_CAST: usize = 72;

/// The notes on one item, as safe text.
#[derive(Default)]
pub(crate) struct Notes {
    /// The range of the whole text or a segment, or a thread's start.
    pub time: Option<String>,
    pub speakers: Vec<String>,
    /// The label of the topic that it came from.
    pub origin: Option<String>,
    pub is_return: bool,
    pub quotes: Vec<Quote>,
}

/// A point, with who said it and when.
pub(crate) struct Quote {
    pub kind: PointKind,
    pub speaker: Option<String>,
    pub time: Option<String>,
    pub text: String,
}

/// Looks up the notes on the items of one view.
pub(super) struct Reader<'a> {
    map: &'a TopicMap,
    quoting: bool,
    /// The whole text, as one segment. A bare tree of nodes has none.
    whole: Segment,
}

impl<'a> Reader<'a> {
    pub fn new(map: &'a TopicMap, view: &View, quoting: bool) -> Self {
        let mut whole = Segment::default();
        let is_bare = |item: &Item| {
            item.points.is_empty() && matches!(item.subject, Subject::Root | Subject::Node(_))
        };
        if !view.items.iter().all(is_bare) {
            let times = map.segments.iter().filter_map(|segment| segment.seconds);
            whole.seconds = times.reduce(|[start, _], [_, end]| [start, end]);
            let mut seen = HashSet::new();
            let speakers = map.segments.iter().flat_map(|segment| &segment.speakers);
            whole.speakers = speakers.filter(|&name| seen.insert(name)).cloned().collect();
            let length: usize = whole.speakers.iter().map(String::len).sum();
            if length > LONGEST_CAST && seen.len() > 1 {
                whole.speakers = vec![format!("{} speakers", seen.len())];
            }
        }
        Self { map, quoting, whole }
    }

    pub fn notes(&self, item: &Item) -> Notes {
        let map = self.map;
        let points = item.points.iter().filter(|_| self.quoting);
        let quotes: Vec<_> = points.filter_map(|point| self.quote(point)).collect();
        // The points tell who spoke and when, so these are said only in their absence.
        let own = match item.subject {
            Subject::Root => Some(Notes::of_segment(&self.whole)),
            Subject::Segment(segment) => map.segments.get(segment).map(|segment| {
                let notes = Notes::of_segment(segment);
                if self.quoting { Notes { speakers: Vec::new(), ..notes } } else { notes }
            }),
            Subject::Thread(thread) if quotes.is_empty() => (map.threads.get(thread))
                .map(|thread| Notes { time: self.time(thread.sentences[0]), ..Notes::default() }),
            Subject::Thread(_) | Subject::Node(_) => None,
        };
        Notes {
            origin: item.origin.and_then(|node| words(Some(&map.nodes.get(node)?.label))),
            is_return: item.returns_to.is_some(),
            quotes,
            ..own.unwrap_or_default()
        }
    }

    fn quote(&self, point: &Point) -> Option<Quote> {
        let speaker = self.map.sentences.get(point.sentence)?.speaker.as_ref();
        Some(Quote {
            kind: point.kind,
            speaker: words(speaker),
            time: self.time(point.sentence),
            text: plain(&point.text(&self.map.text)),
        })
    }

    /// When a sentence's turn began, or its segment if that began within the turn.
    fn time(&self, sentence: usize) -> Option<String> {
        let segments = &self.map.segments;
        let segment = segments.partition_point(|segment| segment.range().end <= sentence);
        let [opening, _] = segments.get(segment).and_then(|it| it.seconds).unwrap_or_default();
        Some(clock(self.map.sentences.get(sentence)?.seconds?.max(opening)))
    }
}

impl Notes {
    /// Beyond this many, speakers are counted rather than named.
    const NAMED_SPEAKERS: usize = 4;

    /// A segment's times and speakers.
    pub fn of_segment(segment: &Segment) -> Self {
        Self {
            time: segment.seconds.map(|[start, end]| format!("{}–{}", clock(start), clock(end))),
            speakers: segment.speakers.iter().filter_map(|name| words(Some(name))).collect(),
            ..Self::default()
        }
    }

    /// "Ana, Raj, Mei, Tom and 2 more", if anybody is named.
    fn who(&self) -> Option<String> {
        match self.speakers.len() {
            0 => None,
            count if count <= Self::NAMED_SPEAKERS + 1 => Some(self.speakers.join(", ")),
            count => Some(format!(
                "{} and {} more",
                self.speakers[..Self::NAMED_SPEAKERS].join(", "),
                count - Self::NAMED_SPEAKERS
            )),
        }
    }

    /// "0:00–4:12 · Ana, Raj", or as much of it as is known.
    pub fn when_and_who(&self) -> Option<String> {
        joined([self.time.clone(), self.who()], " · ")
    }

    /// "← roofing felt"
    pub fn origin(&self) -> Option<String> {
        self.origin.as_ref().map(|label| format!("← {label}"))
    }
}

impl Quote {
    pub const LEGEND: &str = "✓ decision, ☐ action. There may be others, unmarked or not shown.";

    pub fn is_marked(&self) -> bool {
        self.kind != PointKind::Statement
    }

    /// The sign that goes before it.
    pub fn mark(&self) -> &'static str {
        match self.kind {
            PointKind::Decision => "✓",
            PointKind::Action => "☐",
            _ => "•",
        }
    }

    /// "Raj 3:02", or as much of it as is known.
    pub fn credit(&self) -> Option<String> {
        joined([self.speaker.clone(), self.time.clone()], " ")
    }
}

/// "• metal is twice the price — Mei 6:40"
impl fmt::Display for Quote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.mark(), self.text)?;
        self.credit().map_or(Ok(()), |credit| write!(f, " — {credit}"))
    }
}

fn joined(parts: [Option<String>; 2], separator: &str) -> Option<String> {
    parts.into_iter().flatten().reduce(|first, second| first + separator + &second)
}

/// A time from the start of a recording, as players show it.
///
/// ```
/// assert_eq!(mindtrack_render::clock(252.7), "4:12");
/// assert_eq!(mindtrack_render::clock(3725.0), "1:02:05");
/// ```
pub fn clock(seconds: f64) -> String {
    let whole = seconds as u64;
    match (whole / 3600, whole / 60 % 60, whole % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}
