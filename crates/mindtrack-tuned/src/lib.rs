//! Small fitted scorers that read many of GPT-2's attention heads.
