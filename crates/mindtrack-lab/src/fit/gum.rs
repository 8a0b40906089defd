//! The GUM corpus's parses and coreference, and the phrases and links that follow from them.

use std::ops::Range;
use std::path::Path;

use anyhow::{Result, ensure};
use mindtrack::{Document, Span, Turn};
use serde::Deserialize;

use crate::data::{self, Linked};

#[derive(Deserialize)]
struct Record {
    id: String,
    /// Start and end in characters, Penn tag, universal tag, head and relation.
    tokens: Vec<(usize, usize, String, String, i64, String)>,
    mentions: Vec<GoldMention>,
    /// In characters, and who says each.
    sentences: Vec<Span>,
    speakers: Vec<Option<String>>,
}

#[derive(Debug, Deserialize)]
pub struct GoldMention {
    span: Span,
    pub head: usize,
    pub entity: serde_json::Value,
    pub salient: bool,
    #[serde(rename = "type")]
    pub kind: String,
}

pub struct Token {
    pub span: Span,
    pub penn_tag: String,
    pub tag: String,
    head: Option<usize>,
    pub relation: String,
    children: Vec<usize>,
    /// The shortest mention that it heads.
    mention: Option<usize>,
}

/// One text with all its annotation.
pub struct GumText {
    pub gold: Linked,
    pub document: Document,
    pub tokens: Vec<Token>,
    pub mentions: Vec<GoldMention>,
}

pub fn read(folder: &Path) -> Result<Vec<GumText>> {
    let records: Vec<Record> = data::read(&folder.join("parses-train.jsonl"))?;
    let texts = data::read::<Linked>(&folder.join("train.jsonl"))?.into_iter().zip(records);
    // Users bring conversations with their speakers' names, and some without.
    let has_names = [true, true, true, false].into_iter().cycle();
    texts
        .zip(has_names)
        .map(|((gold, record), has_names)| GumText::new(gold, record, has_names))
        .collect()
}

/// The paragraphs of `text` as turns. Each keeps all but one byte of the blank line after it, so
/// that the document's text is the same.
fn with_speakers(text: &str, speaker_at: impl Fn(usize) -> Option<String>) -> Document {
    let starts: Vec<usize> =
        Document::from_text(text).turns().iter().map(|turn| turn.span.start).collect();
    let ends = starts.iter().skip(1).map(|next| next - 1).chain([text.len()]);
    let turn = |(&start, end): (&usize, usize)| Turn {
        speaker: speaker_at(start),
        ..Turn::written(&text[start..end])
    };
    Document::from_turns(starts.iter().zip(ends).map(turn))
}

impl Token {
    fn is(&self, relations: &[&str]) -> bool {
        self.relation.split(':').next().is_some_and(|main| relations.contains(&main))
    }
}

impl GumText {
    fn new(gold: Linked, record: Record, has_names: bool) -> Result<Self> {
        ensure!(
            gold.id == record.id,
            "the parses are not in the order of the links at {}",
            gold.id
        );
        let bytes: Vec<usize> =
            gold.text.char_indices().map(|(byte, _)| byte).chain([gold.text.len()]).collect();
        let document = with_speakers(&gold.text, |byte| {
            let sentence = record.sentences.partition_point(|sentence| bytes[sentence.end] <= byte);
            record.speakers.get(sentence).cloned().flatten().filter(|_| has_names)
        });
        ensure!(
            document.text() == gold.text,
            "blank lines do not part the paragraphs of {}",
            gold.id
        );
        let token =
            |(start, end, penn_tag, tag, head, relation): (usize, usize, _, _, i64, _)| Token {
                span: Span::new(bytes[start], bytes[end]),
                penn_tag,
                tag,
                head: usize::try_from(head).ok(),
                relation,
                children: Vec::new(),
                mention: None,
            };
        let mut tokens: Vec<Token> = record.tokens.into_iter().map(token).collect();
        for child in 0..tokens.len() {
            if let Some(head) = tokens[child].head {
                tokens[head].children.push(child);
            }
        }
        for (number, mention) in record.mentions.iter().enumerate() {
            let headed = &mut tokens[mention.head].mention;
            if headed.is_none_or(|other| mention.span.len() < record.mentions[other].span.len()) {
                *headed = Some(number);
            }
        }
        Ok(Self { gold, document, tokens, mentions: record.mentions })
    }

