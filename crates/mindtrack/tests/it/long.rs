//! Long texts and long batches are read to their end, and what is past the limits is refused.

use std::cell::Cell;

use mindtrack::Preset::{Paper, Tuned};
use mindtrack::chunk::MAX_SENTENCE_WORDS;
use mindtrack::{Document, Error, Head, Input, MAX_DOCUMENT_BYTES, MAX_HEATMAP_TOKENS, Turn};

use crate::commands::{ALL, Command, DEFAULT};
use crate::{engine, fixture, tuned_map};

/// At least so many words of the article, over and over.
fn prose(words: usize) -> String {
    let article = std::fs::read_to_string(fixture("article.md")).unwrap() + "\n";
    article.repeat(words.div_ceil(article.split_whitespace().count()))
}

#[test]
fn words_without_punctuation_are_cut_into_bounded_sentences() {
    let prose = prose(5000).to_lowercase();
    let words: Vec<_> = prose
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .take(5000)
        .collect();
    let text = words.join(" ");
    let map = tuned_map(&text);
    let lengths: Vec<_> =
        (0..map.sentences.len()).map(|at| map.sentence_text(at).split(' ').count()).collect();
    assert_eq!(lengths.iter().sum::<usize>(), 5000);
    assert!(lengths.iter().all(|&length| length <= MAX_SENTENCE_WORDS));
    assert_eq!(map.mentions.last().unwrap().sentence, map.sentences.len() - 1);

    let start = words[..1000].join(" ");
    DEFAULT.assert(&ALL, &start, |found| {
        found.iter().flat_map(|phrase| &phrase.spans).any(|span| span.end > start.len() - 200)
    });
}

#[test]
fn a_thesis_is_read_to_its_last_sentence() {
    let ending = "The zeppelin needs helium.";
    let reaches_the_end =
        |found: &[mindtrack::Keyphrase]| found.iter().any(|phrase| phrase.key == "zeppelin");
    for (words, commands) in [
        (25_000, &[Command::Map(Tuned), Command::Topics][..]),
        (1500, &[Command::Keyphrases(Tuned), Command::Keyphrases(Paper), Command::Map(Paper)]),
    ] {
        for &command in commands {
            assert!(
                reaches_the_end(&DEFAULT.phrases(command, prose(words) + ending).unwrap()),
                "{command:?}"
            );
        }
    }
}

#[test]
fn a_batch_draws_its_documents_as_it_goes() {
    const COUNT: usize = 10_000;
    let (engine, drawn) = (crate::builder(Tuned).threads(2).build().unwrap(), Cell::new(0));
    let text = |number: usize| format!("The pump in hall {number} failed during the night shift.");
    let documents = || (0..COUNT).inspect(|&number| drawn.set(number + 1)).map(text);
    let assert_streamed = |texts: &mut dyn Iterator<Item = String>, count: usize| {
        let checked = texts.take(count).enumerate().inspect(|(number, found)| {
            assert_eq!(*found, text(*number));
            assert!(drawn.get() - number < 1000, "{} drawn for {number}", drawn.get());
        });
        assert_eq!(checked.count(), count);
    };
    assert_streamed(
        &mut engine.topics_batch(documents(), 3).map(|found| found.unwrap().text),
        COUNT,
    );
    assert_streamed(
        &mut engine.keyphrases_batch(documents(), 3).map(|found| found.unwrap().text),
        40,
    );
    assert_streamed(&mut engine.map_batch(documents()).map(|found| found.unwrap().text), 40);
}

#[test]
fn a_text_past_the_limit_is_refused_with_the_limit() {
    let text = "a".repeat(MAX_DOCUMENT_BYTES + 1);
    let (document, mut tracker) = (Document::from_text(&text), engine(Tuned).tracker());
    let mut errors = Vec::from(ALL.map(|command| DEFAULT.phrases(command, &document).unwrap_err()));
    errors.push(engine(Paper).heatmap(&text, Head::new(1, 1), true).unwrap_err());
    errors.push(tracker.push(Turn::written(text)).unwrap_err());
    for error in errors {
        assert!(
            matches!(error, Error::TooLong { .. })
                && error.to_string().contains(&MAX_DOCUMENT_BYTES.to_string()),
            "{error}"
        );
    }
    assert_eq!(tracker.push(Turn::written("The pump failed.")).unwrap().turn, 0);
}

#[test]
fn an_endless_stream_is_refused() {
    assert!(matches!(Input::from_reader(std::io::repeat(b'a'), "-"), Err(Error::Transcript(_))));
}

#[test]
fn a_heatmap_shows_the_start_of_a_long_text() {
    for padded in [true, false] {
        let heatmap = engine(Paper).heatmap(&prose(1), Head::new(2, 1), padded).unwrap();
        assert_eq!(heatmap.weights.dim(), (MAX_HEATMAP_TOKENS, heatmap.tokens.len()));
        assert_eq!(heatmap.tokens[0] == ".", padded);
        assert!(heatmap.weights.rows().into_iter().all(|row| (row.sum() - 1.0).abs() < 1e-4));
    }
    assert!(engine(Paper).heatmap(" ", Head::new(2, 1), false).unwrap().weights.is_empty());
}
