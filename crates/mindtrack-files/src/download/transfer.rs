//! Brings the rest of a download into a file, over as many connections as it takes.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use ureq::http::StatusCode;

use super::client::Client;
use super::retry::{Failure, Retries};

const BUFFER_BYTES: usize = 1 << 18;

pub(super) struct Transfer<'a> {
    pub client: Client,
    pub path: &'a Path,
    /// The sizes that the whole download can have. Whether it is right is checked afterwards.
    pub bytes: RangeInclusive<u64>,
    /// Takes the bytes so far, and the total.
    pub report: &'a dyn Fn(u64, Option<u64>),
    pub sleep: fn(Duration),
    /// Whether the file holds bytes from before the last response.
    pub is_resumed: bool,
}

impl Transfer<'_> {
    pub fn complete(&mut self) -> io::Result<()> {
        let mut retries = Retries::default();
        while let Err(failure) = self.attempt() {
            let Some(wait) = retries.next_wait(&failure, self.bytes_on_disk()) else {
                return Err(failure.cause);
            };
            log::warn!("download interrupted: {}; retrying in {} s", failure.cause, wait.as_secs());
            (self.sleep)(wait);
        }
        Ok(())
    }

    fn bytes_on_disk(&self) -> u64 {
        fs::metadata(self.path).map_or(0, |file| file.len())
    }

    fn attempt(&mut self) -> Result<(), Failure> {
        let held = self.bytes_on_disk();
        let response = self.client.get(held).map_err(Failure::of_request)?;
        let status = response.status();
        let start = match status {
            StatusCode::OK => 0,
            StatusCode::PARTIAL_CONTENT => held,
            StatusCode::RANGE_NOT_SATISFIABLE if held > 0 => {
                self.is_resumed = true;
                return Ok(()); // Nothing lies beyond what is held.
            }
            _ => return Err(Failure::of_status(status, response.headers())),
        };
        self.is_resumed = start > 0;
        let body = response.into_body();
        let total = body.content_length().map(|rest| start.saturating_add(rest));
        let bytes = self.write_from(start, body.into_reader(), total)?;
        // ureq notices a cut only in a body of known length, and a server may send half a range.
        let may_be_cut = total.is_none() || status == StatusCode::PARTIAL_CONTENT;
        if may_be_cut && bytes < *self.bytes.start() {
            let cause = io::Error::new(ErrorKind::UnexpectedEof, "the response ended early");
            return Err(Failure::passing(cause));
        }
        Ok(())
    }

    /// Returns the size of the file.
    fn write_from(&self, start: u64, body: impl Read, total: Option<u64>) -> Result<u64, Failure> {
        let file = match start {
            0 => File::create(self.path),
            _ => File::options().append(true).open(self.path),
        };
        let mut file = file.map_err(Failure::lasting)?;
        let mut body = body.take((self.bytes.end() + 1).saturating_sub(start));
        let mut buffer = vec![0; BUFFER_BYTES];
        let mut bytes = start;
        (self.report)(0, total);
        loop {
            let count = body.read(&mut buffer).map_err(Failure::passing)?;
            if count == 0 {
                return Ok(bytes);
            }
            file.write_all(&buffer[..count]).map_err(Failure::lasting)?;
            bytes += count as u64;
            (self.report)(bytes, total);
        }
    }
}
