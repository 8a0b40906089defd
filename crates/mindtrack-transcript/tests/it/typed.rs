use crate::{check, check_transcript, shown};

#[test]
fn every_way_to_write_a_name_and_a_time() {
    let turns = [
        ("Souza, Ana (she/her)", "00:03", "The battery is late."),
        ("Speaker 2", "01:10", "How late?"),
    ];
    for form in [
        "[TIME] NAME: TEXT",
        "TIME NAME: TEXT",
        "00:TIME\tNAME:\tTEXT",
        "(TIME) - NAME: TEXT",
        "[TIME.000 --> 02:00.000] NAME: TEXT",
        "[TIME] [NAME] TEXT",
        "NAME (TIME): TEXT",
        "NAME [00:TIME] TEXT",
        "NAME: [TIME] TEXT",
        "NAME (TIME):\nTEXT\n",
        "NAME  TIME\nTEXT\n",
        "NAME TIME\nTEXT",
        "NAME    TIME    TEXT",
        "NAME | TIME\n\nTEXT\n",
        "[NAME] 00:TIME\nTEXT\n",
        "TIME NAME\nTEXT\n",
        "@TIME - NAME\nTEXT",
        "**  \nNAME** TIME  \nTEXT\n",
        "**NAME: **[TIME] TEXT\n",
        "NAME\nTIME\nTEXT\n",
        "TIME\nNAME\nTEXT\n",
        "TIME\nNAME: TEXT\n",
        "**NAME** (TIME): TEXT\n",
        "- **NAME:** (TIME) TEXT",
        "### NAME (TIME)\n\nTEXT\n",
    ] {
        let fill = |(name, time, text)| {
            form.replace("NAME", name).replace("TIME", time).replace("TEXT", text)
        };
        let text = [turns.map(fill), turns.map(fill)].concat().join("\n");
        let expected = ["Souza, Ana (she/her)@3| The battery is late.", "Speaker 2@70| How late?"];
        println!("{form}");
        check_transcript(&text, "a.txt", &expected.repeat(2));
    }
}

#[test]
fn names_without_times() {
    let expected = ["Ana| Hello.", "Raj| Hi.", "Ana| Ready?", "Raj| Yes."];
    for form in [
        "NAME: TEXT",
        "NAME:TEXT",
        "NAME:\nTEXT\n",
        "[NAME]: TEXT\n",
        "[NAME] TEXT",
        ">> NAME: TEXT",
        "NAME： TEXT",
    ] {
        let fill = |turn: &str| {
            turn.split_once("| ")
                .map(|(name, text)| form.replace("NAME", name).replace("TEXT", text))
        };
        println!("{form}");
        check_transcript(&expected.map(|turn| fill(turn).unwrap()).join("\n"), "a.txt", &expected);
    }
    check_transcript("Ana: Hello.\nRaj: Hi.", "a.txt", &expected[..2]);
}

#[test]
fn somebody_who_speaks_once_in_lower_case_is_a_speaker() {
    check("0:10 Ana: hello\n0:15 mei: yes", "a.txt", &["Ana@10| hello", "mei@15| yes"]);
    let text = "00:00:00\nAna: Hello.\n00:01:04\nmei tan: it leaks\nAna: Pity.";
    check(text, "a.txt", &["Ana@0| Hello.", "mei tan@64| it leaks", "Ana@64| Pity."]);
}

#[test]
fn otter_loses_its_header_and_footer() {
    let text = "Wren sync\nFri, May 03, 2024 10:00AM • 15:03\n\nSUMMARY KEYWORDS\nbattery, launch, price\n\n\
        SPEAKERS\nAna Souza, Unknown Speaker\n\nAna Souza  0:03\nThe battery is late.\n\n\
        It ships in May.\n\nUnknown Speaker  1:02:03\nSee you at 10:30\n\nTranscribed by https://otter.ai\n";
    let expected = [
        "Ana Souza@3| The battery is late. It ships in May.",
        "Unknown Speaker@3723| See you at 10:30",
    ];
    check_transcript(text, "a.txt", &expected);
}

#[test]
fn prose_inside_a_transcript_is_not_a_speaker() {
    let text = "Ana: We walk on Friday.\nNote: bring water.\nRaj: I said this to\nher: nobody walks at\n\
        10:30 in July.\nBudget: we went over.\nAna: 10:30 suits me. Pack these:\n- hats\n- maps\nMei: Fine.";
    let expected = [
        "Ana| We walk on Friday. Note: bring water.",
        "Raj| I said this to her: nobody walks at 10:30 in July. Budget: we went over.",
        "Ana| 10:30 suits me. Pack these:",
        "Ana| hats",
        "Ana| maps",
        "Mei| Fine.",
    ];
    check(text, "a.txt", &expected);
}

