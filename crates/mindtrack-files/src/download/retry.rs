//! Which failures are worth another try, and after how long.

use std::io::{self, ErrorKind};
use std::time::{Duration, SystemTime};

use ureq::Timeout;
use ureq::http::{HeaderMap, StatusCode};

const MAX_FRUITLESS_RETRIES: u32 = 5;
/// For one file, in all.
const MAX_WAIT: Duration = Duration::from_secs(600);

pub(super) struct Failure {
    pub cause: io::Error,
    outlook: Outlook,
}

enum Outlook {
    Lasting,
    /// Retried only if the server has answered before, so that having no network fails at once.
    Unreachable,
    Passing,
    Wait(Duration),
}

impl Failure {
    pub fn lasting(cause: io::Error) -> Self {
        Self { cause, outlook: Outlook::Lasting }
    }

    pub fn passing(cause: io::Error) -> Self {
        Self { cause, outlook: Outlook::Passing }
    }

    pub fn of_request(error: ureq::Error) -> Self {
        use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
        let was_connected = match &error {
            ureq::Error::Timeout(stage) => !matches!(stage, Timeout::Resolve | Timeout::Connect),
            ureq::Error::Io(error) => {
                [BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof]
                    .contains(&error.kind())
            }
            _ => false,
        };
        let outlook = if was_connected { Outlook::Passing } else { Outlook::Unreachable };
        Self { cause: error.into_io(), outlook }
    }

    pub fn of_status(status: StatusCode, headers: &HeaderMap) -> Self {
        let outlook = match status.as_u16() {
            408 | 429 | 500 | 502..=504 => {
                asked_wait(headers).map_or(Outlook::Passing, Outlook::Wait)
            }
            _ => Outlook::Lasting,
        };
        let asked = match outlook {
            Outlook::Wait(wait) => format!(", and asked for a wait of {} s", wait.as_secs()),
            _ => String::new(),
        };
        Self { cause: io::Error::other(format!("the server answered {status}{asked}")), outlook }
    }
}

fn asked_wait(headers: &HeaderMap) -> Option<Duration> {
    let header = |name| headers.get(name)?.to_str().ok();
    let seconds = |text: &str| text.trim().parse().ok().map(Duration::from_secs);
    let until = |date| httpdate::parse_http_date(date).ok()?.duration_since(SystemTime::now()).ok();
    // The hub's own header, as in `"resolvers";r=0;t=55`: requests remaining, and time to a reset.
    let until_reset = |limit: &str| {
        let field = |name| limit.split(';').find_map(|field| field.trim().strip_prefix(name));
        field("t=").filter(|_| field("r=") == Some("0")).and_then(seconds)
    };
    (header("retry-after").and_then(|value| seconds(value).or_else(|| until(value))))
        .or_else(|| header("ratelimit").and_then(until_reset))
}

/// The failures of one download so far.
#[derive(Default)]
pub(super) struct Retries {
    fruitless: u32,
    most_bytes: u64,
    waited: Duration,
    has_answered: bool,
}

impl Retries {
    /// How long to wait after a failure that left `bytes` on disk, or `None` to give up.
    pub fn next_wait(&mut self, failure: &Failure, bytes: u64) -> Option<Duration> {
        if bytes > self.most_bytes {
            (self.most_bytes, self.fruitless) = (bytes, 0);
        }
        let backoff = Duration::from_secs(1 << self.fruitless);
        let wait = match failure.outlook {
            Outlook::Lasting => return None,
            Outlook::Unreachable if !self.has_answered => return None,
            Outlook::Unreachable | Outlook::Passing => backoff,
            Outlook::Wait(asked) => asked.max(backoff),
        };
        self.has_answered = true;
        self.fruitless += 1;
        self.waited = self.waited.saturating_add(wait);
        (self.fruitless <= MAX_FRUITLESS_RETRIES && self.waited <= MAX_WAIT).then_some(wait)
    }
}
