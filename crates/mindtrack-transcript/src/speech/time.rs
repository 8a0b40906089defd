//! Times as transcripts write them.

/// A time in a recording, or a time of day.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Time {
    pub seconds: f64,
    /// Whether it had "AM" or "PM", and so counts from midnight.
    pub is_of_day: bool,
}

impl Time {
    /// Reads `1:02`, `0:01:02`, `00:01:02,500` or `1:02 PM` from the start of `text`.
    pub fn take(text: &str) -> Option<(Self, &str)> {
        let (first, rest) = digits(text, 3)?;
        let (second, rest) = after(rest, &[':'], 2)?;
        let (third, rest) = after(rest, &[':'], 2).map_or((None, rest), |(n, r)| (Some(n), r));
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
        Some((Self { seconds: format!("{whole}.{fraction}").parse().ok()?, is_of_day }, rest))
    }

    /// Reads two times with an arrow, a dash, a comma or a space between them.
    pub fn take_range(text: &str) -> Option<(Self, Self, &str)> {
        let (start, rest) = Self::take(text)?;
        let (end, rest) =
            Self::take(rest.trim_start_matches([' ', '\t', '-', '–', '—', '>', '→', ',']))?;
        Some((start, end, rest))
    }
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
    let halves = [("AM", 0), ("am", 0), ("a.m.", 0), ("PM", 12), ("pm", 12), ("p.m.", 12)];
    let (hours, rest) =
        halves.into_iter().find_map(|(name, hours)| Some((hours, text.strip_prefix(name)?)))?;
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
