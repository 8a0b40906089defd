//! The tags and entities inside a cue.

use std::sync::LazyLock;

use fasrt::srt::text::PlainText;
use fasrt::vtt::cue::{CueParser, CueToken, Tag};
use regex::{Captures, Regex};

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
    if !line.contains(['<', '&', '{']) {
        return vec![Run { text: line.into(), ..Run::default() }];
    }
    let line = escape_stray_brackets(PlainText::new(line).normalize());
    let mut runs = Vec::new();
    let mut run = Run::default();
    let mut seconds = None;
    let mut in_brackets = false;
    for token in CueParser::new(&line) {
        match token {
            CueToken::StartTag { tag: Tag::Voice, annotation: Some(name), .. } => {
                runs.push(std::mem::take(&mut run));
                run.voice =
                    Some(name.normalize().trim().to_owned()).filter(|name| !name.is_empty());
            }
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

/// By WebVTT's rules, the "<" of "x < 3" would open a tag and swallow the rest of the cue.
fn escape_stray_brackets(line: &str) -> String {
    static TAG_OR_STRAY: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"</?[A-Za-z][^<>]*>|<[0-9:.]{9,13}>|<").expect("valid"));
    let escape =
        |found: &Captures<'_>| if &found[0] == "<" { "&lt;".into() } else { found[0].to_owned() };
    TAG_OR_STRAY.replace_all(line, escape).into_owned()
}
