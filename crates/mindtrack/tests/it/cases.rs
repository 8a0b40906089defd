//! Kinds of input that break keyphrase and mind-map tools.

use mindtrack::{Error, Format, Input, Keyphrase, Preset, Span, TopicMap, Turn, single_spaced};

use crate::commands::{ALL, Command, DEFAULT, counts, holds};
use crate::{PRESETS, engine, is_near, opening, triples};

#[test]
fn a_text_without_a_subject_gives_an_empty_result() {
    for text in
        ["", " \n\t\r\n", "\u{feff}", "?!", "... --- ***", "🙂", "Yes. Okay.", "Um, yeah. No."]
    {
        DEFAULT.assert(&ALL, text, <[_]>::is_empty);
        let map = engine(Preset::Tuned).map(text).unwrap();
        assert!(Format::ALL.iter().all(|&format| !mindtrack::draw(&map, format).contains("NaN")));
    }
}

#[test]
fn a_lone_candidate_is_the_result() {
    for (text, phrase) in
        [("Batteries", "Batteries"), ("budget", "budget"), ("The turbine stopped.", "turbine")]
    {
        DEFAULT.assert(
            &ALL,
            text,
            |found| matches!(found, [only] if only.text == phrase && only.score > 0.0),
        );
    }
}

/// Whether some phrase holds each word, and no phrase starts or ends within one.
fn keeps_whole(text: &str, words: &[&str], found: &[Keyphrase]) -> bool {
    words.iter().all(|word| {
        let whole = Span::new(0, word.len()).shifted(text.find(word).unwrap());
        let mut spans = found.iter().flat_map(|phrase| &phrase.spans);
        holds(found, word) && spans.all(|span| span.contains(whole) || !span.overlaps(whole))
    })
}

#[test]
fn hyphenated_words_stay_whole() {
    let text = "The self-driving car stopped. COVID-19 delayed the state-of-the-art sensor.";
    DEFAULT.assert(&ALL, text, |found| {
        keeps_whole(text, &["self-driving", "COVID-19", "state-of-the-art"], found)
    });
    let text = "My mother-in-law sent an e-mail about the X-ray.";
    DEFAULT.assert(&ALL, text, |found| {
        keeps_whole(text, &["mother-in-law", "e-mail", "X-ray"], found)
    });
}

#[test]
fn names_with_signs_stay_whole() {
    let outside_the_paper = &ALL[..3];
    let text = "We moved from C++ to Node.js and .NET for the AI work in Q3.";
    DEFAULT.assert(outside_the_paper, text, |found| {
        keeps_whole(text, &["C++", "Node.js", ".NET", "AI", "Q3"], found)
    });
    let text = "AT&T rewrote its billing in C# and tested GPT-4 for R&D.";
    DEFAULT.assert(outside_the_paper, text, |found| {
        keeps_whole(text, &["AT&T", "C#", "GPT-4", "R&D"], found)
    });
}

#[test]
fn singular_and_plural_are_one_phrase_as_written() {
    // SAMRank goes by Porter stems, which know no irregular plural.
    let but_samrank = &ALL[..4];
    for (commands, text, key) in [
        (&ALL[..], "The batteries failed. One battery leaked.", "battery"),
        (&ALL, "A company closed. The companies merged.", "company"),
        (but_samrank, "The children laughed. One child cried.", "child"),
    ] {
        DEFAULT.assert(commands, text, |found| {
            found.len() == 1
                && counts(found, key) == [2]
                && text.contains(&format!(" {} ", found[0].text))
        });
    }
}

#[test]
fn no_phrase_crosses_a_comma_or_a_sentence_end() {
    let text = "We sell apples, pears and plums. Prices rose.";
    DEFAULT.assert(&ALL, text, |found| {
        ["apples", "pears", "plums", "Prices"].iter().all(|word| holds(found, word))
            && !holds(found, ",")
            && !holds(found, ".")
    });
    let text = "We buy steel; copper (wire) prices: tin? Zinc!";
    DEFAULT.assert(&ALL, text, |found| {
        holds(found, "steel") && ![";", "(", ")", ":", "?"].iter().any(|mark| holds(found, mark))
    });
}

#[test]
fn a_heading_and_each_list_item_are_sentences_of_their_own() {
    let text = "Garden tools\n\nSpades need care\n- steel rake\n- water hose\n* leaf blower\n1. seed tray\n2. plant pot";
    let lines: Vec<_> = text.lines().filter(|line| !line.is_empty()).collect();
    for preset in PRESETS {
        let map = engine(preset).map(text).unwrap();
        assert_eq!(Vec::from_iter((0..map.sentences.len()).map(|at| map.sentence_text(at))), lines);
    }
    DEFAULT.assert(&ALL, text, |found| {
        let mut spans = found.iter().flat_map(|phrase| &phrase.spans);
        holds(found, "rake")
            && spans.all(|span| {
                span.of(text).starts_with(char::is_alphabetic) && !span.of(text).contains('\n')
            })
    });
}

/// Breaks lines at spaces and after hyphens, as mail programs do.
fn wrapped(text: &str, columns: usize, newline: &str) -> String {
    let mut lines = vec![String::new()];
    for part in text.split_inclusive([' ', '-']) {
        match lines.last_mut().filter(|line| line.len() + part.len() <= columns) {
            Some(line) => line.push_str(part),
            None => lines.push(part.to_owned()),
        }
    }
    Vec::from_iter(lines.iter().map(|line| line.trim_end())).join(newline)
}

