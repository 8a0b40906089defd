//! Which of a file's labels are speakers.

use std::collections::{HashMap, HashSet};

use super::label::{Form, Label};
use super::name::{self, Shape};
use super::sentence;

/// What the labels of a whole file say about each one of them.
pub(crate) struct Cast<'a> {
    counts: HashMap<&'a str, usize>,
    /// The share of lines or cues that have a label.
    share: f64,
    /// Whether speech often starts in lower case, as it does in chats and in cut captions.
    is_casual: bool,
}

impl<'a> Cast<'a> {
    /// Takes each label with the number of its line or cue, and how many of those there are.
    pub fn new(labels: &[(usize, Label<'a>)], lines: usize) -> Self {
        let mut counts = HashMap::new();
        for (_, label) in labels {
            *counts.entry(label.name).or_default() += 1;
        }
        let regulars = || labels.iter().filter(|(_, label)| counts[label.name] > 1);
        let casual = regulars().filter(|(_, label)| sentence::resumes(label.speech)).count();
        let is_casual = casual * 4 > regulars().count();
        // Whatever stands above the first regular speaker may be a header, and does not count.
        let first = regulars().next().map_or(0, |(line, _)| *line);
        let labelled = labels.iter().filter(|(line, _)| *line >= first).count();
        Self { share: labelled as f64 / (lines - first).max(1) as f64, is_casual, counts }
    }

    pub fn recurs(&self, name: &str) -> bool {
        self.counts.get(name).is_some_and(|&count| count > 1)
    }

    /// Whether labels are the rule in this file.
    pub fn is_dense(&self) -> bool {
        self.share >= 0.25
    }

    pub fn includes(&self, label: &Label<'_>) -> bool {
        // "Budget: we went over" carries on in lower case, as a speaker's first words seldom do.
        let starts_well = self.is_casual || !sentence::resumes(label.speech);
        match (label.shape, self.recurs(label.name)) {
            (Shape::Proper, true) => true,
            (Shape::Loose, true) => self.is_dense(),
            _ if label.form == Form::Doubtful => false,
            (Shape::Proper, false) => starts_well,
            (Shape::Loose, false) => label.time.is_some() || starts_well && self.share >= 0.9,
        }
    }
}

/// Whether these lines, which each stand next to a time, are names. They are if nearly all could
/// be, and the same few keep coming back.
pub(crate) fn are_names(lines: &[&str]) -> bool {
    let names: Vec<&str> = lines.iter().copied().filter(|line| is_bare_name(line)).collect();
    let distinct: HashSet<&str> = names.iter().copied().collect();
    names.len() * 10 >= lines.len() * 9 && distinct.len() < names.len()
}

pub(crate) fn is_bare_name(line: &str) -> bool {
    let has_initial = line.rsplit(' ').next().is_some_and(|word| word.len() == 2);
    !line.contains(':') && (has_initial || !line.ends_with('.')) && name::shape(line).is_some()
}
