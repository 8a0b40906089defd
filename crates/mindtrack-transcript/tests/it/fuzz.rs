//! Realistic files and grammars, mutated. `PROPTEST_CASES=200000` makes it a real search.

use mindtrack_chunk::Grammar;
use mindtrack_core::{Sentence, Span, Tag, Word};
use mindtrack_transcript::read_line;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::properties::{NAMES, seeded, soup};
use crate::turns_of;
use crate::word::docx;

const FILES: &[&str] = &[
    "WEBVTT - Sync\n\nNOTE saved by a tool\n\nSTYLE\n::cue { color: red }\n\n7c1e/19-0\n\
     00:00:03.214 --> 00:00:06.065 align:start\n<v.loud Souza, Ana>The café &amp; the\nbattery</v>\n\n\
     00:06.203 --> 00:07.608\n<v Raj>Yeah. [coughs]</v> <v Ana>are <i>late</i>.</v>\n",
    "WEBVTT\nKind: captions\n\n00:00.000 --> 00:02.000\n \nso<00:00:00.500><c> we</c>\n\n\
     00:02.000 --> 00:02.010\nso we\n \n\n00:02.010 --> 00:04.000\nso we\nbegin<00:00:03.000><c> now</c>\n",
    "1\n00:00:01,000 --> 00:00:02,500\n{\\an8}- Is it <b>on</b>?\n- ♪ It is. ♪\n\n\
     2\n00:00:03,000 --> 00:00:04,000\n>> ANA: Good (laughs).\n>> RAJ: Très bien…\n",
    "0:00:01.000,0:00:02.000\nthe battery is\n\n0:00:02.900,0:00:04.000\nlate again\n",
    "Weekly sync\nDate: 3 May\n\nAna (she/her)  0:03\nIt is late.\n\n李 Mei  1:00:09\nPity.\n\n\
     Ana (she/her)  1:00:11\nYes.\n\nTranscribed by a tool\n",
    "[11:59 AM] Ana: One.\n[12:01 PM] Raj: Two, *coughs*\nthree.\nAna (12:02 PM): Four.\n\
     **Raj:** Five.\n[Ana] Six.\nNote: seven.\n",
    "[00:00.000 --> 00:02.000] The pump\n[00:02.000 --> 00:04.000] leaks.\n0:05\nIt is old.\n",
    "---\ntitle: Pumps\n---\n# Pumps\n\nA [pump](a.html) *leaks*.  \nOften.<br>\n\n- one\n  1. `two`\n\n\
     > Quoted[^1]\n\n| A | B |\n|---|---|\n| é | 2 |\n\n```sh\nls\n```\n\nValves\n======\n",
    r#"{"text": "One. Two.", "segments": [{"start": 0.5, "end": 2, "speaker": "A", "text": " One",
       "words": [{"word": "One", "start": 0.5}]}, {"start": "00:02", "end": 3e0, "text": "Two\u00e9."}]}"#,
    "3/14/24, 9:25 AM - Ana: One.\n[14 Mar 2024 09:26] Raj: Reacted to \"One.\" with 👍\n09:27 <mei> two\n",
    "speaker,start,end,text\nAna,0,900,\"One,\ntwo.\"\nRaj,900,2000,Three.\n",
    r#"{"transcription": [{"offsets": {"from": 0, "to": 900}, "text": "One."}]}"#,
    r#"{"chunks": [{"timestamp": [0.0, 1.5], "text": "One"}, {"timestamp": [1.5, null], "text": "two."}]}"#,
    "{\"speaker\": \"Ana\", \"text\": \"One.\", \"seconds\": 1.5}\n{\"text\": \"Two\", \"heading\": true}\n",
];

const WORD_BODY: &str = r#"<w:p><w:pPr><w:pStyle w:val="Title"/><w:tabs><w:tab/></w:tabs></w:pPr>
    <w:r><w:t>R&amp;D</w:t></w:r></w:p><w:p><w:r><w:t>Ana  0:03</w:t><w:br/><w:t>Caf&#233;.</w:t></w:r></w:p>
    <w:p><w:r><w:t>Raj  0:09</w:t><w:cr/><w:t><![CDATA[Pity.]]></w:t></w:r></w:p>"#;

