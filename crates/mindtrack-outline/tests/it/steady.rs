//! The live topic, under the model that has nothing fitted.

use mindtrack_core::{MapSentence, Span};
use mindtrack_outline::{Cohesion, SteadyTopic};
use mindtrack_tree::Movement::{Continues, New, Returns};
use mindtrack_tree::{Assembler, Keep, Link, Phrase, Update};

/// Each turn names one thing in ten words, attached to that of the turn before if `is_chained`.
fn follow(things: impl Iterator<Item = String>, is_chained: bool) -> Vec<Update> {
    let (mut text, mut assembler, mut topic) =
        (String::new(), Assembler::new(Keep::All), SteadyTopic::default());
    let update = |thing: String| {
        let start = text.len();
        text += &format!("{thing} is what we are all going to talk about. ");
        let source = is_chained.then_some(Link { sentences_back: 1, phrase: 0, confidence: 1.0 });
        let phrase =
            Phrase { source, ..Phrase::named(Span::new(start, start + thing.len()), &thing, 1.0) };
        let sentence =
            MapSentence { span: Span::new(start, text.len() - 1), ..MapSentence::default() };
        let mut update = assembler.push_turn(&text, vec![(sentence, vec![phrase])]);
        topic.follow(&assembler, &text, &Cohesion, &mut update);
        update
    };
    things.map(update).collect()
}

#[test]
fn the_topic_outlasts_an_aside_and_yields_to_a_new_subject() {
    let said = [("roof", 12), ("lunch", 1), ("roof", 12), ("permit", 60), ("roof", 60)];
    let updates =
        follow(said.into_iter().flat_map(|(thing, turns)| vec![thing.to_owned(); turns]), false);
    let changes = updates.iter().filter(|update| update.movement != Some(Continues));
    let changes =
        changes.map(|update| (&*update.topic.as_ref().unwrap().label, update.movement.unwrap()));
    assert_eq!(Vec::from_iter(changes), [("roof", New), ("permit", New), ("roof", Returns)]);
    assert_eq!(
        [11, 12].map(|turn| updates[turn].detail.as_ref().map(|own| &*own.label)),
        [None, Some("lunch")]
    );
}

#[test]
fn a_path_starts_at_the_topic_and_is_bounded_however_long_the_chain() {
    let updates = follow((0..400).map(|turn| format!("part{}", turn / 20)), true);
    let last = updates.last().unwrap();
    assert_eq!((last.path.len(), last.path[0].node), (8, last.topic.as_ref().unwrap().node));
    assert!(last.path.is_sorted_by(|later, earlier| later.node > earlier.node));
}
