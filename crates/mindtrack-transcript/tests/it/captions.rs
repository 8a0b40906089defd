use mindtrack_transcript::Error;

use crate::{check, check_transcript, shown, turns_of};

/// WebVTT from the start, the end and the text of each cue.
fn vtt(cues: &[(f64, f64, &str)]) -> String {
    let time = |seconds: f64| format!("{:02}:{:06.3}", (seconds / 60.0) as u32, seconds % 60.0);
    let cue = |&(start, end, text): &_| format!("\n{} --> {}\n{text}\n", time(start), time(end));
    format!("WEBVTT\n{}", cues.iter().map(cue).collect::<String>())
}

#[test]
fn teams_sentences_are_rejoined_across_cues_and_interjections() {
    let text = "WEBVTT\n\n\
        0b1e52a4-90bd-4f36-8a17-d3b6f04e29c8/7-0\n00:00:01.000 --> 00:00:03.000\n\
        <v Souza, Ana (Guest)>Right,\nthe launch depends on</v>\n\n\
        0b1e52a4-90bd-4f36-8a17-d3b6f04e29c8/9-0\n00:00:02.000 --> 00:00:02.500\n<v Raj>Mm-hmm.</v>\n\n\
        0b1e52a4-90bd-4f36-8a17-d3b6f04e29c8/7-1\n00:00:03.000 --> 00:00:06.000\n\
        <v Souza, Ana (Guest)>Dr. Lee's battery. It ships</v>\n\n\
        0b1e52a4-90bd-4f36-8a17-d3b6f04e29c8/7-2\n00:00:06.000 --> 00:00:07.000\nin May.\n\n\
        0b1e52a4-90bd-4f36-8a17-d3b6f04e29c8/7-3\n00:00:08.000 --> 00:00:09.000\nPricing: that is next.";
    let expected = [
        "Souza, Ana (Guest)@1| Right, the launch depends on Dr. Lee's battery.",
        "Raj@2| Mm-hmm.",
        "Souza, Ana (Guest)@3| It ships in May.",
        "@8| Pricing: that is next.",
    ];
    check_transcript(text, "a.vtt", &expected);
    assert_eq!(shown(text.replace('\n', "\n\n"), ""), expected, "double-spaced");
}

#[test]
fn a_sentence_given_up_is_not_joined_to_a_later_one() {
    let text = vtt(&[
        (0.0, 1.0, "<v Ana>I wonder if"),
        (1.0, 4.0, "<v Raj>The battery is late."),
        (4.0, 5.0, "<v Ana>How late is it, and"),
        (30.0, 31.0, "<v Ana>never mind."),
    ]);
    let expected = [
        "Ana@0| I wonder if",
        "Raj@1| The battery is late.",
        "Ana@4| How late is it, and",
        "Ana@30| never mind.",
    ];
    check(&text, "a.vtt", &expected);
}

#[test]
fn zoom_names_its_speakers_in_the_text() {
    let text = "WEBVTT\n\n1\n00:00:01.000 --> 00:00:02.000\nAna Souza (she/her): We need\n\n\
        2\n00:00:02.000 --> 00:00:03.000\nAna Souza (she/her): one thing: a battery.\n\n\
        3\n00:00:03.000 --> 00:00:04.000\nraj's iPad: Which size?\n\n\
        4\n00:00:04.000 --> 00:00:05.000\nAna Souza (she/her): 18650.\n";
    let ana = "Ana Souza (she/her)";
    let expected = [
        &format!("{ana}@1| We need one thing: a battery."),
        "raj's iPad@3| Which size?",
        &format!("{ana}@4| 18650."),
    ];
    check_transcript(text, "a.vtt", &expected);
}

#[test]
fn webex_and_old_teams_put_the_name_elsewhere() {
    let expected = ["Ana Souza@1| Hello.", "Raj@2| Hi.", "Ana Souza@3| Shall we start?"];
    let webex = "WEBVTT\n\n1 \"Ana Souza\" (35)\n00:00:01.000 --> 00:00:02.000\nHello.\n\n\
        2 \"Raj\" (36)\n00:00:02.000 --> 00:00:03.000\nHi.\n\n\
        3 \"Ana Souza\" (35)\n00:00:03.000 --> 00:00:04.000\nShall we start?\n";
    check_transcript(webex, "a.vtt", &expected);
    let teams = "0:0:1.0 --> 0:0:2.0\nAna Souza\nHello.\n0:0:2.0 --> 0:0:3.0\nRaj\nHi.\n\
        0:0:3.0 --> 0:0:4.0\nAna Souza\nShall we start?\n";
    check_transcript(teams, "a.txt", &expected);
}

