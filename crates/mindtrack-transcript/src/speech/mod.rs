//! What all transcripts share: names, times and noises, and the way from cues to turns.

pub mod cast;
pub mod header;
pub mod label;
pub mod name;
pub mod noise;
mod pauses;
mod rejoin;
pub mod sentence;
pub mod time;

use mindtrack_core::Turn;

use crate::plain;

/// A stretch of speech as a file gives it, which may be any part of a sentence.
#[derive(Debug, Clone, Default)]
pub(crate) struct Cue {
    pub speaker: Speaker,
    pub text: String,
    pub start: Option<f64>,
    pub end: Option<f64>,
    pub kind: Kind,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) enum Speaker {
    /// Whoever spoke last.
    #[default]
    Same,
    Named(String),
    /// Somebody else, whom the file does not name.
    Other,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Kind {
    /// Cut to fit a screen, so it carries on an unfinished sentence.
    #[default]
    Caption,
    /// Typed as a turn, so it stands alone unless it plainly resumes a sentence.
    Typed,
    /// An item of a list or a new paragraph, which always stands alone.
    Item,
    /// With its level.
    Heading(u8),
}

/// Makes turns that hold whole sentences, each with the speaker and the time that it starts with.
pub(crate) fn turns(cues: impl IntoIterator<Item = Cue>) -> Vec<Turn> {
    let mut spoken = Vec::new();
    let mut unheard = Speaker::Same;
    for mut cue in cues {
        // Entities and escapes may have hidden some characters until now.
        cue.text = noise::remove(&plain::tidy(&cue.text));
        // "Ana: [laughs]" has no words, but says who speaks the next cue.
        if cue.speaker != Speaker::Same {
            unheard = std::mem::take(&mut cue.speaker);
        }
        if !cue.text.is_empty() {
            spoken.push(Cue { speaker: std::mem::take(&mut unheard), ..cue });
        }
    }
    rejoin::rejoin(spoken)
}
