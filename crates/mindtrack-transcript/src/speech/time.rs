//! Times as transcripts write them.

use std::sync::LazyLock;

use regex::Regex;

const DAY: f64 = 86_400.0;
/// No recording starts this late, so such a first time is one of day.
pub(crate) const EARLIEST_HOUR: f64 = 5.0;
const MONTHS: &str = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec";

/// A time in a recording, or a time of day.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Time {
    pub seconds: f64,
    /// Whether it surely counts from midnight, as with "PM" or a date.
    pub is_of_day: bool,
    /// Whether it has three parts. `14:02` may be minutes and seconds, or hours and minutes.
    pub has_hours: bool,
    /// The date's numbers as they are written. Only the other dates can tell the day from the month.
    pub date: Option<[u32; 3]>,
}

impl Time {
    /// Reads `1:02`, `0:01:02`, `00:01:02,500` or `1:02 PM` from the start of `text`, with any date
    /// that stands before it.
    pub fn take(text: &str) -> Option<(Self, &str)> {
        static ZONE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"^(Z|[+-][0-9]{2}:?[0-9]{2}| UTC| GMT)").expect("valid"));
        Self::take_clock(text, &[':']).or_else(|| {
            let (date, rest) = take_date(text)?;
            let (time, rest) = Self::take_clock(rest, &[':', '.'])?;
            let zone = ZONE.find(rest).map_or(0, |zone| zone.end());
            Some((Self { date, ..time.of_day() }, &rest[zone..]))
        })
    }

    fn take_clock<'a>(text: &'a str, colons: &[char]) -> Option<(Self, &'a str)> {
        let (first, rest) = digits(text, 3)?;
        let (second, rest) = after(rest, colons, 2)?;
        let (third, rest) = after(rest, colons, 2).map_or((None, rest), |(n, r)| (Some(n), r));
        let fraction = after(rest, if third.is_some() { &['.', ',', ':'] } else { &['.', ','] }, 9);
        // "1:2" is a ratio, but Teams writes "0:0:3.120".
        if second.len() < 2 && third.is_none() && fraction.is_none() {
            return None;
        }
        let (fraction, rest) = fraction.unwrap_or(("0", rest));
        let [first, second, third_or_zero]: [u32; 3] =
            [first.parse().ok()?, second.parse().ok()?, third.unwrap_or("0").parse().ok()?];
        if second >= 60 || third_or_zero >= 60 {
            return None;
        }
        let with_hours = |hours| hours * 3600 + second * 60 + third_or_zero;
        let (whole, is_of_day, rest) = match half_of_day(rest).filter(|_| first <= 12) {
            Some((hours, rest)) => (with_hours(first % 12 + hours), true, rest),
            None if third.is_some() => (with_hours(first), false, rest),
            None => (first * 60 + second, false, rest),
        };
        // Parsed as one number, so that 1:02.345 is exactly what JSON's 62.345 is.
        let seconds = format!("{whole}.{fraction}").parse().ok()?;
        Some((
            Self { seconds, is_of_day, has_hours: is_of_day || third.is_some(), date: None },
            rest,
        ))
    }

    /// Reads two times with an arrow, a dash, a comma or a space between them. Around an arrow,
    /// they may be bare seconds.
    pub fn take_range(text: &str) -> Option<(Self, Self, &str)> {
        let (start, rest) = Self::take(text).or_else(|| take_seconds(text))?;
        let second = rest.trim_start_matches([' ', '\t', '-', '–', '—', '>', '→', ',']);
        let is_sure =
            rest.trim_start().starts_with("-->") || text[..text.len() - rest.len()].ends_with('s');
        let (end, rest) =
            Self::take(second).or_else(|| take_seconds(second).filter(|_| is_sure))?;
        (is_sure || Self::take(text).is_some()).then_some((start, end, rest))
    }

    /// Reads a time or the start of a range, in brackets or not, and gives what follows.
    pub fn take_stamp(text: &str) -> Option<(Self, &str)> {
        let inside = text.strip_prefix(['(', '[']);
        let start = inside.or(text.strip_prefix('@')).unwrap_or(text);
        let range = Self::take_range(start).map(|(time, _, rest)| (time, rest));
        let (time, rest) = range.or_else(|| Self::take(start))?;
        Some((time, if inside.is_some() { rest.strip_prefix([')', ']'])? } else { rest }))
    }

    /// Reads a text that is a time and no more.
    pub fn whole(text: &str) -> Option<Self> {
        Self::take_stamp(text.trim()).filter(|(_, rest)| rest.is_empty()).map(|(time, _)| time)
    }

    /// Seconds into a recording or, if they would be years, Unix time in seconds or milliseconds.
    pub fn of_number(number: f64) -> Self {
        let date = (number > 1e9).then_some([1970, 1, 1]);
        let seconds = if number > 1e11 { number / 1e3 } else { number };
        Self { seconds, is_of_day: date.is_some(), has_hours: date.is_some(), date }
    }

    /// Whether a file whose first time is this one has times of day.
    pub fn opens_a_day(&self) -> bool {
        self.is_of_day || self.has_hours && self.seconds >= EARLIEST_HOUR * 3600.0
    }

    /// The same digits as a time of day, so that `14:02` is hours and minutes.
    pub fn of_day(self) -> Self {
        let seconds = if self.has_hours { self.seconds } else { self.seconds * 60.0 };
        Self { seconds, is_of_day: true, has_hours: true, ..self }
    }
}

