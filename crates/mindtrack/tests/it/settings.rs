//! Each setting of the builder does what it says.

use mindtrack::Preset::{Paper, Tuned};
use mindtrack::{
    Clustering, Error, Files, FirstToken, Grammar, Grouping, Head, Keep, Keyphrase, MindTrack,
    Representative,
};

use crate::commands::{ALL, Command, DEFAULT, Engines, counts, holds};
use crate::{PRESETS, builder, engine, labels, triples};

fn texts(phrases: &[Keyphrase]) -> Vec<&str> {
    phrases.iter().map(|phrase| phrase.text.as_str()).collect()
}

#[test]
fn a_stop_phrase_is_left_out_and_its_parts_may_stay() {
    let engines = Engines::new(|builder| builder.stop(["Next Week", "action item"]));
    let text = "The audit starts next week. The action items fill a week. Next\nweek brings one action item.";
    engines.assert(&ALL, text, |found| {
        holds(found, "audit")
            && counts(found, "next week").is_empty()
            && counts(found, "action item").is_empty()
    });
    engines.assert(&[Command::Map(Tuned), Command::Map(Paper), Command::Topics], text, |found| {
        !counts(found, "week").is_empty()
    });
}

#[test]
fn a_term_stays_whole_and_its_aliases_are_one_thing() {
    let engines = Engines::new(|builder| builder.term("bill of materials", ["BOM"]).term("Go", []));
    let text =
        "The bill of materials lists each screw. Our BOM is too long. The tool is written in Go.";
    engines.assert(&ALL, text, |found| {
        counts(found, "bill of material") == [2]
            && !holds(found, "BOM")
            && counts(found, "bill").is_empty()
            && counts(found, "go") == [1]
    });
}

#[test]
fn a_grammar_of_your_own_decides_the_candidates() {
    let engines =
        Engines::new(|builder| builder.candidates(Grammar::new("<NOUN> <ADP> <NOUN>").unwrap()));
    engines.assert(&ALL, "The old museum shows a box with coins.", |found| {
        texts(found) == ["box with coins"]
    });
}

#[test]
fn a_map_keeps_so_many_phrases_of_a_sentence() {
    let text = "The farmer sold apples, pears, plums, cherries and walnuts.";
    for preset in PRESETS {
        let kept = |keep| {
            builder(preset).per_sentence(keep).build().unwrap().map(text).unwrap().mentions.len()
        };
        let [none, one, all] = [Keep::Top(0), Keep::Top(1), Keep::All].map(kept);
        assert!(none == 0 && (1..all).contains(&one) && all == 6, "{preset}: {none} {one} {all}");
        assert_eq!(engine(preset).keyphrases(text, 2).unwrap().len(), 2);
        assert_eq!(engine(preset).keyphrases(text, 0).unwrap().len(), 0);
    }
}

#[test]
fn diverse_keyphrases_are_the_best_of_each_topic() {
    let text = "The solar panels are on the roof. The cheap panels cracked in winter. An old panel was near the inverter.";
    let panels = |phrases: &[Keyphrase]| {
        Vec::from_iter(
            phrases.iter().map(|phrase| phrase.key.clone()).filter(|key| key.ends_with("panel")),
        )
    };
    for preset in PRESETS {
        let plain = panels(&engine(preset).keyphrases(text, 20).unwrap());
        let diverse = builder(preset).diverse(true).build().unwrap().keyphrases(text, 4).unwrap();
        assert!(
            plain.len() > 1
                && diverse.len() == 4
                && diverse.is_sorted_by(|a, b| a.score >= b.score),
            "{plain:?} {diverse:?}"
        );
        assert_eq!(panels(&diverse), plain[..1]);
    }
}

#[test]
fn wordnet_grouping_joins_synonyms_and_nothing_else() {
    let text = "A red car hit a blue car. A camera photographed a red automobile. John cleaned the toilet.";
    for preset in PRESETS {
        let map = builder(preset)
            .per_sentence(Keep::All)
            .grouping(Grouping::WordNet)
            .build()
            .unwrap()
            .map(text)
            .unwrap();
        assert_eq!(map.validate(), Ok(()));
        assert_eq!(labels(&map), ["red car", "blue car", "camera", "John", "toilet"], "{preset}");
        assert_eq!(map.find("red automobile"), map.find("red car"));
    }
}