#[test]
fn hard_wrapping_changes_nothing() {
    let text = "The city council has ordered a first fleet of twelve yellow self-driving buses. A self-driving bus needs state-of-the-art sensors. ".to_owned()
        + &single_spaced(&opening("article.md", 400)[1].text);
    let mentions = |map: &TopicMap| {
        Vec::from_iter(
            map.mentions.iter().map(|mention| (mention.node, mention.same_as, mention.source)),
        )
    };
    for wrapped in [wrapped(&text, 72, "\n"), wrapped(&text, 22, "\r\n  ")] {
        assert!(wrapped.contains("self-\n") || wrapped.contains("-\r\n"), "{wrapped}");
        for command in ALL {
            let [plain, found] =
                [&text, &wrapped].map(|text| DEFAULT.phrases(command, text).unwrap());
            let named = |phrases: &[Keyphrase]| {
                Vec::from_iter(
                    phrases.iter().map(|phrase| (phrase.text.clone(), phrase.spans.len())),
                )
            };
            assert_eq!(named(&found), named(&plain), "{command:?}");
            assert!(found.iter().zip(&plain).all(|(a, b)| is_near(a.score, b.score)));
        }
        for preset in PRESETS {
            let [plain, found] = [&text, &wrapped].map(|text| engine(preset).map(text).unwrap());
            assert_eq!((triples(&found), mentions(&found)), (triples(&plain), mentions(&plain)));
        }
    }
}

#[test]
fn a_phrase_is_one_however_it_was_typeset() {
    for (text, key) in [
        (
            "The water infra-\nstructure is old. We replace the water infrastructure.",
            "water infrastructure",
        ),
        ("The ﬁnance oﬃce closed. We called the finance office.", "finance office"),
        ("The cafe\u{301} opened. The café sells bread.", "café"),
    ] {
        DEFAULT.assert(&ALL, text, |found| counts(found, key) == [2]);
    }
}

#[test]
fn addresses_and_special_tokens_are_never_phrases() {
    for opaque in [
        "https://example.org/guide?page=2",
        "www.example.org",
        "ana.lee@example.org",
        "<|endoftext|>",
    ] {
        let text = format!("The manual mentions {opaque} near the diagram. {opaque}");
        DEFAULT.assert(&ALL, &text, |found| {
            let mut spans = found.iter().flat_map(|phrase| &phrase.spans);
            holds(found, "diagram")
                && spans.all(|span| {
                    ["manual", "diagram"].iter().any(|word| span.of(&text).ends_with(word))
                        || span.end <= 19
                })
        });
    }
}

#[test]
fn another_language_is_refused_by_name() {
    for (language, text) in [
        (
            "German",
            "Der Stadtrat hat gestern lange über den neuen Fahrplan beraten, aber die Busse fahren auch im Winter nicht öfter.",
        ),
        ("Thai", "เมื่อวานนี้สภาเมืองประชุมกันเรื่องตารางเดินรถใหม่ แต่รถโดยสารก็ยังไม่ได้วิ่งบ่อยขึ้นในฤดูฝน"),
    ] {
        let refusals = ALL.map(|command| DEFAULT.phrases(command, text).unwrap_err());
        for error in refusals
            .into_iter()
            .chain([engine(Preset::Tuned).tracker().push(Turn::written(text)).unwrap_err()])
        {
            let message = error.to_string();
            assert!(
                matches!(error, Error::NotEnglish(_))
                    && message.contains(language)
                    && message.contains("English"),
                "{message}"
            );
        }
    }
}

#[test]
fn foreign_names_and_short_quotations_are_fine() {
    let text = "Jürgen Müller opened the factory in Łódź, and the workers shouted “wir sind das Volk” and “สวัสดี”.";
    DEFAULT.assert(&ALL, text, |found| holds(found, "Müller") && holds(found, "factory"));
}

#[test]
fn a_concept_with_two_sources_has_one_parent_and_a_cross_link() {
    let text = "The pump needs a filter. The boiler also needs a filter.";
    for preset in PRESETS {
        let map = DEFAULT.of(preset).map(text).unwrap();
        let [pump, boiler, filter] =
            ["pump", "boiler", "filter"].map(|name| map.find(name).unwrap());
        assert_eq!((map.mentions_of(filter).count(), map.nodes[filter].parent), (2, Some(pump)));
        let others: Vec<_> =
            map.cross_links().filter(|edge| edge.to == filter).map(|edge| edge.from).collect();
        assert_eq!(others, [boiler], "{preset}: {:?}", triples(&map));
    }
    DEFAULT.assert(&[Command::Topics], text, |found| counts(found, "filter") == [2]);
}

#[test]
fn a_pdf_or_audio_file_is_named_with_what_to_give_instead() {
    for (name, bytes, kind, advice) in [
        ("notes.txt", &b"%PDF-1.7\n1 0 obj\n<< >>\nendobj\n"[..], "PDF", "pdftotext"),
        ("call.mp3", b"ID3\x04\0\0\0\0\0\0\xff\xfb\x90\x64", "audio", "ranscri"),
        ("-", b"RIFF\x24\0\0\0WAVEfmt \x10\0\0\0", "audio", "ranscri"),
    ] {
        let message = Input::from_reader(bytes, name).unwrap_err().to_string();
        assert!(message.contains(kind) && message.contains(advice), "{message}");
    }
}
