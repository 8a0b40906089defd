//! Stop lists and terms, as people type them.

use mindtrack_core::{Candidate, Span, Tag, Vocabulary, Word};

fn with_terms(list: &str) -> Vocabulary {
    let mut vocabulary = Vocabulary::default();
    vocabulary.read_terms(list);
    vocabulary
}

fn name<'a>(vocabulary: &'a Vocabulary, phrase: &str) -> Option<&'a str> {
    vocabulary.identify(phrase)?.1
}

/// The terms in a text whose words are parted by single spaces.
fn found<'a>(vocabulary: &Vocabulary, text: &'a str) -> Vec<&'a str> {
    let mut end = 0;
    let word = |word: &str| {
        end += word.len() + 1;
        Word { span: Span::new(end - word.len() - 1, end - 1), tag: Tag::Other }
    };
    let words: Vec<_> = text.split(' ').map(word).collect();
    let terms = vocabulary.find_terms(&words, |span| span.of(text));
    terms.iter().map(|term| term.span.of(text)).collect()
}

#[test]
fn a_stop_list_may_come_from_any_editor() {
    for newline in ["\n", "\r\n", "\r"] {
        let mut vocabulary = Vocabulary::default();
        let list = "\u{feff}Next  Week \n\n# small talk\n\taction items\n#launch\nC#";
        vocabulary.read_stop_list(&list.replace('\n', newline));
        for stopped in ["next week", "Action\nitem", "#launch", "c#"] {
            assert_eq!(vocabulary.identify(stopped), None, "{stopped}");
        }
        for kept in ["week", "small talk", "# small talk", "C"] {
            assert!(vocabulary.identify(kept).is_some(), "{kept}");
        }
    }
}

#[test]
fn aliases_may_follow_any_usual_mark() {
    for list in [
        "Kubernetes = k8s, kube",
        "Kubernetes=k8s;kube",
        "Kubernetes: k8s, kube,",
        "Kubernetes\tk8s\tkube",
        "Kubernetes | k8s | kube",
        "\u{feff}Kubernetes,k8s,kube\r\n",
        "# tools\nKubernetes = k8s\nKubernetes = kube",
    ] {
        let vocabulary = with_terms(list);
        for phrase in ["kubernetes", "K8s", "Kube"] {
            assert_eq!(vocabulary.identify(phrase), vocabulary.identify("Kubernetes"), "{list}");
            assert_eq!(name(&vocabulary, phrase), Some("Kubernetes"), "{list}");
        }
        assert_eq!(name(&vocabulary, ""), None);
    }
}

#[test]
fn a_name_may_hold_punctuation() {
    let vocabulary = with_terms("Acme, Inc. = Acme\nstd::vec\nC#\n= nameless\n,");
    assert_eq!(name(&vocabulary, "acme"), Some("Acme, Inc."));
    assert_eq!(name(&vocabulary, "std::vec"), Some("std::vec"));
    assert_eq!(name(&vocabulary, "c#"), Some("C#"));
    assert_eq!(name(&vocabulary, "nameless"), None);
}

#[test]
fn stopping_a_term_stops_its_aliases_but_not_the_reverse() {
    let mut vocabulary = with_terms("Kubernetes = k8s\nPostgres = pg");
    vocabulary.read_stop_list("kubernetes\npg");
    let names = ["k8s", "pg", "postgres"].map(|phrase| name(&vocabulary, phrase));
    assert_eq!(names, [None, None, Some("Postgres")]);
}

#[test]
fn terms_are_found_leftmost_and_longest_in_any_case_and_number() {
    let vocabulary = with_terms("bill\nbill of material\nmaterial cost\nÉcole child\nset-up");
    assert_eq!(
        found(&vocabulary, "the Bill of Materials cost bills billing école children set-\r\nups"),
        ["Bill of Materials", "bills", "école children", "set-\r\nups"]
    );
    assert_eq!(found(&Vocabulary::default(), "the bill"), [""; 0]);
}

#[test]
fn candidates_yield_to_the_terms_that_they_touch() {
    let candidate = |start, end| Candidate { span: Span::new(start, end), words: start..end };
    assert_eq!(
        Candidate::yielding_to(
            &[candidate(2, 5)],
            vec![candidate(0, 2), candidate(4, 6), candidate(6, 7)]
        ),
        [candidate(0, 2), candidate(2, 5), candidate(6, 7)]
    );
}
