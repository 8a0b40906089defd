//! English sentences, word classes and candidate phrases from grammars over tags.
