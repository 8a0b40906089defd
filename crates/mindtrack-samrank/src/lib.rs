//! SAMRank's token and phrase scores from attention.
