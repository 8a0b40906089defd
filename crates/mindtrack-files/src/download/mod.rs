//! Downloads a source, checks it and unpacks it.

use std::io::{self, BufReader, ErrorKind, Read};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use flate2::read::GzDecoder;
use ring::digest;
use ureq::tls::{RootCerts, TlsConfig};

use crate::model::{Packing, Source};
use crate::store::{Store, Writer};
use crate::{Error, Progress};

#[cfg(test)]
mod tests;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);
/// Long, because a caching proxy may take in the whole file before it sends the first byte.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(180);
const MAX_ARCHIVE_BYTES: u64 = 64 << 20;
const BUFFER_BYTES: usize = 1 << 18;

pub(crate) fn download(
    store: &Store,
    source: &Source,
    report: &dyn Fn(Progress<'_>),
) -> Result<(), Error> {
    let writer = store.writer()?;
    if store.lacks(source)?.is_none() {
        return Ok(()); // Whoever held the lock has done it.
    }
    let (model, url) = (store.model, &source.url);
    log::info!("downloading {model} from {url} to {}", store.folder.display());
    let failed =
        |source| Error::Download { model, url: url.clone(), folder: store.folder.clone(), source };

    let body = agent().get(url).call().map_err(|error| failed(error.into_io()))?.into_body();
    let file = url.rsplit('/').next().unwrap_or(url);
    let progress = Progress { model, file, bytes: 0, total: body.content_length() };
    report(progress);
    let body = Checked {
        body: body.into_reader(),
        digest: digest::Context::new(&digest::SHA256),
        sha256: source.sha256,
        progress,
        report,
    };
    unpack(BufReader::with_capacity(BUFFER_BYTES, body), source, &writer).map_err(failed)
}

fn agent() -> ureq::Agent {
    #[allow(deprecated, reason = "ring builds quickly, and public files need no post-quantum keys")]
    let crypto = Arc::new(rustls::crypto::ring::default_provider());
    // The system's roots, so that a company's own proxy is trusted as it is by other programs.
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(crypto)
        .build();
    ureq::Agent::config_builder()
        .tls_config(tls)
        .user_agent(concat!("mindtrack/", env!("CARGO_PKG_VERSION")))
        .timeout_resolve(Some(CONNECT_TIMEOUT))
        .timeout_connect(Some(CONNECT_TIMEOUT))
        .timeout_per_read(Some(SILENCE_TIMEOUT))
        .build()
        .into()
}

fn unpack(body: impl Read, source: &Source, writer: &Writer<'_>) -> io::Result<()> {
    match source.packing {
        Packing::Plain => writer.put(&source.parts[0], body),
        Packing::Gzip => writer.put(&source.parts[0], GzDecoder::new(&*read_archive(body)?)),
        Packing::TarGz { folder } => {
            let archive = read_archive(body)?;
            let mut wanted: Vec<_> = source.parts.iter().collect();
            for entry in tar::Archive::new(GzDecoder::new(&*archive)).entries()? {
                let entry = entry?;
                let path = entry.path()?;
                let found = wanted.iter().position(|p| Path::new(folder).join(p.name) == path);
                if let Some(index) = found {
                    writer.put(wanted.swap_remove(index), entry)?;
                }
            }
            match wanted.first() {
                Some(part) => Err(invalid(format!("the archive holds no {}", part.name))),
                None => Ok(()),
            }
        }
    }
}

/// Reads to the end, so that the hash is checked before anything is unpacked.
fn read_archive(body: impl Read) -> io::Result<Vec<u8>> {
    let mut archive = Vec::new();
    if body.take(MAX_ARCHIVE_BYTES + 1).read_to_end(&mut archive)? as u64 > MAX_ARCHIVE_BYTES {
        return Err(invalid("the archive is too long".into()));
    }
    Ok(archive)
}

fn invalid(message: String) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, message)
}

/// A body that reports its progress, and that fails instead of ending if its hash is wrong.
struct Checked<'a, R> {
    body: R,
    digest: digest::Context,
    sha256: Option<&'a str>,
    progress: Progress<'a>,
    report: &'a dyn Fn(Progress<'_>),
}

impl<R: Read> Read for Checked<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.body.read(buffer)?;
        if count > 0 {
            self.digest.update(&buffer[..count]);
            self.progress.bytes += count as u64;
            (self.report)(self.progress);
        } else if let Some(expected) = self.sha256.filter(|_| !buffer.is_empty()) {
            let found = hex(self.digest.clone().finish());
            if found != expected {
                return Err(invalid(format!("its SHA-256 is {found}, but should be {expected}")));
            }
        }
        Ok(count)
    }
}

fn hex(digest: digest::Digest) -> String {
    digest.as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
}
