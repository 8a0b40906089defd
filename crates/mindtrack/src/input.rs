//! Files as people save them.

use std::io::Read;
use std::path::Path;

use mindtrack_core::{Document, InvalidMap, SCHEMA, TopicMap};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::{Error, Result};

/// Reads an article, a transcript or a caption file. A saved map gives its text.
pub fn read(path: impl AsRef<Path>) -> Result<Document> {
    Input::open(path).map(Input::into_document)
}

/// What a file holds.
#[derive(Debug, Clone, PartialEq)]
pub enum Input {
    /// Text to work on.
    Document(Document),
    /// A map that was saved as JSON, which draws again without the model.
    Map(TopicMap),
}

/// What tells a saved map from other JSON, in any release.
#[derive(Deserialize)]
struct MapMarks {
    schema: u32,
    #[serde(rename = "nodes")]
    _nodes: IgnoredAny,
}

/// A saved map is some ten times as long as its text, and may have this many bytes.
const MAX_MAP_BYTES: usize = 2 << 30;

/// Whether `schema` is among the first keys, as mindtrack writes it.
fn opens_a_map(bytes: &[u8]) -> bool {
    const KEY: &[u8] = b"\"schema\"";
    bytes.windows(KEY.len()).take(1024).any(|window| window == KEY)
}

impl Input {
    /// Reads the file at `path`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let file = std::fs::File::open(path)
            .map_err(|source| Error::Read { path: path.into(), source })?;
        Self::from_reader(file, path)
    }

    /// Reads a stream to its end. `name` is for messages, and its extension hints at the format.
    pub fn from_reader(reader: impl Read, name: impl AsRef<Path>) -> Result<Self> {
        let (name, mut bytes) = (name.as_ref(), Vec::new());
        // One byte past the limit is enough to be refused, so an endless stream ends too.
        let mut limited = reader.take(mindtrack_transcript::MAX_BYTES as u64 + 1);
        let unreadable = |source| Error::Read { path: name.into(), source };
        limited.read_to_end(&mut bytes).map_err(unreadable)?;
        if limited.limit() == 0 && opens_a_map(&bytes) {
            limited.set_limit((MAX_MAP_BYTES - bytes.len()) as u64);
            limited.read_to_end(&mut bytes).map_err(unreadable)?;
        }
        if let Ok(text) = mindtrack_transcript::decode(&bytes)
            && let Ok(MapMarks { schema, .. }) = serde_json::from_str(&text)
        {
            if schema != SCHEMA {
                return Err(InvalidMap::Schema(schema).into());
            }
            let map: TopicMap = serde_json::from_str(&text).map_err(Error::MapJson)?;
            map.validate()?;
            return Ok(Self::Map(map));
        }
        Ok(Self::Document(mindtrack_transcript::read(&bytes, Some(name))?))
    }

    /// The document, or the text of the map.
    pub fn into_document(self) -> Document {
        match self {
            Self::Document(document) => document,
            Self::Map(map) => Document::from_text(map.text),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_map_opens_though_it_is_longer_than_any_transcript() {
        let map =
            TopicMap { text: "x".repeat(mindtrack_transcript::MAX_BYTES), ..TopicMap::default() };
        let json = serde_json::to_vec(&map).unwrap();
        assert!(Input::from_reader(&json[..], "map.json").unwrap() == Input::Map(map));
    }
}