/// The seconds at each of a file's times. Times of day count from the earliest.
pub(crate) fn elapsed(times: &[Option<Time>]) -> Vec<Option<f64>> {
    if !times.iter().flatten().next().is_some_and(Time::opens_a_day) {
        return times.iter().map(|time| Some(time.as_ref()?.seconds)).collect();
    }
    // 3/4 is read in the way that makes every date real, and puts them closest together.
    let dates = || times.iter().flatten().filter_map(|time| time.date);
    let spread = |is_day_first| {
        let days: Vec<_> = dates().map(|date| day(date, is_day_first)).collect::<Option<_>>()?;
        Some(days.windows(2).map(|pair| (pair[1] - pair[0]).abs()).sum::<f64>())
    };
    let is_day_first =
        spread(true).is_some_and(|days| spread(false).is_none_or(|other| days < other));

    let mut today = dates().next().and_then(|date| day(date, is_day_first)).unwrap_or(0.0);
    let mut last = 0.0;
    let mut moment = |time: Time| {
        let has_passed_midnight =
            std::mem::replace(&mut last, time.seconds) > time.seconds + DAY / 2.0;
        let dated = time.date.and_then(|date| day(date, is_day_first));
        today = dated.unwrap_or(today + f64::from(has_passed_midnight));
        today * DAY + time.seconds
    };
    let moments: Vec<_> = times.iter().map(|time| time.map(&mut moment)).collect();
    let earliest = moments.iter().flatten().copied().fold(f64::INFINITY, f64::min);
    moments.into_iter().map(|moment| Some(((moment? - earliest) * 1e3).round() / 1e3)).collect()
}

/// The number of a date's day. Years are counted from March, so that a leap day comes last.
fn day(date: [u32; 3], is_day_first: bool) -> Option<f64> {
    let [year, month, day] = match date {
        [year, ..] if year > 31 => date,
        [day, month, year] if is_day_first => [year, month, day],
        [month, day, year] => [year, month, day],
    };
    let (year, since_march) = (year + 400 - u32::from(month < 3), (month + 9) % 12);
    let days = year * 365 + year / 4 - year / 100 + year / 400 + (since_march * 153 + 2) / 5 + day;
    ((1..=12).contains(&month) && (1..=31).contains(&day)).then_some(f64::from(days))
}

/// Reads `3/14/24, `, `2024-03-14T`, `Thu, 14 March 2024 at ` or `Today at `, which gives no date.
fn take_date(text: &str) -> Option<(Option<[u32; 3]>, &str)> {
    static DATE: LazyLock<Regex> = LazyLock::new(|| {
        let (month, day) = (format!(r"({MONTHS})[a-z]*\.?"), "([0-9]{1,2})(?:st|nd|rd|th)?");
        let weekday = "(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?,? )?";
        let numbers = r"([0-9]{1,4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,4})\.?";
        let words = format!("(?:{day}[ -]{month}|{month} {day})(?:,?[ -]([0-9]{{4}}|[0-9]{{2}}))?");
        let date = format!("(?i-u)^(?:{weekday}(?:{numbers}|{words})|today|yesterday)");
        Regex::new(&format!(r"{date}(?:T|,?[ \t]+(?:at |- )?)")).expect("valid")
    });
    let found = DATE.is_match(text).then(|| DATE.captures(text))??;
    let number = |group: usize| found.get(group)?.as_str().parse::<u32>().ok();
    let date = || match found.get(5).or(found.get(6)) {
        None => Some([number(1)?, number(2)?, number(3)?]),
        Some(name) => {
            let month =
                MONTHS.split('|').position(|month| month.eq_ignore_ascii_case(name.as_str()))?;
            Some([2000 + number(8).unwrap_or(0) % 100, month as u32 + 1, number(4).or(number(7))?])
        }
    };
    Some((date(), &text[found.get_match().end()..]))
}

/// Reads `55.000` or `4.20s`.
fn take_seconds(text: &str) -> Option<(Time, &str)> {
    let (whole, rest) = digits(text, 6)?;
    let (fraction, rest) = after(rest, &['.', ','], 9)?;
    let seconds = format!("{whole}.{fraction}").parse().ok()?;
    Some((Time::of_number(seconds), rest.strip_prefix('s').unwrap_or(rest)))
}

fn digits(text: &str, most: usize) -> Option<(&str, &str)> {
    let count = text.bytes().take(most + 1).take_while(u8::is_ascii_digit).count();
    (1..=most).contains(&count).then(|| text.split_at(count))
}

fn after<'a>(text: &'a str, separators: &[char], most: usize) -> Option<(&'a str, &'a str)> {
    digits(text.strip_prefix(separators)?, most)
}

fn half_of_day(text: &str) -> Option<(u32, &str)> {
    let text = text.strip_prefix(' ').unwrap_or(text);
    let halves = ["AM", "am", "a.m.", "a. m.", "PM", "pm", "p.m.", "p. m."];
    let rest = halves.into_iter().find_map(|name| text.strip_prefix(name))?;
    let hours = if text.starts_with(['P', 'p']) { 12 } else { 0 };
    (!rest.starts_with(char::is_alphanumeric)).then_some((hours, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_spelling() {
        for (text, seconds) in [
            ("1:02", 62.0),
            ("75:02", 4502.0),
            ("01:02.345", 62.345),
            ("1:01:02,5", 3662.5),
            ("0:0:3.120", 3.12),
            ("00:00:03:120", 3.12),
            ("12:05 AM", 300.0),
            ("1:00:30pm", 46830.0),
        ] {
            assert_eq!(
                Time::take(text).map(|(time, rest)| (time.seconds, rest)),
                Some((seconds, ""))
            );
        }
        assert_eq!(Time::take("0:03 Amir").unwrap().1, " Amir");
        for text in ["1:2", "16:9", "0:61", "1:02:99", "1:234", "2024:01", ":30"] {
            assert_eq!(Time::take(text), None, "{text}");
        }
    }
}
