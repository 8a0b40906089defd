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
        limited
            .read_to_end(&mut bytes)
            .map_err(|source| Error::Read { path: name.into(), source })?;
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
