//! Different things stay apart, and one thing stays together.

use mindtrack::{Keep, Preset, TopicMap, Turn, Vocabulary};

use crate::builder;

fn whole_map(document: impl Into<mindtrack::Document>) -> TopicMap {
    builder(Preset::Tuned).per_sentence(Keep::All).build().unwrap().map(document).unwrap()
}

/// The node of each mention with these words.
fn nodes(map: &TopicMap, words: &str) -> Vec<Option<usize>> {
    let mentions = map.mentions.iter().filter(|mention| mention.span.of(&map.text) == words);
    mentions.map(|mention| mention.node).collect()
}

/// The one node that all mentions with these words have.
#[track_caller]
fn node(map: &TopicMap, words: &str) -> usize {
    let mut nodes = nodes(map, words);
    nodes.dedup();
    let [Some(node)] = nodes[..] else { panic!("{words:?} is {nodes:?} in {:?}", map.text) };
    node
}

#[track_caller]
fn assert_apart(map: &TopicMap, names: &[&str]) {
    let nodes = std::collections::BTreeSet::from_iter(names.iter().map(|name| node(map, name)));
    assert_eq!(nodes.len(), names.len(), "{names:?} in {:?}", map.text);
}

#[test]
fn things_that_are_contrasted_have_a_node_each() {
    let cases: [(&str, &[&str]); 10] = [
        (
            "North Korea tested a missile. South Korea protested against the test.",
            &["North Korea", "South Korea"],
        ),
        ("Option A costs ten dollars. Option B costs fifty dollars.", &["Option A", "Option B"]),
        ("John Smith leads sales. Mary Smith leads engineering.", &["John Smith", "Mary Smith"]),
        (
            "The Licensor owns the software. The Licensee pays the Licensor a fee.",
            &["Licensor", "Licensee"],
        ),
        (
            "The depot has two vans. The first van is in the yard. The second van is at the garage.",
            &["two vans", "first van", "second van"],
        ),
        (
            "The US wants a trade deal. Canada rejected the offer. Mexico is waiting.",
            &["US", "Canada", "Mexico"],
        ),
        ("Python 2 is no longer supported. Python 3 is the default.", &["Python 2", "Python 3"]),
        ("The old site was slow. The new site loads at once.", &["old site", "new site"]),
        (
            "HTTP is insecure. HTTPS encrypts the traffic. We must move from HTTP to HTTPS.",
            &["HTTP", "HTTPS"],
        ),
        ("The GP visited the patient. The ambulance uses GPS.", &["GP", "GPS"]),
    ];
    for (text, names) in cases {
        assert_apart(&whole_map(text), names);
    }
}

#[test]
fn a_possessor_tells_two_things_apart() {
    let map = whole_map("Ana's plan costs too much. Raj's plan is cheaper. I like Ana's plan.");
    let labels = nodes(&map, "plan").into_iter().map(|node| &map.nodes[node.unwrap()].label);
    assert_eq!(Vec::from_iter(labels), ["Ana's plan", "Raj's plan", "Ana's plan"]);
}

#[test]
fn no_short_form_or_pronoun_leads_two_names_into_one_node() {
    let map = whole_map("Peter Hall hired Clara. She trained Oscar. She later replaced Peter.");
    assert_apart(&map, &["Peter Hall", "Clara", "Oscar"]);
    assert_eq!(node(&map, "Peter"), node(&map, "Peter Hall"));

    let map =
        whole_map("John Smith leads sales. Smith joined in May. Mary Smith leads engineering.");
    assert_apart(&map, &["Smith", "Mary Smith"]);
    assert_eq!(node(&map, "Smith"), node(&map, "John Smith"));
}

#[test]
fn a_title_is_part_of_its_name() {
    let map = whole_map("Mr. Okafor bought the house. Mrs. Okafor disputes that.");
    assert_apart(&map, &["Mr. Okafor", "Mrs. Okafor"]);
    let map = whole_map("Leila Haddad ran the study. Dr. Haddad was pleased with the results.");
    assert_eq!(node(&map, "Dr. Haddad"), node(&map, "Leila Haddad"));
}

