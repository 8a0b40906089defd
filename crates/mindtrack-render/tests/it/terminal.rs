use mindtrack_render::{Format, Style, terminal_safe};
use proptest::prelude::*;
use textwrap::core::display_width;

use crate::samples::{self, ANY_TEXT, AWKWARD, shown};
use crate::tools::squeezed;

#[test]
fn the_tree_shows_times_speakers_points_and_cross_links() {
    let expected = "\
Product launch · 0:00–5:10 · Ana, Raj, Mei
│
├─ battery supply · 0:00–0:40
│  │  • Well, launch depends on battery. — Ana 0:00
│  ├─ launch
│  │  └─ depends on → battery
│  └─ supplier
│        ↪ delays → launch
│
└─ firmware work · 0:40–1:00
   │  • Well, firmware drains battery. — Mei 0:40
   └─ firmware
      └─ drains → battery
";
    assert_eq!(samples::meeting().render(Format::Tree), expected);
}

#[test]
fn the_tree_shows_origins_returns_and_outcomes() {
    let expected = "\
Product launch · 0:00–5:10 · Ana, Raj, Mei
│  • firmware needs testing — Mei 0:50
│
├─ battery supply · 0:00–0:40
│  │  • Well, launch depends on battery. — Ana 0:00
│  └─ supplier ← budget
│        ✓ supplier delays launch — Ana 0:20
│        ☐ supplier is in Malmö — Raj 0:30
│
└─ costs · 1:00–5:10
   └─ ↩ supplier · 1:00

✓ decision, ☐ action. There may be others, unmarked or not shown.
";
    assert_eq!(samples::minutes().render(Format::Tree), expected);
}

/// The formats that hold nothing but the view.
fn outlines() -> impl Iterator<Item = Format> {
    Format::ALL.into_iter().filter(|format| !matches!(format, Format::Json | Format::Html))
}

#[test]
fn every_outline_has_the_points_and_says_that_marks_may_be_missing() {
    for format in outlines() {
        let output = samples::minutes().render(format);
        for words in ["firmware needs testing", "✓", "← budget", "↩ supplier", "may be others"]
        {
            assert!(output.contains(words), "{format} lacks {words}");
        }
        assert!(!samples::meeting().render(format).contains("may be others"), "{format}");
    }
}

#[test]
fn an_empty_map_says_so_in_every_format() {
    assert_eq!(samples::empty().render(Format::Tree), "No topics\n");
    for format in Format::ALL.into_iter().filter(|&format| format != Format::Json) {
        let output = samples::empty().render(format);
        assert!(output.contains("No topics") && output.ends_with('\n'), "{format}");
    }
}

#[test]
fn no_format_passes_on_a_control_character_or_an_override() {
    for format in Format::ALL {
        for line in samples::made_of(AWKWARD).render(format).split('\n') {
            assert!(
                !line.contains(|c: char| c.is_control() || c == '\u{202e}'),
                "{format}: {line:?}"
            );
        }
    }
}

#[test]
fn without_the_transcript_no_format_quotes_the_text() {
    let private = Style { transcript: false, ..Style::default() };
    for format in Format::ALL {
        let output = samples::meeting().styled(format, private);
        assert!(!output.contains("Well,"), "{format}");
        assert!(output.contains("battery supply") && output.contains("depends on"), "{format}");
        assert!(!samples::minutes().styled(format, private).contains("needs testing"), "{format}");
    }
}

#[test]
fn without_the_transcript_a_long_heading_gives_way_to_its_topic() {
    let mut article = samples::meeting();
    let heading = article.map.sentence_text(0).to_owned();
    article.map.sentences[0].heading = true;
    article.map.nodes[0].label.clone_from(&heading);
    article.map.segments[0].label.clone_from(&heading);
    article.view.items[..2].iter_mut().for_each(|item| item.label.clone_from(&heading));
    let private = Style { transcript: false, ..Style::default() };
    for format in Format::ALL {
        assert!(article.render(format).contains("Well, launch"), "{format}");
        assert!(!article.styled(format, private).contains("Well,"), "{format}");
    }
    assert!(article.styled(Format::Tree, private).starts_with("battery · "));
}

#[test]
fn formats_are_named_in_any_letter_case() {
    for format in Format::ALL {
        assert_eq!(format.to_string().to_uppercase().parse(), Ok(format));
        for extension in format.extensions() {
            assert_eq!(Format::from_extension(&extension.to_uppercase()), Some(format));
        }
    }
    assert_eq!(Format::from_extension("pdf"), None);
    let message = "pdf".parse::<Format>().unwrap_err().to_string();
    assert!(message.contains("'pdf'") && message.contains("tree, json, markdown"), "{message}");
}

/// `text` without its colours.
fn uncolored(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let first = pieces.next().unwrap();
    [first].into_iter().chain(pieces.map(|piece| piece.split_once('m').unwrap().1)).collect()
}

proptest! {
    #![proptest_config(samples::seeded())]

    #[test]
    fn wrapping_keeps_every_word_within_the_width(text in ANY_TEXT, width in 20usize..60) {
        let sample = samples::made_of(&[&text.repeat(3), AWKWARD[8]]);
        let style = Style { width: Some(width), ..Style::default() };
        let wrapped = sample.styled(Format::Tree, style);
        for line in wrapped.lines() {
            prop_assert!(display_width(line) <= width, "{line}");
        }
        let words = |tree: &str| squeezed(&tree.replace('│', ""));
        prop_assert_eq!(words(&wrapped), words(&sample.render(Format::Tree)));
        prop_assert!(words(&wrapped).contains(&squeezed(&shown(&text))));

        let colored = sample.styled(Format::Tree, Style { color: true, ..style });
        prop_assert_ne!(&colored, &wrapped);
        prop_assert_eq!(uncolored(&colored), wrapped);
    }

    #[test]
    fn safe_text_has_no_controls_and_needs_no_more_care(text in any::<Vec<char>>()) {
        let safe = terminal_safe(&String::from_iter(text)).into_owned();
        prop_assert!(!safe.contains(char::is_control));
        prop_assert_eq!(terminal_safe(&safe), safe.as_str());
    }
}
