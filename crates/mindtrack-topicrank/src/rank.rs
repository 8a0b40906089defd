//! From tagged sentences to ranked topics.

use std::cmp::Reverse;
use std::fmt;

use mindtrack_core::{
    Candidate, Keyphrase, SCHEMA, Sentence, Tag, Topic, TopicEdge, TopicMember, Topics, Vocabulary,
    single_spaced,
};
use rustc_hash::FxHashMap;

use crate::clustering::Phrase;
use crate::graph::{Graph, Occurrence};
use crate::{Clustering, candidates};

/// Which phrase stands for a topic. Among equals, the earliest does.
#[derive(Clone, Copy, Default)]
pub enum Representative<'a> {
    /// The one that occurs first, as in the original TopicRank.
    #[default]
    First,
    /// The one that occurs most often.
    MostFrequent,
    /// The one that this function scores highest, such as by the attention that it receives.
    HighestScore(&'a dyn Fn(&TopicMember) -> f32),
}

/// The settings of TopicRank. They cost nothing to make, so make them for each call.
///
/// ```no_run
/// use mindtrack_topicrank::{Clustering, Representative, Senses, TopicRank, WordNet};
///
/// # let (text, sentences) = ("", []);
/// let wordnet = WordNet::load("/usr/share/wordnet")?;
/// let topics = TopicRank::new()
///     .clustering(Clustering::WordNet(&wordnet, Senses::InContext))
///     .representative(Representative::MostFrequent)
///     .topics(text, &sentences, 10);
/// # Ok::<(), mindtrack_topicrank::Error>(())
/// ```
#[derive(Clone, Copy, Default)]
pub struct TopicRank<'a> {
    clustering: Clustering<'a>,
    representative: Representative<'a>,
    vocabulary: Option<&'a Vocabulary>,
}

/// The distinct phrases of a text, in the order in which they first occur.
#[derive(Default)]
struct Found {
    members: Vec<TopicMember>,
    ends_in_adjective: Vec<bool>,
    /// The position in words and the phrase of each occurrence.
    occurrences: Vec<(usize, usize)>,
}

impl<'a> TopicRank<'a> {
    /// Form clustering, with the first phrase of each topic standing for it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets what puts two phrases in one topic.
    pub fn clustering(self, clustering: Clustering<'a>) -> Self {
        Self { clustering, ..self }
    }

    /// Sets which phrase stands for a topic.
    pub fn representative(self, representative: Representative<'a>) -> Self {
        Self { representative, ..self }
    }

    /// Sets the phrases to leave out, and the terms to keep whole under their names.
    pub fn vocabulary(self, vocabulary: &'a Vocabulary) -> Self {
        Self { vocabulary: Some(vocabulary), ..self }
    }

    /// The best `top` topics of `text`, whose tagged `sentences` are in order.
    pub fn topics(&self, text: &str, sentences: &[Sentence], top: usize) -> Topics {
        self.topics_among(text, sentences, top, |sentence| candidates(text, sentence))
    }

    /// The same, with `find` in place of [`candidates`]: a [`Grammar`](mindtrack_chunk::Grammar) of
    /// your own, for one. Its candidates may overlap.
    pub fn topics_among(
        &self,
        text: &str,
        sentences: &[Sentence],
        top: usize,
        find: impl FnMut(&Sentence) -> Vec<Candidate>,
    ) -> Topics {
        let found = self.find_phrases(text, sentences, find);
        let phrases: Vec<_> = (found.members.iter().zip(&found.ends_in_adjective))
            .map(|(member, &ends_in_adjective)| Phrase { text: &member.text, ends_in_adjective })
            .collect();
        let clusters = self.clustering.cluster_phrases(&phrases, text);

        let mut topic_of = vec![0; phrases.len()];
        for (topic, cluster) in clusters.iter().enumerate() {
            cluster.members.iter().for_each(|&phrase| topic_of[phrase] = topic);
        }
        let occurrences: Vec<_> = (found.occurrences.iter())
            .map(|&(position, phrase)| Occurrence { position, topic: topic_of[phrase] })
            .collect();
        let graph = Graph::new(clusters.len(), &occurrences);
        let scores = graph.page_rank();

        let mut best: Vec<_> = (0..clusters.len()).collect();
        best.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        best.truncate(top);
        let (keyphrases, topics) = (best.iter())
            .map(|&topic| {
                let (cluster, score) = (&clusters[topic], scores[topic]);
                let members: Vec<_> =
                    cluster.members.iter().map(|&phrase| found.members[phrase].clone()).collect();
                let TopicMember { text, key, spans } = self.representative.of(&members).clone();
                let topic =
                    Topic { label: text.clone(), score, members, joins: cluster.joins.clone() };
                (Keyphrase { text, key, score, spans }, topic)
            })
            .unzip();
        let edges = edges_among(&graph, &best, clusters.len());
        Topics { schema: SCHEMA, text: text.to_owned(), keyphrases, topics, edges }
    }

