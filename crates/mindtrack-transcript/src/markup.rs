//! The tags and entities inside a cue.

use std::sync::LazyLock;

use fasrt::vtt::cue::{CueParser, CueToken, Tag};
use regex::{Captures, Regex};

use crate::speech::{noise, sentence};

/// A stretch of one line, without its markup.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Run {
    /// The name in a `<v>` tag that starts here.
    pub voice: Option<String>,
    /// The time in a tag that stands here, as automatic captions give before each word.
    pub seconds: Option<f64>,
    pub text: String,
}

/// Cuts a line where a voice starts, and where a word has a time of its own.
pub(crate) fn runs(line: &str) -> Vec<Run> {
    if !line.contains(['<', '&', '{', '[']) {
        return vec![Run { text: line.into(), ..Run::default() }];
    }
    let line = as_webvtt(line);
    let mut runs = Vec::new();
    let mut run = Run::default();
    let mut seconds = None;
    let (mut in_brackets, mut after_italic_tag) = (false, false);
    for token in CueParser::new(&line) {
        let is_italic_tag = matches!(token, CueToken::StartTag { tag: Tag::Italic, .. });
        let in_italics = std::mem::replace(&mut after_italic_tag, is_italic_tag);
        match token {
            CueToken::StartTag { tag: Tag::Voice, annotation: Some(name), .. } => {
                runs.push(std::mem::take(&mut run));
                run.voice =
                    Some(name.normalize().trim().to_owned()).filter(|name| !name.is_empty());
            }
            CueToken::Text(text) if in_italics && is_stage_direction(text.as_raw(), &run) => {}
            CueToken::Timestamp(time) => seconds = Some(time.to_duration().as_secs_f64()),
            CueToken::Text(text) => {
                let text = text.normalize();
                // A word stays in one run, and so does a sound cue such as "[door slams]".
                let is_between_words = text.starts_with(' ') || run.text.ends_with(' ');
                if let Some(seconds) = seconds.take().filter(|_| is_between_words && !in_brackets) {
                    runs.push(std::mem::take(&mut run));
                    run.seconds = Some(seconds);
                }
                if let Some(bracket) = text.matches(['[', ']']).next_back() {
                    in_brackets = bracket == "[";
                }
                run.text.push_str(text);
            }
            CueToken::StartTag { .. } | CueToken::EndTag(_) => {}
        }
    }
    runs.push(run);
    runs.retain(|run| run.voice.is_some() || !run.text.trim().is_empty());
    runs
}

/// Text without its tags, and with its entities decoded.
pub(crate) fn strip(markup: &str) -> String {
    runs(markup).into_iter().map(|run| run.text).collect()
}

/// As in "Ha! <i>laughter</i>", and not in "I like <i>music</i>".
fn is_stage_direction(italics: &str, before: &Run) -> bool {
    !italics.contains(' ') && noise::names_a_sound(italics) && sentence::is_finished(&before.text)
}

/// Rewrites what other formats allow and WebVTT does not: `{\an8}`, line breaks, and the "<" of
/// "x < 3", which would open a tag and swallow the rest of the cue. Ruby text is no speech either.
fn as_webvtt(line: &str) -> String {
    static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(\{\\[^{}]*\}|<rt>[^<]*)|(<[bB][rR] ?/?>|\[br\])|(</?[A-Za-z][^<>]*>|<[0-9:.]{9,13}>)|<")
            .expect("valid")
    });
    let rewrite = |found: &Captures<'_>| match (found.get(1), found.get(2), found.get(3)) {
        (Some(_style), ..) => String::new(),
        (_, Some(_line_break), _) => " ".into(),
        (.., Some(tag)) => tag.as_str().into(),
        _ => "&lt;".into(),
    };
    MARKUP.replace_all(line, rewrite).into_owned()
}
