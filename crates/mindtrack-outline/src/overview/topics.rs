//! The frame of an overview: segments, headings and threads as one tree.

use std::ops::Range;

use mindtrack_core::{Item, Subject, TopicMap, single_spaced};
use rustc_hash::FxHashMap;

use super::stems::name_key;

/// An item that stands for stretches of the text.
pub(super) struct Topic {
    /// Its parent is a number among the topics.
    pub item: Item,
    /// The node of its first thread; the root if it has none.
    pub node: usize,
    /// Whether its label is a heading.
    pub is_heading: bool,
    /// Its bytes of text, with those of the topics under it.
    pub length: usize,
}

/// A thread, or a segment of a map that has no threads.
pub(super) struct Stretch {
    pub sentences: Range<usize>,
    pub topic: usize,
}

/// The topics of a map, each after its parent. The first is the root.
pub(super) struct Topics {
    pub all: Vec<Topic>,
    /// In text order.
    pub stretches: Vec<Stretch>,
}

impl Topics {
    pub fn new(map: &TopicMap) -> Self {
        let root = map.nodes.first().map_or("", |root| &root.label);
        let mut builder = Builder {
            map,
            topics: Self { all: Vec::new(), stretches: Vec::new() },
            keys: Vec::new(),
            named: FxHashMap::default(),
            sections: Vec::new(),
        };
        builder.add(root, Subject::Root, None);
        let mut threads = (0..map.threads.len()).peekable();
        for (number, segment) in map.segments.iter().enumerate() {
            let is_within =
                |&thread: &usize| map.threads[thread].sentences[0] < segment.range().end;
            let own: Vec<_> = std::iter::from_fn(|| threads.next_if(is_within)).collect();
            builder.add_segment(number, &own);
        }
        threads.fold(0, |holder, thread| builder.add_thread(thread, holder));
        if builder.topics.stretches.is_empty() {
            builder.cover(0..map.sentences.len(), 0);
        }
        builder.topics
    }

    /// The number of the stretch that holds `sentence`.
    pub fn stretch_of(&self, sentence: usize) -> usize {
        let after = self.stretches.partition_point(|stretch| stretch.sentences.start <= sentence);
        after.saturating_sub(1)
    }

    /// The topic under which `sentence` was said.
    pub fn at(&self, sentence: usize) -> usize {
        self.stretches[self.stretch_of(sentence)].topic
    }

    /// `topic`, its parent, and so on to the root.
    pub fn lineage(&self, topic: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(topic), |&topic| self.all[topic].item.parent)
    }
}

pub(super) struct Heading {
    pub text: String,
    /// Headings of unknown level all count as the innermost.
    pub level: u8,
}

/// The headings that open these sentences, outermost first.
pub(super) fn headings(map: &TopicMap, sentences: Range<usize>) -> impl Iterator<Item = Heading> {
    let turns = map.sentences.get(sentences).unwrap_or_default().chunk_by(|a, b| a.turn == b.turn);
    turns.take_while(|turn| turn[0].heading).map(|turn| Heading {
        text: single_spaced(turn[0].span.through(turn[turn.len() - 1].span).of(&map.text)),
        level: turn[0].level.unwrap_or(u8::MAX),
    })
}

struct Builder<'a> {
    map: &'a TopicMap,
    topics: Topics,
    /// By topic: the key of its label.
    keys: Vec<String>,
    /// The topic of each parent and key.
    named: FxHashMap<(usize, String), usize>,
    /// The level and topic of each heading whose section has not ended, outermost first.
    sections: Vec<(u8, usize)>,
}

