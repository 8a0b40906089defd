//! Fits the model of boundaries, and scores segments and their labels.

mod examples;
mod network;
mod score;

use std::path::Path;

use anyhow::{Context, ensure};
use mindtrack_core::{Document, MapSentence, TopicMap, Turn};
use mindtrack_outline::{Boundaries, Cut, outline};
use mindtrack_tuned::FittedBoundaries;
pub use score::{Scores, score};
use serde::Deserialize;

use self::examples::Examples;

/// A meeting, divided and titled by QMSum's annotators.
#[derive(Debug, Clone, Deserialize)]
pub struct Meeting {
    /// Its name in its corpus.
    pub id: String,
    /// What was said.
    pub turns: Vec<Turn>,
    /// The turns at which a topic starts, in order.
    pub boundaries: Vec<usize>,
    /// What each topic is called, in order.
    pub titles: Vec<Title>,
}

/// What a stretch of a [`Meeting`] is called.
#[derive(Debug, Clone, Deserialize)]
pub struct Title {
    /// The turn at which it starts.
    pub turn: usize,
    /// Its name.
    pub title: String,
}

/// Fits on these meetings, and writes `boundaries.json` in `out_dir`.
pub fn fit(meetings: &[Meeting], out_dir: &Path, seed: u64) -> anyhow::Result<()> {
    let weights = weights(meetings, seed)?;
    let path = out_dir.join("boundaries.json");
    std::fs::write(&path, format!("{weights}\n"))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Divides each meeting with weights fitted on the other `folds`, and scores the cuts.
///
/// The meetings of one team, whose names differ only in a last letter, stay in one fold.
pub fn cross_validate(meetings: &[Meeting], folds: usize, seed: u64) -> anyhow::Result<Scores> {
    let team = |meeting: &Meeting| meeting.id.trim_end_matches(char::is_alphabetic).to_owned();
    let teams: Vec<_> = meetings.chunk_by(|a, b| team(a) == team(b)).collect();
    let (mut held_out, mut maps) = (Vec::new(), Vec::new());
    for fold in 0..folds {
        let part = |is_held_out: bool| -> Vec<Meeting> {
            let teams =
                teams.iter().enumerate().filter(|(n, _)| (n % folds == fold) == is_held_out);
            teams.flat_map(|(_, team)| team.to_vec()).collect()
        };
        let model: FittedBoundaries = serde_json::from_value(weights(&part(false), seed)?)?;
        maps.extend(part(true).iter().map(|meeting| divided(meeting, &model)));
        held_out.extend(part(true));
    }
    score(&held_out, &maps)
}

/// A meeting's sentences and segments, which need no language model. It has no nodes to label with.
fn divided(meeting: &Meeting, boundaries: &dyn Boundaries) -> TopicMap {
    let mut map = sentences_alone(meeting.turns.clone());
    outline(&mut map, boundaries);
    map
}

fn weights(meetings: &[Meeting], seed: u64) -> anyhow::Result<serde_json::Value> {
    let mut random = fastrand::Rng::with_seed(seed);
    let vocabulary = examples::common_words(meetings);
    let mut dialogue = Examples::new(Cut::FEATURES, &vocabulary);
    let mut text = Examples::new(Cut::TEXT_FEATURES, &vocabulary);
    for meeting in meetings {
        dialogue.add(meeting.turns.clone(), &meeting.boundaries, true);
        text.add(examples::without_speakers(meeting), &meeting.boundaries, false);
    }
    ensure!(!dialogue.rows.is_empty(), "fitting needs meetings in which several people speak");
    for (turns, boundaries) in examples::collages(meetings, &mut random) {
        text.add(turns, &boundaries, false);
    }
    Ok(serde_json::json!({
        "dialogue": network::fit(&dialogue, 24, &mut random),
        "text": network::fit(&text, 12, &mut random),
    }))
}

fn sentences_alone(turns: Vec<Turn>) -> TopicMap {
    let document = Document::from_turns(turns);
    let sentences = mindtrack_chunk::split(&document).into_iter().map(|sentence| MapSentence {
        span: sentence.span,
        turn: sentence.turn,
        speaker: document.turns()[sentence.turn].speaker.clone(),
        ..MapSentence::default()
    });
    TopicMap { sentences: sentences.collect(), text: document.text().into(), ..TopicMap::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A meeting whose words give nothing away, but for a cue at each boundary.
    fn meeting(number: usize) -> Meeting {
        let boundaries = vec![25 + number % 7, 55 + number % 5, 90 - number % 9];
        let turns = (0..120).map(|turn| {
            let opening = if boundaries.contains(&turn) { "Next item" } else { "Right then" };
            Turn::spoken(
                ["Ana", "Raj"][turn % 2],
                format!("{opening}, the plan is as it was before."),
            )
        });
        Meeting { id: number.to_string(), turns: turns.collect(), boundaries, titles: Vec::new() }
    }

    #[test]
    fn the_product_finds_what_the_fit_has_learnt() {
        let meetings: Vec<_> = (0..12).map(meeting).collect();
        assert_eq!(weights(&meetings, 1).unwrap(), weights(&meetings, 1).unwrap());
        let scores = cross_validate(&meetings, 2, 1).unwrap();
        assert!(scores.pk < 5.0, "{scores:?}");
    }
}
