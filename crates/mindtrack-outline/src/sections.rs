//! The structure that an author gave a text: its title, headings and bibliography.

use std::ops::Range;

use mindtrack_core::{TopicMap, single_spaced};

/// What authors call the lists that end an article.
const BIBLIOGRAPHIES: [&str; 9] = [
    "bibliography",
    "external links",
    "footnotes",
    "further reading",
    "literature cited",
    "notes and references",
    "references",
    "see also",
    "works cited",
];

#[derive(Debug, Clone)]
pub(crate) struct Heading {
    pub sentences: Range<usize>,
    pub label: String,
    /// Where the text does not tell levels, all are 1.
    pub level: u8,
}

#[derive(Debug)]
pub(crate) struct Sections {
    pub title: Option<Heading>,
    /// All but the title and those of a bibliography, in order.
    pub headings: Vec<Heading>,
    /// By sentence. A bibliography is no topic, and belongs to the thread before it.
    pub in_bibliography: Vec<bool>,
}

impl Sections {
    pub fn new(map: &TopicMap) -> Self {
        let mut headings = Vec::new();
        let mut in_bibliography = Vec::with_capacity(map.sentences.len());
        // The level of the bibliography that is open, if one is.
        let mut bibliography: Option<u8> = None;
        for turn in map.sentences.chunk_by(|a, b| a.turn == b.turn) {
            let (first, start) = (&turn[0], in_bibliography.len());
            let written = first.span.through(turn[turn.len() - 1].span).of(&map.text);
            let level = first.level.unwrap_or(1);
            if first.heading && bibliography.is_some_and(|open| level <= open) {
                bibliography = None;
            }
            // Plain text does not mark its headings, so late in it a paragraph of that name will do.
            let is_late = 5 * first.span.start >= 2 * map.text.len();
            if bibliography.is_none()
                && start > 1
                && (first.heading || is_late && first.speaker.is_none())
                && names_a_bibliography(written)
            {
                bibliography = Some(if first.heading { level } else { u8::MAX });
            }
            if first.heading && bibliography.is_none() {
                let (sentences, label) = (start..start + turn.len(), single_spaced(written));
                headings.push(Heading { sentences, label, level });
            }
            in_bibliography.resize(start + turn.len(), bibliography.is_some());
        }
        let title = opens_with_a_title(map, &headings).then(|| headings.remove(0));
        Self { title, headings, in_bibliography }
    }

    /// The heading that starts with this sentence.
    pub fn heading_at(&self, sentence: usize) -> Option<&Heading> {
        let index =
            self.headings.binary_search_by_key(&sentence, |heading| heading.sentences.start);
        index.ok().map(|index| &self.headings[index])
    }

    /// The first of these sentences' headings, if only the title comes before it.
    pub fn heading_of(&self, sentences: &Range<usize>) -> Option<&Heading> {
        self.heading_at(self.after_title(sentences.start))
            .filter(|heading| heading.sentences.start < sentences.end)
    }

    /// This sentence, or for the first, the one after the title.
    pub fn after_title(&self, sentence: usize) -> usize {
        self.title.as_ref().filter(|_| sentence == 0).map_or(sentence, |title| title.sentences.end)
    }

    /// The sentences at which these headings start a stretch. The title joins the first stretch.
    pub fn cuts(&self, is_wanted: impl Fn(&Heading) -> bool) -> Vec<usize> {
        let starts = self.headings.iter().filter(|heading| is_wanted(heading));
        starts
            .map(|heading| heading.sentences.start)
            .filter(|&start| start > self.after_title(0))
            .collect()
    }

    /// These sentences, up to any bibliography among them.
    pub fn without_bibliography(&self, sentences: Range<usize>) -> Range<usize> {
        let end = sentences.clone().find(|&sentence| self.in_bibliography[sentence]);
        sentences.start..end.unwrap_or(sentences.end)
    }
}

pub(crate) fn names_a_bibliography(written: &str) -> bool {
    let name = written.trim_matches(|mark: char| !mark.is_alphabetic());
    BIBLIOGRAPHIES.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// Whether the first heading opens the text, and stands above all the others.
fn opens_with_a_title(map: &TopicMap, headings: &[Heading]) -> bool {
    let Some((first, others)) = headings.split_first() else { return false };
    let is_followed_at_once = map.sentences[first.sentences.start].level.is_none()
        && others.first().is_some_and(|next| next.sentences.start == first.sentences.end);
    first.sentences.start == 0
        && (is_followed_at_once || others.iter().all(|other| other.level > first.level))
}