#[test]
fn rolling_captions_give_each_word_once_and_are_cut_at_pauses() {
    let text = "WEBVTT\nKind: captions\nLanguage: en\n\n\
        00:00:00.000 --> 00:00:01.990 align:start position:0%\n \n\
        the<00:00:00.200><c> battery</c><00:00:01.200><c> is</c><00:00:01.500><c> very</c>\n\n\
        00:00:01.990 --> 00:00:02.000 align:start position:0%\nthe battery is very\n \n\n\
        00:00:02.000 --> 00:00:05.000 align:start position:0%\nthe battery is very\n\
        very<00:00:02.300><c> late</c><00:00:04.000><c> next</c><00:00:04.300><c> [door</c>\
        <00:00:04.400><c> slams]</c><00:00:04.500><c> up</c>\n";
    check_transcript(text, "a.vtt", &["@0| the battery is very very late", "@4| next up"]);
}

#[test]
fn a_repeat_that_somebody_said_is_kept() {
    let text = vtt(&[(0.0, 1.0, "No."), (1.0, 2.0, "No."), (2.0, 3.0, "No.")]);
    check(&text, "a.vtt", &["@0| No.", "@1| No.", "@2| No."]);
}

#[test]
fn a_monologue_is_cut_into_bounded_turns_whatever_its_punctuation() {
    for line in ["and then we talked about the battery", "battery died. Then we looked at the"] {
        let cues: Vec<_> =
            (0..200).map(|n| (f64::from(n) * 2.0, f64::from(n + 1) * 2.0, line)).collect();
        let turns = turns_of(vtt(&cues), "").unwrap();
        let words: Vec<_> = turns.iter().map(|turn| turn.text.split(' ').count()).collect();
        assert_eq!(words.iter().sum::<usize>(), 1400);
        assert!(words.iter().all(|&count| (5..=50).contains(&count)), "{words:?}");
        assert!(turns.is_sorted_by(|a, b| a.seconds < b.seconds));
    }
}

#[test]
fn markup_and_sounds_are_left_out_and_nothing_else() {
    let text = "1\n00:00:01,000 --> 00:00:02,000 X1:40 X2:600\n{\\an8}<font color=\"red\"><B>[upbeat music]</B></font>\n\n\
        2\n00:00:02,000 --> 00:00:03,000\n♪ R&amp;D (laughs) says x < 3,<br>so items[0] (the first) --> done [coughs].\n\n\
        3\n00:00:03,000 --> 00:00:04,000\n42\n\n\
        4\n00:00:20,000 --> 00:00:21,000\n- Who is it?\n- Only me.\n";
    let expected = [
        "@2| R&D says x < 3, so items[0] (the first) --> done.",
        "@3| 42",
        "@20| Who is it?",
        "@20| Only me.",
    ];
    check_transcript(text, "a.srt", &expected);
}

#[test]
fn comments_styles_and_identifiers_are_not_speech() {
    let text = "WEBVTT - The weekly meeting of the team.\n\nSTYLE\n::cue { color: red }\n\n\
        NOTE This file was made by a program.\n\nopening words\n00:01.000 --> 00:02.000\n\
        <v.loud Ana>Hello.</v> <v Raj>Hi.</v> <i>laughter</i>\n\nNOTE\nchecked at 00:02 --> fine\n\n\
        closing words\n00:03.000 --> 00:04.000\nNOTE the date.\n";
    check_transcript(text, "a.vtt", &["Ana@1| Hello.", "Raj@1| Hi.", "Raj@3| NOTE the date."]);
}

#[test]
fn broadcast_captions_mark_a_change_of_speaker() {
    let text = vtt(&[
        (0.0, 1.0, "&gt;&gt; HOST: Good evening."),
        (1.0, 2.0, "Remember: polls close soon."),
        (2.0, 3.0, "&gt;&gt; Thank you."),
    ]);
    check(
        &text,
        "a.vtt",
        &["HOST@0| Good evening.", "HOST@1| Remember: polls close soon.", "@2| Thank you."],
    );
}

