//! A note that a model's files were read whole and found sound.
//!
//! Hashing GPT-2 takes several times as long as starting it. So it is hashed again only when the
//! system says that a file has changed, or where no note can be kept.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use crate::Error;
use crate::model::Source;
use crate::store::Store;

/// Checks the content of the store's files, unless a seal in `seals` shows them unchanged.
pub(crate) fn check(store: &Store, sources: &[Source], seals: Option<&Path>) -> Result<(), Error> {
    // Taken first, so that a change during the hashing breaks the seal.
    let mut state = String::new();
    for part in sources.iter().flat_map(|source| &source.parts) {
        let path = store.folder.join(part.name);
        let file = fs::metadata(&path).map_err(Error::at(&path))?;
        state += &format!("{:?} {} {:?}\n", part.sha256, file.len(), last_change(&file));
    }
    let mut name = DefaultHasher::new();
    store.folder.hash(&mut name);
    let seal = seals.map(|seals| (seals, seals.join(format!("{:016x}.seal", name.finish()))));
    if seal
        .as_ref()
        .is_some_and(|(_, seal)| fs::read(seal).is_ok_and(|old| old == state.as_bytes()))
    {
        return Ok(());
    }
    store.require(sources, "only `mindtrack fetch` adds to that folder")?;
    // A seal that is half written is only a broken one.
    if let Some((seals, seal)) = seal
        && let Err(error) = fs::create_dir_all(seals).and_then(|()| fs::write(&seal, state))
    {
        log::debug!("cannot keep {}: {error}", seal.display());
    }
    Ok(())
}

/// Unlike the time of modification, no copying tool can set this back.
#[cfg(unix)]
fn last_change(file: &fs::Metadata) -> impl std::fmt::Debug {
    use std::os::unix::fs::MetadataExt;
    (file.ino(), file.ctime(), file.ctime_nsec())
}

#[cfg(not(unix))]
fn last_change(file: &fs::Metadata) -> impl std::fmt::Debug {
    file.modified().ok()
}
