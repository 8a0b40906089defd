//! The mindtrack command: topic maps and keyphrases from transcripts and articles.
