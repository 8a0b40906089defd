//! Segments of a conversation, their labels and key sentences, and the overview of a topic map.
