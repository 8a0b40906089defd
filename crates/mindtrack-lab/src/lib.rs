//! Fits, scores and surveys.
