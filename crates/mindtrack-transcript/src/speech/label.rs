//! The date, the time and the name that a line may open with.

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

#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Form {
    /// "Ana 0:03", "0:03 Ana", "[Ana] text", "Ana:text": prose has these forms too.
    Doubtful,
    /// "Ana: text", "Ana (0:03)", "Ana  0:03".
    Clear,
    /// "<ana> text", "0:03 From Ana: text", or a name with a date: only a chat program writes these.
    Message,
}

impl<'a> Line<'a> {
    pub fn parse(line: &'a str) -> Self {
        let line = line.trim();
        let (mut time, text) = stamp(line).map_or((None, line), |(time, rest)| (Some(time), rest));
        let mut label = Label::parse(text.trim_start_matches(['>', '-', '*', '•', ' ']));
        if let Some(time) = &mut time {
            label = Label::after_time(text, label, *time, line.starts_with('@'));
            if text.starts_with('<') && label.is_some_and(|label| label.form == Form::Message) {
                *time = time.of_day();
            }
        }
        let is_bare = time.is_some() && line.len() - text.len() <= "10:30 ".len();
        Self { time, time_may_be_said: is_bare && sentence::resumes(text), text, label }
    }

    /// A line of a cue, where a time is something that the speaker said.
    pub fn label_of_caption(line: &'a str) -> Option<Label<'a>> {
        Label::parse(line).filter(|label| label.time.is_none())
    }

    /// The line's time, whether before the name or after it.
    pub fn any_time(&self) -> Option<Time> {
        self.label.and_then(|label| label.time).or(self.time)
    }

    pub fn is_message(&self) -> bool {
        self.label.is_some_and(|label| label.form == Form::Message)
    }
}

impl<'a> Label<'a> {
    pub fn new(name: &'a str, form: Form, time: Option<Time>, speech: &'a str) -> Option<Self> {
        // Chat programs mark a user's rank before the name.
        let name = name.trim_start_matches([' ', '@', '~', '%']).trim();
        let name = name.strip_prefix('[').and_then(|name| name.strip_suffix(']')).unwrap_or(name);
        // An address after the name is no part of it.
        let address = name
            .rsplit_once([' '])
            .filter(|(_, last)| last.starts_with(['(', '<']) && last[1..].find('@') > Some(0));
        let name = address.map_or(name, |(name, _)| name);
        Some(Self { name, shape: name::shape(name)?, form, time, speech: speech.trim() })
    }

    fn parse(text: &'a str) -> Option<Self> {
        let colon = text[..text.floor_char_boundary(name::MOST_BYTES)].find([':', '：']);
        let with_colon = colon.and_then(|colon| {
            Self::before_time(text, colon).or_else(|| Self::before_colon(text, colon))
        });
        with_colon
            .filter(|label| label.shape != Shape::Odd)
            .or_else(|| Self::enclosed(text))
            .or(with_colon)
    }

    /// After a time, a name may also stand alone or before a tab, or follow "From".
    fn after_time(text: &'a str, label: Option<Self>, time: Time, is_marked: bool) -> Option<Self> {
        let (first, speech) = text.split_once('\t').unwrap_or((text, ""));
        let is_set_off = is_marked || !speech.is_empty() && time.date.is_some();
        let form = if is_set_off { Form::Clear } else { Form::Doubtful };
        let is_name = cast::is_bare_name(first)
            || is_set_off && !speech.is_empty() && first.contains(char::is_alphanumeric);
        let bare = || Self::new(first, form, None, speech).filter(|_| is_name);
        let label = label.filter(|label| !label.name.contains('\t')).or_else(bare)?;
        if let Some(names) =
            label.name.strip_prefix("From ").filter(|_| time.has_hours && label.form == Form::Clear)
        {
            let sender = names
                .split_once(" to ")
                .or(names.split_once(" To "))
                .map_or(names, |(sender, _)| sender);
            return Self::new(sender, Form::Message, None, label.speech);
        }
        let is_message = time.date.is_some() && label.form == Form::Clear
            || first.ends_with(':') && !speech.is_empty();
        Some(if is_message { Self { form: Form::Message, ..label } } else { label })
    }

    /// "Ana  0:03", "Ana (0:03): text", "Ana - 3/14/24 9:25": the first colon is that of a time.
    fn before_time(text: &'a str, colon: usize) -> Option<Self> {
        if !text[..colon].ends_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let starts_word = |&at: &usize| {
            !text[..at].ends_with(char::is_alphanumeric) || text[at..].starts_with(['(', '['])
        };
        let mut starts = text[..colon].char_indices().map(|(at, _)| at).filter(starts_word);
        let (at, (time, rest)) =
            starts.find_map(|at| Some((at, Time::take_stamp(&text[at..])?)))?;
        let is_bracketed = text[at..].starts_with(['(', '[']);
        if !(is_bracketed
            || rest.is_empty()
            || rest.starts_with([':', '\t'])
            || rest.starts_with("   "))
        {
            return None;
        }
        let name = text[..at].trim_end_matches(SEPARATORS);
        let is_set_off = is_bracketed
            || !rest.is_empty()
            || name.ends_with(']')
            || time.date.is_some()
            || !matches!(&text[name.len()..at], "" | " ");
        let form = if is_set_off { Form::Clear } else { Form::Doubtful };
        let name = if time.date.is_some() { name.trim_end_matches(',') } else { name };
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

    /// "[Ana] text", "(Speaker 1) text", "<ana> text".
    fn enclosed(text: &'a str) -> Option<Self> {
        if let Some((nick, speech)) = text.strip_prefix('<').and_then(|text| text.split_once('>')) {
            let nick = nick.trim_start_matches([' ', '+']);
            let is_nick = !nick.contains([' ', '/', ':']) && speech.starts_with([' ', '\t']);
            return Self::new(nick, Form::Message, None, speech).filter(|_| is_nick);
        }
        let (name, speech) =
            noise::enclosed(text).filter(|(name, _)| !noise::names_a_sound(name))?;
        let form = if name::is_numbered_speaker(name) { Form::Clear } else { Form::Doubtful };
        let label = Self::new(name, form, None, speech.strip_prefix(':').unwrap_or(speech))?;
        // "(a)" and "(IV)" number a list.
        let is_name = label.shape == Shape::Proper
            && name.contains(char::is_lowercase)
            && !label.speech.is_empty();
        (text.starts_with('[') || text.starts_with('(') && is_name).then_some(label)
    }
}

/// A time that stands apart from the words after it, and those words.
fn stamp(text: &str) -> Option<(Time, &str)> {
    let (time, rest) = Time::take_stamp(text)?;
    let stands_apart =
        text.starts_with(['(', '[']) || rest.is_empty() || rest.starts_with([' ', '\t', ':']);
    stands_apart.then(|| (time, rest.trim_start_matches(SEPARATORS)))
}