#[test]
fn wordnet_clustering_joins_what_form_clustering_cannot() {
    let text = "A car stopped. An automobile passed.";
    let topics = |clustering| {
        builder(Paper).clustering(clustering).build().unwrap().topics(text, 5).unwrap().topics.len()
    };
    assert_eq!([Clustering::Form, Clustering::WordNet].map(topics), [2, 1]);
}

#[test]
fn a_topic_is_shown_by_its_first_most_frequent_or_best_phrase() {
    let text = "An old pump broke. We bought a heat pump. The heat pump works. A spare pump waits.";
    for preset in PRESETS {
        let shown = |representative| {
            let mut found = builder(preset)
                .representative(representative)
                .build()
                .unwrap()
                .topics(text, 1)
                .unwrap();
            assert_eq!(found.keyphrases[0].text, found.topics[0].label);
            found.topics.remove(0)
        };
        assert_eq!(shown(Representative::First).label, "old pump");
        assert_eq!(shown(Representative::Frequent).label, "heat pump");
        let (topic, ranked) =
            (shown(Representative::Attention), engine(preset).keyphrases(text, 20).unwrap());
        let best = ranked
            .iter()
            .find(|phrase| topic.members.iter().any(|member| member.key == phrase.key));
        assert_eq!(topic.label, best.unwrap().text);
    }
}

#[test]
fn the_papers_options_change_its_results_and_are_refused_elsewhere() {
    let text = "Tom cut a plank. He drilled a hole. He added a screw. He painted the wood.";
    let (paper, other) = (engine(Paper), Head::new(5, 12));
    let [by_zero, by_head] =
        [builder(Paper).first_token(FirstToken::Zero), builder(Paper).keyphrase_head(other)]
            .map(|builder| builder.build().unwrap().keyphrases(text, 9).unwrap());
    assert!(
        by_zero != by_head && ![by_zero, by_head].contains(&paper.keyphrases(text, 9).unwrap())
    );
    for builder in
        [builder(Paper).source_head(other), builder(Paper).relation_head(Head::new(1, 2))]
    {
        assert_ne!(
            triples(&builder.build().unwrap().map(text).unwrap()),
            triples(&paper.map(text).unwrap())
        );
    }

    for builder in [builder(Tuned).first_token(FirstToken::Zero), builder(Tuned).source_head(other)]
    {
        assert!(builder.build().unwrap_err().to_string().contains("paper preset"));
    }
    let weights = mindtrack::tuned::Weights::clone(&mindtrack::tuned::Weights::embedded());
    assert!(matches!(builder(Paper).weights(weights).build(), Err(Error::TunedOnly(_))));
    assert!(matches!(builder(Tuned).weights(Default::default()).build(), Err(Error::Tuned(_))));
    let missing =
        builder(Paper).source_head(Head::new(13, 1)).build().and_then(|engine| engine.map(text));
    assert!(matches!(missing, Err(Error::NoSuchHead { .. })));
}

#[test]
fn tuned_with_another_checkpoint_is_an_error_that_points_to_paper() {
    // GPT-2 without its last layer is another checkpoint.
    let (gpt2, folder) = (Files::default().gpt2().unwrap(), tempfile::tempdir().unwrap());
    for file in ["model.safetensors", "tokenizer.json"] {
        std::os::unix::fs::symlink(gpt2.join(file), folder.path().join(file)).unwrap();
    }
    let mut config: serde_json::Value =
        serde_json::from_slice(&std::fs::read(gpt2.join("config.json")).unwrap()).unwrap();
    config["n_layer"] = 11.into();
    std::fs::write(folder.path().join("config.json"), config.to_string()).unwrap();

    let other = MindTrack::builder().checkpoint(folder.path());
    let message = other.clone().build().unwrap_err().to_string();
    assert!(
        message.contains("another checkpoint") && message.contains("paper preset"),
        "{message}"
    );
    let paper = other.preset(Paper).keyphrase_head(Head::new(2, 1)).build().unwrap();
    assert_eq!(texts(&paper.keyphrases("The pump failed.", 3).unwrap()), ["pump"]);
}

#[test]
fn topics_need_no_gpt2_and_a_map_says_that_it_is_missing() {
    let empty = tempfile::tempdir().unwrap();
    let lazy = MindTrack::builder().checkpoint(empty.path()).lazy(true).build().unwrap();
    let text = "The pump failed.";
    assert_eq!(lazy.topics(text, 3).unwrap(), DEFAULT.of(Paper).topics(text, 3).unwrap());
    assert!(lazy.map(text).unwrap_err().to_string().contains("config.json"));
}
