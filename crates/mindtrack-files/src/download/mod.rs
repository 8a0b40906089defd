//! Downloads a source, checks it and unpacks it.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use flate2::read::GzDecoder;

use self::client::Client;
use self::transfer::Transfer;
use crate::checksum;
use crate::model::{Packing, Source};
use crate::store::Writer;

mod client;
mod retry;
#[cfg(test)]
mod tests;
mod transfer;

const MAX_ARCHIVE_BYTES: u64 = 64 << 20;

/// `report` takes the bytes so far, and the total. What arrived before a failure of the network
/// stays on disk, for the next call to go on from.
pub(crate) fn download(
    writer: &Writer<'_>,
    source: &Source,
    token: Option<&str>,
    report: &dyn Fn(u64, Option<u64>),
    sleep: fn(Duration),
) -> io::Result<()> {
    let path = &writer.partial(source.file_name());
    let bytes = match source.packing {
        Packing::Plain => source.parts[0].bytes.clone(),
        Packing::Gzip | Packing::TarGz { .. } => 1..=MAX_ARCHIVE_BYTES,
    };
    let client = Client::new(&source.url, token)?;
    let mut transfer = Transfer { client, path, bytes, report, sleep, is_resumed: false };
    let mut may_start_again = true;
    loop {
        transfer.complete()?;
        let result = unpack(path, source, writer);
        let _ = fs::remove_file(path);
        match result {
            Err(error) if transfer.is_resumed && may_start_again => {
                log::warn!("a resumed download went wrong: {error}; starting it again");
                may_start_again = false;
            }
            _ => return result,
        }
    }
}

fn unpack(download: &Path, source: &Source, writer: &Writer<'_>) -> io::Result<()> {
    match source.packing {
        Packing::Plain => writer.accept(&source.parts[0]),
        Packing::Gzip => writer.put(&source.parts[0], GzDecoder::new(File::open(download)?)),
        Packing::TarGz { folder, sha256 } => {
            if checksum::sha256(download)? != sha256 {
                return Err(invalid("the archive has the wrong SHA-256".into()));
            }
            let mut wanted: Vec<_> = source.parts.iter().collect();
            for entry in tar::Archive::new(GzDecoder::new(File::open(download)?)).entries()? {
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

fn invalid(message: String) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, message)
}
