//! The cache of quantised layers changes nothing but the time to start.

use std::fs;
use std::path::{Path, PathBuf};

use mindtrack_attention::{Gpt2, Options, Precision};
use mindtrack_core::attention::{Head, Readout};

use crate::{FOLDER, STORY, pieces, plan, read, tokens};

fn readouts(checkpoint: &Path, cache: Option<&Path>) -> Vec<Readout> {
    let cache = cache.map(PathBuf::from);
    let options = Options { precision: Precision::Int8, cache, ..Options::default() };
    let model = Gpt2::load_with(checkpoint, &options).unwrap();
    read(&model, &plan([Head::new(2, 1)]), &pieces(&STORY.map(tokens)))
}

fn contents(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

#[test]
fn a_sound_file_is_used_and_any_other_is_made_again() {
    let (cache, wanted) = (tempfile::tempdir().unwrap(), readouts(&FOLDER, None));
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| assert_eq!(readouts(&FOLDER, Some(cache.path())), wanted));
        }
    });
    let files = contents(cache.path());
    assert_eq!(files.len(), 7, "five layers of the first block and two of the second");

    let written = || {
        Vec::from_iter(
            files.iter().map(|(path, _)| fs::metadata(path).unwrap().modified().unwrap()),
        )
    };
    let before = written();
    assert_eq!(readouts(&FOLDER, Some(cache.path())), wanted);
    assert_eq!(written(), before);

    let mut flipped = files[0].1.clone();
    flipped[4096] ^= 1;
    fs::write(&files[0].0, flipped).unwrap();
    fs::write(&files[2].0, vec![0; files[2].1.len()]).unwrap();
    fs::write(&files[3].0, &files[3].1[..100]).unwrap();
    fs::remove_file(&files[4].0).unwrap();
    let twin = files.iter().find(|(_, bytes)| bytes.len() == files[6].1.len()).unwrap();
    fs::write(&files[6].0, &twin.1).unwrap();
    assert_eq!(readouts(&FOLDER, Some(cache.path())), wanted);
    assert!(contents(cache.path()) == files);
}

#[test]
fn a_cache_that_cannot_be_written_is_done_without() {
    // Not even root can make a folder within a file.
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(readouts(&FOLDER, Some(&file.path().join("cache"))), readouts(&FOLDER, None));
}
