//! One speaker whose label is written with and without a title.

use std::collections::HashMap;

/// A speaker's label without a title in brackets: "Ana Ruiz (Chair)" is "Ana Ruiz".
pub fn untitled(label: &str) -> &str {
    let name =
        label.trim_end().strip_suffix([')', ']']).and_then(|rest| rest.split(['(', '[']).next());
    name.map(str::trim_end).filter(|name| !name.is_empty()).unwrap_or(label)
}

/// Gives each speaker the label under which they first spoke. Two labels with different titles
/// are two people.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Speakers {
    by_label: HashMap<String, String>,
    /// For each name, its one label so far; none once it has had two.
    by_name: HashMap<String, Option<String>>,
}

impl Speakers {
    pub fn identify(&mut self, label: &str) -> &str {
        if !self.by_label.contains_key(label) {
            let name = untitled(label);
            let only = self.by_name.insert(name.to_owned(), None);
            if only.is_none() {
                self.by_name.insert(name.to_owned(), Some(label.to_owned()));
            }
            let first = only.flatten().filter(|first| first == name || label == name);
            self.by_label.insert(label.to_owned(), first.unwrap_or_else(|| label.to_owned()));
        }
        &self.by_label[label]
    }
}

#[cfg(test)]
mod tests {
    use crate::{Document, Turn};

    fn document(labels: &[&str]) -> Document {
        Document::from_turns(labels.iter().map(|&label| Turn::spoken(label, "Yes.")))
    }

    fn speakers(document: &Document) -> Vec<&str> {
        document.turns().iter().filter_map(|turn| turn.speaker.as_deref()).collect()
    }

    #[test]
    fn a_label_with_and_without_its_title_is_one_speaker() {
        let labels = ["Ana (Chair (Acting))", "Raj", "Ana", "Raj [Legal]"];
        let document = document(&labels);
        assert_eq!(speakers(&document), [labels[0], "Raj", labels[0], "Raj"]);
        assert_eq!(Vec::from_iter(document.to_turns().filter_map(|turn| turn.speaker)), labels);
    }

    #[test]
    fn two_titles_are_two_speakers() {
        let labels = ["Kim (Sales)", "Kim (Legal)", "Kim", "(unknown)"];
        assert_eq!(speakers(&document(&labels)), labels);
    }

    #[test]
    fn a_turn_that_is_taken_back_is_forgotten() {
        let mut taken_back = document(&["Raj", "Ana (Chair)"]);
        taken_back.truncate(1);
        taken_back.push(Turn::spoken("Ana", "Yes."));
        assert_eq!(taken_back, document(&["Raj", "Ana"]));
    }
}