#[test]
fn two_terms_never_join() {
    let mut vocabulary = Vocabulary::default();
    vocabulary.read_terms("Acme Corporation\nAcme");
    let engine = builder(Preset::Tuned).vocabulary(vocabulary).build().unwrap();
    let text = "Acme Corporation raised its prices. Acme reported a loss.";
    assert_apart(&engine.map(text).unwrap(), &["Acme Corporation", "Acme"]);
    assert_eq!(node(&whole_map(text), "Acme"), node(&whole_map(text), "Acme Corporation"));
}

#[test]
fn a_surname_or_an_acronym_finds_its_node_past_the_window() {
    let between =
        crate::opening("meeting.vtt", 6000).into_iter().map(|turn| Turn::written(turn.text));
    let first =
        Turn::written("Ingrid Halvorsen wrote to the Coastal Safety Bureau about the harbour.");
    let last = Turn::written("Halvorsen has had no answer. The CSB is still looking into it.");
    let map = whole_map(Vec::from_iter([first].into_iter().chain(between).chain([last])));
    assert_eq!(node(&map, "Halvorsen"), node(&map, "Ingrid Halvorsen"));
    assert_eq!(node(&map, "CSB"), node(&map, "Coastal Safety Bureau"));
}

#[test]
fn a_words_class_decides_whether_it_is_a_pronoun() {
    let map = whole_map(
        "The mine collapsed on Monday. Rescuers entered the mine at dawn. The mine employs 300 workers.",
    );
    assert!(!map.nodes[node(&map, "mine")].attribution);
    let map =
        whole_map("Will approved the budget. Will rejected the plan. Will leads the sales team.");
    assert_eq!(map.mentions_of(node(&map, "Will")).count(), 3);
    let map =
        whole_map("The printer broke. IT has a small budget. The head of IT wants more staff.");
    assert_apart(&map, &["printer", "IT"]);
}

#[test]
fn a_name_is_no_plural() {
    let map = whole_map("Serena Williams won the match. AWS hosts the APIs.");
    let keys =
        ["Serena Williams", "AWS", "APIs"].map(|words| map.nodes[node(&map, words)].key.as_str());
    assert_eq!(keys, ["serena williams", "aws", "api"]);
}

#[test]
fn each_he_is_the_last_subject() {
    let map = whole_map(
        "The inspector checked the boiler. He signed the form. The plumber replaced a valve. \
         He also drained the tank. The landlord paid the invoice. He kept the receipt.",
    );
    assert_eq!(
        nodes(&map, "He"),
        ["inspector", "plumber", "landlord"].map(|words| Some(node(&map, words)))
    );
}

#[test]
fn a_pronoun_for_two_people_or_for_nothing_is_unresolved() {
    assert_eq!(
        nodes(&whole_map("Nora and Felix opened a bakery. They both work at night."), "They"),
        [None]
    );
    let map = whole_map("The roof was mended in June. It is hard to say who should pay.");
    assert_eq!(nodes(&map, "It"), [None]);
}

#[test]
fn a_speaker_is_the_person_of_that_name() {
    let map = whole_map(vec![
        Turn::spoken(
            "Ana Ruiz (Chair)",
            "Raj, could you send the budget to the auditor? I need it.",
        ),
        Turn::spoken("Raj", "I will send it tomorrow, and Ana can sign it."),
        Turn::spoken("Ana Ruiz", "I will."),
    ]);
    let [ana, raj] = ["Ana", "Raj"].map(|name| node(&map, name));
    assert_eq!(nodes(&map, "I"), [ana, raj, ana].map(Some));
    assert!(map.nodes[ana].attribution && map.nodes[raj].attribution);
}

#[test]
fn a_speaker_is_not_everyone_with_that_given_name() {
    let map = whole_map(vec![Turn::spoken("John", "I met John Lennon once.")]);
    assert_apart(&map, &["I", "John Lennon"]);
}
