//! Which edges may be read as statements, away from their sentences.

use mindtrack_chunk::is_stop_word;
use mindtrack_core::{Edge, Mention, Span, TopicMap};

use super::stems::{name_key, words};

/// An edge less sure than this is not drawn in an overview.
const SURE_ENOUGH: f32 = 0.8;

/// Words that deny what their sentence says, or make it depend on something.
const DENIALS: &str = "not no never none neither nor nobody nothing cannot hardly scarcely without \
    if unless whether suppose supposing imagine provided assuming";
/// What may come before a subject without changing what is said of it.
const OPENERS: &str = "and but so also now then well yes yeah okay ok um uh";
const ARTICLES: &str = "a an the this that these those our its their his her my your";
/// What may follow a statement without changing it.
const CONNECTIVES: &str = "and so because which";
/// The function words with which a verb phrase may begin.
const AUXILIARIES: &str = "is are was were has have had does do did can cannot could may might \
    must shall should will would";
/// The prepositions that are not among the stop words.
const PREPOSITIONS: &str = "across along among around behind beside besides beyond despite except \
    inside like near outside past per throughout toward towards unlike versus via";

fn is_among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed.eq_ignore_ascii_case(word))
}

fn is_contracted_denial(word: &str) -> bool {
    word.ends_with("n't") || word.ends_with("n’t")
}

/// Whether the sentence of `edge` asks, or holds a denial or a condition that the edge lacks.
pub(super) fn is_undercut(map: &TopicMap, edge: &Edge) -> bool {
    let Some(mention) = map.mentions.get(edge.mention) else { return true };
    let denials = |text: &str| {
        words(text).filter(|word| is_among(DENIALS, word) || is_contracted_denial(word)).count()
    };
    let sentence = map.sentence_text(mention.sentence);
    sentence.contains('?') || denials(sentence) > denials(edge.relation.as_deref().unwrap_or(""))
}

/// Whether `edge` is the whole main clause of its sentence: a subject, a verb and its object, with
/// both ends called by their nodes' own names.
pub(super) fn is_statement(map: &TopicMap, edge: &Edge) -> bool {
    let clause = || {
        let object = map.mentions.get(edge.mention)?;
        let (subject, verb) = (map.mentions.get(object.source?)?, object.relation?);
        let sentence = map.sentences.get(object.sentence)?.span;
        let between = |start: usize, end: usize| map.text.get(Span::new(start, end).range());
        let before = between(sentence.start, subject.span.start)?;
        let (gap, article) =
            (between(subject.span.end, verb.start)?, between(verb.end, object.span.start)?);
        let after = between(object.span.end, sentence.end)?;
        let is_named = |mention: &Mention, node: usize| {
            map.nodes.get(node).is_some_and(|node| {
                !node.attribution && name_key(&node.label) == name_key(mention.span.of(&map.text))
            })
        };
        Some(
            words(before).all(|word| is_among(OPENERS, word) || is_among(ARTICLES, word))
                && gap.trim().is_empty()
                && words(verb.of(&map.text)).next().is_some_and(opens_verb)
                && words(article).all(|word| is_among(ARTICLES, word))
                && words(after).next().is_none_or(|word| is_among(CONNECTIVES, word))
                && is_named(subject, edge.from)
                && is_named(object, edge.to),
        )
    };
    edge.confidence >= SURE_ENOUGH && !is_undercut(map, edge) && clause() == Some(true)
}

/// A map has no tags, so a verb is told by what it is not: a preposition or a participle.
fn opens_verb(word: &str) -> bool {
    is_among(AUXILIARIES, word)
        || is_contracted_denial(word)
        || !(is_stop_word(word) || is_among(PREPOSITIONS, word) || word.ends_with("ing"))
}
