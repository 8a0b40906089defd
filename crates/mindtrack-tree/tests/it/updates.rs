//! What a turn is said to have changed.

use mindtrack_tree::Movement::{Continues, New, Returns};
use mindtrack_tree::{Assembler, Keep, NamedNode};

use crate::story::{Story, said};

fn story() -> Story {
    Story::new(Assembler::new(Keep::default()))
}

#[test]
fn a_topic_is_new_continues_or_returns() {
    let mut story = story();
    for (words, topic) in [
        (&["thing"][..], None),
        (&["car", "wheel"], Some(("car", New))),
        (&["I"], Some(("car", Continues))),
        (&["wheel"], Some(("wheel", Continues))),
        (&["budget"], Some(("budget", New))),
        (&["budget"], Some(("budget", Continues))),
        (&["car"], Some(("car", Returns))),
    ] {
        let update = story.say(&Vec::from_iter(words.iter().map(|word| said(word, 1.0))));
        assert_eq!(update.topic.as_ref().map(|topic| &*topic.label).zip(update.movement), topic);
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
fn a_name_never_joins_a_speaker() {
    let mut story = story();
    story.say(&[said("I", 1.0), said("car", 1.0).source(0, 0)]);
    let update = story.say(&[said("Ann", 1.0).same_as(1, 0, 0.9)]);
    assert_eq!(update.topic, Some(NamedNode { node: 3, label: "Ann".into() }));
}
