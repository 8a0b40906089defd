use mindtrack_chunk::{is_filler, is_hesitation, is_opaque, is_stop_word};

use crate::split;

fn words(text: &str) -> Vec<&str> {
    split(text).into_iter().flat_map(|s| s.words).map(|word| word.span.of(text)).collect()
}

/// `|` marks where a word ends without a space.
fn check(marked: &str) {
    let expected: Vec<_> = marked.split([' ', '|']).collect();
    assert_eq!(words(&marked.replace('|', "")), expected);
}

#[test]
fn names_and_numbers_stay_whole() {
    for word in "self-driving COVID-19 state-of-the-art C++ C++17 C# Node.js .NET ASP.NET Q3 2.5 \
                 1,000 3:30 24/7 I/O R&D L_C_D_ T_V_s O'Brien o’clock U.S.-based snake_case"
        .split(' ')
    {
        check(&format!("see {word} here"));
        check(&format!("see {word}|, (|then|) {word}|."));
    }
    check("Dr. Ng left the U.S. at 9 a.m. for a Ph.D. in law|, e.g. tax law|.");
}

#[test]
fn punctuation_stands_alone() {
    check("apples|,|pears|; (|plums|)|—|and|/|or figs|...|“|dates|”|?!");
    check("$|5|, 10|% of 1|,|2 and _|this|_ or **|that|**");
    check("pre|- and post-war|--|ended|.|Then");
}

#[test]
fn clitics_are_split_as_in_the_treebanks() {
    let text = "do|n't ca|n't wo|n't it|'s Alice|'s we|'re I|'m she|'ll he|'d should|n't|'ve DO|N'T cats|' it";
    check(text);
    check(&text.replace('\'', "’"));
    check("it 's so|, do n't say '|stop|'");
}

#[test]
fn addresses_and_markup_are_one_opaque_word() {
    for opaque in [
        "https://example.org/a_(b)?c=d&e#f",
        "www.example.org",
        "example.com/docs",
        "ana.b+news@mail.example.org",
        "<|endoftext|>",
        "</p>",
        "{vocalsound}",
    ] {
        let text = format!("See ({opaque}), or {opaque}. Then");
        assert_eq!(words(&text), ["See", "(", opaque, ")", ",", "or", opaque, ".", "Then"]);
        assert!(is_opaque(opaque), "{opaque}");
    }
    assert_eq!(words("end<|endoftext|>start"), ["end", "<|endoftext|>", "start"]);
    for word in ["Node.js", ".NET", "e.g.", "F1@5", "<", "electroencephalographically", ""] {
        assert!(!is_opaque(word), "{word}");
    }
}

#[test]
fn every_part_of_an_absurdly_long_word_is_opaque() {
    for text in ["é".repeat(129), "ab-".repeat(3000) + "c", format!("http://{}", "a/".repeat(999))]
    {
        assert_eq!(words(&text).concat(), text);
        assert!(words(&text).into_iter().all(is_opaque));
    }
}

#[test]
fn marks_stay_with_their_word_and_invisible_characters_are_none() {
    assert_eq!(
        words("\u{feff}cafe\u{301} \u{200b} soft\u{ad}ware\0\u{7}✔\u{fe0f}"),
        ["cafe\u{301}", "soft\u{ad}ware", "✔\u{fe0f}"]
    );
}

#[test]
fn a_word_may_be_wrapped_after_its_hyphen() {
    assert_eq!(words("a self-\ndriving car"), ["a", "self-\ndriving", "car"]);
    assert_eq!(words("a self- \r\n  driving car"), ["a", "self- \r\n  driving", "car"]);
    assert_eq!(words("a U.S.-\nbased firm"), ["a", "U.S.-\nbased", "firm"]);
    assert_eq!(words("self-\n\ndriving"), ["self", "-", "driving"]);
    assert_eq!(words("pre-\nand post-war"), ["pre", "-", "and", "post-war"]);
}

#[test]
fn stop_words_are_function_words_in_any_case() {
    for word in ["the", "THE", "Themselves", "won't", "They’re", "n’t", "'s", "ca"] {
        assert!(is_stop_word(word), "{word}");
    }
    for word in ["", "AI", "CA", "battery", "Alice's", "thé", "week"] {
        assert!(!is_stop_word(word), "{word}");
    }
}

#[test]
fn colour_codes_and_entities_are_no_words() {
    assert_eq!(words("\x1b[32mHeat pumps\x1b[0m hum.\x1b[0m"), ["Heat", "pumps", "hum", "."]);
    assert_eq!(words("<b>Heat&nbsp;pumps</b>&#160;"), ["<b>", "Heat", "pumps", "</b>"]);
    assert_eq!(words("R&amp;D isn&#39;t caf&eacute;"), ["R&amp;D", "is", "n&#39;t", "caf&eacute;"]);
    assert!(is_opaque("&lt;b&gt;"));
}

#[test]
fn fillers_are_known_in_any_case_and_length() {
    for word in ["um", "Ummm", "UH", "hmm", "mm-hmm", "Uh-huh", "uh-", "erm"] {
        assert!(is_hesitation(word) && is_filler(word), "{word}");
    }
    for word in ["okay", "Yeah", "THANKS"] {
        assert!(!is_hesitation(word) && is_filler(word), "{word}");
    }
    for word in ["", "-", "err", "ohm", "ham", "m", "um-brella", "é"] {
        assert!(!is_filler(word), "{word}");
    }
}
