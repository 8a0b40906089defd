//! Puts sentences together again, across cues and across other speakers' interjections.
//!
//! A turn ends wherever a sentence ends with its cue, so that each sentence has a time near its own.

use std::rc::Rc;

use mindtrack_core::Turn;

use super::pauses::{self, Piece};
use super::{Cue, Kind, Speaker, name, sentence};

/// How many turns of other people a sentence may be resumed across.
const MOST_INTERJECTIONS: usize = 4;
const MOST_WORDS_IN_AN_INTERJECTION: usize = 12;
/// A speaker who goes on this soon has not stopped, whoever else spoke meanwhile.
const UNBROKEN_SECONDS: f64 = 1.0;
/// After a silence this long, an unfinished sentence stays unfinished.
const ABANDONED_SECONDS: f64 = 10.0;
/// A turn this long ends at the next sentence end, even within a cue.
const LONG_TURN_WORDS: usize = 40;
/// No sentence is this long: the punctuation is missing.
const UNPUNCTUATED_WORDS: usize = 100;

struct Draft {
    speaker: Option<Rc<str>>,
    pieces: Vec<Piece>,
    words: usize,
    level: Option<u8>,
}

/// The habits of the whole file, without which a full stop or a capital says nothing.
struct Style {
    is_punctuated: bool,
    is_capitalised: bool,
}

pub(super) fn rejoin(cues: Vec<Cue>) -> Vec<Turn> {
    let style = Style::of(&cues);
    let mut drafts: Vec<Draft> = Vec::new();
    let mut speaker: Option<Rc<str>> = None;
    // The draft that the last cue went to, which after an interjection is not the last one.
    let mut current = 0;
    for mut cue in cues {
        match &cue.speaker {
            Speaker::Same => {}
            // Every turn gets a copy of the name, so an endless one would multiply the file.
            Speaker::Named(name) => {
                speaker = Some(name[..name.floor_char_boundary(name::MOST_BYTES)].into())
            }
            Speaker::Other => speaker = None,
        }
        if let Some(index) = style.draft_to_continue(&drafts, current, &speaker, &cue) {
            let must_end = index + 1 < drafts.len() || drafts[index].words >= LONG_TURN_WORDS;
            current = index;
            match must_end.then(|| sentence::split_first(&cue.text)).flatten() {
                Some((first, rest)) => {
                    drafts[index].push(first.into(), &cue);
                    cue.text = rest.into();
                }
                None => {
                    drafts[index].push(std::mem::take(&mut cue.text), &cue);
                    continue;
                }
            }
        }
        let level = if let Kind::Heading(level) = cue.kind { Some(level) } else { None };
        let speaker = speaker.clone().filter(|_| level.is_none());
        let mut draft = Draft { speaker, pieces: Vec::with_capacity(1), words: 0, level };
        draft.push(std::mem::take(&mut cue.text), &cue);
        current = drafts.len();
        drafts.push(draft);
    }

    let mut turns = Vec::with_capacity(drafts.len());
    for draft in drafts {
        let at_pauses = !style.is_punctuated || draft.words >= UNPUNCTUATED_WORDS;
        draft.finish(at_pauses, &mut turns);
    }
    turns
}

impl Style {
    fn of(cues: &[Cue]) -> Self {
        let words = || cues.iter().flat_map(|cue| cue.text.split(' '));
        let ends = words().filter(|word| sentence::is_finished(word)).count();
        let after_an_end = cues.windows(2).filter(|pair| sentence::is_finished(&pair[0].text));
        let openers = cues.first().into_iter().chain(after_an_end.map(|pair| &pair[1]));
        let (lower, all) = openers.fold((0, 0), |(lower, all), cue| {
            (lower + usize::from(sentence::resumes(&cue.text)), all + 1)
        });
        Self {
            is_punctuated: ends * UNPUNCTUATED_WORDS >= words().count(),
            is_capitalised: lower * 3 <= all * 2,
        }
    }

    /// The draft whose sentence this cue carries on, if there is one.
    fn draft_to_continue(
        &self,
        drafts: &[Draft],
        current: usize,
        speaker: &Option<Rc<str>>,
        cue: &Cue,
    ) -> Option<usize> {
        if matches!(cue.kind, Kind::Item | Kind::Heading(_)) || cue.speaker == Speaker::Other {
            return None;
        }
        let is_unbroken = drafts.get(current)?.speaker == *speaker;
        let mut recent = (0..drafts.len()).rev().take(MOST_INTERJECTIONS + 1);
        let index = if is_unbroken {
            current
        } else {
            recent.find(|&index| drafts[index].speaker == *speaker)?
        };
        let last = drafts[index].pieces.last()?;
        if drafts[index..].iter().take(MOST_INTERJECTIONS + 1).any(|draft| draft.level.is_some())
            || sentence::is_finished(&last.text)
        {
            return None;
        }

        let resumes = self.is_punctuated && self.is_capitalised && sentence::resumes(&cue.text);
        let silence = cue.start.zip(last.end).map(|(start, end)| start - end);
        let carries_on = cue.kind == Kind::Caption
            && !sentence::breaks_off(&last.text)
            && last.pause_before(cue.start) <= ABANDONED_SECONDS;
        let is_joined = if silence.is_some_and(|silence| silence > ABANDONED_SECONDS) {
            false
        } else if is_unbroken {
            resumes || carries_on
        } else {
            let are_brief = drafts[index + 1..]
                .iter()
                .all(|draft| draft.words <= MOST_WORDS_IN_AN_INTERJECTION);
            // Without punctuation, only the overlap shows that the speaker had not finished.
            let longest = if self.is_punctuated { UNBROKEN_SECONDS } else { 0.0 };
            let is_prompt = silence.is_some_and(|silence| silence <= longest);
            resumes && (are_brief || is_prompt) || carries_on && is_prompt
        };
        is_joined.then_some(index)
    }
}

impl Draft {
    fn push(&mut self, text: String, cue: &Cue) {
        let words = sentence::word_count(&text);
        self.words += words;
        self.pieces.push(Piece { text, words, start: cue.start, end: cue.end });
    }

    fn finish(self, at_pauses: bool, turns: &mut Vec<Turn>) {
        let mut pieces = &self.pieces[..];
        while !pieces.is_empty() {
            let count = if at_pauses { pauses::first_stretch(pieces) } else { pieces.len() };
            let (stretch, rest) = pieces.split_at(count);
            let mut text = stretch[0].text.clone();
            stretch[1..].iter().for_each(|piece| sentence::join(&mut text, &piece.text));
            let speaker = self.speaker.as_deref().map(str::to_owned);
            let (heading, level) = (self.level.is_some(), self.level);
            turns.push(Turn { speaker, text, seconds: stretch[0].start, heading, level });
            pieces = rest;
        }
    }
}