impl Builder<'_> {
    fn add(&mut self, label: &str, subject: Subject, parent: Option<usize>) -> usize {
        let item = Item { label: label.to_owned(), subject, parent, ..Item::default() };
        self.topics.all.push(Topic { item, node: TopicMap::ROOT, is_heading: false, length: 0 });
        self.keys.push(name_key(label));
        self.keys.len() - 1
    }

    fn section(&self) -> usize {
        self.sections.last().map_or(0, |&(_, topic)| topic)
    }

    fn add_section(&mut self, label: &str, level: u8, subject: Subject) -> usize {
        while self.sections.pop_if(|(open, _)| *open >= level).is_some() {}
        let topic = self.add(label, subject, Some(self.section()));
        self.topics.all[topic].is_heading = true;
        self.sections.push((level, topic));
        topic
    }

    /// The headings that open `sentences`, less the text's title. One that was blanked out is called
    /// by `label`.
    fn headings(&self, sentences: Range<usize>, label: &str) -> Vec<Heading> {
        let mut found: Vec<_> = headings(self.map, sentences.clone()).collect();
        if let Some(last) =
            found.last_mut().filter(|last| last.text.is_empty() && sentences.start > 0)
        {
            last.text = label.to_owned();
        }
        found.retain(|heading| !heading.text.is_empty());
        if sentences.start == 0 && found.first().is_some_and(|h| name_key(&h.text) == self.keys[0])
        {
            found.remove(0);
        }
        found
    }

    fn add_segment(&mut self, number: usize, threads: &[usize]) {
        let map = self.map;
        let (segment, subject) = (&map.segments[number], Subject::Segment(number));
        let first = threads.first().map(|&thread| &map.threads[thread]);
        let opening = self.headings(first.map_or(segment.range(), |t| t.range()), &segment.label);
        let own = opening.iter().rposition(|heading| segment.label.starts_with(&heading.text));
        // The root stands for a segment of its own name, and for the only one.
        let mut holder = self.section();
        if opening.is_empty() && map.segments.len() > 1 && name_key(&segment.label) != self.keys[0]
        {
            holder = self.add(&segment.label, subject, Some(holder));
        }
        for (place, heading) in opening.iter().enumerate() {
            if place == own.unwrap_or(0) {
                holder = self.add_section(&heading.text, heading.level, subject);
            } else if let Some(&thread) = threads.first() {
                holder = self.add_section(&heading.text, heading.level, Subject::Thread(thread));
            }
        }
        match threads {
            [] => self.cover(segment.range(), holder),
            [first, rest @ ..] => {
                self.place(*first, holder, !opening.is_empty());
                rest.iter().fold(holder, |holder, &thread| self.add_thread(thread, holder));
            }
        }
    }

    /// Adds a thread under `holder` or its own headings, and returns what holds the next one.
    fn add_thread(&mut self, number: usize, mut holder: usize) -> usize {
        let thread = &self.map.threads[number];
        let opening = self.headings(thread.range(), &thread.label);
        for heading in &opening {
            holder = self.add_section(&heading.text, heading.level, Subject::Thread(number));
        }
        self.place(number, holder, !opening.is_empty());
        holder
    }

    /// A thread that has no name of its own joins the topic that has its name.
    fn place(&mut self, number: usize, holder: usize, is_headed: bool) {
        let thread = &self.map.threads[number];
        let key = name_key(&thread.label);
        let topic = if is_headed || thread.node == TopicMap::ROOT || key == self.keys[holder] {
            holder
        } else if key == self.keys[0] {
            0
        } else if let Some(&topic) = self.named.get(&(holder, key.clone())) {
            topic
        } else {
            let topic = self.add(&thread.label, Subject::Thread(number), Some(holder));
            self.named.insert((holder, key), topic);
            topic
        };
        let own = &mut self.topics.all[topic];
        own.item.threads.push(number);
        if own.node == TopicMap::ROOT {
            own.node = thread.node;
        }
        self.cover(thread.range(), topic);
    }

    fn cover(&mut self, sentences: Range<usize>, topic: usize) {
        let said = self.map.sentences.get(sentences.clone()).unwrap_or_default();
        let length: usize = said.iter().map(|sentence| sentence.span.len()).sum();
        for above in self.topics.lineage(topic).collect::<Vec<_>>() {
            self.topics.all[above].length += length;
        }
        self.topics.stretches.push(Stretch { sentences, topic });
    }
}
