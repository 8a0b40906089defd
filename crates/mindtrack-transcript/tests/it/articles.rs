use crate::{check, shown};

#[test]
fn plain_paragraphs_are_turns() {
    let text = "Water\n\n    BMW\u{a0}pumps move  \nthe wa\u{ad}ter.\n \n- one [1]\n- two\n\n[Applause]\n\n# of pumps <b> 3 * 4 * 5";
    check(
        text,
        "a.txt",
        &["Water", "BMW pumps move\nthe water.", "- one [1]\n- two", "# of pumps <b> 3 * 4 * 5"],
    );
}

#[test]
fn nothing_is_an_empty_document() {
    for text in ["", " \n\t\n"] {
        for name in ["a.txt", "a.md", "a.vtt", "a.json", "a.docx"] {
            check(text, name, &[]);
        }
    }
}

#[test]
fn markdown_gives_its_words_and_headings() {
    let text = "---\ntitle: Hidden\n---\n\n# The *big* pump\n\nIt [moves](https://example.com) `water` &amp;\nmud.[^1]\n\
        ![A photo](pump.png)\n\n```rust\nfn main() {}\n```\n\nParts\n-----\n\n- [x] seals\n  - rubber\n- valves\n\n\
        > Quoted.\n\n| Part | Cost |\n|---|---|\n| seal | low |\n\n<!-- a comment -->\n\n\
        <p align=\"center\">Centred <b>text</b>.</p>\n\n[^1]: Mostly mud.\n";
    let expected = [
        "# The big pump",
        "It moves water & mud.",
        "## Parts",
        "seals",
        "rubber",
        "valves",
        "Quoted.",
        "Part",
        "Cost",
        "seal",
        "low",
        "Centred text.",
        "Mostly mud.",
    ];
    check(text, "a.md", &expected);
}

#[test]
fn the_name_settles_what_the_content_leaves_open() {
    let text = "Some *stress*.\n\n    indented";
    assert_eq!(shown(text, "a.MD"), ["Some stress."]);
    assert_eq!(shown(text, "a.txt"), ["Some *stress*.", "indented"]);
    assert_eq!(shown("# Title\n\n    Indented prose.", "a.txt"), ["# Title", "Indented prose."]);
}

#[test]
fn the_content_wins_over_the_name() {
    assert_eq!(shown("WEBVTT\n\n00:01.000 --> 00:02.000\nHello.", "a.json"), ["@1| Hello."]);
    assert_eq!(shown(r#"{"text": "Hello."}"#, "a.srt"), ["Hello."]);
    assert_eq!(shown("Hello.", "a.vtt"), ["Hello."]);
}

#[test]
fn an_article_about_captions_is_an_article() {
    let text = "# Cues\n\nA cue looks like this:\n\n```\n00:01.000 --> 00:02.000\nHello.\n```\n";
    check(text, "a.md", &["# Cues", "A cue looks like this:"]);
}