#[test]
fn bent_formats_are_read() {
    for text in [
        "1\n00:00:01.000 --> 00:00:02.000\nIt ships\n2\n00:00:02.000 --> 00:00:03.000\nin May.",
        "0:00:01,0-->0:00:02,0\nIt ships\n\n0:00:02,0 -> 0:00:03,0\nin May.",
        "1\n00:00:01,000 --> 00:00:03,000\nIt ships\n\nin May.\n\n2\n",
        "1\n00:00:01,000 --> 00:00:00,000\n\nIt ships in May.\n\n7\n00:00:03,000 --> 00:00:04,000\n",
        "0:00:01.000,0:00:02.000\nIt ships\n\n0:00:02.000,0:00:03.000\nin May.",
        "0:00:01.000,0:00:03.000\nIt ships[br]in May.",
        "WEBVTT\n\n1.000 --> 59.240\nIt <ruby>ships<rt>shipz</rt></ruby> &lrm;in May.",
        "WEBVTT\n\n1.000 --> 1:03.100\nIt ships in May.",
        "WEBVTT\n00:01.000 --> 00:02.000 It ships\n00:02.000 --> 00:03.000\nin May.",
    ] {
        check_transcript(text, "a.srt", &["@1| It ships in May."]);
    }
    check("WEBVTT\n", "a.vtt", &[]);
}

#[test]
fn a_broken_cue_is_an_error_with_its_line() {
    for timing in [
        "00:00:0x,000 --> 00:00:04,000",
        "00:00:03,000 -->",
        "00:00:75,000 --> 00:00:76,000",
        "00:00:0",
    ] {
        let text =
            format!("1\r\n00:00:01,000 --> 00:00:02,000\r\nOne.\r\n\r\n2\r\n{timing}\r\nTwo.");
        let error = turns_of(text, "").unwrap_err();
        assert!(matches!(&error, Error::Caption { line: 6, found } if found == timing), "{error}");
    }
    assert!(matches!(
        turns_of("WEBVTT\n\nNo times here.", ""),
        Err(Error::Caption { line: 3, .. })
    ));
}

#[test]
fn the_example_meeting_comes_out_in_whole_sentences() {
    let turns = turns_of(include_bytes!("../../../../fixtures/meeting.vtt"), "").unwrap();
    for turn in &turns {
        assert!(
            turn.text.starts_with(char::is_uppercase) && turn.text.ends_with(['.', '?']),
            "{turn:?}"
        );
        assert!(turn.speaker.is_some() && turn.seconds.is_some(), "{turn:?}");
    }
    assert!(turns.iter().any(|turn| turn.text.ends_with("and it just keeps trying, forever.")));
}

#[test]
fn somebody_who_speaks_once_is_a_speaker() {
    for (form, first, second) in [
        ("NAME: ", "Ana Lima", "Raj"),
        ("(NAME) ", "speaker 0", "speaker 1"),
        ("[NAME]: ", "SPEAKER_00", "SPEAKER_01"),
    ] {
        let [one, two, three] =
            [(first, "It leaks."), (second, "call a plumber."), (first, "Fine.")]
                .map(|(name, text)| form.replace("NAME", name) + text);
        let expected = [
            format!("{first}@1| It leaks."),
            format!("{second}@4| call a plumber."),
            format!("{first}@7| Fine."),
        ];
        assert_eq!(
            shown(vtt(&[(1.0, 3.0, &one), (4.0, 6.0, &two), (7.0, 9.0, &three)]), ""),
            expected
        );
    }
}

#[test]
fn a_file_that_names_only_changes_of_voice_keeps_the_speaker() {
    let text = vtt(&[
        (0.0, 1.0, "<v Ana>One."),
        (1.0, 2.0, "Two."),
        (2.0, 3.0, "<v Raj>Three."),
        (3.0, 4.0, "Four."),
    ]);
    check(&text, "a.vtt", &["Ana@0| One.", "Ana@1| Two.", "Raj@2| Three.", "Raj@3| Four."]);
    let exchange = [(0.0, 1.0, "<v Ana>One."), (1.0, 2.0, "Two."), (2.0, 3.0, "<v Raj>Three.")];
    let expected = ["Ana@0| One.", "Ana@1| Two.", "Raj@2| Three."];
    check(&vtt(&exchange.repeat(5)), "a.vtt", &expected.repeat(5));
}

#[test]
fn highlighted_words_give_each_sentence_once() {
    let cues = ["<u>It</u> leaks.", "It leaks.", "It <u>leaks.</u>", "<u>No.</u>", "<u>No.</u>"];
    let cues: Vec<_> =
        (0..).zip(cues).map(|(n, text)| (f64::from(n), f64::from(n + 1), text)).collect();
    check(&vtt(&cues), "a.vtt", &["@0| It leaks.", "@3| No.", "@4| No."]);
}
