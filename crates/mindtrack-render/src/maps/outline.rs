//! A view with its words looked up and made safe, ready for any format.

use mindtrack_core::{Item, Subject, TopicMap, View, is_sentence_long};

use super::notes::{Notes, Quote, Reader};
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

impl Outline {
    /// Leaves out whatever the root does not reach. Unless `quoting` it leaves out the points too,
    /// and `map` is [without its transcript](TopicMap::without_transcript).
    pub fn new(map: &TopicMap, view: &View, quoting: bool) -> Self {
        let reader = Reader::new(map, view, quoting);
        let name = |item: &Item| match item.subject {
            _ if quoting || !is_sentence_long(&item.label) => Some(item.label.clone()),
            Subject::Root => Some(map.nodes.first()?.label.clone()),
            Subject::Segment(segment) => Some(map.segments.get(segment)?.label.clone()),
            Subject::Thread(thread) => Some(map.threads.get(thread)?.label.clone()),
            Subject::Node(_) => Some(item.label.clone()),
        };
        let title = words(view.items.first().and_then(name).as_ref());
        let untitled = if view.items.len() > 1 { "Topic map" } else { "No topics" };
        let mut entries = vec![Entry::new(title.unwrap_or(untitled.into()), Subject::Root)];
        let mut entry_of = vec![None; view.items.len()];
        for (number, _) in view.walk() {
            let item = &view.items[number];
            let Some(parent) = item.parent.and_then(|parent| *entry_of.get(parent)?) else {
                entries[0].notes = reader.notes(item);
                entry_of[number] = Some(0);
                continue;
            };
            let index = entries.len();
            let mut entry = Entry::new(label(&name(item).unwrap_or_default()), item.subject);
            entry.parent = Some(parent);
            entry.relation = words(item.relation.as_ref());
            entry.branch =
                if parent == 0 { entries[0].children.len() } else { entries[parent].branch };
            entry.item = number;
            entry.notes = reader.notes(item);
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

    /// Whether `entry` is drawn as a main branch: a segment, a thread beside the segments, or a
    /// node under a root that has neither.
    pub fn is_main(&self, entry: &Entry) -> bool {
        let last_branch = || self.entries[0].children.last().map(|&last| &self.entries[last]);
        entry.is_segment()
            || entry.parent == Some(0)
                && (entry.is_topic() || !last_branch().is_some_and(Entry::is_topic))
    }

    /// Where a cross-link leads: "↪ in → garden".
    pub fn describe(&self, link: &Link) -> String {
        format!("↪ {}", phrase(&link.relation, &self.entries[link.to].label))
    }

    /// What there is to say of `entry` beyond its label and its points, line by line.
    pub fn remarks(&self, entry: &Entry) -> impl Iterator<Item = String> {
        let links = entry.links.iter().map(|link| self.describe(link));
        entry.notes.when_and_who().into_iter().chain(links)
    }

    /// What the marks on its points mean, if there are any.
    pub fn legend(&self) -> Option<&'static str> {
        let mut quotes = self.entries.iter().flat_map(|entry| &entry.notes.quotes);
        quotes.any(Quote::is_marked).then_some(Quote::LEGEND)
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

    /// Whether it is a segment or a thread.
    pub fn is_topic(&self) -> bool {
        matches!(self.subject, Subject::Segment(_) | Subject::Thread(_))
    }

    /// Its label, marked if it is a return: "↩ roof".
    pub fn name(&self) -> String {
        if self.notes.is_return { format!("↩ {}", self.label) } else { self.label.clone() }
    }

    /// What a diagram writes in its box, line by line: its name, origin and time.
    pub fn caption(&self) -> impl Iterator<Item = String> {
        [self.name()].into_iter().chain(self.notes.origin()).chain(self.notes.time.clone())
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