const GRAMMARS: &[&str] = &[
    "<ADJ|NOUN|PROPN>*<NOUN|PROPN>|<PRON>",
    "<AUX|VERB>(<ADV|PART>*<AUX|VERB>)*<PART>?(<ADV>?<ADP>+)?|<ADP>+",
    "(<DET>? <.>{1,3}){2,} <NOUN>{2}",
];

const NUMBERS: &[&str] = &["0", "-1", "60", "4294967296", "99999999999999999999", "1e308", "٣"];

/// `seed` with a few stretches cut out, repeated, moved, or overwritten with `pieces` or numbers.
fn mutated(
    seed: impl Strategy<Value = &'static str>,
    pieces: impl Strategy<Value = String>,
) -> impl Strategy<Value = String> {
    let edit = (0..6, any::<[Index; 2]>(), 0..24usize, pieces, select(NUMBERS));
    (seed, prop::collection::vec(edit, 1..6)).prop_map(|(seed, edits)| {
        let mut text = seed.to_owned();
        for (kind, places, length, piece, number) in edits {
            let [here, there] = places.map(|place| {
                let start = text.floor_char_boundary(place.index(text.len() + 1));
                start..text.floor_char_boundary(start + length)
            });
            let (range, new) = match kind {
                0 => (here, String::new()),
                1 => (here.clone(), text[here].repeat(length)),
                2 => (here, text[there].to_owned()),
                3 => (here, piece),
                4 => (here.start..here.start, piece),
                _ => match text[here.start..].find(|c: char| c.is_ascii_digit()) {
                    Some(digit) => (here.start + digit..here.start + digit + 1, number.to_owned()),
                    None => (here.start..text.len(), String::new()),
                },
            };
            text.replace_range(range, &new);
        }
        text
    })
}

/// A file is refused with a reason, or gives turns that can be saved and read back.
fn check(file: &[u8], name: &str) -> Result<(), TestCaseError> {
    match turns_of(file, name) {
        Err(error) => prop_assert!(!error.to_string().is_empty()),
        Ok(turns) => {
            let saved = turns_of(serde_json::to_vec(&turns).unwrap(), "").unwrap();
            prop_assert_eq!(saved.len(), turns.len());
            for (turn, saved) in turns.iter().zip(saved) {
                prop_assert!(turn.seconds.is_none_or(|seconds| seconds >= 0.0), "{turn:?}");
                prop_assert_eq!((&turn.speaker, &turn.text), (&saved.speaker, &saved.text));
            }
        }
    }
    Ok(())
}

#[test]
fn the_seeds_are_valid() {
    for file in FILES.iter().map(|file| file.as_bytes()).chain([&docx(WORD_BODY)[..]]) {
        assert!(!turns_of(file, "").unwrap().is_empty());
    }
    assert!(GRAMMARS.iter().all(|pattern| Grammar::new(pattern).is_ok()));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn files(text in mutated(select(FILES), soup(3)), name in select(NAMES)) {
        check(text.as_bytes(), name)?;
        for turn in text.lines().flat_map(read_line).flatten() {
            prop_assert!(turn.seconds.is_none_or(|seconds| seconds >= 0.0), "{turn:?}");
        }
    }

    #[test]
    fn word_files(body in mutated(Just(WORD_BODY), soup(3))) {
        check(&docx(&body), "")?;
    }

    #[test]
    fn grammars(
        pattern in mutated(select(GRAMMARS), "[<>(){}|*+?,. 0-9é]{1,3}|<NOUN>"),
        tags in prop::collection::vec(select(&Tag::ALL[..]), 1..20),
    ) {
        let words = tags.iter().zip(0..).map(|(&tag, at)| Word { span: Span::new(at, at + 1), tag });
        let sentence = Sentence { span: Span::new(0, tags.len()), turn: 0, words: words.collect() };
        match Grammar::new(&pattern) {
            Err(error) => prop_assert!(!error.to_string().is_empty()),
            Ok(grammar) => {
                let mut end = 0;
                for found in grammar.find(&sentence) {
                    prop_assert!(end <= found.words.start && !found.words.is_empty());
                    prop_assert_eq!(found.span.range(), found.words.clone());
                    end = found.words.end;
                }
            }
        }
    }
}
