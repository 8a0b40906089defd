use crate::{check, check_transcript, shown};

#[test]
fn every_way_to_open_a_message() {
    let messages = [
        ("Ana", "09:25", "The boiler is leaking."),
        ("0xraj", "09:26", "note: the **plumber** can come"),
        ("Ana", "10:25", "Friday is fine."),
    ];
    let expected = [
        "Ana@0| The boiler is leaking.",
        "0xraj@60| note: the **plumber** can come",
        "Ana@3600| Friday is fine.",
    ];
    for form in [
        "03/14/2024, TIME AM - NAME: TEXT",
        "14/03/24, TIME - NAME: TEXT",
        "[14.03.24, TIME:00] NAME: TEXT",
        "[2024-03-14 TIME] NAME: TEXT",
        "2024-03-14TTIME:00+01:00 NAME: TEXT",
        "Thu, 14 March 2024 at TIME NAME: TEXT",
        "[Mar 14, 2024 TIME a.m.] NAME: TEXT",
        "TIME:00\tNAME:\tTEXT",
        "TIME:00\t From NAME : TEXT",
        "TIME:00 From NAME to Everyone:\n\tTEXT",
        "2024-03-14 TIME:00 From NAME To Mei (privately):\n\tTEXT\n",
        "[TIME] <NAME> TEXT",
        "TIME <@NAME> TEXT",
        "Mar 14 TIME:00 <NAME> TEXT\nMar 14 TIME:01 ⇐ mei quit (mei@home): Bye",
        "2024-03-14 TIME:00\t@NAME\tTEXT",
        "[3/14/24, TIME:00] ~ NAME: TEXT",
    ] {
        let fill = |(name, time, text)| {
            form.replace("NAME", name).replace("TIME", time).replace("TEXT", text)
        };
        println!("{form}");
        check_transcript(&messages.map(fill).join("\n"), "a.txt", &expected);
    }
}

#[test]
fn irc_needs_no_times() {
    let text = "<ana> the boiler is leaking\n*** raj has joined #flat\n<raj> call a plumber\n<ana> raj: I did";
    check_transcript(
        text,
        "a.txt",
        &["ana| the boiler is leaking", "raj| call a plumber", "ana| raj: I did"],
    );
}

#[test]
fn the_other_dates_tell_the_day_from_the_month() {
    for [first, second] in [
        ["28/02/24", "01/03/24"],
        ["2/28/24", "3/1/24"],
        ["01/03/24", "03/03/24"],
        ["03/01/24", "03/03/24"],
        ["2023-12-31", "2024-01-02"],
    ] {
        let text = format!("{first}, 23:00 - Ana: Hello.\n{second}, 01:00 - Raj: Hi.");
        assert_eq!(shown(text, ""), ["Ana@0| Hello.", "Raj@93600| Hi."], "{first}");
    }
}

#[test]
fn a_message_keeps_its_lines_and_the_program_is_not_heard() {
    let text = "1/2/24, 09:00 - Messages and calls are end-to-end encrypted.\n\
        1/2/24, 09:01 - Ana: Two ideas.\nPlan B: Call a plumber.\n10:30 suits him.\n\
        1/2/24, 09:02 - Raj: <Media omitted>\n1/2/24, 09:03 - Ana added Mei\n1/2/24, 09:04 - Mei: Good.";
    check(
        text,
        "a.txt",
        &["Ana@0| Two ideas. Plan B: Call a plumber. 10:30 suits him.", "Mei@180| Good."],
    );
}

#[test]
fn reactions_and_quotations_are_no_speech() {
    let text = "00:01:00\tAna:\tThe boiler in the basement is leaking.\n\
        00:01:05\tRaj:\tReacted to \"The boiler in the basem...\" with 👍\n\
        00:01:06\tJo:\tHat auf \"Ship it\" mit 👍 reagiert\n\
        00:01:09\tMei:\tReplying to \"The boiler in the basem…\"\n\nSince when?\n\
        00:01:10\tJo:\tReacted to Since when? with \"👍\"\n00:01:11\tJo:\tReacted to \"One\nTwo...\" with 👍\n\
        00:01:20\tRaj:\tHe said \"never\"";
    let expected = [
        "Ana@60| The boiler in the basement is leaking.",
        "Mei@69| Since when?",
        "Raj@80| He said \"never\"",
    ];
    check_transcript(text, "a.txt", &expected);
}
