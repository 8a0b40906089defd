//! How often a map's links and node scores agree with labelled ones. docs/accuracy.md
//! defines the measures.

use std::collections::{BTreeMap, BTreeSet};

use mindtrack::{Mention, Span, TopicMap};
use mindtrack_tuned::Pronoun;

use super::Means;
use crate::data::{Entity, GoldLink, Kind, Linked, overlaps_any};

const MOST_PHRASE_WORDS: usize = 8;
const MOST_RELATION_WORDS: usize = 5;
const THIRD_PERSON: [&str; 7] = ["he", "him", "she", "her", "it", "they", "them"];

pub fn judge(gold: &Linked, map: &TopicMap, means: &mut Means) {
    for link in &gold.links {
        let mention = mention_at(map, link.word);
        let has_source = mention.is_some_and(|mention| has_source(map, mention, link));
        means.add(link.kind.name(), has_source);
        if link.kind == Kind::Known {
            continue;
        }
        means.add("source", has_source);
        if !link.relations.is_empty() {
            let relation = mention.and_then(|mention| mention.relation);
            let has_relation = relation
                .is_some_and(|span| covers(map, span, MOST_RELATION_WORDS, &link.relations));
            means.add("relation", has_relation);
            means.add("triple", has_source && has_relation);
        }
    }

    judge_joins(gold, map, means);

    let wanted = gold.entities.iter().filter(|entity| entity.salient).count();
    let mut nodes: Vec<usize> = (1..map.nodes.len()).collect();
    nodes.sort_by(|&a, &b| map.nodes[b].score.total_cmp(&map.nodes[a].score));
    let named = entities_named(map, &gold.entities);
    let found: BTreeSet<_> =
        nodes.iter().take(wanted).filter_map(|node| Some(named.get(node)?.0)).collect();
    if wanted > 0 {
        means.add(
            "salience",
            found.into_iter().filter(|&entity| gold.entities[entity].salient).count() as f64
                / wanted as f64,
        );
    }
}

/// Of the phrases that join a node under new words, and of the pronouns that are given one: how many
/// rightly do.
fn judge_joins(gold: &Linked, map: &TopicMap, means: &mut Means) {
    let mut entity_at = BTreeMap::new();
    for (number, entity) in gold.entities.iter().enumerate() {
        let mentions = entity.words.iter().filter_map(|&word| mention_at(map, word));
        entity_at.extend(mentions.map(|mention| (mention.span, number)));
    }
    let mut right_joins = 0;
    for node in 1..map.nodes.len() {
        let (mut wordings, mut entities) = (BTreeSet::new(), BTreeSet::new());
        for (index, mention) in map.mentions_of(node).enumerate() {
            let written = mention.span.of(&map.text).to_lowercase();
            if index > 0 && THIRD_PERSON.contains(&written.as_str()) {
                let is_own = |link: &&GoldLink| {
                    link.kind == Kind::Pronoun && link.word.start == mention.span.start
                };
                let link = gold.links.iter().find(is_own);
                means.add("resolved", link.is_some_and(|link| has_source(map, mention, link)));
            }
            let Some(&entity) =
                entity_at.get(&mention.span).filter(|_| Pronoun::of(&written).is_none())
            else {
                continue;
            };
            let words: Vec<_> = written
                .split_whitespace()
                .map(|word| word.trim_end_matches('s').to_owned())
                .collect();
            let is_known = !entities.insert(entity);
            if wordings.insert(words) && wordings.len() > 1 {
                means.add("joined", is_known);
                right_joins += u32::from(is_known);
            }
        }
    }
    if !gold.entities.is_empty() {
        means.add("joins", f64::from(right_joins) / gold.entities.len() as f64);
    }
}

/// For each node, the entity that most of its mentions name, and how many do.
pub fn entities_named(map: &TopicMap, entities: &[Entity]) -> BTreeMap<usize, (usize, usize)> {
    let mut votes: BTreeMap<(usize, usize), usize> = BTreeMap::new();
    for (number, entity) in entities.iter().enumerate() {
        for node in entity.words.iter().filter_map(|&word| mention_at(map, word)?.node) {
            *votes.entry((node, number)).or_default() += 1;
        }
    }
    let mut named: BTreeMap<usize, (usize, usize)> = BTreeMap::new();
    for ((node, entity), count) in votes {
        let best = named.entry(node).or_default();
        if count > best.1 {
            *best = (entity, count);
        }
    }
    named
}

fn mention_at(map: &TopicMap, word: Span) -> Option<&Mention> {
    let mention =
        map.mentions.get(map.mentions.partition_point(|mention| mention.span.end <= word.start))?;
    let first_byte = Span::new(word.start, word.start + 1);
    covers(map, mention.span, MOST_PHRASE_WORDS, &[first_byte]).then_some(mention)
}

fn covers(map: &TopicMap, span: Span, most_words: usize, words: &[Span]) -> bool {
    overlaps_any(span, words) && span.of(&map.text).split_whitespace().count() <= most_words
}

fn has_source(map: &TopicMap, mention: &Mention, link: &GoldLink) -> bool {
    let earlier = |mention: &Mention| {
        let index = mention.same_as.filter(|_| link.relations.is_empty()).or(mention.source);
        index.map(|index| &map.mentions[index])
    };
    let is_third_person = |mention: &Mention| {
        THIRD_PERSON.contains(&mention.span.of(&map.text).to_lowercase().as_str())
    };
    let mut chain = std::iter::successors(earlier(mention), |&mention| earlier(mention));
    match chain.find(|&source| link.kind != Kind::Pronoun || !is_third_person(source)) {
        None => link.kind == Kind::New,
        Some(source) => covers(map, source.span, MOST_PHRASE_WORDS, &link.sources),
    }
}
