//! Ranked phrases, and the weighted graph of topics.

use mindtrack_core::{Keyphrase, Topic, Topics};

use crate::escape::plain;
use crate::maps::dot::label;
use crate::palette::{FAINT, INK, hue};

/// One phrase a line, after its score.
///
/// ```
/// use mindtrack_core::Keyphrase;
///
/// let phrases = [Keyphrase::new("zeolite synthesis", 0.83, vec![])];
/// assert_eq!(mindtrack_render::keyphrases_text(&phrases), "0.830  zeolite synthesis\n");
/// ```
pub fn keyphrases_text(keyphrases: &[Keyphrase]) -> String {
    ranking(keyphrases.iter().map(|phrase| (phrase.score, plain(&phrase.text))))
}

/// One topic a line, after its score, with its other phrases in brackets.
pub fn topics_text(topics: &Topics) -> String {
    ranking(topics.topics.iter().map(|topic| {
        let (label, others) = (plain(&topic.label), other_members(topic).join(", "));
        (topic.score, if others.is_empty() { label } else { format!("{label}  ({others})") })
    }))
}

/// The topic graph for Graphviz. Better topics have larger type, and nearer ones thicker edges.
pub fn topics_dot(topics: &Topics) -> String {
    let hue = hue(0);
    let mut out = String::from("graph topics {\n");
    put!(out, "  graph [layout=neato, overlap=false, outputorder=edgesfirst];");
    put!(
        out,
        "  node [shape=box, style=\"rounded,filled\", color=\"{}\", fillcolor=\"{}\", \
         fontname=Helvetica, fontcolor=\"{INK}\"];",
        hue.strong,
        hue.pale
    );
    put!(out, "  edge [fontname=Helvetica, fontsize=9, fontcolor=\"{FAINT}\"];");
    let ranks = shares(topics.topics.iter().map(|topic| topic.score));
    for (index, (topic, rank)) in topics.topics.iter().zip(ranks).enumerate() {
        let (label, score, size) = (label(&plain(&topic.label)), topic.score, 10.0 + 8.0 * rank);
        put!(out, "  t{index} [label=\"{label}\\n{score:.3}\", fontsize={size:.1}];");
    }
    let strengths = shares(topics.edges.iter().map(|edge| edge.weight));
    for (edge, strength) in topics.edges.iter().zip(strengths) {
        let (width, alpha) = (0.5 + 4.5 * strength, (40.0 + 200.0 * strength) as u8);
        put!(
            out,
            "  t{} -- t{} [tooltip=\"{:.3}\", penwidth={width:.2}, color=\"{}{alpha:02x}\"];",
            edge.from,
            edge.to,
            edge.weight,
            hue.strong
        );
    }
    out + "}\n"
}

fn ranking(lines: impl Iterator<Item = (f32, String)>) -> String {
    let lines: Vec<_> = lines.map(|(score, words)| (format!("{score:.3}"), words)).collect();
    let width = lines.iter().map(|(score, _)| score.len()).max().unwrap_or(0);
    lines.iter().map(|(score, words)| format!("{score:>width$}  {words}\n")).collect()
}

/// A topic's phrases other than its label.
pub(crate) fn other_members(topic: &Topic) -> Vec<String> {
    let label = plain(&topic.label);
    topic.members.iter().map(|member| plain(&member.text)).filter(|text| *text != label).collect()
}

/// Each value as a share of the greatest, from 0 to 1.
pub(crate) fn shares(values: impl Iterator<Item = f32>) -> Vec<f32> {
    let values: Vec<_> = values.map(|v| if v.is_finite() { v.max(0.0) } else { 0.0 }).collect();
    let greatest = values.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    values.iter().map(|value| value / greatest).collect()
}
