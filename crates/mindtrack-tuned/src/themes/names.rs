//! What a stretch is about: a softmax over the names that occur in it.

use std::ops::Range;

use mindtrack_net::{Backend, Count, Log, Pooling, Rows, features, softmax};
use mindtrack_outline::Name;
use rustc_hash::FxHashMap;

use super::context::ANSWER_UNITS;
use super::mention_features::Recurrence;
use super::sentence_features::FAR;
use super::{Context, Text};

/// How many of a stretch's likeliest nodes are weighed against each other.
const FINALISTS: usize = 16;

features! {
    /// A name within a stretch.
    struct Placement {
        within: Recurrence,
        just_before: Recurrence,
        just_after: Recurrence,
        /// The shares of its node's mentions, and of its words' uses, that lie in the stretch.
        share_of_mentions: Log,
        share_of_rarest_word: Log,
        share_of_commonest_word: Log,
        mentions_against_most: Log,
        words_before: Count,
        names_before: Count,
        share_before: f32,
        is_first_in_stretch: bool,
        stretch_words: Count,
        opens_the_text: bool,
        ends_the_text: bool,
    }
}

/// The question of what some stretches are to be called.
#[derive(Debug)]
pub struct Naming {
    stretches: Vec<Range<usize>>,
    /// By stretch: its options, as indexes among the text's names. Each option is a row.
    pub options: Vec<Range<usize>>,
    nodes: Vec<usize>,
    placements: Rows<Placement>,
}

impl Naming {
    /// Every name in each stretch is an option.
    pub fn new(text: &Text<'_>, stretches: &[Range<usize>]) -> Self {
        const BESIDE: usize = 200;
        let (positions, all) = (&text.positions, text.sentences());
        let options: Vec<_> = stretches.iter().map(|stretch| text.names_in(stretch)).collect();
        let (mut nodes, mut placements) = (Vec::new(), Rows::default());
        for (stretch, options) in stretches.iter().zip(&options) {
            let (names, words) =
                (&text.names[options.clone()], positions.words_in(stretch.clone()));
            let mentions = |node: usize| text.entities[node].mentions.within(stretch);
            let most = names.iter().map(|name| mentions(name.node)).max().unwrap_or(1);
            for (index, name) in names.iter().enumerate() {
                let (node, words_before) =
                    (name.node, positions.words_in(stretch.start..name.sentence));
                let share = |part: usize, whole: usize| Log(part as f32 / whole.max(1) as f32);
                let (here, anywhere) =
                    (text.stem_counts(node, stretch), text.stem_counts(node, &all));
                nodes.push(node);
                placements.push(&Placement {
                    within: Recurrence::new(text, node, stretch),
                    just_before: Recurrence::new(
                        text,
                        node,
                        &positions.leading_to(stretch.start, BESIDE),
                    ),
                    just_after: Recurrence::new(
                        text,
                        node,
                        &positions.following(stretch.end, BESIDE),
                    ),
                    share_of_mentions: share(mentions(node), text.entities[node].mentions.len()),
                    share_of_rarest_word: share(here[0], anywhere[0]),
                    share_of_commonest_word: share(here[1], anywhere[1]),
                    mentions_against_most: share(mentions(node), most),
                    words_before: Count(words_before.min(FAR)),
                    names_before: Count(index),
                    share_before: words_before as f32 / words.max(1) as f32,
                    is_first_in_stretch: text.entities[node]
                        .mentions
                        .within(&(stretch.start..name.sentence))
                        == 0,
                    stretch_words: Count(words.min(FAR)),
                    opens_the_text: stretch.start == 0,
                    ends_the_text: stretch.end == all.end,
                });
            }
        }
        Self { stretches: stretches.to_vec(), options, nodes, placements }
    }

    /// `[option, 1]`
    pub fn logits<B: Backend>(&self, net: &B, context: &Context<B::Matrix>) -> B::Matrix {
        let gists =
            net.pool(&context.sentences, &self.stretches.iter().cloned().collect(), Pooling::Mean);
        let owners = self
            .options
            .iter()
            .enumerate()
            .flat_map(|(stretch, options)| options.clone().map(move |_| stretch));
        let gists = net.select(&net.dense("stretches", &[&gists], ANSWER_UNITS), owners);
        let names = net.select(&context.names, self.options.iter().cloned().flatten());
        let nodes = net.select(&context.nodes, self.nodes.iter().copied());
        let agreement = net.multiply(net.dense("name_keys", &[&names], ANSWER_UNITS), &gists);
        let hidden =
            net.hidden("naming", &self.placements, &[&names, &nodes, &agreement], ANSWER_UNITS);
        net.dense("name", &[&hidden], 1)
    }

    /// Each stretch's best names. A node fits by its own chance and by that of nodes with its
    /// words, so "battery", "battery life" and "battery pack" do not split their votes.
    pub fn decide(&self, text: &Text<'_>, mut logits: &mut [f32]) -> Vec<Vec<Name>> {
        let names = |options: &Range<usize>| {
            let chances = logits.split_off_mut(..options.len()).unwrap_or_default();
            softmax(chances);
            let mut by_node = FxHashMap::<usize, f32>::default();
            for (name, chance) in text.names[options.clone()].iter().zip(chances) {
                *by_node.entry(name.node).or_default() += *chance;
            }
            consensus(text, by_node.into_iter().map(|(node, fit)| Name { node, fit }).collect())
        };
        self.options.iter().map(names).collect()
    }
}

/// The likeliest names, best first, each with the chance that the right name is like it.
pub(super) fn consensus(text: &Text<'_>, mut chances: Vec<Name>) -> Vec<Name> {
    let best_first = |a: &Name, b: &Name| b.fit.total_cmp(&a.fit).then(a.node.cmp(&b.node));
    chances.sort_by(best_first);
    chances.truncate(FINALISTS);

    let support = |node: usize| {
        chances.iter().map(|other| other.fit * text.likeness(node, other.node).powi(2)).sum()
    };
    let mut names: Vec<_> =
        chances.iter().map(|name| Name { node: name.node, fit: support(name.node) }).collect();
    names.sort_by(best_first);
    names
}
