//! The name and the time that a line may start with.

use super::name::{self, Shape};
use super::time::Time;
use super::{cast, noise, sentence};

const SEPARATORS: [char; 9] = [' ', '\t', '-', '–', '—', '|', '•', '·', ':'];

#[derive(Debug)]
pub(crate) struct Line<'a> {
    /// A time that the line starts with.
    pub time: Option<Time>,
    /// Whether that time reads as part of a sentence too, as in "10:30 suits me".
    pub time_may_be_said: bool,
    /// The rest of the line.
    pub text: &'a str,
    /// How that rest reads if it starts with a name, which only the other lines can confirm.
    pub label: Option<Label<'a>>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Label<'a> {
    pub name: &'a str,
    pub shape: Shape,
    pub form: Form,
    /// A time that follows the name.
    pub time: Option<Time>,
    pub speech: &'a str,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Form {
    /// "Ana: text", "Ana (0:03)", "Ana  0:03".
    Clear,
    /// "Ana 0:03", "0:03 Ana", "[Ana] text", "Ana:text": prose has these forms too.
    Doubtful,
}

impl<'a> Line<'a> {
    pub fn parse(line: &'a str) -> Self {
        let line = line.trim();
        let (time, text) = match stamp(line) {
            Some((time, rest)) => (Some(time), rest),
            None => (None, line),
        };
        let unmarked = text.trim_start_matches(['>', '-', '*', '•', ' ']);
        let label = Label::parse(unmarked).or_else(|| {
            let is_name = time.is_some() && cast::is_bare_name(text);
            is_name.then(|| Label::new(text, Form::Doubtful, None, ""))?
        });
        let is_bare = time.is_some() && line.len() - text.len() <= "10:30 ".len();
        Self { time, time_may_be_said: is_bare && sentence::resumes(text), text, label }
    }

    /// A line of a cue, where a time is something that the speaker said.
    pub fn label_of_caption(line: &'a str) -> Option<Label<'a>> {
        Label::parse(line).filter(|label| label.time.is_none())
    }
}

impl<'a> Label<'a> {
    pub fn new(name: &'a str, form: Form, time: Option<Time>, speech: &'a str) -> Option<Self> {
        let name = name.trim();
        let name = name.strip_prefix('[').and_then(|name| name.strip_suffix(']')).unwrap_or(name);
        let shape = name::shape(name)?;
        Some(Self { name, shape, form, time, speech: speech.trim() })
    }

    fn parse(text: &'a str) -> Option<Self> {
        let start = &text[..text.floor_char_boundary(name::MOST_BYTES)];
        let with_colon = start.find([':', '：']).and_then(|colon| {
            Self::before_time(text, colon).or_else(|| Self::before_colon(text, colon))
        });
        with_colon.or_else(|| {
            let (name, speech) = text.strip_prefix('[')?.split_once(']')?;
            Self::new(name, Form::Doubtful, None, speech).filter(|_| !noise::names_a_sound(name))
        })
    }

    /// "Ana  0:03", "Ana (0:03): text": the first colon is that of a time.
    fn before_time(text: &'a str, colon: usize) -> Option<Self> {
        let before = text[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
        let before = before.strip_suffix(['(', '[']).unwrap_or(before);
        let stamped = &text[before.len()..];
        let (time, rest) = bare_or_bracketed(stamped)?;
        let is_bracketed = stamped.starts_with(['(', '[']);
        if !(is_bracketed || rest.is_empty() || rest.starts_with(':')) {
            return None;
        }
        let name = before.trim_end_matches(SEPARATORS);
        let is_set_off = is_bracketed
            || !rest.is_empty()
            || name.ends_with(']')
            || !matches!(&before[name.len()..], "" | " ");
        let form = if is_set_off { Form::Clear } else { Form::Doubtful };
        Self::new(name, form, Some(time), rest.trim_start_matches(SEPARATORS))
    }

    /// "Ana: text", "Ana: (0:03) text".
    fn before_colon(text: &'a str, colon: usize) -> Option<Self> {
        let (name, rest) = text.split_at(colon);
        let (speech, form) = match rest.strip_prefix(':') {
            None => (rest.trim_start_matches('：'), Form::Clear),
            Some(speech) if speech.is_empty() || speech.starts_with([' ', '\t']) => {
                (speech, Form::Clear)
            }
            Some(speech) if speech.starts_with(char::is_alphabetic) => (speech, Form::Doubtful),
            Some(_) => return None,
        };
        let speech = speech.trim_start();
        // In "Ana: 10:30 suits me", the time is part of what she says.
        match stamp(speech).filter(|_| speech.starts_with(['(', '['])) {
            Some((time, speech)) => Self::new(name, form, Some(time), speech),
            None => Self::new(name, form, None, speech),
        }
    }
}

/// A time that stands apart from the words after it, and those words.
fn stamp(text: &str) -> Option<(Time, &str)> {
    let (time, rest) = bare_or_bracketed(text)?;
    let stands_apart =
        text.starts_with(['(', '[']) || rest.is_empty() || rest.starts_with([' ', '\t', ':']);
    stands_apart.then(|| (time, rest.trim_start_matches(SEPARATORS)))
}

/// A time, or the start of a range of times.
fn bare_or_bracketed(text: &str) -> Option<(Time, &str)> {
    let inside = text.strip_prefix(['(', '[']);
    let start = inside.unwrap_or(text);
    let (time, rest) = Time::take_range(start)
        .map(|(time, _, rest)| (time, rest))
        .or_else(|| Time::take(start))?;
    Some((time, if inside.is_some() { rest.strip_prefix([')', ']'])? } else { rest }))
}