#[test]
fn an_interrupted_sentence_is_put_together() {
    let text = "Ana: We need the spare--\nRaj: Yeah. [laughs]\nAna: --battery first. Then the case.\nRaj: Well...\nAna: Good.\nRaj: Fine.";
    let expected = [
        "Ana| We need the spare battery first.",
        "Raj| Yeah.",
        "Ana| Then the case.",
        "Raj| Well...",
        "Ana| Good.",
        "Raj| Fine.",
    ];
    check_transcript(text, "a.txt", &expected);
}

#[test]
fn a_chat_in_lower_case_keeps_its_turns() {
    let text = "ana: is the battery late?\nraj: yes\nana: pity\nraj: the case is fine\nmei.l: good";
    let expected = [
        "ana| is the battery late?",
        "raj| yes",
        "ana| pity",
        "raj| the case is fine",
        "mei.l| good",
    ];
    check_transcript(text, "a.txt", &expected);
}

#[test]
fn times_of_day_count_from_the_first() {
    let text = "[11:59 PM] Ana: Still here?\n[12:01 AM] Raj: Yes.";
    check_transcript(text, "a.txt", &["Ana@0| Still here?", "Raj@120| Yes."]);
    let text = "[Ana] 14:02:10\nStill here?\n\n[Raj] 14:04:10\nYes.";
    check_transcript(text, "a.txt", &["Ana@0| Still here?", "Raj@120| Yes."]);
    let said = "Is anybody still here, or have you all gone home for the day?";
    let text = format!("[14:02] Ana: {said}\n[14:04] Raj: Yes.");
    assert_eq!(shown(text, ""), [&format!("Ana@0| {said}"), "Raj@120| Yes."]);
    let text = "Ana — 14/03/2024 14:02\nStill here?\nRaj — 14/03/2024 14:04\nYes.";
    check_transcript(text, "a.txt", &["Ana@0| Still here?", "Raj@120| Yes."]);
}

#[test]
fn times_without_names_are_captions() {
    let whisper = "[00:00.000 --> 00:02.000]  The battery\n[00:02.000 --> 00:04.000]  is late.\n[00:04.000 --> 00:05.000]  Pity.";
    check_transcript(whisper, "a.txt", &["@0| The battery is late.", "@4| Pity."]);
    let faster = "[0.00s -> 2.00s] The battery\n[2.00s -> 4.00s] is late.\n[4.00s -> 5.00s] Pity.";
    check_transcript(faster, "a.txt", &["@0| The battery is late.", "@4| Pity."]);
    let youtube = "0:00\nthe battery\n0:01\nis late\n0:02\n[Music]\n0:09\nnext up";
    check_transcript(youtube, "a.txt", &["@0| the battery is late", "@9| next up"]);
}

#[test]
fn speech_that_looks_like_a_name_or_a_notice_is_kept() {
    let text =
        "Hello all.\n0:01 Right.\n0:02 Right.\n0:20 Yeah\n0:40 Yeah\n1:00 We started recording";
    let expected = [
        "Hello all.",
        "@1| Right.",
        "@2| Right.",
        "@20| Yeah",
        "@40| Yeah",
        "@60| We started recording",
    ];
    check(text, "a.txt", &expected);
}

#[test]
fn an_introduction_and_section_headings_are_kept() {
    let text = "# Interview\n\nWe met Ana at her workshop.\n\n## Power\n\n**Q:** Is it late?\n\n**A:** Yes.\n\n\
        ## Price\n\n**Q:** How much?\n\n**A:** Ten.";
    let expected = [
        "We met Ana at her workshop.",
        "## Power",
        "Q| Is it late?",
        "A| Yes.",
        "## Price",
        "Q| How much?",
        "A| Ten.",
    ];
    check(text, "a.md", &expected);
}

#[test]
fn an_article_with_colons_and_times_keeps_every_word() {
    for text in [
        "Note: bring water",
        "Zeolites: Their synthesis is hard.",
        "Note: bring water.\nWarning: It is hot.\nNote: Hats help.",
        "Batteries: A Review\n\nCells age.\n\nChemistry: It matters.",
        "Background: Cells age.\nMethods: We cycled them.\nResults: They failed.",
        "Anode: The negative side.\nCathode: The positive side.\nCell: One unit.\nPack: Many cells.",
        "Apples: red and sweet\nPears: green and soft",
        "Agenda\n\n9:00 - 9:30 Welcome\n9:30 - 10:00 Battery Review\n\nLunch follows.",
        "Ana  10:30\nRaj  11:00\nAna  11:30\nRaj  12:00",
        "See https://example.com/a for more.\nSee https://example.com/b too.",
    ] {
        assert_eq!(shown(text, "a.txt").join("\n\n"), text);
    }
}

