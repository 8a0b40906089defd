//! Which of a file's labels are speakers.

use std::collections::{HashMap, HashSet};

use super::label::{Form, Label};
use super::name::{self, Shape};
use super::sentence;

/// What the labels of a whole file say about each one of them.
pub(crate) struct Cast<'a> {
    counts: HashMap<&'a str, usize>,
    /// Whether any label that could be a name comes back.
    has_regulars: bool,
    /// The share of lines or cues that have a label.
    share: f64,
    /// Whether speech often starts in lower case, as it does in chats and in cut captions.
    is_casual: bool,
}

impl<'a> Cast<'a> {
    /// Takes the labels of each line or cue.
    pub fn new(lines: impl ExactSizeIterator<Item = impl Iterator<Item = Label<'a>>>) -> Self {
        let (count, mut counts) = (lines.len(), HashMap::new());
        let mut labels: Vec<_> = lines
            .enumerate()
            .flat_map(|(line, labels)| labels.map(move |label| (line, label)))
            .collect();
        for (_, label) in &labels {
            *counts.entry(label.name).or_default() += 1;
        }
        labels.retain(|(_, label)| label.shape != Shape::Odd);
        let regulars = || labels.iter().filter(|(_, label)| counts[label.name] > 1);
        let casual = regulars().filter(|(_, label)| sentence::resumes(label.speech)).count();
        let is_casual = casual * 4 > regulars().count();
        // Whatever stands above the first regular speaker may be a header, and does not count.
        let first = regulars().next().map_or(0, |(line, _)| *line);
        let labelled = labels.iter().filter(|(line, _)| *line >= first).count();
        let share = labelled as f64 / (count - first).max(1) as f64;
        Self { has_regulars: regulars().next().is_some(), share, is_casual, counts }
    }

    pub fn recurs(&self, name: &str) -> bool {
        self.counts.get(name).is_some_and(|&count| count > 1)
    }

    /// Whether labels are common in this file.
    pub fn is_dense(&self) -> bool {
        self.share >= 0.25
    }

    pub fn includes(&self, label: &Label<'_>) -> bool {
        // "Budget: we went over" carries on in lower case, as a speaker's first words seldom do.
        let starts_well = self.is_casual || !sentence::resumes(label.speech);
        match (label.shape, self.recurs(label.name)) {
            (Shape::Odd, _) => false,
            (Shape::Proper, true) => true,
            (Shape::Loose, true) => self.is_dense(),
            _ if label.form == Form::Doubtful => false,
            (Shape::Proper, false) => {
                starts_well || self.has_regulars && (self.is_rule() || label.name.contains(' '))
            }
            (Shape::Loose, false) => {
                label.time.is_some() || self.is_rule() && (starts_well || self.has_regulars)
            }
        }
    }

    /// Where a program has put a name after nearly every time, what stands there is one.
    pub fn includes_in_place(&self, label: &Label<'_>) -> bool {
        let is_likely =
            label.shape != Shape::Odd || label.form >= Form::Clear && self.recurs(label.name);
        let is_clear = label.form >= Form::Clear && self.counts.len() > 1;
        self.is_rule() && is_likely && (self.has_regulars || is_clear)
    }

    fn is_rule(&self) -> bool {
        self.share >= 0.9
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
    !line.contains(':') && (has_initial || !line.ends_with('.')) && name::is_usual(line)
}
