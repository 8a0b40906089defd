//! What the examples share. README.md lists them.

use mindtrack::Document;

/// The file named on the command line, or else the article among the fixtures.
pub fn document() -> mindtrack::Result<Document> {
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/article.md");
    mindtrack::read(std::env::args_os().nth(1).unwrap_or(fixture.into()))
}

/// Keeps the code in that page true.
#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct EmbeddingGuide;