#[test]
fn a_name_may_stand_alone_or_with_an_address() {
    let text = "**Ana**\n\nI found a leak.\n\n**Raj**\n* Where?\n\n**Ana**\nIn our cellar.\n\n**Raj**\nPity.";
    check(
        text,
        "a.md",
        &["Ana| I found a leak.", "Raj| Where?", "Ana| In our cellar.", "Raj| Pity."],
    );
    let text = "@0:00 - Ana\nIt leaks.\n@0:25 - Raj Oza (raj@example.com)\nPity.";
    check_transcript(text, "a.txt", &["Ana@0| It leaks.", "Raj Oza@25| Pity."]);
    let text = "Pros\nIt is cheap.\n\nCons\nIt leaks.\n\nPros\nIt is new.\n\nCons\nIt is loud.";
    assert_eq!(shown(text, "a.txt").join("\n\n"), text);
}

#[test]
fn numbered_things_are_not_speakers() {
    let text = "* Issue 4: The leak\n* RFC 822: The form\n\nIssue 4: The leak\n\n* [ana] It drips.\n* [raj] Pity.\n\n\
        RFC 822: The form\n\n* [ana] Sign it.\n* [raj] Done.";
    let expected =
        ["ana| It drips.", "raj| Pity.", "RFC 822: The form", "ana| Sign it.", "raj| Done."];
    assert_eq!(shown(text, "a.md"), expected);
}

#[test]
fn the_times_of_show_notes_are_nobodys() {
    for notes in [
        "**Resources:**\n\n- [Boiler care](https://example.com) [12:10]\n- [Valve Sizes](https://example.com) [45:56]",
        "- [12:10] Boiler care\n- Valves\n\n45:56 What size of valve is right",
    ] {
        let text = format!("{notes}\n\n**Ana:** It leaks.\n\n**Raj:** Pity.\n\n**Ana:** Yes.");
        assert_eq!(shown(&text, "a.md"), ["Ana| It leaks.", "Raj| Pity.", "Ana| Yes."]);
        let timed = text.replace("**Ana:** It", "**Ana:** [0:05] It");
        assert_eq!(shown(timed, "a.md"), ["Ana@5| It leaks.", "Raj@5| Pity.", "Ana@5| Yes."]);
    }
}

#[test]
fn brackets_are_kept_unless_they_hold_a_sound_or_a_note() {
    let said = [
        "We call it [Project Falcon] for now.",
        "The budget is [five million dollars]",
        "[Project Falcon] needs [the music budget].",
        "The array a[0] holds the key (applause for that).",
    ];
    let noted = [
        "It is [inaudible 00:12] late.",
        "[phone vibrates] It is late. [wind]",
        "It [laughs nervously] is [ __ ] late.",
    ];
    for (text, expected) in
        said.into_iter().zip(said).chain(noted.map(|text| (text, "It is late.")))
    {
        assert_eq!(
            shown(format!("Ana: {text}\nRaj: Oh.\nAna: Yes."), "")[0],
            format!("Ana| {expected}")
        );
    }
}

#[test]
fn a_list_of_changes_has_no_speakers() {
    let areas = ["docs", "net", "io", "sync", "macros"];
    let text = areas.map(|area| format!("{area}: fix a fault")).join("\n") + "\n";
    assert_eq!(shown(text.repeat(5), "a.txt"), [text.repeat(5).trim_end()]);
}

#[test]
fn minutes_around_a_transcript_are_kept() {
    let agenda = "- The leak in the cellar of the old house\n".repeat(15);
    let talk = format!("Ana: {}\n\nRaj: Pity.\n\n", "It drips all night. ".repeat(20)).repeat(2);
    let turns =
        shown(format!("# Agenda\n\n{agenda}\n{talk}## Next\n\nJan 16, 2025, 14:00"), "a.md");
    assert_eq!(turns[..2], ["# Agenda", "The leak in the cellar of the old house"]);
    assert_eq!(turns[turns.len() - 3..], ["Raj| Pity.", "## Next", "Raj| Jan 16, 2025, 14:00"]);
}
