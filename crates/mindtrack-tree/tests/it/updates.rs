//! What a turn is said to have changed.

use mindtrack_tree::{Assembler, Keep, NamedNode};

use crate::story::{Story, said};

fn story() -> Story {
    Story::new(Assembler::new(Keep::default()))
}

#[test]
fn a_turns_detail_is_what_it_was_about_itself() {
    let mut story = story();
    for (words, detail) in
        [(&["thing"][..], None), (&["car", "wheel"], Some("car")), (&["I"], None)]
    {
        let update = story.say(&Vec::from_iter(words.iter().map(|word| said(word, 1.0))));
        assert_eq!(update.detail.as_ref().map(|detail| &*detail.label), detail);
    }
}

#[test]
fn renamed_and_merged_nodes_are_reported() {
    let (mut story, named) =
        (story(), |label: &str| vec![NamedNode { node: 1, label: label.into() }]);
    story.say(&[said("girl", 1.0)]);
    let update = story.say(&[said("Ann", 1.0).same_as(1, 0, 0.9)]);
    assert_eq!((update.renamed, update.merged), (named("Ann"), vec![]));
    let update = story.say(&[said("pupil", 1.0).same_as(1, 0, 0.9)]);
    assert_eq!((update.renamed, update.merged), (vec![], named("pupil")));
}

#[test]
fn a_name_that_is_linked_to_a_speaker_joins_under_the_speakers_label() {
    let mut story = Story::new(Assembler::new(Keep::All));
    story.say(&[said("I", 1.0)]);
    let update = story.say(&[said("Ann", 1.0).same_as(1, 0, 0.9)]);
    assert_eq!((update.mentions[0].node, update.renamed, update.detail), (Some(1), vec![], None));
}
