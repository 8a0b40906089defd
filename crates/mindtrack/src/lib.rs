//! Topic maps and keyphrases from conversations and articles, made locally from GPT-2's attention.
