//! Cuts a caption file into its cues.
//!
//! A conforming WebVTT parser must skip, without a word, a cue whose times it cannot read and any
//! text after a stray blank line. Here each line is speech unless it is plainly something else.

use crate::speech::header;
use crate::speech::time::Time;
use crate::{Error, plain};

/// One cue, still in its markup.
#[derive(Debug, Default)]
pub(super) struct Frame<'a> {
    pub start: Option<f64>,
    pub end: Option<f64>,
    pub identifier: Option<&'a str>,
    pub lines: Vec<&'a str>,
}

/// The start and the end that a line gives, and any speech that follows them.
pub(super) fn timing(line: &str) -> Option<(f64, f64, &str)> {
    let line = line.trim();
    let (start, end, rest) = Time::take_range(line)?;
    let times = &line[..line.len() - rest.len()];
    let is_setting = |word: &str| word.split_once(':').is_some_and(|(_, value)| !value.is_empty());
    let speech = if rest.split_whitespace().all(is_setting) { "" } else { rest.trim_start() };
    // "9:00 - 10:30" is an agenda. A cue has an arrow, or else fractions of a second.
    let is_cue = times.contains(['>', '→'])
        || !start.is_of_day && (times.contains('.') || times.matches(',').count() == 2);
    (is_cue && (rest.is_empty() || rest.starts_with([' ', '\t']))).then_some((
        start.seconds,
        end.seconds,
        speech,
    ))
}

pub(super) fn is_signature(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("WEBVTT"))
}

/// Whether a line that [`timing`] cannot read was meant to give times.
pub(super) fn is_broken_timing(line: &str) -> bool {
    let line = line.trim();
    let is_time_like = |text: &str| {
        text.contains(':')
            && text.contains(|c: char| c.is_ascii_digit())
            && !text.trim().contains(' ')
    };
    match line.split_once("-->") {
        // Whisper prints its times in brackets, before the words.
        Some(_) if line.starts_with(['[', '(']) => false,
        Some((before, after)) => {
            let after = after.split_whitespace().next().unwrap_or_default();
            let is_number = |text: &str| text.trim().parse::<f64>().is_ok();
            is_time_like(before) || is_time_like(after) || is_number(before) && is_number(after)
        }
        None => {
            line.starts_with("00:")
                && line.chars().all(|c| c.is_ascii_digit() || ":.,- ".contains(c))
        }
    }
}

/// The prose above the first cue, if there is any, and the cues.
pub(super) fn frames(text: &str) -> Result<(Vec<String>, Vec<Frame<'_>>), Error> {
    let broken =
        |index: usize, line: &str| Error::Caption { line: index + 1, found: plain::excerpt(line) };
    let mut scanner = Scanner::default();
    let mut first_words = None;
    for (index, line) in text.lines().enumerate() {
        if let Some((start, end, speech)) = timing(line) {
            scanner.open(start, end, speech);
        } else if !scanner.in_comment && is_broken_timing(line) {
            return Err(broken(index, line));
        } else if scanner.add(line) {
            first_words.get_or_insert((index, line));
        }
    }
    if let Some((index, line)) = first_words.filter(|_| scanner.frames.is_empty()) {
        return Err(broken(index, line));
    }
    scanner.close();
    let blocks =
        plain::paragraphs(&scanner.preamble.join("\n")).into_iter().map(|block| block.text);
    Ok((blocks.filter(|block| header::is_prose(block)).collect(), scanner.frames))
}

#[derive(Default)]
struct Scanner<'a> {
    preamble: Vec<&'a str>,
    frames: Vec<Frame<'a>>,
    is_webvtt: bool,
    /// In the header, or in a NOTE, STYLE or REGION block.
    in_comment: bool,
    /// The blank line just read, if it was one.
    blank: Option<&'a str>,
    /// The blank line before the last line of text, if there was one.
    blank_before_last: Option<&'a str>,
}

impl<'a> Scanner<'a> {
    /// Takes a line that gives no times, and says whether it has words.
    fn add(&mut self, line: &'a str) -> bool {
        let text = line.trim();
        if text.is_empty() {
            (self.in_comment, self.blank) = (false, Some(line));
            if self.frames.is_empty() {
                self.preamble.push("");
            }
            return false;
        }
        let awaits_speech = self.frames.last().is_some_and(|frame| frame.lines.is_empty());
        let opens_block = self.blank.is_some();
        let keyword = text.split_whitespace().next().unwrap_or_default();
        if keyword == "WEBVTT" || self.frames.is_empty() && is_signature(text) {
            (self.is_webvtt, self.in_comment) = (true, true);
        } else if self.is_webvtt && opens_block {
            self.in_comment =
                keyword == "NOTE" && !awaits_speech || matches!(text, "NOTE" | "STYLE" | "REGION");
        }
        self.blank_before_last = self.blank.take();
        match self.frames.last_mut() {
            _ if self.in_comment => return false,
            Some(frame) => frame.lines.push(text),
            None => self.preamble.push(text),
        }
        true
    }

    fn open(&mut self, start: f64, end: f64, speech: &'a str) {
        let identifier = self.take_identifier();
        let lines = if speech.is_empty() { Vec::new() } else { vec![speech] };
        self.frames.push(Frame {
            start: Some(start),
            end: Some(end.max(start)),
            identifier,
            lines,
        });
        (self.in_comment, self.blank, self.blank_before_last) = (false, None, None);
    }

    /// A file that was cut short may end with the number of a cue that never came.
    fn close(&mut self) {
        if self.blank_before_last.is_some() {
            self.blank = Some("");
            self.take_identifier();
        }
    }

    /// Takes back the last line, if it names the cue that now starts and was not speech after all.
    fn take_identifier(&mut self) -> Option<&'a str> {
        let is_adjacent = self.blank.is_none();
        let Some(frame) = self.frames.last_mut() else {
            let last = self.preamble.iter().rposition(|line| !line.is_empty())?;
            let is_named =
                self.is_webvtt && is_adjacent && !self.in_comment || is_serial(self.preamble[last]);
            return is_named.then(|| self.preamble.remove(last));
        };
        let is_set_off = is_adjacent && self.blank_before_last.is_some();
        let is_identifier = if is_serial(frame.lines.last()?) {
            // Somebody may have said "42".
            is_set_off
                || frame.identifier.is_some()
                    && (is_adjacent || self.blank_before_last.is_some() && frame.lines.len() > 1)
        } else {
            is_set_off
                && self.is_webvtt
                && !self.in_comment
                && (frame.identifier.is_some() || self.blank_before_last == Some(""))
        };
        if is_identifier { frame.lines.pop() } else { None }
    }
}

/// Whether a line is a cue's number, or the long hexadecimal name that Teams gives it.
pub(super) fn is_serial(line: &str) -> bool {
    let is_number = line.bytes().all(|byte| byte.is_ascii_digit());
    is_number
        || line.len() >= 32
            && line.bytes().all(|byte| byte.is_ascii_hexdigit() || b"-/".contains(&byte))
}
