//! Small stand-ins for the models, served on loopback.

use std::cell::RefCell;
use std::error::Error as _;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::sync::{Arc, Barrier, Mutex};
use std::thread;

use flate2::{Compression, write::GzEncoder};
use tempfile::TempDir;

use super::*;
use crate::files::tests::files_with;
use crate::model::Part;
use crate::{Error, Files, Model};

mod damage;
mod hub;
mod proxy;
mod retries;

const CONTENT: &[u8] = b"abc";
/// The test vector for "abc" in FIPS 180.
const CONTENT_SHA256: &str = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

thread_local! {
    /// The seconds that this test's downloads would have slept.
    static WAITS: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) };
}

/// A server that gives these responses in turn, and an empty cache to download into.
struct Fixture {
    address: String,
    heads: Arc<Mutex<Vec<Vec<String>>>>,
    cache: TempDir,
    files: Files,
    source: Source,
}

impl Fixture {
    fn serving(responses: impl Into<Vec<Vec<u8>>>) -> Self {
        let responses = responses.into();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        let heads = Arc::new(Mutex::new(Vec::new()));
        let seen = heads.clone();
        thread::spawn(move || {
            for (index, mut stream) in listener.incoming().map(Result::unwrap).enumerate() {
                let head = read_head(&stream);
                seen.lock().unwrap().push(head);
                if let Some(response) = responses.get(index) {
                    let _ = stream.write_all(response);
                }
            }
        });
        let cache = tempfile::tempdir().unwrap();
        let source = Source {
            url: format!("{address}/weights"),
            packing: Packing::Plain,
            parts: vec![part("weights")],
        };
        Self { address, heads, files: files_with(&[]), cache, source }.with(&[])
    }

    fn with(mut self, variables: &[(&str, &str)]) -> Self {
        self.files = files_with(variables).cache(self.cache.path());
        self.files.sleep = |wait| WAITS.with_borrow_mut(|waits| waits.push(wait.as_secs()));
        self
    }

    /// Puts a file in the cache, as an earlier run might have left it.
    fn plant(&self, name: &str, content: &str) {
        write(&self.cache.path().join("gpt2").join(name), content);
    }

    /// One header's value in each request so far, or "" where it was absent.
    fn sent(&self, name: &str) -> Vec<String> {
        let value = |head: &Vec<String>| {
            let mut headers = head.iter().filter_map(|line| line.split_once(": "));
            headers.find(|header| header.0.eq_ignore_ascii_case(name)).map_or("", |h| h.1).into()
        };
        self.heads.lock().unwrap().iter().map(value).collect()
    }

    fn find(&self) -> Result<PathBuf, Error> {
        self.files.find_sources(Model::Gpt2, std::slice::from_ref(&self.source))
    }

    fn fetch(&self) -> Result<PathBuf, Error> {
        self.files.fetch_sources(Model::Gpt2, std::slice::from_ref(&self.source))
    }

    fn requests(&self) -> usize {
        self.heads.lock().unwrap().len()
    }

    fn cached(&self) -> Vec<String> {
        let entries = fs::read_dir(self.cache.path().join("gpt2")).unwrap();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<_> = names.filter(|name| name != ".lock").collect();
        names.sort();
        names
    }
}

fn read_head(stream: &TcpStream) -> Vec<String> {
    BufReader::new(stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect()
}

fn part(name: &'static str) -> Part {
    Part::exactly(name, 3, CONTENT_SHA256)
}

fn write(path: &Path, content: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

fn cause(result: Result<PathBuf, Error>) -> String {
    result.unwrap_err().source().unwrap().to_string()
}

fn status(head: &str) -> Vec<u8> {
    response(&format!("{head}\r\nContent-Length: 0"), b"")
}

fn redirect(location: &str) -> Vec<u8> {
    status(&format!("302 Found\r\nLocation: {location}"))
}

fn response(head: &str, body: &[u8]) -> Vec<u8> {
    [format!("HTTP/1.1 {head}\r\nConnection: close\r\n\r\n").as_bytes(), body].concat()
}

fn ok(body: &[u8]) -> Vec<u8> {
    response(&format!("200 OK\r\nContent-Length: {}", body.len()), body)
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn tar_gz(paths: &[&str]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for path in paths {
        let mut header = tar::Header::new_gnu();
        header.set_size(CONTENT.len() as u64);
        builder.append_data(&mut header, path, CONTENT).unwrap();
    }
    gzip(&builder.into_inner().unwrap())
}

fn weights(folder: Result<PathBuf, Error>) -> Vec<u8> {
    fs::read(folder.unwrap().join("weights")).unwrap()
}

#[test]
fn downloads_once_through_a_redirect_and_reports_it() {
    let mut fixture = Fixture::serving([redirect("/cdn"), ok(CONTENT)]);
    let reports = Arc::new(Mutex::new(Vec::new()));
    let seen = reports.clone();
    fixture.files = fixture.files.on_progress(move |progress| {
        seen.lock().unwrap().push((progress.file.to_owned(), progress.bytes, progress.total));
    });
    assert_eq!(weights(fixture.find()), CONTENT);
    assert_eq!(weights(fixture.find()), CONTENT);
    assert_eq!(weights(fixture.fetch()), CONTENT);
    assert_eq!(fixture.requests(), 2);
    let reports = reports.lock().unwrap();
    assert_eq!(reports.first(), Some(&("weights".into(), 0, Some(3))));
    assert_eq!(reports.last(), Some(&("weights".into(), 3, Some(3))));
}

#[test]
fn a_bad_download_leaves_nothing_and_the_next_one_succeeds() {
    for (bad, cause) in [
        (ok(b"ab"), "too short"),
        (ok(b"abd"), "SHA-256"),
        (ok(b"<html>Please sign in</html>"), "too long"),
        (response("404 Not Found", CONTENT), "404"),
    ] {
        let fixture = Fixture::serving([bad, ok(CONTENT)]);
        let error = fixture.find().unwrap_err();
        assert!(error.to_string().contains(&fixture.source.url), "{error}");
        assert!(error.source().unwrap().to_string().contains(cause), "{error:?}");
        assert_eq!(fixture.cached(), [""; 0]);
        assert_eq!(weights(fixture.find()), CONTENT);
    }
}

/// Each thread opens the lock file for itself, so it contends exactly as a process does.
#[test]
fn callers_that_start_together_share_one_download() {
    let fixture = Fixture::serving([ok(CONTENT)]);
    let start = Barrier::new(8);
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                start.wait();
                assert_eq!(weights(fixture.find()), CONTENT);
            });
        }
    });
    assert_eq!(fixture.requests(), 1);
}

