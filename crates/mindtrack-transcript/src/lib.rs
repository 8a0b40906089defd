//! Transcripts, captions and articles as people save them, read into a document.
