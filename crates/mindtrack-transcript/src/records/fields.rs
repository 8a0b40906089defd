//! A row of a table or an object of JSON, read by the names of its fields.
//!
//! Each list gives the best name first, in lower case and without the marks between its words. A
//! dot leads into a nested value. To read another program's files, add its names here.

use std::borrow::Cow;

use crate::speech::time::Time;

pub(super) const TEXT: &str = "\
    text punctuatedword punct transcript content body message utterance sentence words word value \
    dialogue dialog speech caption subtitle transcription line parts segs message.content \
    alternatives.0.content alternatives.0.transcript nbest.0.display";

/// Names of a speaker that also hold for the lists within the record.
pub(super) const OUTER_SPEAKER: &str = "\
    speakername speaker speaker.name speaker.displayname speaker.id speakerlabel speakerid \
    speakertag participant participant.name channellabel";

const SPEAKER: &str = "\
    alternatives.0.speaker data.speaker author author.name author.role sender sendername \
    sender.name from from.name userprofile.realname username user user.name character person who \
    name role message.role";

/// The names of a time that is sure to be one, and of its end and its length.
pub(super) const START: &str = "start starttime begin begintime startoffset tstart offsets.from";
const END: &str = "end endtime stop endoffset endts offsets.to timestamp.1 to endtime.seconds";
const DURATION: &str = "duration dur dduration";

/// Names that programs use for a time, and for other things too.
const STAMP: &str = "\
    timestamp timestamp.0 time timecode offset ts from starttime.seconds data.start alternatives.0.timestamps.0.1 datetime \
    dateunixtime date createdat createtime";

/// What a time's name may end with, and how many of that unit make a second.
const UNITS: [(&str, f64); 7] = [
    ("", 1.0),
    ("s", 1.0),
    ("sec", 1.0),
    ("seconds", 1.0),
    ("ms", 1e3),
    ("milliseconds", 1e3),
    ("inticks", 1e7),
];

#[derive(Debug, Clone)]
pub(super) struct Field<'a> {
    /// As [`plain_name`] gives it.
    pub name: String,
    pub value: Cow<'a, str>,
    pub is_number: bool,
}

#[derive(Debug, Default)]
pub(super) struct Record<'a> {
    /// Where it starts in the file, in bytes.
    pub offset: usize,
    pub fields: Vec<Field<'a>>,
}

/// "Start Time", "start_time" and "startTime" are one name.
pub(super) fn plain_name(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether some name leads into the value of this one.
pub(super) fn leads_into(name: &str) -> bool {
    let mut names = [TEXT, OUTER_SPEAKER, SPEAKER, START, END, STAMP].into_iter().flat_map(words);
    names.any(|known| known.strip_prefix(name).is_some_and(|rest| rest.starts_with('.')))
}

fn words(list: &str) -> impl Iterator<Item = &str> {
    list.split_ascii_whitespace()
}

impl<'a> Record<'a> {
    /// The fields that have one of these names, the best first.
    pub fn named(&self, names: &'static str) -> impl Iterator<Item = &Field<'a>> {
        words(names).filter_map(|name| self.fields.iter().find(|field| field.name == name))
    }

    pub fn get(&self, names: &'static str) -> Option<&str> {
        self.named(names).next().map(|field| &*field.value)
    }

    pub fn speaker(&self) -> Option<String> {
        let is_time = |field: &Field<'_>| field.name == "from" && time(&field.value, 1.0).is_some();
        let field = self.named(OUTER_SPEAKER).chain(self.named(SPEAKER)).find(|f| !is_time(f))?;
        Some(if field.is_number {
            format!("Speaker {}", field.value)
        } else {
            field.value.to_string()
        })
    }

    /// The time of a saved turn.
    pub fn seconds(&self) -> Option<f64> {
        let seconds = self.get("seconds")?;
        let seconds = seconds.parse().ok().or_else(|| Some(Time::whole(seconds)?.seconds));
        seconds.filter(is_known)
    }

    pub fn start(&self) -> Option<Time> {
        let in_two_fields = self.get("date").zip(self.get("time"));
        let dated = in_two_fields.and_then(|(date, time)| Time::whole(&format!("{date} {time}")));
        self.time(START).or(dated).or_else(|| self.time(STAMP))
    }

    /// How long the words last.
    pub fn duration(&self) -> Option<f64> {
        let between = self.time(END).and_then(|end| Some(end.seconds - self.start()?.seconds));
        between.or_else(|| Some(self.time(DURATION)?.seconds)).filter(is_known)
    }

    fn time(&self, names: &'static str) -> Option<Time> {
        words(names).find_map(|name| {
            self.fields.iter().find_map(|field| {
                let suffix = field.name.strip_prefix(name)?;
                let (_, unit) = UNITS.into_iter().find(|(known, _)| *known == suffix)?;
                // whisper.cpp's unit is in no name.
                time(&field.value, if name.starts_with("offsets.") { 1e3 } else { unit })
            })
        })
    }
}

/// Whether a field has been left open, as programs do with a time that they do not know.
pub(super) fn is_blank(value: &str) -> bool {
    let marks = ["", "-", "na", "n/a", "null", "none"];
    marks.contains(&&*value.trim().to_lowercase()) || value.trim().parse::<f64>().is_ok()
}

/// Programs write -1 or NaN for a time that they do not know.
fn is_known(seconds: &f64) -> bool {
    (0.0..f64::INFINITY).contains(seconds)
}

fn time(value: &str, per_second: f64) -> Option<Time> {
    let value = value.trim();
    let number = value.strip_suffix('s').unwrap_or(value).replace(',', ".").parse::<f64>();
    match number {
        Ok(number) => Some(number / per_second).filter(is_known).map(Time::of_number),
        Err(_) => Time::whole(value),
    }
}