    fn overlapping(&self, span: Span) -> Range<usize> {
        let start = self.tokens.partition_point(|token| token.span.end <= span.start);
        start..self.tokens.partition_point(|token| token.span.start < span.end).max(start)
    }

    /// The token that stands for a span: the last whose head lies outside it.
    pub fn head_of(&self, span: Span) -> Option<usize> {
        let within = self.overlapping(span);
        let is_head =
            |&token: &usize| self.tokens[token].head.is_none_or(|head| !within.contains(&head));
        let heads = || within.clone().filter(is_head);
        heads().rfind(|&token| !self.tokens[token].is(&["punct", "case"])).or(heads().next_back())
    }

    pub fn mention_headed_by(&self, token: usize) -> Option<&GoldMention> {
        self.tokens[token].mention.map(|mention| &self.mentions[mention])
    }

    fn child(&self, token: usize, relations: &[&str]) -> Option<usize> {
        self.tokens[token].children.iter().copied().find(|&child| self.tokens[child].is(relations))
    }

    /// The entity that a span names, by the number of its first mention. In "Alice is a doctor" the
    /// corpus sees one entity, and a map an edge between two, so "doctor" names none.
    pub fn entity_of(&self, span: Span) -> Option<usize> {
        let is_predicate =
            |head: usize| self.tokens[head].tag != "PRON" && self.child(head, &["cop"]).is_some();
        let mention =
            self.mention_headed_by(self.head_of(span).filter(|&head| !is_predicate(head))?)?;
        self.mentions.iter().position(|first| first.entity == mention.entity)
    }

    /// Whether a noun has named the entity of the mention with this head before.
    pub fn was_named(&self, head: usize) -> bool {
        self.mention_headed_by(head).is_some_and(|mention| {
            let earlier = self
                .mentions
                .iter()
                .filter(|other| other.head < head && other.entity == mention.entity);
            earlier
                .into_iter()
                .any(|other| ["NOUN", "PROPN"].contains(&self.tokens[other.head].tag.as_str()))
        })
    }

    /// For each token, the head of the bare noun phrase that it is in: a noun or pronoun with the
    /// adjectives, numbers and nouns that stand right beside it, and its "no".
    pub fn noun_phrases(&self) -> Vec<Option<usize>> {
        let mut phrases = vec![None; self.tokens.len()];
        for head in (0..self.tokens.len()).filter(|&token| self.heads_a_phrase(token)) {
            let is_inside = |&token: &usize| {
                self.phrase_head(token) == head
                    && (token == head || self.is_part_of_name(token, head))
            };
            let (left, right) = (
                (0..head).rev().take_while(is_inside),
                (head..self.tokens.len()).take_while(is_inside),
            );
            left.chain(right).for_each(|token| phrases[token] = Some(head));
        }
        phrases
    }

    /// Words that count or point belong to a mention, but not to what it is called. "One battery
    /// leaked" picks a battery out, while "it lasts one hour" gives an amount.
    fn is_part_of_name(&self, token: usize, head: usize) -> bool {
        const QUANTIFIERS: &str = "certain few least many more most much other own particular quite \
            really same several so such various very whole";
        let word = self.word(token);
        let is_quantifier =
            self.tokens[token].tag != "PROPN" && QUANTIFIERS.split(' ').any(|known| known == word);
        !(is_quantifier || word == "one" && self.tokens[head].is(&["nsubj"]))
    }

    /// A token in lower case.
    pub fn word(&self, token: usize) -> String {
        self.tokens[token].span.of(&self.gold.text).to_lowercase()
    }

    fn heads_a_phrase(&self, index: usize) -> bool {
        let token = &self.tokens[index];
        let is_pronoun = token.tag == "PRON"
            && !["PRP$", "WP", "WP$", "WDT", "EX"].contains(&token.penn_tag.as_str());
        let is_noun = ["NOUN", "PROPN", "NUM", "SYM"].contains(&token.tag.as_str());
        (is_pronoun || is_noun) && !token.is(&["fixed", "case", "cc", "punct", "dep", "discourse"])
    }

