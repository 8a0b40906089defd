//! Made-up stories that teach which mentions are of one entity, and above all which are not.

use std::collections::{BTreeMap, HashMap};

use fastrand::Rng;
use mindtrack::Span;

use crate::data::{Entity, Linked};

/// Its first lines describe the format.
const PATTERNS: &str = include_str!("stories.txt");
const STORIES_A_PATTERN: usize = 24;

struct Teller<'a> {
    lists: &'a HashMap<&'a str, Vec<&'a str>>,
    rng: &'a mut Rng,
    /// What each numbered slot was filled with.
    chosen: HashMap<&'a str, &'a str>,
}

pub fn generate(seed: u64) -> Vec<Linked> {
    let lines = PATTERNS.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let (lists, patterns): (Vec<_>, Vec<_>) = lines.partition(|line| line.contains(" = "));
    let lists = lists.into_iter().filter_map(|line| line.split_once(" = "));
    let lists = lists.map(|(name, choices)| (name, choices.split('|').collect())).collect();
    let mut rng = Rng::with_seed(seed);
    let repeated = patterns.into_iter().flat_map(|own| std::iter::repeat_n(own, STORIES_A_PATTERN));
    let tell = |pattern| {
        labelled(&Teller { lists: &lists, rng: &mut rng, chosen: HashMap::new() }.fill(pattern))
    };
    repeated.map(tell).collect()
}

impl<'a> Teller<'a> {
    fn fill(&mut self, pattern: &'a str) -> String {
        let Some((before, rest)) = pattern.split_once('{') else { return pattern.to_owned() };
        let (slot, after) = rest.split_once('}').expect("a slot is closed");
        let choice = self.choose(slot.trim_end_matches('~'));
        let (long, short) = choice.split_once('~').unwrap_or((choice, choice));
        let own = self.fill(if slot.ends_with('~') { short } else { long });
        format!("{before}{own}{}", self.fill(after))
    }

    fn choose(&mut self, slot: &'a str) -> &'a str {
        if let Some(known) = self.chosen.get(slot) {
            return known;
        }
        let (list, number) = slot.split_once('.').unwrap_or((slot, ""));
        let is_free = |choice: &&&str| !self.chosen.values().any(|taken| taken == *choice);
        let free: Vec<_> = self.lists[list].iter().filter(is_free).collect();
        let choice = *self.rng.choice(free).expect("a list has more choices than a story takes");
        self.chosen.extend((!number.is_empty()).then_some((slot, choice)));
        choice
    }
}

/// The text without its brackets, and the last word within each.
fn labelled(marked: &str) -> Linked {
    let (mut text, mut entities) = (String::new(), BTreeMap::<&str, Vec<Span>>::new());
    let mut open = "";
    for token in marked.split_whitespace() {
        if let Some(entity) = token.strip_prefix('[') {
            open = entity;
            continue;
        }
        text.extend((!text.is_empty()).then_some(' '));
        if let Some(end) = token.find(']') {
            entities.entry(open).or_default().push(Span::new(0, end).shifted(text.len()));
        }
        text.push_str(&token.replace(']', ""));
    }
    let entities = entities.into_values().map(|words| Entity { salient: false, words }).collect();
    Linked { id: String::new(), text, links: Vec::new(), entities }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_give_each_entity_its_last_words() {
        let story = labelled("[1 Ada Moss] met a [2 dog].  [1 She] ran.");
        assert_eq!(story.text, "Ada Moss met a dog. She ran.");
        let words =
            |entity: &Entity| Vec::from_iter(entity.words.iter().map(|word| word.of(&story.text)));
        assert_eq!(
            Vec::from_iter(story.entities.iter().map(words)),
            [vec!["Moss", "She"], vec!["dog"]]
        );
    }

    #[test]
    fn a_numbered_slot_keeps_its_choice_and_differs_from_the_others() {
        let lists = [("pet", vec!["cat~C", "dog~D"])].into();
        let mut teller =
            Teller { lists: &lists, rng: &mut Rng::with_seed(0), chosen: HashMap::new() };
        let told = teller.fill("{pet.1} {pet.2} {pet.1~}");
        assert!(["cat dog C", "dog cat D"].contains(&told.as_str()), "{told}");
        assert!(generate(0).iter().all(|story| !story.text.contains(['{', '[', '~'])));
    }
}
