//! Says so when a file looks like a transcript, and its speakers or times were not understood.
//!
//! This is a warning and not an error, since a timetable or a glossary looks much the same.

use std::collections::HashMap;
use std::sync::LazyLock;

use mindtrack_core::Turn;
use regex::Regex;

use crate::plain;
use crate::speech::name;

/// Warns if many lines of the turns still open with a time, or with one of a few names.
pub(crate) fn check(turns: &[Turn], file: &str) {
    // A time that follows a word in lower case is part of a sentence.
    static TIME: LazyLock<Regex> = LazyLock::new(|| {
        let time =
            r"[0-9]+:[0-9]{2}|[0-9]+[hm] ?[0-9]+[ms]|[0-9]+\.[0-9]+s?[-–>,\t ]+[0-9]+\.[0-9]";
        Regex::new(&format!(
            r"^(?:.{{0,40}}?(?:[^a-z ] +|[A-Z][a-z]+ +|[^0-9A-Za-z ]))??(?:{time})"
        ))
        .expect("valid")
    });
    let lines: Vec<_> =
        turns.iter().flat_map(|turn| turn.text.lines().map(move |line| (turn, line))).collect();
    let timed: Vec<_> =
        lines.iter().filter_map(|(_, line)| Some(TIME.find(line)?.as_str())).collect();

    let nameless = lines.iter().filter(|(turn, _)| turn.speaker.is_none() && !turn.heading);
    let mut named: Vec<_> = nameless.filter_map(|(_, line)| opener(line)).collect();
    let mut counts = HashMap::new();
    named.iter().for_each(|&opener| *counts.entry(opener).or_insert(0) += 1);
    let regulars = counts.values().filter(|&&count| count > 1).count();
    let is_exchange =
        regulars >= 2 || regulars == 1 && counts.len() > 1 && named.len() == lines.len();
    if !is_exchange {
        named.clear();
    }

    let is_common = |openers: &Vec<&str>| openers.len() >= 2 && openers.len() * 4 >= lines.len();
    if let Some(openers) = [timed, named].into_iter().find(is_common) {
        let offset =
            openers.iter().take(10).find_map(|opener| file.find(opener.trim_end())).unwrap_or(0);
        let line = file[offset..].lines().next().unwrap_or_default();
        let layout = "If this is a transcript, write each turn as `[01:05] Ana: text`";
        report(plain::line_at(file, offset), line, layout);
    }
}

pub(crate) fn report(line: usize, found: &str, layout: &str) {
    let found = plain::excerpt(found);
    log::warn!(
        "line {line} seems to give a speaker or a time that was not understood: {found:?}. {layout}"
    );
}

/// A name at the start of a line, with the mark that sets it off.
fn opener(line: &str) -> Option<&str> {
    static OPENER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"^[-*•#@(\[{<«= ]{0,4}([^-–—:;>|)\]}»=\t]{1,40}?)(?:(?: [-–—]|[:;>|)\]}»=]+) |\t)",
        )
        .expect("valid")
    });
    let found = OPENER.captures(line)?;
    let is_name = found[1].trim().len() > 1 && name::is_usual(found[1].trim());
    is_name.then(|| found.get_match().as_str())
}