    /// Climbs from a token through the relations that hold within a bare noun phrase.
    fn phrase_head(&self, mut index: usize) -> usize {
        let modifies = |token: &Token| {
            token.is(&["compound", "amod", "nummod", "flat", "goeswith"])
                && token.relation != "compound:prt"
                || token.relation == "nmod:desc"
        };
        while let Some(head) = self.tokens[index].head {
            let token = &self.tokens[index];
            let is_in_modifier = (token.is(&["advmod"]) || token.relation.ends_with(":unmarked"))
                && modifies(&self.tokens[head]);
            let is_negation = token.is(&["det"]) && self.word(index) == "no";
            if !(modifies(token) || is_in_modifier || is_negation || token.penn_tag == "HYPH") {
                break;
            }
            index = head;
        }
        index
    }

    /// What a phrase's head is attached to, and by which word, for the phrases that have no
    /// labelled link: pronouns, numbers and conjuncts.
    pub fn attachment(&self, index: usize) -> Option<(Span, Span)> {
        let token = &self.tokens[index];
        let preposition = self.child(index, &["case"]);
        let (source, relation) = match (self.child(index, &["cop"]), token.head) {
            (Some(copula), _) => (self.subject(index)?, preposition.unwrap_or(copula)),
            (None, Some(verb)) if token.is(&["obj", "iobj", "obl", "xcomp"]) => {
                (self.subject(verb)?, preposition.unwrap_or(verb))
            }
            (None, Some(noun)) if token.relation == "nmod" => (noun, preposition?),
            (None, Some(first)) if token.is(&["conj"]) => {
                let (source, relation) = self.attachment(first)?;
                return Some((source, preposition.map_or(relation, |own| self.tokens[own].span)));
            }
            _ => return None,
        };
        Some((self.tokens[source].span, self.tokens[relation].span))
    }

    fn subject(&self, verb: usize) -> Option<usize> {
        let (token, own) = (&self.tokens[verb], self.child(verb, &["nsubj", "expl"]));
        match own.filter(|&subject| !self.tokens[subject].penn_tag.starts_with('W')) {
            Some(subject) => Some(subject),
            None if token.is(&["acl"]) => token.head,
            None if token.is(&["xcomp"]) => {
                self.child(token.head?, &["obj"]).or_else(|| self.subject(token.head?))
            }
            None if token.is(&["conj", "advcl"]) => self.subject(token.head?),
            None => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// Each word with its tag, the index of its head, and its relation.
    fn parsed(words: &[(&str, &str, i64, &str)]) -> GumText {
        let text = Vec::from_iter(words.iter().map(|word| word.0)).join(" ");
        let mut end = 0;
        let tokens = words.iter().map(|&(word, tag, head, relation)| {
            end += word.len() + 1;
            json!([end - word.len() - 1, end - 1, "", tag, head, relation])
        });
        let record = json!({"id": "", "tokens": Vec::from_iter(tokens), "mentions": [], "sentences": [[0, text.len()]], "speakers": ["Ana"]});
        let gold = serde_json::from_value(json!({"id": "", "text": text, "links": []})).unwrap();
        GumText::new(gold, serde_json::from_value(record).unwrap(), true).unwrap()
    }

    #[test]
    fn a_noun_phrase_has_its_whole_name_and_its_negation_but_no_quantifier() {
        let text = parsed(&[
            ("Ada", "PROPN", 2, "nsubj"),
            ("King", "PROPN", 0, "flat"),
            ("gave", "VERB", -1, "root"),
            ("several", "ADJ", 5, "amod"),
            ("young", "ADJ", 5, "amod"),
            ("clerks", "NOUN", 2, "iobj"),
            ("no", "DET", 8, "det"),
            ("pay", "NOUN", 8, "compound"),
            ("rise", "NOUN", 2, "obj"),
        ]);
        let [ada, clerks, rise] = [0, 5, 8].map(Some);
        assert_eq!(text.noun_phrases(), [ada, ada, None, None, clerks, clerks, rise, rise, rise]);
        assert_eq!(text.document.turns()[0].speaker.as_deref(), Some("Ana"));
    }
}
