//! The links that the paper's single heads get wrong, and that the tuned preset gets right.

use mindtrack::{Preset, TopicMap};

use crate::{engine, labels, triples, tuned_map};

const ALICE: &str = "Alice is eating a burger. This girl loves to play in the garden.";

#[track_caller]
fn assert_triples(map: &TopicMap, wanted: &[&str]) {
    let found = triples(map);
    let missing: Vec<_> =
        wanted.iter().filter(|&wanted| !found.iter().any(|found| found == wanted)).collect();
    assert!(missing.is_empty(), "{:?} lacks {missing:?} in {found:?}", map.text);
}

fn parent<'a>(map: &'a TopicMap, name: &str) -> Option<&'a str> {
    Some(&map.nodes[map.nodes[map.find(name)?].parent?].label)
}

#[test]
fn this_girl_is_alice() {
    let map = tuned_map(ALICE);
    assert_eq!(labels(&map), ["Alice", "burger", "garden"]);
    assert_eq!(map.find("girl"), map.find("Alice"));
    assert_triples(&map, &["Alice|is eating|burger"]);
    assert_eq!(parent(&map, "garden"), Some("Alice"));
}

#[test]
fn the_dog_does_not_hang_from_the_cat() {
    let map = tuned_map("The cat eats fish. The dog eats meat.");
    assert_eq!(triples(&map), ["cat|eats|fish", "dog|eats|meat"]);
    assert_eq!(map.nodes[map.find("dog").unwrap()].parent, Some(TopicMap::ROOT));
}

#[test]
fn every_he_is_tom_and_his_things_hang_from_him() {
    let map = tuned_map(
        "Tom cut a plank. He drilled a hole. He added a screw. He painted the wood. He moved the shelf.",
    );
    assert_eq!(
        triples(&map),
        [
            "Tom|cut|plank",
            "Tom|drilled|hole",
            "Tom|added|screw",
            "Tom|painted|wood",
            "Tom|moved|shelf"
        ]
    );
    let tom = map.find("Tom").unwrap();
    assert_eq!((map.mentions_of(tom).count(), map.children(tom).count()), (5, 5));
}

#[test]
fn a_sentence_about_two_known_things_adds_an_edge() {
    let map = tuned_map(
        "A boy walked through the park. Leaves covered a narrow path. A wallet lay near a bench. \
         The boy picked up the wallet. A card showed a name and number. The boy ran to a guard booth.",
    );
    assert_triples(
        &map,
        &["boy|walked through|park", "boy|picked up|wallet", "boy|ran to|guard booth"],
    );
    assert!(map.cross_links().any(|edge| Some(edge.to) == map.find("wallet")));
}

#[test]
fn a_negation_is_kept() {
    for (text, triple) in [
        ("The remote does not support teletext.", "remote|does not support|teletext"),
        ("The printer doesn't need a cable.", "printer|doesn't need|cable"),
        ("The supplier never delivered the parts.", "supplier|never delivered|parts"),
        ("The new model has no teletext.", "new model|has|no teletext"),
    ] {
        assert_triples(&tuned_map(text), &[triple]);
    }
}

#[test]
fn an_amount_keeps_its_number() {
    for (text, triple) in [
        ("The remote costs 25 euros.", "remote|costs|25 euros"),
        ("The battery lasts twelve hours.", "battery|lasts|twelve hours"),
        ("The company lost $3.5 million.", "company|lost|$3.5 million"),
        ("Sales fell by 40%.", "Sales|fell by|40%"),
    ] {
        assert_triples(&tuned_map(text), &[triple]);
    }
}

#[test]
fn the_paper_preset_attaches_the_girl_to_alice_and_merges_nothing() {
    let map = engine(Preset::Paper).map(ALICE).unwrap();
    assert_eq!(labels(&map), ["Alice", "burger", "girl", "garden"]);
    assert_eq!([parent(&map, "burger"), parent(&map, "girl")], [Some("Alice"); 2]);
    assert!(map.mentions.iter().all(|mention| mention.same_as.is_none()));
}
