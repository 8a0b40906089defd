use mindtrack_core::Turn;
use mindtrack_transcript::read_line;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::turns_of;
use crate::word::{docx, paragraphs};

pub const NAMES: &[&str] = &["", "a.md", "a.vtt", "a.json", "a.csv"];

pub fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() }
}

/// Up to `most` of the pieces that the formats are made of, in any order.
pub fn soup(most: usize) -> impl Strategy<Value = String> {
    let pieces = "\n|\n|\n\n|\r| | |\t|WEBVTT|NOTE|1|00:01.000 --> 00:02.000\n|0:03|99:59:59,999|-->|12:00 PM|\
        Ana|Ana: |Raj  0:09\n|:|：|<v Ana>|</v>|<00:00:01.500>|<999:00:01.500>|<|>|>>|&amp;|&#xD800;|&|[|]|(|)|*|**|♪|\
        [music]|{\\an8}|{|}|\"text\":|\"|# |- |```|---|<!--|<p>|.|...|—|word|Word.|é|李|\u{a0}|\u{feff}";
    let piece = prop_oneof![
        8 => select(pieces.split('|').collect::<Vec<_>>()).prop_map(String::from),
        1 => any::<char>().prop_map(String::from),
    ];
    prop::collection::vec(piece, 0..=most).prop_map(|pieces| pieces.concat())
}

/// Who speaks each cue, the silence before it, and its words, of which no two are alike.
fn conversation() -> impl Strategy<Value = Vec<(&'static str, u32, String)>> {
    let word = (select(&["w", "w", "W"][..]), select(&["", "", "", ",", ".", "?", "..."][..]));
    let cue = (
        select(&["Ana", "Souza, Raj (Guest)", "MEI"][..]),
        0..4u32,
        prop::collection::vec(word, 1..20),
    );
    prop::collection::vec(cue, 1..20).prop_map(|cues| {
        let mut numbers = 0..;
        let mut spell = |(letter, mark)| format!("{letter}x{}{mark}", numbers.next().unwrap());
        // Twice over, since a name that is never repeated may rightly be taken for prose.
        let cues = cues.iter().chain(&cues).cloned();
        cues.map(|(name, silence, words)| {
            (name, silence, words.into_iter().map(&mut spell).collect::<Vec<_>>().join(" "))
        })
        .collect()
    })
}

fn words_of<'a>(speaker: &str, turns: impl Iterator<Item = (&'a str, &'a str)>) -> Vec<&'a str> {
    let texts = turns.filter(|(name, _)| *name == speaker).map(|(_, text)| text);
    texts
        .flat_map(|text| text.split(|c: char| !c.is_alphanumeric()))
        .filter(|word| !word.is_empty())
        .collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_text_panics_or_depends_on_its_line_ends(
        start in select(&["", "WEBVTT\n\n00:00.000 --> 00:01.000\n", "Ana: One.\nAna: "][..]),
        text in soup(60),
        name in select(NAMES),
    ) {
        let text = format!("{start}{text}");
        text.lines().for_each(|line| drop(read_line(line)));
        let text = text.replace(['\r', '\0'], "\n");
        let read = |text: &str| turns_of(text, name).map_err(|error| error.to_string());
        let turns = read(&text);
        prop_assert_eq!(&turns, &read(&text.replace('\n', "\r\n")));
        for turn in turns.unwrap_or_default() {
            prop_assert!(!turn.text.is_empty() && turn.seconds.is_none_or(|seconds| seconds >= 0.0));
        }
    }

    #[test]
    fn a_damaged_word_file_is_refused_or_read_whole(changes in prop::collection::vec(any::<(Index, u8)>(), 1..4)) {
        let mut bytes = docx(&paragraphs(&["Ana  0:03\nHello.", "Raj  0:05\nHi."]));
        let whole = turns_of(&bytes, "").unwrap();
        for (index, byte) in changes {
            *index.get_mut(&mut bytes) = byte;
        }
        if let Ok(turns) = turns_of(&bytes, "") {
            prop_assert_eq!(turns, whole);
        }
    }

    #[test]
    fn every_word_is_read_once_in_order_and_with_its_speaker(
        cues in conversation(),
        form in select(&[
            "START.000 --> END.000\n<v NAME>TEXT</v>\n\n",
            "7\n00:START,000 --> 00:END,000\nNAME: TEXT\n\n",
            "NAME: TEXT\n",
            "[START] NAME: TEXT\n",
            "NAME  START\nTEXT\n\n",
            "{\"start\": \"START\", \"end\": \"END\", \"speaker\": \"NAME\", \"text\": \"TEXT\"}\n",
        ][..]),
    ) {
        let time = |seconds: u32| format!("{:02}:{:02}", seconds / 60, seconds % 60);
        let (mut file, mut now) = (String::new(), 0);
        for (name, silence, text) in &cues {
            let cue = form.replace("START", &time(now + silence)).replace("END", &time(now + silence + 2));
            file += &cue.replace("NAME", name).replace("TEXT", text);
            now += silence + 2;
        }
        let turns = turns_of(&file, "").unwrap();
        let found = || turns.iter().map(|turn| (turn.speaker.as_deref().unwrap(), turn.text.as_str()));
        for (speaker, ..) in &cues {
            let said = cues.iter().map(|(name, _, text)| (*name, text.as_str()));
            prop_assert_eq!(words_of(speaker, found()), words_of(speaker, said));
        }
    }

    #[test]
    fn saved_turns_are_read_back_exactly(
        turns in prop::collection::vec(
            (prop::option::of(soup(60)), soup(60), prop::option::of((0..100_000_000).prop_map(|ms| f64::from(ms) / 1e3)), any::<bool>(), prop::option::of(1..7u8))
                .prop_map(|(speaker, text, seconds, heading, level)| Turn { speaker, text, seconds, heading, level }),
            0..4,
        ),
    ) {
        let lines: Vec<_> = turns.iter().map(|turn| serde_json::to_string(turn).unwrap()).collect();
        prop_assert_eq!(&turns_of(lines.join("\n"), "").unwrap(), &turns);
        prop_assert_eq!(&turns_of(serde_json::to_string_pretty(&turns).unwrap(), "").unwrap(), &turns);
        prop_assert_eq!(lines.iter().filter_map(|line| read_line(line).unwrap()).collect::<Vec<_>>(), turns);
    }
}
