//! The step of the network that reads a whole text, and rates its sentences, names and nodes.

use mindtrack_net::{Backend, Groups, Pooling, Rows};

use super::encoding::UNITS;
use super::mention_features::{self, MentionFeatures};
use super::node_features::{self, NodeFeatures};
use super::sentence_features::{self, SentenceFeatures};
use super::{Text, Vectors};

const RECURRENT_UNITS: usize = 64;
/// The hidden units of each layer that answers one question.
pub(super) const ANSWER_UNITS: usize = 64;

/// What every fit reads of a text, besides its own vectors.
#[derive(Debug)]
pub struct ContextFeatures {
    sentences: Rows<SentenceFeatures>,
    names: Rows<MentionFeatures>,
    nodes: Rows<NodeFeatures>,
    /// By name: its row among the vectors, and its sentence.
    name_rows: Vec<usize>,
    name_sentences: Vec<usize>,
    names_by_sentence: Groups,
    names_by_node: Groups,
}

impl ContextFeatures {
    /// Describes every sentence, name and node.
    pub fn new(text: &Text<'_>) -> Self {
        Self {
            sentences: sentence_features::rows(text),
            names: mention_features::rows(text),
            nodes: node_features::rows(text),
            name_rows: text.names.iter().map(|name| name.row).collect(),
            name_sentences: text.names.iter().map(|name| name.sentence).collect(),
            names_by_sentence: text.sentences().map(|own| text.names_in(&(own..own + 1))).collect(),
            names_by_node: text
                .entities
                .iter()
                .map(|entity| entity.names.iter().copied())
                .collect(),
        }
    }
}

/// A vector for each sentence, name and node, each in view of the whole text.
#[derive(Debug)]
pub struct Context<M> {
    pub(super) sentences: M,
    pub(super) names: M,
    pub(super) nodes: M,
}

/// The answers that need no more than the [`Context`], each a column of logits.
#[derive(Debug, Clone, Default)]
pub struct Logits<M> {
    /// By sentence: whether a thread starts with it.
    pub opens_thread: M,
    /// By sentence: whether a main subject does.
    pub opens_segment: M,
    /// By sentence: whether people who divided a meeting into its items started one there.
    pub opens_item: M,
    /// By sentence: whether people who divided it into its few main subjects did.
    pub opens_subject: M,
    /// By sentence: how much of a meeting's written minutes rests on it.
    pub in_minutes: M,
    /// By sentence: whether it is a point.
    pub point: M,
    /// By sentence: whether it is a point that settles something.
    pub decision: M,
    /// By sentence: whether it is a point that gives someone a task.
    pub action: M,
    /// By name: whether its node comes up there as a concept.
    pub introduces: M,
    /// By node: whether a reader would put it on the map.
    pub concept: M,
    /// By node: whether a summary would name it.
    pub salient: M,
    /// By node, for a softmax: whether it names the whole text.
    pub title: M,
}

impl<M> Logits<M> {
    /// Each answer, combined with the same answer in `other`.
    pub fn zip<N, O>(&self, other: &Logits<N>, combine: impl Fn(&M, &N) -> O) -> Logits<O> {
        Logits {
            opens_thread: combine(&self.opens_thread, &other.opens_thread),
            opens_segment: combine(&self.opens_segment, &other.opens_segment),
            opens_item: combine(&self.opens_item, &other.opens_item),
            opens_subject: combine(&self.opens_subject, &other.opens_subject),
            in_minutes: combine(&self.in_minutes, &other.in_minutes),
            point: combine(&self.point, &other.point),
            decision: combine(&self.decision, &other.decision),
            action: combine(&self.action, &other.action),
            introduces: combine(&self.introduces, &other.introduces),
            concept: combine(&self.concept, &other.concept),
            salient: combine(&self.salient, &other.salient),
            title: combine(&self.title, &other.title),
        }
    }

    /// Each answer, changed.
    pub fn map<O>(&self, change: impl Fn(&M) -> O) -> Logits<O> {
        self.zip(self, |own, _| change(own))
    }
}

impl<M> Context<M> {
    /// Reads the sentences in both directions, then their names, then the nodes of those.
    pub fn new<B: Backend<Matrix = M>>(
        net: &B,
        text: &ContextFeatures,
        vectors: &Vectors<M>,
    ) -> (Self, Logits<M>) {
        // Each of these matrices is many megabytes for a long text, so none outlives its use.
        let bursts = {
            let own_names = net.select(&vectors.names, text.name_rows.iter().copied());
            net.hidden("bursts", &text.names, &[&own_names], UNITS)
        };
        let placed = {
            let strongest = net.pool(&bursts, &text.names_by_sentence, Pooling::Max);
            net.hidden("placed", &text.sentences, &[&vectors.sentences, &strongest], UNITS)
        };
        let whole = 0..text.sentences.len();
        let read = net.recurrent("reading", &placed, std::slice::from_ref(&whole), RECURRENT_UNITS);
        let sentences = net.relu(net.dense("sentences_in_context", &[&placed, &read], UNITS));

        let names = {
            let around = net.select(&sentences, text.name_sentences.iter().copied());
            net.relu(net.dense("names_in_context", &[&bursts, &around], UNITS))
        };
        drop(bursts);
        let first = text.names_by_node.iter().map(|names| names.first().copied());
        let parts =
            [&net.pool(&names, &text.names_by_node, Pooling::Max), &net.select(&names, first)];
        let nodes = net.hidden("nodes", &text.nodes, &parts, UNITS);

        let cuts = net.hidden("cuts", &text.sentences, &[&placed, &read], ANSWER_UNITS);
        let points = net.relu(net.dense("points", &[&vectors.sentences, &sentences], ANSWER_UNITS));
        let logit = |answer: &str, rows: &M| net.dense(answer, &[rows], 1);
        let logits = Logits {
            opens_thread: logit("opens_thread", &cuts),
            opens_segment: logit("opens_segment", &cuts),
            opens_item: logit("opens_item", &cuts),
            opens_subject: logit("opens_subject", &cuts),
            in_minutes: logit("in_minutes", &points),
            point: logit("point", &points),
            decision: logit("decision", &points),
            action: logit("action", &points),
            introduces: logit("introduces", &names),
            concept: logit("concept", &nodes),
            salient: logit("salient", &nodes),
            title: logit("title", &nodes),
        };
        (Self { sentences, names, nodes }, logits)
    }
}
