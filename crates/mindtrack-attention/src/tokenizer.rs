//! GPT-2's byte-level byte-pair encoding, read from `tokenizer.json`.
//!
//! The tests hold it equal to the crate tokenizers, which takes longer to load than the layers do,
//! and longer to build than the rest of this crate. Added tokens such as `<|endoftext|>` are text
//! like any other.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::path::Path;

use mindtrack_core::Span;
use mindtrack_core::attention::{ModelError, Token};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

const CONTRACTIONS: [&str; 7] = ["'s", "'t", "'re", "'ve", "'m", "'ll", "'d"];

#[derive(Deserialize)]
struct File<'a> {
    normalizer: Option<IgnoredAny>,
    pre_tokenizer: PreTokenizer,
    #[serde(borrow)]
    model: Bpe<'a>,
}

#[derive(Deserialize)]
#[serde(tag = "type")]
enum PreTokenizer {
    ByteLevel,
}

#[derive(Deserialize)]
struct Bpe<'a> {
    #[serde(borrow)]
    vocab: FxHashMap<Text<'a>, u32>,
    /// Each is `"a b"` in older files, and `["a", "b"]` in newer ones.
    #[serde(borrow)]
    merges: Vec<&'a RawValue>,
}

/// Borrowed from the file unless it has escapes.
#[derive(Deserialize, PartialEq, Eq, Hash)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

pub(crate) struct Tokenizer {
    /// The token of each byte.
    bytes: Vec<u32>,
    /// The rank of each pair that merges, and the token that it becomes.
    merges: FxHashMap<(u32, u32), (u32, u32)>,
}

impl Tokenizer {
    pub fn read(path: &Path) -> Result<Self, ModelError> {
        let json = std::fs::read_to_string(path)?;
        let File { normalizer, pre_tokenizer: PreTokenizer::ByteLevel, model } =
            serde_json::from_str(&json)?;
        if normalizer.is_some() {
            return Err("it has a normalizer, which GPT-2's tokeniser does not".into());
        }
        let id = |text: &str| {
            let id = model.vocab.get(&Text(text.into())).copied();
            id.ok_or_else(|| format!("its vocabulary lacks {text:?}"))
        };
        let bytes =
            byte_letters().map(|letter| id(&letter.to_string())).collect::<Result<_, _>>()?;
        let mut merges = FxHashMap::with_capacity_and_hasher(model.merges.len(), <_>::default());
        for (rank, merge) in (0..).zip(&model.merges) {
            let mut add = |left: &str, right: &str| -> Result<_, String> {
                Ok(merges.insert((id(left)?, id(right)?), (rank, id(&[left, right].concat())?)))
            };
            if merge.get().starts_with('[') {
                let [Text(left), Text(right)] = serde_json::from_str(merge.get())?;
                add(&left, &right)?;
            } else {
                let Text(both) = serde_json::from_str(merge.get())?;
                let (left, right) = both.split_once(' ').ok_or("a merge is not a pair")?;
                add(left, right)?;
            }
        }
        Ok(Self { bytes, merges })
    }

    pub fn tokenize(&self, text: &str) -> Vec<Token> {
        let (mut tokens, mut start) = (Vec::new(), 0);
        while start < text.len() {
            let word = &text.as_bytes()[start..][..first_word_length(&text[start..])];
            for (id, length) in self.merge(word) {
                let span = Span::new(
                    text.floor_char_boundary(start),
                    text.ceil_char_boundary(start + length),
                );
                tokens.push(Token { id, span });
                start += length;
            }
        }
        tokens
    }

    /// A word's tokens and their lengths, by merging the pair of the lowest rank again and again.
    fn merge(&self, word: &[u8]) -> impl Iterator<Item = (u32, usize)> {
        // A token stands at its first byte, and its other bytes have the length 0.
        let mut tokens: Vec<_> =
            word.iter().map(|&byte| (self.bytes[usize::from(byte)], 1)).collect();
        let pair_at = |tokens: &[(u32, usize)], at: usize| {
            let (left, length) = Some(tokens[at]).filter(|&(_, length)| length > 0)?;
            let &(rank, merged) = self.merges.get(&(left, tokens.get(at + length)?.0))?;
            Some(Reverse((rank, at, merged)))
        };
        let mut pairs: BinaryHeap<_> =
            (0..word.len()).filter_map(|at| pair_at(&tokens, at)).collect();
        while let Some(pair @ Reverse((_, at, merged))) = pairs.pop() {
            // An earlier merge may have taken either half.
            if pair_at(&tokens, at) == Some(pair) {
                let right = at + tokens[at].1;
                tokens[at] = (merged, tokens[at].1 + std::mem::take(&mut tokens[right].1));
                let before = tokens[..at].iter().rposition(|&(_, length)| length > 0);
                pairs.extend(before.into_iter().chain([at]).filter_map(|at| pair_at(&tokens, at)));
            }
        }
        tokens.into_iter().filter(|&(_, length)| length > 0)
    }
}

/// The letter that stands for each byte in the vocabulary: itself if it is printable.
fn byte_letters() -> impl Iterator<Item = char> {
    let mut spare = '\u{100}'..;
    (0..=u8::MAX).filter_map(move |byte| match byte {
        b'!'..=b'~' | 0xa1..=0xac | 0xae..=0xff => Some(byte.into()),
        _ => spare.next(),
    })
}

#[derive(PartialEq)]
enum Class {
    Letter,
    Number,
    Space,
    Other,
}

fn class(character: char) -> Class {
    match character.general_category_group() {
        GeneralCategoryGroup::Letter => Class::Letter,
        GeneralCategoryGroup::Number => Class::Number,
        _ if character.is_whitespace() => Class::Space,
        _ => Class::Other,
    }
}

/// No token reaches beyond a word: a contraction, or a run of one class after at most one space.
fn first_word_length(text: &str) -> usize {
    if let Some(contraction) = CONTRACTIONS.iter().find(|ending| text.starts_with(**ending)) {
        return contraction.len();
    }
    let run = text.strip_prefix(' ').unwrap_or(text);
    let kind = run.chars().next().map_or(Class::Space, class);
    let length = text.len() - run.trim_start_matches(|next| class(next) == kind).len();
    if kind != Class::Space || length == text.len() {
        return length;
    }
    // The last space of several is left for the word that follows.
    Some(text.floor_char_boundary(length - 1)).filter(|&shorter| shorter > 0).unwrap_or(length)
}