#[test]
fn offline_asks_for_nothing() {
    let mut fixture = Fixture::serving([ok(CONTENT)]);
    fixture.files = fixture.files.offline(true);
    assert!(matches!(fixture.find(), Err(Error::Missing { .. })));
    assert!(matches!(fixture.fetch(), Err(Error::Missing { .. })));
    assert_eq!(fixture.requests(), 0);
}

#[test]
fn a_named_folder_comes_first_and_is_filled_from_the_cache() {
    let mut fixture = Fixture::serving([ok(CONTENT)]);
    let folder = tempfile::tempdir().unwrap();
    fixture.files = fixture.files.folder(folder.path());
    assert_eq!(fixture.find().unwrap(), fixture.cache.path().join("gpt2"));
    assert_eq!(weights(fixture.fetch()), CONTENT);
    assert_eq!(fixture.find().unwrap(), folder.path().join("gpt2"));
    assert_eq!(fixture.requests(), 1);

    fixture.source.parts.push(part("config"));
    let missing = folder.path().join("gpt2/config");
    assert!(matches!(fixture.find(), Err(Error::Missing { path, .. }) if path == missing));
}

#[test]
fn gzip_is_held_to_the_hash_of_what_it_unpacks_to() {
    let good = gzip(CONTENT);
    let bad = [&gzip(b"abd"), &good[..good.len() - 4], &gzip(&[0; 1 << 20]), CONTENT];
    let mut fixture = Fixture::serving(bad.into_iter().chain([&*good]).map(ok).collect::<Vec<_>>());
    fixture.source.url += ".gz";
    fixture.source.packing = Packing::Gzip;
    for _ in bad {
        assert!(matches!(fixture.find(), Err(Error::Download { .. })));
        assert_eq!(fixture.cached(), [""; 0]);
    }
    assert_eq!(weights(fixture.find()), CONTENT);
}

#[test]
fn only_the_wanted_files_of_the_right_archive_are_unpacked() {
    let archive = tar_gz(&["db/README", "db/dict/weights", "db/doc/index", "db/dict/index"]);
    let other = tar_gz(&["db/dict/weights", "db/dict/index"]);
    let mut fixture = Fixture::serving([ok(&other), ok(&archive)]);
    let path = fixture.cache.path().join("archive");
    fs::write(&path, &archive).unwrap();
    let sha256 = checksum::sha256(&path).unwrap().leak();
    fixture.source.url += ".tar.gz";
    fixture.source.packing = Packing::TarGz { folder: "db/dict", sha256 };
    fixture.source.parts.push(part("index"));
    assert!(matches!(fixture.find(), Err(Error::Download { .. })));
    assert_eq!(fixture.cached(), [""; 0]);
    assert_eq!(weights(fixture.find()), CONTENT);
    assert_eq!(fixture.cached(), ["index", "weights"]);
}

#[test]
fn gpt2_comes_from_the_hub_that_the_environment_names() {
    let fixture = Fixture::serving([ok(&[b' '; 665])]);
    let files = files_with(&[("HF_ENDPOINT", &fixture.address)]).cache(fixture.cache.path());
    let error = files.gpt2().unwrap_err();
    assert!(error.source().unwrap().to_string().contains("SHA-256"), "{error:?}");
    assert_eq!(fixture.requests(), 1);
}
