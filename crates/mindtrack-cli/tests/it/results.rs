use crate::{TEXT, command, finish, labels, run};

#[test]
fn the_map_is_a_tree_unless_json_is_asked_for() {
    let tree = run("map -", TEXT).succeeded();
    assert!(tree.contains("is eating → burger") && !tree.contains('\x1b'), "{tree}");
    assert_eq!(labels(&run("map - --format JSON", TEXT).lines()[0]), ["Alice", "burger", "salad"]);
}

#[test]
fn the_meeting_shows_as_an_overview() {
    let tree = run("map meeting.vtt --no-transcript", "").succeeded();
    assert!((12..=60).contains(&tree.lines().count()), "{tree}");
}

#[test]
fn a_map_is_cut_down_to_one_thing_in_any_format_and_from_a_saved_map() {
    let text = format!("{TEXT} The warehouse needs a new roof.");
    let saved = run("map - --format json", &text).succeeded();
    for format in mindtrack::Format::ALL {
        let part = run(&format!("map - --about Salads --format {format}"), &saved).succeeded();
        assert!(part.contains("comes with") && !part.contains("warehouse"), "{format}: {part}");
    }
    run("map - --about sallad", &text).failed(1, "the nearest topics are \"salad\"");
    let batch =
        run("map --batch --about roof", format!("{{\"text\":{text:?}}}\n{{\"text\":{TEXT:?}}}"));
    let answers = batch.lines();
    assert_eq!(answers[0]["text"], "The warehouse needs a new roof.");
    assert!(answers[1]["error"].as_str().unwrap().contains("nothing in the map"));
}

#[test]
fn json_holds_no_sentence_without_the_transcript() {
    let folder = tempfile::tempdir().unwrap();
    crate::run_in(folder.path(), "live --no-transcript -o map.json", TEXT).succeeded();
    for json in [
        std::fs::read_to_string(folder.path().join("map.json")).unwrap(),
        run("map - --format json --no-transcript", TEXT).succeeded(),
        run("map --batch --no-transcript", format!("{{\"text\":{TEXT:?}}}")).succeeded(),
    ] {
        assert!(!json.contains("a burger") && !json.contains("a salad"), "{json}");
        assert!(run("map -", &json).succeeded().contains("is eating → burger"));
    }
}

#[test]
fn no_color_outranks_the_terminal_and_columns_set_the_width() {
    let tree = |variables: &[(&str, &str)]| {
        finish(
            command(".".as_ref(), "map -").envs(variables.iter().copied()).spawn().unwrap(),
            TEXT,
        )
        .succeeded()
    };
    assert!(tree(&[("CLICOLOR_FORCE", "1")]).contains('\x1b'));
    let plain = tree(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1"), ("COLUMNS", "24")]);
    assert!(
        plain.lines().all(|line| line.chars().count() <= 24) && !plain.contains('\x1b'),
        "{plain}"
    );
}

#[test]
fn the_command_says_what_the_page_holds() {
    let (whole, bare) =
        (run("map - --format html", TEXT), run("map - --format html --no-transcript", TEXT));
    assert!(whole.stderr.contains("whole transcript") && whole.stdout.contains("comes with a "));
    assert!(bare.stderr.is_empty() && !bare.stdout.contains("comes with a "));
}

#[test]
fn keyphrases_topics_and_heatmaps_come_in_their_formats() {
    assert_eq!(run("keyphrases article.md --top 4", "").succeeded().lines().count(), 4);
    assert!(
        run("topics - --format dot --clustering wordnet", TEXT)
            .succeeded()
            .starts_with("graph topics")
    );
    assert!(
        run("heatmap - --layer 2 --head 3 --no-pad --format svg", TEXT)
            .succeeded()
            .contains("layer 2, head 3, without")
    );
}

#[test]
fn the_papers_heads_are_options() {
    let scores =
        |options: &str| run(&format!("keyphrases - --preset paper{options}"), TEXT).succeeded();
    assert_eq!(scores(""), scores(" --layer 11"));
    assert_ne!(scores(""), scores(" --layer 3 --head 2"));
    assert_ne!(scores(""), scores(" --first-token zero"));
}

#[test]
fn nothing_to_say_is_no_failure() {
    for command in ["map", "keyphrases", "topics", "heatmap"] {
        assert_eq!(run(&format!("{command} -"), "").status, 0, "{command}");
    }
    assert_eq!(run("keyphrases -", "Yes. Okay.").succeeded(), "");
}

#[test]
fn a_wrong_call_says_what_is_wrong() {
    run("keyphrases - --layer 3", TEXT).failed(2, "--preset paper");
    run("map - --preset paper --source-head 13", TEXT).failed(2, "a head from 1 to 12");
    run("heatmap - --layer 0", TEXT).failed(2, "a layer from 1 to 12");
    run("map --batch --format svg", "").failed(2, "JSON Lines");
    run("topics - --format html", TEXT).failed(2, "text, json, dot, svg");
    run("map - --candidates <NOUN", TEXT).failed(2, "--candidates");
}

#[test]
fn bad_input_names_its_cause() {
    run("map absent.vtt", "").failed(1, "cannot read absent.vtt");
    run("map -", b"\xef\xbb\xbfcaf\xe9 au lait").failed(1, "UTF-8");
    run("keyphrases -", "%PDF-1.7\n").failed(1, "PDF");
    run("topics -", "Der Ausschuss hat gestern beschlossen, dass die neue Brücke über den Fluss erst im nächsten Jahr gebaut wird, weil das Geld fehlt.").failed(1, "English");
}

#[test]
fn completions_know_the_options() {
    assert!(run("completions bash", "").succeeded().contains("--per-sentence"));
}