    fn find_phrases(
        &self,
        text: &str,
        sentences: &[Sentence],
        mut find: impl FnMut(&Sentence) -> Vec<Candidate>,
    ) -> Found {
        let mut found = Found::default();
        let mut numbers = FxHashMap::default();
        let mut words_before = 0;
        let empty = Vocabulary::default();
        let vocabulary = self.vocabulary.unwrap_or(&empty);
        for sentence in sentences {
            let terms = vocabulary.find_terms(&sentence.words, |span| span.of(text));
            let mut candidates = Candidate::yielding_to(&terms, find(sentence));
            candidates.sort_by_key(|candidate| (candidate.words.start, candidate.words.end));
            candidates.dedup();
            for Candidate { span, words } in candidates {
                let written = single_spaced(span.of(text));
                let last = sentence.words.get(words.clone()).and_then(<[_]>::last);
                let Some(last) = last.filter(|_| !written.is_empty()) else { continue };
                let Some((key, term)) = vocabulary.identify(&written) else { continue };
                let number = *numbers.entry(key).or_insert_with_key(|key| {
                    found.members.push(TopicMember {
                        text: term.map_or(written, str::to_owned),
                        key: key.clone(),
                        spans: Vec::new(),
                    });
                    found.ends_in_adjective.push(last.tag == Tag::Adjective);
                    found.members.len() - 1
                });
                found.members[number].spans.push(span);
                found.occurrences.push((words_before + words.start, number));
            }
            words_before += sentence.words.len();
        }
        found
    }
}

/// The edges among the `best` of all the `topics`, which are numbered by their rank.
fn edges_among(graph: &Graph, best: &[usize], topics: usize) -> Vec<TopicEdge> {
    let mut ranks = vec![None; topics];
    best.iter().enumerate().for_each(|(rank, &topic)| ranks[topic] = Some(rank));
    let edges = graph.edges().filter_map(|(a, b, weight)| {
        let (a, b) = ranks[a].zip(ranks[b])?;
        Some(TopicEdge { from: a.min(b), to: a.max(b), weight })
    });
    let mut edges: Vec<_> = edges.collect();
    edges.sort_unstable_by_key(|edge| (edge.from, edge.to));
    edges
}

impl Representative<'_> {
    /// `members` are a topic's, so there is at least one.
    fn of<'m>(&self, members: &'m [TopicMember]) -> &'m TopicMember {
        let chosen = match self {
            Self::First => None,
            Self::MostFrequent => members.iter().min_by_key(|member| Reverse(member.spans.len())),
            Self::HighestScore(score) => {
                let scored = members.iter().map(|member| (member, score(member)));
                let best =
                    scored.filter(|(_, score)| !score.is_nan()).min_by(|a, b| b.1.total_cmp(&a.1));
                best.map(|(member, _)| member)
            }
        };
        chosen.unwrap_or(&members[0])
    }
}

impl fmt::Debug for Representative<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::First => "First",
            Self::MostFrequent => "MostFrequent",
            Self::HighestScore(_) => "HighestScore",
        })
    }
}

impl fmt::Debug for TopicRank<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TopicRank")
            .field("clustering", &self.clustering)
            .field("representative", &self.representative)
            .finish_non_exhaustive()
    }
}
