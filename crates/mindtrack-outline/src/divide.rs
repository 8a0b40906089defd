//! From the probabilities of single cuts to one division of the text.

use std::collections::BTreeSet;
use std::ops::Range;

use mindtrack_core::TopicMap;

use crate::Boundaries;
use crate::cuts::{self, Totals, typical_length};
use crate::words::Words;

/// The fewest words that make a segment, unless a heading opens it.
const SHORTEST: usize = 60;
/// The support that earns a cut when the text has enough segments without it.
const ENOUGH_SUPPORT: f32 = 0.5;

/// The sentences of each segment.
pub(crate) fn divide(
    map: &TopicMap,
    words: &Words<'_>,
    boundaries: &dyn Boundaries,
) -> Vec<Range<usize>> {
    let (total, typical) = (words.len(), typical_length(words.len()));
    let is_heading = |sentence: usize| map.sentences[sentence].heading;
    let headings = (1..map.sentences.len()).filter(|&s| is_heading(s) && !is_heading(s - 1));
    let mut edges: BTreeSet<_> = headings.chain([0, map.sentences.len()]).collect();
    let has_sections = edges.len() > 2;

    let cuts = cuts::find(map, words);
    let probabilities = boundaries.probabilities(&cuts);
    let mass =
        Totals::sparse(total, cuts.iter().map(|cut| cut.position).zip(probabilities.clone()));
    let mut ranked: Vec<_> = (cuts.iter().zip(probabilities))
        .map(|(cut, own)| (0.5 * own + 0.5 * mass.around(cut.position, typical / 10), cut))
        .collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));

    let fewest = if has_sections { 0 } else { total / typical };
    for (support, cut) in ranked {
        if support < ENOUGH_SUPPORT && edges.len() > fewest {
            break;
        }
        let (before, after) = (edges.range(..cut.sentence), edges.range(cut.sentence..));
        let Some((&start, &end)) = before.clone().next_back().zip(after.clone().next()) else {
            continue;
        };
        let room = words.of(start..cut.sentence).len().min(words.of(cut.sentence..end).len());
        let needed = if has_sections { typical } else { (typical / 3).max(SHORTEST) };
        if room >= needed {
            edges.insert(cut.sentence);
        }
    }
    edges.iter().zip(edges.iter().skip(1)).map(|(&start, &end)| start..end).collect()
}
