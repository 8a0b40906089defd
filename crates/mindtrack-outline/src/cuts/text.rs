//! Features of the words around a cut, which any text has.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::windows::{Totals, compare};
use super::{Columns, posterior};
use crate::words::Words;

/// Words and word pairs by which people steer a conversation, parted by commas. They shift the
/// subject, begin something, name a part of the meeting, close something, or take the floor.
const SIGNPOSTS: [&str; 5] = [
    "next,move on,moving on,move to,go on,on to,onto,turn to,turning to,another,agenda,item,topic,\
     subject,switch,second thing,other thing,last thing,finally,lastly,brings us,over to,\
     what about,how about,up next,last one,back to,third thing,speaking of,which leaves",
    "let's,now,start,begin,first,shall we,talk about,discuss,like to,want to,wanted to,\
     going to,go ahead,look at",
    "presentation,present,update,report,questions,slide,slides,meeting,minutes",
    "thanks,thank you,anything else,that's it,that's all,any other,any questions,done,great,good",
    "okay,ok,alright,all right,anyway,well,so",
];

pub(super) fn add(columns: &mut Columns<'_>, words: &Words<'_>) {
    let rarity = words.rarity((columns.typical / 6).max(20));
    add_cohesion(columns, words, &rarity);
    add_chains(columns, words, &rarity);
    add_signposts(columns, words);
    columns.at(|position| f32::from(words.leans_back(position)));
    columns.at(|position| f32::from(words.is_hesitation(position)));
    let (typical, total) = (columns.typical as f32, words.len());
    columns.at(|position| (position as f32 / typical + 0.02).min(1.5).ln());
    columns.at(|position| ((total - position) as f32 / typical + 0.02).min(1.5).ln());
    columns.at(|position| (position as f32 / typical).min(1.5));
    columns.at(|position| ((total - position) as f32 / typical).min(1.5));
}

/// How much less alike the two sides are than elsewhere in the text, and than nearby.
fn add_cohesion(columns: &mut Columns<'_>, words: &Words<'_>, rarity: &[f32]) {
    let (typical, positions) = (columns.typical, columns.positions);
    let weight = |stem: usize, count: i32| rarity[stem] * (count as f32).sqrt();
    for width in [typical / 2, typical / 5, typical / 12] {
        let width = width.max(25);
        let sides = compare(&words.stems, words.stem_count, positions, width, weight);
        let cohesion: Vec<_> = sides.iter().map(|sides| sides.similarity.max(0.0).sqrt()).collect();
        columns.valley(&cohesion, width);
    }
    for evidence in [0.1, 0.3] {
        let mass = posterior::boundaries(&words.stems, words.stem_count, typical, evidence);
        columns.at(|position| (mass.around(position, typical / 24 + 1) + 0.01).ln());
        columns.at(|position| (mass.around(position, typical / 6 + 1) + 0.03).ln());
    }
}

/// A chain is a run of repetitions of one word. Subjects open chains, and close them.
fn add_chains(columns: &mut Columns<'_>, words: &Words<'_>, rarity: &[f32]) {
    let typical = columns.typical;
    let mut chains: Vec<[usize; 3]> = Vec::new();
    let mut open: Vec<Option<usize>> = vec![None; words.stem_count];
    let mut weights = Vec::new();
    for (position, stem) in words.stems.iter().enumerate() {
        let Some(stem) = *stem else { continue };
        match open[stem].map(|chain| &mut chains[chain]) {
            Some([_, last, count]) if position - *last <= typical / 2 => {
                (*last, *count) = (position, *count + 1);
            }
            _ => {
                open[stem] = Some(chains.len());
                chains.push([position, position, 1]);
                weights.push(rarity[stem]);
            }
        }
    }
    for end in [0, 1] {
        let weighted = chains.iter().zip(&weights);
        let ends = weighted.map(|(chain, weight)| (chain[end], weight * (chain[2] as f32).ln()));
        let ends = Totals::sparse(words.len(), ends);
        let mean = ends.after(0, words.len()).max(1.0) / words.len() as f32;
        for width in [30, (typical / 8).max(40)] {
            columns.at(|position| (ends.after(position, width) / (mean * width as f32)).sqrt());
            columns.at(|position| (ends.before(position, width) / (mean * width as f32)).sqrt());
        }
    }
    let content = Totals::new(words.stems.iter().map(|stem| f32::from(stem.is_some())));
    let mean = content.after(0, words.len()).max(1.0) / words.len() as f32;
    for width in [20, 80] {
        columns.at(|position| content.after(position, width) / (mean * width as f32));
        columns.at(|position| content.before(position, width) / (mean * width as f32));
    }
}

/// The kinds of the signposts that start at `position`.
fn signposts(words: &Words<'_>, position: usize) -> impl Iterator<Item = usize> {
    /// By first word: the kind, and the second word if there is one.
    type Index = FxHashMap<&'static str, Vec<(usize, Option<&'static str>)>>;
    static INDEX: LazyLock<Index> = LazyLock::new(|| {
        let mut index = Index::default();
        for (kind, signposts) in SIGNPOSTS.iter().enumerate() {
            for signpost in signposts.split(',') {
                let (first, second) = signpost.split_once(' ').unzip();
                index.entry(first.unwrap_or(signpost)).or_default().push((kind, second));
            }
        }
        index
    });
    let next = (position + 1 < words.len()).then(|| words.form(position + 1));
    let entries = INDEX.get(words.form(position)).into_iter().flatten();
    entries.filter(move |(_, second)| second.is_none() || *second == next).map(|&(kind, _)| kind)
}

/// Whether words such as "moving on" start at `position`.
pub(crate) fn announces_shift(words: &Words<'_>, position: usize) -> bool {
    signposts(words, position).any(|kind| kind == 0)
}

fn add_signposts(columns: &mut Columns<'_>, words: &Words<'_>) {
    let mut found = SIGNPOSTS.map(|_| Vec::new());
    for position in 0..words.len() {
        signposts(words, position).for_each(|kind| found[kind].push((position, 1.0)));
    }
    let kinds = found.map(|found| Totals::sparse(words.len(), found));
    let [.., openers] = &kinds;
    columns.at(|position| openers.after(position, 3));
    for counts in &kinds {
        columns.at(|position| counts.after(position, 15).sqrt());
        columns.at(|position| counts.after(position + 15, 45).sqrt());
        columns.at(|position| counts.before(position, 15).sqrt());
        columns.at(|position| counts.before(position.saturating_sub(15), 45).sqrt());
    }
}
