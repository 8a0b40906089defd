//! WebVTT, SRT and their relatives.

mod frames;
mod rolling;

use mindtrack_core::Turn;

use self::frames::Frame;
use crate::markup::{self, Run};
use crate::speech::cast::{self, Cast};
use crate::speech::label::{Form, Line};
use crate::speech::{self, Cue, Kind, Speaker, sentence};
use crate::{Error, Hint};

/// How far down the first cue may be, in lines that are not blank.
const MOST_HEADER_LINES: usize = 20;
/// So many voices may each differ from the last by chance.
const FEW_VOICES: usize = 8;

/// A cue, with each of its lines cut into runs.
struct Caption<'a> {
    frame: Frame<'a>,
    lines: Vec<Vec<Run>>,
}

pub(crate) fn detect(text: &str, hint: Hint) -> bool {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_timing = |line: &str| {
        frames::timing(line).is_some() || frames::is_broken_timing(line) && line.contains("-->")
    };
    let is_signature =
        |line: &str| line == "WEBVTT" || hint == Hint::Captions && frames::is_signature(line);
    let opens = |line: &str| is_signature(line) || line.starts_with("WEBVTT ") || is_timing(line);
    if hint == Hint::Captions {
        return lines().any(opens);
    }
    // An article may quote a few cues, so below a title they must make up the file.
    let mut header = lines().take(MOST_HEADER_LINES).take_while(|line| !line.starts_with("```"));
    lines().find(|line| !frames::is_serial(line)).is_some_and(opens)
        || header.any(opens)
            && lines().filter(|line| is_timing(line)).count() * 8 >= lines().count()
}

pub(crate) fn read(text: &str) -> Result<Vec<Turn>, Error> {
    let (preamble, frames) = frames::frames(text)?;
    let mut captions: Vec<Caption<'_>> = frames.into_iter().map(Caption::new).collect();
    rolling::drop_highlights(&mut captions);
    rolling::drop_repeats(&mut captions);
    name_from_first_lines(&mut captions);

    let cast = cast_of(&captions);
    let are_voiced = names_every_voice(&captions);

    let mut cues: Vec<_> = preamble
        .into_iter()
        .map(|text| Cue { text, kind: Kind::Typed, ..Cue::default() })
        .collect();
    for caption in &captions {
        let (first, is_new) =
            (cues.len(), cues.last().is_none_or(|cue| sentence::is_finished(&cue.text)));
        cues.extend(caption.cues(cast.as_ref()));
        // Then a cue without a voice is nobody's, unless it ends a sentence.
        if let Some(cue) =
            cues.get_mut(first).filter(|cue| are_voiced && is_new && cue.speaker == Speaker::Same)
        {
            cue.speaker = Speaker::Other;
        }
    }
    Ok(speech::turns(cues))
}

/// Whether the file names the voice of each cue that has one, and not only each change of voice.
fn names_every_voice(captions: &[Caption<'_>]) -> bool {
    let voices: Vec<_> = captions.iter().filter_map(Caption::voice).collect();
    let only_changes =
        voices.len() > FEW_VOICES && voices.windows(2).all(|pair| pair[0] != pair[1]);
    voices.len() * 2 > captions.len() && !only_changes
}

/// The names that lines start with, unless voices are tagged: then "Ana: …" is something said.
fn cast_of<'a>(captions: &'a [Caption<'_>]) -> Option<Cast<'a>> {
    let label = |runs: &'a Vec<Run>| Line::label_of_caption(unmarked(&runs[0].text).0);
    let labels = captions.iter().map(|caption| caption.lines.iter().filter_map(label));
    captions.iter().all(|caption| caption.voice().is_none()).then(|| Cast::new(labels))
}

impl<'a> Caption<'a> {
    fn new(frame: Frame<'a>) -> Self {
        let mut lines: Vec<_> = frame
            .lines
            .iter()
            .map(|line| markup::runs(line))
            .filter(|runs| !runs.is_empty())
            .collect();
        // Webex names the speaker in the identifier: 12 "Ana Souza" (3504).
        let quoted = frame
            .identifier
            .filter(|name| name.ends_with(')'))
            .and_then(|name| name.split('"').nth(1));
        if let Some((name, runs)) = quoted.zip(lines.first_mut()) {
            runs[0].voice.get_or_insert(name.to_owned());
        }
        Self { frame, lines }
    }

    fn voice(&self) -> Option<&str> {
        self.lines.iter().flatten().find_map(|run| run.voice.as_deref())
    }

    /// One cue for each speaker in the caption, or for each word if words have their own times.
    fn cues(&self, cast: Option<&Cast<'_>>) -> Vec<Cue> {
        let mut cues: Vec<Cue> = Vec::new();
        for (place, run) in self.lines.iter().flat_map(|runs| runs.iter().enumerate()) {
            let (speaker, text) = match &run.voice {
                Some(name) => (Speaker::Named(name.clone()), run.text.as_str()),
                None if place == 0 => speaker_and_speech(&run.text, cast),
                None => (Speaker::Same, run.text.as_str()),
            };
            match cues.last_mut() {
                Some(last) if speaker == Speaker::Same && run.seconds.is_none() => {
                    last.text.extend([" ", text])
                }
                last => {
                    let start =
                        run.seconds.or(last.as_ref().map_or(self.frame.start, |last| last.start));
                    if let Some(last) = last.filter(|_| run.seconds.is_some()) {
                        last.end = start;
                    }
                    cues.push(Cue {
                        speaker,
                        text: text.into(),
                        start,
                        end: self.frame.end,
                        kind: Kind::Caption,
                    });
                }
            }
        }
        cues
    }
}

/// A line without the ">>" or the dash that marks a new speaker, and whether it had one.
fn unmarked(line: &str) -> (&str, bool) {
    let line = line.trim();
    let dashed = line
        .strip_prefix('-')
        .filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit() || c == '-'));
    let marked = line.strip_prefix(">>").map(|rest| rest.trim_start_matches('>'));
    match marked.or(dashed.filter(|rest| !sentence::resumes(rest.trim_start()))) {
        Some(rest) => (rest.trim_start(), true),
        None => (line, false),
    }
}

fn speaker_and_speech<'a>(line: &'a str, cast: Option<&Cast<'_>>) -> (Speaker, &'a str) {
    let (line, is_marked) = unmarked(line);
    let label = cast.and_then(|cast| {
        Line::label_of_caption(line).filter(|label| {
            // Broadcast captions name a speaker only now and then, in capitals.
            let is_announced = is_marked || !label.name.contains(char::is_lowercase);
            cast.includes_in_place(label) && label.form >= Form::Clear
                || cast.includes(label)
                    && (cast.is_dense() || cast.recurs(label.name) || is_announced)
        })
    });
    match label {
        Some(label) => (Speaker::Named(label.name.into()), label.speech),
        None if is_marked => (Speaker::Other, line),
        None => (Speaker::Same, line),
    }
}

/// Teams used to write the name alone on a cue's first line.
fn name_from_first_lines(captions: &mut [Caption<'_>]) {
    fn first_line<'a>(caption: &'a Caption<'_>) -> &'a str {
        match &caption.lines[..] {
            [first, _, ..] if first.len() == 1 && first[0].voice.is_none() => first[0].text.trim(),
            _ => "",
        }
    }
    if !cast::are_names(&captions.iter().map(first_line).collect::<Vec<_>>()) {
        return;
    }
    for caption in captions {
        if cast::is_bare_name(first_line(caption)) {
            caption.lines[1][0].voice = Some(first_line(caption).to_owned());
            caption.lines.remove(0);
        }
    }
}
