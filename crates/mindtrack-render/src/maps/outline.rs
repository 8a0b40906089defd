//! A view with its words looked up and made safe, ready for any format.

use mindtrack_core::{Item, Point, PointKind, Segment, Subject, TopicMap, View};

use crate::escape::plain;

/// The items of a view, each before its children. There is always a root, at 0.
pub(crate) struct Outline {
    pub entries: Vec<Entry>,
}

/// One item of an [`Outline`].
pub(crate) struct Entry {
    pub label: String,
    pub subject: Subject,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    pub relation: Option<String>,
    /// Its number among the view's items.
    pub item: usize,
    /// The cross-links that start here.
    pub links: Vec<Link>,
    /// Which child of the root it descends from, counting from 0, which decides its colour.
    pub branch: usize,
    pub notes: Notes,
}

/// The far end of a cross-link.
pub(crate) struct Link {
    pub to: usize,
    pub relation: Option<String>,
}

/// What is known of an item beyond its label.
#[derive(Default)]
pub(crate) struct Notes {
    /// A segment's range, or a thread's start.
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

impl Outline {
    /// Leaves out the points unless `quoting`, and whatever the root does not reach.
    pub fn new(map: &TopicMap, view: &View, quoting: bool) -> Self {
        let title = view.items.first().and_then(|root| words(Some(&root.label)));
        let untitled = if view.items.len() > 1 { "Topic map" } else { "No topics" };
        let mut entries = vec![Entry::new(title.unwrap_or(untitled.into()), Subject::Root)];
        let mut entry_of = vec![None; view.items.len()];
        for (number, _) in view.walk() {
            let item = &view.items[number];
            let Some(parent) = item.parent.and_then(|parent| *entry_of.get(parent)?) else {
                entries[0].notes = Notes::of_item(map, item, quoting);
                entry_of[number] = Some(0);
                continue;
            };
            let index = entries.len();
            let mut entry = Entry::new(label(&item.label), item.subject);
            entry.parent = Some(parent);
            entry.relation = words(item.relation.as_ref());
            entry.branch =
                if parent == 0 { entries[0].children.len() } else { entries[parent].branch };
            entry.item = number;
            entry.notes = Notes::of_item(map, item, quoting);
            entries[parent].children.push(index);
            entry_of[number] = Some(index);
            entries.push(entry);
        }
        for link in &view.cross_links {
            let entry = |item: usize| *entry_of.get(item)?;
            if let Some((from, to)) = entry(link.from).zip(entry(link.to))
                && from != to
            {
                entries[from].links.push(Link { to, relation: words(link.relation.as_ref()) });
            }
        }
        Self { entries }
    }

    /// What the whole text is about.
    pub fn title(&self) -> &str {
        &self.entries[0].label
    }

    /// Where a cross-link leads: "↪ in → garden".
    pub fn describe(&self, link: &Link) -> String {
        format!("↪ {}", phrase(&link.relation, &self.entries[link.to].label))
    }

    /// All that there is to say of `entry` beyond its label, line by line.
    pub fn remarks(&self, entry: &Entry) -> impl Iterator<Item = String> {
        let quotes = entry.notes.quotes.iter().map(Quote::to_string);
        let links = entry.links.iter().map(|link| self.describe(link));
        entry.notes.when_and_who().into_iter().chain(quotes).chain(links)
    }

    /// Every cross-link, with the entry that it starts from.
    pub fn links(&self) -> impl Iterator<Item = (usize, &Link)> {
        let entries = self.entries.iter().enumerate();
        entries.flat_map(|(from, entry)| entry.links.iter().map(move |link| (from, link)))
    }
}

impl Entry {
    fn new(label: String, subject: Subject) -> Self {
        Self {
            label,
            subject,
            parent: None,
            children: Vec::new(),
            relation: None,
            item: 0,
            links: Vec::new(),
            branch: 0,
            notes: Notes::default(),
        }
    }

    pub fn is_segment(&self) -> bool {
        matches!(self.subject, Subject::Segment(_))
    }
}

impl Notes {
    /// Beyond this many, a segment's speakers are counted rather than named.
    const NAMED_SPEAKERS: usize = 4;

    /// A segment's times and speakers.
    pub fn of_segment(segment: &Segment) -> Self {
        Self {
            time: segment.seconds.map(|[start, end]| format!("{}–{}", clock(start), clock(end))),
            speakers: segment.speakers.iter().filter_map(|name| words(Some(name))).collect(),
            ..Self::default()
        }
    }

    fn of_item(map: &TopicMap, item: &Item, quoting: bool) -> Self {
        let own = match item.subject {
            Subject::Segment(segment) => map.segments.get(segment).map(Self::of_segment),
            Subject::Thread(thread) => (map.threads.get(thread))
                .map(|thread| Self { time: time(map, thread.sentences[0]), ..Self::default() }),
            Subject::Root | Subject::Node(_) => None,
        };
        let quote = |point: &Point| {
            Some(Quote {
                kind: point.kind,
                speaker: words(map.sentences.get(point.sentence)?.speaker.as_ref()),
                time: time(map, point.sentence),
                text: plain(&point.text(&map.text)),
            })
        };
        Self {
            origin: item.origin.and_then(|node| words(Some(&map.nodes.get(node)?.label))),
            is_return: item.returns_to.is_some(),
            quotes: item.points.iter().filter(|_| quoting).filter_map(quote).collect(),
            ..own.unwrap_or_default()
        }
    }

    /// "Ana, Raj, Mei, Tom and 2 more", if anybody is named.
    pub fn who(&self) -> Option<String> {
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
        let known: Vec<_> = self.time.clone().into_iter().chain(self.who()).collect();
        (!known.is_empty()).then(|| known.join(" · "))
    }
}

impl std::fmt::Display for Quote {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if let Some(speaker) = &self.speaker {
            write!(f, "{speaker}: ")?;
        }
        write!(f, "“{}”", self.text)
    }
}

/// When a sentence's turn began, or its segment if that began within the turn.
fn time(map: &TopicMap, sentence: usize) -> Option<String> {
    let segment = map.segments.partition_point(|segment| segment.sentences[1] <= sentence);
    let opening = map.segments.get(segment).and_then(|segment| segment.seconds);
    Some(clock(map.sentences.get(sentence)?.seconds?.max(opening.unwrap_or_default()[0])))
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

/// The safe form of `text`, unless nothing is left of it.
pub(crate) fn words(text: Option<&String>) -> Option<String> {
    text.map(|text| plain(text)).filter(|text| !text.is_empty())
}

/// The safe form of a label, which is never empty.
pub(crate) fn label(text: &String) -> String {
    words(Some(text)).unwrap_or_else(|| "Untitled".into())
}

/// "is eating → burger"
pub(super) fn phrase(relation: &Option<String>, label: &str) -> String {
    relation.as_ref().map_or(label.into(), |relation| format!("{relation} → {label}"))
}
